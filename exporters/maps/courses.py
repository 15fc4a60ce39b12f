"""The line that a route takes across the page.

A course is a string pulled taut between two worlds. Each block on the way stays on the side of it where its
middle is, so the string bends only at the corners of blocks. Points are complex numbers here, x + yj: then
`abs` is a length, and to multiply by 1j is to turn a quarter clockwise.
"""

from itertools import pairwise
from math import inf
from typing import NamedTuple

from exporters.maps.blocks import DOT_BLOCK, EMPTY_BLOCK, FULLEST_BLOCK, NUMBER_Y, Block, block_of
from exporters.maps.elements import number
from exporters.maps.geometry import DISC_Y, RADIUS, Box, Point, centre
from pipeline import hexes
from pipeline.hexes import SECTOR_COLUMNS, Position
from pipeline.model.chart import Chart

DOTS = "dots"  # in place of a view, for the maps that show each system as a dot

_CORNER_CUT = 1.5  # how far a rounded corner may fall inside the sharp one
_SLACK = 0.4  # a corner that stands out by less than this does not bend the string
_IN_LINE = 6  # a block whose middle is this near the straight line can be passed on either side
_ASIDE = -21  # where a link to the next hex down runs, since stars and a hex number fill the middle
_BEYOND_CHART = 8  # in hexes: how far a very long route is followed

_Corner = tuple[float, float, int]  # along the straight line, aside from it, and its block's side: 1 or -1


class Course(NamedTuple):
    """The corners of a line, from the edge of one world's block to the edge of another's."""

    start: Position
    end: Position
    corners: tuple[complex, ...]

    @property
    def ends(self) -> dict[Position, Point]:
        first, last = self.corners[0], self.corners[-1]
        return {self.start: (first.real, first.imag), self.end: (last.real, last.imag)}

    @property
    def box(self) -> Box:
        across, down = [each.real for each in self.corners], [each.imag for each in self.corners]
        return Box(min(across), min(down), max(across) - min(across), max(down) - min(down))

    def steps(self, shift: float = 0) -> str:
        """Return the steps of the line with its corners rounded, `shift` to one side."""
        legs = [after - before for before, after in pairwise(self.corners)]
        headings = [leg / abs(leg) for leg in legs]
        steps = f"M{_written(self.corners[0] + 1j * shift * headings[0])}"
        for at, corner in enumerate(self.corners[1:-1]):
            before, after = headings[at], headings[at + 1]
            reach = min(
                abs(legs[at]) / 2, abs(legs[at + 1]) / 2, 4 * _CORNER_CUT / (abs(after - before) or 1)
            )
            moved = corner + 2j * shift * (before + after) / abs(before + after) ** 2
            steps += (
                f"L{_written(moved - reach * before)}Q{_written(moved)} {_written(moved + reach * after)}"
            )
        return f"{steps}L{_written(self.corners[-1] + 1j * shift * headings[-1])}"

    def crosses(self, box: Box) -> bool:
        return any(
            box.crossing((before.real, before.imag), (after.real, after.imag))
            for before, after in pairwise(self.corners)
        )


