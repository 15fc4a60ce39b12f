"""Turns the positions of hexes into page coordinates, for every drawing.

Neighbouring centres are 100 units apart, which is also a hex's height. Columns are 86.60 apart, and a hex is
115.47 wide from corner to corner. The `origin` hex, which is in an odd-numbered column, has its centre at
0,0; x grows to the right and y downwards.
"""

from collections.abc import Collection
from math import dist, floor, sqrt
from typing import NamedTuple

from pipeline.hexes import SECTOR_COLUMNS, SECTOR_ROWS, Position

Point = tuple[float, float]

PARSEC = 100
COLUMN = PARSEC * sqrt(3) / 2
RADIUS = PARSEC / sqrt(3)
DISC_Y = -6  # a world stands a little above the centre of its hex, to leave room for its name
SECTOR_WIDTH, SECTOR_HEIGHT = SECTOR_COLUMNS * COLUMN, SECTOR_ROWS * PARSEC


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.width + 2 * margin, self.height + 2 * margin)

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom

    def holds(self, point: complex) -> bool:
        return self.left <= point.real <= self.right and self.top <= point.imag <= self.bottom

    def crossing(self, start: Point, end: Point) -> tuple[float, float] | None:
        """Return where a line enters and leaves the box, as shares of its length, or None if it misses."""
        enters, leaves = 0.0, 1.0
        left, top, width, height = self
        for low, high, first, last in (
            (left, left + width, start[0], end[0]),
            (top, top + height, start[1], end[1]),
        ):
            if low <= first <= high and low <= last <= high:
                continue
            if max(first, last) < low or min(first, last) > high:
                return None
            near, far = sorted(((low - first) / (last - first), (high - first) / (last - first)))
            enters, leaves = max(enters, near), min(leaves, far)
        return (enters, leaves) if enters <= leaves else None


def centre(position: Position, origin: Position) -> Point:
    return (position[0] - origin[0]) * COLUMN, (position[1] - origin[1] + (position[0] & 1) / 2) * PARSEC


def disc_at(position: Position, origin: Position) -> complex:
    """Return the centre of a world's disc, as x + yj."""
    x, y = centre(position, origin)
    return complex(x, y + DISC_Y)


def hex_under(point: Point, origin: Position) -> Position:
    """Return the hex that a point lies in."""
    left = origin[0] + floor(point[0] / COLUMN)
    either = [(x, origin[1] + round(point[1] / PARSEC - (x & 1) / 2)) for x in (left, left + 1)]
    return min(either, key=lambda position: dist(centre(position, origin), point))


def bounds(positions: Collection[Position], origin: Position) -> Box:
    """Return the smallest box that holds the whole of each hex."""
    return enclosing([centre(position, origin) for position in positions])


def enclosing(centres: Collection[Point]) -> Box:
    """Return the smallest box that holds the whole of the hexes with these centres."""
    across, down = zip(*centres, strict=True)
    left, top = min(across), min(down)
    return Box(left - RADIUS, top - PARSEC / 2, max(across) - left + 2 * RADIUS, max(down) - top + PARSEC)
