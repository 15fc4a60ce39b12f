"""The one account of a main world's climate and seas, which its description and its dossier share."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal, get_args

from pipeline.model.bodies import Body
from pipeline.model.stars import UNLIT_KINDS, Star
from pipeline.model.system import Climate, System
from pipeline.uwp import FLUID_ATMOSPHERES, WATER_ATMOSPHERES, digit_set

Seas = Literal["none", "water", "icy", "frozen", "alien"]  # `icy` seas have some open water

_CLIMATES: tuple[Climate, ...] = get_args(Climate)
_WARMEST_KELVIN = (222, 273, 303, 353)  # of each climate but the last, as Mongoose bands them
_ZONE_CLIMATES: dict[str, set[str]] = {
    "infernal": {"hot", "boiling"},
    "hot": {"temperate", "hot", "boiling"},
    "habitable": set(_CLIMATES),
    "cold": {"frozen", "cold", "temperate"},
    "outer": {"frozen", "cold"},
}


def possible_climates(stated: Climate | None, main: Body | None, stars: Sequence[Star]) -> set[str]:
    """Return the climates that every known fact allows. The set is empty where the facts disagree."""
    allowed = set(_ZONE_CLIMATES[main.zone if main else "habitable"])
    if (stars or main) and all(star.kind in UNLIT_KINDS for star in stars):
        allowed &= {"frozen", "cold"}
    if main and main.temperature_k is not None:
        allowed &= {_CLIMATES[bisect_left(_WARMEST_KELVIN, main.temperature_k)]}
    if stated:
        allowed &= {stated}
    return allowed


def seas_under(atmosphere: int, hydrographics: int, climates: set[str]) -> Seas | None:
    """Return the state of the seas, or None if the air and the climates do not settle it."""
    if hydrographics == 0:
        return "none"
    if atmosphere in digit_set(FLUID_ATMOSPHERES):
        return "alien"
    if not climates or climates == {"boiling"}:
        return None
    if atmosphere <= 1:
        return "frozen" if "cold" in climates or "frozen" in climates else None
    if atmosphere not in digit_set(WATER_ATMOSPHERES):
        return None
    if climates == {"cold"}:
        return "icy"
    return "frozen" if climates <= {"frozen", "cold"} else "water"


def seas_of(system: System) -> Seas | None:
    """Return the state of the main world's seas, or None if what is known does not settle it."""
    atmosphere = system.digit("atmosphere")
    hydrographics = system.digit("hydrographics")
    if atmosphere is None or hydrographics is None:
        return None
    climates = possible_climates(system.climate, system.main_body, system.stars)
    return seas_under(atmosphere, hydrographics, climates)
