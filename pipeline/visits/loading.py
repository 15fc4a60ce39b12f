"""The most profitable load for a hold and a purse: a knapsack with two limits, solved exactly.

All figures are whole numbers, so that no rounding can hide a better load.
"""

from collections.abc import Iterator, Sequence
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


class Ceiling(NamedTuple):
    profit: int  # which no load can beat
    load: Load  # a good one that fits. If money is no limit, it makes that profit.
    # What money is worth to this ship: `per` more credits would earn it `interest`.
    interest: int = 0
    per: int = 1


def best_load(offers: Sequence[Offer], hold: int, money: int) -> Load:
    """Return the most profitable load of whole tons.

    It tries amounts of each offer in turn, and drops any branch that cannot beat the best load so far.
    """
    best = Load(0, 0, ())
    tried: dict[tuple[tuple[Offer, ...], int], list[tuple[int, int]]] = {}

    def extend(load: Load, open_offers: Sequence[Offer], room: int) -> None:
        nonlocal best
        left = money - load.cost
        rest = tuple(_within_reach(open_offers, room, left))
        # Goods with the same mark-up reach one cost in very many ways, and most need no second look.
        rivals = tried.setdefault((rest, left), [])
        if any(profit >= load.profit and spare >= room for profit, spare in rivals):
            return
        rivals.append((load.profit, room))
        top = ceiling(rest, room, left)
        if load.profit + top.load.profit > best.profit:
            best = Load(load.profit + top.load.profit, load.cost + top.load.cost, load.taken + top.load.taken)
        if load.profit + top.profit <= best.profit:
            return
        margins, bound = _margins(rest, room, left, top)
        offer = _next_to_settle(margins)
        margin, others = margins[offer], [each for each in rest if each is not offer]
        for missed in range(offer.tons + 1):
            if load.profit + min(top.profit, (bound - abs(margin) * missed) // top.per) <= best.profit:
                break
            tons = offer.tons - missed if margin >= 0 else missed
            taken = (*load.taken, (offer, tons)) if tons else load.taken
            more = Load(load.profit + tons * offer.profit, load.cost + tons * offer.cost, taken)
            extend(more, others, room - tons)

    extend(best, offers, hold)
    return best


def _within_reach(offers: Sequence[Offer], hold: int, money: int) -> Iterator[Offer]:
    """Yield the profitable offers, each cut to the tons that could be loaded if it were the only one."""
    for offer in offers:
        tons = min(offer.tons, hold, money // offer.cost if offer.cost else hold)
        if tons and offer.profit > 0:
            yield offer if tons == offer.tons else offer._replace(tons=tons)


def _next_to_settle(margins: dict[Offer, int]) -> Offer:
    """Return the offer that comes in the largest steps of cost, since those make a ceiling loosest.

    The offers without a margin can stand in for each other, so their step is the largest that they leave
    between them. This choice changes only how soon the search ends.
    """
    even = sorted((each for each, margin in margins.items() if not margin), key=lambda each: each.cost)
    step = reach = 0
    for offer in even:
        step, reach = max(step, offer.cost - reach), reach + offer.cost * offer.tons
    return max(margins, key=lambda each: (each.cost if margins[each] else step, each.cost))


def _margins(offers: Sequence[Offer], hold: int, money: int, top: Ceiling) -> tuple[dict[Offer, int], int]:
    """Return each offer's profit a ton after interest and rent for its room, and a bound on a load's profit.

    Each ton that is left out though it gains, or taken though it loses, lowers the bound by its margin.
    Both figures are multiplied by `top.per`, to keep them whole.
    """
    net = {each: each.profit * top.per - each.cost * top.interest for each in offers}
    taken = fullest_load(offers, hold, top.interest, top.per).taken
    rent = net[taken[-1][0]] if taken and sum(tons for _, tons in taken) == hold else 0
    margins = {each: value - rent for each, value in net.items()}
    gains = sum(max(margin, 0) * each.tons for each, margin in margins.items())
    return margins, top.interest * money + rent * hold + gains


def ceiling(offers: Sequence[Offer], hold: int, money: int) -> Ceiling:
    """Return the best profit if tons could be split.

    That is a blend of two loads, one too dear and one within the purse, which are both the best at the same
    rate of interest on their cost.
    """
    dear = fullest_load(offers, hold)
    if dear.cost <= money:
        return Ceiling(dear.profit, dear)
    money -= money % gcd(*(each.cost for each in offers))  # no load can spend the odd change
    cheap = fullest_load([each for each in offers if not each.cost], hold)
    while True:
        gain, outlay = dear.profit - cheap.profit, dear.cost - cheap.cost
        between = fullest_load(offers, hold, gain, outlay)
        if (between.profit - cheap.profit) * outlay <= (between.cost - cheap.cost) * gain:
            return Ceiling(cheap.profit + (money - cheap.cost) * gain // outlay, cheap, gain, outlay)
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
