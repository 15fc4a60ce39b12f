"""The referee's maps and pages mark whatever the players cannot see."""

from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from exporters.maps.overview import overview_map
from exporters.maps.sheets import jump_map
from exporters.maps.themes import load_theme, theme_names
from exporters.options import Options
from pipeline.model.chart import Label, Polity, Route
from tests.builders import sector
from tests.formats.building import built, region
from tests.maps.charts import at, secretive, sector_map, subsector_map, world
from tests.maps.test_sheets import drawn, layer, symbols, texts

LAYERS = {
    "Hidden system": "hidden-systems",
    "Secret base": "bases",
    "Secret capital": "worlds",
    "Hidden territory": "hidden-borders",
    "Hidden route": "hidden-routes",
    "Hidden label or name": "captions",
}
ENTRIES = set(LAYERS)
DRAWINGS = {
    "subsector": lambda chart, options: subsector_map(chart, "A", options),
    "sector": sector_map,
    "jump": lambda chart, options: jump_map(chart, *at("0404"), 4, options),
    "overview": lambda chart, options: overview_map(region(chart), options),
}


def entries(svg):
    return ENTRIES.intersection(texts(layer(svg, "legend")))


@pytest.mark.parametrize("theme", theme_names())
@pytest.mark.parametrize("kind", DRAWINGS)
def test_every_map_explains_its_secrets(kind, theme):
    svg = DRAWINGS[kind](secretive(), Options(theme=theme))
    assert ENTRIES - entries(svg) == ({"Secret base"} if kind == "overview" else set())
    assert "Z9 · Cabal (hidden)" in texts(layer(svg, "legend"))
    assert {"[Wreck]", "[CABAL]"} <= set(texts(layer(svg, "captions")))


@pytest.mark.parametrize("kind", DRAWINGS)
def test_the_stars_view_marks_only_the_secrets_that_it_shows(kind):
    assert entries(DRAWINGS[kind](secretive(), Options(view="stars"))) == {
        "Hidden system",
        "Hidden label or name",
    }


@pytest.mark.parametrize(
    ("facts", "parts", "expected"),
    [
        ({"hidden": True}, {}, {"Hidden system"}),
        ({"bases": ("pirate",)}, {}, {"Secret base"}),
        ({"secret_bases": ("naval",)}, {}, {"Secret base"}),
        ({}, {"routes": (Route("trade", *at("0303", "0304"), hidden=True),)}, {"Hidden route"}),
        (
            {"hidden": True},
            {"routes": (Route("trade", *at("0303", "0304")),)},
            {"Hidden system", "Hidden route"},
        ),
        ({}, {"labels": (Label(*at("0606"), "Wreck", hidden=True),)}, {"Hidden label or name"}),
        (
            {},
            {"polities": (Polity("Lc", "Lantern", hexes=at("0303", "0304"), hidden_hexes=at("0304")),)},
            {"Hidden territory"},
        ),
    ],
)
def test_each_secret_has_its_own_mark(facts, parts, expected):
    svg = drawn(world("0303", "G2 V", **facts), world("0304", "G2 V"), **parts)
    colour = load_theme("poster").secret.encode()
    marked = {
        entry
        for entry, name in LAYERS.items()
        if (found := layer(svg, name)) is not None
        and (name.startswith("hidden") or colour in ElementTree.tostring(found))
    }
    assert marked == entries(svg) == expected


def test_a_hidden_polity_changes_nothing_of_the_public_map_beneath_it():
    chart = secretive()
    without = replace(chart, polities=tuple(each for each in chart.polities if not each.hidden))
    for name in "borders", "allegiances", "names", "routes":
        assert (
            len(
                {
                    ElementTree.tostring(layer(subsector_map(each, "A", Options()), name))
                    for each in (chart, without)
                }
            )
            == 1
        )


def test_a_secret_base_is_drawn_however_many_others_there_are():
    bases = "naval", "scout", "depot", "embassy", "clan"
    found = symbols(layer(drawn(world("0303", bases=bases, secret_bases=("military",))), "bases"))
    assert (len(found), found[-1]) == (5, "military-base")


def test_a_chart_without_secrets_has_no_trace_of_the_marks():
    chart = sector(
        [world("0303", "G2 V", bases=("naval",), allegiance="Lc"), world("0304", "G2 V")],
        letters="A",
        polities=(Polity("Lc", "Lantern", *at("0303"), hexes=at("0303", "0403")),),
        routes=(Route("trade", *at("0303", "0304")),),
        labels=(Label(*at("0606"), "Rift"),),
    )
    colour = load_theme("poster").secret.encode()
    for path, data in built([chart], ("svg", "html", "markdown"), edition="player").items():
        if path.endswith((".svg", ".html", ".md", "tiles.js")):
            traces = (
                colour,
                b"hidden-borders",
                b"hidden-systems",
                b"Hidden ",
                b"(hidden)",
                b">hidden<",
                b"ecret",
            )
            assert [trace for trace in traces if trace in data] == [], path


def test_pages_say_what_is_secret():
    files = {
        path: data.decode()
        for path, data in built([secretive()], ("html", "markdown")).items()
        if path.endswith((".html", ".md"))
    }
    for page in files["veil/atlas/A.html"], files["vault/Worlds/veil/Marrow 0404.md"]:
        assert "Naval base, Pirate base (secret), Military base (secret)" in page
        assert "Cabal (Z9) claims this hex, in secret." in page
        assert "Lantern Compact (Lc)" in page
        assert "Bolthole (hidden)" in page
    (cabal,) = [text for path, text in files.items() if "polities/cabal" in path]
    for page in cabal, files["vault/Polities/Cabal (Z9).md"]:
        assert "This polity is hidden from the players." in page
        assert "Marrow" in page.partition("claims in secret")[2]
    assert "It holds 1 hex in secret." in files["vault/Polities/Lantern Compact (Lc).md"]
    assert all(entry in files["atlas.site/key.html"] for entry in ENTRIES)
