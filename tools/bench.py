"""Measure CPU time, in floors, and peak memory. Name groups of rows to measure only those.

The floor is timed before and after each piece of work, so that a machine's mood cancels out.
"""

import os
import shutil
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from compileall import compile_dir
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

FLOOR = ["-c", "import typer, networkx, svgwrite, orjson"]
SEED = ["--seed", "7"]
DEFAULT_FORMATS = "svg,tab,column,sec,xml,json,graphml"
RUNS = 5

_numbers = count()
floors: list[float] = []


class Cost(NamedTuple):
    cpu: float  # seconds, or floors once divided
    wall: float
    megabytes: float


def run_python(arguments: list[str]) -> Cost:
    started = time.perf_counter()
    child = subprocess.Popen(
        [sys.executable, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"failed: python {' '.join(arguments)}")
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, peak)


def measure(
    *arguments: str, runs: int = RUNS, writes: bool = True, before: Callable[[], object] | None = None
) -> Cost:
    """The median of several runs, with CPU time in floors.

    Each starts without an output folder or a cache, unless there is something to do `before` it instead.
    """
    around = 1 if runs > 1 else 3
    costs, own_floors = [], [run_python(FLOOR).cpu for _ in range(around)]
    for _ in range(runs):
        (before or forget_builds)()
        costs.append(run_python(["-m", "sectorsmith", *arguments, *(["--out", "out"] if writes else [])]))
        own_floors += [run_python(FLOOR).cpu for _ in range(around)]
    floors.extend(own_floors)
    cpu, wall, megabytes = map(median, zip(*costs, strict=True))
    return Cost(cpu / median(own_floors), wall, megabytes)


def forget_builds() -> None:
    for folder in ("out", ".sectorsmith-cache"):
        shutil.rmtree(folder, ignore_errors=True)


def campaign(text: str) -> str:
    Path(name := f"campaign-{next(_numbers)}.toml").write_text(f"seed = 7\n{text}", encoding="utf-8")
    return name


def region(side: int, *arguments: str, settings: str = "", jobs: int = 1) -> Cost:
    file = campaign(f"[region]\ngrid = [{side}, {side}]\n{settings}")
    return measure("generate", file, "--jobs", str(jobs), *arguments, runs=RUNS if side == 1 else 1)


def row(work: str, figure: float, unit: str, target: float, at_least: bool = False) -> str:
    is_met = figure >= target if at_least else figure <= target
    return f"{work:64}{figure:7.2f} {unit:7}target {target:<5g}{'' if is_met else 'MISS'}".rstrip()


def edits(worlds: int) -> str:
    hexes = [f"{column:02}{line:02}" for column in range(1, 33) for line in range(1, 41)][:worlds]
    return "".join(f'[[world]]\nhex = "{each}"\nname = "World {each}"\nport = "B"\n' for each in hexes)


def write_note(file: str) -> None:
    """Give a world in the first sector a new note."""
    with Path(file).open("a", encoding="utf-8") as text:
        text.write(f'[[world]]\nhex = "1012"\nnote = "Session {next(_numbers)}"\n')


def log_stop(file: str) -> None:
    """Jump the ship between two worlds of the first sector."""
    week = next(_numbers) + 1
    with Path(file).open("a", encoding="utf-8") as text:
        text.write(f'[[stop]]\nweek = {week}\nhex = "{"1012" if week % 2 else "0811"}"\n')


