"""A file that arrives late does not undo what the reader did while it was on its way."""

import pytest
from playwright.sync_api import expect

from tests.browser import chromium  # noqa: F401

pytestmark = pytest.mark.slow

# A search or a filter waits for every sector's worlds, and this view has not loaded those of Far Shore.
NEAR_VEIL, FAR_SHORE = "7,4,90", "far-shore/atlas/map-data.js"


def once_far_shore_is_here(visit):
    visit.page.wait_for_function("Atlas.chart.sectors.get('-1,0').mapData")
    return visit.settled()


def test_a_search_does_not_replace_a_world_that_was_chosen_since(visit, worlds):
    other = next(each for (x, y), each in worlds.items() if 7 <= x <= 11 and 2 <= y <= 5)
    with visit.holding(FAR_SHORE):
        page = visit.open(f"index.html#view={NEAR_VEIL}")
        page.locator("#search").fill("lodz")
        page.keyboard.press("Enter")
        page.mouse.click(*visit.pixel_of(other.place))
        expect(page.locator("#place h2")).to_have_text(other.name)
    once_far_shore_is_here(visit)
    assert visit.state["world"] == other.address


def test_a_routes_end_does_not_bring_back_its_tab_or_move_the_map(visit):
    with visit.holding(FAR_SHORE):
        page = visit.open(f"index.html#tab=route&from=0,0:0505&view={NEAR_VEIL}")
        page.locator("#route-to").fill("lodz")
        page.get_by_role("tab", name="Layers").click()
    once_far_shore_is_here(visit)
    assert visit.state == {"tab": "layers", "from": "0,0:0505", "to": "0,0:0304", "view": NEAR_VEIL}


def test_a_routes_end_keeps_what_was_typed_since(visit):
    with visit.holding(FAR_SHORE):
        page = visit.open(f"index.html#tab=route&view={NEAR_VEIL}")
        page.locator("#route-to").fill("lodz")
        page.keyboard.press("Tab")
        page.locator("#route-to").fill("bolth")
    expect(once_far_shore_is_here(visit).locator("#route-to")).to_have_value("bolth")
    assert "to" not in visit.state


@pytest.mark.parametrize(
    ("keys", "name", "value", "expected"),
    [
        ("tab=filter&code=Ag&port=A", "port", "B", {"code": "Ag", "port": "A,B"}),
        ("tab=route&from=-1,0:3201&jump=3", "avoid", "red", {"jump": "3", "avoid": "red"}),
    ],
)
def test_a_choice_adds_to_those_of_a_link_that_is_still_loading(visit, keys, name, value, expected):
    with visit.holding(FAR_SHORE):
        visit.page.goto(f"{visit.root}index.html#{keys}", wait_until="commit")
        visit.page.locator(f"[name={name}][value={value}]").check()
    visit.settled()
    assert visit.state.items() >= expected.items()


def test_the_diagrams_do_not_scroll_a_subsectors_page_back(visit):
    page = visit.page
    with visit.holding("veil/atlas/A.js"):
        page.goto(f"{visit.root}veil/atlas/A.html#0304", wait_until="domcontentloaded")
        expect(page.locator("article:target h2")).to_be_in_viewport()
        page.keyboard.press("Home")
        page.wait_for_function("scrollY === 0")
    page.locator("article:target .diagram").wait_for(state="attached")
    assert page.evaluate("scrollY") == 0
