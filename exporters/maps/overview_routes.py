"""The overview's routes: straight from dot to dot, but for a bend beside each system that they only pass."""

from collections import defaultdict
from functools import lru_cache
from math import sqrt

from exporters.maps.drawn import Drawn
from exporters.maps.geometry import centre, hex_under
from exporters.maps.lanes import leaves_sector
from exporters.maps.outlines import relative_steps
from exporters.maps.routes import STROKES, stroke_of
from exporters.maps.scene import is_drawn
from exporters.maps.themes import Theme
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Route, Sector

_BERTH = 28  # how far from a system's middle a route passes it
_LONGEST_BENT = 12  # in parsecs; only an import has a longer route, and it may cross the whole map


def draw_routes(sector: Sector, origin: Position, theme: Theme, scale: float, only_trade: bool) -> Drawn:
    steps = defaultdict(list)
    for route in filter(is_drawn, sector.routes):
        if (name := stroke_of(route)).startswith("trade") or not only_trade:
            steps[name].append(route_steps(route, sector, origin))
    drawn = [
        stroke.draw("".join(steps[name]), theme, sqrt(scale))
        for name, stroke in STROKES.items()
        if name in steps
    ]
    return Drawn(drawn, set(steps))


def route_steps(route: Route, sector: Sector, origin: Position) -> str:
    start, end = sorted((route.start, route.end))
    points = [rounded_centre(start, origin)]
    for (across, down), (x, y) in _bends(start[0] & 1, end[0] - start[0], end[1] - start[1]):
        if (start[0] + across, start[1] + down) in sector.by_place or leaves_sector(start, end):
            points.append((points[0][0] + x, points[0][1] + y))
    points.append(rounded_centre(end, origin))
    return f"M{points[0][0]} {points[0][1]}l{relative_steps(points)}"


def rounded_centre(position: Position, origin: Position) -> tuple[int, int]:
    x, y = centre(position, origin)
    return round(x), round(y)


@lru_cache(maxsize=512)
def _bends(column: int, across: int, down: int) -> list[tuple[Position, tuple[int, int]]]:
    """Return each hex whose middle is in the way of a jump from an even or odd column, and a point beside it.

    Both are counted from the jump's start.
    """
    start, end = (column, 0), (column + across, down)
    parsecs = hexes.distance(start, end)
    first, last = (complex(*centre(each, (0, 0))) for each in (start, end))
    bends = []
    for step in range(1, parsecs if parsecs <= _LONGEST_BENT else 0):
        point, heading = first + (last - first) * step / parsecs, (last - first) / abs(last - first)
        x, y = passed = hex_under((point.real, point.imag), (0, 0))
        middle = complex(*centre(passed, (0, 0))) - first
        if abs(aside := round((middle / heading).imag)) < _BERTH:
            beside = middle + (-1j if aside >= 0 else 1j) * _BERTH * heading
            bends.append(((x - column, y), (round(beside.real), round(beside.imag))))
    return bends
