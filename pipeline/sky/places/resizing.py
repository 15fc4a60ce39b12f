"""The facts that a place shares with its body or moon, which a `[[place]]` entry sets for both."""

from collections.abc import Mapping

from msgspec.structs import replace

from pipeline.model import physique
from pipeline.model.bodies import Body, Moon
from pipeline.model.system import System
from pipeline.rounding import rounded
from pipeline.sky.places.context import given_or
from pipeline.sky.places.entries import PlaceEdit
from pipeline.sky.places.orbits import flux_at, moon_mass
from pipeline.uwp import digit_value

_SIZE_ZERO_KM = 400


def edited_bodies(system: System, edits: Mapping[str, PlaceEdit]) -> tuple[Body, ...]:
    """Return the bodies with the names, sizes, temperatures and locks that the edits give, by place id."""
    bodies = []
    for body in system.bodies:
        if edit := edits.get(body.id):
            body = _edited_body(body, edit)
        moons = list(body.moons)
        for index, moon in enumerate(body.moons):
            if edit := edits.get(f"{body.id}{index + 1}"):
                moons[index] = _edited_moon(moon, edit, flux_at(system, body))
        bodies.append(replace(body, moons=tuple(moons)))
    return tuple(bodies)


def _edited_body(body: Body, edit: PlaceEdit) -> Body:
    if body.diameter_km and body.gravity_g and (size := _resized(body.diameter_km, body.gravity_g, edit)):
        body = replace(body, diameter_km=size[0], gravity_g=size[1], mass=_mass(*size))
    return replace(
        body,
        name=edit.name or body.name,
        temperature_k=given_or(edit.temperature_k, body.temperature_k),
        locked=edit.keeps_lock(body.locked),
    )


def _edited_moon(moon: Moon, edit: PlaceEdit, flux: float) -> Moon:
    diameter = moon.diameter_km or 1
    if size := _resized(diameter, physique.gravity(moon_mass(moon, flux), diameter), edit):
        moon = replace(moon, diameter_km=size[0], mass=_mass(*size))
    return replace(
        moon, name=edit.name or moon.name, temperature_k=given_or(edit.temperature_k, moon.temperature_k)
    )


def _resized(diameter_km: int, gravity_g: float, edit: PlaceEdit) -> tuple[int, float] | None:
    """Return a new diameter and gravity, if any. A UWP of another size resizes, and gravity keeps step."""
    diameter = edit.diameter_km or diameter_km
    if edit.uwp and (size := digit_value(edit.uwp[1]) or 0) != physique.size_digit(diameter):
        diameter = size * physique.KM_PER_SIZE or _SIZE_ZERO_KM
    gravity = edit.gravity_g or float(f"{gravity_g * diameter / diameter_km:.3g}")
    return None if (diameter, gravity) == (diameter_km, gravity_g) else (diameter, gravity)


def _mass(diameter_km: int, gravity_g: float) -> float:
    return rounded(gravity_g * (diameter_km / physique.EARTH_KM) ** 2)
