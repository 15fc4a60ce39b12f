"""What dossiers and maps make of an official sector's remarks, extensions, regions and route styles."""

import re

import pytest

from exporters.dossier.key import key_sections
from exporters.dossier.sections import dossier
from exporters.maps.themes import load_theme, theme_names
from exporters.maps.tiles import subsector_tile
from exporters.options import Options
from exporters.site.map_data import sector_map_data
from tests.setting.files import imported

pytestmark = pytest.mark.usefixtures("here")

MARKED = """<Regions><Region Color="indigo" Label="The Smoke">
0404 0504 0604 0605 0506 0405 0404</Region></Regions>
<Routes><Route Start="0101" End="0103" Type="Liner" Color="red" Style="Solid" Width="2"/>
<Route Start="0101" End="0301" Style="None"/></Routes>"""


def told(world):
    sector = imported(world)
    sections = dossier(sector.systems[0], sector).sections
    return {item.label: item.text for section in sections for item in section.items}


@pytest.mark.parametrize(
    ("remarks", "label", "words"),
    [
        ("An Cp Sa", "Remarks", "Ancient site (An), Subsector capital (Cp), Satellite (Sa)"),
        ("RsG Qq {Old mine}", "Remarks", "Research station Gamma (RsG), Qq, Old mine"),
        ("Mr(DaCf)", "Remarks", "Under the military rule of Darrian Confederation (Mr(DaCf))"),
        (
            "(Tall Folk)2 Varg0",
            "Sophonts",
            "Tall Folk, native here, 20% of the people; Vargr, under 10% of the people",
        ),
        ("Di(Oru) ChirW", "Sophonts", "Oru, native here and now extinct; Chirpers, all of the people"),
        ("[Oru] D3", "Sophonts", "Oru, a major race, native here; Droyne, 30% of the people"),
    ],
)
def test_remarks_are_told_in_words(remarks, label, words):
    assert told({"Remarks": remarks})[label] == words


def test_economy_culture_and_the_non_aligned_are_told_in_words():
    items = told({"(Ex)": "(J20-5)", "[Cx]": "[1CA8]"})
    assert items["Economy"] == (
        "(J20-5) resources 18 (very abundant), labour 2 (very little), infrastructure 0 (none), "
        "efficiency -5 (very poor)"
    )
    assert "acceptance 12 (warm to strangers), strangeness 10 (baffling ways)" in items["Culture"]
    assert items["Polity"] == "Non-aligned, mostly human"


def test_the_key_explains_remarks():
    (section,) = [each for each in key_sections() if each.key == "remarks"]
    assert {"Sa", "Tz", "Di(Name)"} <= {row[0].text for row in section.table.rows}


@pytest.mark.parametrize("theme", theme_names())
def test_regions_and_route_styles_are_drawn(theme):
    sector, options = imported({}, {"Hex": "0103"}, {"Hex": "0301"}, xml=MARKED), Options(theme=theme)
    svg = subsector_tile(sector, "A", options).svg.decode()
    assert "Smoke" in svg
    assert f'fill-opacity="{load_theme(theme).area_tint}"' in svg
    assert 'class="communication"' not in svg
    (line,) = re.findall(r'class="other-route">(<path[^>]*>)', svg)
    assert 'stroke-width="4"' in line
    assert "dasharray" not in line

    data = sector_map_data(sector, options)
    ((colour, width, dash, _),) = data["routes"]
    red, green, _ = bytes.fromhex(colour[1:])
    assert (width, dash, len(data["regions"])) == (4, None, 1)
    assert red > green + 60 or theme == "print"
