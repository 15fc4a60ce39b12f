"""The cache saves work, and whatever befalls it, the output is right."""

import errno
import json
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from exporters.diagram import drawing
from exporters.formats import FORMATS
from pipeline.charting import Cartographer
from pipeline.model.chart import Sector
from pipeline.sky.surfaces import rolling
from pipeline.visits.near_ship import with_visits
from sectorsmith import exporting
from sectorsmith.cache import charts, store
from sectorsmith.cache.folder import CACHE_FOLDER, MOST_STORES, UNUSED_DAYS
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.commands.generate import Request, build_campaign
from sectorsmith.opening import open_campaign
from tests.formats.building import built
from tests.programs import program
from tests.referee import ROOT, SUBSECTOR_A, cartographer, contents, entry, run, write

# Closed and without polities, so that little is rolled beyond the chart.
SETTINGS = 'seed = 7\nregion.edge = "closed"\npolitics.level = "none"\nspace.density = "sparse"\n'
HOME = entry("world", hex="0304", name="Tessaly", uwp="A867949-C")
CAMPAIGN = SETTINGS + SUBSECTOR_A + HOME
BUILD = "generate --format tab,json,systems --jobs 1 --out"
CACHE = Path(CACHE_FOLDER)


def with_edit(**facts):
    write("campaign.toml", CAMPAIGN + entry("world", hex="0304", **facts))


def assert_right(folder="out", build=BUILD):
    shutil.rmtree("clean", ignore_errors=True)
    run(f"{build} clean --rebuild")
    assert contents(folder) == contents("clean")


def cached_files():
    return sorted(CACHE.glob("*/*"))


@pytest.fixture
def first_build():
    with_edit(note="First.")
    return run(f"{BUILD} out")


@pytest.fixture
def calls(monkeypatch):
    """Returns a function that starts to list the calls of a function."""

    def listed(owner, name):
        made, real = [], getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given, **named: made.append(given) or real(*given, **named))
        return made

    return listed


def test_with_nothing_changed_nothing_is_charted_or_written(first_build, calls):
    charted = calls(Cartographer, "_charted")
    write("campaign.toml", "# A comment changes nothing.\n" + Path("campaign.toml").read_text())
    times = {path: path.stat().st_mtime_ns for path in Path("out").rglob("*.*")}
    assert "Nothing had changed" in run(f"{BUILD} out").stdout and "Wrote" in first_build.stdout
    assert not charted and times == {path: path.stat().st_mtime_ns for path in Path("out").rglob("*.*")}


def test_a_note_remakes_one_system_and_only_the_formats_that_may_show_it(first_build, calls):
    charted, drawn = calls(Cartographer, "_charted"), calls(drawing, "rows_of")
    with_edit(note="Second.")
    assert "Remade json and systems in sector_0_0.\n" in run(f"{BUILD} out").stdout
    assert [positions for _, positions, _ in charted] == [
        (cartographer(CAMPAIGN).campaign.worlds.popitem()[0],)
    ]
    assert [system.name for (system,) in drawn] == ["Tessaly"]
    assert_right()


@pytest.mark.slow
@pytest.mark.parametrize(
    "edit", [entry("world", hex="0304", port="X"), entry("label", hex="0101", text="Rift")]
)
def test_a_starport_or_a_label_recharts_only_the_sectors_that_looked_at_it(calls, edit):
    far = CAMPAIGN + entry("sector", at=[6, 0], subsectors="A")
    write("campaign.toml", far)
    run(f"{BUILD} out")
    charted = calls(Cartographer, "sector")
    write("campaign.toml", far + edit)
    run(f"{BUILD} out")
    assert [at for _, at, *_ in charted] == [(0, 0)]
    assert_right()


@pytest.mark.slow
@pytest.mark.parametrize(
    "evening",
    [
        entry("stop", week=3, hex="0305"),
        entry("event", week=1, hex="0304", text="An arrest."),
        "[calendar]\nweek = 5\n",
        entry("visit", week=1, hex="0304") + entry("visit.rumour", text="Two sets of books."),
    ],
    ids=["stop", "news", "week", "visit"],
)
def test_an_evenings_play_charts_nothing_and_leaves_far_sectors_alone(calls, evening):
    build = "generate --format svg,tab,json,html --jobs 1 --out"
    before = CAMPAIGN + entry("sector", at=[6, 0], subsectors="A") + entry("stop", week=1, hex="0304")
    write("campaign.toml", before)
    run(f"{build} out")
    charted, exported = calls(Cartographer, "sector"), calls(exporting, "export_format")
    write("campaign.toml", before + evening)
    run(f"{build} out")
    remade = {(chart.at, name) for name, chart, *_ in exported if isinstance(chart, Sector)}
    assert not charted and {((0, 0), "html")} <= remade <= {((0, 0), "html"), ((0, 0), "svg")}
    assert_right(build=build)


