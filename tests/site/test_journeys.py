"""The route, the findings, the search and the links agree with what the panel says."""

import re

import networkx as nx
import pytest
from playwright.sync_api import expect

from pipeline import hexes
from pipeline.links.planner import RouteLimits, plan_route
from tests.browser import chromium  # noqa: F401
from tests.builders import sector, system
from tests.site.sites import PHONE, visiting, write_site

pytestmark = pytest.mark.slow

LIT = "Atlas.highlights.matches.map((world) => world.address).sort()"
ROUTE_IN_VIEW = "Atlas.highlights.route.every(({ point }) => Atlas.camera.sees(Atlas.camera.toScreen(point)))"
# A column of worlds two parsecs apart, then a gap of three, and one world out of any ship's reach.
CHAIN = {
    "0101": "Alpha",
    "0103": "Mezho'tal",
    "0105": "Gate",
    "0107": "Delta",
    "0110": "Gulf",
    "3240": "Lost",
}


@pytest.fixture(scope="module")
def chain():
    worlds = [
        system(label, name=name, uwp="A867949-C", zone="red" if name == "Gate" else "green")
        for label, name in CHAIN.items()
    ]
    return sector(worlds, jump=3)


@pytest.fixture(scope="module")
def chain_site(chain, tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("chain"), [chain])


@pytest.fixture
def on_chain(chromium, chain_site):  # noqa: F811
    with visiting(chromium, chain_site) as visit:
        yield visit


def test_a_trip_with_no_way_names_what_would_give_one(on_chain):
    for trip, words in {
        "to=0110": "4 jumps, 9 parsecs",  # by the chart's own jump-3
        "to=0110&jump=2": "Jump-3 would give one.",
        "to=0107&jump=2&avoid=amber,red": "Allowing red zones would give one.",
        "to=3240&jump=6": "Nor would jump-6 with no limits.",
    }.items():
        page = on_chain.open(f"index.html#tab=route&from=0101&{trip}")
        expect(page.locator("#route-cost")).to_contain_text(words)


def test_the_trip_is_the_one_that_the_fields_show(on_chain):
    page = on_chain.open("index.html#tab=route&from=0101&to=0103&view=0,4,60")
    stops = page.locator("#legs tbody a")
    page.locator("#route-to").fill("delt")
    page.keyboard.press("Tab")
    expect(stops.last).to_have_text("Delta")

    page.locator("#route-from").fill("")
    page.mouse.click(*on_chain.pixel_of(hexes.parse_position("0105")))
    expect(stops).to_have_text(["Gate", "Delta"])

    page.mouse.dblclick(*on_chain.pixel_of(hexes.parse_position("0103")))
    on_chain.after_timers(300)  # which is how long a single click waits
    expect(stops).to_have_text(["Gate", "Delta"])

    page.locator("#route-to").fill("nowhere")
    page.keyboard.press("Tab")
    expect(page.locator("#route-cost")).to_have_text("This chart has no system called nowhere.")


def test_another_ship_brings_its_route_into_view(visit, worlds):
    start = worlds[hexes.parse_position("0304")]
    end = next(each for each in worlds.values() if plan_route(start, each, RouteLimits(3), worlds.get))
    page = visit.open(f"index.html#tab=route&from={start.address}&to={end.address}")
    page.evaluate("Atlas.camera.flyTo({ x: 1200, y: 900, scale: 3 })")
    assert not visit.settled().evaluate(ROUTE_IN_VIEW)
    page.locator("[name=jump][value='3']").check()
    page.wait_for_function(ROUTE_IN_VIEW)


def test_what_the_panel_names_is_lit(visit):
    page = visit.open("index.html#finding=main-1&port=A")
    main = page.evaluate(LIT)
    assert len(main) == page.locator("#place li").count() >= 5
    page.get_by_role("tab", name="Filter").click()
    page.wait_for_function("Atlas.highlights.matches.every((world) => world.port === 'A')")
    assert page.evaluate(LIT) != main


