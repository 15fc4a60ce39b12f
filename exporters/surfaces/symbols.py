"""The symbols for settlements, landmarks and the two poles of a locked world."""

from functools import cache
from math import cos, radians, sin
from typing import NamedTuple

from exporters.maps.elements import Element, circle_steps, group, path
from exporters.surfaces.net import polygon_steps
from exporters.surfaces.palette import MapStyle
from pipeline.model.surface import Settlement

GREAT_CITY = 10_000_000


class SurfaceSymbol(NamedTuple):
    label: str
    radius: int
    body: str  # the steps of its outline
    core: str = ""  # and of what is cut into it
    colour: str = "ink"  # or `port`, `twilight` or `capital`


def _star(points: int, outer: float, inner: float) -> str:
    turns = [(radians(180 * step / points), inner if step % 2 else outer) for step in range(2 * points)]
    return polygon_steps((radius * sin(angle), -radius * cos(angle)) for angle, radius in turns)


def _disc(radius: int) -> str:
    return circle_steps(0, 0, radius)


_SHIP = "M0-17l11 29-11-7-11 7z"
_SQUARE = "M-14-14h28v28h-28z"
# In the order of the legend. All but the last four, and the great city, are named for a kind of settlement.
SYMBOLS = {
    "capital": SurfaceSymbol("Capital", 27, _disc(24), _star(5, 20, 8), "capital"),
    "great-city": SurfaceSymbol("City of ten million", 22, "M-18-18h36v36h-36z", "M-8-8h16v16h-16z"),
    "city": SurfaceSymbol("City", 19, _disc(16), _disc(7)),
    "town": SurfaceSymbol("Town", 15, _disc(12)),
    "village": SurfaceSymbol("Village", 12, _disc(8)),
    "outpost": SurfaceSymbol("Outpost", 14, "M-11 10v-11l11-11 11 11v11z"),
    "ruin": SurfaceSymbol(
        "Ruin", 18, "".join(circle_steps(x, y, 6) for x, y in ((0, -9), (-10, 8), (10, 8)))
    ),
    "starport": SurfaceSymbol("Starport", 27, _disc(24), _SHIP, "port"),
    "spaceport": SurfaceSymbol("Spaceport", 24, _disc(21), _SHIP),
    "naval-base": SurfaceSymbol("Naval base", 22, _star(5, 22, 10)),
    "scout-base": SurfaceSymbol("Scout base", 20, "M0-19l18 32h-36z"),
    "military-base": SurfaceSymbol("Military base", 19, _SQUARE, "M-9-6l3-3 15 15-3 3zM9-6l-3-3-15 15 3 3z"),
    "defence-base": SurfaceSymbol("Defence base", 19, "M-14-15h28v16q0 12-14 18q-14-6-14-18z"),
    "depot": SurfaceSymbol("Depot", 19, _SQUARE, _star(5, 12, 5)),
    "way-station": SurfaceSymbol("Way station", 20, "M0-19l18 32h-36z", circle_steps(0, 3, 5)),
    "farm": SurfaceSymbol("Farm", 19, _SQUARE, "M-9-9h18v4h-18zM-9-2h18v4h-18zM-9 5h18v4h-18z"),
    "mine": SurfaceSymbol("Mine", 19, "M-17-12h34l-17 29z"),
    "research-station": SurfaceSymbol("Research station", 20, "M0-19l17 19-17 19-17-19z", _disc(5)),
    "fuel-station": SurfaceSymbol("Fuel station", 19, "M0-19l12 20a13 13 0 1 1-24 0z"),
    "landmark": SurfaceSymbol("Landmark", 14, _star(4, 15, 5)),
    "noon": SurfaceSymbol("Day pole", 36, _star(12, 36, 22), _disc(8), "twilight"),
    "midnight": SurfaceSymbol(
        "Night pole", 30, "M8-27a28 28 0 1 0 19 35a23 23 0 0 1-19-35z", colour="twilight"
    ),
}


def symbol_of(settlement: Settlement) -> str:
    return "great-city" if settlement.kind == "city" and settlement.people >= GREAT_CITY else settlement.kind


@cache
def definition(name: str, style: MapStyle, accent: str) -> Element:
    """Return a symbol with its name as its id. `accent` is the colour of a capital."""
    _, _, body, core, colour = SYMBOLS[name]
    fill = {"ink": style.ink, "port": style.port, "twilight": style.twilight, "capital": accent}[colour]
    parts = [path(body, fill=style.halo, stroke=style.halo, stroke_width=8), path(body, fill=fill)]
    return group([*parts, *([path(core, fill=style.halo)] if core else [])], id=name)
