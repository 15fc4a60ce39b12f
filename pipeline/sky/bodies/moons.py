"""Major moons, between the distance where tides would break them and that where the star would take them."""

from collections.abc import Mapping

from pipeline.dice import Dice
from pipeline.model.bodies import AU_KM, Moon
from pipeline.sky.bodies.drafts import Draft, log_between, percentile
from pipeline.sky.bodies.spacing import hill_share
from pipeline.tables import Table

NEAREST_DIAMETERS = 2  # of the planet: outside its Roche limit
HILL_SHARE_KEPT = 1 / 3
SPACING = 1.6  # the ratio of neighbouring orbits, near that of Jupiter's moons
_FARTHEST_FIRST_DIAMETERS = {"gas-giant": 12}  # of the innermost moon; 40 at a solid world
_LARGEST_KM = 5300


def first_orbit_span(planet: Draft) -> tuple[float, float, float]:
    """Return in km the nearest and farthest orbit of an innermost moon, and the farthest of any moon."""
    diameter = planet.diameter_km or 0
    limit = planet.au * AU_KM * hill_share(planet.mass or 0.0, planet.host.mass) * HILL_SHARE_KEPT
    farthest = diameter * _FARTHEST_FIRST_DIAMETERS.get(planet.kind, 40)
    return diameter * NEAREST_DIAMETERS, min(farthest, limit), limit


def moon_orbit(km: float) -> int:
    """Round a moon's orbit down to 100 km."""
    return int(km / 100) * 100


def roll_moons(
    planet: Draft, label: str, main_moon_km: int | None, dice: Dice, tables: Mapping[str, Table]
) -> tuple[Moon, ...]:
    """Roll the planet's moons, clear of the main world if that is one of them. `label` names the rolls."""
    nearest, farthest, limit = first_orbit_span(planet)
    if nearest >= farthest:
        return ()
    count = dice.consult(tables["gas_giant_moons" if planet.kind == "gas-giant" else "world_moons"])
    if not count:
        return ()
    km = log_between(nearest, farthest, percentile(dice, f"orbit of the first moon of {label}"))
    orbits: list[int] = []
    while len(orbits) < count and km <= limit:
        if not (main_moon_km and main_moon_km / SPACING < km < main_moon_km * SPACING):
            orbits.append(moon_orbit(km))
        km *= SPACING
    if len(orbits) < count:
        dice.ruled(count, len(orbits), "moons farther out would be lost to the star")
    largest = min(_LARGEST_KM, (planet.diameter_km or 0) // 3) // 100 or 1  # in hundreds of km
    least, roll = largest // 6, f"size of a moon of {label}"
    return tuple([Moon((least + dice.number(roll, largest - least)) * 100, orbit) for orbit in orbits])
