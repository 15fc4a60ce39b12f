import csv
import io
import re
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from pipeline import hexes
from pipeline.model.system import System
from pipeline.odds import outcomes
from pipeline.settings import Settings
from pipeline.sky.markets.amounts import amount
from pipeline.sky.markets.lots import mean_tons
from pipeline.sky.markets.prices import PARTS, PriceRules
from pipeline.sky.rules import rules_for
from pipeline.visits.market import stock_at
from tests.markets import srd
from tests.markets.worlds import BARLEY, BARRED, CINDER, FORGE, NOBODY, campaign
from tests.referee import cartographer, entry, refused, run, run_json

pytestmark = pytest.mark.usefixtures("here")
RULES = rules_for(Settings())
CODES = [(), ("Hi", "Ht", "In"), ("Ag", "Ga", "Ni", "Ri"), ("As", "Na", "Va"), ("Fl", "Ic", "Po", "Wa")]


def world(codes, uwp="A877905-C"):
    return System(place=(0, 0), uwp=uwp, trade_codes=codes)


@pytest.mark.parametrize("broker", [-3, 0, 1, 6])
def test_every_price_is_the_srds_by_enumeration(broker):
    rules = PriceRules(RULES, broker)
    for codes in CODES:
        prices = rules.at(world(codes))
        assert [each.good for each in prices] == list(srd.GOODS)
        for each in prices:
            buy, sell = (srd.mean_price(each.good, codes, broker, selling) for selling in (False, True))
            assert (each.purchase_dm, each.sale_dm) == srd.dms(each.good, codes)
            assert (rules.purchase_parts(each), rules.sale_parts(each)) == (buy * PARTS, sell * PARTS)
            assert abs(each.mean_purchase - buy) <= 0.5 and abs(each.mean_sale - sell) <= 0.5
            assert each.legal == (each.good not in srd.ILLEGAL)


def test_each_prospect_is_that_of_all_1296_rolls():
    campaign(FORGE, BARLEY, BARRED, NOBODY)
    found = run_json("trade Forge --broker 2 --smuggle")["prospects"]
    assert {each["name"] for each in found} == {"Barley"} and len(found) == len(srd.GOODS)
    for each in found:
        paid = srd.offers(each["good"], FORGE[3].split(), 2, False)
        got = srd.offers(each["good"], BARLEY[3].split(), 2, True)
        assert abs(each["profit"] - (sum(got) - sum(paid)) / 36) <= 0.5
        assert each["chance_of_loss"] == sum(sale < cost for cost, sale in product(paid, got)) / 1296
    market = {lot["good"]: lot["tons"] for lot in run_json("visit Forge")["market"]}
    assert {each["good"]: each["tons"] for each in found if each["tons"] and each["legal"]} == market


def test_the_lots_follow_the_srds_procedure_and_have_the_stated_means():
    charter = cartographer(entry("world", hex="0303", uwp="A877905-C"))
    system, weeks, totals = charter.system(hexes.parse_position("0303")), 1500, Counter()
    for week in range(weeks):
        stock = stock_at(charter, system, week)
        lawful = [lot.good for lot in stock.lots if lot.legal]
        assert lawful[:6] == srd.COMMON and 1 <= len(lawful) - 6 + len(stock.unusual_cargo) <= 6
        assert {"Illicit Pharmaceuticals", "Military Equipment"} <= {lot.good for lot in stock.lots}
        for lot in stock.lots:
            least, most, step = srd.lot_sizes(lot.good)
            assert lot.tons >= least and lot.tons % step == 0
            assert lot.tons <= most or lot.good not in srd.COMMON
            totals[lot.good] += lot.tons
    for good, tons in mean_tons(RULES, charter.prices.at(system)).items():
        assert totals[good] / weeks == pytest.approx(tons, abs=0.5 + tons**0.5 * 0.6), good


def test_a_week_is_the_same_each_time_and_the_next_is_new():
    campaign(FORGE, BARLEY)
    one, again, two = (run_json(f"visit Forge --week {week}") for week in (1, 1, 2))
    assert one == again and one["market"] != two["market"] and one["prices"] == two["prices"]
    assert one["traffic"] == run_json("show Forge --week 1")["traffic"] != two["traffic"]


@pytest.mark.parametrize(
    ("port", "means"),
    [
        ("a", [105, 10.5, 10.5, 31.5]),
        ("b", [52.5, 7, 10.5, 31.5]),
        ("c", [21, 2.5, 7, 10.5]),
        ("d", [10.5, 0, 2.5, 7]),
        ("e", [3.5, 0, 1, 2.5]),
    ],
)
def test_the_mean_traffic_of_each_port(port, means):
    amounts = [amount(text) for text in RULES.tables[f"traffic_port_{port}"].rows.values()]
    odds = [outcomes(lambda dice, each=each: each.roll(dice, "n")) for each in amounts]
    assert [sum(value * chance for value, chance in each.items()) for each in odds] == [*means, 2.5]
    assert [each.mean for each in amounts] == [*means, Fraction(5, 2)]


