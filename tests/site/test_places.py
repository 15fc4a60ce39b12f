"""Places in the atlas: their files, and their globes and maps in a browser."""

# ruff: noqa: F811
import json
from itertools import combinations
from math import cos, radians, sin

import pytest
from playwright.sync_api import expect

from exporters.site.surface_data import packed_numbers
from pipeline.charting import Cartographer
from pipeline.model.geodesic import CELLS, cell_label, lat_lon, parse_cell
from pipeline.model.surface import TERRAINS
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.opening import open_campaign
from tests.browser import chromium  # noqa: F401
from tests.formats.building import built
from tests.site.links import broken_links
from tests.site.sites import ON_ITS_SIDE, PHONE, SMALL_DESK, visiting, with_surfaces_at, write_site

pytestmark = pytest.mark.slow

MARKUP = "<img src=x onerror=alert(1)></script>"
CAMPAIGN = f"""
seed = 7

[[place]]
at = "1012"
secret = "The ice hides a fleet."
secret_sites = [{{kind = "wreck", text = "A liner lies under the glacier."}}]
settlement = [{{name = "capital", rename = "Łódź {MARKUP}"}}]
"""
FORMATS = ("html", "places")


def charted(folder, campaign=CAMPAIGN, edition="referee"):
    """Subsector F, with the depth of only one system: a locked, living world of several nations."""
    (folder / "campaign.toml").write_text(campaign, encoding="utf-8")
    cartographer = Cartographer(open_campaign(CampaignOptions(folder / "campaign.toml", edition=edition)))
    return with_surfaces_at("1012", cartographer.sector((0, 0), "F"), cartographer)


@pytest.fixture(scope="module")
def sector(tmp_path_factory):
    return charted(tmp_path_factory.mktemp("campaign"))


@pytest.fixture(scope="module")
def system(sector):
    return next(each for each in sector.systems if each.places)


@pytest.fixture(scope="module")
def surface(system):
    return system.surface_of("f")


@pytest.fixture(scope="module")
def atlas(sector, tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("atlas"), [sector], formats=FORMATS)


def opened(visit, keys="at=1012"):
    page = visit.open(f"sector_0_0/atlas/place.html#{keys}")
    expect(page.locator("#dossier h2")).to_be_visible()
    return drawn(page)


