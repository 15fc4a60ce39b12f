"""The arcs of travel zones. They open where a route runs in to the disc."""

from cmath import phase
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import degrees

from exporters.maps.clearance import LEFT, RIGHT
from exporters.maps.drawn import Drawn, combined, symbols_at
from exporters.maps.elements import group, number
from exporters.maps.geometry import DISC_Y
from exporters.maps.scene import Scene
from exporters.maps.symbols import ZONE_ARC, ZONE_RADIUS, zone_arcs

_GAP = 10  # in degrees, on each side of a route
_SHORTEST_ARC = 4


def draw_zones(scene: Scene) -> Drawn:
    ends = defaultdict(list)
    for course in scene.routes:
        for position, point in course.ends.items():
            ends[position].append(point)
    whole, opened, marks = [], [], set()
    for system, x, y in scene.systems:
        if system.warning_zone:
            name, disc = f"{system.zone}-zone", complex(x, y + DISC_Y)
            inside = [end - disc for end in ends[system.place] if abs(end - disc) < ZONE_RADIUS]
            if inside:
                arcs = zone_arcs(
                    name, list(_spans([degrees(phase(1j * end)) for end in inside])), scene.theme
                )
                opened.append(group(arcs, transform=f"translate({number(x)} {number(y + DISC_Y)})"))
                marks.add(name)
            else:
                whole.append((name, x, y + DISC_Y))
    return combined([symbols_at(whole), Drawn(opened, marks)])


def _spans(routes: Sequence[float]) -> Iterator[tuple[float, float]]:
    """Yield what is left of the two arcs between the routes. All are in degrees clockwise from the top."""
    for side in (RIGHT, LEFT):
        start, last = map(float, ZONE_ARC)
        for bearing in [*sorted(side * each for each in routes if side * each > 0), last + _GAP]:
            if (end := min(last, bearing - _GAP)) - start >= _SHORTEST_ARC:
                yield side * start, side * end
            start = max(start, bearing + _GAP)
