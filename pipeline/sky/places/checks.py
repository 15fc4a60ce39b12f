"""The refusal of a `[[place]]` entry that cannot hold."""

from pipeline.errors import InputError
from pipeline.model.bodies import Body
from pipeline.model.physique import size_digit
from pipeline.model.places import NO_SURFACE, Place
from pipeline.sky.places.entries import PlaceEdit
from pipeline.sky.places.people import population_digit
from pipeline.sky.surfaces.entries import SurfaceEdits
from pipeline.uwp import EHEX, digit_value

# The key of [[world]] that sets each of these for a main world.
_WORLD_KEYS = {
    "name": "name", "uwp": "uwp", "people": "population and pbg", "diameter_km": "size",
    "description": "description", "hidden": "hidden",
}  # fmt: skip
_LACKS = {
    "gas-giant": ("uwp", "crust", "fluid", "life"),
    "belt": ("diameter_km", "gravity_g", "locked", "day_hours", "tilt_degrees", "seasons", "fluid", "life"),
}


def refused_keys(place: Place) -> set[str]:
    """Return the keys that no entry for this place may have."""
    of_surface = SurfaceEdits.__struct_fields__ if place.kind in NO_SURFACE else ()
    return {*(_WORLD_KEYS if place.main else ()), *_LACKS.get(place.kind, ()), *of_surface}


def check_entry(id_: str, body: Body | None, edit: PlaceEdit) -> None:
    """Raise InputError if the entry disagrees with itself or its `body`, which is None for a moon."""
    kind = body.kind if body else "moon"
    for key, world_key in _WORLD_KEYS.items():
        if body and body.main and getattr(edit, key) is not None:
            raise InputError(f"{key}: {id_} is the main world, so set {world_key} in its [[world]] entry.")
    for key in _LACKS.get(kind, ()):
        if getattr(edit, key) is not None:
            raise InputError(f"{key}: {id_} is a {kind.replace('-', ' ')}, which has no {key}.")
    if edit.edits_surface and kind in NO_SURFACE:
        raise InputError(f"{id_} {NO_SURFACE[kind]}")
    if edit.uwp and kind == "belt" and edit.uwp[1:4] != "000":
        raise InputError(f"uwp: {id_} is a belt, so its size, atmosphere and hydrographics must be 000.")
    if edit.uwp and edit.diameter_km and (size := EHEX[size_digit(edit.diameter_km)]) != edit.uwp[1]:
        raise InputError(f"uwp: its size is {edit.uwp[1]}, but {edit.diameter_km:,} km is size {size}.")
    if edit.locked and edit.day_hours:
        raise InputError("day_hours: a locked place has no day of its own. Leave out one of the two.")


def check_result(place: Place, edit: PlaceEdit) -> None:
    """Raise InputError if what the entry sets disagrees with the rest of the place."""
    if not place.coldest_k <= place.temperature_k <= place.hottest_k:
        key = "coldest_k" if place.coldest_k > place.temperature_k else "hottest_k"
        raise InputError(
            f"{key}: {getattr(place, key)} K is on the wrong side of the mean, {place.temperature_k} K."
        )
    if edit.air and not place.air:
        raise InputError(f"air: {place.uwp} has no atmosphere. Give it one in its UWP.")
    if edit.fluid and place.uwp and place.uwp[3] == "0":
        raise InputError(f"fluid: {place.uwp} has no seas. Give it some in its UWP.")
    if edit.life == "abundant" and not (place.air and place.fluid == "water"):
        raise InputError(
            f"life: plants and animals need air and seas of water, and {place.uwp} does not have both."
        )
    if (housed := edit.housed) > place.people:
        raise InputError(f"facilities: they hold {housed:,} people, but the place has only {place.people:,}.")
    digit = population_digit(place.people)
    if edit.uwp and digit != digit_value(edit.uwp[4]):
        raise InputError(
            f"uwp: its population is {edit.uwp[4]}, but {place.people:,} people make {EHEX[digit]}."
        )
