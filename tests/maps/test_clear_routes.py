"""No route or track touches a letter or a symbol, as a browser paints them."""

from io import BytesIO
from itertools import cycle
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from exporters.book.handout_map import handout_map
from exporters.maps.overview import overview_map
from exporters.maps.themes import theme_names
from exporters.options import Options
from pipeline import hexes
from pipeline.model.chart import Route
from pipeline.model.voyage import Ship, Stop, Voyage
from tests.browser import chromium  # noqa: F401
from tests.builders import sector, system
from tests.formats.building import region
from tests.maps.charts import at, crowded, secretive, subsector_map

pytestmark = pytest.mark.slow

MARKS = "zones worlds bases stars hex-numbers ports uwps allegiances names captions"


def every_jump_of_two():
    """Each has the widest trade route, and a communication route beside it."""
    chart = crowded()
    routes = [
        route
        for start in chart.by_place
        for end in hexes.within(start, 2)
        if start < end and end in chart.by_place
        for route in (Route("trade", start, end, credits=10**12), Route("communication", start, end))
    ]
    return replace(chart, routes=tuple(routes))


def with_voyage(chart, positions, hidden=False):
    """The ship is at the last of the stops."""
    stops = tuple(Stop(week, position, hidden=hidden) for week, position in enumerate(positions))
    return replace(chart, voyage=Voyage(ship=Ship(), week=len(stops), stops=stops))


def tour():
    """Return the stops of a long ramble by jumps of up to three, half of which are made out and back."""
    dice, inside = Random(1), set(hexes.sector_positions((0, 0), "A"))
    stops = [(3, 4)]
    for _ in range(90):
        onward = dice.choice(sorted(inside.intersection(hexes.within(stops[-1], 3))))
        stops += dice.choice([[onward], [onward, stops[-1]]])
    return stops


@pytest.fixture
def page(chromium):  # noqa: F811
    page = chromium.new_page(viewport={"width": 1000, "height": 1300}, device_scale_factor=2)
    yield page
    page.close()


def layers(names):
    return ", ".join(f"#{name}" for name in names.split())


def painted(page, svg, selector):
    """Return a mask of the pixels that these groups cover, without the halos of their text."""
    style = f"svg > :not(defs, {selector}) {{display: none}} text {{stroke: none}}"
    style += "svg {width: 900px; height: auto}"
    page.set_content(f"<style>{style}</style>{svg.decode()}")
    picture = Image.open(BytesIO(page.screenshot(omit_background=True)))
    return picture.getchannel("A").point(lambda alpha: 255 * (alpha > 64))


def assert_clear(page, svg, lines, marks, at_least):
    lines, marks = painted(page, svg, lines), painted(page, svg, marks)
    assert lines.histogram()[255] > at_least
    assert ImageChops.multiply(lines, marks).getbbox() is None
    assert ImageChops.multiply(ImageChops.offset(lines, 20), marks).getbbox()  # the check can fail


@pytest.mark.parametrize("theme", theme_names())
def test_no_route_touches_a_label_or_a_symbol(page, theme):
    svg = subsector_map(every_jump_of_two(), "A", Options(theme=theme))
    assert_clear(page, svg, "#routes", layers(MARKS), 50_000)


@pytest.mark.parametrize(("view", "hidden"), [("worlds", False), ("worlds", True), ("stars", False)])
def test_the_track_touches_no_label_or_symbol(page, view, hidden):
    chart = with_voyage(crowded(), tour(), hidden)
    svg = subsector_map(chart, "A", Options(theme="print", view=view))  # which gives its stars no glow
    assert_clear(page, svg, "#voyage", layers(MARKS), 50_000)


@pytest.mark.parametrize("jump", [1, 2, 4, 6])
def test_no_line_touches_a_handouts_larger_labels(page, jump):
    chart = with_voyage(every_jump_of_two(), tour())
    drawing, _ = handout_map(chart, (3, 4), jump, Options(), (510, 520))
    assert_clear(page, drawing.svg, ":has(> #routes, > #voyage)", ":has(> text)", 20_000)


@pytest.mark.parametrize("sectors", [1, 4])
def test_no_line_touches_a_name_on_the_overview(page, sectors):
    chart = with_voyage(every_jump_of_two(), tour())
    others = [sector(at=(x, 0)) for x in range(1, sectors)]
    svg = overview_map(region(chart, *others), Options())
    assert b">Lantern" in svg.title()
    assert_clear(page, svg, "#routes, #voyage", "#captions", 5_000)


def test_the_ship_hides_no_capitals_name_on_the_overview():
    chart = secretive()
    assert b">Tessaly<" in overview_map(region(with_voyage(chart, at("0303"))), Options())


def test_the_overviews_routes_pass_the_systems_where_they_do_not_stop(page):
    starts = [(x, y) for x in (3, 10, 17, 24) for y in range(6, 34, 7)]
    ways = [end for end in hexes.within((0, 0), 6) if end > (0, 0) and hexes.distance((0, 0), end) > 1]
    routes = tuple(
        Route("trade", start, (start[0] + across, start[1] + down), credits=10**12)
        for start, (across, down) in zip(cycle(starts), ways, strict=False)
    )
    stops = {end for route in routes for end in (route.start, route.end)}
    passed = [system(hexes.label(each)) for each in hexes.sector_positions((0, 0)) if each not in stops]
    svg = overview_map(region(sector(passed, routes=routes)), Options())
    assert_clear(page, svg, "#routes", "#systems", 20_000)
