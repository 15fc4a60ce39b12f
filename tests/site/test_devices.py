"""The atlas on a phone both ways up, on paper, and to axe-core."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser import chromium  # noqa: F401
from tests.builders import sector, system
from tests.site.sites import A4_TEXT, DESKTOP, ON_ITS_SIDE, PHONE, on_paper, violations, visiting, write_site

pytestmark = pytest.mark.slow


def test_a_jump_range_is_seen_from_a_raised_panel(chromium, site):  # noqa: F811
    with visiting(chromium, site, PHONE) as visit:
        page = visit.open("index.html#world=0,0:0304")
        page.get_by_label("Raise the panel").click()
        page.locator("[name=range][value='2']").check()
        expect(page.locator("#panel")).to_have_attribute("data-height", "middle")
        assert 30 < visit.view[2] < page.locator("#map").bounding_box()["height"] / 5


def test_every_tab_can_be_tapped_on_its_side(chromium, site):  # noqa: F811
    with visiting(chromium, site, ON_ITS_SIDE) as visit:
        page = visit.open()
        for name in ("Filter", "Route", "Layers", "Place"):
            page.get_by_role("tab", name=name).tap()
            expect(page.get_by_role("tabpanel", name=name)).to_be_visible()


def test_a_phone_shows_the_picture_then_what_the_crew_meets_then_the_rest(chromium, site):  # noqa: F811
    with visiting(chromium, site, PHONE) as visit:
        page = visit.open("index.html#world=0,0:0304")
        parts = ".diagram", ".part-description", ".part-society", ".part-secret", ".part-orbits"
        tops = [page.locator(part).bounding_box()["y"] for part in parts]
        assert tops == sorted(tops)
        expect(page.locator(".diagram text:visible")).to_have_count(0)
        expect(page.locator(".part-orbits table")).to_be_hidden()
        page.locator(".part-orbits summary").tap()
        expect(page.locator(".part-orbits table")).to_be_visible()
        page.locator(".diagram").tap()
        assert (
            page.locator("dialog text").evaluate_all(
                "(all) => Math.min(...all.map((text) => text.getBoundingClientRect().height))"
            )
            >= 10
        )


def test_a_long_name_leaves_room_for_the_gazetteers_columns(chromium, tmp_path):  # noqa: F811
    name = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch"
    with visiting(chromium, write_site(tmp_path, [sector([system("0101", name=name)])]), PHONE) as visit:
        assert visit.open("atlas.site/gazetteer.html").locator("tbody th").bounding_box()["width"] < 375 / 2


def test_a_subsector_prints_whole_and_dark_with_a_sheet_to_a_world(chromium, site):  # noqa: F811
    with visiting(chromium, site, A4_TEXT) as visit:
        page = visit.open("veil/atlas/A.html")
        sheets = [sheet.extract_text() for sheet in PdfReader(BytesIO(page.pdf(format="A4"))).pages]
        assert len(sheets) <= page.locator("article").count() * 1.2 + 3
        assert "0304" in sheets[0]
        assert "Referee’s edition" in sheets[0]
        assert "The duke is a clone." in "".join(sheets)
        assert "Enlarge" not in "".join(sheets)

        with on_paper(page):
            cut = page.locator(".scroller").evaluate_all(
                "(all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).length"
            )
            colour = page.locator(".dossier dd").first.evaluate("(each) => getComputedStyle(each).color")
        assert (cut, colour) == (0, "rgb(0, 0, 0)")


@pytest.mark.parametrize(
    ("device", "address"),
    [
        (PHONE, "index.html#world=0,0:0304&range=2"),
        (DESKTOP, "index.html#tab=route&from=0304&to=0505"),
        (DESKTOP, "index.html#tab=filter&port=A"),
        (DESKTOP, "index.html#tab=layers"),
        (DESKTOP, "atlas.site/findings.html"),
        (DESKTOP, "atlas.site/files.html"),
        (DESKTOP, "atlas.site/polities.html"),
    ],
)
def test_axe_finds_no_violation(chromium, site, axe, device, address):  # noqa: F811
    with visiting(chromium, site, device) as visit:
        assert violations(visit.open(address), axe) == []
