"""Cheapest paths of jump-1 and jump-2 links, over a graph that is made only as far as it is walked."""

from collections.abc import Callable
from hashlib import blake2b
from heapq import heappop, heappush

from msgspec import Struct

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.memo import Memo
from pipeline.overlay.space import PublicWorld, Space

LONGEST_LINK = 2
# A link's cost by its parsecs. One jump-2 is cheaper than two jump-1s, and each end adds its port's toll.
FAVOUR_PORTS = (0, 30, 50)
FAVOUR_SHORTNESS = (0, 1000, 1990)
_PORT_TOLLS = {"A": 0, "B": 1, "C": 3, "D": 5, "E": 7, "X": 9}
# Costs are scaled by this, and a hash of the link is added, so that no two paths tie from either end.
_TIE_ROOM = 2**38


class Node(Struct, frozen=True, eq=False):
    """A world that paths may pass through."""

    position: Position
    world: PublicWorld
    toll: int
    tie_break: int


# For each node reached, nearest first: the node before it, and the parsecs from the start.
Tree = dict[Node, tuple[Node, int]]


class PathFinder:
    def __init__(self, space: Space, link_costs: tuple[int, ...] = FAVOUR_PORTS) -> None:
        self._space = space
        self._link_costs = link_costs
        self.nodes = Memo(self._node)
        self.links = Memo(self._links)

    def search(self, start: Node, longest: int, admits: Callable[[Node], bool]) -> Tree:
        """Return the cheapest path through admitted nodes to each node, if it is at most `longest` parsecs.

        Longer paths are followed too, since one of them may be the cheapest to a node nearby. The search
        ends when no short path is left waiting.
        """
        tree: Tree = {}
        cheapest = {start: 0}
        queue = [(0, start.position, 0, start, start)]
        short_waiting = 1
        while short_waiting:
            cost, _, length, node, before = heappop(queue)
            if is_short := length <= longest:
                short_waiting -= 1
            if cost != cheapest[node] or not (node is start or admits(node)):
                continue
            if is_short and node is not start:
                tree[node] = before, length
            for other, step, parsecs in self.links[node]:
                total = cost + step
                if other not in cheapest or total < cheapest[other]:
                    cheapest[other] = total
                    heappush(queue, (total, other.position, length + parsecs, other, node))
                    if length + parsecs <= longest:
                        short_waiting += 1
        return tree

    def _node(self, position: Position) -> Node | None:
        if self._space.campaign.is_shut_out(position) or not (world := self._space.public_worlds[position]):
            return None
        tie_break = int.from_bytes(blake2b(b"%d,%d" % position, digest_size=4).digest())
        return Node(position, world, _PORT_TOLLS.get(world.profile.port, _PORT_TOLLS["X"]), tie_break)

    def _links(self, node: Node) -> list[tuple[Node, int, int]]:
        """Return the other end, the cost and the parsecs of each link."""
        (x, y), links = node.position, []
        for dx, dy, parsecs in hexes.steps(x & 1, LONGEST_LINK):
            if other := self.nodes[x + dx, y + dy]:
                cost = self._link_costs[parsecs] + node.toll + other.toll
                links.append((other, cost * _TIE_ROOM + (node.tie_break ^ other.tie_break), parsecs))
        return links


def link_between(one: Node, other: Node) -> tuple[Position, Position]:
    """Return the ends of their link, the lesser first."""
    return (one.position, other.position) if one.position < other.position else (other.position, one.position)
