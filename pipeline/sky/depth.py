"""The stages below a system's bodies: its places, their surfaces and their animals.

Their dice come from the system's depth key and not from the seed, so a frozen system keeps them. Each stage
imports what it needs, which keeps those modules out of a run that does not ask for them.
"""

from pipeline.dice import Dice
from pipeline.errors import blamed_on
from pipeline.model.animals import Fauna
from pipeline.model.places import Place
from pipeline.model.surface import packed
from pipeline.model.system import System
from pipeline.sky.names.styles import FRONTIER, Provinces, styles
from pipeline.sky.places.entries import NO_ENTRY
from pipeline.sky.systems import Roller
from pipeline.uwp import Profile

_KEY_SIDES = 2**96


def depth_key(system: System, world: Profile, dice: Dice, roller: Roller) -> str | None:
    """Return the local style of names and a one-way hash of the seed, such as `frontier:3fa9...`."""
    if not system.bodies:
        return None
    style = Provinces(roller.box).native(roller.position)
    return f"{style.name}:{dice.number('key', _KEY_SIDES) - 1:024x}"


def places(system: System, world: Profile, dice: Dice, roller: Roller) -> tuple[Place, ...]:
    from pipeline.sky.places.rolling import roll_places

    if not system.bodies:
        return ()

    def place_dice(place_id: str, part: str, reroll: int) -> Dice:
        return _dice(system, roller, place_id, part, reroll)

    return roll_places(system, place_dice, roller.rules.tables, styles()[_style(system)], roller.places)


def surfaces(system: System, world: Profile, dice: Dice, roller: Roller) -> dict[str, bytes]:
    """Return the surface that the roller asks for, or else those of the main world and inhabited places."""
    from pipeline.sky.surfaces.rolling import roll_surface

    rolled = {}
    for place in system.places:
        wanted = place.id == roller.surface_of if roller.surface_of else place.main or place.people
        if wanted and place.is_solid:
            _, origin, edit = roller.places.get(place.id, NO_ENTRY)
            dice = _dice(system, roller, place.id, "surface", edit.rerolls_of("surface"))
            with blamed_on(origin):
                replaced = (
                    f"{system.description or ''} {system.replaced_ground or ''}" if place.main else None
                )
                rolled[place.id] = packed(roll_surface(place, dice, _style(system), edit, replaced))
    return rolled


def animals(system: System, world: Profile, dice: Dice, roller: Roller) -> dict[str, Fauna]:
    living = [place for place in system.places if place.life == "abundant" and place.id in system.surfaces]
    return {place.id: _fauna(system, place, roller) for place in living}


def _fauna(system: System, place: Place, roller: Roller) -> Fauna:
    from pipeline.sky.animals.rolling import roll_fauna

    def animal_dice(name: str) -> Dice:
        reroll = roller.places.get(place.id, NO_ENTRY).edit.rerolls_of("animals")
        return _dice(system, roller, place.id, f"animals {name}", reroll)

    return roll_fauna(place, system.surface_of(place.id), animal_dice, roller.rules.tables)


def _dice(system: System, roller: Roller, place_id: str, part: str, reroll: int) -> Dice:
    return roller.box.keyed(system.depth_key or "", place_id, part, reroll)


def _style(system: System) -> str:
    """Any text will do for a key that was typed into a JSON, so it may name no style."""
    name = (system.depth_key or "").partition(":")[0]
    return name if name in styles() else FRONTIER
