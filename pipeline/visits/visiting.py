"""Assembling a visit from its parts, and taking out of it what the players may not see."""

from pipeline import hexes
from pipeline.campaign.campaign import Campaign
from pipeline.charting import Cartographer
from pipeline.errors import InputError
from pipeline.facts.visibility import ALL_FIELDS, public_copy
from pipeline.hexes import Position
from pipeline.model.system import System
from pipeline.model.visit import Visit
from pipeline.secrecy.redaction import is_fully_known
from pipeline.sky.sky import Sky
from pipeline.tracing import Roll, VisitTracingBox
from pipeline.visits.encounters.people import encounter_parts
from pipeline.visits.market import market_parts


def visit(cartographer: Cartographer, position: Position, week: int | None = None) -> Visit:
    """Return a week at a world, in the campaign's edition. The default week is the present one.

    Raises InputError for an empty hex, and in the player's edition for a world that is not fully known.
    """
    campaign = cartographer.campaign
    system = visited_system(cartographer, position)
    week = campaign.week if week is None else week
    whole = Visit(
        position=position,
        name=system.name,
        week=week,
        **market_parts(cartographer, system, week),
        **encounter_parts(cartographer, position, week),
    )
    return public_copy(whole, ALL_FIELDS) if campaign.edition == "player" else whole


def rolls_behind_visit(campaign: Campaign, position: Position, week: int) -> list[Roll]:
    """Return each roll made for a visit's market, traffic, patrons, ships and rumours."""
    box = VisitTracingBox(campaign.seed, position)
    visit(Cartographer(campaign, Sky(box, campaign.rules, campaign.own_names)), position, week)
    return box.rolls()


def can_visit(cartographer: Cartographer, position: Position) -> bool:
    """Return whether the hex has a system that this edition has visits for."""
    campaign = cartographer.campaign
    return cartographer.space.occupied[position] and (
        campaign.edition == "referee" or is_fully_known(campaign, position)
    )


def visited_system(cartographer: Cartographer, position: Position) -> System:
    """Return the system without its details. Raises InputError that says why it cannot be visited."""
    if not (system := cartographer.system(position)):
        raise InputError(f"{hexes.address(position)} is empty: there is no world there to visit or trade at.")
    if not can_visit(cartographer, position):
        raise InputError(
            f"the players do not know {system.title} fully. A [[stop]] there, or a [[known]] entry without "
            '"fields", would give them its visits.'
        )
    return system
