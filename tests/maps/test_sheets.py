import os
import re
from math import dist
from pathlib import Path
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from exporters.maps.files import region_files, sector_files
from exporters.maps.geometry import centre
from exporters.maps.overview import overview_map
from exporters.maps.sheets import jump_map
from exporters.maps.tiles import subsector_tile
from exporters.options import Options
from pipeline import hexes
from pipeline.model.chart import Chart, Label, Polity, Route, TradePair
from pipeline.model.system import System
from tests.builders import sector
from tests.formats.building import region
from tests.maps.charts import at, bare_stars, crowded, sector_map, subsector_map, world

HREF = "{http://www.w3.org/1999/xlink}href"
REFERENCES = Path(__file__).parent / "references"


def layer(svg, name):
    return ElementTree.fromstring(svg).find(f"*[@id='{name}']")


def texts(element):
    return [each.text for each in element.iterfind(".//{*}text")]


def symbols(element):
    return [each.get(HREF)[1:] for each in element.iterfind(".//{*}use")]


def points(path):
    """Return the points of the steps that are not relative."""
    numbers = list(map(float, re.findall(r"-?[\d.]+", re.sub("q[^Lz]*", " ", path.get("d")))))
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def drawn(*systems, options=None, **parts):
    return subsector_map(sector(systems, letters="A", **parts), "A", options or Options())


def every_drawing(chart, options):
    yield from dict(sector_files(chart, options)).values()
    yield from dict(region_files(region(chart), options)).values()
    yield jump_map(chart, (2, 2), 2, options)
    yield subsector_tile(chart, "A", options).svg


@pytest.mark.parametrize("view", ["worlds", "stars"])
@pytest.mark.parametrize(
    "chart", [crowded(), sector(letters="A"), sector([System(place=(0, 0))], letters="AF", subsectors={})]
)
def test_a_map_needs_nothing_outside_itself(chart, view):
    for svg in every_drawing(chart, Options(view=view, jump_links=True)):
        root = ElementTree.fromstring(svg)
        ids = [each.get("id") for each in root.iter() if each.get("id")]
        assert len(ids) == len(set(ids))
        assert {*symbols(root), *re.findall(r"url\(#(.*?)\)", svg.decode())} <= set(ids)
        assert not re.search(rb"<(script|style|filter|image|foreignObject)|var\(|\bnan\b", svg)
        for each in root.iterfind("{*}g"):
            assert each.get("{http://www.inkscape.org/namespaces/inkscape}groupmode") == "layer"


def test_a_sector_s_files_are_the_same_as_the_maps_drawn_alone():
    chart = crowded("AF")
    assert dict(sector_files(chart, Options())) == {
        "veil.svg": sector_map(chart, Options()),
        "subsectors/A.svg": subsector_map(chart, "A", Options()),
        "subsectors/F.svg": subsector_map(chart, "F", Options()),
    }
    assert texts(layer(sector_map(chart, Options()), "uncharted")) == ["B · Uncharted", "E · Uncharted"]


def test_every_hex_has_its_number():
    svg = subsector_map(sector(at=(-1, -2)), "P", Options())
    assert texts(layer(svg, "hex-numbers")) == [f"{x}{y}" for x in range(25, 33) for y in range(31, 41)]


@pytest.mark.parametrize(
    ("uwp", "disc"),
    [
        ("A867949-C", "water"),
        ("A860949-C", "dry"),
        ("A8B7949-C", "dry"),
        ("A000949-C", "belt"),
        ("A8??949-C", "unsurveyed"),
    ],
)
def test_the_disc_tells_of_water(uwp, disc):
    assert symbols(layer(drawn(world("0101", uwp=uwp, pbg="100")), "worlds")) == [disc]


def test_billions_are_in_capitals_and_a_capital_in_the_accent_colour():
    worlds = world("0101", name="Many", uwp="A867949-C"), world("0202", name="Few", uwp="A867849-C")
    names = layer(drawn(*worlds, polities=(Polity("Lc", "Lantern", *at("0202")),)), "names")
    fills = {each.text: each.get("fill") for each in names.iterfind(".//{*}text")}
    assert fills == {"MANY": None, "Few": "#ffd479"}


def test_bases_have_their_usual_spots():
    bases = layer(drawn(world("0101", bases=("scout", "pirate", "naval", "military", "Q"))), "bases")
    where = {
        each.get(HREF): (float(each.get("x")), float(each.get("y"))) for each in bases.iterfind("{*}use")
    }
    for secret in bases.iterfind("{*}g"):
        where[secret[0].get(HREF)] = tuple(map(float, re.findall(r"-?[\d.]+", secret.get("transform"))[:2]))
    naval, scout, pirate = (where[f"#{name}-base"] for name in ("naval", "scout", "pirate"))
    assert max(naval[0], scout[0], pirate[0]) < 0
    assert naval[1] < scout[1] < pirate[1]
    assert len(set(where.values())) == 5


