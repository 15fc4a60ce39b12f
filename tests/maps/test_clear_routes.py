"""No route touches a letter or a symbol, as a browser paints them."""

from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from exporters.maps.themes import theme_names
from exporters.options import Options
from pipeline import hexes
from pipeline.model.chart import Route
from tests.browser import chromium  # noqa: F401
from tests.maps.charts import crowded, subsector_map

pytestmark = pytest.mark.slow

MARKS = "zones worlds bases stars hex-numbers ports uwps allegiances names captions"


def every_jump_of_two():
    chart = crowded()
    routes = [
        Route("trade", start, end, credits=10**11)
        for start in chart.by_place
        for end in hexes.within(start, 2)
        if start < end and end in chart.by_place
    ]
    return replace(chart, routes=tuple(routes))


def painted(page, svg, layers):
    """Return a mask of the pixels that these layers mostly cover, without the halos of their text."""
    shown = ", ".join(f"svg > #{name}" for name in layers.split())
    style = f"svg > g {{display: none}} {shown} {{display: inline}} text {{stroke: none}}"
    page.set_content(f"<style>{style}</style>{svg}")
    picture = Image.open(BytesIO(page.screenshot(omit_background=True)))
    return picture.getchannel("A").point(lambda alpha: 255 * (alpha > 64))


@pytest.mark.parametrize("theme", theme_names())
def test_no_route_touches_a_label_or_a_symbol(chromium, theme):  # noqa: F811
    svg = subsector_map(every_jump_of_two(), "A", Options(theme=theme)).decode()
    page = chromium.new_page(viewport={"width": 900, "height": 1300}, device_scale_factor=2)
    routes, marks = painted(page, svg, "routes"), painted(page, svg, MARKS)
    page.close()
    assert routes.histogram()[255] > 50_000
    assert ImageChops.multiply(routes, marks).histogram()[255] == 0
    assert ImageChops.multiply(ImageChops.offset(routes, 20), marks).getbbox()  # the check can fail
