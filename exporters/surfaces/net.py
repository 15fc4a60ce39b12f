"""The icosahedron's net on the page: where each hex lies, what fits on it, and outlines round sets of cells.

The net's top left corner is at 0,0. Hexes are 56 units wide and rows 48 apart, which is within 1% of regular
and keeps every coordinate whole.
"""

from array import array
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from math import hypot, pi
from operator import sub
from zlib import crc32

from exporters.maps.geometry import Box, Point
from pipeline.model.geodesic import CELLS, EDGE, EQUATOR_CELLS, NET_HEIGHT, NET_WIDTH, Spot, grid
from pipeline.model.surface import Surface

HALF_HEX, ROW = 28, 48
HEX = 2 * HALF_HEX
NET = Box(0, 0, NET_WIDTH * HALF_HEX, NET_HEIGHT * ROW)
HEX_STEPS = "m0-32l28 16v32l-28 16-28-16v-32z"  # from its centre

_GORE = EDGE * HEX  # the width of a face
_BAND = EDGE * ROW  # and its height
# From a spot to each of its neighbours, clockwise from the east.
_AROUND = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
# Tracing numbers the spots row by row, since a set of numbers is much faster than one of pairs. The sum of
# two spots' numbers stands for the point halfway between them.
_STRIDE, _INSET = 512, 2
_OFFSETS = tuple(x + y * _STRIDE for x, y in _AROUND)
_POINT_STRIDE = 8192  # more than twice the height of the net
_WOBBLE = 8  # how far a line may stray from the middle of a hex's side, so that coasts look natural


def centre(spot: Spot) -> tuple[int, int]:
    return spot[0] * HALF_HEX, spot[1] * ROW


def centres(cell: int) -> list[tuple[int, int]]:
    """Return where a cell is drawn: twice if it is on a cut, and five times at a pole."""
    return [centre(spot) for spot in grid().spots[cell]]


def hex_km(surface: Surface) -> float:
    """Return the width of a hex: in whole kilometres, or on a very small moon in hundredths."""
    return (
        surface.hex_km
        if surface.hex_km >= 10
        else max(0.01, round(surface.diameter_km * pi / EQUATOR_CELLS, 2))
    )


def are_neighbours(one: Spot, other: Spot) -> bool:
    return (other[0] - one[0], other[1] - one[1]) in _AROUND


