"""What follows for a place from its body and its orbit: size, warmth, daylight, day, tilt and seasons."""

from bisect import bisect_right
from math import pi, sqrt
from typing import cast, get_args

from msgspec.structs import replace

from pipeline.model import physique
from pipeline.model.bodies import Body, BodyKind, Moon
from pipeline.model.hosts import family_of
from pipeline.model.places import Daylight, Place, Seasons
from pipeline.model.stars import Star
from pipeline.model.system import System
from pipeline.rounding import rounded
from pipeline.sky.places.context import Context, given_or
from pipeline.sky.prose.facts import host_star, sun_colour

_EARTH_GM = 398_600  # km³/s²
_NOMINAL_MASS, _NEAREST_AU = 0.01, 0.0001
_SEASON_TILTS = (5, 18, 35)  # the least tilt of mild, marked and extreme seasons
# The least temperature of an orange, a yellow, a white and a blue sun.
_DAYLIGHT_KELVIN = (3900, 5300, 6000, 10_000)


def flux_at(system: System, body: Body) -> float:
    """Return the light that a body and its moons get, where Earth gets 1."""
    return family_of(system.stars).host(body.around).flux(body.au or _NEAREST_AU)


def body_place(context: Context) -> Place:
    """Return a planet or belt with the facts of its body, and no others."""
    body = context.body
    kelvin = body.temperature_k or physique.temperature(body.kind, context.flux)
    diameter, gravity = body.diameter_km, body.gravity_g
    if body.kind != "belt":  # a JSON that was written by hand may lack these
        mass = body.mass or _NOMINAL_MASS
        diameter = diameter or physique.diameter_of(body.kind, mass)
        gravity = gravity or physique.gravity(mass, diameter)
    giant = next((other for other in context.system.bodies if other.id == body.moon_of), None)
    return Place(
        id=body.id,
        kind=body.kind,
        name=(body.main and context.system.name) or body.name,
        main=body.main,
        moon_of=body.moon_of,
        au=body.au,
        zone=body.zone,
        years=body.years,
        orbit_km=body.moon_orbit_km,
        month_hours=_month_hours(body.moon_orbit_km, giant, body.mass) if giant else None,
        diameter_km=diameter,
        gravity_g=gravity,
        daylight=_daylight(context.system.stars, body),
        locked=body.locked,
        temperature_k=kelvin,
        coldest_k=kelvin,
        hottest_k=kelvin,
    )


def moon_place(context: Context, moon: Moon) -> Place:
    """Return a moon with the facts of its size and orbit."""
    moon = replace(moon, diameter_km=moon.diameter_km or 1)
    planet, mass = context.body, moon_mass(moon, context.flux)
    kelvin = moon.temperature_k or physique.temperature(_moon_kind(context.flux), context.flux)
    return Place(
        id=context.id,
        kind="moon",
        name=moon.name,
        moon_of=planet.id,
        au=planet.au,
        zone=planet.zone,
        years=planet.years,
        orbit_km=moon.orbit_km,
        month_hours=_month_hours(moon.orbit_km, planet, mass),
        diameter_km=moon.diameter_km,
        gravity_g=physique.gravity(mass, moon.diameter_km),
        daylight=_daylight(context.system.stars, planet),
        locked=True,
        temperature_k=kelvin,
        coldest_k=kelvin,
        hottest_k=kelvin,
    )


def moon_mass(moon: Moon, flux: float) -> float:
    return moon.mass or physique.solid_mass(_moon_kind(flux), moon.diameter_km)


def _moon_kind(flux: float) -> BodyKind:
    """A moon is icy wherever ice would last."""
    return "ice" if flux < physique.FROST_FLUX else "dwarf"


def with_spin(place: Place, context: Context, planet: Place | None) -> Place:
    """Return the place with its day, tilt and seasons. A moon lies in the plane of its `planet`'s equator."""
    if place.kind == "belt":
        return place
    edit, dice = context.edit, context.dice("nature")
    locked = edit.keeps_lock(place.locked)
    day, tilt = None, (planet and planet.tilt_degrees) or 0
    if not locked:
        least = dice.consult(context.tables["gas_giant_day" if place.kind == "gas-giant" else "place_day"])
        day = round(least * (399 + dice.number("longer day", 100)) / 40) / 10
    elif planet:
        day = place.month_hours
    if not locked and not planet:
        tilt = dice.consult(context.tables["place_tilt"]) + dice.number("more tilt", 5) - 1
    if place.main and context.world.atmosphere in physique.BREATHABLE and day:
        # Its description may tell of harvests, or of a gentle climate.
        kept = min(max(tilt, _SEASON_TILTS[0]), _SEASON_TILTS[-1] - 3)
        tilt = dice.ruled(tilt, kept, "a breathable main world has seasons, but not extreme ones")
    tilt = given_or(edit.tilt_degrees, tilt)
    seasons: Seasons = get_args(Seasons)[bisect_right(_SEASON_TILTS, lean(tilt)) if place.is_lit else 0]
    return replace(
        place,
        locked=locked,
        day_hours=given_or(edit.day_hours, day),
        tilt_degrees=tilt,
        seasons=given_or(edit.seasons, seasons),
    )


def lean(tilt_degrees: int) -> int:
    """The tilt that matters to the seasons: a world that is upside down has none."""
    return min(tilt_degrees, 180 - tilt_degrees)


def _month_hours(orbit_km: int | None, planet: Body, mass: float | None) -> float | None:
    if not (orbit_km and planet.mass):
        return None
    return rounded(2 * pi * sqrt(orbit_km**3 / (_EARTH_GM * (planet.mass + (mass or 0)))) / 3600)


def _daylight(stars: tuple[Star, ...], body: Body) -> Daylight:
    """A star with no ordinary class, such as a variable, goes by its temperature."""
    if colour := sun_colour(stars, body):
        return cast(Daylight, colour)
    host = host_star(stars, body)
    by_heat: Daylight = get_args(Daylight)[bisect_right(_DAYLIGHT_KELVIN, (host and host.temperature) or 0)]
    return by_heat