@pytest.mark.slow
def test_a_stop_shows_the_players_a_world_that_they_did_not_know():
    build = "generate --format tab --edition player --out"
    unexplored = CAMPAIGN + entry("known", near="0810", within=1)
    write("campaign.toml", unexplored)
    run(f"{build} out")
    assert "Tessaly" not in Path("out/sector_0_0/sector_0_0.tab").read_text()
    write("campaign.toml", unexplored + entry("stop", week=1, hex="0304"))
    run(f"{build} out")
    assert "Tessaly" in Path("out/sector_0_0/sector_0_0.tab").read_text()


@pytest.mark.slow
def test_surfaces_outlast_a_change_next_door_and_a_new_week(calls):
    build = "generate --format surfaces --jobs 1 --out"
    tiny = CAMPAIGN.replace("sparse", "rift") + entry("world", hex="0305", name="Next", uwp="C566543-8")
    write("campaign.toml", tiny)
    run(f"{build} out")
    rolled = calls(rolling, "Surface")
    write("campaign.toml", "calendar.week = 9\n" + tiny + entry("label", hex="0101", text="Rift"))
    run(f"{build} out")
    assert not rolled
    assert_right(build=build)
    assert rolled


@pytest.mark.slow
def test_a_missing_file_is_made_again_and_an_altered_one_is_noticed(first_build):
    Path("out/findings.json").unlink()
    shutil.rmtree("out/sector_0_0/systems")
    assert "Remade systems in sector_0_0; json in the root." in run(f"{BUILD} out").stdout
    file = Path("out/sector_0_0/sector_0_0.tab")
    before = file.stat()
    file.write_bytes(file.read_bytes().replace(b"Tessaly", b"Tossaly"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "sector_0_0.tab: not as Sectorsmith wrote it" in run(f"{BUILD} out", 2).stderr
    run(f"{BUILD} out --force")
    assert_right()


def test_a_deleted_output_folder_is_made_again_without_charting(first_build, calls):
    charted, drawn = calls(Cartographer, "_charted"), calls(drawing, "rows_of")
    shutil.rmtree("out")
    run(f"{BUILD} out")
    assert not charted and not drawn
    assert_right()


DAMAGE = {
    "emptied": lambda path, other: path.write_bytes(b""),
    "cut short": lambda path, other: path.write_bytes(path.read_bytes()[:-9]),
    "altered": lambda path, other: path.write_bytes(path.read_bytes().replace(b"Tessaly", b"Tossaly")),
    "swapped": lambda path, other: path.write_bytes(other),
    "deleted": lambda path, other: path.unlink(),
    "a folder": lambda path, other: (path.unlink(), path.mkdir()),
}


@pytest.mark.parametrize("spares_records", [False, True])
@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.slow
def test_a_damaged_cache_changes_nothing(first_build, damage, spares_records):
    files = [
        path for path in cached_files() if not (spares_records and path.name.startswith(("root", "sector")))
    ]
    whole = [path.read_bytes() for path in files]
    for path, other in zip(files, whole[1:] + whole[:1], strict=True):
        DAMAGE[damage](path, other)
    Path("out/findings.json").unlink()  # so that the root needs a chart, though the sector does not
    assert not run(f"{BUILD} out").stderr.count("error")
    with_edit(note="Second.")
    run(f"{BUILD} out")
    assert_right()


@pytest.mark.slow
def test_a_file_in_the_way_of_the_cache_is_left_alone():
    write(CACHE, "mine")
    with_edit(note="First.")
    run(f"{BUILD} out")
    assert "Wrote" in run(f"{BUILD} out").stdout and CACHE.read_text() == "mine"
    assert_right()


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left on device")])
@pytest.mark.slow
def test_a_fault_at_any_write_to_the_cache_leaves_the_next_run_right(first_build, monkeypatch, fault):
    wanted, real, writes_left = contents("out"), Path.write_bytes, 99

    def write_half(path, data):
        nonlocal writes_left
        if CACHE_FOLDER in path.parts and (writes_left := writes_left - 1) < 0:
            real(path, data[: len(data) // 2])
            raise fault
        return real(path, data)

    monkeypatch.setattr(Path, "write_bytes", write_half)
    # The chart, its outline, a diagram, and the records of the sector and of the root.
    for step in range(5):
        with_edit(note="Second.")
        writes_left = step
        run(f"{BUILD} out", 0 if isinstance(fault, OSError) else 130)
        assert (b"Second." in b"".join(contents("out").values())) == isinstance(fault, OSError)
        with_edit(note="First.")
        writes_left = 99
        run(f"{BUILD} out")
        assert contents("out") == wanted


@pytest.mark.slow
def test_the_cache_may_be_deleted_during_a_run(first_build):
    @contextmanager
    def progress(title, total):
        yield lambda: shutil.rmtree(CACHE, ignore_errors=True)

    with_edit(port="B")
    file = Path("campaign.toml")
    build_campaign(
        open_campaign(CampaignOptions(file)), file, Request(Path("out"), "tab,json,systems"), progress
    )
    assert_right()


@pytest.mark.slow
def test_a_build_from_a_thread_reports_every_step():
    steps = []

    @contextmanager
    def progress(title, total):
        steps.append(total)
        yield lambda: steps.append(-1)

    file = write("campaign.toml", CAMPAIGN + entry("sector", at=[1, 0], subsectors="A"))
    arguments = open_campaign(CampaignOptions(file)), file, Request(Path("out"), "tab,json", jobs=2), progress
    for _ in ("cold", "unchanged"):
        with ThreadPoolExecutor() as pool:
            assert len(pool.submit(build_campaign, *arguments).result().sectors) == 2
        assert steps[0] == 6 and sum(steps) == 0


@pytest.mark.slow
def test_runs_at_once_share_the_cache():
    with_edit(secret="The duke is a clone.")
    lines = {"one": "", "two": "--edition player", "three": ""}
    command = [sys.executable, "-m", "sectorsmith", *BUILD.split()]
    started = [
        subprocess.Popen([*command, out, *flags.split()], stdout=subprocess.DEVNULL)
        for out, flags in lines.items()
    ]
    assert [each.wait() for each in started] == [0, 0, 0]
    for out, flags in lines.items():
        assert "Nothing had changed" in run(f"{BUILD} {out} {flags}").stdout
        assert_right(out, BUILD.replace("--out", f"{flags} --out"))


@pytest.mark.slow
def test_one_heavy_sector_shared_among_processes_has_the_same_bytes(monkeypatch, calls):
    monkeypatch.setattr(exporting, "_SYSTEMS_WORTH_A_PROCESS", 1)
    monkeypatch.setattr(charts, "_SURFACES_WORTH_A_PROCESS", 1)
    here = [calls(rolling, "Surface"), calls(drawing, "rows_of")]
    write("campaign.toml", CAMPAIGN.replace("sparse", "rift"))
    run("generate --format systems,surfaces,html,markdown --jobs 2 --out out")
    assert here == [[], []]
    assert_right(build="generate --format systems,surfaces,html,markdown --jobs 1 --out")
    assert all(here)


@pytest.mark.slow
def test_a_player_gets_no_secret_through_the_referees_cache():
    with_edit(secret="The duke is a clone.")
    run(f"{BUILD} out")
    run(f"{BUILD} out --edition player --force")
    (players,), (referees,) = CACHE.glob("player-*"), CACHE.glob("referee-*")
    assert b"clone" in b"".join(contents(referees).values())
    assert b"clone" not in b"".join((contents("out") | contents(players)).values())
    shutil.copytree(referees, players, dirs_exist_ok=True)
    shutil.rmtree("out")
    run(f"{BUILD} out --edition player")
    assert_right(build=BUILD.replace("--out", "--edition player --out"))


def test_the_cache_is_never_inside_an_output_folder():
    write("out/campaign.toml", CAMPAIGN)
    run(f"{BUILD} out out/campaign.toml --edition player")
    run(f"{BUILD} elsewhere out/campaign.toml")
    assert not list(Path().rglob(CACHE_FOLDER))


def test_it_lies_beside_the_campaign_file_and_moves_with_it():
    write("old/campaign.toml", CAMPAIGN)
    run(f"{BUILD} old/out old/campaign.toml")
    Path("old").rename("new")
    assert "Nothing had changed" in run(f"{BUILD} new/out new/campaign.toml").stdout
    assert list(Path().rglob(CACHE_FOLDER)) == [Path("new", CACHE)]


def test_git_ignores_it(first_build):
    subprocess.run([program("git"), "init", "--quiet"], check=True)
    status = subprocess.check_output([program("git"), "status", "--porcelain"], text=True)
    assert "campaign.toml" in status and CACHE_FOLDER not in status


@pytest.mark.slow
def test_check_neither_writes_nor_trusts_it(first_build, calls):
    before, charted = contents("."), calls(Cartographer, "sector")
    run(f"{BUILD} out --check")
    run(f"{BUILD} elsewhere --check", 1)
    assert contents(".") == before and len(charted) == 2


def test_rebuild_ignores_it_and_fills_it_again(first_build, calls):
    charted = calls(Cartographer, "sector")
    assert "Wrote" in run(f"{BUILD} out --rebuild").stdout
    assert "Nothing had changed" in run(f"{BUILD} out").stdout and len(charted) == 1


@pytest.mark.slow
def test_it_does_not_grow_with_edits(first_build):
    count = len(cached_files())
    for number in range(3):
        with_edit(note=f"Session {number}.")
        run(f"{BUILD} out")
    assert len(cached_files()) == count


@pytest.mark.slow
def test_stores_that_go_unused_are_deleted_and_nothing_else_is(first_build):
    (first,) = CACHE.glob("referee-*")
    mine = write(CACHE / "mine/notes.txt", "mine")
    long_ago = time.time() - (UNUSED_DAYS + 1) * 24 * 3600
    for folder in (first, mine.parent):
        os.utime(folder, (long_ago, long_ago))
    run("generate --format tab --out other")
    assert not first.exists() and mine.exists()
    for number in range(MOST_STORES + 1):
        run(f"generate --format tab --out out-{number}")
    assert len(list(CACHE.glob("referee-*"))) == MOST_STORES
    assert "Nothing had changed" in run(f"generate --format tab --out out-{MOST_STORES}").stdout


@pytest.mark.slow
def test_a_change_of_our_data_or_of_a_library_makes_it_stale(first_build, monkeypatch):
    def is_stale():
        store.program_digest.cache_clear()
        return "Nothing had changed" not in run(f"{BUILD} out").stdout

    real = Path.read_bytes
    try:
        assert not is_stale()
        monkeypatch.setattr(
            Path, "read_bytes", lambda path: real(path) + b"\n" * (path.name == "themes.toml")
        )
        assert is_stale() and not is_stale()
        Path("libraries/typst-99.0.dist-info").mkdir(parents=True)
        monkeypatch.syspath_prepend("libraries")
        assert is_stale()
    finally:
        store.program_digest.cache_clear()


def test_a_value_that_would_come_back_as_another_type_is_not_found():
    kept = store.Store(Path())
    kept.write("whole", 1)
    assert kept.read("whole", int) == 1 and kept.read("whole", float) is None


@pytest.mark.slow
def test_each_format_is_given_all_that_it_reads():
    """A format that read a fact without asking for its need would find it blank in a build."""
    formats = tuple(name for name, row in FORMATS.items() if not row.typeset)
    text = CAMPAIGN.replace("sparse", "rift") + entry("world", hex="0304", note="Noted.", secret="Hush.")
    text += entry("stop", week=1, hex="0304")
    write("campaign.toml", text)
    run(f"generate --format {','.join(formats)} --out out --jobs 1")
    needs = {need for name in formats for need in FORMATS[name].needs}
    sector = with_visits(cartographer(text), cartographer(text).sector((0, 0), "A", needs))
    made = {path: data for path, data in contents("out").items() if not path.endswith("manifest.json")}
    whole = built([sector], formats, sector.name)
    assert [path for path in {*made, *whole} if made.get(path) != whole.get(path)] == []


@pytest.mark.slow
def test_a_folder_of_the_first_release_is_taken_over():
    shutil.copytree(ROOT / "tests/promise/version-1", "old")
    formats = json.loads(Path("old/output/manifest.json").read_bytes())["settings"]["output"]["formats"]
    build = f"generate old/campaign.toml --format {','.join(formats)} --out"
    run(f"{build} old/output")
    assert "Nothing had changed" in run(f"{build} old/output").stdout
    assert_right("old/output", build)
