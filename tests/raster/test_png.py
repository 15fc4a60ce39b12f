from io import BytesIO

import pytest
from PIL import Image, ImageColor

from exporters.formats import files_of
from exporters.maps.themes import load_theme
from exporters.options import Options
from tests.builders import sector, system

pytestmark = pytest.mark.slow


def images(chart, **options):
    return {path: Image.open(BytesIO(png)) for path, png in files_of("png", chart, Options(**options))}


def test_there_is_one_for_the_sector_and_for_each_charted_subsector():
    assert list(images(sector(letters="AF"), dpi=30)) == ["png/veil.png", "png/A.png", "png/F.png"]


def test_a_sector_named_like_a_subsector_keeps_its_own_file():
    assert len({path.lower() for path in images(sector(letters="A", slug="a"), dpi=30)}) == 2


@pytest.mark.parametrize(("paper", "inches"), [("a4", 297 / 25.4), ("letter", 11)])
def test_a_subsector_fills_the_height_of_the_paper_at_the_chosen_resolution(paper, inches):
    image = images(sector([system("0101")], letters="A"), dpi=60, paper=paper)["png/A.png"]
    assert image.height == round(60 * inches) and image.width < 60 * 8.2
    assert image.info["dpi"] == pytest.approx((60, 60), abs=0.02)


def test_twice_the_resolution_is_twice_the_pixels():
    small, large = (images(sector(letters="A"), dpi=dpi)["png/veil.png"] for dpi in (40, 80))
    assert large.size == pytest.approx((2 * small.width, 2 * small.height), abs=1)


def test_the_paper_reaches_every_corner():
    image = images(sector(letters="A"), dpi=47, theme="chart")["png/A.png"].convert("RGB")
    corners = {image.getpixel((x, y)) for x in (0, image.width - 1) for y in (0, image.height - 1)}
    assert corners == {ImageColor.getrgb(load_theme("chart").paper)}