def drawn(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page


def lens(page):
    return page.evaluate("({...Atlas.stage.lens})")


def colour_at(page, across=0.5, down=0.5):
    return page.evaluate(
        """([x, y]) => {
            const pen = new OffscreenCanvas(1, 1).getContext("2d");
            pen.drawImage(picture, -Math.floor(picture.width * x), -Math.floor(picture.height * y));
            return [...pen.getImageData(0, 0, 1, 1).data];
        }""",
        [across, down],
    )


def test_numbers_are_packed_as_in_source_maps():
    assert packed_numbers([0, 1, 0, 16, 139]) == "ACDgB2H"


def test_plain_html_gains_nothing(sector):
    files = built([sector])
    assert [path for path in files if "place" in path or "grid" in path] == ["atlas.site/scripts/place.js"]
    assert not [path for path, data in files.items() if b"place-portrait" in data or b"/places/" in data]


def test_every_link_leads_to_a_file_and_a_surface_is_small(sector):
    files = built([sector], FORMATS)
    assert broken_links(files)[0] == []
    assert len(files["sector_0_0/atlas/places/1012-f.js"]) < 30_000


def test_the_players_get_no_secret(sector, tmp_path):
    secrets = b"hides a fleet", b"A liner lies", b"Encounters:"
    referee = b"".join(built([sector], FORMATS).values())
    player = built([charted(tmp_path, edition="player")], FORMATS, edition="player")
    assert "sector_0_0/atlas/places/1012-f.js" in player
    assert [each for each in secrets if each in referee] == list(secrets)
    assert [each for each in secrets if each in b"".join(player.values())] == []


def test_places_are_listed_for_players_who_do_not_know_the_orbits(tmp_path):
    known = '[[known]]\nnear = "1012"\nwithin = 0\nfields = ["name", "places"]'
    files = built([charted(tmp_path, CAMPAIGN + known, "player")], FORMATS, edition="player")
    assert b"place.html#at=1012/f" in files["sector_0_0/atlas/F.html"]
    assert "sector_0_0/atlas/places/1012-f.js" not in files


def test_the_browser_unpacks_every_cell(chromium, atlas, surface):
    with visiting(chromium, atlas, SMALL_DESK) as visit:
        got = opened(visit).evaluate("""async () => {
            const { cells, surfaces } = Atlas;
            const { places } = await surfaces.system(location.href, "1012");
            const { surface } = await surfaces.scene(location.href, "1012", places.find((each) => each.main));
            const found = cells.directions.map((each) => cells.nearest(each));
            const terrain = surface.terrain.map((each) => each.key);
            const { sea, kelvin, metres } = surface;
            return JSON.stringify([terrain, sea, kelvin, metres, cells.labels, found]);
        }""")
    facts = surface.terrain, surface.sea, surface.kelvin, surface.height_m
    expected = [*map(list, facts), list(map(cell_label, range(CELLS))), list(range(CELLS))]
    assert json.loads(got) == expected


def test_a_dossier_leads_to_the_globe_and_loads_a_surface_only_when_opened(chromium, atlas, system):
    with visiting(chromium, atlas, SMALL_DESK) as visit:
        page = visit.open()
        assert not [url for url in visit.requests if "/atlas/places/" in url]
        visit.open("index.html#world=0,0:1012")
        expect(page.locator(".part-places tbody a")).to_have_count(len(system.places))
        page.wait_for_function("document.querySelector('place-portrait').scene?.surface")
        page.locator("place-portrait a").click()
        expect(page.locator("#dossier h2")).to_have_text(system.name)
        page.locator("#system-link").click()
        expect(page.locator("#place h2")).to_have_text(system.name)


def test_a_locked_world_has_a_bright_side_and_a_night_that_is_not_black(chromium, atlas):
    with visiting(chromium, atlas, SMALL_DESK) as visit:
        page = opened(visit, "at=1012&view=0,0,1")
        noon = sum(colour_at(page)[:3])
        assert colour_at(page, 0.02)[3] == 0
        midnight = colour_at(opened(visit, "at=1012&view=0,180,1"))
        assert 100 < sum(midnight[:3]) < noon
        assert midnight[2] > midnight[0]


@pytest.mark.parametrize("shape", ["map", "globe"])
def test_a_click_reads_the_hex_that_is_drawn_there(chromium, atlas, surface, shape):
    cell = next(cell for nation in surface.nations for cell in nation.cells if abs(lat_lon(cell)[0]) < 10)
    lat, lon = lat_lon(cell)
    with visiting(chromium, atlas, SMALL_DESK) as visit:
        page = opened(visit, f"at=1012&show={shape}&layer=nations&names=off&view=0,{lon - 10},3")
        box, scale = page.locator("#picture").bounding_box(), page.evaluate("Atlas.stage.lens.scale")
        north, east = radians(lat), radians(10)
        across, up = (east, north) if shape == "map" else (cos(north) * sin(east), sin(north))
        x, y = box["width"] / 2 + across * scale, box["height"] / 2 - up * scale
        red, _, blue, _ = colour_at(page, x / box["width"], y / box["height"])
        assert red > blue + 30  # the first two nations are red and yellow, and the sea is blue
        page.mouse.move(box["x"] + x, box["y"] + y)
        expect(page.locator("#readout")).to_contain_text(cell_label(cell))
        page.mouse.click(box["x"] + x, box["y"] + y)
        expect(page.locator("#cell h2")).to_have_text(f"Hex {cell_label(cell)}")
        expect(page.locator("#cell")).to_contain_text(TERRAINS[surface.terrain[cell]].label)
        expect(page.locator("#cell")).to_contain_text(f"{surface.height_m[cell]:,} m")
        page.go_back()
        expect(page.locator("#cell")).to_be_hidden()


def test_a_hex_gives_its_animals_and_an_edit_that_works(chromium, atlas, system, surface, tmp_path):
    table = next(each for each in system.animals["f"].tables if "grassland" in each.terrains)
    taken = {each.cell for each in surface.settlements}
    cell = next(cell for cell in range(CELLS) if surface.terrain[cell] == "grassland" and cell not in taken)
    with visiting(chromium, atlas, SMALL_DESK) as visit:
        page = opened(visit, f"at=1012/f&hex={cell_label(cell)}")
        animal = next(row.animal for row in table.rows if row.animal)
        expect(page.locator("#cell")).to_contain_text(animal.name.capitalize())
        adding = page.locator("#cell pre").text_content()
        page.locator(".part-settlements a").first.click()
        expect(page.locator("#cell pre")).to_contain_text("rename")
        renaming = page.locator("#cell pre").text_content()
    edited = charted(tmp_path, "\n".join((CAMPAIGN, adding, renaming)))
    towns = next(each for each in edited.systems if each.places).surface_of("f").settlements
    cells = {each.name: each.cell for each in towns}
    assert (cells["New town"], cells["New name"]) == (cell, surface.settlements[0].cell)


def test_the_keyboard_turns_zooms_and_walks_from_hex_to_hex(chromium, atlas):
    with visiting(chromium, atlas, SMALL_DESK) as visit:
        page = opened(visit, "at=1012&view=0,0,1")
        page.locator("#picture").focus()
        page.keyboard.press("Enter")
        expect(page.locator("#cell h2")).to_have_text("Hex 4525")
        expect(page.locator("#cell")).to_contain_text("Always day")
        page.keyboard.press("ArrowRight")
        expect(page.locator("#announcer")).to_contain_text("4625")
        page.keyboard.press("Escape")
        expect(page.locator("#cell")).to_be_hidden()
        for key in ("+", "ArrowUp"):
            page.keyboard.press(key)
        assert lens(page)["zoom"] > 1 and lens(page)["lat"] > 0.1
        page.keyboard.press("0")
        assert lens(page)["zoom"] == 1


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_the_globe_turns_unless_asked_not_to(chromium, atlas, motion):
    with visiting(chromium, atlas, ON_ITS_SIDE, reduced_motion=motion) as visit:
        page = opened(visit)
        before = lens(page)["lon"]
        assert (lens(drawn(page))["lon"] != before) == (motion != "reduce")
        page.locator("#turn").tap()
        before = lens(page)["lon"]
        assert (lens(drawn(page))["lon"] != before) == (motion == "reduce")


@pytest.mark.parametrize("device", [PHONE, ON_ITS_SIDE], ids=["upright", "sideways"])
def test_a_phone_shows_names_apart_and_follows_fingers(chromium, atlas, device):
    with visiting(chromium, atlas, device) as visit:
        page = opened(visit)
        page.get_by_label("Map", exact=True).tap()
        page.wait_for_function("Atlas.stage.names.length > 5")
        for one, other in combinations(page.evaluate("Atlas.stage.names"), 2):
            gaps = (one["left"] - other["right"], other["left"] - one["right"])
            assert max(*gaps, one["top"] - other["bottom"], other["top"] - one["bottom"]) >= 0
        assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]
        touch = page.context.new_cdp_session(page)
        for kind, fingers in (("Start", (140, 180)), ("Move", (100, 220)), ("End", ())):
            points = [{"x": x, "y": 220, "id": index} for index, x in enumerate(fingers)]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        page.wait_for_function("location.hash.endsWith(',3')")
        page.touchscreen.tap(160, 220)
        expect(page.locator("#cell h2")).to_be_visible()


