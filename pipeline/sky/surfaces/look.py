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

    def colour(material: str, case: str, *unlike: Colour, given: str | None = None) -> Colour:
        named, rolled = _colours()[material], _colours()["rolled"][material]
        name = str(claims.get(f"{material}_colour") or given)
        if name not in named:
            options = rolled.get(case, rolled["any"])
            distinct = [each for each in options if all(_differs(named[each], other.rgb) for other in unlike)]
            name = dice.choose(f"{material} colour", distinct or options)
        return Colour(name, named[name])

    air = "chemical" if globe.atmosphere in _CHEMICAL_AIRS else "dry" if globe.hydrographics < 2 else "any"
    ground = "scorched" if globe.kelvin > 700 else "airless" if not globe.has_air else air
    fluid = globe.fluid or "water"
    sea = colour("sea", fluid)
    rock = colour("rock", ground, sea, given=place.colour)
    return Look(
        sea=sea,
        ice=colour("ice", "airless" if fluid == "water" and not globe.has_air else fluid, rock),
        plants=colour("plant", place.daylight if globe.life == "abundant" else "microbes", sea, rock),
        rock=rock,
        mineral=colour("mineral", "icy" if globe.kelvin < 250 else air if globe.fluid else "any", rock),
        lava=colour("lava", "any"),
        haze=colour("haze", air) if globe.atmosphere else None,
        cloud=colour("cloud", air),
        cloud_percent=between(dice, "clouds", *_clouds(globe, claims)),
    )


def _differs(rgb: str, other: str) -> bool:
    """Return whether two colours can be told apart on a map."""
    return (
        sum(abs(a - b) for a, b in zip(bytes.fromhex(rgb[1:]), bytes.fromhex(other[1:]), strict=True)) > 100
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
