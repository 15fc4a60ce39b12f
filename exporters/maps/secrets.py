"""The marks for what the players cannot see. Each has a pattern of its own, so none depends on colour.

A hidden territory is hatched, a hidden system's hex and a hidden route have short bars across their lines,
and a secret base or a hidden caption stands in square brackets.
"""

from collections.abc import Iterable

from exporters.hidden import hidden_parts, is_hidden_route, secret_bases, secret_capitals
from exporters.maps.colours import polity_colour
from exporters.maps.drawn import Drawn
from exporters.maps.elements import Element, circle_steps, group, line, number
from exporters.maps.geometry import Point
from exporters.maps.outlines import hatch_steps, sharp_steps, soft_steps, trace
from exporters.maps.scene import Scene
from exporters.maps.themes import Theme
from pipeline.hexes import Position
from pipeline.model.chart import Chart, Polity

# The marks, with the legend's words for each, in its order.
MEANINGS = {
    "hidden-system": "Hidden system",
    "secret-base": "Secret base",
    "secret-capital": "Secret capital",
    "hidden-territory": "Hidden territory",
    "hidden-route": "Hidden route",
    "hidden-caption": "Hidden label or name",
}
_RIM_INSET = 3


def marks_in(chart: Chart) -> set[str]:
    """Return the keys of `MEANINGS` that the maps of a chart may need."""
    needed = {
        "hidden-system": any(system.hidden for system in chart.systems),
        "secret-base": any(map(secret_bases, chart.systems)),
        "secret-capital": secret_capitals(chart).intersection(chart.by_place),
        "hidden-territory": hidden_parts(chart),
        "hidden-route": any(is_hidden_route(route, chart) for route in chart.routes),
        "hidden-caption": any(label.hidden for label in chart.labels)
        or any(polity.hidden for polity in chart.polities),
    }
    return {mark for mark, is_needed in needed.items() if is_needed}


def draw_hidden_borders(scene: Scene) -> Drawn:
    drawn = [
        hatched_territory(part, shown, scene.origin, scene.theme, scene.weight)
        for part, shown in scene.hidden_territories
    ]
    return Drawn(drawn, {"hidden-territory"} if drawn else set())


def draw_hidden_routes(scene: Scene) -> Drawn:
    """Draw bars across each hidden route. The route itself is drawn with the others."""
    steps = "".join(
        course.steps()
        for course, routes in scene.routes.items()
        if any(is_hidden_route(route, scene.chart) for route in routes)
    )
    return barred_routes(steps, scene.theme, 0.68)


def draw_hidden_systems(scene: Scene) -> Drawn:
    hidden = [system.place for system, _, _ in scene.systems if system.hidden]
    return barred_hexes(hidden, scene.origin, scene.theme)


def hatched_territory(
    part: Polity, shown: Iterable[Position], origin: Position, theme: Theme, weight: float
) -> Element:
    """Return a dashed border round a polity's hidden part, and hatching over the hexes that are shown."""
    outline = soft_steps(trace(part.hexes + part.beyond, origin), 0)  # public borders are inset, so both show
    hatching = hatch_steps(shown, origin, 8 if weight < 2 else 4)
    return _hatched(outline, hatching, polity_colour(part, theme), weight)


def barred_routes(steps: str, theme: Theme, weight: float) -> Drawn:
    bars = _bars(steps, theme, 10 * weight, 1.3 * weight, 7 * weight)
    return Drawn([bars], {"hidden-route"}) if steps else Drawn([])


def barred_hexes(positions: Iterable[Position], origin: Position, theme: Theme, weight: float = 1) -> Drawn:
    steps = "".join(sharp_steps(trace([position], origin), _RIM_INSET) for position in positions)
    bars = _bars(steps, theme, 6 * weight, 1.7 * weight, 4.523 * weight)  # twelve bars to a side
    return Drawn([bars], {"hidden-system"}) if steps else Drawn([])


def brackets(points: Iterable[Point], theme: Theme) -> Drawn:
    """Draw square brackets round each point, with room for a base's symbol between them."""
    steps = "".join(f"M{number(x - 4)} {number(y - 5.2)}h-2v10.4h2m8 0h2v-10.4h-2" for x, y in points)
    return Drawn([line(steps, theme.secret, 1.1)], {"secret-base"}) if steps else Drawn([])


def secret_capital_rings(points: Iterable[Point], radius: float, theme: Theme) -> Drawn:
    steps = "".join(circle_steps(x, y, radius) for x, y in points)
    bars = _bars(steps, theme, 0.32 * radius, 0.16 * radius, 0.39 * radius)
    return Drawn([bars], {"secret-capital"}) if steps else Drawn([])


def hatched_swatch(colour: str) -> Element:
    """Return a small sample of hidden territory, for a legend."""
    return _hatched("M-6-4.5h12v9h-12z", "M-6 1.5l6-6M-4 4.5l9-9M1 4.5l5-5", colour, 0.55, 1)


def legend_icon(mark: str, theme: Theme) -> list[Element]:
    """Return the picture of a key of `MEANINGS` round 0,0."""
    if mark == "hidden-system":
        return [_bars("M-7 0l3.5-6h7L7 0l-3.5 6h-7z", theme, 2.6, 1.1, 2.32)]
    if mark == "secret-capital":
        return list(secret_capital_rings([(0, 0)], 6, theme).elements)
    if mark == "hidden-territory":
        return [hatched_swatch(theme.soft)]
    if mark == "hidden-route":
        return [_bars("M-6 0H7", theme, 8, 1.1, 3.7), line("M-7 0H7", theme.soft, 1.4)]
    sample = "M-3.2 3L0-3.6 3.2 3M-2 .8H2" if mark == "hidden-caption" else "M0-3L3 2.4H-3z"
    return [line(sample, theme.soft, 1), *brackets([(0, 0)], theme).elements]


def _hatched(outline: str, hatching: str, colour: str, weight: float, opacity: float = 0.45) -> Element:
    dashes = f"{number(8 * weight)} {number(4 * weight)}"
    return group(
        [
            line(hatching, colour, 0.9 * weight, stroke_opacity=opacity),
            line(outline, colour, 2 * weight, stroke_dasharray=dashes),
        ]
    )


def _bars(steps: str, theme: Theme, length: float, thickness: float, pitch: float) -> Element:
    """Return bars across a line, drawn as a wide stroke with very short dashes."""
    return line(steps, theme.secret, length, stroke_dasharray=f"{thickness:.2f} {pitch - thickness:.2f}")
