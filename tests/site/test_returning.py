"""Back, sorting, files that do not arrive, and the Files page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import chromium  # noqa: F401
from tests.builders import sector, system
from tests.referee import run
from tests.site.sites import visiting, write_site

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("address", ["index.html#world=0,0:0304", "veil/atlas/A.html#0304"])
def test_close_and_back_each_close_an_enlarged_diagram(visit, address):
    page = visit.open(address)
    dossier = page.locator(".dossier", has=page.get_by_role("heading", name="Łódź"))
    for close in (page.get_by_role("dialog").get_by_role("button", name="Close").click, page.go_back):
        dossier.locator(".diagram").click()
        expect(page.locator("dialog")).to_be_visible()
        close()
        expect(page.locator("dialog")).to_have_count(0)
        expect(dossier).to_be_visible()


# A browser takes a step back in its own time. Here that is when the test says.
HOLD_BACK = "window.backs = 0; history.back = () => backs++; undefined"


@pytest.mark.parametrize("way", ["escape", "button", "backdrop"])
def test_a_diagram_covers_the_page_until_its_step_is_taken_back(visit, way):
    page = visit.open("index.html#world=0,0:0304")
    page.locator(".diagram").click()
    page.evaluate(HOLD_BACK)
    close = {
        "escape": lambda: page.keyboard.press("Escape"),
        "button": page.get_by_role("dialog").get_by_role("button", name="Close").click,
        "backdrop": lambda: page.mouse.dblclick(2, 2),
    }[way]
    close()
    page.wait_for_function("backs > 0")
    assert page.evaluate("[backs, !!document.querySelector('dialog[open]')]") == [1, True]

    page.evaluate("history.go(-1)")
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(page.locator("#place h2")).to_have_text("The Long Dark")


def test_back_finds_the_gazetteer_as_it_was(visit):
    page = visit.open("atlas.site/gazetteer.html")
    names = page.locator("tbody tr:visible th a")
    page.get_by_role("button", name="TL").click()
    page.get_by_label("Find in this table").fill("veil")
    before = names.all_text_contents()
    names.first.click()
    page.wait_for_url(re.compile("veil/atlas"))
    page.go_back()
    expect(names).to_have_text(before)
    expect(page.get_by_label("Find in this table")).to_have_value("veil")


def test_back_finds_a_long_list_as_it_was(visit, worlds):
    page = visit.open("index.html#tab=filter&tech-min=0")
    page.get_by_role("button", name="Show more").click()
    last = page.locator("#matches a").nth(len(worlds) - 1)
    last.click()
    expect(page.locator(".dossier")).to_be_visible()
    page.go_back()
    expect(last).to_be_in_viewport()


def test_uwps_sort_digit_by_digit_and_names_come_before_blanks(chromium, tmp_path):  # noqa: F811
    uwps = ["A100000-0", "A10A000-0", "A200000-0", "A2A0000-0"]
    names = ["Zed", None, "Abel", None]
    worlds = [system(f"010{4 - row}", name=names[row], uwp=uwps[row]) for row in (3, 2, 1, 0)]
    with visiting(chromium, write_site(tmp_path, [sector(worlds)])) as visit:
        page = visit.open("atlas.site/gazetteer.html")
        page.get_by_role("button", name="UWP").click()
        expect(page.locator("tbody td:nth-child(4)")).to_have_text(uwps)
        page.get_by_role("button", name="World").click()
        assert page.locator("tbody th a").all_text_contents()[:2] == ["Abel", "Zed"]


def test_a_file_that_fails_once_is_asked_for_again(visit):
    visit.page.route("**/veil/atlas/map-data.js", lambda route: route.fulfill(body=""), times=1)
    page = visit.open()
    page.wait_for_function("Atlas.chart.sectors.get('0,0').mapData")
    assert visit.loaded("?again") == ["veil/atlas/map-data.js?again"]


def test_a_file_that_hangs_is_named_and_can_be_tried_again(visit):
    visit.page.route("**/veil/atlas/map-data.js", lambda route: None, times=1)
    page = visit.page
    page.goto(f"{visit.root}index.html", wait_until="commit")
    expect(page.get_by_role("alert")).to_contain_text("veil/atlas/map-data.js is slow to arrive.")
    page.get_by_role("button", name="Try again").click()
    page.wait_for_function("globalThis.Atlas?.chart?.sectors.get('0,0')?.mapData")


def test_the_advice_for_a_stale_atlas_keeps_every_download(chromium, tmp_path):  # noqa: F811
    generate = f"generate --subsector A --out {tmp_path / 'out'}"
    run(f"{generate} --seed 7 --format html,tab")
    advice = re.search(r"--format \S+(?= rebuilds)", run(f"{generate} --seed 8 --format tab").stderr)[0]
    run(f"{generate} --seed 8 {advice}")
    with visiting(chromium, tmp_path / "out") as visit:
        expect(visit.open("atlas.site/files.html").locator("a[download][href$='.tab']")).to_be_visible()
