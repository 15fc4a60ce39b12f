"""Edits that stand as written, but look like a slip: most often of one digit in a hex."""

from collections.abc import Iterator

from pipeline import hexes
from pipeline.campaign.campaign import Campaign
from pipeline.campaign.edits import WorldEdit
from pipeline.hexes import Position
from pipeline.overlay.space import Space
from pipeline.polities.edits import PolityEdits
from pipeline.polities.territories import Territories
from pipeline.uwp import POSITIONS


def loose_ends(campaign: Campaign) -> Iterator[str]:
    space = Space(campaign)
    for what, position in dict.fromkeys(_references(campaign)):
        if not (space.occupied[position] or campaign.is_removed(position)):
            yield f"{what} {hexes.address(position)}, which is empty. A [[world]] entry would fill it."
    # In the player's edition a hidden system is a removed one, of which there is nothing to say.
    for position, edit in campaign.worlds.items() if campaign.edition == "referee" else ():
        if not (space.was_occupied(position) or _describes_a_world(edit)):
            effect = "removes nothing" if edit.remove else "makes a new system there"
            yield f"{hexes.address(position)} was empty, so its [[world]] entry {effect}."
        elif edit.bodies and not edit.remove and not space.system(position).profile:
            yield f"the bodies of {hexes.address(position)} cannot be placed until its whole UWP is known."
    if campaign.polities:
        yield from PolityEdits(campaign, Territories(space)).doubts()


def _references(campaign: Campaign) -> Iterator[tuple[str, Position]]:
    routes = [(route.start, route.end) for route in campaign.added_routes]
    for ends in (*routes, *sorted(each[1:] for each in campaign.removed_routes)):
        yield from (("a route ends at", end) for end in ends)
    for polity in campaign.polities:
        if polity.capital:
            yield f"the capital of {polity.code} is", hexes.parse_position(polity.capital)
    for world in campaign.worlds.values():
        if world.owner:
            yield f"the owner of {world.hex} is", hexes.parse_position(world.owner)


def _describes_a_world(edit: WorldEdit) -> bool:
    return any(getattr(edit, fact) is not None for fact in ("name", "stars", "bodies", *POSITIONS))
