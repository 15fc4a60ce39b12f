"""The order in which a system's places are rolled."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from pipeline.errors import blamed_on
from pipeline.model.bodies import Body, Moon
from pipeline.model.places import Place
from pipeline.model.system import System
from pipeline.sky.names.styles import Style
from pipeline.sky.places.checks import check_result
from pipeline.sky.places.context import Context, PlaceDice, given_or
from pipeline.sky.places.entries import NO_ENTRY, PlaceEntry
from pipeline.sky.places.figures import place_claims
from pipeline.sky.places.naming import coin_name
from pipeline.sky.places.nature import with_nature
from pipeline.sky.places.orbits import body_place, flux_at, moon_place, with_spin
from pipeline.sky.places.people import with_main_facilities, with_people
from pipeline.sky.places.resizing import edited_bodies
from pipeline.sky.places.secret_sites import with_secret_sites
from pipeline.sky.places.writing import describe_place
from pipeline.tables import Table


def roll_places(
    system: System,
    dice: PlaceDice,
    tables: Mapping[str, Table],
    style: Style,
    entries: Mapping[str, PlaceEntry],
) -> tuple[Place, ...]:
    """Return a place for each body and moon of a system that has a whole UWP. `entries` are by place id.

    No place depends on another's entry, except that a moon follows its planet's tilt and mass. Raises
    InputError for an entry that cannot hold.
    """
    world = system.profile
    assert world, "places need a complete profile"
    if hidden := {id_: entry.edit for id_, entry in entries.items() if entry.edit.hidden}:
        system = replace(system, bodies=edited_bodies(system, hidden))  # the others are in the bodies already
    claims = place_claims(system.description)
    members = list(_members(system.bodies))
    # Every place draws a name, lived in or not, so that settling one never renames another.
    taken, spare_names = {system.name or ""}, {}
    for id_, _, _ in members:
        spare_names[id_] = coin_name(dice(id_, "name", 0), style, taken)
        taken.add(spare_names[id_])
    places: dict[str, Place] = {}
    contexts = {}
    for ordinal, (id_, body, moon) in enumerate(members):
        _, origin, edit = entries.get(id_, NO_ENTRY)
        flux = flux_at(system, body)
        context = contexts[id_] = Context(id_, system, world, body, flux, claims, edit, tables, dice)
        name = coin_name(context.dice("name"), style, taken) if edit.rerolls_of("name") else spare_names[id_]
        place = moon_place(context, moon) if moon else body_place(context)
        place = with_spin(place, context, places.get(place.moon_of or ""))
        place = with_nature(place, context)
        place = with_main_facilities(place, context) if place.main else with_people(place, context, name)
        with blamed_on(origin):
            check_result(place, edit)
        text = system.description if place.main else describe_place(place, context, ordinal)
        places[id_] = replace(
            place,
            description=given_or(edit.description, text),
            note=edit.note,
            secret=edit.secret,
            hidden=bool(edit.hidden),
        )
    return with_secret_sites(tuple(places.values()), contexts)


def _members(bodies: tuple[Body, ...]) -> Iterator[tuple[str, Body, Moon | None]]:
    for body in bodies:
        yield body.id, body, None
        for number, moon in enumerate(body.moons, 1):
            yield f"{body.id}{number}", body, moon
