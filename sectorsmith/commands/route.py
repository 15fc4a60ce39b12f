"""`route`: a ship's way through two or more worlds, and what it costs."""

import sys
from collections.abc import Sequence
from itertools import pairwise
from typing import get_args

from exporters.dossier.figures import counted, money
from pipeline import hexes, limits
from pipeline.errors import InputError, not_one_of
from pipeline.hexes import Position
from pipeline.links.planner import ABOARD, Leg, RouteLimits, plan_route
from pipeline.memo import Memo
from pipeline.model.chart import JUMP_HOURS
from pipeline.model.fuel import Refuel
from pipeline.model.market import Costs
from pipeline.model.records import record_of
from pipeline.model.system import System
from pipeline.model.voyage import WEEKS_A_JUMP, Ship
from pipeline.visits.trading import leg_costs
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.commands.lookup import area_reaching, cartographer_for, listed, locate_or_ship, ship_with
from sectorsmith.terminal import print_json, print_table, warn


def run(
    campaign_options: CampaignOptions,
    worlds: Sequence[str],
    jump: int | None,
    avoid: str,
    refuel: str | None,
    as_json: bool,
) -> int:
    """Print the route, from the ship if only one world is given. Return 1 if there is none, or else 0."""
    if refuel not in (None, *get_args(Refuel)):
        raise InputError(f"--refuel: {not_one_of(refuel, get_args(Refuel))}")
    zones = frozenset(listed("--avoid", avoid, ("red", "amber")))
    cartographer = cartographer_for(campaign_options)
    campaign = cartographer.campaign
    ship = ship_with(campaign, jump=jump, refuel=refuel)
    wanted = RouteLimits(ship.jump, zones, ship.refuel)
    if len(worlds) == 1 and not campaign.stops_made:
        raise InputError("name a second world, or add a [[stop]] for the route to start from.")
    positions = [locate_or_ship(cartographer, each) for each in (worlds if worlds[1:] else [None, *worlds])]
    area = area_reaching(campaign, positions)

    def system_in_area(position: Position) -> System | None:
        is_inside = hexes.letter_of(position) in area.get(hexes.sector_of(position), "")
        return cartographer.system(position) if is_inside else None

    systems = Memo(system_in_area)
    if empty := [position for position in positions if not systems[position]]:
        return _no_route(f"No route: {hexes.address(empty[0])} is empty.", None, as_json)
    stages = list(pairwise(filter(None, map(systems.__getitem__, positions))))

    def plans(rating: int) -> list[list[Leg] | None]:
        return [plan_route(*ends, wanted._replace(jump=rating), systems.__getitem__) for ends in stages]

    if None not in (found := plans(ship.jump)):
        legs = [leg for stage in found for leg in stage or ()]
        _print_route(legs, [leg_costs(campaign, leg) for leg in legs], ship, as_json)
        return 0
    first, last = stages[found.index(None)]
    needed = next((each for each in range(ship.jump + 1, limits.JUMP + 1) if None not in plans(each)), None)
    advice = f"Jump-{needed} would give one." if needed else f"Not even jump-{limits.JUMP} gives one."
    return _no_route(
        f"No route from {first.title} to {last.title} at jump-{ship.jump}. {advice}", needed, as_json
    )


def _no_route(message: str, needed: int | None, as_json: bool) -> int:
    if as_json:
        print_json({"jumps": None, "parsecs": None, "hours": None, "legs": [], "jump_needed": needed})
    print(message, file=sys.stderr if as_json else sys.stdout)
    return 1


def _print_route(legs: list[Leg], costs: list[Costs], ship: Ship, as_json: bool) -> None:
    parsecs, hours, weeks = sum(leg.parsecs for leg in legs), JUMP_HOURS * len(legs), WEEKS_A_JUMP * len(legs)
    whole = Costs(*(sum(getattr(each, part) for each in costs) for part in Costs.__struct_fields__))
    warn(
        f"{leg.start.title} has no fuel that the ship can use, so it must arrive with enough to leave."
        for leg in legs[1:]
        if leg.fuel == ABOARD
    )
    if as_json:
        records = [
            {"from": leg.start.address, "to": leg.end.address, "parsecs": leg.parsecs, "fuel": leg.fuel}
            | {"cost": cost.total}
            for leg, cost in zip(legs, costs, strict=True)
        ]
        totals = {"weeks": weeks, "cost": whole.total, "costs": record_of(whole)}
        print_json({"jumps": len(legs), "parsecs": parsecs, "hours": hours, "legs": records} | totals)
        return
    if legs:
        rows = [
            (
                number,
                _named(leg.start),
                _named(leg.end),
                leg.parsecs,
                leg.fuel,
                leg.end.uwp,
                _warning(leg.end),
            )
            for number, leg in enumerate(legs, 1)
        ]
        print_table(("Jump", "From", "To", "Parsecs", "Fuel before leaving", "Arrives at", ""), rows)
    time = f"about {hours:,} hours ({round(hours / 24)} days) in jump"
    print(f"{counted(len(legs), 'jump')}, {counted(parsecs, 'parsec')}: {time}.")
    if legs:
        print(
            f"With a week in each port, {weeks} weeks cost {ship.name or f'a {ship.tons:,}-ton ship'} "
            f"{money(whole.total)}: fuel {money(whole.fuel)}, berths {money(whole.berth)}, "
            f"upkeep {money(whole.upkeep)}."
        )


def _named(system: System) -> str:
    return f"{system.address} {system.name or ''}"


def _warning(system: System) -> str:
    return f"{system.zone} zone" if system.warning_zone else ""
