"""The lines that follow hex edges: the grid, the subsector grid and polities' borders."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple
from zlib import crc32

from exporters.maps.areas import draw_areas
from exporters.maps.colours import mix, polity_colour
from exporters.maps.drawn import Drawn
from exporters.maps.elements import Element, group, line, number, path, rectangle
from exporters.maps.geometry import Box
from exporters.maps.outlines import grid_steps, sharp_steps, soft_steps, trace
from exporters.maps.scene import Scene
from exporters.maps.themes import Theme
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Polity

_BORDER_WIDTH, _INSET = 1.5, 2.6
SAMPLE_WIDTH = 27
_SHAPES = 32  # a sector's and its subsectors', with some to spare


class _Trim(NamedTuple):
    """The pattern inside a border, which tells neighbours apart without colour."""

    colours: tuple[str, ...]  # of the rolled polities that have it
    inset: float  # from the border's line. The stronger trims keep close to it, clear of a world's stars.
    width: float
    dashes: tuple[float, ...] = ()
    opacity: float | None = None  # or else the theme's, doubled if it has gaps
    ends: str | None = None

    def draw(self, steps: str, colour: str, theme: Theme, scale: float = 1) -> Element:
        return line(
            steps,
            colour,
            self.width * scale,
            stroke_opacity=self.opacity or theme.polity_band * (2 if self.dashes else 1),
            stroke_dasharray=" ".join(number(length * scale) for length in self.dashes) or None,
            stroke_linecap=self.ends,
        )


# Polities whose capitals are in cells that touch, even at a corner, never have the same trim.
_TRIMS = {
    "band": _Trim(("#AA3377", "#882255"), 3.5, 7),
    "blocks": _Trim(("#332288", "#0077BB"), 3.5, 7, (9, 7)),
    "beads": _Trim(("#FFAABB", "#44BB99"), 1.2, 6.4, (0.1, 13), 0.5, "round"),
    "dots": _Trim(("#99DDFF", "#77AADD"), 2.2, 2, (0.1, 4.5), 0.8, "round"),
    "line": _Trim(("#DDCC77", "#CCBB44"), 2.8, 0.9, opacity=0.7),
    "dashes": _Trim(("#AA4499",), 1.8, 2.2, (13, 9), 0.8),
    "dashes and dots": _Trim(("#CC3311", "#228833"), 3, 1.4, (9, 4, 0.1, 4), 0.8, "round"),
}
_ROLLED_TRIMS: dict[str | None, str] = {
    colour: name for name, trim in _TRIMS.items() for colour in trim.colours
}


def draw_grid(scene: Scene) -> Drawn:
    return Drawn([line(_grid(scene.shape), scene.theme.grid, 1)])


def draw_subsector_grid(scene: Scene) -> Drawn:
    steps = "".join(_outline(part.shape) for part in scene.subsectors.values())
    return Drawn([line(steps, mix(scene.theme.rule, scene.theme.grid, 0.25), 2.4)] if steps else [])


def draw_borders(scene: Scene) -> Drawn:
    """Draw any regions, then each territory.

    The hexes just off the map are traced too, so that a border runs on to where it is clipped.
    """
    theme = scene.theme
    drawn = draw_areas(scene.areas, scene.origin, theme, scene.weight)
    left, top = scene.origin
    around = {(left + x, top + y) for x, y in _rim(scene.shape)} if scene.territories else set()
    for polity, held in scene.territories:
        rings = trace([*held, *around.intersection(polity.hexes + polity.beyond)], scene.origin)
        drawn.append(draw_territory(polity, partial(soft_steps, rings), theme, weight=scene.weight))
    return Drawn(drawn)


def draw_territory(
    polity: Polity, outline: Callable[[float], str], theme: Theme, scale: float = 1, weight: float = 1
) -> Element:
    """Return a tint, with a line inside its edge and a paler trim inside that.

    `outline` gives the steps at a distance inside the edge. `scale` enlarges the whole border, and `weight`
    its line alone.
    """
    colour, trim = polity_colour(polity, theme), _TRIMS[trim_of(polity)]
    inside = trim.draw(outline((_INSET + trim.inset) * scale), colour, theme, scale)
    edge = path(
        outline(_INSET * scale),
        fill=colour if theme.polity_tint else "none",
        fill_opacity=theme.polity_tint,
        stroke=colour,
        stroke_width=_BORDER_WIDTH * scale * weight,
    )
    return group([inside, edge], data_polity=polity.code)


def trim_of(polity: Polity) -> str:
    """Return the name of a polity's trim. If it was not rolled, that goes by its code."""
    return _ROLLED_TRIMS.get(polity.colour) or list(_TRIMS)[crc32(polity.code.encode()) % len(_TRIMS)]


def border_sample(polity: Polity, theme: Theme) -> list[Element]:
    """Return a stretch of the polity's border with its territory below, round 0,0 and `SAMPLE_WIDTH` long."""
    colour, left, top = polity_colour(polity, theme), -SAMPLE_WIDTH / 2, -4
    trim = _TRIMS[trim_of(polity)]
    return [
        rectangle(Box(left, top, SAMPLE_WIDTH, 10), fill=colour, fill_opacity=theme.polity_tint),
        trim.draw(f"M{left:g} {top + trim.inset:g}h{SAMPLE_WIDTH}", colour, theme),
        line(f"M{left:g} {top}h{SAMPLE_WIDTH}", colour, _BORDER_WIDTH),
    ]


@lru_cache(_SHAPES)
def _grid(shape: tuple[Position, ...]) -> str:
    return grid_steps(shape, (0, 0))


@lru_cache(_SHAPES)
def _outline(shape: tuple[Position, ...]) -> str:
    return sharp_steps(trace(shape, (0, 0)))


_rim = lru_cache(_SHAPES)(hexes.rim)
