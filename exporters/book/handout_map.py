"""A handout's jump map and its legend, lettered so that nothing prints smaller than `SMALLEST` points.

The usual maps shrink a label to fit its hex. This one keeps the size, and says less in a smaller hex.
"""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from exporters.fonts.metrics import fit_text
from exporters.hidden import bracketed, public_capitals
from exporters.maps.elements import Element, document, group, halo, path, text, type_style
from exporters.maps.geometry import DISC_Y, Box
from exporters.maps.layers import draw_map
from exporters.maps.legend import Legend, LegendEntry, draw_legend
from exporters.maps.outlines import sharp_steps, trace
from exporters.maps.scene import Scene
from exporters.maps.sheets import centre_brackets
from exporters.options import Options
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Chart
from pipeline.model.system import System

SMALLEST = 8
_OVERRUN = 8  # how far borders and routes run on past the hexes
_LARGEST_SCALE = 1.3  # points to a unit
_LEGEND_SCALE = 0.9  # its headings are 9 units high
# With lettering larger than these, in the map's units, a hex has no room for its UWP or its starport.
_MOST_FOR_UWP, _MOST_FOR_PORT = 10.5, 15.5
_PORT_SIZE, _NAME_SIZE, _NAME_WIDTH = 15, 12.5, 86


class PrintedDrawing(NamedTuple):
    svg: bytes
    width: float  # in points. At any less, its lettering is too small.


def handout_map(
    chart: Chart, centre: Position, jump: int, options: Options, room: tuple[float, float]
) -> tuple[PrintedDrawing, PrintedDrawing]:
    """Return the map of the hexes within `jump`, which fits `room` in points, and its legend."""
    scene = Scene(chart, sorted(hexes.within(centre, jump)), (centre[0] & ~1, centre[1]), options)
    field = scene.box.grown(_OVERRUN + 2)
    scale = min(_LARGEST_SCALE, room[0] / field.width, room[1] / field.height)
    edge = path(sharp_steps(trace(scene.positions, scene.origin), -_OVERRUN))
    definitions, layers, legend = draw_map(scene, [edge])
    drawn = [
        group([edge], fill=scene.theme.field),
        *(each for each in layers if "<text" not in each.tostring()),
        centre_brackets(centre, scene),
        *_lettering(scene, ceil(10 * SMALLEST / scale + 0.1) / 10),
    ]
    svg = document("Jump map", field, definitions, drawn)
    return PrintedDrawing(svg, field.width * scale), _legend(legend, definitions, scene, room[0])


def _lettering(scene: Scene, size: float) -> Iterator[Element]:
    """Yield each hex's labels, at `size` or larger."""
    capitals = public_capitals(scene.chart)
    for position, (x, y) in scene.centres.items():
        labels = [text(hexes.label(position), x, y - 47 + 0.9 * size, **type_style(size, scene.theme.soft))]
        if system := scene.chart.by_place.get(position):
            labels += _world_labels(system, x, y, size, scene, position in capitals)
        yield group(labels, **halo(scene.grounds[position], 0.35 * size))


def _world_labels(
    system: System, x: float, y: float, size: float, scene: Scene, is_capital: bool
) -> Iterator[Element]:
    theme, top = scene.theme, y + DISC_Y + 10
    if system.port and size <= _MOST_FOR_PORT:
        yield text(system.port, x, y - 19, **type_style(max(size, _PORT_SIZE), theme.ink, "bold"))
    if system.known_uwp and size <= _MOST_FOR_UWP:
        yield text(system.uwp, x, top + size, **type_style(size, theme.soft))
        top += size + 2
    if system.name:
        (name,), fitted, _ = fit_text(system.name, _NAME_WIDTH, (max(size, _NAME_SIZE),), size, "bold")
        style = type_style(max(fitted, size), theme.accent if is_capital else theme.ink, "bold")
        yield text(name, x, top + max(size, _NAME_SIZE), **style)


def _legend(legend: Legend, definitions: list[Element], scene: Scene, width: float) -> PrintedDrawing:
    """Return the legend. It lists the labels, which have no room on the map, and no name is in capitals."""
    labels = [
        LegendEntry(f"{hexes.label(label.place)}: {bracketed(label.text, label.hidden)}", [], 0)
        for label in scene.chart.labels
    ]
    worlds = [entry for entry in legend["Worlds"] if "<text" not in group(entry.icon).tostring()]
    units = width / _LEGEND_SCALE
    drawn, foot = draw_legend(legend | {"Worlds": worlds, "Notes": labels}, 0, units, scene.theme)
    return PrintedDrawing(document("Legend", Box(0, 0, units, foot + 2), definitions, drawn), width)
