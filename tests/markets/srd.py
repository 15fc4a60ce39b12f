"""The SRD's trade rules, worked out from its own tables and from nothing of the product's."""

import json
from fractions import Fraction
from itertools import product
from pathlib import Path

TABLES = json.loads(Path(__file__).with_name("srd_trade.json").read_text("utf-8"))
TWO_DICE = [one + other for one, other in product(range(1, 7), repeat=2)]
PERCENTS = {
    int(roll.strip("+-")): (int(buy[:-1]), int(sell[:-1]))
    for roll, buy, sell in TABLES["Modified Price Table"]
}
COMMON = [row[0] for row in TABLES["Common Goods"]]
ILLEGAL = [row[1] for row in TABLES["Trade Goods"] if "61" <= row[0] <= "65"]
# The base price, the tons, and the two columns of DMs.
GOODS = {
    name: (int(price.replace(",", "")), tons, "", "") for name, price, tons in TABLES["Common Goods"]
} | {name: (int(price.replace(",", "")), *rest) for _, name, price, *rest in TABLES["Trade Goods"][:-1]}


def dms(good, codes):
    columns = [[each.split() for each in column.split(",") if each] for column in GOODS[good][2:]]
    return tuple(max([0, *(int(dm) for code, dm in column if code in codes)]) for column in columns)


def offers(good, codes, broker, selling):
    """The price of a ton on each of the 36 rolls."""
    purchase, sale = dms(good, codes)
    dm = broker + (sale - purchase if selling else purchase - sale)
    return [
        Fraction(GOODS[good][0] * PERCENTS[min(max(roll + dm, 2), 16)][selling], 100) for roll in TWO_DICE
    ]


def mean_price(good, codes, broker, selling):
    return sum(offers(good, codes, broker, selling)) / 36


def lot_sizes(good):
    """The least, the most and the step."""
    count, _, times = GOODS[good][1].partition("D6")
    step = int(times[1:] or 1)
    return int(count) * step, 6 * int(count) * step, step
