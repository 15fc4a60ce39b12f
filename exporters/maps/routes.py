"""Routes, and the optional layer of every possible jump."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from exporters.maps.colours import themed_colour
from exporters.maps.drawn import Drawn, combined
from exporters.maps.elements import Element, circle_steps, group, line, number, path
from exporters.maps.geometry import PARSEC, Point, disc_at
from exporters.maps.scene import Scene
from exporters.maps.themes import Theme
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Route

_SIDE_BY_SIDE = 1  # the gap between two routes on one link
_LANE = 6  # the most that the routes of one link may take, to pass between two zones
_WIDEST = 4  # of a route that its metadata widens
_MARKET_SHARE = 0.5  # of the traffic on a world's busiest link, which its own trade must come to
_FAR_WORLD_RADIUS = 5
_DASHES = {"solid": None, "dashed": (4, 3.6), "dotted": (0.1, 4)}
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
    "trade": Stroke("Trade", "trade", 2.2),
    "trade-8": Stroke("Trade under Cr1 billion a year", "trade", 1),
    "trade-9": Stroke("Trade, Cr1 billion a year", "trade", 1.5),
    "trade-10": Stroke("Trade, Cr10 billion", "trade", 2.1),
    "trade-11": Stroke("Trade, Cr100 billion", "trade", 2.8),
    "trade-12": Stroke("Trade, Cr1 trillion or more", "trade", 3.6),
    "communication": Stroke("Communication", "communication", 1.9, _DASHES["dashed"]),
    "other-route": Stroke("Other route", "other_route", 2, _DASHES["dotted"]),
}
# The marks where a trade route ends, with the legend's words for each.
CALLS = {"market": "Market", "trade-stop": "Stop on the way"}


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
    width = min(_WIDEST, round(usual.width * (style.width or 1), 1))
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
        for pen, shift in _side_by_side({pen_of(route, scene.theme) for route in routes}):
            steps[pen].append(course.steps(shift))
    lines = Drawn([*_strokes(scene, steps), *_ends_off_the_map(scene)], usual_marks(steps))
    return combined([lines, _calls(scene)])


def _side_by_side(pens: Iterable[Pen]) -> Iterator[tuple[Pen, float]]:
    """Yield each pen of one link, and how far aside it draws. Too many for the lane overlap."""
    ordered = in_drawing_order(pens)
    across = sum(pen.stroke.width + _SIDE_BY_SIDE for pen in ordered) - _SIDE_BY_SIDE
    edge = -across / 2
    for pen in ordered:
        width = pen.stroke.width
        squeeze = (_LANE - width) / (across - width) if across > _LANE else 1
        yield pen, squeeze * (edge + width / 2)
        edge += width + _SIDE_BY_SIDE


def call_marks(call: str, points: Iterable[Point], theme: Theme) -> Element:
    """Return the marks for a key of `CALLS`: a solid bead for a market, and a small open one for a stop."""
    radius, fill = (2.6, theme.trade) if call == "market" else (1.8, theme.field)
    steps = "".join([circle_steps(x, y, radius) for x, y in points])
    return path(steps, fill=fill, stroke=theme.trade, stroke_width=0.9)


def _calls(scene: Scene) -> Drawn:
    """Mark the ends of the trade routes whose volume is known, as markets or as stops."""
    ends: dict[Position, list[tuple[Point, int]]] = defaultdict(list)
    for course, routes in scene.routes.items():
        if credits := max(route.credits or 0 for route in routes):
            for position, point in course.ends.items():
                if position in scene.centres:
                    ends[position].append(((point.real, point.imag), credits))
    points: dict[str, list[Point]] = defaultdict(list)
    for position, links in ends.items():
        is_market = scene.chart.credits_traded[position] >= _MARKET_SHARE * max(
            credits for _, credits in links
        )
        points["market" if is_market else "trade-stop"] += [point for point, _ in links]
    beads = [call_marks(call, points[call], scene.theme) for call in CALLS if call in points]
    return Drawn(beads, set(points)) if scene.chart.trade else Drawn([])


def draw_jump_links(scene: Scene) -> Drawn:
    steps = defaultdict(list)
    for system, _, _ in scene.systems:
        x, y = here = system.place
        for across, down, parsecs in hexes.steps(x & 1, scene.chart.jump):
            there = x + across, y + down
            if there in scene.chart.by_place and (there > here or there not in scene.centres):
                course = scene.courses.disc_to_disc(here, there)
                name = "jump-1" if parsecs == 1 else "jump-far"
                steps[Pen(name, STROKES[name])].append(course.steps())
    return Drawn(_strokes(scene, steps), usual_marks(steps))


def _strokes(scene: Scene, steps: dict[Pen, list[str]]) -> list[Element]:
    return [
        group([pen.stroke.draw("".join(steps[pen]), scene.theme)], class_=pen.name)
        for pen in in_drawing_order(steps)
    ]


def _ends_off_the_map(scene: Scene) -> list[Element]:
    """Draw a dot for each world of the next map that a route ends at, if it is inside the frame."""
    near = scene.box.grown(PARSEC / 4)
    far = {end for course in scene.routes for end in (course.start, course.end)} - scene.centres.keys()
    discs = filter(near.holds, (disc_at(position, scene.origin) for position in sorted(far)))
    dots = [circle_steps(disc.real, disc.imag, _FAR_WORLD_RADIUS) for disc in discs]
    return [path("".join(dots), fill=scene.theme.dim)] if dots else []
