"""The refusal of a `[[place]]` entry that cannot hold."""

from pipeline.errors import InputError
from pipeline.model.places import Place
from pipeline.sky.places.entries import PlaceEdit
from pipeline.sky.places.nature import size_digit
from pipeline.uwp import EHEX, digit_value

# The key of [[world]] that sets each of these for a main world.
_WORLD_KEYS = {
    "name": "name", "uwp": "uwp", "people": "population and pbg", "diameter_km": "size",
    "description": "description", "hidden": "hidden",
}  # fmt: skip
_LACKS = {
    "gas-giant": ("uwp", "crust", "fluid", "life"),
    "belt": ("diameter_km", "gravity_g", "locked", "day_hours", "tilt_degrees", "seasons", "fluid"),
}


def check_entry(place: Place, edit: PlaceEdit) -> None:
    """Raise InputError if the entry sets what this kind of place has not, or disagrees with itself."""
    for key, world_key in _WORLD_KEYS.items():
        if place.main and getattr(edit, key):
            raise InputError(
                f"{key}: {place.id} is the main world, so set {world_key} in its [[world]] entry."
            )
    for key in _LACKS.get(place.kind, ()):
        if getattr(edit, key) is not None:
            raise InputError(f"{key}: {place.id} is a {place.kind.replace('-', ' ')}, which has no {key}.")
    if edit.uwp and place.kind == "belt" and edit.uwp[1:4] != "000":
        raise InputError(f"uwp: {place.id} is a belt, so its size, atmosphere and hydrographics must be 000.")
    if edit.uwp and edit.diameter_km and (size := EHEX[size_digit(edit.diameter_km)]) != edit.uwp[1]:
        raise InputError(f"uwp: its size is {edit.uwp[1]}, but {edit.diameter_km:,} km is size {size}.")
    if edit.locked and edit.day_hours and not place.moon_of:
        raise InputError("day_hours: a world that is locked to its star has no day.")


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
    if (housed := sum(each.people for each in place.facilities)) > place.people or any(
        each.people < 0 for each in place.facilities
    ):
        housed = sum(each.people or 0 for each in edit.facilities or ())
        raise InputError(f"facilities: they hold {housed:,} people, but the place has only {place.people:,}.")
    digit = max(1, len(str(place.people)) - 1) if place.people else 0
    if edit.uwp and digit != digit_value(edit.uwp[4]):
        raise InputError(
            f"uwp: its population is {edit.uwp[4]}, but {place.people:,} people make {EHEX[digit]}."
        )
