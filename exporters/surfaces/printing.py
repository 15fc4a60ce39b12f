"""One world's map as an image, as a PDF and as a scene for a virtual table. All need the `print` extra."""

import orjson

from exporters.book.surface_pages import world_maps_pdf
from exporters.foundry.world_scene import GRID_SIZE, world_scenes
from exporters.options import Options
from exporters.raster.png import SVG_DPI, with_resolution
from exporters.raster.rendering import render, render_to_size
from exporters.surfaces.net import HEX, ROW, hex_km
from exporters.surfaces.pictures import LARGE
from exporters.surfaces.world_map import TABLETOP, map_of, tabletop_map
from pipeline.model.places import Place
from pipeline.model.system import System

_ROWS_TO_A_HEX = 3**0.5 / 2


def world_png(system: System, place: Place, options: Options) -> bytes:
    svg = map_of(system, place, options.theme)
    return with_resolution(render(svg, options.dpi / SVG_DPI).png, options.dpi)


def world_pdf(system: System, place: Place, options: Options) -> bytes:
    """Return the map on one page, followed by the globe and all that is known of the place."""
    return world_maps_pdf(place.title(system.title), [(system, place)], options, LARGE)


def tabletop_files(system: System, place: Place, options: Options, image_name: str) -> list[bytes]:
    """Return the bare map on a regular grid, its scene for Foundry 12 and 13, and that for Foundry 14."""
    surface, title = system.surface_of(place.id), place.title(system.title)
    width, height = TABLETOP.width / HEX * GRID_SIZE, TABLETOP.height / ROW * _ROWS_TO_A_HEX * GRID_SIZE
    image = render_to_size(tabletop_map(title, surface, options.theme), round(width), round(height))
    scenes = world_scenes(system, place, hex_km(surface), options, image_name, (image.width, image.height))
    return [image.png, *(orjson.dumps(scene, option=orjson.OPT_APPEND_NEWLINE) for scene in scenes)]
