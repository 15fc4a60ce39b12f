"""A handout's jump map and its legend, lettered so that nothing prints smaller than `SMALLEST` points.

The usual maps shrink a label to fit its hex. This one keeps the size, and says less in a smaller hex.
"""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from exporters.fonts.metrics import Face, fit_text, text_width
from exporters.hidden import bracketed, public_capitals
from exporters.maps.elements import Element, document, group, halo, path, text, type_style
from exporters.maps.gaps import CLEAR_OF_LETTERS, gaps_definition, room_for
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

SMALLEST = 8
_OVERRUN = 8  # how far borders and routes run on past the hexes
_LARGEST_SCALE = 1.3  # points to a unit
_LEGEND_SCALE = 0.9  # its headings are 9 units high
# With lettering larger than these, in the map's units, a hex has no room for its UWP or its starport.
_MOST_FOR_UWP, _MOST_FOR_PORT = 10.5, 15.5
_PORT_SIZE, _NAME_SIZE, _NAME_WIDTH = 15, 12.5, 86
_LOWEST_NUMBER = -33.5  # the baseline of a hex's number, which any lower would hide the symbols
# These layers keep clear of the usual labels. Larger ones can fill their lanes, so they have gaps as well.
_LINES = "hidden-routes", "jump-links", "routes", "voyage"


class PrintedDrawing(NamedTuple):
    svg: bytes
    width: float  # in points. At any less, its lettering is too small.


class _Line(NamedTuple):
    """A line of text, centred on `x`, with its baseline at `y`."""

    words: str
    x: float
    y: float
    size: float
    colour: str
    face: Face = "regular"

    def draw(self) -> Element:
        return text(self.words, self.x, self.y, **type_style(self.size, self.colour, self.face))

    def gap(self) -> Box:
        return room_for(text_width(self.words, self.size, self.face), self.size, self.x, self.y)


def handout_map(
    chart: Chart, centre: Position, jump: int, options: Options, room: tuple[float, float]
) -> tuple[PrintedDrawing, PrintedDrawing]:
    """Return the map of the hexes within `jump`, which fits `room` in points, and its legend."""
    scene = Scene(chart, sorted(hexes.within(centre, jump)), (centre[0] & ~1, centre[1]), options)
    field = scene.box.grown(_OVERRUN + 2)
    scale = min(_LARGEST_SCALE, room[0] / field.width, room[1] / field.height)
    edge = path(sharp_steps(trace(scene.positions, scene.origin), -_OVERRUN))
    definitions, layers, legend = draw_map(scene, [edge])
    size, capitals = ceil(10 * SMALLEST / scale + 0.1) / 10, public_capitals(chart)
    labels = {each: list(_lines_in(each, scene, size, each in capitals)) for each in scene.positions}
    drawn = [
        group([edge], fill=scene.theme.field),
        *(
            group([each], clip_path=CLEAR_OF_LETTERS) if each["id"] in _LINES else each
            for each in layers
            if "<text" not in each.tostring()
        ),
        centre_brackets(centre, scene),
        *(
            group([each.draw() for each in lines], **halo(scene.grounds[position], 0.35 * size))
            for position, lines in labels.items()
        ),
    ]
    gaps = gaps_definition(field, [each.gap() for lines in labels.values() for each in lines])
    svg = document("Jump map", field, [*definitions, gaps], drawn)
    return PrintedDrawing(svg, field.width * scale), _legend(legend, definitions, scene, room[0])


def _lines_in(position: Position, scene: Scene, size: float, is_capital: bool) -> Iterator[_Line]:
    """Yield a hex's labels, at `size` or larger."""
    theme, (x, y) = scene.theme, scene.centres[position]
    yield _Line(hexes.label(position), x, y + min(0.9 * size - 47, _LOWEST_NUMBER), size, theme.soft)
    if not (system := scene.chart.by_place.get(position)):
        return
    top = y + DISC_Y + 10
    if system.port and size <= _MOST_FOR_PORT:
        yield _Line(system.port, x, y - 19, max(size, _PORT_SIZE), theme.ink, "bold")
    if system.known_uwp and size <= _MOST_FOR_UWP:
        yield _Line(system.uwp, x, top + size, size, theme.soft)
        top += size + 2
    if system.name:
        (name,), fitted, _ = fit_text(system.name, _NAME_WIDTH, (max(size, _NAME_SIZE),), size, "bold")
        colour = theme.accent if is_capital else theme.ink
        yield _Line(name, x, top + max(size, _NAME_SIZE), max(fitted, size), colour, "bold")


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
