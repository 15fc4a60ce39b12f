"""A sector's facts, sorted by the need that they are made for."""

from collections.abc import Sequence
from typing import Any

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields, replace

from pipeline.facts.table import CHART_FACTS, FACTS, SYSTEM_FACTS
from pipeline.model.chart import Need, Sector
from pipeline.model.system import System


def facts_of_need(sector: Sector, need: Need | None) -> dict[str, Any]:
    """Return the sector's facts that have this need, or with None those that are always made.

    A fact that is blank throughout is left out, so that adding a field to the model changes nothing here.
    """
    return _columns([sector], Sector, need)


def without_details(sector: Sector) -> Sector:
    """Return the sector with its routes, history and voyage, but nothing else that only some formats need."""
    kept = ("routes", "history", "voyage", "visits")
    blanks: dict[str, Any] = {fact.name: () for fact in CHART_FACTS if fact.need and fact.name not in kept}
    return replace(without_system_details(sector), **blanks)


def without_system_details(sector: Sector) -> Sector:
    """Return the sector with only those facts of its systems that are always made."""
    blank = System(place=(0, 0))
    blanks = {fact.name: getattr(blank, fact.name) for fact in SYSTEM_FACTS if fact.need}
    return replace(sector, systems=tuple(replace(system, **blanks) for system in sector.systems))


def _columns(items: Sequence[Struct], model: type[Struct], need: Need | None) -> dict[str, Any]:
    columns: dict[str, Any] = {}
    for field in fields(model):
        row = FACTS[model].get(field.name)
        values = [getattr(item, field.name) for item in items]
        if field.name == "systems":
            systems = [system for value in values for system in value]
            columns[field.name] = _columns(systems, System, need)
        elif (row.need if row else None) == need:
            blank = field.default if field.default_factory is NODEFAULT else field.default_factory()
            if any(value != blank for value in values):
                columns[field.name] = values
    return columns
