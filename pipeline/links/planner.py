"""A ship's way between two worlds: the fewest jumps, then the fewest parsecs."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.fuel import Refuel, refuelling
from pipeline.model.system import System

ABOARD = "aboard"  # the fuel of a jump from a world that has none for the ship


class RouteLimits(NamedTuple):
    jump: int
    avoid: frozenset[str] = frozenset()  # travel zones
    refuel: Refuel = "any"


class Leg(NamedTuple):
    start: System
    end: System
    parsecs: int
    fuel: str  # taken on at the start


def plan_route(
    start: System, end: System, ship: RouteLimits, system_at: Callable[[Position], System | None]
) -> list[Leg] | None:
    """The legs, or None if there is no way. Each stop on the way has fuel and is in no zone to avoid."""
    goal = end.place
    costs = {start.place: (0, 0)}
    before: dict[Position, System] = {}
    # A*, since a region may be far larger than the journey. No two entries have the same cost and place.
    queue = [((0, 0), start.place, (0, 0), start)]
    while queue:
        _, position, cost, system = heappop(queue)
        if position == goal:
            return _legs(system, before, ship)
        if cost != costs[position] or (position != start.place and not _is_stop(system, ship)):
            continue
        for dx, dy, parsecs in hexes.steps(position[0] & 1, ship.jump):
            beside, total = (position[0] + dx, position[1] + dy), (cost[0] + 1, cost[1] + parsecs)
            if (beside not in costs or total < costs[beside]) and (found := system_at(beside)):
                costs[beside], before[beside] = total, system
                left = hexes.distance(beside, goal)
                heappush(queue, ((total[0] - (-left // ship.jump), total[1] + left), beside, total, found))
    return None


def _is_stop(system: System, ship: RouteLimits) -> bool:
    return system.zone not in ship.avoid and refuelling(system, ship.refuel) is not None


def _legs(end: System, before: dict[Position, System], ship: RouteLimits) -> list[Leg]:
    stops = [end]
    while stops[-1].place in before:
        stops.append(before[stops[-1].place])
    return [
        Leg(one, other, hexes.distance(one.place, other.place), refuelling(one, ship.refuel) or ABOARD)
        for one, other in pairwise(reversed(stops))
    ]
