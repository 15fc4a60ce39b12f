import re
from itertools import pairwise
from math import dist, sqrt
from random import Random

import pytest

from exporters.maps.geometry import Box, bounds, centre, hex_under
from exporters.maps.outlines import coarse_steps, inset, trace
from pipeline import hexes

ORIGIN = (0, 0)
AREA = hexes.within((-1, 2), 5)


def scatter(seed):
    dice = Random(seed)
    return {position for position in AREA if dice.random() < 0.6}


def winding(rings, point):
    """How many times the polygons go clockwise round the point."""
    x, y = point
    turns = 0
    for ring in rings:
        for (x0, y0), (x1, y1) in pairwise([*ring, ring[0]]):
            if (y0 <= y) != (y1 <= y) and x0 + (y - y0) * (x1 - x0) / (y1 - y0) > x:
                turns += 1 if y1 > y0 else -1
    return turns


def test_neighbours_are_a_parsec_apart_and_even_columns_lower():
    for position in AREA:
        for beside in hexes.neighbours(position):
            assert dist(centre(position, ORIGIN), centre(beside, ORIGIN)) == pytest.approx(100)
    assert centre(hexes.parse_position("0201"), ORIGIN) == pytest.approx((50 * sqrt(3), 50))


@pytest.mark.parametrize("origin", [ORIGIN, (-32, 40)])
def test_a_point_is_in_the_hex_whose_centre_is_nearest(origin):
    dice, near = Random(1), hexes.within(origin, 6)
    for _ in range(300):
        point = dice.uniform(-300, 300), dice.uniform(-300, 300)
        assert hex_under(point, origin) == min(near, key=lambda each: dist(centre(each, origin), point))


def test_a_subsector_is_12_and_a_half_radii_by_10_and_a_half_parsecs():
    radius = 100 / sqrt(3)
    assert bounds(hexes.sector_positions((0, 0), "A"), ORIGIN) == pytest.approx(
        (-radius, -50, 12.5 * radius, 1050)
    )


@pytest.mark.parametrize(
    ("start", "end", "crossed"),
    [((-5, 5), (15, 5), True), ((2, 2), (3, 3), True), ((-5, 2), (2, -5), False), ((11, 0), (11, 9), False)],
)
def test_lines_that_cross_a_box(start, end, crossed):
    assert bool(Box(0, 0, 10, 10).crossing(start, end)) is crossed


@pytest.mark.parametrize("seed", range(12))
def test_an_outline_holds_just_its_hexes_whatever_the_holes_and_islands(seed):
    held = scatter(seed)
    exact = [inset(ring, 3) for ring in trace(held, ORIGIN)]
    coarse = []
    for ring in coarse_steps(trace(held, ORIGIN), 3).split("z")[:-1]:
        numbers = list(map(int, re.findall(r"-?\d+", ring)))
        coarse.append([(sum(numbers[:n:2]), sum(numbers[1:n:2])) for n in range(2, len(numbers) + 1, 2)])
    for position in hexes.within((-1, 2), 6):
        x, y = centre(position, ORIGIN)
        assert winding(exact, (x, y + 0.3)) == winding(coarse, (x, y + 0.3)) == (position in held)


def test_every_side_is_inset_by_the_distance():
    held = scatter(1)
    outline = [inset(ring, 3) for ring in trace(held, ORIGIN)]
    for position in held:
        for beside in set(hexes.neighbours(position)) - held:
            (x, y), (to_x, to_y) = centre(position, ORIGIN), centre(beside, ORIGIN)
            sides = [winding(outline, (x + (to_x - x) * at, y + (to_y - y) * at)) for at in (0.469, 0.471)]
            assert sides == [1, 0]