def command_rows() -> Iterator[str]:
    yield row("--help", measure("--help", writes=False).cpu, "floors", 0.6)
    Path("home.toml").write_text(
        'seed = 7\n[[world]]\nhex = "1620"\npopulation = 9\nport = "A"\n', encoding="utf-8"
    )
    yield row(
        "show of one world (a trade hub)",
        measure("show", "1620", "--campaign", "home.toml", writes=False).cpu,
        "floors",
        1.5,
    )
    ship = "[ship]\ncargo = 82\nstaterooms = 6\nlow_berths = 20\nmonthly_cost = 180000\nbroker = 2\n"
    at_hub = ("1620", "--campaign", campaign(f'{ship}[[world]]\nhex = "1620"\npopulation = 9\nport = "A"\n'))
    yield row("visit of the same world", measure("visit", *at_hub, writes=False).cpu, "floors", 2.5)
    for title, purse in (("no limit on money", ()), ("short of money", ("--credits", "100000"))):
        cost = measure("trade", *at_hub, "--stops", "6", *purse, writes=False)
        yield row(f"trade, a run of six stops, {title}", cost.cpu, "floors", 5)
    world_map = measure("surface", "1012", *SEED, "--out", "map.svg", writes=False)
    yield row("One world's map, as SVG", world_map.cpu, "floors", 2)


def sector_rows() -> Iterator[str]:
    yield row(
        "history of one world (a capital)", measure("history", "0714", *SEED, writes=False).cpu, "floors", 2
    )
    yield row(
        "One subsector, default formats", measure("generate", *SEED, "--subsector", "G").cpu, "floors", 2.5
    )
    sector = region(1)
    yield row("One sector, default formats", sector.cpu, "floors", 5)
    yield row("  peak memory", sector.megabytes, "MB", 120)
    for name, target in ("html", 4), ("history", 2):
        # In pairs, since a difference suffers twice from noise.
        formats = DEFAULT_FORMATS, f"{DEFAULT_FORMATS},{name}"
        pairs = [
            [measure("generate", *SEED, "--format", each, runs=1).cpu for each in formats]
            for _ in range(RUNS)
        ]
        yield row(f"  what {name} adds", median(more - less for less, more in pairs), "floors", target)


def every_format_rows() -> Iterator[str]:
    file = campaign("")
    everything = measure("generate", file, "--format", "all", runs=1)
    yield row("One sector, --format all", everything.cpu, "floors", 150)
    yield row("  peak memory of any one process", everything.megabytes, "MB", 400)
    busy = everything.cpu * median(floors[-6:]) / everything.wall / (os.cpu_count() or 1)
    yield row("  share of the cores that it keeps busy", busy, "of 1", 0.75, True)
    noted = measure("generate", file, "--format", "all", runs=1, before=lambda: write_note(file))
    yield row(
        f"  one note changed ({noted.cpu:.0f} floors), against that", noted.cpu / everything.cpu, "times", 0.2
    )


def rebuild_rows() -> Iterator[str]:
    noted = []
    for side in (2, 4):
        file = campaign(f"[region]\ngrid = [{side}, {side}]\n")
        build = ("generate", file, "--format", f"{DEFAULT_FORMATS},html")
        cold = measure(*build, runs=1)
        if side == 2:
            title = f"Four sectors with html ({cold.cpu:.0f} floors), nothing changed"
            yield row(title, measure(*build, before=lambda: None).cpu, "floors", 1.5)
        noted.append(measure(*build, before=partial(write_note, file)).cpu)
        if side == 2:
            yield row("  one note changed", noted[0], "floors", 4)
            logged = measure(*build, before=partial(log_stop, file)).cpu
            yield row(f"  a stop logged ({logged:.1f} floors), against cold", logged / cold.cpu, "times", 0.5)
    yield row(
        f"Sixteen sectors, one note changed ({noted[1]:.1f} floors), against four",
        noted[1] / noted[0],
        "times",
        1.5,
    )


def scaling_rows() -> Iterator[str]:
    few, many = (measure("generate", campaign(edits(worlds)), "--format", "tab") for worlds in (128, 1280))
    yield row("1,280 edits against 128", many.cpu / few.cpu, "times", 10)
    run_python(
        [
            "-m",
            "sectorsmith",
            "generate",
            campaign("[region]\ngrid = [10, 1]"),
            "--format",
            "tab",
            "--out",
            "ten",
        ]
    )
    files = sorted(map(str, Path("ten").glob("*/*.tab")))
    few, many = (measure("convert", *some, "--format", "column,sec") for some in (files[:1], files))
    yield row("convert of 10 sectors against 1", many.cpu / few.cpu, "times", 10)