class Courses:
    """Finds the courses over one chart."""

    def __init__(self, chart: Chart, origin: Position, view: str) -> None:
        self._chart, self._origin, self._view = chart, origin, view
        self._blocks: dict[Position, Block] = {}

    def between(self, start: Position, end: Position) -> Course:
        """Return the course between two different hexes. It starts at the lesser."""
        start, end = sorted((start, end))
        first, last = self._centre(start), self._centre(end)
        is_next_down = end == (start[0], start[1] + 1)
        anchor = 0 if self._view == DOTS else complex(_ASIDE if is_next_down else 0, DISC_Y)
        heading = (last - first) / abs(last - first)
        in_the_way = [] if is_next_down else self._corners_by(start, end, first + anchor, heading)
        bends = _taut((0, 0), (abs(last - first), 0), in_the_way)
        corners = [
            first + anchor,
            *(first + anchor + complex(*bend) * heading for bend in bends),
            last + anchor,
        ]
        corners = _outside(corners, self._block(start), first)
        corners = _outside(corners[::-1], self._block(end), last)[::-1]
        return Course(start, end, tuple(corners))

    def _corners_by(self, start: Position, end: Position, first: complex, heading: complex) -> list[_Corner]:
        """Return the corners of the blocks near the straight line that leaves `first` on `heading`."""
        # The next sector draws its half of a route that leaves this one. Neither sees the other's worlds,
        # so the halves meet only if both allow for a world in every hex.
        leaves_sector = hexes.subsector_of(start)[0] != hexes.subsector_of(end)[0]
        length, corners = abs(self._centre(end) - self._centre(start)), []
        for position in self._hexes_round(start, end):
            middle = (self._centre(position) - first) / heading
            if abs(middle.imag) > 2 * RADIUS or not 0 < middle.real < length or position in (start, end):
                continue
            if self._view == DOTS:
                if leaves_sector or position not in self._chart.by_place:
                    continue
                block = DOT_BLOCK
            else:
                block = FULLEST_BLOCK if leaves_sector else self._block(position)
            lift = 0 if self._view == DOTS else NUMBER_Y - 3 if block is EMPTY_BLOCK else DISC_Y
            aside = (middle + 1j * lift / heading).imag
            side = _side_in_line(position, start, end) if abs(aside) < _IN_LINE else 1 if aside > 0 else -1
            for x, y in block:
                corner = middle + complex(x, y) / heading
                if corner.imag * side < RADIUS:
                    corners.append((round(corner.real, 3), round(corner.imag, 3), side))
        return corners

    def _hexes_round(self, start: Position, end: Position) -> list[Position]:
        """Return the hexes of a rectangle round both ends, as far as it lies near the chart."""
        top, bottom = sorted((start[1], end[1]))
        columns, rows = range(start[0] - 1, end[0] + 2), range(top - 1, bottom + 2)
        if max(len(columns), len(rows)) > _BEYOND_CHART + 3:
            return [(x, y) for x, y in self._chart.places if x in columns and y in rows]
        return [(x, y) for x in columns for y in rows]

    def _block(self, position: Position) -> Block:
        if self._view == DOTS:
            return DOT_BLOCK
        if position not in self._blocks:
            system = self._chart.by_place.get(position)
            self._blocks[position] = block_of(system, self._view) if system else EMPTY_BLOCK
        return self._blocks[position]

    def _centre(self, position: Position) -> complex:
        return complex(*centre(position, self._origin))


def _side_in_line(position: Position, start: Position, end: Position) -> int:
    """Return the side for a block that is dead ahead. Sides alternate, so that a row of jumps is no braid."""
    if start[0] != end[0]:
        return 1 if position[0] & 1 else -1
    # At a sector's edge the route keeps to the inside, because the next sector does not know of it.
    inside = {0: 1, SECTOR_COLUMNS - 1: -1}.get(position[0] % SECTOR_COLUMNS)
    return inside or (1 if position[1] & 1 else -1)


def _taut(start: Point, end: Point, corners: list[_Corner]) -> list[Point]:
    """Return the bends of the shortest line from `start` to `end` that has each corner on its own side."""
    between = [corner for corner in corners if start[0] < corner[0] < end[0]]
    slope = (end[1] - start[1]) / (end[0] - start[0])
    worst, bend = _SLACK, None
    for along, aside, side in between:
        if (trespass := side * (start[1] + slope * (along - start[0]) - aside)) > worst:
            worst, bend = trespass, (along, aside)
    return [*_taut(start, bend, between), bend, *_taut(bend, end, between)] if bend else []


def _outside(corners: list[complex], block: Block, middle: complex) -> list[complex]:
    """Return the line without the part at its start that is inside the block round `middle`."""
    outline = [middle + complex(x, y) for x, y in block]
    for at, (before, after) in enumerate(pairwise(corners)):
        leaves = inf  # as a share of this leg
        for corner, onward in zip(outline, outline[1:] + outline[:1], strict=True):
            side = onward - corner
            if (outwards := -((after - before) / side).imag) > 1e-9:
                leaves = min(leaves, ((before - corner) / side).imag / outwards)
        if leaves < 0.99:
            return [before + max(leaves, 0) * (after - before), *corners[at + 1 :]]
    return corners[-2:]


def _written(point: complex) -> str:
    return f"{number(point.real)} {number(point.imag)}"
