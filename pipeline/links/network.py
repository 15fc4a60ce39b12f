"""A chart's routes and trade: those worked out from its worlds, those imported, and the referee's own."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import TypeVar

from msgspec.structs import replace

from pipeline import hexes
from pipeline.campaign.campaign import Source
from pipeline.hexes import Position
from pipeline.links.communication import communication_routes
from pipeline.links.paths import PathFinder
from pipeline.links.trade import Trade
from pipeline.memo import Memo
from pipeline.model.chart import Route, TradePair
from pipeline.overlay.space import Space
from pipeline.polities.register import PolityRegister
from pipeline.polities.unedited import PolityId

L = TypeVar("L", Route, TradePair)


class Network:
    def __init__(self, space: Space, polities: PolityRegister) -> None:
        self._space = space
        self._campaign = space.campaign
        self._polities = polities
        paths = PathFinder(space)
        self._trade = Trade(space, polities, paths)
        self._communications = Memo[PolityId, list[Route]](
            lambda key: communication_routes(key, polities, paths)
        )

    def over(self, positions: Sequence[Position]) -> tuple[tuple[Route, ...], tuple[TradePair, ...]]:
        """Return the routes and the trading pairs with an end among `positions`."""
        inside = set(positions)
        pairs, trunks = self._trade.over(inside)
        return self._routes(inside, trunks), self._sorted_pairs(pairs, inside)

    def messages_of(self, position: Position) -> tuple[Route, ...]:
        """Return the communication routes of one world, without working out any trade."""
        return tuple(route for route in self._routes({position}, []) if route.kind == "communication")

    def _routes(self, inside: set[Position], trunks: list[Route]) -> tuple[Route, ...]:
        campaign = self._campaign
        present = {self._polities.members[each] for each in inside if self._space.is_public(each)}
        messages = [route for polity in present if polity for route in self._communications[polity]]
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
            key = route.kind, route.start, route.end
            if (route.start in inside or route.end in inside) and not self._has_lost_an_end(route):
                routes[key] = routes[key] if key in routes and not routes[key].hidden else route
        return tuple(self._marked(routes[key]) for key in sorted(routes))

    def trade_of(self, position: Position) -> tuple[TradePair, ...]:
        return self._sorted_pairs(self._trade.of_world(position), {position})

    def _marked(self, route: Route) -> Route:
        """Return the route, marked as hidden if it would give away a hidden system or polity."""
        is_secret = self._has_a_hidden_end(route) or self._polities.is_newly_hidden(route.allegiance)
        return replace(route, hidden=True) if is_secret else route

    def _sorted_pairs(self, pairs: list[TradePair], inside: set[Position]) -> tuple[TradePair, ...]:
        found = {(pair.start, pair.end): pair for pair in self._with_imported(pairs, "trade", inside)}
        return tuple(found[ends] for ends in sorted(found))

    def _with_imported(self, rolled: list[L], part: str, inside: set[Position]) -> list[L]:
        """Return our links and the sources'. A frozen area has only those that its file lists."""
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
        if isinstance(link, Route) and self._polities.is_removed(link.allegiance):
            return False
        if self._has_a_hidden_end(link) and _was_rolled(link):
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

    def _has_a_hidden_end(self, link: Route | TradePair) -> bool:
        return self._campaign.is_hidden(link.start) or self._campaign.is_hidden(link.end)


def _was_rolled(link: Route | TradePair) -> bool:
    """Return whether a frozen link was worked out by us, and not entered or imported before it was frozen."""
    if isinstance(link, TradePair):
        return True
    return not link.attributes and (link.allegiance is not None or link.credits is not None)
