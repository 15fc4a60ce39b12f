import re
from itertools import combinations, pairwise
from math import log
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from exporters.diagram.drawing import system_svg
from exporters.diagram.glyphs import giant_colour, load_palette
from exporters.diagram.layout import spread
from exporters.formats import files_of
from exporters.maps.themes import load_theme, theme_names
from exporters.options import Options
from pipeline import hexes
from pipeline.errors import InputError
from pipeline.model.stars import ORBIT_ZONES, Star
from pipeline.sky.entries import StarEdit
from tests.bodies.made_up import RARE_SKIES, finished, sol
from tests.browser import chromium  # noqa: F401
from tests.builders import sector, system
from tests.referee import cartographer

SVG = "{http://www.w3.org/2000/svg}"
BOXES = """() => [...document.querySelectorAll("svg")].map(svg => {
    const page = svg.getBoundingClientRect();
    return [page.width, page.height, [...svg.querySelectorAll("text")].map(text => {
        const box = text.getBoundingClientRect();
        return [text.textContent, box.left - page.left, box.top - page.top, box.width, box.height];
    })];
})"""


@pytest.fixture(scope="module")
def systems():
    chain = ["O5 Ia", *(StarEdit("M5 V", chr(65 + n), 9e5 / 2**n) for n in range(25))]
    brood = ["G2 V", *(StarEdit("M5 V", "A", 30 + n) for n in range(25))]
    typed = Star("A", "F7 V", "main-sequence"), Star("B", "<&> " * 30, "unknown")
    return [
        *(
            finished(seed, stars=stars, worlds=14, pbg="524")
            for seed, stars in enumerate(RARE_SKIES.values())
        ),
        *(finished(seed, stars=["M3 V"], worlds=20, pbg="534", name="W" * 30) for seed in range(12)),
        finished(worlds=60, pbg="5FF", name="Łódź " * 40, uwp="B000745-A"),
        finished(stars=chain, name="</svg><script>"),
        finished(stars=brood, worlds=60),
        sol(),
        system("0101", stars=RARE_SKIES["six stars"]),
        system("0101", stars=typed, pbg="5FF"),
        system("0101", stars=["BH", "nebula"]),
        system("0101", name=None, uwp="???????-?", pbg="???", worlds=None, stars=()),
    ]


def words_in(svg, part):
    group = ElementTree.fromstring(svg).find(f"{SVG}g[@class='{part}']")
    return [text.text for text in group.iter(f"{SVG}text")]


@pytest.mark.slow
def test_no_label_overlaps_another_or_leaves_the_page(systems, chromium):  # noqa: F811
    page = chromium.new_page()
    page.set_content("".join(system_svg(each, "poster").decode().split("\n", 1)[1] for each in systems))
    drawings = page.evaluate(BOXES)
    assert len(drawings) == len(systems)
    for number, (width, height, boxes) in enumerate(drawings):
        for words, x, y, across, down in boxes:
            assert 0 <= x < x + across <= width and 0 <= y < y + down <= height, (number, words)
        for (one, x, y, across, down), (other, left, top, wide, tall) in combinations(boxes, 2):
            apart = max(left - x - across, x - left - wide, top - y - down, y - top - tall)
            assert apart > -0.5, (number, one, other)


@pytest.mark.parametrize("theme", theme_names())
def test_every_star_and_body_is_named_in_every_theme(systems, theme):
    for each in systems:
        svg = system_svg(each, theme)
        letters = [words.split(" · ")[0] for words in words_in(svg, "bodies")]
        assert [letters.count(body.id) for body in each.bodies] == [1] * len(each.bodies)
        captions = "|".join(words_in(svg, "stars")).lower()
        assert all(star.type.lower() in captions for star in each.stars if star.kind != "unknown")
        assert not re.search(rb"<script|<style|<filter|var\(|href=", svg)
        assert set(re.findall(rb"url\(#(.+?)\)", svg)) <= set(re.findall(rb' id="(.+?)"', svg))


