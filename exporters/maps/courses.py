"""The line that a route takes across the page."""

from collections.abc import Iterator, Mapping
from math import gcd, sqrt
from typing import NamedTuple

from exporters.maps.elements import number
from exporters.maps.geometry import DISC_Y, Box, Point, centre
from pipeline.hexes import Position

_CLEAR_OF_DISC = 15
_BOW = 32  # how far a route swings round a world where it does not stop
_STRIDE = 11  # less than the height of a line of small print and its halo


class Course(NamedTuple):
    """A straight line between two worlds, or a curve that bows round a world between them."""

    start: Point  # the centres of two discs
    end: Point
    bow: float = 0

    @classmethod
    def between(
        cls, start: Position, end: Position, origin: Position, systems: Mapping[Position, object]
    ) -> "Course":
        (x, y), (to_x, to_y) = centre(start, origin), centre(end, origin)
        bow = 0
        if _passes_a_world(start, end, systems):
            # Over the top of it, away from its name; or, going straight down, to its left.
            bow = -_BOW if x < to_x else _BOW
        return cls((x, y + DISC_Y), (to_x, to_y + DISC_Y), bow)

    @property
    def length(self) -> float:
        across, down = self.end[0] - self.start[0], self.end[1] - self.start[1]
        return sqrt(across * across + down * down)

    def steps(self, shift: float = 0) -> str:
        """Return the steps from just outside one disc to just outside the other, `shift` to one side."""
        length = self.length
        gap = _CLEAR_OF_DISC / length
        lean = shift + 4 * self.bow * gap
        first, last = self._written(gap, lean / length), self._written(1 - gap, lean / length)
        if not self.bow:
            return f"M{first}L{last}"
        return f"M{first}Q{self._written(0.5, (2 * (shift + self.bow) - lean) / length)} {last}"

    def points(self, box: Box) -> Iterator[Point]:
        """Yield points a short stride apart, along the part that crosses `box`."""
        enters, leaves = box.grown(abs(self.bow)).crossing(self.start, self.end) or (0, 0)
        length = self.length
        parts = round(length / _STRIDE)
        for part in range(round(enters * parts), round(leaves * parts)):
            share = (part + 0.5) / parts
            yield self._point(share, 4 * share * (1 - share) * self.bow / length)

    def _written(self, along: float, aside: float) -> str:
        x, y = self._point(along, aside)
        return f"{number(x)} {number(y)}"

    def _point(self, along: float, aside: float) -> Point:
        """Return the point so far `along` and `aside`, both as shares of the length."""
        (x, y), (to_x, to_y), _ = self
        return x + along * (to_x - x) - aside * (to_y - y), y + along * (to_y - y) + aside * (to_x - x)


def _passes_a_world(start: Position, end: Position, systems: Mapping[Position, object]) -> bool:
    """Whether a straight line would run through the centre of another system, and seem to call there."""
    # The next sector draws the other half of a route that leaves this one, and cannot see our worlds.
    if start not in systems or end not in systems:
        return False
    first_slant = start[1] - (start[0] >> 1)
    across, slant = end[0] - start[0], end[1] - (end[0] >> 1) - first_slant
    parts = gcd(across, slant)
    for part in range(1, parts):
        x = start[0] + across * part // parts
        if (x, first_slant + slant * part // parts + (x >> 1)) in systems:
            return True
    return False
