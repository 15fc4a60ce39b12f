"""The likely owner of a world with a captive government."""

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.system import System
from pipeline.overlay.space import Space
from pipeline.polities.holdings import Holdings

_CAPTIVE = 6
_RANGE = 4
_PORTS, _LEAST_POPULATION = "ABC", 6


def likely_owner(system: System, space: Space, holdings: Holdings) -> Position | None:
    """The nearest free world with a good port, and at least as many people and as high a tech level.

    A polity's world is owned from within that polity. Of equally near worlds, the greatest is taken.
    """
    captive = system.profile
    if not captive or captive.government != _CAPTIVE:
        return None
    polity = holdings.members[system.place]
    candidates: list[tuple[int, int, Position]] = []
    (x, y), nearest = system.place, _RANGE
    for dx, dy, parsecs in hexes.steps(x & 1, _RANGE):
        if parsecs > nearest:
            break
        position = x + dx, y + dy
        if not (found := space.glimpses[position]) or space.campaign.is_shut_out(position):
            continue
        world = found.profile
        is_able = world.port in _PORTS and world.population >= max(_LEAST_POPULATION, captive.population)
        is_free = world.government != _CAPTIVE and found.zone != "red"
        if (
            is_able
            and is_free
            and world.tech >= captive.tech
            and polity in (None, holdings.members[position])
        ):
            candidates.append((world.population, world.tech, position))
            nearest = parsecs
    return max(candidates)[2] if candidates else None
