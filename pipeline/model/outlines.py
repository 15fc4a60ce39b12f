"""TravellerMap's border paths: tracing a territory into them, and reading them back.

A path lists a piece's own rim hexes, clockwise. It cannot have a hole, so a hole gets a border of its own,
non-aligned and without a label, and where borders overlap the one that encloses less wins.
"""

from collections.abc import Iterable, Sequence

from pipeline import hexes
from pipeline.hexes import Position, SectorAt
from pipeline.model.chart import Border
from pipeline.model.system import NON_ALIGNED

HOLE = {"Allegiance": NON_ALIGNED, "ShowLabel": "false"}
_NORTH_EAST = 3
# Far above any real sector's. Each border costs a flood of the area that it spans.
MOST_BORDERS, MOST_HEXES = 1500, 20_000
TOO_MANY = f"the borders are past the limit of {MOST_BORDERS}, or of {MOST_HEXES} hexes in all"


def pieces(positions: Iterable[Position]) -> list[set[Position]]:
    """Return the connected parts, in the order of their first hexes."""
    left = set(positions)
    return [_take_piece(start, left) for start in sorted(left) if start in left]


def _take_piece(start: Position, left: set[Position]) -> set[Position]:
    """Remove the hexes connected to `start` from `left`, and return them."""
    left.remove(start)
    piece = [start]
    for position in piece:
        for beside in hexes.neighbours(position):
            if beside in left:
                left.remove(beside)
                piece.append(beside)
    return set(piece)


def filled(positions: set[Position]) -> set[Position]:
    """Return the positions together with all that they enclose."""
    columns, rows = zip(*positions, strict=True)
    box = {
        (x, y) for x in range(min(columns) - 1, max(columns) + 2) for y in range(min(rows) - 1, max(rows) + 2)
    }
    enclosed = box - positions
    _take_piece(min(box), enclosed)
    return positions | enclosed


def trace(piece: set[Position], sector: SectorAt) -> str:
    """Return the path round a connected piece, from the top of its leftmost column. A hex may repeat."""
    start = here = min(piece)
    path, first = [start], _NORTH_EAST
    while True:
        around = hexes.neighbours(here)
        # The start may join two lobes, so the walk ends only when the sweep there runs out.
        last = 6 if here == start else first + 6
        turn = next((turn % 6 for turn in range(first, last) if around[turn % 6] in piece), None)
        if turn is None:
            return " ".join("{:02}{:02}".format(*hexes.column_and_row(position, sector)) for position in path)
        here, first = around[turn], (turn + 4) % 6
        path.append(here)
        if here == start and first < _NORTH_EAST:
            first = 6


def area(path: str, sector: SectorAt) -> set[Position]:
    """Return the hexes on and inside a path. Any gap in the path is closed with a straight line."""
    corners = [
        hexes.position_at(
            sector, min(int(label[:2]), hexes.SECTOR_COLUMNS + 2), min(int(label[2:]), hexes.SECTOR_ROWS + 2)
        )
        for label in path.split()
    ]
    rim = set(corners)
    for here, goal in set(zip(corners, corners[1:] + corners[:1], strict=True)):
        while hexes.distance(here, goal) > 1:
            here = min(
                (hexes.distance(step, goal), _columns_plus_rows(step, goal), step)
                for step in hexes.neighbours(here)
            )[2]
            rim.add(here)
    return filled(rim)


def _columns_plus_rows(one: Position, other: Position) -> int:
    """Return the tie-break that keeps a line in its row, so that one along the margin stays out there."""
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def are_too_many(borders: Sequence[Border]) -> bool:
    return len(borders) > MOST_BORDERS or sum(border.path.count(" ") + 1 for border in borders) > MOST_HEXES


def is_hole(border: Border) -> bool:
    """Return whether the border is of the kind that we write round unclaimed space inside a polity."""
    attributes = dict(border.attributes)
    return "Label" not in attributes and HOLE.items() <= attributes.items()


def settle(borders: Sequence[Border], sector: SectorAt) -> tuple[dict[Position, int], dict[int, int]]:
    """Return the border that holds each hex, and the border that each hole is cut from, as indexes."""
    areas = [area(border.path, sector) for border in borders]
    holes = [is_hole(border) for border in borders]
    holder: dict[Position, int] = {}
    cut_from = {}
    for index in sorted(range(len(borders)), key=lambda index: (-len(areas[index]), not holes[index])):
        if holes[index] and (outer := holder.get(min(areas[index]))) is not None:
            cut_from[index] = outer
            for position in areas[index]:
                holder.pop(position, None)
        else:
            holder.update(dict.fromkeys(areas[index], index))
    return holder, cut_from
