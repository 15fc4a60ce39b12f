"""A place's crust, air, seas, life and range of temperature. None of them depends on who lives there."""

from bisect import bisect_right
from typing import cast

from msgspec.structs import asdict, replace

from pipeline.dice import Dice
from pipeline.model import physique
from pipeline.model.hosts import HOSTILE_KINDS
from pipeline.model.places import Air, Crust, Fluid, Life, Place
from pipeline.sky.places.context import Context, given_or
from pipeline.sky.places.figures import air_class, figures, pick
from pipeline.sky.places.orbits import lean
from pipeline.sky.prose.facts import facts_of
from pipeline.uwp import Profile, parse_profile

EXOTIC, CORROSIVE, INSIDIOUS = 10, 11, 12
LIQUID_WATER_K = range(274, 321)

_TAINTED = (2, 4, 7, 9)
_GASES = {1: "trace", EXOTIC: "exotic", CORROSIVE: "corrosive", INSIDIOUS: "insidious", 15: "unusual"}
# A world's hold on gas is its gravity times its diameter, over its temperature: Earth's is 50, and Mars's 12.
_HOLDS = (3, 6, 10, 20, 35)
_HOLD_MODIFIERS = (None, -6, -5, -3, 0, 2)
_LEAST_HOLD_FOR_AIR = 6  # under this there is a trace at most
_FROZEN_AIR_K = 55  # under this, nitrogen lies on the ground
_MILD_K = range(255, 321)
_COLD_TRAP_K = 170  # above this, ice does not last in a vacuum
_SEA_MODIFIERS = {0: -6, 1: -6, 2: -4, 3: -4, EXOTIC: -3, CORROSIVE: -5, INSIDIOUS: -5}
_ICE_CRUST_SEAS = 6
_NEAR_STANDARD_BAR = (0.9, 1.1)  # a main world's description may say that ears do not pop
_GIANT_SWING = 0.12
_UNLIT_SWING = 0.3


def with_nature(place: Place, context: Context) -> Place:
    """Return the place with its nature, and a UWP that has no people yet unless it is the main world's."""
    dice, edit = context.dice("nature"), context.edit
    if place.kind == "gas-giant":
        air = Air(pressure_bar=None, gases=_listed(pick(dice, "gas-giant", place.temperature_k)))
        colour = context.claims.giant_colour or pick(dice, "gas-giant-colour", place.temperature_k)
        place = replace(place, air=_edited_air(air, context), colour=given_or(edit.colour, colour))
        return _with_range(place, _GIANT_SWING, context)
    place = replace(place, crust=given_or(edit.crust, _crust(place, context, dice)))
    profile = context.world if place.main else _profile(place, context, dice)
    place = replace(
        place,
        uwp=context.system.uwp if place.main else str(profile),
        colour=given_or(edit.colour, _colour(place, context, dice)),
        air=_edited_air(_air(place, profile.atmosphere, context, dice), context),
        fluid=given_or(edit.fluid, _fluid(place, profile, dice)),
    )
    place = replace(place, life=given_or(edit.life, _life(place, profile, context, dice)))
    # Seas store heat: a world of ocean has four fifths of the swing of a dry one.
    swing = air_class(profile.atmosphere).swing * (50 - min(profile.hydrographics, 10)) / 50
    return _with_range(place, swing, context)


def _crust(place: Place, context: Context, dice: Dice) -> Crust:
    frozen = context.flux < physique.FROST_FLUX
    crust: Crust
    if place.kind == "belt":
        if place.main and context.claims.belt_crust:
            return context.claims.belt_crust
        crust = dice.consult(context.tables["belt_rocks"], frost=4 * frozen)
        if crust == "ice" and (place.main or not frozen):
            return dice.ruled(
                crust, "carbon", "ice needs the frost line, and a main world's belt is of rocks"
            )
    elif place.kind == "ice" or (place.kind == "moon" and frozen):
        crust = "ice"
    else:
        crust = "rock" if place.main else dice.consult(context.tables["rocky_crust"])
    return crust


def _colour(place: Place, context: Context, dice: Dice) -> str | None:
    """A main world's colours belong to its surface, which takes them from its description."""
    if place.main:
        return None
    claimed = context.claims.moon_colour if context.body.main else None
    return claimed or pick(dice, f"{place.crust}-colour", place.temperature_k)


def _profile(place: Place, context: Context, dice: Dice) -> Profile:
    if given := context.edit.uwp and parse_profile(context.edit.uwp):
        return Profile("Y", given.size, given.atmosphere, given.hydrographics, 0, 0, 0, 0)
    size = physique.size_digit(place.diameter_km or 0)
    atmosphere = _atmosphere(place, context, dice) if size else 0
    seas = _hydrographics(place, atmosphere, context, dice) if size > 1 else 0
    return Profile("Y", size, atmosphere, seas, 0, 0, 0, 0)


