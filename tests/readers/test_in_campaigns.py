"""What `convert` says of a file, and what a campaign makes of the same file."""

import tomllib
from pathlib import Path

import pytest

import sectorsmith
from tests.referee import contents, refused, run, run_json, write

pytestmark = pytest.mark.usefixtures("here")

AMBIGUOUS = "0210  Brae  D540401-4\n0310  Wyke  A868744-B  A\n"
GIANTS = "Hex,Name,UWP,Gas giant\n" + "".join(
    f"0{column}0{row},W{column}x{row},E200312-7,{'yes' if column % 2 else 'no'}\n"
    for column in range(1, 5)
    for row in range(1, 7)
)


def campaign(source, keys=""):
    write("veil.txt", source)
    write("campaign.toml", f'seed = 7\n[[sector]]\nsubsectors = "A"\nsource = "veil.txt"\n{keys}\n')


def systems(**options):
    return sectorsmith.roll_sector(campaign="campaign.toml", **options).systems


def test_convert_says_how_it_read_each_column():
    write("veil.csv", "Coords,UWP,Notes,Ruler\n0310,A868744-B,Ag Ri,Osk\n")
    rows = [line.split() for line in run("convert veil.csv --format tab").stdout.splitlines()[2:6]]
    assert rows == [
        ["Coords", "hex", "0310"],
        ["UWP", "uwp", "A868744-B"],
        ["Notes", "remarks", "Ag", "Ri"],
        ["Ruler", "other", "Osk"],
    ]


@pytest.mark.parametrize("more", ["", "2020  Osk   E200312-7\n"], ids=["subsector", "sector"])
def test_the_suggested_entry_reads_the_file_as_convert_did(more):
    write('old "veil".txt', AMBIGUOUS + more)
    assert "--columns" in refused("""convert 'old "veil".txt'""")
    said = run(
        """convert 'old "veil".txt' --columns hex,name,uwp,bases --base-letters A=depot --format tab"""
    )
    entry = said.stdout[said.stdout.index("[[") :]
    assert list(tomllib.loads(entry)) == ["sector" if more else "subsector"]
    write("campaign.toml", f"seed = 7\n{entry}")
    assert run_json("show Wyke")["bases"] == ["depot"]


def test_the_suggested_entries_chart_files_that_share_a_position_side_by_side():
    write("one.txt", "Brae 0210 D540401-4")
    write("two.txt", "Wyke 0210 A868744-B")
    said = run("convert one.txt two.txt --format tab").stdout
    write("campaign.toml", f"seed = 7\n{said[said.index('[[') :]}")
    assert [run_json(f"show {at}")["name"] for at in ("0210", "1,0:0210")] == ["Brae", "Wyke"]
    assert run_json("find --near Wyke --within 0")[0]["address"] == "1,0:0210"


def test_a_source_and_the_api_take_lists_and_tables_too():
    campaign(AMBIGUOUS, 'columns = ["hex", "name", "uwp", "bases"]\nbase_letters = {A = "tas"}')
    read = sectorsmith.read_sector(
        "veil.txt", columns=["hex", "name", "uwp", "bases"], base_letters={"A": "tas"}
    )
    assert systems()[1].bases == read.systems[1].bases == ("tas",)
    campaign(AMBIGUOUS, 'columns = "hex,nmae,uwp"')
    assert 'columns: "nmae" is not a field' in refused("find")


@pytest.mark.slow
def test_a_stated_gas_giant_shows_without_a_count():
    campaign(GIANTS)
    assert "At least one gas giant" in run("show 0101").stdout and "No gas giant" in run("show 0201").stdout
    assert [each["gas_giant"] for each in run_json("find")[5:7]] == [True, False]
    run("route 0101 0105 --jump 1 --refuel wild")
    run("route 0201 0205 --jump 1 --refuel port", 1)
    run("generate --format svg,json --out out")
    (stored,) = Path("out").glob("*/sector_0_0.json")
    assert [each.gas_giant for each in sectorsmith.read_sector(stored).systems[5:7]] == [True, False]


def test_fill_respects_a_stated_gas_giant():
    campaign(GIANTS, "fill = true")
    for system in systems():
        stated = system.hex[1] in "13"
        assert (system.pbg[2] != "0", any(each.kind == "gas-giant" for each in system.bodies)) == (
            stated,
            stated,
        )


def test_an_edit_of_the_pbg_beats_the_mark():
    campaign(GIANTS, '[[world]]\nhex = "0101"\npbg = "100"')
    assert (systems()[0].gas_giant, systems()[0].has_gas_giant) == (None, False)


BLANKS = "Hex\tName\tUWP\tRemarks\t{Ix}\t(Ex)\t[Cx]\n0310\t0310\tA868744-B\t\t{ ? }\t( )\t[????]\n"


def written_world():
    run("generate --format tab --out out --force")
    (path,) = Path("out").glob("*/*.tab")
    return dict(zip(*(line.split("\t") for line in path.read_text().splitlines()), strict=True))


def test_fill_leaves_no_blank_in_a_written_file():
    campaign(BLANKS, "fill = true")
    world = written_world()
    assert (world["Remarks"], world["{Ix}"]) == ("Ag Ri", "{ 4 }")
    assert world["Name"][0].isalpha() and len(world["(Ex)"]) == 7 and "?" not in world["[Cx]"]


def test_without_fill_blanks_stay():
    campaign(BLANKS)
    world = written_world()
    assert [world[key] for key in ("Name", "Remarks", "{Ix}", "(Ex)", "[Cx]")] == [
        "0310",
        "",
        "{ ? }",
        "",
        "[????]",
    ]


@pytest.mark.parametrize(("column", "usual"), [("Zone", "U"), ("{Ix}", "{ 2 }"), ("W", "12"), ("RU", "1234")])
def test_a_note_in_a_column_of_codes_or_numbers_is_kept_from_the_players(column, usual):
    write("veil.tab", f"Hex\tUWP\t{column}\n0304\tB867949-C\tcloned duke\n0305\tC867549-9\t{usual}")
    write("campaign.toml", 'seed = 7\n[[subsector]]\nat = "A"\nsource = "veil.tab"')
    for edition in "referee", "player":
        run(f"generate --subsector A --format tab,json --edition {edition} --out {edition}")
        written = b"".join(contents(edition).values())
        assert (b"cloned" in written) == (edition == "referee")
        assert f"\t{usual}".encode() in written


@pytest.mark.slow
def test_a_note_after_the_stars_is_kept_from_the_players():
    write(
        "veil.tab",
        "Hex\tUWP\tStars\n0304\tB867949-C\tG2 V the duke is a clone\n0305\tC867549-9\tG2 III [M3 VI]",
    )
    write("campaign.toml", 'seed = 7\n[[subsector]]\nat = "A"\nsource = "veil.tab"')
    for edition in "referee", "player":
        run(f"generate --subsector A --format tab,sec,json --edition {edition} --out {edition}")
        written = b"".join(contents(edition).values())
        assert (b"clone" in written) == (edition == "referee")
        assert b"G2 V" in written and b"G2 III [M3 VI]" in written
