"""The lines that follow hex edges: the grid, the subsector grid and polities' borders."""

from functools import lru_cache

from exporters.maps.areas import draw_areas
from exporters.maps.colours import mix, polity_colour
from exporters.maps.drawn import Drawn
from exporters.maps.elements import Element, group, line, path
from exporters.maps.outlines import grid_steps, sharp_steps, soft_steps, trace
from exporters.maps.scene import Scene
from exporters.maps.themes import Theme
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Polity

_BORDER_WIDTH, _BAND_WIDTH = 2, 7
_INSET = 2.6
# By rolled colour. Polities whose capitals are in cells side by side never have the same trim.
_ROLLED_TRIMS: dict[str | None, str] = {
    **dict.fromkeys(("#99DDFF", "#FFAABB", "#44BB99", "#AA4499"), "dots"),
    **dict.fromkeys(("#DDCC77", "#332288", "#0077BB", "#77AADD"), "blocks"),
    "#CCBB44": "line",
}
_SHAPES = 32  # a sector's and its subsectors', with some to spare


def draw_grid(scene: Scene) -> Drawn:
    return Drawn([line(_grid(scene.shape), scene.theme.grid, 1)])


def draw_subsector_grid(scene: Scene) -> Drawn:
    steps = "".join(_outline(part.shape) for part in scene.subsectors.values())
    return Drawn([line(steps, mix(scene.theme.rule, scene.theme.grid, 0.25), 2.4)] if steps else [])


def draw_borders(scene: Scene) -> Drawn:
    """Draw any regions, then each territory as a tint with a line inside its edge and a paler band.

    The hexes just off the map are traced too, so that a border runs on to where it is clipped.
    """
    theme = scene.theme
    drawn = draw_areas(scene.areas, scene.origin, theme, scene.weight)
    left, top = scene.origin
    around = {(left + x, top + y) for x, y in _rim(scene.shape)} if scene.territories else set()
    for polity, held in scene.territories:
        rings = trace([*held, *around.intersection(polity.hexes + polity.beyond)], scene.origin)
        colour = polity_colour(polity, theme)
        band = _trim(polity, soft_steps(rings, _INSET + _BAND_WIDTH / 2), colour, theme)
        edge = path(
            soft_steps(rings, _INSET),
            fill=colour if theme.polity_tint else "none",
            fill_opacity=theme.polity_tint,
            stroke=colour,
            stroke_width=_BORDER_WIDTH * scene.weight,
        )
        drawn.append(group([band, edge], data_polity=polity.code))
    return Drawn(drawn)


def _trim(polity: Polity, steps: str, colour: str, theme: Theme) -> Element:
    """Return the pattern inside a border, which tells neighbours apart without colour."""
    trim = _ROLLED_TRIMS.get(polity.colour, "band")
    if trim == "band":
        return line(steps, colour, _BAND_WIDTH, stroke_opacity=theme.polity_band)
    if trim == "blocks":
        return line(steps, colour, _BAND_WIDTH, stroke_opacity=2 * theme.polity_band, stroke_dasharray="9 7")
    if trim == "dots":
        return line(steps, colour, 2.6, stroke_opacity=0.6, stroke_dasharray="0.1 7", stroke_linecap="round")
    return line(steps, colour, 0.9, stroke_opacity=0.7)


@lru_cache(_SHAPES)
def _grid(shape: tuple[Position, ...]) -> str:
    return grid_steps(shape, (0, 0))


@lru_cache(_SHAPES)
def _outline(shape: tuple[Position, ...]) -> str:
    return sharp_steps(trace(shape, (0, 0)))


_rim = lru_cache(_SHAPES)(hexes.rim)