def _atmosphere(place: Place, context: Context, dice: Dice) -> int:
    kelvin = place.temperature_k
    hold = round((place.gravity_g or 0) * (place.diameter_km or 0) / kelvin)
    if (modifier := _HOLD_MODIFIERS[bisect_right(_HOLDS, hold)]) is None:
        return 0
    amount = dice.consult(context.tables["place_air"], hold_on_gas=modifier)
    if amount != "none" and (hold < _LEAST_HOLD_FOR_AIR or kelvin < _FROZEN_AIR_K):
        amount = dice.ruled(amount, "trace", "more air would escape, or freeze")
    if amount in ("none", "trace"):
        return int(amount == "trace")
    stars = context.system.stars
    scoured = any(
        star.kind in HOSTILE_KINDS for star in stars if star is stars[0] or star.id in context.body.around
    )
    quality = "exotic"
    if kelvin >= _MILD_K.stop:
        quality = dice.consult(context.tables["hot_world_air"])
    elif kelvin in _MILD_K and place.is_lit and not scoured:
        quality = dice.consult(context.tables["mild_world_air"])
    if quality in ("tainted", "clean"):
        return figures().amounts[amount][quality == "clean"]
    if amount == "very thin":
        dice.ruled(amount, "trace", "so little air without oxygen counts as a trace")
        return 1
    return {"exotic": EXOTIC, "corrosive": CORROSIVE, "insidious": INSIDIOUS}[quality]


def _hydrographics(place: Place, atmosphere: int, context: Context, dice: Dice) -> int:
    if atmosphere <= 1 and place.temperature_k > _COLD_TRAP_K:
        return 0
    icy = place.crust == "ice" and atmosphere <= 1
    seas: int = dice.consult(
        context.tables["place_seas"], air=_SEA_MODIFIERS.get(atmosphere, 0), ice=_ICE_CRUST_SEAS * icy
    )
    return seas


def _air(place: Place, atmosphere: int, context: Context, dice: Dice) -> Air | None:
    if not atmosphere:
        return None
    claims, kelvin = context.claims, place.temperature_k
    pressures = _NEAR_STANDARD_BAR if place.main and atmosphere in (6, 7) else air_class(atmosphere).pressure
    gases = pick(dice, _GASES.get(min(atmosphere, 15), "breathable"), kelvin)
    taint = pick(dice, "taint", kelvin) if atmosphere in _TAINTED else None
    if place.main:
        gases, taint = (atmosphere == EXOTIC and claims.gases) or gases, taint and (claims.taint or taint)
    bars = dice.between("pressure", *pressures)
    return Air(
        pressure_bar=float(f"{bars:.{2 if bars < 1 else 3}g}"),
        gases=_listed(gases),
        taint=taint,
        gear=air_class(atmosphere).gear,
    )


def _edited_air(air: Air | None, context: Context) -> Air | None:
    if not (air and (edit := context.edit.air)):
        return air
    return replace(air, **{key: value for key, value in asdict(edit).items() if value is not None})


def _listed(gases: str) -> tuple[str, ...]:
    return tuple(gases.split(", "))


def _fluid(place: Place, profile: Profile, dice: Dice) -> Fluid | None:
    if not profile.hydrographics or place.kind == "belt":
        return None
    if profile.atmosphere not in (EXOTIC, CORROSIVE, INSIDIOUS):
        return "water"
    choice = "exotic-seas" if profile.atmosphere == EXOTIC else "corrosive-seas"
    return cast(Fluid, pick(dice, choice, place.temperature_k))


def _life(place: Place, profile: Profile, context: Context, dice: Dice) -> Life:
    """Oxygen means microbes at least. A main world has animals wherever its description may say so."""
    has_oxygen = profile.atmosphere in physique.BREATHABLE
    flows = place.fluid == "water" and profile.atmosphere > 1 and place.temperature_k in LIQUID_WATER_K
    if place.kind == "belt":
        return "none"
    is_fertile = has_oxygen and flows and place.is_lit
    if facts_of(context.system, profile)["life"] == "yes" if place.main else is_fertile:
        return "abundant"
    if has_oxygen:
        return "microbes"
    if place.fluid == "water" and dice.consult(context.tables["place_microbes"], liquid=4 * flows) == "yes":
        return "microbes"
    return "none"


def _with_range(place: Place, swing: float, context: Context) -> Place:
    """Return the place with its extremes of temperature. `hotter` and `colder` are shares of the mean."""
    if not place.is_lit:
        hotter, colder = _UNLIT_SWING * swing, _UNLIT_SWING * swing
    elif place.faces_star:
        hotter, colder = 0.55 * swing, 0.7 * swing
    elif place.kind == "belt":
        hotter, colder = 0.35, 0.5
    else:
        slowness = min(place.day_hours or 0, 240) / 240 * swing
        tilt = min(lean(place.tilt_degrees or 0), 60) / 60
        hotter = swing * (0.25 + 0.2 * slowness + 0.1 * tilt)
        colder = swing * (0.45 + 0.2 * slowness + 0.15 * tilt)
    mean, edit = place.temperature_k, context.edit
    return replace(
        place,
        coldest_k=given_or(edit.coldest_k, round(mean * (1 - colder))),
        hottest_k=given_or(edit.hottest_k, round(mean * (1 + hotter))),
    )