def region_rows(title: str, target: float, *arguments: str, settings: str = "") -> Iterator[str]:
    one, four, some = (region(side, *arguments, settings=settings) for side in (1, 2, 8))
    yield row(f"Each further sector of 64, {title}", (some.cpu - one.cpu) / 63, "floors", target)
    against = f"sectors against 4 ({four.megabytes:.0f} MB)"
    yield row(f"  peak memory at 64 {against}", some.megabytes / four.megabytes, "times", 1.5)
    many = region(16, *arguments, settings=settings)
    yield row(f"  peak memory at 256 {against}", many.megabytes / four.megabytes, "times", 1.5)


def history_memory_rows() -> Iterator[str]:
    four, many = (region(side, "--format", "history") for side in (2, 6))
    title = f"--format history: peak memory at 36 sectors against 4 ({four.megabytes:.0f} MB)"
    yield row(title, many.megabytes / four.megabytes, "times", 1.5)


def job_rows() -> Iterator[str]:
    speed_up = region(4).wall / region(4, jobs=2).wall
    yield row("16 sectors: how much sooner 2 jobs finish than 1", speed_up, "times", 1.7, True)


def editor_rows() -> Iterator[str]:
    """Time an edit from typing it until the map has it: the CPU of the server and the page together."""
    if not (program := shutil.which("chromium")):
        yield "The editor is not measured: it needs Chromium."
        return
    sys.path.insert(0, str(Path(__file__).parent.parent))
    from playwright.sync_api import sync_playwright
    from psutil import Process

    from tests.editor.driving import Editor, serving

    with sync_playwright() as playwright, serving(campaign("[region]\ngrid = [2, 2]")) as (address, server):
        browser = playwright.chromium.launch(executable_path=program)
        for title, view in (("close up", "13.5,15.4,70"), ("all four in view", "27.3,39.7,9.5")):
            editor = Editor(browser, address, f"world=0,0:1616&view={view}")
            costs, own_floors = [], []
            for population in range(3, 3 + RUNS):
                editor.settle()
                own_floors.append(run_python(FLOOR).cpu)
                before = editor.cpu_time() + sum(Process(server.pid).cpu_times()[:2])
                editor.type("uwp", f"B867{population}49-C")
                editor.settle("shown")
                costs.append(sum(Process(server.pid).cpu_times()[:2]) + editor.cpu_time() - before)
            editor.page.close()
            floors.extend(own_floors)
            yield row(
                f"serve: an edit in four sectors, {title}", median(costs) / median(own_floors), "floors", 2
            )


QUICK_GROUPS: dict[str, Callable[[], Iterator[str]]] = {
    "commands": command_rows,
    "sector": sector_rows,
    "all-formats": every_format_rows,
    "rebuilds": rebuild_rows,
    "editor": editor_rows,
    "scaling": scaling_rows,
}
GROUPS = QUICK_GROUPS | {
    "region": partial(region_rows, "default formats", 2.5),
    "bare-region": partial(
        region_rows,
        "--format tab, no politics",
        0.5,
        "--format",
        "tab",
        settings='[politics]\nlevel = "none"',
    ),
    "history-memory": history_memory_rows,
    "jobs": job_rows,
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}")
    parser.add_argument("--quick", action="store_true", help="leave out the large regions")
    asked = parser.parse_args()
    if unknown := [name for name in asked.groups if name not in GROUPS]:
        parser.error(f"there is no group {unknown[0]}. Use any of {', '.join(GROUPS)}.")
    for package in ("sectorsmith", "exporters", "pipeline"):
        compile_dir(Path(__file__).parent.parent / package, quiet=1)  # as an install would, like the floor's
    os.environ.pop("SECTORSMITH_CACHE", None)
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in asked.groups or (QUICK_GROUPS if asked.quick else GROUPS):
            for line in GROUPS[name]():
                print(line, flush=True)
        os.chdir(Path(__file__).parent)
    print(
        f"The floor was {median(floors):.3f} s, on {os.cpu_count()} cores, Python {sys.version.split()[0]}."
    )


if __name__ == "__main__":
    main()
