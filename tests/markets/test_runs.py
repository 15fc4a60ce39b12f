"""The best load and the best run, against searches that try everything."""

from fractions import Fraction
from functools import cache
from itertools import product
from math import ceil
from random import Random

import pytest

from pipeline import hexes
from pipeline.visits.loading import Offer, best_load, ceiling
from tests.markets import srd
from tests.markets.worlds import BARLEY, BARRED, CINDER, FORGE, NOBODY, campaign
from tests.referee import entry, refused, run, run_json

pytestmark = pytest.mark.usefixtures("here")

MEAN_TRAFFIC = {"A": (105, 10, 10, 31), "B": (52, 7, 10, 31), "C": (21, 2, 7, 10), "E": (3, 0, 1, 2)}
FUEL_PRICES = {"A": 500, "B": 500, "C": 100, "E": 0}
CODES = ["Hi Ht In", "Ag Ga Ni Ri", "Na Po", "As Ni Va", "Ri", "Hi Wa"]


def test_the_best_load_is_the_best_of_all_loads(thorough):
    rng = Random(1)
    for _ in range(5000 if thorough else 400):
        margin = rng.choice([None, 2])  # goods of one margin are the hard case
        costs = [rng.choice([0, *range(1, 30)]) for _ in range(rng.randint(0, 5))]
        offers = [
            Offer(str(n), rng.randint(0, 4), cost, cost * margin if margin and cost else rng.randint(-3, 25))
            for n, cost in enumerate(costs)
        ]
        hold, money = rng.randint(0, 12), rng.randint(0, 120)
        best = max(
            sum(n * each.profit for n, each in zip(tons, offers, strict=True))
            for tons in product(*(range(each.tons + 1) for each in offers))
            if sum(tons) <= hold and sum(n * cost for n, cost in zip(tons, costs, strict=True)) <= money
        )
        load = best_load(offers, hold, money)
        assert load.profit == best == sum(each.profit * tons for each, tons in load.taken)
        assert sum(tons for _, tons in load.taken) <= hold
        assert sum(each.cost * tons for each, tons in load.taken) == load.cost <= money
        assert ceiling(offers, hold, money).profit >= best


def mean_lot(good):
    least, most, _ = srd.lot_sizes(good)
    lots = 1 if good in srd.COMMON else Fraction(7, 2) / 31
    return 0 if good in srd.ILLEGAL else ceil(lots * Fraction(least + most, 2) - Fraction(1, 2))


