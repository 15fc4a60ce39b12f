"""The regions of an imported sector's metadata, such as nebulae: a wash of colour inside a dotted line."""

from collections.abc import Iterable

from exporters.maps.colours import area_colour
from exporters.maps.elements import Element, group, path
from exporters.maps.outlines import soft_steps, trace
from exporters.maps.themes import Theme
from pipeline.hexes import Position
from pipeline.model.areas import Area

_INSET = 1


def area_steps(area: Area, origin: Position) -> str:
    return soft_steps(trace(area.hexes, origin), _INSET)


def washed(steps: str, colour: str, theme: Theme, weight: float = 1) -> Element:
    """Return a shape painted as a region is."""
    return path(
        steps,
        fill=colour,
        fill_opacity=theme.area_tint,
        stroke=colour,
        stroke_width=1.6 * weight,
        stroke_dasharray=f"0.1 {4 * weight:.1f}",
        stroke_linecap="round",
    )


def draw_areas(areas: Iterable[Area], origin: Position, theme: Theme, weight: float) -> list[Element]:
    shapes = [washed(area_steps(area, origin), area_colour(area, theme), theme, weight) for area in areas]
    return [group(shapes, class_="regions")] if shapes else []
