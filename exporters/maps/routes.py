"""Routes, and the optional layer of every possible jump."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from exporters.maps.colours import themed_colour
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
_DASHES = {"solid": None, "dashed": (5.5, 4.8), "dotted": (0.1, 5)}
_COMMUNICATION_KINDS = ("communication", "communications", "xboat", "x-boat")


class Stroke(NamedTuple):
    meaning: str
    colour: str  # a key of the theme, or #rrggbb
    width: float
    dash: tuple[float, float] | None = None

    def colour_in(self, theme: Theme) -> str:
        return self.colour if self.colour.startswith("#") else str(getattr(theme, self.colour))

    def draw(self, steps: str, theme: Theme, scale: float = 1) -> Element:
        dash = self.dash and " ".join(number(length * scale) for length in self.dash)
        colour = self.colour_in(theme)
        return line(steps, colour, self.width * scale, stroke_dasharray=dash, stroke_linecap="round")


class Pen(NamedTuple):
    """A key of `STROKES`, and that stroke as a route's metadata restyled it."""

    name: str
    stroke: Stroke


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


def pen_of(route: Route, theme: Theme) -> Pen:
    """Return the route's usual stroke, changed as its metadata asks. A grey theme ignores colours."""
    name, style = stroke_of(route), route.style
    usual = STROKES[name]
    if not style:
        return Pen(name, usual)
    width = round(usual.width * (style.width or 1), 1)
    dash = _DASHES.get(style.dash or "", usual.dash)
    stroke = usual._replace(
        colour=(themed_colour(style.colour, theme) if theme.polity_saturation else None) or usual.colour,
        width=width,
        dash=dash and (dash[0], round(dash[1] + width - usual.width, 1)),  # round ends eat into the gap
    )
    kind = usual.meaning if route.kind.lower() in ("trade", "communication") else route.kind
    meaning = f"{kind}, {route.allegiance}" if route.allegiance else kind
    return Pen(name, usual if stroke == usual else stroke._replace(meaning=meaning))


def in_drawing_order(pens: Iterable[Pen]) -> list[Pen]:
    order = list(STROKES)
    return sorted(set(pens), key=lambda pen: (order.index(pen.name), repr(pen.stroke)))


def usual_marks(pens: Iterable[Pen]) -> set[str]:
    """Return the names of the pens that no metadata has changed, which the legend lists by themselves."""
    return {name for name, stroke in pens if stroke == STROKES[name]}


def styled_strokes(routes: Iterable[Route], theme: Theme) -> list[Stroke]:
    """Return the strokes of these routes that are not in `STROKES`."""
    pens = in_drawing_order(pen_of(route, theme) for route in routes if route.style)
    return [stroke for name, stroke in pens if stroke != STROKES[name]]


def draw_routes(scene: Scene) -> Drawn:
    steps = defaultdict(list)
    for course, routes in scene.routes.items():
        shifts, across = {}, 0.0
        for pen in sorted({pen_of(route, scene.theme) for route in routes}, key=repr):
            shifts[pen] = across + pen.stroke.width / 2
            across += pen.stroke.width + _SIDE_BY_SIDE
        for pen, shift in shifts.items():
            steps[pen].append(course.steps(scene.weight * (shift - (across - _SIDE_BY_SIDE) / 2)))
    return Drawn([*_strokes(scene, steps), *_ends_off_the_map(scene)], usual_marks(steps))


def draw_jump_links(scene: Scene) -> Drawn:
    steps = defaultdict(list)
    for system, _, _ in scene.systems:
        x, y = here = system.place
        for across, down, parsecs in hexes.steps(x & 1, scene.chart.jump):
            there = x + across, y + down
            if there in scene.chart.by_place and (there > here or there not in scene.centres):
                course = Course.between(here, there, scene.origin, {})
                name = "jump-1" if parsecs == 1 else "jump-far"
                steps[Pen(name, STROKES[name])].append(course.steps())
    return Drawn(_strokes(scene, steps), usual_marks(steps))


def _strokes(scene: Scene, steps: dict[Pen, list[str]]) -> list[Element]:
    return [
        group([pen.stroke.draw("".join(steps[pen]), scene.theme, scene.weight)], class_=pen.name)
        for pen in in_drawing_order(steps)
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
