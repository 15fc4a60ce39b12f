"""The filters of `find` that look at a world's market, its places or its past."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, get_args

from exporters.dossier.figures import money
from exporters.dossier.market import black_market_tag
from pipeline.charting import Cartographer
from pipeline.errors import InputError
from pipeline.model.chart import Chart, Need
from pipeline.model.history import EVENT_KINDS
from pipeline.model.places import FacilityKind
from pipeline.model.system import System
from pipeline.visits.market import stock_at
from pipeline.visits.visiting import can_visit
from sectorsmith.commands.lookup import goods_named, listed

_PLACES: tuple[Need, ...] = ("details", "places")


class DeepFilters(NamedTuple):
    """The filters as they were typed. Each is empty or False if it was not given."""

    sells: str
    week: int | None
    cheap: str
    dear: str
    facilities: str
    sites: str
    life: bool
    faction: str
    at_war: bool
    events: str


class Search(NamedTuple):
    """One filter. `findings` yields a few words for each thing in a system that passes it."""

    needs: tuple[Need, ...]
    findings: Callable[[System, Chart], Iterator[str]]


def searches(cartographer: Cartographer, filters: DeepFilters) -> list[Search]:
    """Return a search for each filter that was given, the quickest first. Raises InputError."""
    campaign = cartographer.campaign
    if filters.week is not None and not filters.sells:
        raise InputError("--week needs --sells, since nothing else changes from week to week.")
    week = campaign.week if filters.week is None else filters.week
    sells, cheap, dear = (
        goods_named(f"--{name}", getattr(filters, name), campaign) for name in ("sells", "cheap", "dear")
    )
    facilities = listed("--facility", filters.facilities, get_args(FacilityKind))
    rolled_sites = campaign.rules.tables["secret_site"].rows.values()
    sites = listed("--site", filters.sites, sorted({*rolled_sites, "pirate-base"} - {"nothing"}))
    events = listed("--event", filters.events, EVENT_KINDS)

    def for_sale(system: System, chart: Chart) -> Iterator[str]:
        for lot in stock_at(cartographer, system, week).lots if can_visit(cartographer, system.place) else ():
            if lot.good in sells:
                price = money(lot.mean_purchase)
                yield f"{lot.tons} t of {lot.good} at {price}{black_market_tag(lot.legal)}"

    def priced(goods: list[str], sign: int) -> Search:
        def findings(system: System, chart: Chart) -> Iterator[str]:
            for price in cartographer.prices.at(system) if can_visit(cartographer, system.place) else ():
                if price.good in goods and (dm := sign * (price.sale_dm - price.purchase_dm)) > 0:
                    mean = price.mean_sale if sign > 0 else price.mean_purchase
                    yield f"{price.good} at {money(mean)}, DM {dm:+}{black_market_tag(price.legal)}"

        return Search((), findings)

    every = (
        (cheap, priced(cheap, -1)),
        (dear, priced(dear, 1)),
        (sells, Search((), for_sale)),
        (facilities, Search(_PLACES, lambda system, _: _facilities(system, facilities))),
        (sites, Search(_PLACES, lambda system, _: _sites(system, sites))),
        (filters.life, Search(_PLACES, lambda system, _: _living_places(system))),
        (
            filters.faction,
            Search(("history",), lambda system, chart: _factions(system, chart, filters.faction)),
        ),
        (filters.at_war, Search(("history",), _wars)),
        (events, Search(("history",), lambda system, chart: _events(system, chart, events))),
    )
    return [search for is_given, search in every if is_given]


def _facilities(system: System, kinds: list[str]) -> Iterator[str]:
    for place in system.places:
        yield from (f"{each.kind} at {place.id}" for each in place.facilities if each.kind in kinds)


def _sites(system: System, kinds: list[str]) -> Iterator[str]:
    for place in system.places:
        yield from (f"{each.kind} at {place.id}" for each in place.secret_sites if each.kind in kinds)


def _living_places(system: System) -> Iterator[str]:
    return (f"life on {place.id}" for place in system.places if place.life == "abundant")


def _factions(system: System, chart: Chart, words: str) -> Iterator[str]:
    if chart.history and (world := chart.history.by_position.get(system.place)):
        for faction in world.factions:
            if words.casefold() in f"{faction.name} {faction.strength}".casefold():
                yield f"{faction.name} ({faction.strength})"


def _wars(system: System, chart: Chart) -> Iterator[str]:
    if chart.history and (polity := chart.history.by_code.get(system.allegiance or "")):
        yield from (f"at war with {each.code}" for each in polity.relations if each.stance == "war")


def _events(system: System, chart: Chart, kinds: list[str]) -> Iterator[str]:
    if history := chart.history:
        for event in history.events_of_world(system.place):
            if event.kind in kinds:
                yield f"{event.kind} ({history.date(event.years_ago)})"
