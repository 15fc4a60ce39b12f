"""Labels as a browser sets them, with the font and without it."""

from base64 import b64encode

import pytest
from msgspec.structs import replace

from exporters.fonts.metrics import FAMILY, FONT_FOLDER, text_width
from exporters.maps.overview import overview_map
from exporters.maps.sheets import jump_map
from exporters.options import Options
from pipeline import hexes
from pipeline.model.chart import Polity
from tests.browser import chromium  # noqa: F401
from tests.builders import sector
from tests.formats.building import region
from tests.maps.charts import NAMES, crowded, sector_map, subsector_map, world

pytestmark = pytest.mark.slow

FACES = {"Regular": "", "SemiBold": "font-weight: 600", "Italic": "font-style: italic"}
# At eight pixels to a unit, so that the smallest type is above any minimum font size.
MEASURE = """async (svg) => {
    document.body.innerHTML = svg;
    const root = document.querySelector("svg");
    root.style.cssText = `width: ${root.viewBox.baseVal.width * 8}px; height: auto`;
    const box = (node) => ["left", "top", "right", "bottom"].map((at) => node.getBoundingClientRect()[at]);
    return [box(root), [...root.querySelectorAll("text")].map((node) => [...box(node), node.textContent])];
}"""


def patchwork():
    """Small polities with long names, shoulder to shoulder."""
    seats = [(x, y) for x in range(0, 32, 5) for y in range(0, 40, 5)]
    names = [f"{NAMES[n % len(NAMES)]} {n}" for n in range(len(seats))]
    inside = set(hexes.sector_positions((0, 0)))
    polities = [
        Polity(f"P{n}", names[n], seat, hexes=tuple(sorted(inside.intersection(hexes.within(seat, 2)))))
        for n, seat in enumerate(seats)
    ]
    capitals = [world(hexes.label(seat), "G2 V", name=name) for seat, name in zip(seats, names, strict=True)]
    return sector(capitals, polities=tuple(polities), labels=crowded().labels)


DRAWINGS = {
    "subsector": lambda: subsector_map(crowded(), "A", Options()),
    "full subsector": lambda: subsector_map(crowded(gaps=0), "A", Options()),
    "stars": lambda: subsector_map(crowded(), "A", Options(view="stars")),
    "part of a sector": lambda: sector_map(crowded("ABE"), Options()),
    "sector": lambda: sector_map(patchwork(), Options()),
    "jump-1": lambda: jump_map(crowded(), (3, 3), 1, Options(jump_links=True)),
    "overview": lambda: overview_map(region(patchwork()), Options()),
    "wide overview": lambda: overview_map(
        region(patchwork(), *(replace(sector(at=(x, 0)), name=NAMES[9]) for x in range(1, 4))), Options()
    ),
}


@pytest.fixture(scope="module", params=["plex", "arial"])
def measure(request, chromium):  # noqa: F811
    """Gives the box of a drawing, and those of its texts."""
    page = chromium.new_page()
    rules = [
        f'@font-face {{font-family: "{FAMILY}"; {rule}; src: url(data:font/ttf;base64,{data})}}'
        for name, rule in FACES.items()
        for data in [b64encode((FONT_FOLDER / f"IBMPlexSans-{name}.ttf").read_bytes()).decode()]
    ]
    page.set_content(f"<style>{''.join(rules)}</style>")
    page.evaluate("Promise.all([...document.fonts].map((font) => font.load()))")
    family = FAMILY if request.param == "plex" else "Not Installed"
    yield lambda svg: page.evaluate(MEASURE, svg.decode().replace(FAMILY, family))
    page.close()


def overlaps(boxes):
    boxes = sorted(boxes)
    for at, (_, top, right, bottom, words) in enumerate(boxes):
        for left, other_top, _, other_bottom, other in boxes[at + 1 :]:
            if left >= right:
                break
            if other_top < bottom and top < other_bottom:
                yield words, other


@pytest.mark.parametrize("name", DRAWINGS)
def test_labels_neither_overlap_nor_leave_the_page(measure, name):
    (left, top, right, bottom), boxes = measure(DRAWINGS[name]())
    assert len(boxes) > 40
    assert list(overlaps(boxes)) == []
    assert [box for box in boxes if box[0] < left or box[1] < top or box[2] > right or box[3] > bottom] == []


def test_the_check_sees_a_name_that_is_too_wide(measure):
    svg = subsector_map(crowded(), "A", Options()).replace(b">Gyre<", b">" + b"Gyre" * 9 + b"<")
    assert any("Gyre" * 9 in pair for pair in overlaps(measure(svg)[1]))


def test_widths_are_enough_and_not_lavish(measure):
    svg = subsector_map(sector([world("0101", name="Occo"), world("0303", name="Illyria")]), "A", Options())
    widths = {words: (right - left) / 8 for left, _, right, _, words in measure(svg)[1]}
    for name in ("Occo", "Illyria"):
        assert widths[name] <= text_width(name, 13, "bold") <= 1.2 * widths[name]
