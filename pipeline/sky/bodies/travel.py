"""The way in from the jump point: the 100-diameter limit, what masks it, and the time to world and fuel."""

from collections.abc import Sequence
from functools import lru_cache
from math import hypot, sqrt

from pipeline.model.bodies import AU_KM, Body, FuelSource, Travel, Trip
from pipeline.model.fuel import REFINED, UNREFINED, WATER, fuel_sources
from pipeline.model.hosts import Family, family_of
from pipeline.model.physique import main_diameter
from pipeline.model.system import System
from pipeline.rounding import rounded

SAFE_DIAMETERS = 100
SOLAR_DIAMETER_KM = 1_391_400
G = 10  # m/s², as the printed travel times have it
THRUSTS = range(1, 7)


def trip(body: str, km: float) -> Trip:
    """Return the trip to a body, with its hours at each thrust."""
    km = rounded(km)
    return Trip(body, km, _hours(km))


@lru_cache(maxsize=4096)
def _hours(km: float) -> tuple[float, ...]:
    at_one_g = 2 * sqrt(km * 1000 / G) / 3600
    return tuple([rounded(at_one_g / sqrt(thrust)) for thrust in THRUSTS])


def travel_of(system: System, main: Body) -> Travel:
    """Return the trips from the jump point to the main world, to fuel, and to the nearest gas giant."""
    bodies, family = system.bodies, family_of(system.stars)
    limit_km = SAFE_DIAMETERS * (main.diameter_km or main_diameter(0))
    depth_km, masked_by = max(_masks(main, bodies, family), default=(0.0, None))
    to_world = trip(main.id, max(limit_km, depth_km))
    # A ship leaves a star's limit straight outwards, so the jump point is that much farther from the star.
    start_au = main.au + (to_world.km / AU_KM if masked_by in main.around else 0.0)

    def nearest(kind: str) -> Trip | None:
        ways = [
            (_distance_km(main, start_au, to_world, body, family), body.id)
            for body in bodies
            if body.kind == kind
        ]
        return trip(*min(ways)[::-1]) if ways else None

    to_gas_giant = nearest("gas-giant")
    sources = fuel_sources(system)
    fuel: FuelSource | None
    to_fuel: Trip | None
    if REFINED in sources or UNREFINED in sources:
        fuel, to_fuel = "starport", to_world
    elif WATER in sources:
        fuel, to_fuel = "water", to_world
    elif to_gas_giant:
        fuel, to_fuel = "gas-giant", to_gas_giant
    else:
        to_fuel = nearest("ice")
        fuel = "ice" if to_fuel else None
    return Travel(limit_km, masked_by, to_world, fuel, to_fuel, to_gas_giant)


def _masks(main: Body, bodies: Sequence[Body], family: Family) -> list[tuple[float, str]]:
    """Return each other 100-diameter limit that holds the main world: its depth in km, and whose it is."""
    depths = [
        (SAFE_DIAMETERS * (giant.diameter_km or 0) - (main.moon_orbit_km or 0.0), giant.id)
        for giant in bodies
        if giant.id == main.moon_of
    ]
    for star in family.stars.values():
        au = main.au if star.id in main.around else hypot(main.au, _apart_au(main.around, (star.id,), family))
        depths.append((SAFE_DIAMETERS * SOLAR_DIAMETER_KM * (star.radius or 0.0) - au * AU_KM, star.id))
    return [(depth, id_) for depth, id_ in depths if depth > 0]


def _distance_km(main: Body, start_au: float, to_world: Trip, body: Body, family: Family) -> float:
    """Return the usual distance from the jump point to a body, when the two are a quarter turn apart."""
    if body.main or body.id == main.moon_of:
        return to_world.km + (main.moon_orbit_km or 0)
    return hypot(start_au, body.au, _apart_au(main.around, body.around, family)) * AU_KM


def _apart_au(one: Sequence[str], other: Sequence[str], family: Family) -> float:
    """Return the usual distance between two hosts, which is 0 if they share a star."""
    if one == other:
        return 0.0
    return min([family.links[star][far].longest for star in one for far in other], default=0.0)
