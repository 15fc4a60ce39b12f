"""The owner of a world with a captive government."""

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.system import System
from pipeline.overlay.space import Space
from pipeline.polities.register import PolityRegister
from pipeline.uwp import CAPTIVE_GOVERNMENT

_RANGE = 4
_PORTS, _LEAST_POPULATION = "ABC", 6


def owner_of(system: System, space: Space, polities: PolityRegister) -> Position | None:
    """Return the owner that an edit or a file gives, or else the likely one."""
    campaign = space.campaign
    if not (owner := system.owner):
        return _likely_owner(system, space, polities) if space.may_roll(system.place) else None
    # A hidden system owns only what the referee has given it, by an edit or in the file that hides it.
    is_entered = "owner" in campaign.edit_at(system.place).facts
    is_hidden_in_file = (filed := campaign.imported(owner)) and filed.hidden
    is_lost = campaign.is_hidden(owner) and not (is_entered or is_hidden_in_file)
    return None if is_lost or campaign.is_removed(owner) else owner


def _likely_owner(system: System, space: Space, polities: PolityRegister) -> Position | None:
    """Return the nearest free world with a good port, and at least the people and the tech level.

    A polity's world is owned from within that polity. Of equally near worlds, the greatest is taken.
    """
    captive = system.profile
    if not captive or captive.government != CAPTIVE_GOVERNMENT:
        return None
    polity = polities.members[system.place]
    candidates: list[tuple[int, int, Position]] = []
    (x, y), nearest = system.place, _RANGE
    for dx, dy, parsecs in hexes.steps(x & 1, _RANGE):
        if parsecs > nearest:
            break
        position = x + dx, y + dy
        if not (found := space.public_worlds[position]) or space.campaign.is_shut_out(position):
            continue
        world = found.profile
        is_able = world.port in _PORTS and world.population >= max(_LEAST_POPULATION, captive.population)
        is_free = world.government != CAPTIVE_GOVERNMENT and found.zone != "red"
        if (
            is_able
            and is_free
            and world.tech >= captive.tech
            and polity in (None, polities.members[position])
        ):
            candidates.append((world.population, world.tech, position))
            nearest = parsecs
    return max(candidates)[2] if candidates else None
