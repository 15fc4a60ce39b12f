"""Geometry on the grid, in whole numbers: distances, regions and paths. Ties always go to the lower cell."""

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import chain
from math import isqrt

from pipeline.dice import Dice
from pipeline.model.geodesic import CELLS, UNIT, Vector, grid, unit

ALL = range(CELLS)
EVERYWHERE = frozenset(ALL)
STEP = 1230  # the mean distance between neighbours, in the units of a cell's vector
FAR = 99  # more steps than lie between any two cells
NORTH: Vector = (0, 0, UNIT)
NOON: Vector = (UNIT, 0, 0)  # where the star stands over a locked world, in the middle of the map

Field = list[int]  # one number for each cell


def dot(a: Vector, b: Vector) -> int:
    """Return the cosine of the angle between two vectors, times UNIT."""
    return (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) // UNIT


def cross(a: Vector, b: Vector) -> Vector:
    """Return the direction at right angles to both vectors."""
    return unit(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def mixed(a: Vector, b: Vector, percent: int) -> Vector:
    """Return the direction of `a` plus this percentage of `b`."""
    return unit(100 * a[0] + percent * b[0], 100 * a[1] + percent * b[1], 100 * a[2] + percent * b[2])


def gap(a: int, b: int) -> int:
    """Return the straight distance between two cells."""
    vectors = grid().vectors
    (ax, ay, az), (bx, by, bz) = vectors[a], vectors[b]
    x, y, z = ax - bx, ay - by, az - bz
    return isqrt(x * x + y * y + z * z)


@lru_cache(maxsize=1)  # every settlement is sited by its distance from the capital
def gaps(point: Vector) -> Sequence[int]:
    """Return the straight distance from a point to each cell."""
    x, y, z = point
    return [isqrt(2 * abs(UNIT * UNIT - x * a - y * b - z * c)) for a, b, c in grid().vectors]


def any_direction(dice: Dice, name: str) -> Vector:
    return grid().vectors[dice.choose(name, ALL)]


def between(dice: Dice, name: str, low: int, high: int) -> int:
    """Return a whole number from `low` to `high`, both included."""
    return low + dice.number(name, high - low + 1) - 1


def lowest(values: Sequence[int], count: int, among: Iterable[int] = ALL) -> list[int]:
    """Return the cells with the lowest values, lowest first."""
    return sorted(sorted(among), key=values.__getitem__)[: max(count, 0)]


def highest(values: Sequence[int], count: int, among: Iterable[int] = ALL) -> list[int]:
    """Return the cells with the highest values, highest first."""
    return sorted(sorted(among), key=values.__getitem__, reverse=True)[: max(count, 0)]


def flags(cells: Iterable[int]) -> list[bool]:
    """Return, for each cell of the grid, whether it is one of these."""
    found = [False] * CELLS
    for cell in cells:
        found[cell] = True
    return found


def _spread(ring: Iterable[int], is_open: list[bool]) -> list[int]:
    """Return the open cells beside a ring, and mark them as no longer open."""
    neighbours, beyond = grid().neighbours, []
    for cell in ring:
        for near in neighbours[cell]:
            if is_open[near]:
                is_open[near] = False
                beyond.append(near)
    return beyond


def _unsorted_rings(cells: Iterable[int], count: int) -> list[list[int]]:
    found, is_open = [list(set(cells))], [True] * CELLS
    for cell in found[0]:
        is_open[cell] = False
    while len(found) <= count and (ring := _spread(found[-1], is_open)):
        found.append(ring)
    return found


def rings(cells: Iterable[int], count: int = FAR) -> list[list[int]]:
    """Return these cells, then those one step away, and so on for up to `count` steps."""
    return [sorted(ring) for ring in _unsorted_rings(cells, count)]


def within(cells: Iterable[int], steps: int) -> set[int]:
    """Return the cells that are at most this many steps from any of these."""
    return set().union(*_unsorted_rings(cells, steps))


def steps_from(cells: Iterable[int], count: int = FAR) -> Field:
    """Return each cell's steps from the nearest of these cells, or `count` if that is less."""
    steps = [count] * CELLS
    for number, ring in enumerate(_unsorted_rings(cells, count - 1)):
        for cell in ring:
            steps[cell] = number
    return steps


def border(cells: Collection[int]) -> list[int]:
    """Return those of the cells that have a neighbour outside them."""
    inside, neighbours = set(cells), grid().neighbours
    if len(inside) > CELLS // 2:  # it is sooner found from the outside
        return sorted(inside.intersection(chain(*[neighbours[cell] for cell in EVERYWHERE - inside])))
    return sorted([cell for cell in inside if not inside.issuperset(neighbours[cell])])


def disc(centre: int, radius: int) -> dict[int, int]:
    """Return the cells within a straight distance of the centre, each with its distance."""
    near = rings([centre], radius * 5 // (4 * STEP) + 1)
    return {cell: distance for ring in near for cell in ring if (distance := gap(centre, cell)) <= radius}


def regions(cells: Iterable[int]) -> list[list[int]]:
    """Return the connected groups among these cells, the largest first."""
    cells = sorted(cells)
    neighbours, is_open, found = grid().neighbours, flags(cells), []
    for start in cells:
        if is_open[start]:
            is_open[start] = False
            region = [start]
            for cell in region:
                for near in neighbours[cell]:
                    if is_open[near]:
                        is_open[near] = False
                        region.append(near)
            found.append(sorted(region))
    return sorted(found, key=len, reverse=True)


def heart(cells: Collection[int]) -> int:
    """Return the cell that lies deepest inside a region; of several, the one in their middle."""
    vectors = grid().vectors
    inner, is_open = border(cells) or list(cells), flags(cells)
    for cell in inner:
        is_open[cell] = False
    while ring := _spread(inner, is_open):
        inner = ring
    centre = unit(*map(sum, zip(*(vectors[cell] for cell in inner), strict=True)))
    return max(sorted(inner), key=lambda cell: dot(vectors[cell], centre))


def spaced(candidates: Iterable[int], count: int, steps: int, taken: Iterable[int] = ()) -> list[int]:
    """Return up to `count` of the candidates, in order, each over `steps` from the others and `taken`."""
    blocked = within(taken, steps) if count > 0 else set()
    chosen: list[int] = []
    for cell in candidates:
        if len(chosen) >= count:
            break
        if cell not in blocked:
            chosen.append(cell)
            if len(chosen) < count:
                blocked |= within([cell], steps)
    return chosen


def grown(
    seed: int, count: int, cost: Sequence[int] | Mapping[int, int], allowed: Container[int] = ALL
) -> set[int]:
    """Return one region of up to `count` cells, which always spreads to the cheapest cell beside it."""
    neighbours = grid().neighbours
    region: set[int] = set()
    seen, frontier = {seed}, [(0, seed)]
    while frontier and len(region) < count:
        cell = heappop(frontier)[1]
        region.add(cell)
        for near in neighbours[cell]:
            if near not in seen and near in allowed:
                seen.add(near)
                heappush(frontier, (cost[near], near))
    return region


def territories(
    seeds: Sequence[int], cost: Sequence[int], cells: Iterable[int] = ALL, reach: int = 10**9
) -> list[list[int]]:
    """Return each seed's share of the cells: those that it reaches first, at a cost of `reach` at most."""
    neighbours = grid().neighbours
    found: list[list[int]] = [[] for _ in seeds]
    is_open = flags(set(cells).difference(seeds))
    frontier = sorted((0, seed, owner) for owner, seed in enumerate(seeds))
    while frontier and frontier[0][0] <= reach:
        spent, cell, owner = heappop(frontier)
        found[owner].append(cell)
        for near in neighbours[cell]:
            if is_open[near]:
                is_open[near] = False
                heappush(frontier, (spent + cost[near], near, owner))
    return found


def nearest_shares(seeds: Sequence[int]) -> list[set[int]]:
    """Return the cells that are the fewest steps from each seed."""
    shares, edges = [{seed} for seed in seeds], [[seed] for seed in seeds]
    is_open = flags(EVERYWHERE.difference(seeds))
    while any(edges):
        edges = [_spread(edge, is_open) for edge in edges]
        for share, edge in zip(shares, edges, strict=True):
            share.update(edge)
    return shares


def walk(dice: Dice, start: int, towards: Vector, length: int, bend: int = 0, wobble: int = 25) -> list[int]:
    """Return a path of up to `length` cells that sets out towards a point, and never crosses itself.

    It turns by `bend` hundredths of a radian at each move, give or take `wobble`.
    """
    vectors, neighbours = grid().vectors, grid().neighbours
    point, path = vectors[start], [start]
    left = cross(point, towards)
    for _ in range(3 * length):
        heading = mixed(cross(left, point), left, bend + between(dice, "wobble", -wobble, wobble))
        left, point = cross(point, heading), mixed(point, heading, 6)
        _, cell = max([(dot(vectors[near], point), near) for near in (path[-1], *neighbours[path[-1]])])
        if cell != path[-1]:
            if cell in path or len(path) == length:
                break
            path.append(cell)
    return path


def route(start: int, end: int, cost: Sequence[int] | None = None) -> list[int]:
    """Return a path that draws nearer to the end at each step: by the cheapest cells, or else straight."""
    neighbours = grid().neighbours
    path = [start]
    while (here := path[-1]) != end:
        left = gap(here, end)
        nearer = [(rest, near) for near in neighbours[here] if (rest := gap(near, end)) < left]
        path.append(min((cost[near] if cost and rest else rest, near) for rest, near in nearer)[1])
    return path
