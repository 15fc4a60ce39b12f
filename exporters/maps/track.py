"""The crew's track: a broad wake with arrowheads, a dot at each stop, and a badge where the ship is.

No route is a band or points a way, so the track cannot be taken for one, even in grey. What the players
cannot see of it has hollow arrowheads and no wake.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

from exporters.maps.drawn import Drawn
from exporters.maps.elements import Element, circle_steps, group, line, number, path
from exporters.maps.geometry import DISC_Y, PARSEC, Box, Point, centre, hex_under
from exporters.maps.scene import Scene
from exporters.maps.themes import Theme
from pipeline.hexes import Position
from pipeline.model.voyage import Stop, Voyage

# The marks, with the legend's words for each, in its order.
MEANINGS = {
    "ship": "The ship",
    "stop": "A stop",
    "track": "Its track",
    "hidden-track": "Track that the players cannot see",
}
_BOW = 26  # to the right of the way that it goes, so that the ways out and back lie apart
_STRIDE, _WAKE = 11, 12
_CLEAR_OF_WORLD = 37  # no arrowhead is nearer than this to the middle of a hex that has a world
_BERTH = 46  # how far right of its hex's centre a stop is marked, where no label reaches
_SHIP = "M0-6.5L4.8 5L0 2.4L-4.8 5z"


class _Leg(NamedTuple):
    """One jump, as a curve."""

    start: Point
    end: Point
    hidden: bool

    def point(self, along: float, bow: float | None = None) -> Point:
        """Return the point a share of the way along. `bow` is how far to one side, if not on the curve."""
        (x, y), (to_x, to_y), _ = self
        aside = (4 * along * (1 - along) * _BOW if bow is None else bow) / dist(self.start, self.end)
        return x + along * (to_x - x) - aside * (to_y - y), y + along * (to_y - y) + aside * (to_x - x)

    def steps(self) -> str:
        return f"M{_written(self.start)}Q{_written(self.point(0.5, 2 * _BOW))} {_written(self.end)}"

    def shares_in(self, box: Box, stride: float) -> Iterator[float]:
        """Yield shares of the way, about `stride` apart, along the part that is near `box`."""
        enters, leaves = box.grown(2 * _BOW).crossing(self.start, self.end) or (0, 0)
        parts = max(1, round(dist(self.start, self.end) / stride))
        return ((part + 0.5) / parts for part in range(round(enters * parts), round(leaves * parts)))


def draw_track(scene: Scene) -> Drawn:
    return track(scene.chart.voyage, scene.origin, scene.box, scene.theme, scene.chart.by_place)


def track(
    voyage: Voyage | None,
    origin: Position,
    box: Box,
    theme: Theme,
    worlds: Collection[Position] | None = None,
    weight: float = 1,
) -> Drawn:
    """Draw the part of the voyage that is in `box`. The marks keep clear of the labels of `worlds`.

    Without `worlds`, the map is seen from afar and has no labels, so a stop is marked on the system itself.
    """
    if not voyage:
        return Drawn([])
    wakes, heads = [], dict.fromkeys((False, True), "")
    for leg in _legs(voyage.stops, origin):
        shares = [each for each in leg.shares_in(box, _STRIDE * weight) if _is_in(leg.point(each), box)]
        if shares and not leg.hidden:
            wakes.append(leg.steps())
        for share in shares:
            if not _is_on_a_world(leg.point(share), origin, worlds or ()):
                heads[leg.hidden] += _arrowhead(leg.point(share), leg.point(share + 0.001), weight)

    def berth(stop: Stop) -> Point:
        x, y = centre(stop.position, origin)
        return (x, y) if worlds is None else (x + _BERTH, y)

    here = voyage.present_stop
    shown = [stop for stop in voyage.stops if _is_in(centre(stop.position, origin), box)]
    dots = {
        berth(stop) for stop in shown if not stop.hidden and not (here and stop.position == here.position)
    }
    parts = {
        "track": _open_track("".join(wakes), heads[False], theme, weight),
        "hidden-track": _hidden_track(heads[True], theme, weight),
        "stop": _dots(sorted(dots), theme, weight),
        "ship": [_badge(berth(here), theme, weight)] if here and here in shown else [],
    }
    return Drawn([each for part in parts.values() for each in part], {mark for mark in parts if parts[mark]})


def marks_in(voyage: Voyage | None) -> set[str]:
    """Return the keys of `MEANINGS` that the maps of a voyage may need."""
    if not (voyage and voyage.stops):
        return set()
    return {*MEANINGS} if any(stop.hidden for stop in voyage.stops) else {*MEANINGS} - {"hidden-track"}


def legend_icon(mark: str, theme: Theme) -> list[Element]:
    """Return the picture of a key of `MEANINGS` round 0,0."""
    heads = "".join(_arrowhead((x, 0), (x + 1, 0), 0.8) for x in (-4, 4))
    return {
        "ship": [_badge((0, 0), theme, 0.7)],
        "stop": _dots([(0, 0)], theme, 1),
        "track": _open_track("M-4 0H4", heads, theme, 0.8),
        "hidden-track": _hidden_track(heads, theme, 0.8),
    }[mark]


def _legs(stops: Sequence[Stop], origin: Position) -> list[_Leg]:
    """Return each jump once, however often it was made."""

    def disc(stop: Stop) -> Point:
        x, y = centre(stop.position, origin)
        return x, y + DISC_Y

    legs = {_Leg(disc(one), disc(other), one.hidden or other.hidden) for one, other in pairwise(stops)}
    repeats = {leg._replace(hidden=True) for leg in legs if not leg.hidden}
    return sorted(leg for leg in legs - repeats if leg.start != leg.end)


def _is_in(point: Point, box: Box) -> bool:
    return box.left <= point[0] <= box.right and box.top <= point[1] <= box.bottom


def _is_on_a_world(point: Point, origin: Position, worlds: Collection[Position]) -> bool:
    position = hex_under(point, origin)
    return position in worlds and dist(point, centre(position, origin)) < _CLEAR_OF_WORLD


def _arrowhead(middle: Point, towards: Point, weight: float) -> str:
    (x, y), length = middle, dist(middle, towards) / weight
    across, down = (towards[0] - x) / length, (towards[1] - y) / length
    corners = [
        (x + ahead * across - aside * down, y + ahead * down + aside * across)
        for ahead, aside in ((4.5, 0), (-3.5, 4.4), (-1.5, 0), (-3.5, -4.4))
    ]
    return f"M{'L'.join(map(_written, corners))}z"


def _open_track(wake: str, heads: str, theme: Theme, weight: float) -> list[Element]:
    band = line(wake, theme.voyage, _WAKE * weight, stroke_opacity=0.17, stroke_linecap="round")
    return ([band] if wake else []) + ([path(heads, fill=theme.voyage)] if heads else [])


def _hidden_track(heads: str, theme: Theme, weight: float) -> list[Element]:
    return [path(heads, fill=theme.field, stroke=theme.secret, stroke_width=weight)] if heads else []


def _dots(points: Sequence[Point], theme: Theme, weight: float) -> list[Element]:
    steps = "".join(circle_steps(x, y, 3.6 * weight) for x, y in points)
    return [path(steps, fill=theme.field, stroke=theme.voyage, stroke_width=2.4 * weight)] if steps else []


def _badge(point: Point, theme: Theme, weight: float) -> Element:
    disc = path(circle_steps(0, 0, PARSEC / 10), fill=theme.voyage, stroke=theme.field, stroke_width=1.5)
    moved = f"translate({_written(point)})scale({number(weight)})"
    return group([disc, path(_SHIP, fill=theme.field)], transform=moved)


def _written(point: Point) -> str:
    return f"{number(point[0])} {number(point[1])}"
