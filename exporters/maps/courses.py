"""The line that a route takes across the page.

A course is a string pulled taut between two worlds. It leaves each disc straight through an opening in that
world's block. Each block on the way stays on the side of it where its middle is, so the string bends only at
the edges of blocks. Points are complex numbers here, as in taut.py.
"""

from cmath import phase, rect
from itertools import pairwise
from math import degrees, radians
from typing import NamedTuple

from exporters.maps.blocks import BARE_BLOCK, DOT_BLOCK, EMPTY_BLOCK, FULLEST_BLOCK, NUMBER_Y, Block, block_of
from exporters.maps.clearance import LEFT, RIGHT, edge_of
from exporters.maps.geometry import DISC_Y, RADIUS, Box, centre, disc_at
from exporters.maps.lanes import Link, leaves_sector, sides_down_columns, usual_side
from exporters.maps.taut import Corner, Line, rounded_steps, taut
from pipeline.hexes import Position
from pipeline.model.chart import Chart

DOTS = "dots"  # in place of a view, for the maps that show each system as a dot

_IN_LINE = 6  # a block whose middle is this near the straight line can be passed on either side
_TO_THE_EDGE = 25, 155  # the bearings of a line that stops at an outline. Stars and a number fill the rest.
_BEYOND_CHART = 8  # in hexes: how far a very long route is followed


class Course(NamedTuple):
    start: Position
    end: Position
    corners: Line

    @property
    def ends(self) -> dict[Position, complex]:
        return {self.start: self.corners[0], self.end: self.corners[-1]}

    @property
    def box(self) -> Box:
        across, down = [each.real for each in self.corners], [each.imag for each in self.corners]
        return Box(min(across), min(down), max(across) - min(across), max(down) - min(down))

    def steps(self, shift: float = 0) -> str:
        return rounded_steps(self.corners, shift)

    def crosses(self, box: Box) -> bool:
        return any(
            box.crossing((before.real, before.imag), (after.real, after.imag))
            for before, after in pairwise(self.corners)
        )


class _Gate(NamedTuple):
    """Where a line crosses the outline of a block that it ends in."""

    block: Block
    disc: complex
    side: int  # of the disc
    outwards: complex  # of length 1
    point: complex

    def corners(self, is_start: bool) -> list[Corner]:
        """Return the block's corners on this side, which the string must go round."""
        sense = 1 if is_start else -1
        return [
            (self.disc + corner, sense if (corner / self.outwards).imag > 0 else -sense)
            for corner in self.block.outline
            if corner.real * self.side > 0
        ]

    def way_in(self) -> Line:
        """Return the point beside the disc where the line ends, or nothing if it can come no nearer."""
        is_open = self.block.opening(self.side) and abs(self.point - self.disc) > self.block.reach + 1
        return (self.disc + self.block.reach * self.outwards,) if is_open else ()


