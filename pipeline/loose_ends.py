"""Edits that stand as written, but look like a slip: most often of one digit in a hex.

Entries of places are checked here too, since only the rolled sky can say whether they hold.
"""

from collections.abc import Iterator

from pipeline import hexes
from pipeline.campaign.campaign import Campaign
from pipeline.campaign.world_edits import WorldEdit
from pipeline.errors import InputError
from pipeline.hexes import Position
from pipeline.overlay.space import Space
from pipeline.polities.register import PolityRegister
from pipeline.sky.markets.prices import lack_of_market


def loose_ends(campaign: Campaign) -> Iterator[str]:
    """Yield a warning for each. A player's build, whose log may be public, says nothing of secrets.

    Raises InputError for an entry of history that cannot hold, whether or not a format would read it.
    """
    space = Space(campaign)
    if _has_own_history(campaign):
        from pipeline.history.historian import Historian

        Historian(space, PolityRegister(space))
    for what, position in dict.fromkeys(_references(campaign)):
        if not (space.occupied[position] or campaign.is_withheld(position)):
            yield f"{what} {hexes.address(position)}, which is empty. A [[world]] entry would fill it."
    for position, edit in campaign.worlds.items() if campaign.edition == "referee" else ():
        if not (space.was_occupied(position) or _describes_a_world(edit)):
            effect = "removes nothing" if edit.remove else "makes a new system there"
            yield f"{hexes.address(position)} was empty, so its [[world]] entry {effect}."
        elif edit.bodies and not edit.remove and not space.system(position).profile:
            yield f"the bodies of {hexes.address(position)} cannot be placed until its whole UWP is known."
    for stop in campaign.stops if campaign.edition == "referee" else campaign.stops_made:
        where = f"the stop in week {stop.week} is at {hexes.address(stop.position)}"
        if not space.occupied[stop.position]:
            yield f"{where}, which is empty. It stands as a stop in deep space."
        elif campaign.is_hidden(stop.position) and stop.week <= campaign.week:
            yield f"{where}, which is hidden, so the players see neither. Set hidden = false to show both."
    if campaign.edition == "referee":
        yield from dict.fromkeys(_idle_visits(space))
    if campaign.polities:
        yield from PolityRegister(space).doubts()


def refuse_bad_places(campaign: Campaign, checked: Campaign | None = None) -> None:
    """Raise InputError for a [[place]] entry that cannot hold, whether or not a format would read it.

    A system that is just as it was in `checked`, an earlier form of the campaign, is not rolled again.
    """
    space = Space(campaign)
    for position, entries in campaign.places.items():
        if checked and _system_inputs(checked, position) == _system_inputs(campaign, position):
            continue
        if not space.occupied[position]:
            raise InputError(f"{entries[0].origin}: at: {hexes.address(position)} is empty.")
        system = space.completed(space.system(position), ("details", "places"))
        for id_ in dict.fromkeys(entry.id or system.main_id for entry in entries if entry.edit.edits_surface):
            space.completed(system, ("details", "surfaces"), id_)


def _idle_visits(space: Space) -> Iterator[str]:
    for visit in space.campaign.visits:
        where = f"the [[visit]] of week {visit.entry.week} is at {hexes.address(visit.position)}"
        if not space.occupied[visit.position]:
            yield f"{where}, which is empty. A [[world]] entry would fill it."
        elif visit.entry.lot and (reason := lack_of_market(space.system(visit.position))):
            yield f"{where}, where its lots are not sold. {reason}"


def _has_own_history(campaign: Campaign) -> bool:
    return (
        any(each.entry.years_ago is not None for each in campaign.events)
        or any(edit.history for edit in campaign.worlds.values())
        or any(each.relations or each.founded is not None for each in campaign.polities)
    )


def _system_inputs(campaign: Campaign, position: Position) -> object:
    edits = [entry.edit for entry in campaign.places.get(position, ())]
    own = campaign.worlds.get(position), campaign.imported(position), edits
    return campaign.sky_inputs, campaign.sectors, campaign.subsectors, own


def _references(campaign: Campaign) -> Iterator[tuple[str, Position]]:
    is_referee = campaign.edition == "referee"
    routes = [(route.start, route.end) for route in campaign.added_routes if is_referee or not route.hidden]
    for ends in (*routes, *sorted(each[1:] for each in campaign.removed_routes)):
        yield from (("a route ends at", end) for end in ends)
    for polity in campaign.polities:
        if polity.capital and (is_referee or not polity.hidden):
            yield f"the capital of {polity.code} is", hexes.parse_position(polity.capital)
    for position, edit in campaign.worlds.items():
        if "owner" in edit.facts and (is_referee or not campaign.is_hidden(position)):
            yield f"the owner of {hexes.short_address(position, (0, 0))} is", edit.facts["owner"]


def _describes_a_world(edit: WorldEdit) -> bool:
    return bool("name" in edit.facts or edit.stars is not None or edit.bodies or edit.digits)
