"""A world's hex map: its geometry, its names and its legend."""

import re
from functools import cache
from io import BytesIO
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PIL import Image

from exporters.maps.themes import theme_names
from exporters.raster.rendering import render
from exporters.surfaces import net
from exporters.surfaces.lettering import lay_out
from exporters.surfaces.palette import palette
from exporters.surfaces.symbols import SYMBOLS
from exporters.surfaces.world_map import scale_km, world_map
from pipeline.model.geodesic import CELLS, grid, parse_cell
from pipeline.model.surface import TERRAINS, SettlementKind
from tests.browser import chromium  # noqa: F401
from tests.builders import system
from tests.programs import call, program
from tests.surfaces.made_up import place, rolled

WORLDS = {
    "garden": place("A867A76-C"),
    "locked": place("B766874-9", locked=True),
    "airless": place("E100415-7", 200),
    "ocean": place("A99A955-C"),
    "empty": place("X420000-0", 900),
}
each_world = pytest.mark.parametrize("name", WORLDS)


@cache
def surface(name):
    return rolled(WORLDS[name])


def drawn(name, theme="poster", shown=None):
    return world_map(system("0304"), WORLDS[name], shown or surface(name), theme)


def words(svg, layer):
    return [each.text for each in ElementTree.fromstring(svg).findall(f".//*[@id='{layer}']//{{*}}text")]


def is_on_a_face(x, y):
    for face in grid().faces:
        corners = [net.centre(spot) for spot in face.spots]
        sides = zip(corners, corners[1:] + corners[:1], strict=True)
        if len({(c - a) * (y - b) > (d - b) * (x - a) for (a, b), (c, d) in sides}) == 1:
            return True
    return False


def test_every_terrain_kind_of_settlement_and_theme_can_be_drawn():
    assert palette().signs.keys() == TERRAINS.keys()
    assert set(SettlementKind.__args__) <= SYMBOLS.keys()
    assert tuple(sorted(palette().themes)) == tuple(sorted(theme_names()))


def test_no_two_terrains_have_one_sign_but_for_the_blank_ones():
    alike = [(a, b) for (a, one), (b, other) in combinations(palette().signs.items(), 2) if one == other]
    assert {name for pair in alike for name in pair} == {"deep-sea", "sea", "plain"}


def test_an_outline_closes_and_keeps_to_its_hexes():
    cell = parse_cell("4525")
    for cells, sides in (([cell], 6), ([cell, *grid().neighbours[cell]], 18)):
        start, *curves = net.outline_steps(cells).removesuffix("z").split("t")
        first_x, first_y, _, _, x, y = map(int, re.findall(r"-?\d+", start))
        for curve in curves:
            across, down = map(int, re.findall(r"-?\d+", curve))
            x, y = x + across, y + down
            assert 8 < min(dist((x, y), net.centres(each)[0]) for each in cells) < 44
        assert (x, y, len(curves) + 1) == (first_x, first_y, sides)


@each_world
def test_names_touch_nothing_and_those_of_features_stay_on_the_net(name):
    marks, labels = lay_out(surface(name))
    towns = {each.name for each in surface(name).settlements}
    assert not any(one.box.meets(other.box) for one, other in combinations(labels, 2))
    for label in labels:
        left, top, width, height = label.box
        assert not any(left < x < left + width and top < y < top + height for _, x, y in marks)
        if " ".join(label.lines) not in towns:
            rim = [(left + width * step / 20, y) for step in range(21) for y in (top, top + height)]
            assert all(is_on_a_face(x + 0.001, y + 0.003) for x, y in rim), label


@each_world
def test_the_capital_and_the_continents_are_named(name):
    shown = {" ".join(label.lines).upper() for label in lay_out(surface(name))[1]}
    chief = [each for each in (*surface(name).settlements, *surface(name).features)
             if each.kind in ("capital", "continent", "ocean")]  # fmt: skip
    assert {each.name.upper() for each in chief} <= shown


