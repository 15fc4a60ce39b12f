"""A chart's routes and trade: those worked out from its worlds, those imported, and the referee's own."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import TypeVar

from pipeline import hexes
from pipeline.campaign.campaign import Source
from pipeline.hexes import Position
from pipeline.links.communication import communication_routes
from pipeline.links.lanes import Lanes
from pipeline.links.trade import Trade
from pipeline.memo import Memo
from pipeline.model.chart import Route, TradePair
from pipeline.overlay.space import Space
from pipeline.polities.holdings import Holdings
from pipeline.polities.territories import Key

L = TypeVar("L", Route, TradePair)


class Network:
    def __init__(self, space: Space, holdings: Holdings) -> None:
        self._space = space
        self._campaign = space.campaign
        self._holdings = holdings
        lanes = Lanes(space)
        self._trade = Trade(space, holdings, lanes)
        self._communications = Memo[Key, list[Route]](lambda key: communication_routes(key, holdings, lanes))

    def over(self, positions: Sequence[Position]) -> tuple[tuple[Route, ...], tuple[TradePair, ...]]:
        """The routes and the trading pairs with an end among `places`."""
        campaign, inside = self._campaign, set(positions)
        pairs, trunks = self._trade.over(inside)
        polities = {
            key
            for position in positions
            if self._space.occupied[position] and (key := self._holdings.members[position])
        }
        messages = [route for key in polities for route in self._communications[key]]
        if campaign.sources:
            # A file that has routes of its own has all the communication routes that it wants.
            messages = [
                route for route in messages if not any(each.sector.routes for each in self._sources(route))
            ]
        found = self._with_imported([*messages, *trunks], "routes", inside)
        routes = {(route.kind, *sorted((route.start, route.end))): route for route in found}
        for kind, start, end in list(routes) if campaign.removed_routes else ():
            if campaign.removed_routes & {(kind, start, end), (None, start, end)}:
                del routes[kind, start, end]
        for route in campaign.added_routes:
            if (route.start in inside or route.end in inside) and not self._has_lost_an_end(route):
                routes.setdefault((route.kind, route.start, route.end), route)
        return tuple(routes[key] for key in sorted(routes)), self._sorted_pairs(pairs, inside)

    def trade_of(self, position: Position) -> tuple[TradePair, ...]:
        return self._sorted_pairs(self._trade.of_world(position), {position})

    def _sorted_pairs(self, pairs: list[TradePair], inside: set[Position]) -> tuple[TradePair, ...]:
        found = {(pair.start, pair.end): pair for pair in self._with_imported(pairs, "trade", inside)}
        return tuple(found[ends] for ends in sorted(found))

    def _with_imported(self, rolled: list[L], part: str, inside: set[Position]) -> list[L]:
        """A frozen area has only the links that its file lists. Any other import adds its own to ours."""
        links = [link for link in rolled if link.start in inside or link.end in inside]
        if not self._campaign.sources:
            return links
        links = [link for link in links if not any(source.frozen for source in self._sources(link))]
        sectors = {hexes.sector_of(position) for position in inside}
        near = {beside for x, y in sectors for beside in product(range(x - 1, x + 2), range(y - 1, y + 2))}
        sources = {id(source): source for (at, _), source in self._campaign.sources.items() if at in near}
        for source in sources.values():
            links += [link for link in getattr(source.sector, part) if self._belongs(link, source, inside)]
        return links

    def _belongs(self, link: Route | TradePair, source: Source, inside: set[Position]) -> bool:
        ends = [end for end in (link.start, link.end) if end in inside]
        if not ends or self._has_lost_an_end(link) or not any(each is source for each in self._sources(link)):
            return False
        if isinstance(link, Route) and self._holdings.is_removed(link.allegiance):
            return False
        campaign = self._campaign
        if campaign.is_shut_out(link.start) or campaign.is_shut_out(link.end):
            return False
        # A file's route may lead to a hex next door where this sky has no system. Only its own side shows it.
        return any(campaign.source_at(end) is source or self._space.occupied[end] for end in ends)

    def _sources(self, link: Route | TradePair) -> Iterable[Source]:
        return filter(None, map(self._campaign.source_at, (link.start, link.end)))

    def _has_lost_an_end(self, link: Route | TradePair) -> bool:
        return self._campaign.is_removed(link.start) or self._campaign.is_removed(link.end)
