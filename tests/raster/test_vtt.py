"""The grid is worked out here from the scene file alone, by Foundry's rules, and compared with the pixels."""

import json
from io import BytesIO
from math import cos, radians, sin, sqrt

import pytest
from PIL import Image, ImageColor

from exporters.formats import files_of
from exporters.maps.themes import load_theme
from exporters.options import Options
from tests.builders import sector, system

pytestmark = pytest.mark.slow

ODD_COLUMNS, EVEN_COLUMNS = 4, 5


def centre(scene, column, row):
    """On the image, of Foundry's hex in this column and row, both counted from 0 and from whole hexes."""
    size = scene["grid"]["size"]
    lowered = column % 2 == {EVEN_COLUMNS: 1, ODD_COLUMNS: 0}[scene["grid"]["type"]]
    x, y = size / sqrt(3) + column * size * sqrt(3) / 2, size * (row + (1 if lowered else 0.5))
    return x + scene["background"]["offsetX"], y + scene["background"]["offsetY"]


def miss(grey, x, y, angle):
    """How far along this direction from x, y the middle of a dark line is, or None if there is no line."""
    steps = [step / 4 for step in range(-20, 21)]
    dx, dy = cos(radians(angle)), sin(radians(angle))
    along = [slide / 3 for slide in range(-12, 13)]
    points = [
        (step, x + step * dx - slide * dy, y + step * dy + slide * dx) for step in steps for slide in along
    ]
    ink = [(step, 255 - grey.getpixel((int(px), int(py)))) for step, px, py in points]
    total = sum(weight for _, weight in ink)
    return sum(step * weight for step, weight in ink) / total if total else None


def built(chart, letter, **options):
    files = dict(files_of("vtt", chart, Options(**options)))
    return json.loads(files[f"vtt/{letter}.json"]), Image.open(BytesIO(files[f"vtt/{letter}.png"]))


@pytest.mark.parametrize(("at", "letter"), [((0, 0), "A"), ((-3, 2), "L")])
def test_the_sides_of_every_hex_lie_on_foundrys_grid(at, letter):
    scene, image = built(sector(at=at, letters=letter), letter, theme="print")
    assert (scene["width"], scene["height"]) == image.size and scene["padding"] == 0
    grey, half = image.convert("L"), scene["grid"]["size"] / 2
    misses = []
    for column in range(8):
        for row in range(10):
            x, y = centre(scene, column, row)
            # Its three lower sides. The foot of the lowest hexes is the edge of the image.
            for angle in (30, 150) if row == 9 and column % 2 else (30, 90, 150):
                side = x + half * cos(radians(angle)), y + half * sin(radians(angle))
                misses.append(miss(grey, *side, angle))
    assert None not in misses
    assert max(map(abs, misses)) < 0.5


def test_each_world_is_in_the_hex_that_its_label_names():
    labels = {"0911": (0, 0), "1011": (1, 0), "1315": (4, 4), "1620": (7, 9)}
    scene, image = built(sector(map(system, labels), letters="F"), "F")
    water = ImageColor.getrgb(load_theme("poster").water)
    pixels = image.convert("RGB")
    hexes = [(column, row) for column in range(8) for row in range(10)]
    wet = {each for each in hexes if pixels.getpixel(tuple(map(int, centre(scene, *each)))) == water}
    assert wet == set(labels.values())


@pytest.mark.parametrize("file", ["vtt/F.json", "vtt/F-v14.json"])
def test_each_pin_is_at_the_centre_of_its_worlds_hex(file):
    labels = {"0911": (0, 0), "1011": (1, 0), "1315": (4, 4), "1620": (7, 9)}
    chart = sector([system(f"-2,1:{label}", name=label) for label in labels], (-2, 1), "F")
    files = dict(files_of("vtt", chart, Options()))
    grid = json.loads(files["vtt/F.json"])
    pins = {note["text"]: (note["x"], note["y"]) for note in json.loads(files[file])["notes"]}
    assert pins == {label: pytest.approx(centre(grid, *at), abs=0.51) for label, at in labels.items()}


def test_the_scene_counts_parsecs_and_names_its_image():
    chart = sector(letters="C", subsectors={"C": '</script> "Łódź"'})
    scene, _ = built(chart, "C")
    assert scene["name"] == '</script> "Łódź" (Veil C)'
    assert (scene["grid"]["distance"], scene["grid"]["units"]) == (1, "pc")
    assert scene["background"]["src"] == "sectorsmith/veil/vtt/C.png"
    assert scene["_stats"]["coreVersion"].startswith("12.") and scene["tokenVision"] is False


def test_the_bytes_are_the_same_at_any_dpi():
    chart = sector([system("0101")], letters="A")
    assert dict(files_of("vtt", chart, Options(dpi=72))) == dict(files_of("vtt", chart, Options()))
