"""Worlds, places and the things on their surfaces, as subjects with tags."""

from collections.abc import Iterator
from functools import cache
from math import acos, cos, radians, sin

from pipeline.bundled import bundled
from pipeline.model.chart import Polity
from pipeline.model.geodesic import lat_lon
from pipeline.model.places import Place
from pipeline.model.surface import Surface
from pipeline.model.system import System
from pipeline.uwp import DIGIT_INDEX, EHEX, digit_set
from pipeline.visits.encounters.stories import StorySubject
from pipeline.wording import with_the

_FARTHEST_AU = 40
_PLACE_WORDS = {
    "terrestrial": "a planet", "dwarf": "a dwarf planet", "ice": "an ice world", "moon": "a moon",
    "gas-giant": "a gas giant", "belt": "a belt",
}  # fmt: skip
_WILDS = {
    "range", "ridge", "rift", "chasm", "canyons", "plateau", "highlands", "crater", "basin", "lowlands",
    "desert", "forest", "plains", "ice-cap", "badlands", "salt-flats", "marsh",
}  # fmt: skip
_OPEN_WATER = ("deep-sea", "sea", "shallows")
_TOWN_PEOPLE = 1_000


@cache
def _digit_tags() -> dict[str, dict[int, set[str]]]:
    return {
        tag: {DIGIT_INDEX[key]: {EHEX[value] for value in digit_set(digits)} for key, digits in rule.items()}
        for tag, rule in bundled(__package__, "tags.toml").items()
    }


def world_tags(system: System) -> frozenset[str]:
    """Return the tags of tags.toml that the known digits give, with the zone, bases and trade codes."""
    uwp = system.known_uwp
    by_digits = (
        tag
        for tag, rule in _digit_tags().items()
        if uwp and all(uwp[index] in digits for index, digits in rule.items())
    )
    return frozenset({*by_digits, system.zone or "green", *system.bases, *system.trade_codes})


def polity_parts(polity: Polity | None) -> dict[str, str]:
    return {"polity": with_the(polity.name)} if polity else {}


def place_subjects(system: System) -> Iterator[StorySubject]:
    """Yield each place but the main world that a ship can reach from it within a week or two."""
    bodies = {body.id: body for body in system.bodies}
    home = system.main_body
    if not home or home.au > _FARTHEST_AU:
        return
    for place in system.places:
        if (
            not place.main
            and place.au <= _FARTHEST_AU
            and bodies[place.id.rstrip("0123456789")].around == home.around
        ):
            tags = {
                place.kind,
                "settled" if place.people else "bare",
                *(each.kind for each in place.facilities),
            }
            tags |= {"walkable"} if is_walkable(place) else set()
            tags |= {"icy"} if place.crust == "ice" else set()
            name = place.title(system.title)
            introduction = f"{name} ({_in_brief(place)})"
            yield StorySubject(name, frozenset(tags), introduction, address=f"{system.address}/{place.id}")


def is_walkable(place: Place) -> bool:
    """Return whether a person in a vacc suit could work on its surface."""
    pressure = place.air.pressure_bar or 0 if place.air else 0
    is_corrosive = bool(place.uwp) and str(place.uwp)[DIGIT_INDEX["atmosphere"]] in "BC"
    is_mild = place.hottest_k < 420 and (place.gravity_g or 0) < 1.6 and pressure < 5
    return place.is_solid and is_mild and not is_corrosive


def _in_brief(place: Place) -> str:
    what = f"{_PLACE_WORDS[place.kind]} {place.au:.2g} AU out" + (f", body {place.id}" if place.name else "")
    if not place.is_solid:
        return what
    air = (place.air.gear or "breathable air") if place.air else "vacuum"
    return f"{what}; {place.gravity_g or 0:.2f} g, {place.temperature_k - 273} °C, {air}"


def surface_subjects(surface: Surface) -> dict[str, list[StorySubject]]:
    """Return the subjects of the slots `city`, `wilds` and `sea`, each with its distance from the port."""
    port = min(surface.settlements, key=lambda each: each.kind != "starport", default=None)

    def subject(name: str, cell: int) -> StorySubject:
        km = _kilometres(surface, port.cell, cell) if port else 0
        return StorySubject(name, introduction=f"{name} ({km:,} km from {port.name})" if port and km else "")

    return {
        "city": [
            subject(each.name, each.cell)
            for each in surface.settlements
            if each.kind in ("capital", "city", "town") and each.people >= _TOWN_PEOPLE
        ],
        "wilds": [
            subject(with_the(each.name), each.cell)
            for each in surface.features
            if each.kind in _WILDS and not surface.sea[each.cell]
        ],
        "sea": [
            subject(with_the(each.name), each.cell)
            for each in surface.features
            if each.kind in ("ocean", "sea")
            and surface.fluid == "water"
            and surface.terrain[each.cell] in _OPEN_WATER
        ],
    }


def _kilometres(surface: Surface, one: int, other: int) -> int:
    """Return the distance over the ground between two cells, to the nearest hundred."""
    lat, lon, other_lat, other_lon = map(radians, (*lat_lon(one), *lat_lon(other)))
    cosine = sin(lat) * sin(other_lat) + cos(lat) * cos(other_lat) * cos(lon - other_lon)
    return round(acos(max(-1, min(1, cosine))) * surface.diameter_km / 200) * 100
