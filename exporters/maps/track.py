"""The crew's track: a wake with arrowheads, a mark at each stop, and a badge where the ship is.

No route is a band or points a way, so the track cannot be taken for one, even in grey. What the players
cannot see of it has hollow arrowheads and no wake. Points are complex numbers here, as in taut.py.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from exporters.maps.blocks import block_of
from exporters.maps.drawn import Drawn
from exporters.maps.elements import Element, circle_steps, group, halo, line, number, path
from exporters.maps.geometry import PARSEC, Box, centre, disc_at
from exporters.maps.scene import Scene
from exporters.maps.taut import rounded_steps, written
from exporters.maps.themes import Theme
from pipeline.hexes import Position
from pipeline.model.voyage import Voyage

# The marks, with the legend's words for each, in its order.
MEANINGS = {
    "ship": "The ship",
    "stop": "A stop",
    "track": "Its track",
    "hidden-track": "Track that the players cannot see",
}
# These are as wide as the lane between two worlds allows.
_WAKE, _LOOP = 5.6, 4.2
_ARROWHEAD = 3.8, -2.6 + 2.45j, -1.2, -2.6 - 2.45j  # pointing right
_STRIDE = 11  # from one arrowhead to the next
_WAKE_OPACITY = 0.3
_BERTH = 49  # how far right of its hex's centre the ship lies, where no label reaches
_SHIP, _BADGE_RADIUS = "M0-5.6L4.1 4.3L0 2.1L-4.1 4.3z", 8.5
_DOT_RADIUS = 2.2
_BOW = 26  # from afar: to the right of the way that it goes, so that the ways out and back lie apart
_BOW_PARTS = 8


class _Jump(NamedTuple):
    start: Position
    end: Position
    hidden: bool


class _Arrowhead(NamedTuple):
    middle: complex
    heading: complex  # of length 1
    hidden: bool


class Track(NamedTuple):
    """Where the marks of a voyage stand on one map."""

    wakes: list[str]  # the steps of each
    arrowheads: list[_Arrowhead]
    loops: list[str]  # round the worlds where it stopped
    dots: list[complex]  # at the other stops
    ship: complex | None
    weight: float = 1

    def boxes(self) -> list[Box]:
        """Return the room that its arrowheads, its dots and the ship take."""
        small = [
            _round(point, 4 * self.weight) for point in (*self.dots, *(each[0] for each in self.arrowheads))
        ]
        return small + self.ship_boxes()

    def ship_boxes(self) -> list[Box]:
        return [] if self.ship is None else [_round(self.ship, (_BADGE_RADIUS + 1) * self.weight)]

    def draw(self, theme: Theme) -> Drawn:
        weight = self.weight
        solid = _arrowhead_steps((each for each in self.arrowheads if not each.hidden), weight)
        hollow = _arrowhead_steps((each for each in self.arrowheads if each.hidden), weight)
        dots = "".join(circle_steps(dot.real, dot.imag, _DOT_RADIUS * weight) for dot in self.dots)
        parts = {
            "track": _wake("".join(self.wakes), _WAKE * weight, theme)
            + _shapes(solid, theme.voyage, theme.field, 0.7 * weight),
            "hidden-track": _shapes(hollow, theme.field, theme.secret, 1.4 * weight),
            "stop": _wake("".join(self.loops), _LOOP * weight, theme)
            + _shapes(dots, theme.field, theme.voyage, 3.4 * weight),
            "ship": [] if self.ship is None else [_badge(self.ship, theme, weight)],
        }
        marks = {mark for mark, elements in parts.items() if elements}
        return Drawn([each for elements in parts.values() for each in elements], marks)


def draw_track(scene: Scene) -> Drawn:
    return track_between_worlds(scene).draw(scene.theme)


def track_between_worlds(scene: Scene) -> Track:
    """Return the track on a map with labels. It runs as routes do, and goes round each stop."""
    voyage, origin = scene.chart.voyage, scene.origin
    jumps, wakes, arrowheads = _jumps_near(voyage, origin, scene.box), [], []
    made = {(start, end) for start, end, _ in jumps}
    for start, end, hidden in jumps:
        course = scene.courses.between(start, end)
        corners = course.corners if start == course.start else course.corners[::-1]
        # The ways out and back share a lane, so each has arrowheads only on the half that it ends with.
        along = list(_arrowheads(corners, scene.box, _STRIDE, hidden, second_half=(end, start) in made))
        arrowheads += along
        if along and not hidden:
            wakes.append(course.steps())
    stops, ship = _stops_in(voyage, origin, scene.box)
    loops, dots = [], []
    for position in stops:
        disc = disc_at(position, origin)
        if system := scene.chart.by_place.get(position):
            loops.append(_loop([disc + corner for corner in block_of(system, scene.options.view).outline]))
        else:
            dots.append(disc)
    berth = None if ship is None else complex(*centre(ship, origin)) + _BERTH
    return Track(list(dict.fromkeys(wakes)), arrowheads, loops, dots, berth)


def track_from_afar(voyage: Voyage | None, origin: Position, box: Box, weight: float) -> Track:
    """Return the track on a map that shows systems as dots. Each jump is a bow from dot to dot."""
    wakes, arrowheads = [], []
    for start, end, hidden in _jumps_near(voyage, origin, box):
        first, last = complex(*centre(start, origin)), complex(*centre(end, origin))
        aside = 4j * _BOW * (last - first) / abs(last - first)
        shares = [part / _BOW_PARTS for part in range(_BOW_PARTS + 1)]
        corners = [first + share * (last - first) + share * (1 - share) * aside for share in shares]
        along = list(_arrowheads(corners, box, _STRIDE * weight, hidden))
        arrowheads += along
        if along and not hidden:
            wakes.append(f"M{'L'.join(map(written, corners))}")
    stops, ship = _stops_in(voyage, origin, box)
    dots = [complex(*centre(position, origin)) for position in stops if position != ship]
    return Track(
        wakes, arrowheads, [], dots, None if ship is None else complex(*centre(ship, origin)), weight
    )


def marks_in(voyage: Voyage | None) -> set[str]:
    """Return the keys of `MEANINGS` that the maps of a voyage may need."""
    if not (voyage and voyage.stops):
        return set()
    return {*MEANINGS} if any(stop.hidden for stop in voyage.stops) else {*MEANINGS} - {"hidden-track"}


def legend_icon(mark: str, theme: Theme, from_afar: bool = False) -> Sequence[Element]:
    """Return the picture of a key of `MEANINGS` round 0,0."""
    nothing = Track([], [], [], [], None)
    arrowheads = [_Arrowhead(x, 1, mark == "hidden-track") for x in (-4.5, 3.5)]
    stop = (
        nothing._replace(dots=[0])
        if from_afar
        else nothing._replace(loops=[circle_steps(0, 0, 8)], weight=0.8)
    )
    samples = {
        "ship": nothing._replace(ship=0, weight=0.8),
        "stop": stop,
        "track": nothing._replace(wakes=["M-6 0H6"], arrowheads=arrowheads),
        "hidden-track": nothing._replace(arrowheads=arrowheads),
    }
    return samples[mark].draw(theme).elements


def _jumps_near(voyage: Voyage | None, origin: Position, box: Box) -> list[_Jump]:
    """Return each jump that may cross `box` once, however often it was made."""
    stops = voyage.stops if voyage else ()
    jumps = {
        _Jump(one.position, other.position, one.hidden or other.hidden) for one, other in pairwise(stops)
    }
    repeats = {jump._replace(hidden=True) for jump in jumps if not jump.hidden}
    near = box.grown(PARSEC)
    return sorted(
        jump
        for jump in jumps - repeats
        if jump.start != jump.end and near.crossing(centre(jump.start, origin), centre(jump.end, origin))
    )


def _stops_in(voyage: Voyage | None, origin: Position, box: Box) -> tuple[list[Position], Position | None]:
    """Return the stops in `box` that the players can see, and where the ship is if that is in it too."""
    if not voyage:
        return [], None
    shown = [stop for stop in voyage.stops if box.holds(complex(*centre(stop.position, origin)))]
    here = voyage.present_stop
    seen = sorted({stop.position for stop in shown if not stop.hidden})
    return seen, here.position if here and here in shown else None


def _arrowheads(
    corners: Sequence[complex], box: Box, stride: float, hidden: bool, second_half: bool = False
) -> Iterator[_Arrowhead]:
    """Yield at least one arrowhead for a line, and more about `stride` apart, as far as they are in `box`."""
    length = sum(abs(after - before) for before, after in pairwise(corners))
    marked = length / 2 if second_half else length
    count = max(1, round(marked / stride))
    pitch = marked / count
    first = length - marked + pitch / 2  # along the line, from the start of the present leg
    for before, after in pairwise(corners):
        leg = abs(after - before)
        if crossing := box.crossing((before.real, before.imag), (after.real, after.imag)):
            enters, leaves = ((share * leg - first) / pitch for share in crossing)
            heading = (after - before) / leg
            for index in range(max(0, ceil(enters)), min(count - 1, floor(leaves)) + 1):
                yield _Arrowhead(before + (first + index * pitch) * heading, heading, hidden)
        first -= leg


def _loop(outline: list[complex]) -> str:
    """Return the steps round a block, with its corners rounded as a route's are."""
    start = (outline[-1] + outline[0]) / 2
    return f"{rounded_steps((start, *outline, start))}z"


def _round(point: complex, radius: float) -> Box:
    return Box(point.real, point.imag, 0, 0).grown(radius)


def _arrowhead_steps(arrowheads: Iterable[_Arrowhead], weight: float) -> str:
    return "".join(
        f"M{'L'.join(written(middle + weight * corner * heading) for corner in _ARROWHEAD)}z"
        for middle, heading, _ in arrowheads
    )


def _wake(steps: str, width: float, theme: Theme) -> list[Element]:
    return [line(steps, theme.voyage, width, stroke_opacity=_WAKE_OPACITY)] if steps else []


def _shapes(steps: str, fill: str, edge: str, width: float) -> list[Element]:
    return [path(steps, fill=fill, **halo(edge, width))] if steps else []


def _badge(point: complex, theme: Theme, weight: float) -> Element:
    disc = path(circle_steps(0, 0, _BADGE_RADIUS), fill=theme.voyage, stroke=theme.field, stroke_width=1.2)
    moved = f"translate({written(point)})scale({number(weight)})"
    return group([disc, path(_SHIP, fill=theme.field)], transform=moved)