@cache
def edge_steps() -> str:
    """Return the outline of the whole net."""
    north = [(step * _GORE // 2, _BAND * (1 - step % 2)) for step in range(11)]
    south = [(step * _GORE // 2, _BAND * (3 - step % 2)) for step in range(11, 0, -1)]
    return polygon_steps([*north, *south])


@cache
def fold_steps() -> str:
    """Return the lines along which the net folds."""
    zigzag = [(step * _GORE // 2, _BAND * (1 + step % 2)) for step in range(1, 11)]
    parallels = f"M0 {_BAND}h{5 * _GORE}M{_GORE // 2} {2 * _BAND}h{5 * _GORE}"
    return polygon_steps(zigzag).removesuffix("z") + parallels


@cache
def hex_lines() -> list[tuple[str, str]]:
    """Return the steps and the dashes of straight lines whose dashes are the sides of all the hexes."""
    side, slant = 2 * ROW // 3, hypot(HALF_HEX, ROW // 3)
    upright = [f"M{x * HALF_HEX} {-ROW * (1 - x % 2) - side // 2}V{NET.height}" for x in range(NET_WIDTH + 1)]
    # Each of the others starts at the top corner of a hex on the rim of a box, and runs down across the box.
    across, rows = 3 * HALF_HEX, NET_HEIGHT + 2
    slanting = []
    for way, wall in ((1, -1), (-1, NET_WIDTH + 1)):
        starts = [(x, -1) for x in range(-1, NET_WIDTH + 2, 2)]
        starts += [(x, y) for y in range(rows) for x in range(wall, wall - 3 * way, -way) if (x + y) % 2 == 0]
        for x, y in starts:
            repeats = min(rows - y, abs(NET_WIDTH - wall - x) // 3 + 1)
            slanting.append(f"M{x * HALF_HEX} {y * ROW - side}l{way * across * repeats} {ROW * repeats}")
    return [("".join(upright), f"{side} {2 * side}"), ("".join(slanting), f"{slant:.3f} {2 * slant:.3f}")]


def points_of(cells: Iterable[int]) -> str:
    """Return the coordinates of the centres of these cells, for a path."""
    return " ".join(map(_written_centres().__getitem__, cells))


@cache
def _written_centres() -> list[str]:
    return [" ".join(f"{x} {y}" for x, y in centres(cell)) for cell in range(CELLS)]


def polygon_steps(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{round(x)} {round(y)}" for x, y in points) + "z"


def holds(box: Box) -> bool:
    """Return whether all of a box is on the net."""
    left, top, width, height = box
    return _holds_line(left, left + width, top) and _holds_line(left, left + width, top + height)


def _holds_line(left: float, right: float, y: float) -> bool:
    slope = _GORE / 2 / _BAND
    if _BAND <= y <= 2 * _BAND:
        start = (y - _BAND) * slope
        return start <= left and right <= start + 5 * _GORE
    first, from_pole = (0, y) if y < _BAND else (_GORE // 2, NET.height - y)
    gore = (left - first) // _GORE
    middle, reach = first + (gore + 0.5) * _GORE, from_pole * slope
    return 0 <= gore < 5 and middle - reach <= left and right <= middle + reach


def _number(spot: Spot) -> int:
    return spot[0] + _INSET + (spot[1] + _INSET) * _STRIDE


@cache
def _numbered_spots() -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(map(_number, spots)) for spots in grid().spots)


@cache
def _wobbled(total: int) -> tuple[int, int]:
    """Return a point near the one that a sum of two spots stands for. Both its coordinates are even."""
    y, x = divmod(total, _STRIDE)
    down, across = divmod(crc32(b"%d" % total**2) % (_WOBBLE + 1) ** 2, _WOBBLE + 1)
    return (
        (x - 2 * _INSET) * HALF_HEX // 2 + 2 * across - _WOBBLE,
        (y - 2 * _INSET) * ROW // 2 + 2 * down - _WOBBLE,
    )


@cache
def halfway(one: Spot, other: Spot) -> str:
    """Return the coordinates at which a river or a road passes from one spot to the other."""
    return "{} {}".format(*_wobbled(_number(one) + _number(other)))


def outline_steps(cells: Iterable[int]) -> str:
    """Return smooth closed curves round these cells. They pass close to the middle of each outer side."""
    spots = _numbered_spots()
    inside = {spot for cell in cells for spot in spots[cell]}
    # Every ring has a side that faces east.
    unvisited = {spot for spot in inside if spot + 2 not in inside}
    rings = []
    for start in sorted(unvisited):
        if start not in unvisited:
            continue
        spot, side, sides = start, 0, []
        while True:
            beyond = spot + _OFFSETS[side - 5]
            if beyond in inside:
                spot, side = beyond, (side - 1) % 6
            else:
                side = (side + 1) % 6
            sides.append(2 * spot + _OFFSETS[side])
            if not side:
                unvisited.discard(spot)
                if spot == start:
                    break
        rings.append(_ring_steps(sides))
    return "".join(rings)


def _ring_steps(sides: Sequence[int]) -> str:
    """Return a closed quadratic spline with a control point at each of these sides."""
    table = _numbered_points()
    points = [table[side] for side in sides]
    curves = map(_curve, map(sub, [*points[2:], points[0]], points))
    (a, b), (c, d), (e, f) = _point(points[-1]), _point(points[0]), _point(points[1])
    return f"M{(a + c) // 2} {(b + d) // 2}Q{c} {d} {(c + e) // 2} {(d + f) // 2}{''.join(curves)}z"


@cache
def _numbered_points() -> Sequence[int]:
    """Return the wobbled point on each side of each hex, as one number. Their differences are steps."""
    sides = {2 * spot + offset for spot in map(_number, grid().cell_at) for offset in _OFFSETS}
    table = array("i", [0]) * (max(sides) + 1)
    for side in sides:
        x, y = _wobbled(side)
        table[side] = x * _POINT_STRIDE + y
    return table


def _point(number: int) -> tuple[int, int]:
    """Return the coordinates, which may be negative, of a numbered point or step."""
    x = round(number / _POINT_STRIDE)
    return x, number - x * _POINT_STRIDE


@cache
def _curve(step: int) -> str:
    """Return the piece of a spline round a control point whose two neighbours are this step apart."""
    across, down = _point(step)
    return f"t{across // 2} {down // 2}".replace(" -", "-")


@cache
def sunless_steps(limit: int) -> tuple[str, str]:
    """Return the part of the net where a vector's x is under `limit`, and the line that bounds it."""
    areas, lines = [], []
    for face in grid().faces:
        corners, crossings = [], []
        for first, last in pairwise((*face.spots, face.spots[0])):
            along = [
                (
                    first[0] + (last[0] - first[0]) * step // EDGE,
                    first[1] + (last[1] - first[1]) * step // EDGE,
                )
                for step in range(EDGE + 1)
            ]
            heights = [(grid().vectors[grid().cell_at[spot]][0] - limit, centre(spot)) for spot in along]
            corners += [heights[0][1]] if heights[0][0] < 0 else []
            for (before, (x, y)), (after, (far_x, far_y)) in pairwise(heights):
                if (before < 0) != (after < 0):
                    share = before / (before - after)
                    crossings.append((round(x + (far_x - x) * share), round(y + (far_y - y) * share)))
                    corners.append(crossings[-1])
        areas += [polygon_steps(corners)] if corners else []
        lines += [polygon_steps(crossings[:2]).removesuffix("z")] if crossings else []
    return "".join(areas), "".join(lines)
