"""Standard allegiances, route styles and regions."""

from pathlib import Path

import pytest

from pipeline import hexes
from pipeline.model.areas import areas_of
from pipeline.model.chart import LineStyle
from pipeline.readers.sector_file import read_sector
from tests.referee import charted, run
from tests.setting.files import imported

pytestmark = pytest.mark.usefixtures("here")


def with_codes(*codes, xml=None):
    worlds = [{"Hex": f"01{row:02}", "Allegiance": code} for row, code in enumerate(codes, 1)]
    return {polity.code: polity for polity in imported(*worlds, xml=xml).polities}


def test_standard_codes_have_names_and_colours():
    found = with_codes("DaCf", "SwCf", "Zh", "Da", "Qq")
    assert {code: polity.name for code, polity in found.items()} == {
        "Da": "Darrian Confederation",
        "DaCf": "Darrian Confederation",
        "Qq": "Qq",
        "SwCf": "Sword Worlds Confederation",
        "Zh": "Zhodani Consulate",
    }
    assert len({found[code].colour for code in ("DaCf", "SwCf", "Zh")} - {None}) == 3


def test_short_codes_of_a_home_made_sector_are_left_alone():
    assert [(polity.name, polity.colour) for polity in with_codes("Da", "Hl").values()] == [
        ("Da", None),
        ("Hl", None),
    ]


def test_a_files_own_name_and_colour_win():
    xml = """<Allegiances><Allegiance Code="DaCf">Old League</Allegiance>
    <Allegiance Code="So">Sons of Odin</Allegiance></Allegiances>
    <Stylesheet>border.SwCf { Color: teal }</Stylesheet>"""
    found = with_codes("DaCf", "SwCf", "So", xml=xml)
    assert (found["DaCf"].name, found["SwCf"].colour) == ("Old League", "teal")
    assert (found["So"].name, found["So"].colour) == ("Sons of Odin", None)


def test_written_files_repeat_only_what_was_read():
    xml = """<Allegiances><Allegiance Code="SwCf">Sword Worlds Confederation</Allegiance></Allegiances>
    <Borders><Border Allegiance="DaCf">0101</Border></Borders>"""
    with_codes("DaCf", "SwCf", xml=xml)
    run("convert veil.tab --format xml --out out")
    written = next(Path("out").rglob("*.xml")).read_text()
    assert '<Border Allegiance="DaCf">0101</Border>' in written
    assert "Darrian" not in written
    assert "Sword Worlds Confederation" in written


def test_an_entry_renames_a_standard_polity():
    with_codes("DaCf")
    sector = charted('[[sector]]\nsource = "veil.tab"\n[[polity]]\ncode = "DaCf"\nname = "The League"')
    assert [(polity.code, polity.filed_name) for polity in sector.polities] == [("DaCf", "The League")]


@pytest.mark.parametrize(
    ("attributes", "style"),
    [
        ("", LineStyle("green", "dotted")),
        ('Type="Core Route"', LineStyle("purple", "dashed", 2.0)),
        ('Type="Core Route" Allegiance="Qq"', LineStyle(None, "dotted")),
        ('Type="Core Route" Color="#102030" Style="None" Width="90"', LineStyle("#102030", "none", 4.0)),
        ('Color="url(x)" Style="wavy" Width="nan"', None),
    ],
)
def test_a_routes_attributes_beat_the_stylesheet(attributes, style):
    xml = rf"""<Routes><Route Start="0101" End="0102" {attributes}/></Routes><Stylesheet>
    route {{ style: dotted }} /* route.Qq {{ color: red }} */ route.Im {{ color: green }}
    border.Qq, route.Core\ Route {{ color: purple; style: dashed; width: 2 }}</Stylesheet>"""
    assert imported({}, xml=xml).routes[0].style == style


def test_a_region_holds_all_inside_its_path():
    xml = """<Regions><Region Color="indigo" Label="The Smoke" LabelPosition="0505">
    0404 0504 0604 0605 0506 0405 0404</Region><Region>here and there</Region></Regions>"""
    (area,) = areas_of(imported({}, xml=xml))
    assert list(map(hexes.label, area.hexes)) == ["0404", "0405", "0504", "0505", "0506", "0604", "0605"]
    assert (area.colour, area.label, hexes.label(area.label_at)) == ("indigo", "The Smoke", "0505")
    assert "veil.xml, line 2: a region" in read_sector(Path("veil.tab")).warnings[0]
