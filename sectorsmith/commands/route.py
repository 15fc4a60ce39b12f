"""`route`: a ship's way between two worlds."""

import sys
from typing import cast, get_args

from exporters.dossier.figures import counted
from pipeline import hexes, limits
from pipeline.errors import InputError, not_one_of
from pipeline.hexes import Position
from pipeline.links.planner import Leg, Ship, plan_route
from pipeline.memo import Memo
from pipeline.model.chart import JUMP_HOURS
from pipeline.model.fuel import Refuel
from pipeline.model.system import System
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.commands.lookup import area_reaching, cartographer_for, listed, locate
from sectorsmith.terminal import print_json, print_table


def run(
    campaign_options: CampaignOptions,
    start: str,
    end: str,
    jump: int | None,
    avoid: str,
    refuel: str,
    as_json: bool,
) -> int:
    """Print the route. Return 1 if there is none, and 0 if there is."""
    if refuel not in get_args(Refuel):
        raise InputError(f"--refuel: {not_one_of(refuel, get_args(Refuel))}")
    zones = frozenset(listed("--avoid", avoid, ("red", "amber")))
    cartographer = cartographer_for(campaign_options)
    ship = Ship(jump or cartographer.campaign.settings.network.jump, zones, cast(Refuel, refuel))
    ends = locate(cartographer, start), locate(cartographer, end)
    area = area_reaching(cartographer.campaign, ends)

    def system_in_area(position: Position) -> System | None:
        return (
            cartographer.system(position)
            if hexes.letter_of(position) in area.get(hexes.sector_of(position), "")
            else None
        )

    systems = Memo(system_in_area)
    first, last = systems[ends[0]], systems[ends[1]]
    if not (first and last):
        return _no_route(f"No route: {hexes.address(ends[bool(first)])} is empty.", None, as_json)
    if (legs := plan_route(first, last, ship, systems.__getitem__)) is not None:
        _print_route(legs, as_json)
        return 0
    longer = (ship._replace(jump=rating) for rating in range(ship.jump + 1, limits.JUMP + 1))
    needed = next((each.jump for each in longer if plan_route(first, last, each, systems.__getitem__)), None)
    advice = f"Jump-{needed} would give one." if needed else f"Not even jump-{limits.JUMP} gives one."
    return _no_route(
        f"No route from {first.title} to {last.title} at jump-{ship.jump}. {advice}", needed, as_json
    )


def _no_route(message: str, needed: int | None, as_json: bool) -> int:
    if as_json:
        print_json({"jumps": None, "parsecs": None, "hours": None, "legs": [], "jump_needed": needed})
    print(message, file=sys.stderr if as_json else sys.stdout)
    return 1


def _print_route(legs: list[Leg], as_json: bool) -> None:
    parsecs, hours = sum(leg.parsecs for leg in legs), JUMP_HOURS * len(legs)
    if as_json:
        records = [
            {"from": leg.start.address, "to": leg.end.address, "parsecs": leg.parsecs, "fuel": leg.fuel}
            for leg in legs
        ]
        print_json({"jumps": len(legs), "parsecs": parsecs, "hours": hours, "legs": records})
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


def _named(system: System) -> str:
    return f"{system.address} {system.name or ''}"


def _warning(system: System) -> str:
    return f"{system.zone} zone" if system.zone in ("amber", "red") else ""
