"""The slider and the timeline, used as a reader would use them."""

import pytest
from playwright.sync_api import expect

from tests.browser import chromium  # noqa: F401
from tests.past.story import HOSTILE
from tests.site.sites import DESKTOP, PHONE, visiting

pytestmark = pytest.mark.slow


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def visit(request, chromium, site):  # noqa: F811
    with visiting(chromium, site, request.param) as visit:
        yield visit


def test_the_pointer_and_the_keys_move_it_and_back_undoes_them(visit):
    page = visit.open()
    box = page.locator("#year").bounding_box()
    visit.choose(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("#annals h2")).to_contain_text("years ago")
    middle = int(visit.state["ago"])
    assert middle == pytest.approx(-int(page.get_attribute("#year", "min")) / 2, rel=0.05)
    page.locator("#year").press("ArrowRight")
    expect(page.locator("#date")).to_have_text(f"{middle - 1} years ago")
    assert visit.state["ago"] == str(middle - 1)
    page.go_back()
    expect(page.locator("#date")).to_have_text("Today")


def test_a_link_shows_the_years_events_from_both_sectors_as_text(visit, sectors):
    page = visit.open("index.html#tab=history&ago=30")
    expect(page.locator("#annals ol").first).to_contain_text(HOSTILE)
    page.click("#earlier")
    expect(page.locator("#annals ol").first).to_contain_text("Whispertwo.")
    west, east = (each.history for each in sectors)
    theirs = next(
        event
        for event in west.events
        if event.id not in east.by_id and event.kind == "settlement" and event.worlds[0] in west.by_position
    )
    page = visit.open(f"index.html#tab=history&ago={theirs.years_ago}")
    expect(page.locator("#annals ol").first).to_contain_text(theirs.text)
    page.locator("#annals").get_by_role("link", name=west.name_of[theirs.worlds[0]]).first.click()
    expect(page.locator("#place h2")).to_have_text(west.name_of[theirs.worlds[0]])


def test_it_plays_to_today_and_gives_back_the_close_map(visit):
    page = visit.open("index.html#world=0,0:0314&ago=20")
    expect(page.locator("#tiles svg")).to_have_count(0)
    page.click("#play")
    expect(page.locator("#date")).to_have_text("Today")
    expect(page.locator("#play")).to_have_attribute("aria-pressed", "false")
    expect(page.locator("#tiles svg").first).to_be_attached()
    assert "ago" not in visit.state


def test_the_timeline_sifts_and_leads_to_causes_and_the_map(visit):
    page = visit.open("sector_0_0/atlas/timeline.html")
    page.get_by_label("Kind of event").select_option("War")
    cause = page.locator("li:visible .causes a").first
    kind = cause.text_content().split(",")[0]
    cause.click()
    expect(page.locator("li:target b")).to_have_text(kind)
    expect(page.locator("li:target")).to_be_in_viewport()
    date = page.locator("li:target .date").text_content()
    page.locator("li:target .date").click()
    expect(page.locator("#annals h2")).to_have_text(date)
