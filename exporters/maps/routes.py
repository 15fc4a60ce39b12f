"""Routes, and the optional layer of every possible jump."""

from collections import defaultdict
from typing import NamedTuple

from exporters.maps.courses import Course
from exporters.maps.drawn import Drawn
from exporters.maps.elements import Element, circle_steps, group, line, number, path
from exporters.maps.geometry import PARSEC, nearest_in_column
from exporters.maps.scene import Scene
from exporters.maps.themes import Theme
from pipeline import hexes
from pipeline.model.chart import Route

_SIDE_BY_SIDE = 1.4  # the gap between two routes on one link
_FAR_WORLD_RADIUS = 5
_COMMUNICATION_KINDS = ("communication", "communications", "xboat", "x-boat")


class Stroke(NamedTuple):
    meaning: str
    colour: str  # a key of the theme
    width: float
    dash: tuple[float, float] | None = None

    def draw(self, steps: str, theme: Theme, scale: float = 1) -> Element:
        dash = self.dash and " ".join(number(length * scale) for length in self.dash)
        colour = getattr(theme, self.colour)
        return line(steps, colour, self.width * scale, stroke_dasharray=dash, stroke_linecap="round")


# Drawn in this order, and listed so in the legend.
STROKES = {
    "jump-1": Stroke("Jump-1 link", "jump_link", 1.6),
    "jump-far": Stroke("Longer jump", "jump_link", 1.1, (1.5, 3.5)),
    "trade": Stroke("Trade", "trade", 2.4),
    "trade-8": Stroke("Trade under Cr1 billion a year", "trade", 1.1),
    "trade-9": Stroke("Trade, Cr1 billion a year", "trade", 1.8),
    "trade-10": Stroke("Trade, Cr10 billion", "trade", 2.7),
    "trade-11": Stroke("Trade, Cr100 billion", "trade", 3.9),
    "trade-12": Stroke("Trade, Cr1 trillion or more", "trade", 5.8),
    "communication": Stroke("Communication", "communication", 2.2, (5.5, 4.8)),
    "other-route": Stroke("Other route", "other_route", 2.4, (0.1, 5)),
}


def stroke_of(route: Route) -> str:
    """Return the key of `STROKES` that the route is drawn with."""
    kind = route.kind.lower()
    if kind == "trade":
        return f"trade-{min(12, max(8, len(str(route.credits)) - 1))}" if route.credits else "trade"
    return "communication" if kind in _COMMUNICATION_KINDS else "other-route"


def draw_routes(scene: Scene) -> Drawn:
    steps = defaultdict(list)
    for course, routes in scene.routes.items():
        shifts, across = {}, 0.0
        for name in sorted(set(map(stroke_of, routes))):
            shifts[name] = across + STROKES[name].width / 2
            across += STROKES[name].width + _SIDE_BY_SIDE
        for name, shift in shifts.items():
            steps[name].append(course.steps(scene.weight * (shift - (across - _SIDE_BY_SIDE) / 2)))
    return Drawn([*_strokes(scene, steps), *_ends_off_the_map(scene)], set(steps))


def draw_jump_links(scene: Scene) -> Drawn:
    steps = defaultdict(list)
    for system, _, _ in scene.systems:
        x, y = here = system.place
        for across, down, parsecs in hexes.steps(x & 1, scene.chart.jump):
            there = x + across, y + down
            if there in scene.chart.by_place and (there > here or there not in scene.centres):
                course = Course.between(here, there, scene.origin, {})
                steps["jump-1" if parsecs == 1 else "jump-far"].append(course.steps())
    return Drawn(_strokes(scene, steps), set(steps))


def _strokes(scene: Scene, steps: dict[str, list[str]]) -> list[Element]:
    return [
        group([stroke.draw("".join(steps[name]), scene.theme, scene.weight)], class_=name)
        for name, stroke in STROKES.items()
        if name in steps
    ]


def _ends_off_the_map(scene: Scene) -> list[Element]:
    """Draw a dot where a route ends on the next map but inside this one's frame."""
    near = scene.box.grown(PARSEC / 4)
    ends = {end for course in scene.routes for end in (course.start, course.end)}
    dots = [
        circle_steps(*end, _FAR_WORLD_RADIUS)
        for end in sorted(ends)
        if nearest_in_column(end, scene.origin) not in scene.centres and near.crossing(end, end)
    ]
    return [path("".join(dots), fill=scene.theme.dim)] if dots else []
