"""Places, history, prices and the voyage: to axe-core, by keyboard alone, on a phone and on paper."""

# ruff: noqa: F811
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from exporters.formats import needs_of
from pipeline.campaign.loading import load_campaign
from pipeline.charting import Cartographer
from pipeline.visits.near_ship import with_visits
from tests.browser import chromium  # noqa: F401
from tests.site.sites import (
    A4_TEXT,
    ON_ITS_SIDE,
    PHONE,
    SMALL_DESK,
    on_paper,
    out_of_sight,
    violations,
    visiting,
    with_surfaces_at,
    write_site,
)
from tests.voyage.log import CAMPAIGN

pytestmark = pytest.mark.slow

FORMATS = "html", "places", "history", "markets"
PLACE, VISIT = "sector_0_0/atlas/place.html#at=1213", "atlas.site/visits/0_0_1213.html"
HEX = f"{PLACE}&show=map&hex=4525"
POLITY = "atlas.site/polities/laran-mandate-883640b6.html"
# Each page, with something that it shows once it is whole.
PAGES = {
    PLACE: "#dossier h2",
    HEX: "#cell h2",
    "index.html#tab=history&ago=200": "#annals li",
    "index.html#tab=prices&good=textiles": "#price-key table",
    "sector_0_0/atlas/timeline.html": ".sifter",
    "sector_0_0/atlas/relations.html": ".relations svg",
    POLITY: ".timeline",
    "atlas.site/voyage.html": "#log",
    VISIT: "#market",
}


@pytest.fixture(scope="module")
def atlas(tmp_path_factory):
    """Only the ship's world has its surface."""
    folder = tmp_path_factory.mktemp("access")
    (folder / "campaign.toml").write_text(CAMPAIGN, encoding="utf-8")
    cartographer = Cartographer(load_campaign(folder / "campaign.toml", {}))
    needs = needs_of(FORMATS) - {"visits"}
    sector = with_surfaces_at("1213", cartographer.sector((0, 0), "F", needs), cartographer, needs)
    return write_site(folder / "out", [with_visits(cartographer, sector)], formats=FORMATS)


def whole(visit, address):
    visit.page.goto("about:blank")
    page = visit.open(address)
    page.locator(PAGES[address]).first.wait_for()
    return page


@pytest.mark.parametrize("address", PAGES)
def test_axe_finds_no_violation(chromium, atlas, axe, address):
    with visiting(chromium, atlas, PHONE) as visit:
        assert violations(whole(visit, address), axe) == []


@pytest.mark.parametrize(
    "device",
    [PHONE, ON_ITS_SIDE, *(PHONE | {"viewport": {"width": width, "height": 390}} for width in (770, 844))],
    ids=["upright", "on its side", "just past the phones", "large on its side"],
)
def test_no_link_or_control_is_off_the_side_of_a_phone(chromium, atlas, device):
    with visiting(chromium, atlas, device) as visit:
        for address in PAGES:
            page = whole(visit, address)
            assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]
            controls = ".bar nav a, .shortcuts a, #controls .chip, [role=tab], #slider > *"
            assert (address, out_of_sight(page, controls)) == (address, [])


def test_a_links_good_and_year_are_understood_or_named(chromium, atlas):
    with visiting(chromium, atlas) as visit:
        page = visit.open("index.html#good=Textiles&ago=long")
        expect(page.get_by_label("Clear Prices: Textiles")).to_be_visible()
        expect(page.locator("#refused")).to_contain_text("nothing for ago=long in")


def printed(chromium, atlas, address):
    """Return the text of the sheets, and the words of any buttons on them."""
    with visiting(chromium, atlas, A4_TEXT) as visit:
        page = whole(visit, address)
        sheets = PdfReader(BytesIO(page.pdf(format="A4"))).pages
        with on_paper(page):
            buttons = page.locator("button:not(th *):visible, input:visible").evaluate_all(
                "(all) => all.map((each) => each.outerHTML)"
            )
    return " ".join(" ".join(sheet.extract_text() for sheet in sheets).split()), buttons


@pytest.mark.parametrize("address", PAGES)
def test_paper_names_the_edition_and_has_nothing_to_press(chromium, atlas, address):
    text, buttons = printed(chromium, atlas, address)
    assert "Referee’s edition" in text
    assert buttons == []


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("atlas.site/voyage.html", "A tracker was planted."),
        ("atlas.site/voyage.html", "The ambush."),
        (HEX, "City or town"),
    ],
)
def test_paper_has_what_the_screen_folds_away(chromium, atlas, address, words):
    assert words in printed(chromium, atlas, address)[0]


def style(page, selector, name):
    return page.locator(selector).first.evaluate("(each, name) => getComputedStyle(each)[name]", name)


