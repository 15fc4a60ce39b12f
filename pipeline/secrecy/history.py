"""The history that the players may see. Nothing in it names a world or a polity that they do not know."""

from collections.abc import Callable

from msgspec.structs import replace

from pipeline.facts.visibility import ALL_FIELDS, Fields, public_copy
from pipeline.hexes import Position
from pipeline.model.history import (
    Event,
    History,
    PolityHistory,
    Transfer,
    WorldHistory,
    in_order,
    named_positions,
)
from pipeline.model.system import is_aligned

# What an event of each kind gives away of the world where it happened, besides its name.
_TELLS = {
    "zone": {"zone", "zone_reason"},
    "base": {"bases"},
    "capture": {"uwp"},
    "revolution": {"uwp"},
    "civil-war": {"uwp"},
}
_NAMED = {"history", "name"}


def seen_history(
    history: History, known: Callable[[Position], Fields], codes_on_map: set[str], is_all_known: bool
) -> History:
    """Return the history without its secrets, and without what `[[known]]` leaves unknown.

    `known` gives the fields known of a hex, and `codes_on_map` are those of the polities that players see.
    The contested hexes must already be only those that they know.
    """
    public = [each for each in history.polities if not each.hidden]
    codes = {each.code for each in public if is_all_known or each.code in codes_on_map}
    events = [each for each in history.events if not each.hidden]
    # A state is also known by a known world that it once held.
    moves = (each for event in events for each in event.transfers if each.position in history.by_position)
    codes.update(each.code for each in moves if _is_known_move(each, known))

    seen: dict[str, Event] = {}
    for event in events:
        if shown := _seen_event(event, known, codes):
            seen[event.id] = replace(shown, causes=tuple(each for each in shown.causes if each in seen))
    contests = (
        replace(each, claimants=tuple(code for code in each.claimants if code in codes))
        for each in history.contested
        if not each.hidden
    )
    result = replace(
        history,
        worlds=tuple(_seen_world(each, known, codes) for each in history.worlds if not each.hidden),
        events=in_order(seen.values()),
        contested=tuple(each for each in contests if each.claimants),
        polities=tuple(
            _seen_polity(each, ALL_FIELDS if is_all_known else None, known, codes, seen)
            for each in public
            if each.code in codes
        ),
    )
    result = _without_unnamed_polities(result, codes_on_map)
    named = named_positions(result)
    return replace(
        result, names=tuple(each for each in history.names if each[0] in named and "name" in known(each[0]))
    )


def _is_known_move(transfer: Transfer, known: Callable[[Position], Fields]) -> bool:
    return known(transfer.position) >= {"history", "allegiance"}


def _seen_event(event: Event, known: Callable[[Position], Fields], codes: set[str]) -> Event | None:
    """Return the event if all that it tells of is known. If only some transfers are, return those alone."""
    moves = tuple(
        each
        for each in event.transfers
        if _is_known_move(each, known) and (each.code in codes or not is_aligned(each.code))
    )
    required = _NAMED | {"allegiance"} if event.polities else _NAMED
    if (
        len(moves) == len(event.transfers)
        and all(known(each) >= required for each in event.worlds)
        and all(known(each) >= _TELLS.get(event.kind, set()) for each in event.worlds[:1])
        and codes.issuperset(event.polities)
    ):
        return public_copy(event, ALL_FIELDS)
    if not moves:
        return None
    gainers = tuple(dict.fromkeys(each.code for each in moves if is_aligned(each.code)))
    return Event(
        id=event.id,
        years_ago=event.years_ago,
        kind="accession" if gainers else "secession",
        text="A new flag is raised. The rest of the story is not known."
        if gainers
        else "The old flag comes down. The rest of the story is not known.",
        polities=gainers,
        transfers=moves,
    )


def _seen_world(world: WorldHistory, known: Callable[[Position], Fields], codes: set[str]) -> WorldHistory:
    fields = known(world.position)
    seen = public_copy(world, fields)
    return replace(
        seen,
        mother=seen.mother if seen.mother and known(seen.mother) >= _NAMED else None,
        joined=seen.joined if "allegiance" in fields else None,
        first_allegiance=seen.first_allegiance if "allegiance" in fields else None,
        factions=tuple(each for each in seen.factions if each.polity is None or each.polity in codes),
    )


def _seen_polity(
    polity: PolityHistory,
    fields: Fields | None,
    known: Callable[[Position], Fields],
    codes: set[str],
    events: dict[str, Event],
) -> PolityHistory:
    """Return what is known of a polity: `fields`, or without them those known at its capital."""
    at_capital = known(polity.capital) if polity.capital else frozenset()
    seen = public_copy(polity, fields or at_capital)
    aims = (each for each in seen.aims if codes.issuperset(each.polities))
    return replace(
        seen,
        capital=seen.capital if "allegiance" in at_capital else None,
        aims=tuple(each for each in aims if all("name" in known(at) for at in each.worlds)),
        relations=tuple(
            replace(each, event=each.event if each.event in events else None)
            for each in seen.relations
            if each.code in codes
        ),
    )


def _without_unnamed_polities(history: History, codes_on_map: set[str]) -> History:
    """Return the history without the polities that only a secret had brought into it."""
    named = {*codes_on_map, *(code for each in history.events for code in each.polities)}
    named.update(move.code for each in history.events for move in each.transfers)
    named.update(code for each in history.contested for code in each.claimants)
    named.update(each.polity or "" for world in history.worlds for each in world.factions)
    for polity in history.polities:
        if polity.code in codes_on_map:
            named.update(each.code for each in polity.relations)
            named.update(code for aim in polity.aims for code in aim.polities)
    return replace(history, polities=tuple(each for each in history.polities if each.code in named))
