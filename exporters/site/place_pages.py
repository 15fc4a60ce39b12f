"""The atlas's planets, belts and moons. One page in each sector shows any of them, from files of data."""

import re
from collections.abc import Iterator
from functools import cache
from statistics import mode
from typing import Any

from exporters.dossier.parts import Section
from exporters.dossier.places import kind_name, place_dossier
from exporters.options import Files, Options
from exporters.reuse import remembered
from exporters.site.addresses import SHARED_FOLDER
from exporters.site.assets import copied_files
from exporters.site.rendering import data_script, page
from exporters.site.surface_data import grid_data, surface_data
from exporters.surfaces.palette import LAMPS_TECH, belt_colour, giant_colours, palette
from pipeline.bundled import bundled
from pipeline.model.chart import Sector
from pipeline.model.geodesic import cell_label
from pipeline.model.places import NO_SURFACE, Place
from pipeline.model.surface import Feature, Settlement, Surface
from pipeline.model.system import System
from pipeline.uwp import DIGIT_INDEX, digit_value

_RING = re.compile(r"\brings?\b")

# A name, what it names, the address of its place, and its hex on that place's map if it has one.
_Name = tuple[str, str, str, str]


def shared_place_files() -> Files:
    """Yield the root's files for places: scripts, styles and the grid."""
    yield from copied_files("scripts/places", ".js")
    yield from copied_files("styles/places", ".css")
    yield f"{SHARED_FOLDER}/grid.js", data_script(grid_data())


def sector_place_files(sector: Sector, options: Options) -> Files:
    """Yield the page, a file for each system and each surface, and the names that search reads."""
    names: list[_Name] = []
    for system in sector.systems:
        if system.places:
            files, own_names = system_files(system, options)
            yield from files
            names += own_names
    yield "places/names.js", data_script(names)
    yield page("place.html", "place.html", options, depth=2, sector=sector)


def places_data(system: System, options: Options) -> dict[str, Any]:
    """Return what the page shows of each of a system's places, besides its surface."""
    places = [_place_data(each, system, options) for each in system.places]
    return {"title": system.title, "address": system.address, "hidden": system.hidden, "places": places}


@remembered
def system_files(system: System, options: Options) -> tuple[list[tuple[str, bytes]], list[_Name]]:
    """Return a system's files, and the names in them that search reads."""
    files = []
    names: list[_Name] = []
    for place in system.places:
        at = f"{system.hex}/{place.id}"
        if place.name and not place.main:
            names.append((place.name, kind_name(place), at, ""))
        if place.id in system.surfaces:
            surface = system.surface_of(place.id)
            data = surface_data(surface, system.animals.get(place.id))
            files.append((f"places/{system.hex}-{place.id}.js", data_script(data)))
            names += _names_on(surface, at)
    return [*files, (f"places/{system.hex}.js", data_script(places_data(system, options)))], names


def _names_on(surface: Surface, at: str) -> Iterator[_Name]:
    named: tuple[Settlement | Feature, ...] = (*surface.settlements, *surface.features)
    for each in named:
        yield each.name, each.kind, at, cell_label(each.cell)
    seats = {each.name: each.cell for each in surface.settlements}
    for nation in surface.nations:
        if nation.cells:
            yield nation.name, "nation", at, cell_label(seats.get(nation.seat or "", nation.cells[0]))


def _place_data(place: Place, system: System, options: Options) -> dict[str, Any]:
    surface = system.surface_of(place.id) if place.id in system.surfaces else None
    dossier = place_dossier(system, place)
    tech = digit_value(place.uwp[DIGIT_INDEX["tech"]]) if place.uwp else None
    return {
        "id": place.id,
        "title": dossier.title,
        "name": place.name,
        "kind": place.kind,
        "kindName": kind_name(place),
        "main": place.main,
        "colours": _colours(place, surface),
        "ringed": place.kind == "gas-giant" and bool(_RING.search(place.description or "")),
        "daylight": palette().daylight[place.daylight],
        "lamps": (tech or 0) >= LAMPS_TECH,
        "noMap": None if surface else _why_no_map(place, system, options),
        "subtitle": dossier.subtitle,
        "sections": [section_data(each) for each in dossier.sections],
    }


def section_data(section: Section) -> tuple[object, ...]:
    """Return a section as parts.js reads it. A table's first row is its headings."""
    table = section.table
    rows = table and [table.columns, *([cell.text for cell in row] for row in table.rows)]
    items = [(item.label, item.text) for item in section.items]
    return section.key, section.heading, section.paragraphs, items, rows, section.referee_only


def _why_no_map(place: Place, system: System, options: Options) -> str:
    title = place.title(system.title)
    if not place.is_solid:
        return f"{title} {NO_SURFACE[place.kind]}"
    advice = f" To draw one, run: sectorsmith surface {system.address}/{place.id}"
    return f"This atlas has no map of {title}.{advice if options.edition == 'referee' else ''}"


def _colours(place: Place, surface: Surface | None) -> tuple[str, ...]:
    """Return a gas giant's dark and pale colours, or any other place's one."""
    if surface:
        return (surface.colour_of(mode(surface.terrain)),)
    if place.kind == "gas-giant":
        return giant_colours(place.colour)
    if place.kind == "belt":
        return (belt_colour(place.crust),)
    return (_ground_colours().get(place.colour or "", _ground_colours()["grey"]),)


@cache
def _ground_colours() -> dict[str, str]:
    return bundled(__package__, "ground_colours.toml")
