"""One animal, by the five steps of the SRD."""

from collections.abc import Mapping
from typing import cast

from msgspec import Struct

from pipeline.dice import Dice
from pipeline.model.animals import Animal, Diet, Movement, Weapon
from pipeline.sky.animals.figures import Subtype, figures, words
from pipeline.tables import Table

_HUMAN_SPEED_M = 6
_BASIC_SKILLS = ("athletics", "recon", "survival")
_HEAVY_ARMOUR = 5


class Described(Struct, frozen=True):
    """What a world's description has already said of an animal."""

    look: str | None = None
    subtype: str | None = None
    movement: Movement | None = None
    least_size: int = 1
    least_armour: int = 0


def roll_animal(
    habitat: str,
    diet: Diet,
    described: Described,
    coverings: list[str],
    dice: Dice,
    tables: Mapping[str, Table],
) -> Animal:
    """Return an animal of this diet, named by a bare noun, with one of its world's `coverings`."""
    ground, sizes, ruling = figures().habitats[habitat], figures().sizes, "the description says so"
    moving = dice.consult(tables[f"animal_movement_{habitat.replace('-', '_')}"])
    if described.movement and not moving.startswith(described.movement):
        moving = dice.ruled(moving, described.movement, ruling)
    movement, size_modifier = _with_bonus(moving)
    subtype = dice.consult(tables[f"{diet}_subtype"], habitat=ground.subtype)
    subtype = dice.ruled(subtype, described.subtype or subtype, ruling)
    traits = figures().subtypes[subtype]

    size = min(max(dice.roll("size", 2, habitat=ground.size, movement=size_modifier), 1), len(sizes))
    size = dice.ruled(size, max(size, described.least_size), ruling)
    kg, body_dice, dexterity_dice = sizes[size - 1]
    to_strength = traits.either if traits.either and dice.number("strong or quick", 2) == 1 else 0
    unrolled = 0 if body_dice else size
    strength = dice.roll("strength", body_dice, base=unrolled, subtype=traits.strength + to_strength)
    pack = max(0, dice.roll("pack", 2, subtype=traits.pack))
    flight = -2 * (movement == "flyer")
    armour = dice.consult(
        tables["animal_armour"], base=-7, size=size, diet=figures().diets[diet].armour, flight=flight
    )
    armour = dice.ruled(armour, max(armour, described.least_armour), ruling)
    return Animal(
        name=dice.choose("noun", words().nouns.get(movement) or words().nouns[subtype]),
        diet=diet,
        subtype=subtype,
        movement=cast(Movement, movement),
        kg=kg,
        strength=strength,
        dexterity=dice.roll(
            "dexterity", dexterity_dice, subtype=traits.dexterity + traits.either - to_strength
        ),
        endurance=dice.roll("endurance", body_dice, base=unrolled, subtype=traits.endurance),
        intelligence=dice.number("intelligence", 2) - 1,
        instinct=dice.roll("instinct", 2, subtype=traits.instinct),
        pack=pack,
        appearing=[number for least, number in figures().appearing if pack >= least][-1],
        skills=_skills(traits, dice),
        weapons=_weapons(diet, strength, dice, tables),
        covering=dice.choose("covering", words().heavy_coverings if armour >= _HEAVY_ARMOUR else coverings),
        armour=armour,
        speed_m=_HUMAN_SPEED_M * max(dice.roll("speed", 1, subtype=traits.speed[0]), traits.speed[1]),
        attacks=traits.attacks,
        flees=traits.flees,
    )


def _with_bonus(result: str) -> tuple[str, int]:
    """Split a table's result such as `claws +1`."""
    word, _, bonus = result.partition(" ")
    return word, int(bonus or 0)


def _weapons(diet: Diet, strength: int, dice: Dice, tables: Mapping[str, Table]) -> tuple[Weapon, ...]:
    rolled = dice.consult(tables["animal_weapons"], diet=figures().diets[diet].weapons)
    bonuses = dict(map(_with_bonus, rolled.split(", ")))
    if diet == "scavenger":
        bonuses.setdefault("teeth", 0)
    # One die for each ten points of strength, or part of ten.
    return tuple(Weapon(name, (strength + 9) // 10 + bonus) for name, bonus in bonuses.items())


def _skills(traits: Subtype, dice: Dice) -> dict[str, int]:
    """Share out 1D6 ranks, of which the subtype's own skills get the first."""
    levels = dict.fromkeys((*_BASIC_SKILLS, *traits.skills), 0)
    for rank in range(dice.roll("skill ranks", 1)):
        own = traits.skills[rank : rank + 1]
        skill = own[0] if own else dice.choose("skill", (*_BASIC_SKILLS, "natural weapons"))
        levels[skill] = levels.get(skill, 0) + 1
    return dict(sorted(levels.items()))