@each_world
def test_the_legend_has_just_what_is_in_use(name):
    legend, shown = set(words(drawn(name), "legend")), surface(name)
    assert legend & {each.label for each in TERRAINS.values()} == {
        TERRAINS[each].label for each in shown.terrain
    }
    assert ("Twilight ring" in legend) == ("Day pole" in legend) == (name == "locked")
    assert ("Starport" in legend) == (name != "empty")
    assert ("River" in legend) == any(not flow.dry for flow in shown.rivers)
    assert {each.name for each in shown.nations} <= legend


def test_a_printed_hex_number_finds_that_cell_in_an_edit():
    numbers = [label for label in lay_out(surface("empty"))[1] if label.type.ink == "hex"]
    assert len(numbers) > 20
    for (number,), (left, top, width, height), _ in numbers:
        assert (round(left + width / 2), round(top + height / 2)) in net.centres(parse_cell(number))


def test_a_town_on_a_cut_is_drawn_twice_and_named_once():
    cell = next(cell for cell in range(600, CELLS) if len(grid().spots[cell]) == 2)
    town = replace(surface("garden").settlements[0], cell=cell, name="Edgeley")
    marks, labels = lay_out(replace(surface("garden"), settlements=(town,)))
    assert [(x, y) for symbol, x, y in marks if symbol != "landmark"] == net.centres(cell)
    assert [label.lines for label in labels].count(("Edgeley",)) == 1


@pytest.mark.parametrize(("hex_km", "km"), [(376, 5000), (62, 500), (63, 1000), (1, 10)])
def test_the_scale_is_a_round_length(hex_km, km):
    assert scale_km(hex_km) == km


def test_a_hex_of_a_tiny_moon_is_less_than_a_kilometre():
    title = words(drawn("airless", shown=replace(surface("airless"), diameter_km=12)), "title")
    assert "5 km" in title and any("0.47 km across" in each for each in title)  # 12π / 80


@pytest.mark.slow
def test_sea_and_land_are_where_they_belong_in_greyscale_in_both_renderers(tmp_path):
    svg, shown = drawn("garden", "print"), surface("garden")
    (tmp_path / "map.svg").write_bytes(svg)
    call(program("rsvg-convert"), tmp_path / "map.svg", "-o", tmp_path / "map.png")
    left, top, width, _ = map(float, ElementTree.fromstring(svg).get("viewBox").split())
    inner = [cell for cell in range(CELLS) if len(grid().spots[cell]) == 1]
    for file in (tmp_path / "map.png", BytesIO(render(svg, 1).png)):
        image = Image.open(file).convert("L")
        zoom, right = image.width / width, 0
        for cell in inner:
            x, y = ((at - start) * zoom for at, start in zip(net.centres(cell)[0], (left, top), strict=True))
            is_white = image.crop((x - 5, y - 5, x + 5, y + 5)).getextrema()[1] > 248
            right += is_white != shown.sea[cell]
        assert right > 0.9 * len(inner)  # names and their halos hide the rest


@pytest.mark.slow
def test_no_two_texts_overlap_in_chromium_even_with_long_names(chromium):  # noqa: F811
    usual = surface("locked")
    towns = tuple(
        replace(each, name=f"{each.name} upon the Whispering Water"[:30]) for each in usual.settlements
    )
    page = chromium.new_page()
    page.set_content(drawn("locked", shown=replace(usual, settlements=towns)).decode().partition("?>")[2])
    # A text's box has room above and below for accents, which the lines of one name share.
    letters = "[box.x, box.y + box.height * 0.2, box.width, box.height * 0.6]"
    boxes = page.eval_on_selector_all("text", f"all => all.map(each => each.getBBox()).map(box => {letters})")
    assert len(boxes) > 100
    assert not any(net.Box(*one).meets(net.Box(*other)) for one, other in combinations(boxes, 2))


@pytest.mark.slow
def test_a_poster_rendered_in_its_own_process_is_the_same(monkeypatch):
    here = render(drawn("airless"), 0.2)
    monkeypatch.setattr("exporters.raster.rendering._POSTER_PIXELS", 0)
    assert render(drawn("airless"), 0.2) == here
