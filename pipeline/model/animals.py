"""Animals and their encounter tables, in the terms of the Cepheus Engine."""

from typing import Literal

from msgspec import Struct

Diet = Literal["herbivore", "omnivore", "carnivore", "scavenger"]
Movement = Literal["walker", "flyer", "swimmer", "amphibian"]


class Weapon(Struct, frozen=True):
    name: str
    dice: int  # of damage, in D6


class Animal(Struct, frozen=True, kw_only=True):
    name: str
    diet: Diet
    subtype: str  # how it feeds, such as `grazer` or `pouncer`
    movement: Movement
    kg: int
    strength: int
    dexterity: int
    endurance: int
    intelligence: int
    instinct: int
    pack: int
    appearing: str  # the dice for how many are met, such as `2D6`
    skills: dict[str, int]
    weapons: tuple[Weapon, ...]
    covering: str  # such as `fur`
    armour: int
    speed_m: int  # in one minor action
    attacks: str  # the 2D6 roll on which it does so when disturbed, or the circumstance
    flees: str


class Encounter(Struct, frozen=True):
    """One row of a table, which has either an animal or an event."""

    roll: int  # on 2D6
    animal: Animal | None = None
    event: str | None = None


class EncounterTable(Struct, frozen=True):
    habitat: str  # one of the Cepheus Engine's terrains, such as `forest`
    terrains: tuple[str, ...]  # of the world's map, where it is used; none for a shore or a riverbank
    rows: tuple[Encounter, ...]


class Fauna(Struct, frozen=True):
    """The animals of one living world."""

    theme: str  # a sentence on what they all have in common
    tables: tuple[EncounterTable, ...]