def test_each_layer_has_its_legend_and_back_undoes_it(chromium, atlas, surface):
    legends = {"Height": " m", "Temperature": "°C", "Nations": surface.nations[0].name}
    with visiting(chromium, atlas, SMALL_DESK) as visit:
        page = opened(visit)
        for layer, words in legends.items():
            page.get_by_role("radio", name=layer).check()
            expect(page.locator("#legend")).to_contain_text(words)
        page.go_back()
        expect(page.get_by_label("Temperature", exact=True)).to_be_checked()
        expect(page.locator("#legend")).to_contain_text(f"{max(surface.kelvin) - 273} °C")


def test_a_name_in_the_list_is_found_on_the_map(chromium, atlas, surface):
    feature = surface.features[0]
    with visiting(chromium, atlas, SMALL_DESK) as visit:
        page = opened(visit)
        page.select_option("#find", cell_label(feature.cell))
        expect(page.locator("#cell")).to_contain_text(feature.name)
        assert lens(page)["lat"] == pytest.approx(radians(lat_lon(feature.cell)[0]), abs=0.01)


def test_search_finds_a_city_whose_name_stays_text(chromium, atlas, surface):
    capital = next(each for each in surface.settlements if each.kind == "capital")
    with visiting(chromium, atlas, SMALL_DESK) as visit:
        page = visit.open()
        page.fill("#search", "lodz")
        page.get_by_role("option", name=capital.name).click()
        expect(page.locator("#cell")).to_contain_text(capital.name)
        expect(page.locator("#dossier")).to_contain_text(capital.name)
        assert visit.state["hex"] == cell_label(capital.cell)
        assert page.locator("main img").count() == 0


