"""The one grid that every surface lies on: an icosahedron with 16 hexes along each edge.

Cells are numbered from the north pole, row by row and eastwards. Twelve of them, at the corners of the faces,
have five neighbours, and the rest have six. A cell's centre is a vector of whole numbers, so that rules give
the same results everywhere: x points to longitude 0, y to 90° east and z to the north pole.

The *net* is the icosahedron cut open and laid flat, with longitude 0 in the middle of the equator. Its hexes
stand on a point, in rows. A *spot* is a hex of the net: `x` counts half hexes from the left, and `y` rows
from the top. A cell on a cut has two spots, and a pole has five.
"""

import re
from collections.abc import Iterator
from functools import cache
from math import asin, atan2, cos, degrees, hypot, isqrt, radians, sin
from typing import NamedTuple

from pipeline.errors import InputError

Vector = tuple[int, int, int]
Spot = tuple[int, int]

EDGE = 16  # hexes along the edge of a face
CELLS = 10 * EDGE**2 + 2
UNIT = 16_384  # the length of a cell's vector
NET_WIDTH = 11 * EDGE  # the greatest x of a spot
NET_HEIGHT = 3 * EDGE  # the greatest y
EQUATOR_CELLS = 5 * EDGE
# The x of the cells of a locked world where the sun is from 4° below the horizon to 18° above.
TWILIGHT = range(-1200, 5000)

# The cosine and sine of each multiple of 36° from longitude -198°, where the net's left corner is.
_BEARINGS = (
    (-15582, 5063), (-15582, -5063), (-9630, -13255), (0, -16384), (9630, -13255),
    (15582, -5063), (15582, 5063), (9630, 13255), (0, 16384), (-9630, 13255),
)  # fmt: skip
_CORNER_COSINE, _CORNER_SINE = 14654, 7327  # of 26.57°, the latitude of the corners
_LABEL = re.compile(r"(\d\d)(\d\d)")
_DEGREES = re.compile(r"(\d+(?:\.\d+)?)\s*°?\s*([NS])[\s,]*(\d+(?:\.\d+)?)\s*°?\s*([EW])")


class Face(NamedTuple):
    """One of the twenty triangles. Its first corner is the one above or below the other two."""

    spots: tuple[Spot, Spot, Spot]
    corners: tuple[Vector, Vector, Vector]


class Grid(NamedTuple):
    """Each field but `faces` and `cell_at` has one item for each cell."""

    vectors: tuple[Vector, ...]
    neighbours: tuple[tuple[int, ...], ...]  # in ascending order
    spots: tuple[tuple[Spot, ...], ...]  # from left to right
    faces: tuple[Face, ...]
    cell_at: dict[Spot, int]


def unit(x: int, y: int, z: int) -> Vector:
    """Return the vector of length UNIT in this direction, or the north pole for no direction."""
    length = isqrt((x * x + y * y + z * z) << 16)
    if not length:
        return 0, 0, UNIT
    scale = 2 * UNIT << 8
    return (
        (x * scale + length) // (2 * length),
        (y * scale + length) // (2 * length),
        (z * scale + length) // (2 * length),
    )


@cache
def grid() -> Grid:
    """Return the grid, which is built on first use."""
    faces = tuple(_faces())
    vector_at = {spot: vector for face in faces for spot, vector in _points(face)}
    spots_of: dict[Vector, list[Spot]] = {}
    for spot in sorted(vector_at, key=lambda spot: spot[::-1]):
        spots_of.setdefault(vector_at[spot], []).append(spot)
    cell_at = {spot: cell for cell, spots in enumerate(spots_of.values()) for spot in spots}
    neighbours: list[set[int]] = [set() for _ in spots_of]
    for face in faces:
        for triangle in _upright_triangles(face):
            cells = [cell_at[spot] for spot in triangle]
            for cell in cells:
                neighbours[cell].update(cells)
    return Grid(
        tuple(spots_of),
        tuple(tuple(sorted(around - {cell})) for cell, around in enumerate(neighbours)),
        tuple(map(tuple, spots_of.values())),
        faces,
        cell_at,
    )


