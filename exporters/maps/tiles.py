"""Frameless drawings of subsectors, which fit edge to edge.

A tile's coordinates are those of `geometry`, with the centre of its sector's hex 0101 at 0,0. Its viewBox
is the smallest box that holds its hexes, and it is clear outside them: tiles overlap by half a hex, and
interlock. Sector x,y of a region belongs `x * SECTOR_WIDTH` to the right and `y * SECTOR_HEIGHT` down.
"""

from typing import NamedTuple

from exporters.maps import geometry
from exporters.maps.elements import document, layer, path, rectangle
from exporters.maps.geometry import Box, Point
from exporters.maps.layers import draw_map
from exporters.maps.outlines import sharp_steps, trace
from exporters.maps.scene import subsector_scene
from exporters.options import Options
from pipeline.hexes import Position
from pipeline.model.chart import Sector


class Tile(NamedTuple):
    svg: bytes
    box: Box  # its viewBox; its width and height in pixels are the same
    origin: Position

    def centre(self, position: Position) -> Point:
        """Return a hex's centre in the tile's coordinates. Subtract `box.left` and `box.top` for pixels."""
        return geometry.centre(position, self.origin)


def subsector_tile(sector: Sector, letter: str, options: Options, opaque: bool = False) -> Tile:
    """Return a subsector's tile. An `opaque` one has the theme's ground in its corners too."""
    scene, title = subsector_scene(sector, letter, options), sector.subsector_name(letter)
    outline = sharp_steps(trace(scene.positions, scene.origin))
    # Tiles of one theme may share a page. Their symbols are alike, but each needs its own name for its edge.
    definitions, layers, _ = draw_map(scene, [path(outline)], f"edge_{sector.at[0]}_{sector.at[1]}{letter}")
    ground = (
        rectangle(scene.box.grown(1), fill=scene.theme.field)
        if opaque
        else path(outline, fill=scene.theme.field)
    )
    return Tile(
        document(title, scene.box, definitions, [layer("paper", [ground]), *layers]), scene.box, scene.origin
    )