@pytest.mark.parametrize(
    ("address", "canvas"), [(HEX, "#picture"), ("index.html#tab=history&ago=200", "#highlights")]
)
def test_paper_does_not_stretch_a_picture(chromium, atlas, address, canvas):
    def shape():
        box = page.locator(canvas).bounding_box()
        return box["width"] / box["height"]

    with visiting(chromium, atlas, SMALL_DESK) as visit:
        page = whole(visit, address)
        on_screen = shape()
        with on_paper(page):
            assert shape() == pytest.approx(on_screen, rel=0.01)


@pytest.mark.parametrize(
    ("address", "selector", "name"),
    [(POLITY, ".territory circle", "fill"), (HEX, "#legend svg", "backgroundColor")],
)
def test_a_drawing_keeps_its_colours_on_paper(chromium, atlas, address, selector, name):
    with visiting(chromium, atlas, SMALL_DESK) as visit:
        page = whole(visit, address)
        on_screen = style(page, selector, name)
        with on_paper(page):
            assert style(page, selector, name) == on_screen


@pytest.mark.parametrize("keys", ["tab=filter&port=A", "tab=route&from=1213&to=1215"])
def test_a_printed_form_shows_what_is_chosen_and_no_button(chromium, atlas, keys):
    with visiting(chromium, atlas, A4_TEXT) as visit, on_paper(visit.open(f"index.html#{keys}")) as page:
        expect(page.locator("button:visible")).to_have_count(0)
        assert style(page, ".chip :checked + span", "printColorAdjust") == "exact"


def tab_to(page, selector, key="Tab", most=60):
    """Press the key until the focus is on such an element. It must be in sight at each step."""
    for _ in range(most):
        page.keyboard.press(key)
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
        if page.locator(":focus").count():
            expect(page.locator(":focus")).to_be_in_viewport()
    pytest.fail(f"{key} does not reach {selector}")


def use(page, selector, key="Tab"):
    tab_to(page, selector, key)
    page.keyboard.press("Enter")


def test_the_map_and_its_tabs_by_keyboard_alone(chromium, atlas):
    """The focus is never dropped: when its pane goes, it moves to the one that comes."""
    with visiting(chromium, atlas, SMALL_DESK) as visit:
        page = visit.open()
        keys = page.keyboard
        use(page, "#find-ship")
        expect(page.locator("#place h2")).to_have_text("Kamigane")
        use(page, "[data-end=from]")
        expect(page.locator("#pane-route")).to_be_focused()
        tab_to(page, "#route-to")
        keys.type("Matunda\n")
        expect(page.locator("#route-cost")).to_contain_text("jumps")
        use(page, "#legs tr:last-child a")
        expect(page.locator("#place h2")).to_have_text("Matunda")
        expect(page.locator("#pane-place")).to_be_focused()

        tab_to(page, "[role=tab]", "Shift+Tab")
        keys.press("ArrowRight")
        tab_to(page, "[name=port]")
        keys.press("Space")
        expect(page.locator("#match-count")).to_contain_text("match")
        use(page, "#clear-filter")
        expect(page.locator("#pane-filter")).to_be_focused()

        tab_to(page, "[role=tab]", "Shift+Tab")
        for key in ("End", "ArrowLeft"):
            keys.press(key)
        expect(page.locator("#earlier")).to_be_enabled()  # once the events have loaded
        use(page, "#earlier")
        expect(page.locator("#annals h2")).to_contain_text("ago")
        use(page, "#annals a[href*='#world=']")
        expect(page.locator("#pane-place")).to_be_focused()
        tab_to(page, "#year", "Shift+Tab")
        keys.press("End")
        expect(page.locator("#date")).to_have_text("Today")


def test_a_place_and_a_visit_by_keyboard_alone(chromium, atlas):
    with visiting(chromium, atlas, SMALL_DESK) as visit:
        page = visit.open("index.html#world=0,0:1213")
        use(page, "place-portrait a")
        page.locator("#dossier h2").wait_for()
        tab_to(page, "#find")
        page.keyboard.press("ArrowDown")
        expect(page.locator("#cell")).to_be_visible()
        expect(page.locator("#find")).to_be_in_viewport()
        use(page, "#dossier td a")
        expect(page.locator("#picture")).to_be_focused()

        use(page, ".bar a[href$='voyage.html']", "Shift+Tab")
        page.wait_for_url("**/voyage.html")
        use(page, "#log a[href$='1213.html']")
        page.wait_for_url("**/0_0_1213.html")
        use(page, "#outcomes-1 summary")
        expect(page.locator("#outcomes-1 dl")).to_be_visible()
        tab_to(page, "#market .scroller", "Shift+Tab")
        bar = page.locator(".shortcuts").bounding_box()
        assert page.locator(":focus").bounding_box()["y"] >= bar["y"] + bar["height"]


def test_the_panels_arrows_keep_the_focus_at_their_limits(chromium, atlas):
    with visiting(chromium, atlas, PHONE) as visit:
        page = visit.open()
        tab_to(page, "#raise")
        for _ in range(3):
            page.keyboard.press("Enter")
        expect(page.locator("#panel")).to_have_attribute("data-height", "high")
        expect(page.locator("#raise")).to_be_focused()
