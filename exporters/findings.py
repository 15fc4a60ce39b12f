"""What the jump graph of a whole region shows: mains, cut-off clusters and chokepoints.

The graph is kept in flat arrays, since networkx's dictionaries would outgrow all else in a large region.
"""

from array import array
from collections.abc import Iterator, Sequence

from msgspec import Struct

from pipeline import hexes
from pipeline.hexes import SECTOR_COLUMNS, SECTOR_ROWS, Position, SectorAt
from pipeline.model.chart import Region

SHORTEST_MAIN = 5
_NOBODY = -1


class Group(Struct, frozen=True):
    name: str  # of its most populous world
    size: int
    worlds: tuple[str, ...]  # addresses


class Chokepoint(Struct, frozen=True):
    hex: str  # its address
    name: str
    cuts_off: int  # the worlds that would lose their jump-2 path to the larger part


class Findings(Struct, frozen=True):
    """The contents of findings.json. Each list has the largest first."""

    format_version: int
    worlds: int
    mains: tuple[Group, ...]  # joined by jump-1
    clusters: tuple[Group, ...]  # which no jump-2 path joins to the largest group
    chokepoints: tuple[Chokepoint, ...]


def findings(region: Region) -> Findings:
    worlds = _Worlds(region)
    mains = [members for members, _ in _components(worlds, 1) if len(members) >= SHORTEST_MAIN]
    groups = list(_components(worlds, 2))
    chokepoints = [
        Chokepoint(hexes.address(worlds.position(world)), worlds.titles[world], cut_off)
        for _, cuts in groups
        for world, cut_off in cuts.items()
    ]
    return Findings(
        1,
        len(worlds.populations),
        _groups(worlds, sorted(mains, key=len, reverse=True)),
        _groups(worlds, sorted((members for members, _ in groups), key=len, reverse=True)[1:]),
        tuple(sorted(chokepoints, key=lambda point: (-point.cuts_off, point.hex))),
    )


def longest_main(region: Region) -> int:
    """Return the size of the largest group of worlds that jump-1 joins."""
    return max((len(members) for members, _ in _components(_Worlds(region), 1)), default=0)


class _Worlds:
    """The region's worlds, numbered in reading order."""

    def __init__(self, region: Region) -> None:
        self.titles: list[str] = []
        self.populations: list[int] = []
        self._xs, self._ys = array("i"), array("i")
        self._numbers: dict[SectorAt, array[int]] = {}
        for sector in region.sectors():
            numbers = self._numbers[sector.at] = array("i", [_NOBODY]) * (SECTOR_COLUMNS * SECTOR_ROWS)
            for system in sector.systems:
                x, y = system.place
                numbers[x % SECTOR_COLUMNS * SECTOR_ROWS + y % SECTOR_ROWS] = len(self._xs)
                self._xs.append(x)
                self._ys.append(y)
                self.titles.append(system.title)
                self.populations.append(system.fewest_people)

    def position(self, world: int) -> Position:
        return self._xs[world], self._ys[world]

    def near(self, world: int, jump: int) -> list[int]:
        x, y = self._xs[world], self._ys[world]
        found = []
        for dx, dy, _ in hexes.steps(x & 1, jump):
            across, column = divmod(x + dx, SECTOR_COLUMNS)
            down, row = divmod(y + dy, SECTOR_ROWS)
            numbers = self._numbers.get((across, down))
            if numbers and (other := numbers[column * SECTOR_ROWS + row]) != _NOBODY:
                found.append(other)
        return found


def _components(worlds: _Worlds, jump: int) -> Iterator[tuple[Sequence[int], dict[int, int]]]:
    """Yield each connected group, with the number of worlds that each of its cut vertices cuts off.

    This is Hopcroft and Tarjan's depth-first search.
    """
    count = len(worlds.populations)
    found_at, lowest, tried = array("i", [_NOBODY]) * count, array("i", [0]) * count, bytearray(count)
    for root in range(count):
        if found_at[root] != _NOBODY:
            continue
        members, path = array("i", [root]), array("i", [root])
        found_at[root] = 0
        pieces: dict[int, list[int]] = {}
        while path:
            world = path[-1]
            for other in worlds.near(world, jump)[tried[world] :]:
                tried[world] += 1
                if found_at[other] == _NOBODY:
                    found_at[other] = lowest[other] = len(members)
                    members.append(other)
                    path.append(other)
                    break
                lowest[world] = min(lowest[world], found_at[other])
            else:
                path.pop()
                if path and lowest[world] >= found_at[path[-1]]:
                    pieces.setdefault(path[-1], []).append(len(members) - found_at[world])
                elif path:
                    lowest[path[-1]] = min(lowest[path[-1]], lowest[world])
        others = len(members) - 1
        cuts = {world: others - max(*sizes, others - sum(sizes)) for world, sizes in pieces.items()}
        yield members, {world: cut_off for world, cut_off in cuts.items() if cut_off}


def _groups(worlds: _Worlds, groups: list[Sequence[int]]) -> tuple[Group, ...]:
    return tuple(
        Group(
            worlds.titles[max(ordered, key=worlds.populations.__getitem__)],
            len(ordered),
            tuple(hexes.address(worlds.position(world)) for world in ordered),
        )
        for ordered in map(sorted, groups)
    )