def test_giants_and_belts_have_pictures_and_a_wrong_address_lists_the_places(chromium, atlas, system):
    with visiting(chromium, atlas, SMALL_DESK) as visit:
        page = opened(visit)
        for kind, words in (("gas-giant", "is a gas giant"), ("belt", "is a belt")):
            place = next(each for each in system.places if each.kind == kind)
            page.locator(f"#places a[href$='/{place.id}']").click()
            expect(page.locator("#no-map")).to_contain_text(words)
            assert colour_at(drawn(page))[3] == 255
        visit.open("sector_0_0/atlas/place.html#at=1012/z9")
        expect(page.locator("#trouble")).to_contain_text(", ".join(each.id for each in system.places))


def test_the_last_picture_gives_no_view_to_a_place_that_is_loading(chromium, atlas, system):
    giant = next(each for each in system.places if each.kind == "gas-giant")
    with visiting(chromium, atlas, SMALL_DESK) as visit:
        with visit.holding("1012-f.js"):
            page = opened(visit, f"at=1012/{giant.id}")
            page.locator("#places a[href$='/f']").click()
            page.locator("#picture").press("+")
            visit.after_timers(200)  # by when a picture has come to rest
        expect(page.locator("#dossier h2")).to_have_text(system.name)
        assert (visit.state, lens(page)["zoom"]) == ({"at": "1012/f"}, 1)


def test_a_hex_belongs_to_the_picture_that_it_was_chosen_on(chromium, atlas):
    with visiting(chromium, atlas, SMALL_DESK) as visit:
        with visit.holding("places/1213.js"):
            page = opened(visit, "at=1012/f&view=0,0,1")
            visit.open("sector_0_0/atlas/place.html#at=1213&view=0,0,1")
            page.locator("#picture").press("Enter")
            assert (visit.state["at"], visit.state["hex"]) == ("1012/f", "4525")
        # This atlas has no places for 1213.
        expect(page.locator("#load-trouble")).to_contain_text("could not be loaded")
        visit.errors.clear()


def test_a_browser_without_webgl_draws_plain_hexes(chromium, atlas, surface):
    page = chromium.new_page(**SMALL_DESK)
    page.add_init_script("""{
        const usual = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind) {
            return kind === "2d" ? usual.call(this, kind) : null;
        };
    }""")
    page.goto(f"{atlas.as_uri()}/sector_0_0/atlas/place.html#at=1012&view=0,0,1.2")
    expect(page.locator("#dossier h2")).to_be_visible()
    colour = surface.colour_of(surface.terrain[parse_cell("0N 0E")])
    assert bytes(colour_at(drawn(page))[:3]).hex() == colour[1:]
    page.close()
