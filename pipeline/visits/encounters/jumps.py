"""How many jumps lie between two hexes, for a ship that can stop at any system that is not hidden."""

from heapq import heappop, heappush

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.overlay.space import Space

COMMON_JUMP = 2  # that of news and of other ships, and the longest that a job counts on


def jumps_around(space: Space, start: Position, most: int, jump: int = COMMON_JUMP) -> dict[Position, int]:
    """Return the fewest jumps to `start` itself and to each system within `most` jumps, nearest first."""
    found, edge = {start: 0}, [start]
    for count in range(1, most + 1):
        beyond = {each for position in edge for each in hexes.within(position, jump)}.difference(found)
        edge = sorted(each for each in beyond if _is_stop(space, each))
        found |= dict.fromkeys(edge, count)
    return found


def jumps_between(space: Space, start: Position, end: Position, most: int) -> int | None:
    """Return the fewest jumps of news from one hex to another, or None if that is more than `most`."""

    def at_least(position: Position) -> int:
        return -(-hexes.distance(position, end) // COMMON_JUMP)

    fewest = {start: 0}
    queue = [(at_least(start), at_least(start), start)]
    while queue and queue[0][0] <= most:
        total, left, position = heappop(queue)
        if position == end:
            return total
        count = total - left + 1
        for each in hexes.within(position, COMMON_JUMP):
            if count < fewest.get(each, most + 1) and (each == end or _is_stop(space, each)):
                fewest[each] = count
                heappush(queue, (count + at_least(each), at_least(each), each))
    return None


def _is_stop(space: Space, position: Position) -> bool:
    return space.is_public(position) and not space.campaign.is_shut_out(position)
