"""The colours and clouds of a world. They are as the description says, and otherwise rolled."""

from functools import cache
from typing import Any

from pipeline.bundled import bundled
from pipeline.dice import Dice
from pipeline.model.places import Place
from pipeline.model.surface import Colour, Look
from pipeline.sky.prose.claims import Claims
from pipeline.sky.surfaces.globe import Globe
from pipeline.sky.surfaces.sphere import between

_CLAIMED_CLOUDS = {"few": (0, 4), "some": (35, 65), "many": (65, 85)}  # percent
_CHEMICAL_AIRS = (10, 11, 12, 15)


@cache
def _colours() -> dict[str, Any]:
    return bundled(__package__, "colours.toml")


def roll_look(dice: Dice, globe: Globe, place: Place, claims: Claims) -> Look:
    """Return the look. `claims` are those of the whole description, whose air has colours too."""

    def colour(material: str, case: str, given: str | None = None) -> Colour:
        named, options = _colours()[material], _colours()["rolled"][material]
        name = str(claims.get(f"{material}_colour") or given)
        if name not in named:
            name = dice.choose(f"{material} colour", options.get(case, options["any"]))
        return Colour(name, named[name])

    air = "chemical" if globe.atmosphere in _CHEMICAL_AIRS else "dry" if globe.hydrographics < 2 else "any"
    ground = "scorched" if globe.kelvin > 700 else "airless" if not globe.has_air else air
    fluid = globe.fluid or "water"
    return Look(
        sea=colour("sea", fluid),
        ice=colour("ice", "airless" if fluid == "water" and not globe.has_air else fluid),
        plants=colour("plant", place.daylight if globe.life == "abundant" else "microbes"),
        rock=colour("rock", ground, place.colour),
        mineral=colour("mineral", "airless" if not globe.has_air else "any"),
        lava=colour("lava", "any"),
        haze=colour("haze", air) if globe.atmosphere else None,
        cloud=colour("cloud", air),
        cloud_percent=between(dice, "clouds", *_clouds(globe, claims)),
    )


def _clouds(globe: Globe, claims: Claims) -> tuple[int, int]:
    """Return the least and the most of the globe that clouds may cover, in percent."""
    if not globe.has_air:
        return 0, 0
    if claims.get("overcast"):
        return 92, 100
    if "clouds" in claims:
        return _CLAIMED_CLOUDS[str(claims["clouds"])]
    if globe.atmosphere in _CHEMICAL_AIRS:
        return 25, 75
    usual = (2 + 5 * globe.hydrographics) * min(globe.atmosphere, 8) // 7
    return usual * 2 // 3, usual
