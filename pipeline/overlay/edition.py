"""The player's edition. Hidden systems go before links are made, and all else before any exporter runs."""

from typing import Any, TypeVar, get_args

from msgspec.structs import replace

from pipeline.campaign.campaign import Campaign
from pipeline.campaign.edits import KnownField, WorldEdit
from pipeline.hexes import Position
from pipeline.memo import Memo
from pipeline.model.chart import Chart, Metadata, Route, TradePair
from pipeline.model.notation import COLUMN
from pipeline.model.system import System
from pipeline.uwp import POSITIONS, UNKNOWN_UWP

C = TypeVar("C", bound=Chart)

SAFE_SEED_LENGTH = 16
_EVERYTHING = frozenset({"everything", *get_args(KnownField)})
# The facts that each field reveals, where that is not just the fact of its own name.
_REVEALS = {
    "name": ("name",),
    "uwp": ("tech", "trade_codes", "climate"),
    "tech": ("tech",),
    "pbg": ("pbg", "worlds"),
    "bodies": ("bodies", "travel", "oddities", "pbg", "worlds"),
    **{fact: (fact,) for fact in ("bases", "zone", "trade_codes", "allegiance", "description", "note")},
}


def for_players(campaign: Campaign) -> Campaign:
    """The campaign with its hidden systems removed."""
    worlds = dict(campaign.worlds)
    for source in campaign.sources.values():
        for system in source.sector.systems:
            if system.hidden and campaign.source_at(system.place) is source:
                edit = worlds.get(system.place) or WorldEdit(system.address)
                worlds[system.place] = edit if edit.hidden is False else replace(edit, hidden=True)
    for position, edit in worlds.items():
        if edit.hidden or edit.remove:
            worlds[position] = WorldEdit(edit.hex, remove=True)
        elif edit.bases:  # before the importance is worked out from them
            worlds[position] = replace(edit, bases=_without_pirates(edit.bases))
    warnings = campaign.warnings
    if len(campaign.seed) < SAFE_SEED_LENGTH:
        warnings += (
            f"the seed is short enough for players to guess, and all that is rolled follows from it. "
            f"A safe one has at least {SAFE_SEED_LENGTH} random characters.",
        )
    return replace(campaign, edition="player", worlds=worlds, warnings=warnings)


def as_players_see(chart: C, campaign: Campaign) -> C:
    """The chart without its secrets, and without what `[[known]]` leaves unknown."""
    known = Memo[Position, frozenset[str]](lambda position: fields_known(campaign, position))

    def where_known(positions: tuple[Position, ...]) -> tuple[Position, ...]:
        return tuple(position for position in positions if "allegiance" in known[position])

    def is_known(link: Route | TradePair) -> bool:
        return "routes" in known[link.start] and "routes" in known[link.end]

    systems = tuple(_seen(system, known) for system in chart.systems)
    codes = {system.allegiance for system in systems}
    polities = [
        replace(
            polity,
            hexes=where_known(polity.hexes),
            beyond=where_known(polity.beyond),
            capital=polity.capital if polity.capital and "allegiance" in known[polity.capital] else None,
            borders=() if campaign.known else polity.borders,
        )
        for polity in chart.polities
    ]
    return replace(
        chart,
        edition="player",
        systems=systems,
        polities=tuple(polity for polity in polities if polity.hexes or polity.code in codes),
        routes=tuple(
            route
            if "allegiance" in known[route.start] & known[route.end]
            else replace(route, allegiance=None)
            for route in filter(is_known, chart.routes)
        ),
        trade=tuple(filter(is_known, chart.trade)),
        labels=tuple(label for label in chart.labels if known[label.place]),
        far_names=tuple(
            (position, name) for position, name in chart.far_names if known[position] >= {"name", "routes"}
        ),
    )


def public_metadata(metadata: Metadata, campaign: Campaign) -> Metadata | None:
    """An import's comments may hold anything, and its regions map the unexplored. Its credits stay."""
    elements = tuple(each for each in metadata.elements if not campaign.known or each.startswith("<Credits"))
    public = replace(metadata, comments=(), elements=elements)
    return None if public == Metadata() else public


def fields_known(campaign: Campaign, position: Position) -> frozenset[str]:
    if not campaign.known:
        return _EVERYTHING
    entries = [entry.fields for entry in campaign.known if entry.covers(position)]
    return frozenset().union(*(_EVERYTHING if fields is None else fields for fields in entries))


def _seen(system: System, known: Memo[Position, frozenset[str]]) -> System:
    fields = known[system.place]
    if "everything" in fields:
        # A column that we do not understand may well be the referee's notes.
        verbatim = {
            key: text
            for key, text in system.verbatim.items()
            if not key.startswith(COLUMN) and not (key == "bases" and "pirate" in system.bases)
        }
        owner = system.owner if system.owner and known[system.owner] else None
        bases = _without_pirates(system.bases)
        return replace(system, bases=bases, owner=owner, secret=None, hook=None, verbatim=verbatim)
    digits = list(system.uwp if "uwp" in fields else UNKNOWN_UWP)
    for fact in fields & POSITIONS.keys():
        digits[POSITIONS[fact]] = system.uwp[POSITIONS[fact]]
    facts: dict[str, Any] = {
        fact: getattr(system, fact) for field in fields for fact in _REVEALS.get(field, ())
    }
    facts["bases"] = _without_pirates(facts.get("bases", ()))
    if "trade_codes" in fields and "uwp" not in fields:
        facts["verbatim"] = {"trade_codes": " ".join(system.trade_codes)}
    return System(
        place=system.place, uwp="".join(digits), stars=system.stars, zones_au=system.zones_au, **facts
    )


def _without_pirates(bases: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(base for base in bases if base != "pirate")
