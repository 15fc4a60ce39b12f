"""A system's `[[place]]` entries: finding the places that they name, and keeping the bodies in step."""

from collections.abc import Sequence, Set

from msgspec.structs import replace

from pipeline.errors import InputError, blamed_on
from pipeline.facts.freshness import rerolled_by, with_consequences, without
from pipeline.model.bodies import Body
from pipeline.model.system import System
from pipeline.sky.places.checks import check_entry
from pipeline.sky.places.entries import PlaceEdit, PlaceEntry, entries_by_id
from pipeline.sky.places.resizing import edited_bodies

_UNINHABITED = PlaceEdit(at="", people=0)


def resolved(system: System, entries: Sequence[PlaceEntry], edition: str) -> dict[str, PlaceEntry]:
    """Return the entries by place id. Raises InputError for one that fits no body or moon of the system.

    To the players a hidden place is its bare body: taking it off the list would leave a telling gap.
    """
    bodies = {body.id: body for body in system.bodies}
    by_id = entries_by_id(entries, system.main_id)
    for id_, origin, edit in by_id.values():
        with blamed_on(origin):
            if id_ not in system.place_ids:
                raise InputError(f"at: {system.lacks_place(id_)}")
            check_entry(id_, bodies.get(id_), edit)
    if edition == "player":
        return by_id | {
            id_: entry._replace(edit=_UNINHABITED) for id_, entry in by_id.items() if entry.edit.hidden
        }
    return by_id


def with_edited_bodies(system: System, entries: dict[str, PlaceEntry], kept: Set[str]) -> System:
    """Return the system with its public entries applied to its bodies, and what follows from them blank.

    The facts in `kept` stay, and so does prose while the main world is as it was.
    """
    bodies = edited_bodies(
        system, {id_: entry.edit for id_, entry in entries.items() if not entry.edit.hidden}
    )
    if bodies == system.bodies:
        return system
    stale = with_consequences([], ["bodies"]) - kept
    if _main_world(bodies) == _main_world(system.bodies):
        stale -= rerolled_by(["description", "hook"])
    return replace(without(system, stale), bodies=bodies)


def _main_world(bodies: Sequence[Body]) -> Body:
    return next(replace(body, moons=()) for body in bodies if body.main)
