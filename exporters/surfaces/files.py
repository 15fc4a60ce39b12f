"""The `surfaces` format: a hex map of each main world that has ground to map."""

from exporters.options import Files, Options
from exporters.surfaces.world_map import world_map
from pipeline.model.chart import Sector


def sector_files(sector: Sector, options: Options) -> Files:
    for system in sector.systems:
        for place in system.places:
            if place.main and place.id in system.surfaces:
                svg = world_map(system, place, system.surface_of(place.id), options.theme)
                yield f"surfaces/{system.hex}.svg", svg
