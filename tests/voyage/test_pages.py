from pathlib import Path

import pytest

from pipeline import hexes
from pipeline.visits.near_ship import with_visits
from tests.book.reading import Printed
from tests.referee import cartographer, contents, entry, run, run_json, write
from tests.voyage.log import AREA, CAMPAIGN, HEAD, SHIP, STOPS

pytestmark = pytest.mark.usefixtures("here")


def built(text, formats, out="out", options=""):
    run(f"generate {write('c.toml', text)} --format {formats} --out {out} {options}")
    return contents(out)


def test_the_visits_are_of_the_worlds_that_two_jumps_reach_in_any_sector():
    charter = cartographer(HEAD + SHIP + entry("stop", week=3, hex="0101"))
    start = hexes.parse_position("0101")
    worlds = charter.chart(hexes.within(start, 2)).by_place.keys()
    first = {at for at in worlds if hexes.distance(start, at) == 1}
    second = {at for at in worlds if any(hexes.distance(stop, at) == 1 for stop in first)}
    expected = dict.fromkeys(second, 2) | dict.fromkeys(first, 1) | dict.fromkeys(worlds & {start}, 0)
    assert len({hexes.sector_of(at) for at in expected}) > 1 and expected.keys() < worlds
    for at in ((0, 0), (-1, -1)):
        visits = with_visits(charter, charter.sector(at, "A", ())).visits
        assert {each.visit.position: each.jumps for each in visits} == expected
        assert {each.visit.week for each in visits} == {14}
    assert with_visits(charter, charter.sector((1, 0), "A", ())).visits == ()


@pytest.mark.slow
def test_the_vault_and_the_book_have_the_log_and_prices():
    files = built(CAMPAIGN, "markdown,pdf,markets")
    note = files["vault/Voyage.md"].decode()
    assert "| 12 | [Senatum](Worlds/sector_0_0/Senatum%201214.md) | 0,0:1214 | 1 | Ran the &lt;b&gt;" in note
    assert "> Week 16, Matunda (0,0:1013). The ambush." in note
    assert "(Voyage.md)" in files["vault/Home.md"].decode()
    prices = run_json("visit 1214 --campaign c.toml")["prices"]
    cheapest = max(prices, key=lambda each: each["purchase_dm"] - each["sale_dm"])
    figures = " | ".join(f"{cheapest[key]:,}" for key in ("base_price", "mean_purchase", "mean_sale"))
    assert figures in files["vault/Worlds/sector_0_0/Senatum 1214.md"].decode()

    book = Printed(files["atlas.pdf"])
    page = book.text(book.page_of("Voyage"))
    assert "<b>blockade</b> | *twice*." in page and "A tracker was planted." in page
    gazetteer = " ".join(book.text(each) for each in range(book.page_of("Gazetteer"), book.page_of("Voyage")))
    assert f"Cr{cheapest['mean_purchase']:,}" in gazetteer


@pytest.mark.slow
def test_a_campaign_without_stops_gains_nothing():
    plain, with_ship = (
        built(HEAD + AREA, "html,markdown", "a"),
        built(HEAD + SHIP + AREA, "html,markdown", "b"),
    )
    assert plain.keys() == with_ship.keys()
    assert not [path for path in plain if any(word in path.lower() for word in ("voyage", "visit", "prices"))]
    assert [path for path in plain if plain[path] != with_ship[path] and "manifest" not in path] == [
        "index.html"
    ]


@pytest.mark.slow
def test_a_sectors_folder_stays_as_it_is_when_the_region_grows():
    log = HEAD + SHIP + entry("stop", week=1, hex="-1,0:3202") + entry("stop", week=3, hex="0101")
    alone = log + entry("sector", subsectors="A")
    built(alone, "html,svg,markets", "a")
    built(alone + entry("sector", at=[-1, 0], subsectors="D"), "html,svg,markets", "b")
    assert contents("a/sector_0_0") == contents("b/sector_0_0")


@pytest.mark.slow
def test_a_rebuild_brings_an_edit_in_an_uncharted_sector_into_the_visits():
    log = HEAD + SHIP + entry("sector", subsectors="A") + entry("stop", week=3, hex="0101")
    built(log + entry("world", hex="0101", uwp="A867949-C"), "html")
    edits = entry("world", hex="0101", uwp="A867949-C") + entry(
        "world", hex="-1,0:3201", name="Newtown", uwp="A867949-C"
    )
    assert built(log + edits, "html") == built(log + edits, "html", "clean", "--rebuild")
    assert "Newtown" in Path("out/atlas.site/visits/0_0_0101.html").read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize("stop", ["1211", "5,5:0101"], ids=["deep space", "off the chart"])
def test_a_ship_that_is_at_no_charted_world_still_has_its_page(stop):
    files = built(HEAD + AREA + STOPS + entry("stop", week=14, hex=stop), "html,markdown")
    assert stop in files["atlas.site/voyage.html"].decode() and b"find-ship" not in files["index.html"]