class Courses:
    """Finds the courses over one chart. Each joins two different hexes, and starts at the lesser."""

    def __init__(self, chart: Chart, origin: Position, view: str) -> None:
        self._chart, self._origin, self._view = chart, origin, view
        self._blocks: dict[Position, Block] = {}
        self._found: dict[Link, Course] = {}
        self._sides = sides_down_columns(chart.routes)

    def between(self, start: Position, end: Position) -> Course:
        """Return the course from the edge of one hex's block to the edge of another's."""
        start, end = sorted((start, end))
        if self._view != DOTS:
            return self._through_gates(
                start, end, Block(self._at_end(start).outline), Block(self._at_end(end).outline)
            )
        first, last = self._disc(start), self._disc(end)
        line = taut(first, last, self._corners_by(start, end), _heading(first, last))
        first += edge_of(DOT_BLOCK.outline, line[1] - first)
        last += edge_of(DOT_BLOCK.outline, line[-2] - last)
        return Course(start, end, (first, *line[1:-1], last))

    def disc_to_disc(self, start: Position, end: Position) -> Course:
        """Return the course that runs in to both discs. It stops at the edge of a block with no opening."""
        start, end = sorted((start, end))
        if (start, end) not in self._found:
            self._found[start, end] = self._through_gates(start, end, self._at_end(start), self._at_end(end))
        return self._found[start, end]

    def _through_gates(self, start: Position, end: Position, *own: Block) -> Course:
        first, last = self._disc(start), self._disc(end)
        heading, in_the_way = _heading(first, last), self._corners_by(start, end)
        blocks = (FULLEST_BLOCK, FULLEST_BLOCK) if leaves_sector(start, end) else own
        line = taut(first, last, in_the_way, heading)
        side = self._side_down(start, end) if start[0] == end[0] else None
        leaving, arriving = _gate(blocks[0], first, line[1], side), _gate(blocks[1], last, line[-2], side)
        in_the_way += leaving.corners(is_start=True) + arriving.corners(is_start=False)
        line = taut(leaving.point, arriving.point, in_the_way, heading)
        if leaves_sector(start, end):
            arriving, line = _carried_in(line[::-1], own[1], last)
            leaving, line = _carried_in(line[::-1], own[0], first)
        return Course(start, end, (*leaving.way_in(), *line, *arriving.way_in()))

    def _corners_by(self, start: Position, end: Position) -> list[Corner]:
        """Return the corners of the blocks near the straight line between two hexes."""
        first, last = self._disc(start), self._disc(end)
        heading, length, is_shared = _heading(first, last), abs(last - first), leaves_sector(start, end)
        # Across columns, a line goes over a world that is dead ahead, since a block is narrow at the top.
        dead_ahead = self._side_down(start, end) if start[0] == end[0] else 1
        corners = []
        for position in self._hexes_round(start, end):
            disc = self._disc(position)
            middle = (disc - first) / heading
            if abs(middle.imag) > 2 * RADIUS or not 1 < middle.real < length - 1:
                continue
            if self._view == DOTS:
                if is_shared or position not in self._chart.by_place:
                    continue
                block = DOT_BLOCK
            else:
                block = FULLEST_BLOCK if is_shared else self._block(position)
            lift = NUMBER_Y - 3 - DISC_Y if block is EMPTY_BLOCK else 0
            aside = (middle + 1j * lift / heading).imag
            side = dead_ahead if abs(aside) < _IN_LINE else 1 if aside > 0 else -1
            corners += [
                (disc + corner, side)
                for corner in block.outline
                if (middle + corner / heading).imag * side < RADIUS
            ]
        return corners

    def _side_down(self, start: Position, end: Position) -> int:
        return self._sides.get((start, end)) or usual_side(start)

    def _hexes_round(self, start: Position, end: Position) -> list[Position]:
        """Return the hexes of a rectangle round both ends, as far as it lies near the chart."""
        top, bottom = sorted((start[1], end[1]))
        columns, rows = range(start[0] - 1, end[0] + 2), range(top - 1, bottom + 2)
        if max(len(columns), len(rows)) > _BEYOND_CHART + 3:
            return [(x, y) for x, y in self._chart.places if x in columns and y in rows]
        return [(x, y) for x in columns for y in rows]

    def _block(self, position: Position) -> Block:
        if position not in self._blocks:
            system = self._chart.by_place.get(position)
            self._blocks[position] = block_of(system, self._view) if system else EMPTY_BLOCK
        return self._blocks[position]

    def _at_end(self, position: Position) -> Block:
        return self._block(position) if position in self._chart.by_place else BARE_BLOCK

    def _disc(self, position: Position) -> complex:
        if self._view == DOTS:
            return complex(*centre(position, self._origin))
        return disc_at(position, self._origin)


def _heading(first: complex, last: complex) -> complex:
    return (last - first) / abs(last - first)


def _gate(block: Block, disc: complex, towards: complex, side: int | None = None) -> _Gate:
    """Return the gate that most nearly faces a point. It is on that point's side, unless one is given."""
    side = side or (RIGHT if towards.real > disc.real else LEFT)
    least, greatest = block.opening(side) or _TO_THE_EDGE
    bearing = min(greatest, max(least, degrees(abs(phase(1j * (towards - disc))))))
    outwards = rect(1, radians(side * bearing - 90))
    return _Gate(block, disc, side, outwards, disc + edge_of(block.outline, outwards))


def _carried_in(line: Line, block: Block, disc: complex) -> tuple[_Gate, Line]:
    """Return the real gate at the start of a line that allowed for any block, and the line from there."""
    gate = _gate(block, disc, line[0])
    if abs(line[0] - gate.point) < 1 or abs(line[0] - disc) < abs(edge_of(block.outline, line[0] - disc)):
        return gate, (gate.point, *line[1:])
    added = taut(gate.point, line[0], gate.corners(is_start=True), _heading(gate.point, line[0]))
    return gate, added + line[1:]
