"""The sizes, temperatures and moons that a referee gives entered bodies.

They are laid over the finished bodies, so that giving one body a detail changes no roll for another.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from pipeline.model import physique
from pipeline.model.bodies import Body, Moon
from pipeline.rounding import rounded
from pipeline.sky.entries import BodyEdit


def with_entered_details(bodies: Sequence[Body], entered: Sequence[BodyEdit]) -> tuple[Body, ...]:
    """Return the bodies that were placed from `entered`, each with the details of its own entry."""
    # An entry that names its stars is matched first, since one that does not could match either body.
    waiting = sorted(entered, key=lambda given: not given.around)
    detailed = []
    for body in bodies:
        given = next((each for each in waiting if each.name == body.name and is_in_orbit(body, each)), None)
        if given:
            waiting.remove(given)
        detailed.append(_with_details(body, given) if given else body)
    return tuple(detailed)


def is_in_orbit(body: Body, given: BodyEdit) -> bool:
    """Return whether the body is of the entry's kind, and in its orbit."""
    same_stars = not given.around or set(given.around) == set(body.around)
    return same_stars and (body.kind, body.main, rounded(body.au)) == (
        given.kind,
        given.main,
        rounded(given.au),
    )


def entered_moons(given: BodyEdit) -> tuple[Moon, ...] | None:
    """Return the entry's moons from the innermost outwards, or None if it leaves them to the dice."""
    if given.moons is None:
        return None
    moons = (
        Moon(each.diameter_km, each.orbit_km, each.name, each.mass, each.temperature_k)
        for each in given.moons
    )
    return tuple(sorted(moons, key=lambda moon: moon.orbit_km))


def _with_details(body: Body, given: BodyEdit) -> Body:
    if (diameter := given.diameter_km) and (mass := body.mass):
        if not (given.mass or body.main or body.kind == "gas-giant"):
            mass = physique.solid_mass(body.kind, diameter)
        body = replace(body, diameter_km=diameter, mass=mass, gravity_g=physique.gravity(mass, diameter))
    moons = entered_moons(given)
    return replace(
        body,
        temperature_k=given.temperature_k or body.temperature_k,
        moons=body.moons if moons is None else moons,
    )