def _faces() -> Iterator[Face]:
    def corner(x: int, y: int) -> Vector:
        if y in (0, NET_HEIGHT):
            return 0, 0, -UNIT if y else UNIT
        east, north = _BEARINGS[x // EDGE % 10]
        z = _CORNER_SINE if y == EDGE else -_CORNER_SINE
        return east * _CORNER_COSINE // UNIT, north * _CORNER_COSINE // UNIT, z

    for left in range(0, 10, 2):
        for x, tip, base in ((left + 1, 0, 1), (left + 1, 2, 1), (left + 2, 1, 2), (left + 2, 3, 2)):
            a, b, c = (x * EDGE, tip * EDGE), ((x - 1) * EDGE, base * EDGE), ((x + 1) * EDGE, base * EDGE)
            yield Face((a, b, c), (corner(*a), corner(*b), corner(*c)))


def _points(face: Face) -> Iterator[tuple[Spot, Vector]]:
    # Weights bent by w(1 - 0.19w²) make the cells near a corner almost as large as those mid-face.
    bent = [steps * (100 * EDGE**2 - 19 * steps**2) for steps in range(EDGE + 1)]
    (left, top), (_, base), _ = face.spots
    (ax, ay, az), (bx, by, bz), (cx, cy, cz) = face.corners
    for row in range(EDGE + 1):
        for along in range(row + 1):
            a, b, c = bent[EDGE - row], bent[row - along], bent[along]
            spot = left - row + 2 * along, top + (row if base > top else -row)
            yield spot, unit(a * ax + b * bx + c * cx, a * ay + b * by + c * cy, a * az + b * bz + c * cz)


def _upright_triangles(face: Face) -> Iterator[tuple[Spot, Spot, Spot]]:
    """Yield the small triangles that point the same way as the face. Their sides join all its neighbours."""
    (left, top), (_, base), _ = face.spots
    step = 1 if base > top else -1
    for row in range(EDGE):
        for x in range(left - row, left + row + 1, 2):
            y = top + step * row
            yield (x, y), (x - 1, y + step), (x + 1, y + step)


def lat_lon(cell: int) -> tuple[float, float]:
    """Return a cell's degrees north and east, to one decimal place."""
    x, y, z = grid().vectors[cell]
    return round(degrees(asin(z / hypot(x, y, z))), 1) + 0.0, round(degrees(atan2(y, x)), 1) + 0.0


def nearest_cell(direction: Vector) -> int:
    """Return the cell whose centre is nearest to a vector of length UNIT; of two as near, the first."""
    x, y, z = direction
    gaps = [(x - a) ** 2 + (y - b) ** 2 + (z - c) ** 2 for a, b, c in grid().vectors]
    return gaps.index(min(gaps))


def spot_label(spot: Spot) -> str:
    """Return a spot's column and row, each counted from 01, as in `4525`."""
    return f"{spot[0] // 2 + 1:02}{spot[1] + 1:02}"


def cell_label(cell: int) -> str:
    """Return the label of a cell's leftmost spot."""
    return spot_label(grid().spots[cell][0])


def parse_cell(text: str) -> int:
    """Return the cell at a label such as `4525`, or at degrees such as `12N 40W`.

    Raises InputError for other text, and for a label or degrees that are off the map.
    """
    if label := _LABEL.fullmatch(text.strip()):
        column, y = int(label[1]) - 1, int(label[2]) - 1
        if (cell := grid().cell_at.get((2 * column + y % 2, y))) is not None:
            return cell
        if not 0 <= y <= NET_HEIGHT:
            raise InputError(f'"{text}" is off the map, whose rows run from 01 to {NET_HEIGHT + 1}.')
        row = [spot for spot in grid().cell_at if spot[1] == y]
        near = min(row, key=lambda spot: (abs(spot[0] // 2 - column), spot))
        raise InputError(f'"{text}" is off the map. The nearest hex in that row is "{spot_label(near)}".')
    if not (found := _DEGREES.fullmatch(text.strip().upper())):
        raise InputError(
            f'"{text}" is no hex of a world map. Give its column and row, such as "4525", or degrees, '
            'such as "12N 40W".'
        )
    north, east = float(found[1]), float(found[3])
    if north > 90 or east > 180:
        raise InputError(f'"{text}" is off the map: latitude goes up to 90, and longitude to 180.')
    lat, lon = radians(north if found[2] == "N" else -north), radians(east if found[4] == "E" else -east)
    x, y, z = (round(UNIT * part) for part in (cos(lat) * cos(lon), cos(lat) * sin(lon), sin(lat)))
    return nearest_cell((x, y, z))
