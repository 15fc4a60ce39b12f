"""Cheapest paths of jump-1 and jump-2 links, over a graph that is made only as far as it is walked."""

from collections.abc import Callable
from hashlib import blake2b
from heapq import heappop, heappush

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.memo import Memo
from pipeline.overlay.space import Glimpse, Space

LONGEST_LINK = 2
# By parsecs. One jump-2 is cheaper than two jump-1s, and each end adds its port's toll.
FAVOUR_PORTS = (0, 30, 50)
FAVOUR_SHORTNESS = (0, 1000, 1990)
_PORT_TOLLS = {"A": 0, "B": 1, "C": 3, "D": 5, "E": 7, "X": 9}
# The low bits of a cost are a hash of the link, so that no two paths tie, whichever end a search starts from.
# Costs are whole numbers below 2**53, held as floats because Python adds those faster than long integers.
_UNIT = float(2**38)


class Stop:
    __slots__ = ("cost", "links", "place", "salt", "search", "toll", "world")

    def __init__(self, position: Position, world: Glimpse) -> None:
        self.place = position
        self.world = world
        self.toll = _PORT_TOLLS.get(world.profile.port, _PORT_TOLLS["X"]) * _UNIT
        self.salt = int.from_bytes(blake2b(b"%d,%d" % position, digest_size=4).digest())
        self.links: list[tuple[Stop, float, int]] | None = None
        # The cheapest cost found so far, and the search that found it: quicker here than in a dictionary.
        self.cost = 0.0
        self.search: Tree | None = None


# For each stop reached, nearest first: the stop before it, and the parsecs from the start.
Tree = dict[Stop, tuple[Stop, int]]


class Lanes:
    def __init__(self, space: Space, jump_costs: tuple[int, ...] = FAVOUR_PORTS) -> None:
        self._space = space
        self._steps = [
            [
                (dx, dy, parsecs, jump_costs[parsecs] * _UNIT)
                for dx, dy, parsecs in hexes.steps(parity, LONGEST_LINK)
            ]
            for parity in (0, 1)
        ]
        self.stops = Memo(self._stop)

    def links(self, stop: Stop) -> list[tuple[Stop, float, int]]:
        """(the other end, the cost, the parsecs) of each link."""
        if stop.links is None:
            (x, y), stops, toll, salt = stop.place, self.stops, stop.toll, stop.salt
            stop.links = [
                (other, cost + toll + other.toll + (salt ^ other.salt), parsecs)
                for dx, dy, parsecs, cost in self._steps[x & 1]
                if (other := stops[x + dx, y + dy])
            ]
        return stop.links

    def search(self, start: Stop, longest: int, admits: Callable[[Stop], bool]) -> Tree:
        """The cheapest path through admitted stops to each stop, where it is at most `longest` parsecs.

        Longer paths are followed too, since one of them may be the cheapest to a stop nearby. The search
        ends when no short path is left waiting.
        """
        tree: Tree = {}
        start.search, start.cost = tree, 0.0
        queue = [(0.0, start.place, 0, start, start)]
        short_waiting = 1
        while short_waiting:
            cost, _, length, stop, before = heappop(queue)
            if is_short := length <= longest:
                short_waiting -= 1
            if cost != stop.cost or not (stop is start or admits(stop)):
                continue
            if is_short and stop is not start:
                tree[stop] = before, length
            for other, step, parsecs in stop.links or self.links(stop):
                total = cost + step
                if other.search is not tree or total < other.cost:
                    other.search, other.cost = tree, total
                    heappush(queue, (total, other.place, length + parsecs, other, stop))
                    if length + parsecs <= longest:
                        short_waiting += 1
        return tree

    def _stop(self, position: Position) -> Stop | None:
        if self._space.campaign.is_shut_out(position):
            return None
        world = self._space.glimpses[position]
        return world and Stop(position, world)


def link_between(one: Stop, other: Stop) -> tuple[Position, Position]:
    return (one.place, other.place) if one.place < other.place else (other.place, one.place)