def brute_force(worlds, ship, stops, first_visit, by_parsec):
    """The most money at the end of any run, over every path and every load, or None."""
    price = cache(lambda good, codes, selling: srd.mean_price(good, codes.split(), ship["broker"], selling))

    @cache
    def loads(start, end, is_first):
        """What each load costs and brings in, with the passengers' fares."""
        lots = {good: mean_lot(good) for good in srd.GOODS}
        freight, high, middle, low = MEAN_TRAFFIC[start[2][0]]
        if is_first:
            lots = {lot["good"]: lot["tons"] for lot in first_visit["market"]}
            row = next(row for row in first_visit["traffic"] if row["name"] == end[0])
            freight, high, middle, low = (row[key] for key in ("freight_tons", "high", "middle", "low"))
        times = apart(start, end) if by_parsec else 1
        fares = sum(([10_000] * high + [8_000] * middle)[: ship["staterooms"]]) + 1000 * min(low, 3)
        goods = [
            (tons, price(good, start[3], False), price(good, end[3], True)) for good, tons in lots.items()
        ]
        found = {(0, 0, fares * times)}
        for tons, cost, income in [
            *(each for each in goods if each[2] > each[1]),
            (freight, 0, 1000 * times),
        ]:
            found = {
                (used + n, paid + n * cost, got + n * income)
                for used, paid, got in found
                for n in range(min(tons, ship["cargo"] - used) + 1)
            }
        return found

    def apart(one, other):
        return hexes.distance(hexes.parse_position(one[1]), hexes.parse_position(other[1]))

    def endings(start, money, left):
        if not left:
            yield money
            return
        for end in worlds:
            if 0 < apart(start, end) <= ship["jump"]:
                spare = money - 100 - 10 * apart(start, end) * FUEL_PRICES[start[2][0]]
                after = [
                    spare - paid + got for _, paid, got in loads(start, end, left == stops) if paid <= spare
                ]
                if after and (most := max(after) - ship["monthly_cost"] // 2) >= 0:
                    yield from endings(end, most, left - 1)

    return max(endings(worlds[0], ship["credits"], stops), default=None)


@pytest.mark.parametrize("case", range(12))
@pytest.mark.slow
def test_the_best_run_is_the_best_of_all_runs(case, thorough):
    for rng in (Random(f"{case} {n}") for n in range(20 if thorough else 1)):
        labels = ["0303", *rng.sample(["0304", "0305", "0403", "0404", "0203", "0504"], 4)]
        worlds = [(f"W{at}", at, f"{rng.choice('ABCE')}667655-9", rng.choice(CODES)) for at in labels]
        ship = {
            "jump": rng.randint(1, 2),
            "cargo": rng.randint(1, 3 if thorough else 2),
            "staterooms": rng.randint(0, 4),
            "monthly_cost": rng.choice([0, 20_000, 90_000]),
            "broker": rng.randint(0, 2),
            "credits": rng.choice([3_000, 12_000, 60_000, 300_000, 10**7]),
        }
        by_parsec, stops = rng.random() < 0.5, rng.randint(1, 4)
        keys = "".join(
            f"ship.{key} = {value}\n" for key, value in (ship | {"tons": 100, "low_berths": 3}).items()
        )
        campaign(*worlds, settings=keys + 'trade.pay = "by-parsec"' * by_parsec, seed=rng.random())
        best = brute_force(worlds, ship, stops, run_json("visit 0303"), by_parsec)
        found = run_json(f"trade 0303 --stops {stops}", 1 if best is None else 0)
        if best is None:
            assert found["legs"] == [] and found["reason"]
            continue
        legs = found["legs"]
        assert abs(found["profit"] - (best - ship["credits"])) <= ship["cargo"] * stops  # rounded sums
        assert found["profit"] == sum(leg["income"] - leg["costs"] for leg in legs)
        assert [leg["from"] for leg in legs] == ["0,0:0303", *(leg["to"] for leg in legs[:-1])]
        assert (len(legs), found["weeks"]) == (stops, 2 * stops)


def test_a_mail_contract_takes_five_tons_and_pays_each_trip():
    campaign(FORGE, BARLEY, settings="ship = {cargo = 8, mail = true, credits = 10100}")
    (leg,) = run_json("trade Forge --stops 1")["legs"]
    assert (leg["cargo"], leg["carried"]["freight_tons"], leg["income"]) == ([], 3, 28_000)


@pytest.mark.parametrize(
    ("others", "options", "words"),
    [
        ([CINDER], "--jump 1", "Jump-2 would reach Cinder"),
        ([BARRED], "--stops 2", "Not even jump-6"),
        ([NOBODY], "", "No world within jump-2 of Forge has a market"),
        ([("Dust", "0304", "E200411-7", "Ni", "", "100")], "--stops 1", "would be stranded"),
        ([BARLEY], "--stops 2 --credits 10", "With Cr10, the ship cannot pay"),
    ],
)
def test_a_ship_with_nothing_to_do_is_told_why(others, options, words):
    campaign(FORGE, *others)
    assert words in run(f"trade Forge {options}", 1).stdout
    assert words in run_json(f"trade Forge {options}", 1)["reason"]


def test_a_route_goes_by_its_waypoints_and_costs_what_the_ship_does():
    ship = 'ship = {name = "Gull", tons = 400, jump = 1, monthly_cost = 50000}'
    campaign(FORGE, BARLEY, CINDER, settings=ship, entries=entry("stop", week=4, hex="0303"))
    found = run_json("route Forge Cinder Barley")
    assert [leg["to"][-4:] for leg in found["legs"]] == ["0304", "0305", "0304"]
    assert found["costs"] == {"fuel": 40 * (500 + 500 + 100), "berth": 300, "upkeep": 75_000}
    assert (found["cost"], found["weeks"]) == (119_300, 6)
    assert run_json("route Cinder --jump 2 --refuel wild")["cost"] == 25_100
    assert "0,0:0101 is empty" in run("route Forge 0101 Cinder", 1).stdout


def test_a_route_refuels_as_the_ship_does_unless_told_otherwise():
    campaign(FORGE, BARLEY, settings='ship.refuel = "wild"')
    fuel = [run_json(f"route Forge Barley {option}")["legs"][0]["fuel"] for option in ("", "--refuel any")]
    assert fuel == ["gas giant", "refined at port"]
    assert "name a second world" in refused("route Forge")


def test_a_large_hold_of_goods_with_one_mark_up_is_filled_to_the_last_credit():
    offers = [Offer(str(base), 35, base * 41, base * 11) for base in (25, 20, 10, 5, 2, 1)]
    offers += [
        Offer("a", 8, 47, 14),
        Offer("b", 2, 543, 848),
        Offer("c", 6, 81, 127),
        Offer("d", 3, 9001, 4500),
    ]
    money = 20_273
    best = [0] * (money + 1)  # the textbook table, a ton at a time; the hold is no limit
    for offer in offers:
        for _ in range(offer.tons):
            best[offer.cost :] = map(max, best[offer.cost :], [each + offer.profit for each in best])
    assert best_load(offers, 1000, money).profit == best[money]