def test_a_hex_beyond_what_is_known_shows_only_its_stars():
    svg = drawn(System(place=(0, 0), stars=bare_stars("G2 V")))
    assert [name for name in ("worlds", "ports", "uwps", "names") if len(layer(svg, name))] == []
    assert layer(svg, "stars").find(".//{*}path").get("fill") == "#ffe066"


def test_the_legend_has_just_what_is_on_the_map():
    here = world("0101", "K4 V", bases=("scout",), zone="amber", pbg="100")
    elsewhere = world("0901", "BH", bases=("naval",), zone="red")
    chart = sector([here, elsewhere], letters="AB", routes=(Route("trade", *at("1101", "1201")),))
    legend = layer(dict(sector_files(chart, Options()))["subsectors/A.svg"], "legend")
    assert texts(legend) == ["WORLDS", "Water", "Amber zone", "BASES", "Scout", "STARS", "K"]


def test_the_frame_names_the_neighbours():
    chart = sector(at=(1, 0), neighbours={"0,0:D": "Marrow", "1,-1:M": "The Shoals", "1,-1:N": "Far"})
    names = set(texts(layer(subsector_map(chart, "A", Options()), "frame")))
    assert {"Marrow", "The Shoals", "Reach B", "Reach E", "COREWARD", "TRAILING", "1 parsec"} <= names
    assert "Far" not in names


def test_two_routes_on_one_link_lie_side_by_side():
    ends = at("0101", "0102")
    routes = Route("communication", *ends), Route("trade", *ends[::-1], credits=10**12)
    paths = layer(drawn(routes=routes), "routes").findall(".//{*}path")
    one, other = (points(each)[0] for each in paths)
    assert dist(one, other) > sum(float(each.get("stroke-width")) for each in paths) / 2
    assert [each.get("stroke-dasharray") is None for each in paths] == [True, False]


def test_trade_widens_with_volume():
    def width(credits):
        svg = drawn(routes=(Route("trade", *at("0101", "0102"), credits=credits),))
        return float(layer(svg, "routes").find(".//{*}path").get("stroke-width"))

    assert width(10**9) == width(9 * 10**9) < width(10**10) < width(10**11) < width(10**12)


def test_a_market_is_told_from_a_world_that_trade_only_passes():
    west, middle, east = at("0202", "0402", "0602")
    svg = drawn(
        *map(world, ("0202", "0402", "0602")),
        routes=(Route("trade", west, middle, credits=10**10), Route("trade", middle, east, credits=10**10)),
        trade=(TradePair(west, east, 4, 20, 10**10, 1, 1),),
    )
    columns = {
        bead.get("fill"): [round(float(x) / 86.6) + 1 for x in re.findall(r"M([\d.]+)", bead.get("d"))]
        for bead in layer(svg, "routes").iterfind("{*}path")
    }
    assert columns == {"#d9925a": [2, 6], "#0e1526": [4, 4]}
    assert {"Market", "Stop on the way"} <= set(texts(layer(svg, "legend")))


def test_a_long_route_is_drawn_where_it_only_passes_through():
    svg = drawn(routes=(Route("Xboat", *at("-1,0:3205", "1005")),))
    assert [each.get("class") for each in layer(svg, "routes")] == ["communication"]


def test_jump_links_are_drawn_on_request_up_to_the_chart_s_jump():
    worlds = [world(label) for label in ("0101", "0102", "0104", "0107")]
    assert layer(drawn(*worlds), "jump-links") is None
    for jump, links in ((1, 1), (2, 2), (3, 4)):
        paths = layer(drawn(*worlds, jump=jump, options=Options(jump_links=True)), "jump-links")
        assert sum(each.get("d").count("M") for each in paths.iterfind(".//{*}path")) == links


def test_a_border_runs_on_past_the_edge_only_if_the_polity_does():
    def reach(beyond):
        svg = drawn(polities=(Polity("Lc", "Lantern", hexes=at("0105"), beyond=beyond),))
        edge = ElementTree.fromstring(svg).find(".//{*}clipPath/{*}rect")
        return min(x for x, _ in points(layer(svg, "borders")[0][1])) - float(edge.get("x"))

    assert reach(at("-1,0:3204", "-1,0:3205")) < 0 < reach(())


def test_captions_stand_only_in_empty_hexes():
    chart = crowded(gaps=4)
    captions = layer(subsector_map(chart, "A", Options()), "captions")
    assert "LANTERN COMPACT" in " ".join(texts(captions))
    for each in captions.iterfind(".//{*}text"):
        spot = float(each.get("x")), float(each.get("y"))
        assert (
            min(chart.places, key=lambda position: dist(centre(position, (0, 0)), spot)) not in chart.by_place
        )


