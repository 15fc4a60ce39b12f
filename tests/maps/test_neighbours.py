"""Rolled polities that can meet look different: to colour-blind readers, and in greyscale."""

from itertools import combinations
from math import dist
from xml.etree import ElementTree

import numpy
import pytest

from exporters.maps.borders import trim_of
from exporters.maps.colours import polity_colour
from exporters.maps.overview import overview_map
from exporters.maps.themes import load_theme, theme_names
from exporters.options import Options
from pipeline import hexes
from pipeline.bundled import bundled
from pipeline.model.chart import Polity
from pipeline.polities.rolled import cell_at
from tests.builders import sector
from tests.formats.building import region
from tests.maps.charts import subsector_map
from tests.maps.test_themes import contrast
from tests.referee import charted

# Machado, Oliveira and Fernandes (2009), "A Physiologically-based Model for Simulation of Color Vision
# Deficiency", at full severity. They apply to linear RGB.
VISIONS = {
    "typical": numpy.identity(3),
    "protanopia": [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ],
    "deuteranopia": [
        [0.367322, 0.860646, -0.227968],
        [0.280085, 0.672501, 0.047413],
        [-0.011820, 0.042940, 0.968881],
    ],
    "tritanopia": [
        [1.255528, -0.076749, -0.178779],
        [-0.078411, 0.930809, 0.147602],
        [0.004733, 0.691367, 0.303900],
    ],
}
TO_XYZ = numpy.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
COLOURS = bundled("pipeline.polities", "levels.toml")["colours"]
ROLLED = [Polity("Aa", "Rolled", colour=colour) for colour in COLOURS]


def dealt(column, row):
    return ROLLED[(column + 5 * row) % len(ROLLED)]


IN_TOUCHING_CELLS = [
    (dealt(column, 0), dealt(column + across, down))
    for column in range(len(ROLLED))
    for across, down in ((1, 0), (1, 1), (0, 1), (-1, 1))
]


def lab(colour, vision="typical"):
    """Return CIE L*, a* and b* of an sRGB colour as it is seen."""
    channels = numpy.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = numpy.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
    shares = TO_XYZ @ numpy.clip(VISIONS[vision] @ linear, 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = numpy.where(shares > 0.008856, numpy.cbrt(shares), 7.787 * shares + 16 / 116)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def least_difference(pairs, theme, vision):
    return min(
        dist(*(lab(polity_colour(each, load_theme(theme)), vision) for each in pair)) for pair in pairs
    )


def test_the_measure_knows_red_and_confuses_it_with_green():
    assert lab("#ff0000") == pytest.approx((53.2, 80.1, 67.2), abs=0.1)
    red, green = "#c84646", "#5a8c46"
    assert dist(lab(red), lab(green)) > 70
    assert dist(lab(red, "deuteranopia"), lab(green, "deuteranopia")) < 10


@pytest.mark.slow
@pytest.mark.usefixtures("here")
def test_colours_are_dealt_to_cells_as_these_tests_assume():
    polities = charted('politics.level = "balkanized"', "ABEF").polities
    assert len(polities) > 8
    assert all(each.colour == dealt(*cell_at(each.capital, "balkanized")).colour for each in polities)


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("theme", [name for name in theme_names() if load_theme(name).polity_saturation])
def test_neighbours_differ_in_colour(theme, vision):
    assert least_difference(IN_TOUCHING_CELLS, theme, vision) > 16
    # A large polity can reach past the next cell, and so meet any colour.
    assert least_difference(combinations(ROLLED, 2), theme, vision) > 8


@pytest.mark.parametrize("theme", theme_names())
def test_neighbours_differ_in_greyscale(theme):
    assert all(trim_of(one) != trim_of(other) for one, other in IN_TOUCHING_CELLS)
    for pair in combinations(ROLLED, 2):
        one, other = (lab(polity_colour(each, load_theme(theme)))[0] for each in pair)
        assert trim_of(pair[0]) != trim_of(pair[1]) or abs(one - other) > 15


@pytest.mark.parametrize("theme", theme_names())
def test_every_rolled_colour_shows_on_the_field(theme):
    theme = load_theme(theme)
    assert theme.rolled.keys() == set(COLOURS)
    assert all(contrast(colour, theme.field) > 3 for colour in theme.rolled.values())


@pytest.mark.parametrize("is_overview", [False, True])
def test_each_border_has_its_own_look_in_print_and_the_legend_shows_it(is_overview):
    def look(group):
        """Return the trim's and the line's colours and opacities, and the trim's dashes in its own widths."""
        trim, edge = group.findall("{*}path")
        dashes = [float(each) for each in trim.get("stroke-dasharray", "").split()]
        shape = tuple(round(each / float(trim.get("stroke-width"))) for each in dashes)
        return trim.get("stroke"), trim.get("stroke-opacity"), shape, edge.get("stroke")

    positions = hexes.sector_positions((0, 0), "A")
    polities = [
        Polity(f"P{n:02}", "Rolled", colour=each, hexes=(positions[3 * n],)) for n, each in enumerate(COLOURS)
    ]
    chart, options = sector(polities=tuple(polities)), Options(theme="print")
    svg = overview_map(region(chart), options) if is_overview else subsector_map(chart, "A", options)
    root = ElementTree.fromstring(svg)
    drawn = [look(group) for group in root.iterfind("{*}g[@id='borders']//{*}g[@data-polity]")]
    assert len(set(drawn)) == len(COLOURS)
    assert [look(group) for group in root.iterfind(".//{*}g[@id='legend']/{*}g/{*}g")] == drawn