def test_a_chokepoint_shows_what_it_cuts_off(on_chain, chain):
    graph = chain.graph(2)
    graph.remove_node(next(node for node in graph if node.endswith("0105")))
    assert sorted(map(len, nx.connected_components(graph))) == [1, 1, 1, 2]
    page = on_chain.open("atlas.site/findings.html")
    page.get_by_role("link", name="Gate").click()
    expect(page.locator("#place li span")).to_have_text(["Gate", "Delta"])
    assert page.evaluate(LIT) == ["0,0:0105", "0,0:0107"]


def test_search_forgives_and_then_gives_the_keys_to_the_map(on_chain):
    page = on_chain.open()
    for typed, found in (("0,0 0107", "Delta"), ("mezhotal", "Mezho'tal")):
        page.keyboard.press("/")
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
        expect(page.locator("#place h2")).to_have_text(found)
    before = on_chain.view
    page.keyboard.press("ArrowDown")
    page.wait_for_function("(y) => Atlas.camera.y / Atlas.hexes.PARSEC > y + 0.3", arg=before[1])


def test_search_offers_every_match(visit, worlds):
    page = visit.open("index.html#tab=route")
    count = sum("e" in each.name.lower() for each in worlds.values())
    page.locator("#route-to").fill("e")
    page.get_by_role("option", name=f"12 of {count} matches").click()
    expect(page.locator("#route-to-options li")).to_have_count(count)


def test_a_typed_link_is_understood_or_named(visit, worlds):
    page = visit.open("index.html#tab=filter&port=a,b&tech-min=C&jump=7&finding=main-999")
    wanted = [each.address for each in worlds.values() if each.uwp[0] in "AB" and each.uwp[8] >= "C"]
    assert page.evaluate(LIT) == sorted(wanted) != []
    expect(page.locator("#refused")).to_contain_text("jump=7 or finding=main-999")


@pytest.mark.parametrize(
    "keys", ["polity=constructor", "jump=2,3", "tab=route,filter", "good=tea", "ago=300"]
)
def test_no_key_of_a_link_is_ignored_in_silence(visit, keys):
    expect(visit.open(f"index.html#{keys}").locator("#refused")).to_contain_text(f"nothing for {keys} in")
    assert visit.state.keys() <= {"view"}


def test_a_slash_or_escape_in_a_box_of_prose_stays_there(visit):
    """The editor adds such boxes to the page."""
    page = visit.open("index.html#world=0,0:0304")
    page.evaluate("Atlas.dom.byId('pane-place').prepend(Atlas.dom.make('textarea'))")
    page.locator("textarea").press_sequentially("and/or")
    expect(page.locator("textarea")).to_have_value("and/or")
    page.keyboard.press("Escape")
    assert "world" in visit.state


def test_a_desks_link_shows_its_world_on_a_phone(chromium, site):  # noqa: F811
    with visiting(chromium, site, PHONE) as visit:
        visit.open("index.html#world=0,0:0304&view=5.5,3,90")
        assert 0 < visit.pixel_of(hexes.parse_position("0304"))[0] < PHONE["viewport"]["width"]


def test_closing_a_dossier_describes_the_place_in_view(visit, sectors):
    page = visit.open("index.html#area=-1,0:D")
    page.get_by_label("Search by name or hex").fill("lodz")
    page.keyboard.press("Enter")
    page.get_by_label("Close the dossier").click()
    expect(page.locator("#place h2")).to_have_text(sectors[1].subsector_name("A"))


def test_a_dossier_leads_over_the_sectors_edge(visit, worlds):
    near, far = next(
        (one, other)
        for one in worlds.values()
        for other in worlds.values()
        if one.place[0] >= 0 > other.place[0] and hexes.distance(one.place, other.place) <= 2
    )
    page = visit.open(f"veil/atlas/A.html#{near.hex}")
    page.locator(f"[id='{near.hex}'] .part-neighbours").get_by_role("link", name=far.name).click()
    expect(page.locator("#place h2")).to_have_text(far.name)
    page.locator(".part-neighbours").get_by_role("link", name=near.name).click()
    expect(page).to_have_url(re.compile(f"world={near.address}"))
