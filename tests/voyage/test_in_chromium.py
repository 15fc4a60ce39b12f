from contextlib import chdir

import pytest
from playwright.sync_api import expect

from pipeline import hexes
from tests.browser import chromium  # noqa: F401
from tests.referee import run, run_json, write
from tests.site.sites import PHONE, visiting
from tests.voyage.log import CAMPAIGN, NOTE

pytestmark = pytest.mark.slow

COLOUR_AT = """([x, y]) => {
  const pixel = Atlas.camera.toScreen(Atlas.hexes.centre({ x, y }));
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  context.drawImage(document.getElementById("highlights"), -pixel.x - 5, 5 - pixel.y);
  return [...context.getImageData(0, 0, 1, 1).data];
}"""


@pytest.fixture(scope="module")
def atlas(tmp_path_factory):
    folder = tmp_path_factory.mktemp("voyage")
    with chdir(folder):
        run(f"generate {write('campaign.toml', CAMPAIGN)} --format html,markets --out out")
    return folder / "out"


def ask(atlas, line):
    return run_json(f"{line} --campaign {atlas.parent / 'campaign.toml'}")


def test_an_evening_on_a_phone(chromium, atlas):  # noqa: F811
    patron = ask(atlas, "visit")["patrons"][0]
    with visiting(chromium, atlas, PHONE) as reader:
        page = reader.open()
        page.get_by_label("Go to the ship").tap()
        page.get_by_role("link", name="Week 14 here").tap()
        expect(page.locator("h1")).to_have_text("Kamigane")
        page.get_by_role("link", name="Patrons").tap()
        expect(page.get_by_text(patron["job"])).to_be_in_viewport()
        expect(page.get_by_text(patron["outcomes"][0])).to_be_hidden()
        page.locator("#outcomes-1 summary").tap()
        expect(page.get_by_text(patron["outcomes"][0])).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        page.locator("#traffic").get_by_role("link", name="0,0:1214").tap()
        expect(page.locator("h1")).to_have_text("Senatum")
        page.get_by_role("link", name="Voyage").tap()
        expect(page.locator("h1")).to_have_text("Voyage of Second <i>Chance</i>")
        expect(page.locator("#log")).to_contain_text(NOTE)


def test_the_best_outlets_agree_with_the_trade_command(chromium, atlas):  # noqa: F811
    best = {}
    for each in ask(atlas, "trade")["prospects"]:
        if each["tons"] and each["profit"] > 0:
            best[each["good"]] = max(each["profit"], best.get(each["good"], 0))
    with visiting(chromium, atlas) as reader:
        rows = reader.open("atlas.site/visits/0_0_1213.html").locator("#outlets tbody tr").all_inner_texts()
    shown = {good: int(profit.replace(",", "")) for good, *_, profit in (row.split("\t") for row in rows)}
    assert shown and shown == pytest.approx(best, abs=1)


def test_the_map_is_coloured_by_a_goods_price(chromium, atlas):  # noqa: F811
    with visiting(chromium, atlas) as reader:
        page = reader.open("index.html#tab=prices&hide=voyage&view=10,14,30")
        page.get_by_label("Good").select_option("Textiles")
        expect(page.get_by_label("Clear Prices: Textiles")).to_be_visible()
        assert reader.state["good"] == "textiles"
        for label, is_cheap in (("1313", True), ("1316", False)):
            price = next(
                each for each in ask(atlas, f"visit {label}")["prices"] if each["good"] == "Textiles"
            )
            assert (price["purchase_dm"] > price["sale_dm"]) == is_cheap
            expect(page.locator("#price-key table")).to_contain_text(f"{price['mean_sale']:,}")
            at = hexes.parse_position(label)
            page.wait_for_function(f"at => ({COLOUR_AT})(at)[3]", arg=at)
            red, _, blue, _ = page.evaluate(COLOUR_AT, at)
            assert (blue > red) == is_cheap
        page.get_by_label("Clear Prices: Textiles").click()
        page.wait_for_function(f"at => !({COLOUR_AT})(at)[3]", arg=at)


def test_the_track_is_drawn_from_afar_and_can_be_switched_off(chromium, atlas):  # noqa: F811
    with visiting(chromium, atlas) as reader:
        page, ship = reader.open("index.html#tab=layers&view=10,14,30"), hexes.parse_position("1213")
        page.wait_for_function(f"at => ({COLOUR_AT})(at)[3]", arg=ship)
        page.get_by_label("Voyage").uncheck()
        page.wait_for_function(f"at => !({COLOUR_AT})(at)[3]", arg=ship)


def test_the_planner_starts_from_the_ship(chromium, atlas):  # noqa: F811
    with visiting(chromium, atlas) as reader:
        page = reader.open("index.html#tab=route&from=0,0:1213&to=0,0:1215")
        expect(page.locator("#route-cost")).to_contain_text("2 jumps")
        expect(page.get_by_label("At ports")).to_be_checked()
        page.get_by_label("Anywhere").check()
        page.locator("#ship").get_by_label("2", exact=True).check()
        expect(page.locator("#route-cost")).to_contain_text("1 jump,")
        assert (reader.state["jump"], reader.state["refuel"]) == ("2", "any")
