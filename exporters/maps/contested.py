"""Contested hexes, hatched with broad upright stripes in their claimants' colours.

Hidden territory has thin slanting lines and a dashed border, so the two differ without colour.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import sqrt

from exporters.maps.colours import polity_colour
from exporters.maps.drawn import Drawn
from exporters.maps.elements import Element, number, path
from exporters.maps.geometry import PARSEC, RADIUS, Point, centre
from exporters.maps.scene import Scene
from exporters.maps.themes import Theme
from pipeline.hexes import Position
from pipeline.model.chart import Chart, Polity

MARK, MEANING = "contested", "Contested hex"
_CLOSE_STRIPES, _FAR_STRIPES = 8, 4  # to a hex. Both join up from column to column.
_CLOSE_OPACITY, _FAR_OPACITY = 0.2, 0.45


def draw_contested(scene: Scene) -> Drawn:
    shown = [position for position in scene.chart.contested if position in scene.centres]
    return _drawn(stripes(scene.chart, shown, scene.origin, scene.theme, _CLOSE_STRIPES), _CLOSE_OPACITY)


def contested_from_afar(chart: Chart, origin: Position, theme: Theme) -> Drawn:
    return _drawn(stripes(chart, chart.contested, origin, theme), _FAR_OPACITY)


def stripes(
    chart: Chart, positions: Iterable[Position], origin: Position, theme: Theme, count: int = _FAR_STRIPES
) -> dict[str, str]:
    """Return the steps of the stripes over these contested hexes, by colour. Claimants take turns."""
    steps: defaultdict[str, str] = defaultdict(str)
    pitch = 2 * RADIUS / count
    for position in positions:
        colours = [polity_colour(_claimant(chart, code), theme) for code in chart.contested[position]]
        for index in range(count):
            left = (index + 0.25) * pitch - RADIUS
            steps[colours[index % len(colours)]] += _stripe(centre(position, origin), left, left + pitch / 2)
    return steps


def legend_icon(theme: Theme) -> list[Element]:
    steps = "".join(f"M{x} -5h2.4v10h-2.4z" for x in (-7, -3, 1, 5))
    return [path(steps, fill=theme.soft, fill_opacity=_FAR_OPACITY)]


def _drawn(steps: dict[str, str], opacity: float) -> Drawn:
    paths = [path(each, fill=colour, fill_opacity=opacity) for colour, each in steps.items()]
    return Drawn(paths, {MARK} if paths else set())


def _claimant(chart: Chart, code: str) -> Polity:
    """Return the polity with this code, which may have no hex on the chart."""
    if chart.history and (told := chart.history.by_code.get(code)):
        return Polity(code, told.name, colour=told.colour)
    return next((each for each in chart.polities if each.code == code), Polity(code, code))


def _stripe(middle: Point, left: float, right: float) -> str:
    """Return the part of a hex between two distances across from its middle."""
    x, y = middle
    first, second = (min(PARSEC / 2, (RADIUS - abs(side)) * sqrt(3)) for side in (left, right))
    return (
        f"M{number(x + left)} {number(y - first)}L{number(x + right)} {number(y - second)}"
        f"V{number(y + second)}L{number(x + left)} {number(y + first)}z"
    )
