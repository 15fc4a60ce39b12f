"""Which side of its column a route keeps to, when it runs straight down one."""

from collections import Counter
from collections.abc import Iterable

from exporters.maps.clearance import LEFT, RIGHT
from pipeline import hexes
from pipeline.hexes import SECTOR_COLUMNS, Position
from pipeline.model.chart import Route

Link = tuple[Position, Position]  # the lesser end first


def sides_down_columns(routes: Iterable[Route]) -> dict[Link, int]:
    """Return the side for each route down a column: the one where fewer others run beside the same worlds.

    Lines that share a lane cannot be told apart. The longest routes choose first.
    """
    links = {(min(each.start, each.end), max(each.start, each.end)) for each in routes}
    used: Counter[tuple[Position, int]] = Counter()
    for start, end in links:
        if start[0] != end[0]:
            # A route to a lower world runs down beside the upper one's name.
            rise = 2 * (start[1] - end[1]) + (start[0] & 1) - (end[0] & 1)
            if rise:
                used[(end, LEFT) if rise > 0 else (start, RIGHT)] += 1
    sides = {}
    down = [(start, end) for start, end in links if start[0] == end[0] and not leaves_sector(start, end)]
    for start, end in sorted(down, key=lambda link: (link[0][1] - link[1][1], link)):
        beside = [(start[0], y) for y in range(start[1], end[1])]
        left, right = (sum(used[position, side] for position in beside) for side in (LEFT, RIGHT))
        side = sides[start, end] = _inside_sector(start) or (RIGHT if right < left else LEFT)
        used.update((position, side) for position in beside)
    return sides


def usual_side(start: Position) -> int:
    """Return the side for any other line down a column. Sides alternate, so that its jumps are no braid."""
    return _inside_sector(start) or (LEFT if start[1] & 1 else RIGHT)


def leaves_sector(start: Position, end: Position) -> bool:
    """Whether the next sector draws half of the line.

    Neither sees the other's worlds or routes, so the halves meet only if both allow for a world in every hex.
    """
    return hexes.sector_of(start) != hexes.sector_of(end)


def _inside_sector(position: Position) -> int | None:
    """Return the side to keep to in a sector's first or last column, since the next sector draws nothing."""
    return {0: RIGHT, SECTOR_COLUMNS - 1: LEFT}.get(position[0] % SECTOR_COLUMNS)
