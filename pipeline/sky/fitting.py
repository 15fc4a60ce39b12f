"""Rolling for an imported system, so that the dice never contradict its file.

Each roll is first made as for any other system, and stands unless the file says otherwise.
"""

import re
from collections.abc import Callable, Mapping
from functools import partial

from pipeline.dice import Dice
from pipeline.model.stars import Star
from pipeline.model.system import System
from pipeline.sky.bodies.placing import with_bodies
from pipeline.sky.bodies.stated import agrees, has_a_home, is_sun, stated_of
from pipeline.sky.prose.writing import describe
from pipeline.sky.stars.making_room import with_room
from pipeline.tables import Table
from pipeline.uwp import Profile

_TRIES = 12
_HOMEWORLD = re.compile(r"(?:\(.+\)|\[.+\])[0-9W?]?")
# The words by which a description says that the people came from elsewhere, or that little else lives there.
_OF_A_COLONY = re.compile(
    r"\b(?:colon(?:y|ists)|settlers|founders|first (?:landing|ship)|barely left the sea)"
)


def fitting_stars(
    system: System, profile: Profile, roll: Callable[[], tuple[Star, ...]], dice: Dice
) -> tuple[Star, ...]:
    """Return the stars that `roll` gives, with a sun if the file allows one, and room round it."""
    stated, stars = stated_of(system, profile), roll()
    for _ in range(_TRIES if stated.needs_a_sun and not system.stars else 0):
        if any(map(is_sun, stars)):
            break
        dice.ruled("no living star", "another roll", "the file's codes need a sun")
        stars = roll()
    sun = next(filter(is_sun, stars), None)
    return with_room(stars, sun, partial(has_a_home, profile=profile, stated=stated), dice) if sun else stars


def with_fitting_bodies(
    system: System, profile: Profile, marks_moons: bool, dice: Dice, tables: Mapping[str, Table]
) -> System:
    """Return the system with bodies that agree with its trade codes and remarks.

    With `marks_moons`, a main world that is not marked as a moon is a planet.
    """
    stated, placed = stated_of(system, profile), with_bodies(system, dice, tables)
    main = placed.main_body
    if main and agrees(main, system.stars, stated) and (stated.moon or not (marks_moons and main.moon_of)):
        return placed
    dice.ruled("the first layout", "a second", "the main world must be as its file says, under a living star")
    return with_bodies(system, dice, tables, stated=stated)


def fitting_description(system: System, dice: Dice) -> str:
    """Return a description, written again while it calls a race's homeworld a colony."""
    text = describe(system, dice)
    for _ in range(_TRIES if any(map(_HOMEWORLD.fullmatch, system.remarks)) else 0):
        if not _OF_A_COLONY.search(text):
            break
        dice.ruled("a colony", "another text", "the file says that this is a homeworld")
        text = describe(system, dice)
    return text
