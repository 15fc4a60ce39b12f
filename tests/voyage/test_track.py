import re
from math import dist
from xml.etree import ElementTree

import pytest

from exporters.maps.geometry import centre
from exporters.maps.overview import overview_map
from exporters.maps.sheets import jump_map, sector_and_subsector_maps
from exporters.maps.themes import load_theme, theme_names
from exporters.options import Options
from pipeline import hexes
from tests.formats.building import region
from tests.referee import cartographer, entry
from tests.voyage.log import AREA, CAMPAIGN, HEAD, SHIP

pytestmark = pytest.mark.usefixtures("here")


def sector(text=CAMPAIGN, letters="F", edition="referee"):
    return cartographer(text, edition=edition).sector((0, 0), letters, ("voyage",))


def layer(svg):
    return ElementTree.fromstring(svg).find("{*}g[@id='voyage']")


def arrowheads(svg, colour):
    """The tip and the notch of each arrowhead that is filled with this colour."""
    steps = "".join(each.get("d") for each in layer(svg).findall("{*}path") if each.get("fill") == colour)
    shapes = [
        [tuple(map(float, at.split())) for at in each.split("L")] for each in re.findall("M(.*?)z", steps)
    ]
    return [(corners[0], corners[2]) for corners in shapes]


@pytest.mark.parametrize("theme", theme_names())
def test_every_map_has_the_track_and_explains_it(theme):
    chart, options = sector(), Options(theme=theme)
    maps = [*sector_and_subsector_maps(chart, options).values(), overview_map(region(chart), options)]
    for svg in (*maps, jump_map(chart, hexes.parse_position("1213"), 2, options)):
        assert load_theme(theme).voyage in ElementTree.tostring(layer(svg), encoding="unicode")
        for words in (b"The ship", b"A stop", b"Its track", b"Track that the players cannot see"):
            assert words in svg


def test_arrowheads_point_the_way():
    chart = sector(HEAD + entry("stop", week=1, hex="1017") + entry("stop", week=3, hex="1013"))
    heads = arrowheads(sector_and_subsector_maps(chart, Options())["F"], load_theme("poster").voyage)
    assert len(heads) > 5
    for tip, notch in heads:
        assert tip[1] < notch[1]  # to coreward


def test_a_jump_out_and_back_has_arrowheads_towards_each_end():
    stops = [entry("stop", week=week, hex=label) for week, label in enumerate(("1013", "1213", "1013"), 1)]
    svg = sector_and_subsector_maps(sector(HEAD + "".join(stops)), Options())["F"]
    to_trailing = [tip[0] > notch[0] for tip, notch in sorted(arrowheads(svg, load_theme("poster").voyage))]
    assert to_trailing == sorted(to_trailing)
    assert to_trailing.count(True) == to_trailing.count(False) > 1


def test_the_ship_is_at_the_last_stop_up_to_the_present():
    badge = layer(sector_and_subsector_maps(sector(), Options())["F"]).find("{*}g").get("transform")
    point = tuple(map(float, re.match(r"translate\((\S+) (\S+?)\)", badge).groups()))
    nearest = min(hexes.sector_positions((0, 0), "F"), key=lambda at: dist(point, centre(at, (0, 0))))
    assert hexes.label(nearest) == "1213"


def test_a_map_that_the_crew_never_crossed_is_as_it_was():
    plain = sector_and_subsector_maps(sector(HEAD + AREA, "FP"), Options())
    assert sector_and_subsector_maps(sector(CAMPAIGN, "FP"), Options())["P"] == plain["P"]
    assert sector_and_subsector_maps(sector(HEAD + SHIP, "FP"), Options()) == plain


def test_a_slip_in_the_log_costs_only_the_part_that_is_on_the_map():
    far = HEAD + entry("stop", week=1, hex="1213") + entry("stop", week=3, hex="900,900:0101")
    svg = sector_and_subsector_maps(sector(far), Options())["F"]
    assert 0 < len(arrowheads(svg, load_theme("poster").voyage)) < 150 and b"The ship" not in svg