def test_a_giant_is_drawn_in_the_colour_that_its_dossier_gives():
    charted = cartographer("", "7").chart(hexes.sector_positions((0, 0), "AB"), ["details", "places"])
    palette, hues = load_palette("poster"), {}
    for each in charted.systems:
        for body in (body for body in each.bodies if body.kind == "gas-giant"):
            word = next(place.colour for place in each.places if place.id == body.id)
            assert giant_colour(body, each, palette) in system_svg(each, "poster").decode()
            for shown in (each, replace(each, places=())):
                red, _, blue = bytes.fromhex(giant_colour(body, shown, palette)[1:])
                hues.setdefault(word, set()).add("blue" if blue > red else "red")
    blues = {"pale cyan", "indigo", "deep blue", "slate-blue", "violet"} & hues.keys()
    reds = {"butter-yellow", "ochre and white", "rust and cream", "dull red"} & hues.keys()
    assert len(blues) > 2 and len(reds) > 2
    assert all(hues[word] == {"blue"} for word in blues) and all(hues[word] == {"red"} for word in reds)


def test_bands_and_bodies_stand_on_the_printed_log_scale():
    root, palette = ElementTree.fromstring(system_svg(sol(), "poster")), load_palette("poster")
    ticks = {
        text.text: float(text.get("x")) for text in root.find(f"{SVG}g[@class='scale']").iter(f"{SVG}text")
    }

    def au_at(x):
        return 10 ** ((x - ticks["1"]) / (ticks["10"] - ticks["1"]))

    def starts(part, **wanted):
        ((name, value),) = wanted.items()
        path = root.find(f"{SVG}g[@class='{part}']//{SVG}path[@{name}='{value}']")
        return re.findall(r"M([\d.]+) [\d.]+(?:a([\d.]+))?", path.get("d"))

    limits = [au_at(float(starts("zones", fill=palette.colours[zone])[0][0])) for zone in ORBIT_ZONES[1:]]
    assert limits == pytest.approx([0.4, 0.8, 1.2, 4.85], rel=0.01)
    for look, distances in (("gas-giant", [5.2]), ("ice-giant", [9.5, 19.8, 30])):
        discs = starts("bodies", fill=palette.colours[look])
        assert [au_at(float(x) + float(radius)) for x, radius in discs] == pytest.approx(distances, rel=0.01)
    ((x, radius),) = starts("bodies", stroke=palette.theme.accent)
    assert log(au_at(float(x) + float(radius))) == pytest.approx(0, abs=0.01)


def test_stars_have_their_colours_and_say_whom_they_orbit():
    svg = system_svg(finished(stars=RARE_SKIES["six stars"]), "chart")
    assert all(f'fill="{load_theme("chart").stars[letter]}"'.encode() in svg for letter in "AFGKM")
    orbits = [words.split(", ")[0] for words in words_in(svg, "stars") if " from " in words]
    assert orbits == ["0.4 AU from A", "300 AU from A", "9 AU from C", "6,000 AU from A", "40 AU from E"]


def test_an_import_shows_what_its_pbg_tells():
    svg = system_svg(system("0101", stars=(Star("A", "F7 V", "main-sequence"),), pbg="512"), "print")
    assert words_in(svg, "bodies") == ["Orbits not surveyed:", "the main world", "2 gas giants", "1 belt"]


def test_the_format_writes_a_small_file_for_each_system_in_the_theme():
    worlds = [finished(hex="0101", worlds=12), finished(hex="3240", worlds=12)]
    files = dict(files_of("systems", sector(worlds), Options(theme="chart")))
    assert list(files) == ["systems/0101.svg", "systems/3240.svg"]
    assert all(load_theme("chart").paper.encode() in svg and len(svg) < 10_000 for svg in files.values())
    assert list(files_of("systems", sector(), Options())) == []


def test_an_unknown_theme_is_refused():
    with pytest.raises(InputError, match="poster"):
        system_svg(sol(), "postre")


def test_labels_move_only_as_far_as_they_must():
    assert spread([10, 50, 52, 99], [10] * 4, 0, 100) == [10, 46, 56, 95]
    crowd = spread([1, 2, 3, 90, 91], [20] * 5, 0, 100)
    assert [far - near for near, far in pairwise([-10, *crowd])] == [20] * 5


@pytest.mark.parametrize(
    ("uwp", "colour"), [("A877999-8", "water"), ("A8B7999-8", "dry"), ("A870999-8", "dry")]
)
@pytest.mark.slow
def test_only_seas_of_water_are_blue(uwp, colour):
    bodies = ElementTree.fromstring(system_svg(sol(uwp=uwp), "poster")).find(f"{SVG}g[@class='bodies']")
    fills, theme = {each.get("fill") for each in bodies.iter(f"{SVG}path")}, load_theme("poster")
    assert (theme.water in fills) == (colour == "water")