@pytest.mark.parametrize("command", ["show", "visit"])
def test_nothing_is_bound_for_a_red_zone_an_empty_world_or_a_hidden_one(command):
    campaign(FORGE, BARLEY, CINDER, BARRED, NOBODY, entries=entry("world", hex="0305", hidden=True))
    rows = run_json(f"{command} Forge --week 3")["traffic"]
    served = {row["name"]: any(list(row.values())[3:]) for row in rows}
    assert served == {"Barley": True, "Barred": False, "Nobody": False, "Cinder": False}
    assert not any(row["freight_tons"] for row in run_json(f"{command} Cinder --week 3")["traffic"])


@pytest.mark.parametrize(
    ("port", "dm", "brokers", "fuel"),
    [("A", 6, 4, [500, 100]), ("B", 4, 3, [500, 100]), ("C", 2, 2, [None, 100]), ("E", 0, 1, [None, None])],
)
def test_each_port_has_the_srds_brokers_and_fuel(port, dm, brokers, fuel):
    campaign(("Here", "0303", f"{port}877905-7", "Hi"))
    found = run_json("visit Here")["port"]
    assert (found["supplier_dm"], found["berth"], found["online_suppliers"]) == (dm, 100, False)
    assert [found["refined_fuel"], found["unrefined_fuel"]] == fuel
    printed = [{"skill": int(row[0]), "commission": int(row[1][:-1])} for row in srd.TABLES["Local Brokers"]]
    assert found["brokers"] == printed[:brokers]


def test_a_strict_law_sends_more_goods_to_the_black_market():
    campaign(("Dry", "0303", "A66765A-9", "Ag Ri"), BARLEY)
    found = run_json("visit Dry")
    assert "Liquor & Other Intoxicants" in [lot["good"] for lot in found["black_market"]]
    assert "cannot lawfully" in run("trade Barley --good liquor").stdout
    assert "(black market)" in run("trade Barley --good liquor --smuggle").stdout


@pytest.mark.parametrize(
    ("uwp", "codes", "reason"),
    [
        ("E544000-0", "Ba", "nobody lives there"),
        ("???????-?", "", "nothing says that anyone lives there"),
        ("XXXXXXX-X", "", "nothing says that anyone lives there"),
        ("B??????-?", "", None),
        ("?5447??-?", "Ag", None),
        ("X544700-1", "", None),
    ],
)
def test_a_world_has_a_market_or_a_reason(uwp, codes, reason):
    campaign(("Odd", "0303", uwp, codes, "", "???"), BARLEY)
    assert bool(run_json("visit Odd")["market"]) == (reason is None)
    for printed in (run("visit Odd"), run("trade Odd", 1 if reason else 0)):
        assert (reason or "Basic Electronics") in printed.stdout


def test_house_rules_change_only_the_rows_that_they_name():
    rules = """
        tables.base_price = {Textiles = 7}
        tables.sale_dms = {Textiles = "Hi +5"}
        tables.lot_tons = {"Basic Electronics" = "1D2x99"}
        tables.traffic_port_a = {high = "0"}
        tables.fares = {freight = 1234}
        trade.pay = "by-parsec"
    """
    campaign(FORGE, BARLEY, settings=rules)
    found = run_json("visit Forge")
    prices = {each["good"]: (each["base_price"], each["sale_dm"]) for each in found["prices"]}
    assert prices["Textiles"] == (7, 5) and prices["Polymers"] == (7000, 0)
    assert found["market"][1]["tons"] in (99, 198)
    assert found["traffic"][0]["high"] == 0 < found["traffic"][0]["middle"]
    assert "For each parsec, a ton pays Cr1,234" in run("show Forge --week 1").stdout
    assert "1234" in run("odds fares").stdout


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ('lot_tons = {Textiles = "2D8"}', "dice such as"),
        ("lot_tons = {Textiles = 5}", "dice such as"),
        ('sale_dms = {Textiles = "rich"}', "trade codes with DMs"),
        ("base_price = {Textile = 5}", 'Did you mean "Textiles"'),
    ],
)
def test_a_faulty_house_rule_is_named(rule, words):
    campaign(FORGE, settings=f"tables.{rule}")
    assert words in refused("visit Forge")


@pytest.mark.parametrize(("command", "broker"), [("generate", 1), ("convert worlds.tab", 0)])
def test_the_spreadsheet_has_each_markets_prices_and_no_formula(command, broker):
    campaign(("=SUM(A1)", *FORGE[1:]), NOBODY, settings="ship.broker = 1")
    run(f"{command} --format markets --out out")
    (file,) = Path("out").glob("*/markets.csv")
    rows = list(csv.DictReader(io.StringIO(file.read_text("utf-8-sig"))))
    assert {(row["hex"], row["name"]) for row in rows} == {("0,0:0303", "'=SUM(A1)")}
    assert [row["good"] for row in rows] == list(srd.GOODS)
    for row in rows:
        assert abs(int(row["mean_sale"]) - srd.mean_price(row["good"], FORGE[3].split(), broker, True)) <= 0.5


def test_a_visit_prints_the_zone_and_the_base_price_of_whatever_the_crew_may_have_to_sell():
    campaign(BARRED, FORGE)
    printed = run("visit Barred").stdout
    assert "Travel zone  Red" in printed
    for good, (price, *_) in srd.GOODS.items():
        assert re.search(rf"{good}( \(black market\))? +(\d+ +)?{price:,}", printed), good
