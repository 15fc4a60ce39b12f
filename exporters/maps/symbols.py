"""The map's symbols, as paths round 0,0, and what the legend calls each."""

from collections.abc import Callable, Collection, Iterable
from functools import partial
from math import cos, radians, sin
from typing import NamedTuple

from exporters.maps.elements import Element, circle_steps, group, line, number, path
from exporters.maps.themes import Theme

DISC_RADIUS = 8.3
ZONE_RADIUS = 37  # which leaves a lane between two columns
ZONE_ARC = 25, 117  # in degrees from the top: open for the hex number, and for the name
_WHOLE_ARCS = ZONE_ARC, (-ZONE_ARC[0], -ZONE_ARC[1])


class Symbol(NamedTuple):
    meaning: str
    draw: Callable[[Theme], list[Element]]
    in_legend: float = 1  # its scale there


def _polar(degrees: float, radius: float) -> str:
    return f"{number(radius * sin(radians(degrees)))} {number(-radius * cos(radians(degrees)))}"


def _disc(colour: str, theme: Theme) -> list[Element]:
    return [path(circle_steps(0, 0, DISC_RADIUS), fill=colour, stroke=theme.outline, stroke_width=1.1)]


def _belt(theme: Theme) -> list[Element]:
    rocks = [(-7, -2, 1.9), (-2.5, -6, 1.4), (3.5, -5.5, 2), (0, -0.5, 2.3)]
    rocks += [(7.5, 0, 1.5), (-4.5, 4.5, 1.6), (3, 5.5, 1.9)]
    return [path("".join(circle_steps(*rock) for rock in rocks), fill=theme.outline or theme.dry)]


def _gas_giant(theme: Theme) -> list[Element]:
    ring = "M-6.6 2.4a7 1.9-20 1 0 13.2-4.8a7 1.9-20 1 0-13.2 4.8z"
    return [line(ring, theme.soft, 0.8), path(circle_steps(0, 0, 3.5), fill=theme.soft)]


def zone_arcs(name: str, spans: Iterable[tuple[float, float]], theme: Theme) -> list[Element]:
    """Return arcs in the style of a zone's symbol. Each runs between two angles, in degrees from the top."""
    arc = f"A{ZONE_RADIUS} {ZONE_RADIUS} 0 0"
    steps = "".join(
        f"M{_polar(start, ZONE_RADIUS)}{arc} {int(end > start)} {_polar(end, ZONE_RADIUS)}"
        for start, end in spans
    )
    if name == "red-zone":
        return [line(steps, theme.red, 2.6, stroke_linecap="round")]
    return [line(steps, theme.amber, 1.9, stroke_dasharray="4 3.91", stroke_linecap="round")]


def _solid(steps: str) -> Callable[[Theme], list[Element]]:
    return lambda theme: [path(steps, fill=theme.ink)]


def _stroked(steps: str, width: float = 1.2) -> Callable[[Theme], list[Element]]:
    return lambda theme: [line(steps, theme.ink, width, stroke_linecap="round")]


def _black_hole(theme: Theme) -> list[Element]:
    ink = theme.stars["remnant"]
    hole = circle_steps(0, 0, 2.3)
    return [line("M-4 1.2L4-1.2", ink, 0.7), path(hole, fill="#000000", stroke=ink, stroke_width=0.7)]


def _nebula(theme: Theme) -> list[Element]:
    puffs = (-1.6, 0.6, 2.2), (0.2, -1, 2.2), (1.8, 0.8, 2)
    return [path(circle_steps(*puff), fill=theme.stars["nebula"], fill_opacity=0.55) for puff in puffs]


_STAR = f"M{' '.join(_polar(36 * point, 2.4 if point % 2 else 5.8) for point in range(10))}z"
_TRIANGLE = "M0-4.8L4.8 3.6H-4.8z"
_FOUR_RAYS = "M0-3.6L.7-.7 3.6 0 .7.7 0 3.6-.7.7-3.6 0-.7-.7z"

# In the legend's order.
WORLD_SYMBOLS = {
    "water": Symbol("Water", lambda theme: _disc(theme.water, theme), 0.75),
    "dry": Symbol("Dry, or seas not of water", lambda theme: _disc(theme.dry, theme), 0.75),
    "belt": Symbol("Asteroid belt", _belt, 0.8),
    "unsurveyed": Symbol(
        "Not surveyed",
        lambda theme: [line(circle_steps(0, 0, 7.6), theme.soft, 1.2, stroke_dasharray="2.4 2.38")],
        0.8,
    ),
    "capital": Symbol("Capital", lambda theme: [line(circle_steps(0, 0, 11), theme.accent, 1.3)], 0.65),
    "gas-giant": Symbol("Gas giant", _gas_giant),
    "amber-zone": Symbol("Amber zone", partial(zone_arcs, "amber-zone", _WHOLE_ARCS)),
    "red-zone": Symbol("Red zone", partial(zone_arcs, "red-zone", _WHOLE_ARCS)),
}
BASE_SYMBOLS = {
    "naval-base": Symbol("Naval", _solid(_STAR)),
    "foreign-naval-base": Symbol("Foreign naval", _stroked(_STAR, 0.9)),
    "scout-base": Symbol("Scout", _solid(_TRIANGLE)),
    "way-station-base": Symbol("Way station", _stroked(_TRIANGLE)),
    "military-base": Symbol("Military", _solid("M-3.8-4.2H3.8V.5Q3.8 3.4 0 5Q-3.8 3.4-3.8.5z")),
    "depot-base": Symbol("Depot", _solid("M-3.6-3.6H3.6V3.6H-3.6z")),
    "pirate-base": Symbol("Pirate", _stroked("M-3.4-3.4L3.4 3.4M3.4-3.4L-3.4 3.4M-3.8 1L-1 3.8M3.8 1L1 3.8")),
    "embassy-base": Symbol("Embassy", _solid("M-3.6-4.6H4.4L2.4-2 4.4.6H-2.4V4.8H-3.6z")),
    "exploration-base": Symbol("Exploration", _solid("M0-5L4 4.2 0 2-4 4.2z")),
    "clan-base": Symbol("Clan", _stroked("M-3.8 0L0-3.8 3.8 0M-3.8 3.8L0 0 3.8 3.8")),
    "tlaukhu-base": Symbol("Tlaukhu", _stroked("M-3.6-3.4V0A3.6 3 0 0 0 3.6 0V-3.4M0-4.4V4.6")),
    "other-base": Symbol("Other", _stroked("M-3.2-3.2H3.2V3.2H-3.2z")),
}
STAR_SYMBOLS = {
    "dwarf-remnant": Symbol(
        "White or black dwarf",
        lambda theme: [path("M0-2.8L2 0 0 2.8-2 0z", fill=theme.stars["remnant"])],
        1.6,
    ),
    "neutron-star": Symbol(
        "Neutron star or pulsar", lambda theme: [path(_FOUR_RAYS, fill=theme.stars["remnant"])], 1.7
    ),
    "black-hole": Symbol("Black hole", _black_hole, 1.7),
    "nebula": Symbol("Nebula", _nebula, 1.7),
}
SYMBOLS = WORLD_SYMBOLS | BASE_SYMBOLS | STAR_SYMBOLS


def definitions(marks: Collection[str], theme: Theme) -> list[Element]:
    return [group(symbol.draw(theme), id=name) for name, symbol in SYMBOLS.items() if name in marks]
