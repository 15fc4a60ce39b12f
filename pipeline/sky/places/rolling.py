"""The order in which a system's places are rolled."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from pipeline.errors import blamed_on
from pipeline.model import physique
from pipeline.model.bodies import Body, Moon
from pipeline.model.hosts import family_of
from pipeline.model.places import Place
from pipeline.model.system import System
from pipeline.sky.names.styles import Style
from pipeline.sky.places.checks import check_entry, check_result
from pipeline.sky.places.context import Context, PlaceDice, given_or
from pipeline.sky.places.entries import PlaceEdit
from pipeline.sky.places.figures import place_claims
from pipeline.sky.places.naming import coin_name
from pipeline.sky.places.nature import size_digit, with_nature
from pipeline.sky.places.orbits import body_place, moon_place, with_spin
from pipeline.sky.places.people import with_main_facilities, with_people
from pipeline.sky.places.secret_sites import with_secret_sites
from pipeline.sky.places.writing import describe_place
from pipeline.tables import Table
from pipeline.uwp import digit_value

_NO_EDIT = PlaceEdit("")


def place_ids(bodies: tuple[Body, ...]) -> list[str]:
    """Each body's id, followed by those of its moons."""
    return [id_ for id_, _, _ in _members(bodies)]


def roll_places(
    system: System, dice: PlaceDice, tables: Mapping[str, Table], style: Style, edits: Mapping[str, PlaceEdit]
) -> tuple[Place, ...]:
    """Return a place for each body and moon of a system that has a whole UWP. `edits` are by the place's id.

    No place depends on another's edit, except that a moon has its planet's tilt. Raises InputError for an
    edit that cannot hold.
    """
    world = system.profile
    assert world, "places need a complete profile"
    family, claims = family_of(system.stars), place_claims(system.description)
    members = list(_members(system.bodies))
    taken = {system.name or ""}
    spare_names = {}
    for id_, _, _ in members:
        spare_names[id_] = coin_name(dice(id_, "name", 0), style, taken)
        taken.add(spare_names[id_])
    places: dict[str, Place] = {}
    contexts = {}
    for ordinal, (id_, body, moon) in enumerate(members):
        edit = edits.get(id_, _NO_EDIT)
        flux = family.host(body.around).flux(body.au)
        context = contexts[id_] = Context(id_, system, world, body, flux, claims, edit, tables, dice)
        name = coin_name(context.dice("name"), style, taken) if edit.rerolls_of("name") else spare_names[id_]
        with blamed_on(edit.at and f'[[place]] at "{edit.at}"'):
            place = _roll_place(context, moon, places.get(body.id if moon else body.moon_of or ""), name)
        text = system.description if place.main else describe_place(place, context, ordinal)
        places[id_] = replace(place, description=given_or(edit.description, text))
    return with_secret_sites(tuple(places.values()), contexts)


def _members(bodies: tuple[Body, ...]) -> Iterator[tuple[str, Body, Moon | None]]:
    for body in bodies:
        yield body.id, body, None
        for number, moon in enumerate(body.moons, 1):
            yield f"{body.id}{number}", body, moon


def _roll_place(context: Context, moon: Moon | None, planet: Place | None, spare_name: str) -> Place:
    edit = context.edit
    place = moon_place(context, moon) if moon else body_place(context)
    check_entry(place, edit)
    place = _with_given_globe(place, edit)
    place = with_spin(place, context, planet)
    place = with_nature(place, context)
    place = with_main_facilities(place, context) if place.main else with_people(place, context, spare_name)
    check_result(place, edit)
    return replace(place, note=edit.note, secret=edit.secret, hidden=bool(edit.hidden))


def _with_given_globe(place: Place, edit: PlaceEdit) -> Place:
    """A UWP of another size resizes the place, and its gravity keeps step with its diameter."""
    diameter, gravity = edit.diameter_km or place.diameter_km, place.gravity_g
    if edit.uwp and diameter and (size := digit_value(edit.uwp[1]) or 0) != size_digit(diameter):
        diameter = size * physique.KM_PER_SIZE or physique.ASTEROID_KM // 2
    if diameter and gravity and place.diameter_km:
        gravity = float(f"{gravity * diameter / place.diameter_km:.3g}")
    return replace(
        place,
        name=edit.name or place.name,
        diameter_km=diameter,
        gravity_g=given_or(edit.gravity_g, gravity),
        temperature_k=given_or(edit.temperature_k, place.temperature_k),
    )
