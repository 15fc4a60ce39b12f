"""The contents of figures.toml, and what a description's words settle."""

from functools import cache
from math import inf
from typing import cast

from msgspec import Struct, convert

from pipeline.bundled import bundled
from pipeline.dice import Dice
from pipeline.model.places import Crust, FacilityKind
from pipeline.sky.prose.claims import claims_of


class AirClass(Struct, frozen=True, forbid_unknown_fields=True):
    pressure: tuple[float, float]
    swing: float
    gear: str | None = None


class Choice(Struct, frozen=True, forbid_unknown_fields=True):
    options: list[str]
    under: float = inf


class Use(Struct, frozen=True, forbid_unknown_fields=True):
    needs: int
    digits: tuple[int, int]
    names: list[str]


class PlaceClaims(Struct, frozen=True, forbid_unknown_fields=True):
    """What a main world's description has already told the players about its system's places."""

    taint: str | None = None
    gases: str | None = None
    belt_crust: Crust | None = None  # of a main world that is a belt
    moon_colour: str | None = None  # of the main world's one moon
    giant_colour: str | None = None  # of the system's one gas giant
    belts_unworked: bool = False


class PlaceFigures(Struct, frozen=True, forbid_unknown_fields=True):
    air: list[AirClass]
    amounts: dict[str, tuple[int, int]]
    choices: dict[str, list[Choice]]
    uses: dict[FacilityKind, Use]
    bases: dict[str, tuple[FacilityKind, str]]
    claimed: dict[str, dict[str, str]]


@cache
def figures() -> PlaceFigures:
    return convert(bundled(__package__, "figures.toml"), PlaceFigures)


def air_class(atmosphere: int) -> AirClass:
    classes = figures().air
    return classes[min(atmosphere, len(classes) - 1)]


def pick(dice: Dice, choice: str, kelvin: int) -> str:
    """Return one of the options that the named choice has for this temperature."""
    row = next(row for row in figures().choices[choice] if kelvin < row.under)
    return dice.choose(choice.replace("-", " "), row.options)


def place_claims(description: str | None) -> PlaceClaims:
    claims = {name: str(value) for name, value in claims_of(description).items()}
    meant = {name: words.get(claims.get(name, "")) for name, words in figures().claimed.items()}
    return PlaceClaims(
        taint=meant["taint"] or claims.get("taint") or meant["smell"],
        gases=meant["gases"],
        belt_crust=cast(Crust | None, meant["belt_rocks"]),
        moon_colour=meant["moon_look"],
        giant_colour=claims.get("giant_colour"),
        belts_unworked="belts_unworked" in claims,
    )
