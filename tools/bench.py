"""Measure CPU time, in floors, and peak memory. `--quick` leaves out the large regions.

The floor is timed before and after each piece of work, so that a machine's mood cancels out.
"""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from compileall import compile_dir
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


def measure(*arguments: str, runs: int = RUNS, writes: bool = True) -> Cost:
    """The median of several runs, each into a new folder, with CPU time in floors."""
    around = 1 if runs > 1 else 3
    costs, own_floors = [], [run_python(FLOOR).cpu for _ in range(around)]
    for _ in range(runs):
        out = ["--out", f"out-{next(_numbers)}"] if writes else []
        costs.append(run_python(["-m", "sectorsmith", *arguments, *out]))
        own_floors += [run_python(FLOOR).cpu for _ in range(around)]
    floors.extend(own_floors)
    cpu, wall, megabytes = map(median, zip(*costs, strict=True))
    return Cost(cpu / median(own_floors), wall, megabytes)


def campaign(text: str) -> str:
    Path(name := f"campaign-{next(_numbers)}.toml").write_text(f"seed = 7\n{text}", encoding="utf-8")
    return name


def region(side: int, *arguments: str, settings: str = "", jobs: int = 1) -> Cost:
    file = campaign(f"[region]\ngrid = [{side}, {side}]\n{settings}")
    return measure("generate", file, "--jobs", str(jobs), *arguments, runs=RUNS if side == 1 else 1)


def row(work: str, figure: float, unit: str, target: float, at_least: bool = False) -> str:
    is_met = figure >= target if at_least else figure <= target
    return f"{work:58}{figure:7.2f} {unit:7}target {target:<5g}{'' if is_met else 'MISS'}".rstrip()


def edits(worlds: int) -> str:
    hexes = [f"{column:02}{line:02}" for column in range(1, 33) for line in range(1, 41)][:worlds]
    return "".join(f'[[world]]\nhex = "{each}"\nname = "World {each}"\nport = "B"\n' for each in hexes)


def single_sector_rows() -> Iterator[str]:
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
    yield row(
        "One subsector, default formats", measure("generate", *SEED, "--subsector", "G").cpu, "floors", 2.5
    )
    sector = region(1)
    yield row("One sector, default formats", sector.cpu, "floors", 5)
    yield row("  peak memory", sector.megabytes, "MB", 120)
    # In pairs, since a difference suffers twice from noise.
    pairs = [
        [measure("generate", *SEED, "--format", DEFAULT_FORMATS + more, runs=1).cpu for more in ("", ",html")]
        for _ in range(RUNS)
    ]
    yield row("  what html adds", median(with_html - without for without, with_html in pairs), "floors", 4)
    world_map = measure("surface", "1012", *SEED, "--out", "map.svg", writes=False)
    yield row("One world's map, as SVG", world_map.cpu, "floors", 2)
    everything = measure("generate", *SEED, "--format", "all", runs=1)
    yield row("One sector, --format all", everything.cpu, "floors", 150)
    yield row("  peak memory of any one process", everything.megabytes, "MB", 400)
    busy = everything.cpu * median(floors[-6:]) / everything.wall / (os.cpu_count() or 1)
    yield row("  share of the cores that it keeps busy", busy, "of 1", 0.75, True)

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


def region_rows() -> Iterator[str]:
    bare = '[politics]\nlevel = "none"'
    for title, arguments, settings, target in (
        ("default formats", (), "", 2.5),
        ("--format tab, no politics", ("--format", "tab"), bare, 0.5),
    ):
        one, four, some, many = (region(side, *arguments, settings=settings) for side in (1, 2, 8, 16))
        yield row(f"Each further sector of 64, {title}", (some.cpu - one.cpu) / 63, "floors", target)
        yield row(
            f"  peak memory at 64 sectors against 4 ({four.megabytes:.0f} MB)",
            some.megabytes / four.megabytes,
            "times",
            1.5,
        )
        yield row("  peak memory at 256 sectors against 4", many.megabytes / four.megabytes, "times", 1.5)
    yield row(
        "16 sectors: how much sooner 2 jobs finish than 1",
        region(4).wall / region(4, jobs=2).wall,
        "times",
        1.7,
        True,
    )


def main() -> None:
    for package in ("sectorsmith", "exporters", "pipeline"):
        compile_dir(Path(__file__).parent.parent / package, quiet=1)  # as an install would, like the floor's
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        for rows in (single_sector_rows, region_rows)[: 1 if "--quick" in sys.argv else 2]:
            for line in rows():
                print(line, flush=True)
        os.chdir(Path(__file__).parent)
    print(
        f"The floor was {median(floors):.3f} s, on {os.cpu_count()} cores, Python {sys.version.split()[0]}."
    )


if __name__ == "__main__":
    main()
