"""The `surfaces` format: a hex map of each main world that has ground to map."""

from collections.abc import Iterator

from exporters.options import Files, Options
from exporters.surfaces.world_map import world_map
from pipeline.model.chart import Sector
from pipeline.model.places import Place
from pipeline.model.system import System


def sector_files(sector: Sector, options: Options) -> Files:
    for system, place in mapped_worlds(sector):
        yield map_path(system), world_map(system, place, system.surface_of(place.id), options.theme)


def map_path(system: System) -> str:
    return f"surfaces/{system.hex}.svg"


def mapped_worlds(sector: Sector) -> Iterator[tuple[System, Place]]:
    """Yield each main world whose surface the chart holds."""
    for system in sector.systems:
        yield from ((system, place) for place in system.places if place.main and place.id in system.surfaces)
