"""The room that a line must leave round a hex's ink: the outline round it all, and the ways in to the disc.

An outline's points are complex numbers, x + yj, counted from the world's disc. A bearing is an angle at the
disc, in degrees from straight up, on whichever side is meant.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from math import asin, atan2, degrees, hypot

from exporters.maps.geometry import COLUMN, DISC_Y, PARSEC, Point

Ink = tuple[float, float, float, float]  # left, top, right and bottom, from the centre of a hex
Opening = tuple[float, float]  # the least and greatest bearing

LEFT, RIGHT = -1, 1
_MARGIN = 5.6  # from the ink to the middle of a line that passes it
_OPENING_MARGIN = 3.6  # and of one that runs in to the disc
_OPEN_BEARING = 70  # the layout of a hex keeps this clear on both sides, unless it has four bases or more


def outline_round(inks: Iterable[Ink]) -> tuple[complex, ...]:
    """Return a clockwise, convex outline a margin outside the inks.

    It stops halfway to the next column and row, so the outlines of two hexes never overlap.
    """
    side, foot = COLUMN / 2, PARSEC / 2
    points = [(x, y) for left, top, right, bottom in inks for x in (left, right) for y in (top, bottom)]
    corners = [complex(x, y) for x, y in _hull(points)]
    grown = []
    for last, corner, onward in zip(corners[-1:] + corners, corners, corners[1:] + corners[:1], strict=False):
        before, after = (corner - last) / abs(corner - last), (onward - corner) / abs(onward - corner)
        # Each side moves outwards by the margin, and the corner goes to where the two sides then meet.
        moved = corner - 1j * (before + after) * _MARGIN / (1 + (before / after).real)
        x, y = max(-side, min(side, moved.real)), max(-foot, min(foot, moved.imag))
        grown.append((round(x, 1), round(y, 1)))
    return tuple([complex(x, y - DISC_Y) for x, y in _hull(grown)])


def edge_of(outline: tuple[complex, ...], way: complex) -> complex:
    """Return where a straight line from the disc leaves the outline, going this way."""
    return way * min(
        (-corner / (onward - corner)).imag / outwards
        for corner, onward in pairwise(outline + outline[:1])
        if (outwards := -(way / (onward - corner)).imag) > 1e-9
    )


def opening_between(inks: Iterable[Ink], side: int) -> Opening | None:
    """Return the bearings on which a straight line from the disc misses every ink, or None if none does."""
    least, greatest = 0.0, 180.0
    for first, last in filter(None, [_shadow(ink, side) for ink in inks]):
        if first + last < 2 * _OPEN_BEARING:
            least = max(least, last)
        else:
            greatest = min(greatest, first)
    return (least, greatest) if least <= greatest else None


@lru_cache(maxsize=512)
def _shadow(ink: Ink, side: int) -> tuple[float, float] | None:
    """Return the least and greatest bearing that the ink blocks, or None if it is on the other side."""
    left, top, right, bottom = ink
    if max(side * left, side * right) <= 0:
        return None
    bearings = []
    for x in (max(0, side * left), max(0, side * right)):
        for y in (top - DISC_Y, bottom - DISC_Y):
            bearing, spread = atan2(x, -y), asin(_OPENING_MARGIN / hypot(x, y))
            bearings += [round(degrees(bearing - spread), 1), round(degrees(bearing + spread), 1)]
    return min(bearings), max(bearings)


def _hull(points: Iterable[Point]) -> list[Point]:
    """Return the convex hull, by Andrew's monotone chain."""
    ordered, hull = sorted(set(points)), []
    for sweep in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for x, y in sweep:
            while len(chain) > 1:
                (far_x, far_y), (near_x, near_y) = chain[-2:]
                if (near_x - far_x) * (y - far_y) > (near_y - far_y) * (x - far_x):
                    break
                chain.pop()
            chain.append((x, y))
        hull += chain[:-1]
    return hull