@pytest.mark.parametrize("name", ["Gormonian Oath", "Enundu Directorate", "Vanguard Universities"])
@pytest.mark.parametrize("hex", ["0405", "0805"])
def test_a_polity_with_one_free_hex_is_named_in_it(name, hex):
    (free,) = at(hex)
    others = [world(hexes.label(each)) for each in hexes.sector_positions((0, 0), "A") if each != free]
    svg = drawn(*others, polities=(Polity("Go", name, hexes=(free,)),))
    assert texts(layer(svg, "captions")) == name.upper().split()


def test_a_polity_with_no_free_hex_is_named_in_the_legend():
    svg = subsector_map(crowded(gaps=0), "A", Options())
    assert texts(layer(svg, "captions")) == []
    assert "Lc · Lantern Compact" in texts(layer(svg, "legend"))


def test_a_label_with_no_room_goes_in_the_legend():
    assert "0502: The Great Rift" in texts(layer(subsector_map(crowded(gaps=0), "A", Options()), "legend"))


def test_the_stars_view_has_designations_and_no_politics():
    svg = subsector_map(crowded(), "A", Options(view="stars"))
    assert b"Lantern" not in svg
    assert layer(svg, "routes") is layer(svg, "borders") is None
    assert "A: M4 V, B: D" in [each.replace("\N{NO-BREAK SPACE}", " ") for each in texts(layer(svg, "names"))]


@pytest.mark.parametrize("words", ["</script>", '#import "x"', "a&b<c]]>", "Łódź"])
def test_users_text_stays_text(words):
    polity = Polity(words, words, colour=words, hexes=at("0101"))
    chart = sector(
        [world("0101", name=words)], letters="A", polities=(polity,), labels=(Label((2, 2), words),)
    )
    for svg in every_drawing(replace(chart, name=words), Options()):
        assert words in texts(ElementTree.fromstring(svg))


def test_a_jump_map_crosses_sectors():
    middle = hexes.parse_position("-1,0:3201")
    chart = Chart(places=tuple(sorted(hexes.within(middle, 1))), systems=(world("0101", name="Over"),))
    svg = jump_map(chart, middle, 1, Options())
    assert set(texts(layer(svg, "hex-numbers"))) == {"3101", "3102", "3240", "3201", "3202", "0101", "0102"}
    assert texts(layer(svg, "names")) == ["Over"]


def test_a_tile_puts_each_hex_where_it_says():
    chart = sector([world("-1,2:1013")], at=(-1, 2), letters="FG")
    tile = subsector_tile(chart, "F", Options())
    assert tile.centre(chart.systems[0].place) == pytest.approx((779.42, 1250), abs=0.01)
    assert layer(tile.svg, "worlds").find(".//{*}use").get("x") == "779.4"
    view = map(float, ElementTree.fromstring(tile.svg).get("viewBox").split())
    assert list(view) == pytest.approx(tile.box, abs=0.01)
    assert layer(tile.svg, "frame") is None


def test_the_overview_closes_up_far_sectors_and_names_a_polity_once():
    def part(x, columns):
        held = tuple(position for position in hexes.sector_positions((x, 0)) if position[0] in columns)
        return sector(at=(x, 0), polities=(Polity("Lc", "Lantern", hexes=held),))

    svg = overview_map(region(part(-1, range(-8, 0)), part(0, range(8)), sector(at=(9999, -9999))), Options())
    assert texts(layer(svg, "captions")) == ["Veil (-1,0)", "Veil (0,0)", "Veil (9999,-9999)", "LANTERN"]
    assert float(ElementTree.fromstring(svg).get("width")) < 2000


def small_chart():
    held = at("0202", "0203", "0302", "0303")
    return sector(
        [
            world("0202", "G2 V", "D", name="Tessaly", uwp="A867949-C", bases=("naval",), allegiance="Lc"),
            world("0303", "K0 III", name="Gyre", uwp="C000412-9", zone="amber", allegiance="Lc"),
        ],
        letters="A",
        polities=(Polity("Lc", "Lantern Compact", held[0], colour="#cc6677", hexes=held),),
        routes=(
            Route("communication", *at("0202", "0303")),
            Route("trade", *at("0202", "0303"), credits=10**10),
        ),
    )


REFERENCE_DRAWINGS = {
    "subsector-poster": lambda chart: subsector_map(chart, "A", Options()),
    "jump-print": lambda chart: jump_map(chart, (1, 1), 1, Options(theme="print")),
    "jump-stars": lambda chart: jump_map(chart, (1, 1), 1, Options(view="stars")),
    "overview-chart": lambda chart: overview_map(region(chart), Options(theme="chart")),
}


@pytest.mark.parametrize("name", REFERENCE_DRAWINGS)
def test_drawings_match_their_references(name):
    """After a change of look, run with REFRESH_REFERENCES=1, and look at the new files."""
    reference = REFERENCES / f"{name}.svg"
    svg = REFERENCE_DRAWINGS[name](small_chart()).replace(b"><", b">\n<")
    if os.environ.get("REFRESH_REFERENCES"):
        reference.write_bytes(svg)
    assert svg.decode().splitlines() == reference.read_text(encoding="utf-8").splitlines()
