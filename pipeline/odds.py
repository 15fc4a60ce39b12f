"""Exact odds, found by running the code that rolls on every total that its dice can show."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any, TypeVar

from pipeline.dice import Dice
from pipeline.sky.rules import Rules
from pipeline.sky.worlds import STEPS, WorldSoFar
from pipeline.tables import Table

H = TypeVar("H", bound=Hashable)

# The tables whose modifiers come from earlier rolls, and the fact of the main world that each gives.
WORLD_TABLES = {"starport": "port", "climate": "climate"}


class _Branching(Dice):
    """Dice that play out one path, which is a total for each roll.

    They give the totals of `path` first. Each later roll gives its lowest total, and adds a path for each
    other total to `forks`. The chance of the path played is `ways` in `out_of`.
    """

    def __init__(self, path: tuple[int, ...], forks: list[tuple[int, ...]]) -> None:
        self._given, self._forks = path, forks
        self._taken: list[int] = []
        self.ways = self.out_of = 1

    def faces(self, name: str, count: int, sides: int) -> Sequence[int]:
        totals = _totals(count, sides)
        if len(self._taken) < len(self._given):
            total = self._given[len(self._taken)]
        else:
            total, *others = totals
            self._forks += [(*self._taken, other) for other in others]
        self._taken.append(total)
        self.ways, self.out_of = self.ways * totals[total], self.out_of * sides**count
        return (total,)


def outcomes(procedure: Callable[[Dice], H]) -> dict[H, Fraction]:
    """Return the chance of each result of a procedure that makes a bounded number of rolls."""
    ways: Counter[tuple[H, int]] = Counter()
    forks: list[tuple[int, ...]] = [()]
    while forks:
        result = procedure(dice := _Branching(forks.pop(), forks))
        ways[result, dice.out_of] += dice.ways
    odds: dict[H, Fraction] = defaultdict(Fraction)
    for (result, out_of), count in ways.items():
        odds[result] += Fraction(count, out_of)
    return dict(odds)


def table_odds(table: Table) -> dict[Any, Fraction]:
    """Return the chance of each result of a table without modifiers, in the order of its rows."""
    odds = outcomes(lambda dice: dice.consult(table))
    return {result: odds.get(result, Fraction()) for result in table.rows.values()}


def check_odds(count: int, target: int, under: bool) -> Fraction:
    """Return the chance that `count` D6 are at least the target or, with `under`, at most."""
    return outcomes(lambda dice: dice.check("target", count, target, under)).get(True, Fraction())


def step_odds(
    step: Callable[[Dice, Rules, WorldSoFar], H], rules: Rules, world: WorldSoFar
) -> dict[H, Fraction]:
    """Return the chance of each result of one step in rolling a main world, given the earlier facts."""
    return outcomes(lambda dice: step(dice, rules, world))


def world_odds(rules: Rules, fact: str) -> dict[Any, Fraction]:
    """Return the chance of each value of a fact, over all main worlds. It must not follow the starport."""
    worlds: dict[tuple[Any, ...], Fraction] = {(): Fraction(1)}
    for name, step in STEPS.items():
        worlds = {
            (*world, value): chance * share
            for world, chance in worlds.items()
            for value, share in step_odds(step, rules, dict(zip(STEPS, world, strict=False))).items()
        }
        if name == fact:
            break
    odds: dict[Any, Fraction] = defaultdict(Fraction)
    for world, chance in worlds.items():
        odds[world[-1]] += chance
    return dict(odds)


@cache
def _totals(count: int, sides: int) -> Counter[int]:
    """Return the number of ways to roll each total."""
    return Counter(map(sum, product(range(1, sides + 1), repeat=count)))
