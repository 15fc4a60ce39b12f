"""The most profitable load for a hold and a purse: a knapsack with two limits, solved exactly.

All figures are whole numbers, so that no rounding can hide a better load.
"""

from collections.abc import Sequence
from math import gcd
from typing import NamedTuple


class Offer(NamedTuple):
    """Something that can be loaded by the ton. Freight costs nothing."""

    name: str
    tons: int
    cost: int  # a ton, like the profit
    profit: int


class Load(NamedTuple):
    profit: int
    cost: int
    taken: tuple[tuple[Offer, int], ...]  # with the tons of each


def best_load(offers: Sequence[Offer], hold: int, money: int) -> Load:
    """Return the most profitable load of whole tons.

    It tries each amount of each offer, the dearest first, and drops any branch whose `ceiling` cannot win.
    """
    ordered = sorted((each for each in offers if each.profit > 0), key=lambda each: -each.cost)
    best = Load(0, 0, ())
    tried: dict[tuple[int, int], list[tuple[int, int]]] = {}

    def extend(load: Load, index: int, room: int) -> None:
        nonlocal best
        # Goods with the same margin reach one cost in very many ways, and most of those need no second look.
        rivals = tried.setdefault((index, load.cost), [])
        if any(profit >= load.profit and left >= room for profit, left in rivals):
            return
        rivals.append((load.profit, room))
        most, rest = ceiling(ordered[index:], room, money - load.cost)
        if load.profit + rest.profit > best.profit:
            best = Load(load.profit + rest.profit, load.cost + rest.cost, load.taken + rest.taken)
        if load.profit + most <= best.profit:
            return
        offer = ordered[index]
        for tons in range(min(offer.tons, room, (money - load.cost) // offer.cost), -1, -1):
            taken = (*load.taken, (offer, tons)) if tons else load.taken
            more = Load(load.profit + tons * offer.profit, load.cost + tons * offer.cost, taken)
            extend(more, index + 1, room - tons)

    extend(best, 0, hold)
    return best


def ceiling(offers: Sequence[Offer], hold: int, money: int) -> tuple[int, Load]:
    """Return a profit that no load can beat, and a good load that fits. If money is no limit, they agree.

    The ceiling is the best profit if tons could be split. That is a blend of two loads, one too dear and one
    within the purse, which are both the best at the same rate of interest on their cost.
    """
    dear = fullest_load(offers, hold)
    if dear.cost <= money:
        return dear.profit, dear
    money -= money % gcd(*(each.cost for each in offers))  # no load can spend the odd change
    cheap = fullest_load([each for each in offers if not each.cost], hold)
    while True:
        gain, outlay = dear.profit - cheap.profit, dear.cost - cheap.cost
        between = fullest_load(offers, hold, gain, outlay)
        if (between.profit - cheap.profit) * outlay <= (between.cost - cheap.cost) * gain:
            return cheap.profit + (money - cheap.cost) * gain // outlay, cheap
        dear, cheap = (dear, between) if between.cost <= money else (between, cheap)


def fullest_load(offers: Sequence[Offer], hold: int, interest: int = 0, per: int = 1) -> Load:
    """Return the best load for unlimited money, if each `per` credits of its cost lose `interest`."""
    profit, cost, taken = 0, 0, []
    for loss, offer in sorted([(each.cost * interest - each.profit * per, each) for each in offers]):
        if loss >= 0 or not hold:
            break
        if tons := min(offer.tons, hold):
            profit, cost, hold = profit + tons * offer.profit, cost + tons * offer.cost, hold - tons
            taken.append((offer, tons))
    return Load(profit, cost, tuple(taken))
