"""Which worlds trade, and the traffic that their trade lays on each link."""

from collections.abc import Collection, Iterator

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.links.paths import FAVOUR_SHORTNESS, Node, PathFinder, Tree, link_between
from pipeline.links.trade_numbers import (
    TradingWorld,
    bilateral_trade_number,
    link_class,
    trader,
    volumes,
    world_trade_number,
)
from pipeline.memo import Memo
from pipeline.model.chart import Route, TradePair
from pipeline.model.fuel import fuel_sources
from pipeline.overlay.space import Space
from pipeline.polities.register import PolityRegister

LEAST_BTN = 13
_LEAST_WTN = 6  # below it, the cap keeps every pair under LEAST_BTN
_HUB_WTN = 9
HUB_RANGE, _LOCAL_RANGE, _CEPHEUS_RANGE = 10, 2, 4
_CEPHEUS_PAIRINGS = (({"In", "Ht"}, {"As", "De", "Ic", "Ni"}), ({"Hi", "Ri"}, {"Ag", "Ga", "Wa"}))

_MOST = 2**63 - 1  # what JSON readers can hold, should a file be full of worlds with population F

Link = tuple[Position, Position]
Volumes = tuple[int, int, int]


class Trade:
    def __init__(self, space: Space, polities: PolityRegister, paths: PathFinder) -> None:
        self._space = space
        self._polities = polities
        self._settings = space.campaign.settings.trade
        self._is_cepheus = self._settings.rules == "cepheus"
        self._paths = PathFinder(space, FAVOUR_SHORTNESS) if self._is_cepheus else paths
        self._longest_range = _CEPHEUS_RANGE if self._is_cepheus else HUB_RANGE
        self._wtns = Memo[Node, int](lambda node: world_trade_number(node.world.profile))
        self._traders = Memo(self._trader)
        self._open = Memo(self._is_open)
        self._trees = Memo[Node, Tree](
            lambda node: self._paths.search(node, self._range(node), self._open.__getitem__)
        )

    def over(self, positions: Collection[Position]) -> tuple[list[TradePair], list[Route]]:
        """Return the pairs and the trunk routes with an end among `positions`."""
        inside = set(positions)
        pairs: list[TradePair] = []
        totals: dict[Link, Volumes] = {}
        for node in self._leaders_near(inside):
            self._deal(node, inside, pairs, totals)
        return pairs, [
            Route("trade", *link, None, min(credits, _MOST), tons, passengers)
            for link, (credits, tons, passengers) in totals.items()
            if self._is_cepheus or link_class(credits) >= self._settings.trunk_class
        ]

    def of_world(self, position: Position) -> list[TradePair]:
        """Return one world's pairs. One search finds them, since a path is the same from either end."""
        node = self._paths.nodes[position]
        if not node or not self._range(node):
            return []
        tree = self._paths.search(node, self._longest_range, self._open.__getitem__)
        return [pair for other, (_, parsecs) in tree.items() if (pair := self._pair(node, other, parsecs))]

    def _range(self, node: Node) -> int:
        """Return the longest path, in parsecs, of the trade that this world leads, or 0 if it has none."""
        if self._settings.rules == "none" or not self._open[node]:
            return 0
        if self._is_cepheus:
            return _CEPHEUS_RANGE
        wtn = self._wtns[node]
        return HUB_RANGE if wtn >= _HUB_WTN else _LOCAL_RANGE if wtn >= _LEAST_WTN else 0

    def _leaders_near(self, inside: set[Position]) -> Iterator[Node]:
        """Yield each world whose trade could touch these hexes."""
        if self._settings.rules == "none":
            return
        seen, ring = set(inside), inside
        for gap in range(self._longest_range + 1):
            for position in ring:
                if (node := self._paths.nodes[position]) and self._range(node) >= max(gap, 1):
                    yield node
            ring = hexes.rim(ring) - seen
            seen |= ring

    def _deal(
        self, node: Node, inside: set[Position], pairs: list[TradePair], totals: dict[Link, Volumes]
    ) -> None:
        """Add the pairs that this world leads, as the greater of the two, and the traffic that they bring."""
        tree, wtns, wtn = self._trees[node], self._wtns, self._wtns[node]
        is_inside = node.position in inside
        passing = tree if is_inside else _reached_through(tree, inside)
        least = 0 if self._is_cepheus else _LEAST_WTN
        onward: dict[Node, Volumes] = {}
        # From the leaves in, so that each link is summed once however many pairs use it.
        for other in reversed(passing):
            before, parsecs = tree[other]
            carried, own = onward.get(other), wtns[other]
            leads = least <= own < wtn or (own == wtn and other.position < node.position)
            if leads and (pair := self._pair(node, other, parsecs)):
                if is_inside or other.position in inside:
                    pairs.append(pair)
                volume = pair.credits, pair.tons, pair.passengers
                carried = _sum(carried, volume) if carried else volume
            if carried:
                onward[before] = _sum(onward[before], carried) if before in onward else carried
                if other.position in inside or before.position in inside:
                    link = link_between(before, other)
                    totals[link] = _sum(totals[link], carried) if link in totals else carried

    def _pair(self, node: Node, other: Node, parsecs: int) -> TradePair | None:
        if self._is_cepheus:
            if not self._match_by_codes(node, other):
                return None
        elif self._wtns[other] < _LEAST_WTN or (
            parsecs > _LOCAL_RANGE and self._wtns[node] < _HUB_WTN and self._wtns[other] < _HUB_WTN
        ):
            return None
        one, two = self._traders[node], self._traders[other]
        btn = bilateral_trade_number(one, two, parsecs)
        if btn < LEAST_BTN and not self._is_cepheus:
            return None
        return TradePair(
            *link_between(node, other), parsecs, btn, *volumes(btn, parsecs, one.draw + two.draw)
        )

    def _match_by_codes(self, node: Node, other: Node) -> bool:
        one, two = (set(self._space.trade_codes(each.position)) for each in (node, other))
        return any(
            (one & sellers and two & buyers) or (two & sellers and one & buyers)
            for sellers, buyers in _CEPHEUS_PAIRINGS
        )

    def _is_open(self, node: Node) -> bool:
        if node.world.zone == "red" and not self._is_cepheus:
            return False
        return not self._settings.fuel_stops or bool(fuel_sources(self._space.system(node.position)))

    def _trader(self, node: Node) -> TradingWorld:
        position, polities = node.position, self._polities
        polity, imported = polities.members[position], self._space.campaign.imported(position)
        remarks = imported.remarks if imported else ()
        is_capital = polity and polities.by_id[polity].capital == position
        rank = 2 if "Cs" in remarks or "Cx" in remarks else 1 if "Cp" in remarks else 2 if is_capital else 0
        return trader(
            self._wtns[node],
            self._space.trade_codes(position),
            polities.codes[polity] if polity else None,
            rank,
        )


def _reached_through(tree: Tree, inside: set[Position]) -> Tree:
    """Return the part of the tree whose paths enter these hexes."""
    part: Tree = {}
    for node, step in tree.items():
        if step[0] in part or node.position in inside:
            part[node] = step
    return part


def _sum(one: Volumes, other: Volumes) -> Volumes:
    return one[0] + other[0], one[1] + other[1], one[2] + other[2]
