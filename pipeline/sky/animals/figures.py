"""The contents of figures.toml and words.toml."""

from functools import cache

from msgspec import Struct, convert

from pipeline.bundled import bundled


class _Data(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class DietModifiers(_Data, frozen=True):
    weapons: int
    armour: int


class Habitat(_Data, frozen=True):
    subtype: int
    size: int
    terrains: tuple[str, ...]


class Subtype(_Data, frozen=True):
    speed: tuple[int, int]
    attacks: str
    flees: str
    skills: tuple[str, ...] = ()
    strength: int = 0
    dexterity: int = 0
    either: int = 0
    endurance: int = 0
    instinct: int = 0
    pack: int = 0


class AnimalFigures(_Data, frozen=True):
    sizes: list[tuple[int, int, int]]
    appearing: list[tuple[int, str]]
    diets: dict[str, DietModifiers]
    habitats: dict[str, Habitat]
    subtypes: dict[str, Subtype]


class AnimalWords(_Data, frozen=True):
    limbs: list[str]
    traits: list[str]
    coverings: list[str]
    heavy_coverings: list[str]
    looks: list[str]
    nouns: dict[str, list[str]]
    events: dict[str, list[str]]


@cache
def figures() -> AnimalFigures:
    return convert(bundled(__package__, "figures.toml"), AnimalFigures)


@cache
def words() -> AnimalWords:
    return convert(bundled(__package__, "words.toml"), AnimalWords)
