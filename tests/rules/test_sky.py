"""Density and politics, over many seeds."""

from collections import Counter
from fractions import Fraction

import pytest

from pipeline import hexes
from pipeline.dice import DiceBox
from pipeline.odds import outcomes
from pipeline.polities.rolled import RolledPolities
from pipeline.sky.density import has_system
from pipeline.sky.sky import Sky
from tests.scripted import rules_with

SECTOR = hexes.sector_positions((0, 0))


def test_the_four_densities():
    rules = rules_with()
    chances = [
        outcomes(lambda dice, at=level: has_system(dice, rules, at))[True]
        for level in ("rift", "sparse", "standard", "dense")
    ]
    assert chances == [Fraction(sixths, 6) for sixths in (1, 2, 3, 4)]


def test_any_three_by_three_region_has_rifts_and_clusters(thorough):
    for seed in range(300 if thorough else 10):
        sky = Sky(DiceBox(str(seed)), rules_with())
        sectors = [(seed - 5 + dx, dy - seed) for dx in range(3) for dy in range(3)]
        counts = [
            sum(sky.occupied[position] for position in hexes.sector_positions(at, letter))
            for at in sectors
            for letter in hexes.LETTERS
        ]
        assert min(counts) < 0.25 * 80 and max(counts) > 0.55 * 80


def polities_by_seed(level):
    """For each of ten seeds: the share of worlds that are aligned, and each polity's count of them."""
    for seed in range(1, 11):
        sky = Sky(DiceBox(str(seed)), rules_with(politics__level=level))
        politics = RolledPolities(sky)
        codes = [polity.code for polity in set(map(politics.holder, SECTOR)) if polity]
        assert len(codes) == len(set(codes))
        sizes = Counter(politics.holder(position) for position in SECTOR if sky.occupied[position])
        free = sizes.pop(None)
        assert all(politics.holder(polity.capital) == polity for polity in sizes)
        yield sizes.total() / (sizes.total() + free), sorted(sizes.values())


@pytest.mark.parametrize(("level", "least", "most"), [("frontier", 0.1, 0.35), ("mixed", 0.5, 0.8)])
@pytest.mark.slow
def test_the_share_of_aligned_worlds(level, least, most):
    assert all(least <= share <= most for share, _ in polities_by_seed(level))


@pytest.mark.slow
def test_balkanized_has_many_polities():
    assert min(len(sizes) for _, sizes in polities_by_seed("balkanized")) >= 25


@pytest.mark.slow
def test_empires_are_large():
    assert sum(sizes[-1] >= 200 for _, sizes in polities_by_seed("empires")) >= 3


@pytest.mark.parametrize("level", ["balkanized", "mixed", "empires"])
@pytest.mark.slow
def test_the_bounded_search_agrees_with_asking_every_capital(level):
    class Unbounded(RolledPolities):
        def _rivals_over(self, cell):
            span = range(-6, 9)
            capitals = filter(None, (self._capitals[x, y] for x in span for y in span))
            return [(capital, self._spares[capital]) for capital in capitals]

    sky = Sky(DiceBox("wide"), rules_with(politics__level=level))
    positions = [(x, y) for x in range(-4, 28) for y in range(-4, 28)]
    assert list(map(RolledPolities(sky).holder, positions)) == list(map(Unbounded(sky).holder, positions))
