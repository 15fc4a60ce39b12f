"""`show WORLD/BODY`: the dossier of one planet, belt or moon."""

from typing import Any

import msgspec

from exporters.dossier.places import place_dossier
from pipeline.charting import Cartographer
from pipeline.explaining import rolls_behind_place
from pipeline.hexes import Position
from pipeline.model.places import Place
from pipeline.model.surface import surface_record
from pipeline.model.system import System
from sectorsmith import terminal
from sectorsmith.commands import explain


def run(cartographer: Cartographer, position: Position, body: str, as_json: bool, with_rolls: bool) -> None:
    """Print the place. Raises InputError if there is none."""
    system, place = cartographer.place(position, body)
    extras = {}
    if with_rolls:
        extras["rolls"] = msgspec.to_builtins(rolls_behind_place(cartographer.campaign, position, place.id))
    if as_json:
        terminal.print_json(_record(system, place) | extras)
        return
    terminal.print_dossier(place_dossier(system, place))
    if with_rolls:
        explain.print_rolls(extras["rolls"])


def _record(system: System, place: Place) -> dict[str, Any]:
    """Return the place as the format `places` has it, with its animals and the names on its surface."""
    surface = surface_record(system.surface_of(place.id)) if place.id in system.surfaces else None
    if surface:
        surface = {key: surface[key] for key in ("look", "features", "settlements", "nations")}
    record: dict[str, Any] = msgspec.to_builtins(place)
    animals = msgspec.to_builtins(system.animals.get(place.id))
    return record | {"address": f"{system.address}/{place.id}", "surface": surface, "animals": animals}
