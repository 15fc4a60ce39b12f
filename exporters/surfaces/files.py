"""The `surfaces` format: a hex map of each main world that has ground to map."""

from exporters.options import Files, Options
from exporters.surfaces.world_map import map_of
from pipeline.model.chart import Sector
from pipeline.model.system import System


def sector_files(sector: Sector, options: Options) -> Files:
    for system in sector.systems:
        yield from ((f"surfaces/{system.hex}.svg", svg) for svg in _maps(system, options))


def draw_ahead(system: System, options: Options) -> None:
    _maps(system, options)


def _maps(system: System, options: Options) -> list[bytes]:
    mapped = (place for place in system.places if place.main and place.id in system.surfaces)
    return [map_of(system, place, options.theme) for place in mapped]
