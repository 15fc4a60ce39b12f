import json
from pathlib import Path

import pytest

from tests.referee import SUBSECTOR_A, contents, refused, run, write

pytestmark = pytest.mark.usefixtures("here")

LINE = "Tessaly       0304 B867949-C  N Hi                 503 Na\n"


def test_convert_rolls_nothing():
    write("Old Veil.sec", LINE)
    run("convert 'Old Veil.sec'")
    sector = json.loads(Path("output/old-veil/old-veil/old-veil.json").read_bytes())
    (system,) = sector["systems"]
    assert (system["stars"], system["bodies"], system["ix"], sector["routes"], sector["polities"]) == (
        [],
        [],
        None,
        [],
        [],
    )


@pytest.mark.slow
def test_converting_our_json_gives_the_files_that_generate_gave():
    run("generate --seed 7 --subsector G --out first")
    assert "sec cannot hold" in run("convert first/sector_0_0/sector_0_0.json --out second").stderr
    first, second = (
        {path: data for path, data in contents(out).items() if "manifest" not in path}
        for out in ("first", "second")
    )
    assert first == second


def test_a_bad_line_is_never_dropped_silently():
    write("a.sec", LINE + LINE.replace("0304", "3341"))
    assert "3341" in refused("convert a.sec") and not Path("output").exists()
    assert "3341" in run("convert a.sec --skip-bad --format tab").stderr


def test_sectors_that_share_a_position_get_folders_but_no_region():
    for name in ("a.sec", "b.sec"):
        write(name, LINE)
    assert "share a position" in run("convert a.sec b.sec --format json --out out").stderr
    assert sorted(contents("out")) == [
        "a/a.json",
        "a/manifest.json",
        "b/b.json",
        "b/manifest.json",
        "manifest.json",
    ]
    assert "side by side" in refused("convert a.sec b.sec --format html")


def test_convert_never_overwrites_its_input():
    write("veil/veil.sec", LINE)
    assert "veil.sec" in refused("convert veil/veil.sec --out . --force")
    assert contents(".") == {"veil/veil.sec": LINE.encode()}


def test_diff_of_files():
    write("old.sec", LINE)
    write("new.sec", LINE.replace("B867", "A867"))
    assert run("diff old.sec new.sec", 1).stdout.splitlines()[1:] == ["  0304 Tessaly: starport B to A"]
    assert "- 0304 Tessaly: starport B to A" in run("diff old.sec new.sec --markdown", 1).stdout
    assert run("diff old.sec old.sec").stdout == "No differences.\n"
    assert "lost.sec" in refused("diff old.sec lost.sec")


@pytest.mark.slow
def test_diff_of_folders():
    world = '[[world]]\nhex = "0304"\nname = "Tessaly"\nport = '
    write("old.toml", f'{SUBSECTOR_A}{world}"B"')
    write("new.toml", f'{SUBSECTOR_A}name = "Veil"\n[[sector]]\nat = [5, 5]\nsubsectors = "A"\n{world}"A"')
    for name, options in (
        ("old", "old.toml"),
        ("new", "new.toml --jobs 1"),
        ("print", "old.toml --theme print"),
    ):
        run(f"generate {options} --seed 7 --out {name}")
    report = run("diff old new", 1).stdout
    assert (
        "0304 Tessaly: starport B to A" in report
        and report.count("sector added") == 1
        and "removed, with" not in report
    )
    assert "files changed: sector_0_0.svg" in run("diff old print", 1).stdout
    run("diff old old/sector_0_0/sector_0_0.json")


def test_convert_keeps_out_of_a_campaigns_folder():
    run("generate --seed 7 --subsector A --format tab --out out")
    write("a.sec", LINE)
    assert "a campaign's output" in refused("convert a.sec --out out")


@pytest.mark.parametrize(
    "entry",
    [
        'at = [9999, -9999]\nsubsectors = "D"',
        'at = [-9999, 9999]\nsubsectors = "M"',
        'subsectors = "A"\nsource = "crowded.tab"\nfill = true',
    ],
)
@pytest.mark.slow
def test_our_json_is_read_back_at_the_limits_of_what_we_write(entry):
    write("crowded.tab", "Hex\tName\tUWP\tPBG\n0101\tOne\tA867949-C\t1WW\n0102\tTwo\tA867949-C\t1ZZ\n")
    write("c.toml", f'seed = 7\n[space]\ndensity = "dense"\n[[sector]]\nname = "Far"\n{entry}')
    run("generate c.toml --format json --out out")
    written = Path("out/far/far.json").read_bytes()
    assert b"10000," in written if "9999" in entry else len(json.loads(written)["systems"][1]["bodies"]) == 67
    run("convert out/far/far.json --format json --out again")
    assert Path("again/far/far.json").read_bytes() == written


def test_a_copied_sector_folder_is_compared_by_its_sector_file_whatever_else_it_holds():
    write("a.sec", LINE)
    write("b.sec", LINE.replace("B867", "C867"))
    for name in "ab":
        run(f"convert {name}.sec --format tab,trade,markets --out out-{name}")
        Path(f"out-{name}/{name}").rename(f"copy-{name}")
        for number in range(20):
            write(f"copy-{name}/notes-{number}.txt", "The referee's own.")
    assert "starport B to C" in run("diff copy-a copy-b", code=1).stdout


def test_a_sector_called_history_keeps_its_json_and_can_be_frozen():
    write("campaign.toml", 'seed = 7\n[[sector]]\nname = "History"\nsubsectors = "A"')
    run("generate --format json,history --out out")
    assert json.loads(Path("out/history/history.json").read_bytes())["systems"]
    assert json.loads(Path("out/history/history_.json").read_bytes())["events"]
    write("frozen.toml", 'seed = 8\n[[sector]]\nname = "History"\nsource = "out/history/history.json"')
    run("generate frozen.toml --subsector A --format tab --out frozen")
    assert contents("frozen")["history/history.tab"].count(b"\n") == 31


def test_two_kinds_of_metadata_are_no_sector():
    write("veil.xml", "<Sector><Name>Veil</Name></Sector>")
    write("veil.msec", "sector Veil\n")
    assert "veil.xml: is metadata" in refused("convert veil.xml veil.msec")
