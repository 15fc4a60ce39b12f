"""The last step before any exporter: taking out of a chart all that the players may not see.

The table of facts says which facts are public. This module adds which hexes the players know.
"""

from typing import TypeVar

from msgspec.structs import replace

from pipeline.campaign.campaign import Campaign
from pipeline.facts.visibility import ALL_FIELDS, Fields, public_copy
from pipeline.hexes import Position
from pipeline.memo import Memo
from pipeline.model.chart import Chart, Metadata, Polity, Route, Sector, TradePair
from pipeline.model.system import System
from pipeline.model.voyage import Stop
from pipeline.secrecy.history import seen_history

C = TypeVar("C", bound=Chart)
L = TypeVar("L", Route, TradePair)
Knowledge = Memo[Position, Fields]

SAFE_SEED_LENGTH = 16


def for_players(campaign: Campaign) -> Campaign:
    """Return the campaign, marked so that its charts are the player's edition."""
    warnings = campaign.warnings
    if len(campaign.seed) < SAFE_SEED_LENGTH:
        warnings += (
            f"the seed is short enough for players to guess, and all that is rolled follows from it. "
            f"A safe one has at least {SAFE_SEED_LENGTH} random characters.",
        )
    return replace(campaign, edition="player", warnings=warnings)


def fields_known(campaign: Campaign, position: Position) -> Fields:
    """Return the fields of `[[known]]` that cover a hex. Where the crew has stopped, that is all."""
    if not campaign.known or position in campaign.visited:
        return ALL_FIELDS
    entries = [entry.fields for entry in campaign.known if entry.covers(position)]
    known = frozenset().union(*(ALL_FIELDS if fields is None else fields for fields in entries))
    return frozenset() if campaign.years_ago and "history" not in known else known


def is_fully_known(campaign: Campaign, position: Position) -> bool:
    return fields_known(campaign, position) == ALL_FIELDS and not campaign.is_hidden(position)


def stops_shown(campaign: Campaign) -> tuple[Stop, ...]:
    """Return the crew's log in the campaign's edition. Only the referee's goes past the present week."""
    if campaign.edition == "referee":
        return campaign.stops
    return tuple(public_copy(stop, ALL_FIELDS) for stop in campaign.stops_made)


def as_players_see(chart: C, campaign: Campaign) -> C:
    """Return the chart without its secrets, and without what `[[known]]` leaves unknown."""
    known: Knowledge = Memo(lambda at: frozenset() if campaign.is_hidden(at) else fields_known(campaign, at))
    systems = tuple(_seen_system(system, known) for system in chart.systems if not system.hidden)
    with_worlds = {id(chart.polity_of(system)) for system in systems}
    polities = [
        (_seen_polity(each, campaign), id(each) in with_worlds) for each in chart.polities if not each.hidden
    ]
    # The facts of the chart as a whole are filtered by the table, and those of each hex after that.
    seen = replace(
        public_copy(replace(chart, systems=(), polities=(), routes=(), trade=(), history=None), ALL_FIELDS),
        edition="player",
        systems=systems,
        polities=tuple(polity for polity, has_worlds in polities if polity.hexes or has_worlds),
        routes=_seen_links(tuple(route for route in chart.routes if not route.hidden), known),
        trade=_seen_links(chart.trade, known),
    )
    seen = replace(
        seen,
        labels=tuple(label for label in seen.labels if fields_known(campaign, label.place)),
        markets=tuple(each for each in seen.markets if is_fully_known(campaign, each.position)),
        far_names=tuple((at, name) for at, name in seen.far_names if known[at] >= {"name", "routes"}),
    )
    if chart.history:
        codes = {polity.code for polity in seen.polities}
        # A claim is on a hex, so it shows even over a hidden system, which a gap would give away.
        contests = (
            each for each in chart.history.contested if "relations" in fields_known(campaign, each.position)
        )
        history = replace(chart.history, contested=tuple(contests))
        seen = replace(seen, history=seen_history(history, known.__getitem__, codes, not campaign.known))
    return replace(seen, metadata=_seen_metadata(seen, campaign)) if isinstance(seen, Sector) else seen


def _seen_system(system: System, known: Knowledge) -> System:
    seen = public_copy(system, known[system.place])
    return replace(seen, owner=None) if seen.owner and not known[seen.owner] else seen


def _seen_polity(polity: Polity, campaign: Campaign) -> Polity:
    def is_known(position: Position) -> bool:
        return "allegiance" in fields_known(campaign, position)

    fields = ALL_FIELDS
    if campaign.known:
        at_capital = fields_known(campaign, polity.capital) if polity.capital else frozenset()
        fields = frozenset({"allegiance", "relations"}) | (at_capital & {"note"})
    seen = public_copy(polity.public_part(), fields)
    capital = seen.capital
    return replace(
        seen,
        hexes=tuple(filter(is_known, seen.hexes)),
        beyond=tuple(filter(is_known, seen.beyond)),
        contested=tuple(each for each in seen.contested if "relations" in fields_known(campaign, each)),
        capital=capital if capital and is_known(capital) and not campaign.is_hidden(capital) else None,
    )


def _seen_links(links: tuple[L, ...], known: Knowledge) -> tuple[L, ...]:
    """Return the links whose ends both know `routes`, each with the facts that both ends know."""
    shared = ((link, known[link.start] & known[link.end]) for link in links)
    return tuple(public_copy(link, fields) for link, fields in shared if "routes" in fields)


def _seen_metadata(seen: Sector, campaign: Campaign) -> Metadata | None:
    """Return an import's metadata without unseen polities. Its regions would map the unexplored."""
    if not (metadata := seen.metadata):
        return None
    codes = {*(polity.code for polity in seen.polities), *(system.allegiance for system in seen.systems)}
    public = replace(
        metadata,
        attributes={
            element: attributes
            for element, attributes in metadata.attributes.items()
            if not element.startswith("Allegiance ") or element.removeprefix("Allegiance ") in codes
        },
        elements=tuple(
            each for each in metadata.elements if not campaign.known or each.startswith("<Credits")
        ),
    )
    return None if public == Metadata() else public
