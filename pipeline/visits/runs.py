"""The most profitable run of a given number of jumps.

Each jump's goods are sold where it ends, so all that one jump hands to the next is money, and more of it is
never worse. The best run therefore reaches each of its stops with as much as any run could have there.

Loading a ship exactly is slow, so there are two passes. The first finds a ceiling on the money at every world
after every number of jumps. The second works back from the highest ceilings, and loads exactly only those
jumps that could still win.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.trading import Cargo, Run, RunLeg
from pipeline.model.voyage import WEEKS_A_JUMP
from pipeline.sky.markets.prices import PARTS, to_credits
from pipeline.visits.loading import Load, best_load, ceiling
from pipeline.visits.trader import FREIGHT, Jump

_NO_LIMIT = 10**30


class _Arrival(NamedTuple):
    """A jump, and a ceiling on the money that a ship can have after it."""

    most: int
    jump: Jump


class _Way(NamedTuple):
    money: int
    loads: tuple[tuple[Jump, Load], ...]


def best_run(
    first_jumps: Sequence[Jump],
    later_jumps: Callable[[Position], Sequence[Jump]],
    stops: int,
    credits: int | None,
    week: int,
) -> Run | None:
    """Return the best run of exactly `stops` jumps, or None if the ship can pay for none.

    Fuel, the berth and the goods are paid for before a jump, and the upkeep after it. The crew never borrows.
    """
    purse = _NO_LIMIT if credits is None else credits * PARTS
    arrivals = [_arrivals([(purse, jump) for jump in first_jumps])]
    for _ in range(stops - 1):
        reached = arrivals[-1].items()
        arrivals.append(_arrivals([(ways[0].most, jump) for at, ways in reached for jump in later_jumps(at)]))

    @cache
    def best_to(position: Position, jumps: int) -> _Way | None:
        return best_of(arrivals[jumps - 1][position], jumps) if jumps else _Way(purse, ())

    def best_of(candidates: Sequence[_Arrival], jumps: int) -> _Way | None:
        best = None
        for most, jump in candidates:
            if best and most <= best.money:
                break
            before = best_to(jump.start, jumps - 1)
            if before and _most_after(jump, before.money) > (best.money if best else -1):
                load = best_load(jump.offers, jump.hold, _spare(jump, before.money))
                money = before.money + load.profit + _fixed_profit(jump)
                if money > (best.money if best else -1):
                    best = _Way(money, (*before.loads, (jump, load)))
        return best

    last = sorted((each for ways in arrivals[-1].values() for each in ways), key=lambda each: -each.most)
    if not (way := best_of(last, stops)):
        return None
    legs = tuple(_leg(*each, week + WEEKS_A_JUMP * number) for number, each in enumerate(way.loads))
    return Run(legs, sum(leg.income - leg.costs for leg in legs), WEEKS_A_JUMP * stops)


def _arrivals(departures: Sequence[tuple[int, Jump]]) -> dict[Position, list[_Arrival]]:
    """Return the jumps that could be paid for with that money, by their ends, the highest ceiling first."""
    found = defaultdict(list)
    for money, jump in departures:
        if (most := _most_after(jump, money)) >= 0:
            found[jump.end].append(_Arrival(most, jump))
    return {end: sorted(ways, key=lambda each: -each.most) for end, ways in found.items()}


def _most_after(jump: Jump, money: int) -> int:
    """Return a ceiling on the money after a jump. It is negative if the ship cannot pay its way."""
    if (spare := _spare(jump, money)) < 0:
        return -1
    return money + ceiling(jump.offers, jump.hold, spare).profit + _fixed_profit(jump)


def _spare(jump: Jump, money: int) -> int:
    return money - (jump.costs.fuel + jump.costs.berth) * PARTS


def _fixed_profit(jump: Jump) -> int:
    return (jump.fares - jump.costs.total) * PARTS


def _leg(jump: Jump, load: Load, week: int) -> RunLeg:
    cargo = tuple(
        Cargo(offer.name, tons, to_credits(tons * offer.cost), to_credits(tons * (offer.cost + offer.profit)))
        for offer, tons in sorted(load.taken, key=lambda each: -each[0].profit * each[1])
        if offer.name != FREIGHT
    )
    freight = [(offer, tons) for offer, tons in load.taken if offer.name == FREIGHT]
    fares = jump.fares + sum(to_credits(offer.profit * tons) for offer, tons in freight)
    return RunLeg(
        start=jump.start,
        end=jump.end,
        week=week,
        parsecs=hexes.distance(jump.start, jump.end),
        cargo=cargo,
        carried=replace(jump.carried, freight_tons=sum(tons for _, tons in freight)),
        fares=fares,
        running_costs=jump.costs,
        income=fares + sum(each.sale for each in cargo),
        costs=jump.costs.total + sum(each.purchase for each in cargo),
    )
