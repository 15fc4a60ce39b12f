"""TravellerMap's other formats: its API's JSON, and MSEC."""

import json

import pytest

from pipeline import hexes

# Hex 0210 of sector -2,1. The API counts from hex 0140 of sector 0,0.
BRAE = {
    "Name": "Brae", "Hex": "0210", "UWP": "D541401-4", "PBG": "302", "Zone": "A", "Bases": "S",
    "Allegiance": "Lc", "Stellar": "K2 V", "SS": "A", "Ix": "{ -3 }", "Ex": None, "Cx": "[3154]", "Worlds": 0,
    "Subsector": 0, "Quadrant": 0, "WorldX": -63, "WorldY": 10, "Remarks": "Ni Po", "LegacyBaseCode": "S",
    "Sector": "The Veil", "SubsectorName": "Marrow", "SectorAbbreviation": "Veil",
    "AllegianceName": "Lantern Compact",
}  # fmt: skip
WORLDS = "Hex,Name,UWP,Allegiance\n0210,Brae,D541401-4,Lc\n0311,Wyke,A868744-B,Lc\n0909,Osk,E200312-7,Na\n"
MSEC = """\
# Drawn by a friend
sector The Veil
domain Far Rim
a Marrow
b
ally Lc Lantern Compact
label 0311 Lantern Compact
border 0210 0311
   0211 0210 #3366cc
border 0909 gray
region 1212 1312 1212 blue
route 0210 0311 green
route 0210 -1 0 3210
label 1515,large,red The Chaff
0210 Brae of the Nine Wells
"""


def test_the_apis_worlds_bring_their_sector(read):
    next_door = BRAE | {"Hex": "3210", "WorldX": -65, "Sector": "Farther"}
    reading = read(json.dumps({"Worlds": [BRAE, next_door, BRAE | {"Hex": "0310", "WorldX": -62}]}))
    sector, world = reading.sector, reading.sector.systems[0]
    assert (sector.name, sector.subsectors, sector.polities[0].name) == (
        "The Veil",
        {"A": "Marrow"},
        "Lantern Compact",
    )
    assert [each.address for each in sector.systems] == ["-2,1:0210", "-2,1:0310"]
    assert (world.zone, world.bases, world.ix, world.ex, world.worlds) == (
        "amber",
        ("scout",),
        -3,
        None,
        None,
    )
    assert (world.verbatim, reading.frozen) == ({"trade_codes": "Ni Po"}, False)
    assert ['record 2: a world outside the sector "The Veil"' in each for each in reading.warnings] == [True]


@pytest.mark.parametrize(
    "document",
    [
        [{"hex": 210, "uwp": "D541401-4", "tradeCodes": ["Ni", "Po"], "gasGiant": True}],
        {"title": "Veil", "0210": {"UWP": "D541401-4", "Trade Codes": "Ni Po", "Gas Giants": 2}},
    ],
)
def test_other_generators_records(document, read):
    (world,) = read(json.dumps(document)).sector.systems
    assert (world.hex, world.uwp, world.trade_codes, world.has_gas_giant) == (
        "0210",
        "D541401-4",
        ("Ni", "Po"),
        True,
    )


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"Worlds": [BRAE, BRAE | {"UWP": "D54"}]}, 'record 2: UWP "D54"'),
        ({"Worlds": [{"Name": "Brae", "Size": 5}]}, "do not name a hex and a UWP"),
        ({"Names": [{"Text": "The Veil"}], "X": 0, "Y": 0}, "metadata, with no worlds"),
    ],
)
def test_bad_json_names_its_cause(document, cause, refusal):
    assert cause in refusal(json.dumps(document))


@pytest.fixture
def msec(tmp_path):
    return (tmp_path / "Old Veil.msec").write_text


def test_msec_beside_a_file_is_its_metadata(msec, read):
    msec(MSEC)
    sector, warnings, *_ = read(WORLDS)
    assert (sector.name, sector.subsectors) == ("The Veil", {"A": "Marrow"})
    stray, compact = sector.polities
    assert (compact.code, compact.name, compact.colour) == ("Lc", "Lantern Compact", "#3366cc")
    assert [hexes.label(each) for each in compact.hexes] == ["0210", "0211", "0311"]
    assert (stray.code, stray.hexes) == ("?01", ((8, 8),))
    assert [hexes.address(each.end) for each in sector.routes] == ["0,0:0311", "-1,0:3210"]
    assert [(each.text, dict(each.attributes)) for each in sector.labels] == [
        ("The Chaff", {"Color": "red", "Size": "large"})
    ]
    assert any('<Region Color="blue">1212 1312 1212' in each for each in sector.metadata.elements)
    assert ["Old Veil.msec, line 15: a keyword" in each for each in warnings] == [True]


def test_a_border_belongs_to_most_of_the_worlds_inside_it(msec, read):
    msec("border 0210 0311 0210\n")
    assert [(each.code, len(each.hexes)) for each in read(WORLDS).sector.polities] == [("Lc", 2)]


def test_xml_beats_msec(msec, read):
    msec(MSEC)
    assert read(WORLDS, xml="<Sector><Name>Newer</Name></Sector>").sector.name == "Newer"


@pytest.mark.parametrize("line", ["route 0210", "border 0210 2x 0311", "label Chaff", "border"])
def test_a_bad_msec_line_is_refused_or_skipped(line, msec, read, refusal):
    msec(f"sector The Veil\n\n{line}\n")
    assert "Old Veil.msec, line 3: " in refusal(WORLDS)
    assert read(WORLDS, skip_bad=True).sector.name == "The Veil"


def test_msec_alone_is_no_sector(refusal):
    assert "is metadata" in refusal(MSEC)
