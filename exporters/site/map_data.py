"""What the script needs to draw a sector from afar, to search it and to cross it.

Coordinates are those of the maps, with the centre of the sector's hex 0101 at 0,0.
"""

from collections import defaultdict
from typing import Any, get_args

from exporters.hidden import (
    bracketed,
    hidden_parts,
    is_hidden_route,
    public_capitals,
    secret_capitals,
    secret_claims,
)
from exporters.maps.areas import area_steps
from exporters.maps.colours import area_colour, polity_colour, star_class
from exporters.maps.contested import stripes
from exporters.maps.courses import DOTS, Courses
from exporters.maps.outlines import coarse_steps, hatch_steps, soft_steps, trace
from exporters.maps.routes import in_drawing_order, pen_of
from exporters.maps.scene import is_drawn
from exporters.maps.themes import load_theme
from exporters.maps.worlds import disc_of
from exporters.options import Options
from exporters.polities import polity_key
from exporters.site.addresses import polity_slug
from pipeline import hexes
from pipeline.model.areas import areas_of
from pipeline.model.chart import Polity, Sector
from pipeline.model.fuel import Refuel, refuelling
from pipeline.model.system import NON_ALIGNED, System, is_aligned

_SOFT_INSET, _COARSE_INSET = 4, 9


def sector_map_data(sector: Sector, options: Options) -> dict[str, Any]:
    theme, origin = load_theme(options.theme), hexes.position_at(sector.at, 1, 1)
    routes, areas = defaultdict(list), areas_of(sector)
    courses = Courses(sector, origin, DOTS)
    jumps = [route for route in sector.routes if route.start != route.end]
    for route in filter(is_drawn, jumps):
        routes[pen_of(route, theme)].append(courses.between(route.start, route.end).steps())
    contested = stripes(sector, sector.contested, origin, theme)
    return {
        **({"contested": contested} if contested else {}),
        "worlds": _worlds(sector),
        "borders": [
            (
                polity_colour(polity, theme),
                soft_steps(trace(polity.hexes + polity.beyond, origin), _SOFT_INSET),
            )
            for polity in map(Polity.public_part, sector.polities)
            if polity.hexes
        ],
        "hiddenBorders": [
            (
                polity_colour(part, theme),
                soft_steps(trace(part.hexes + part.beyond, origin), 0),
                hatch_steps(part.hexes, origin, 4),
            )
            for part in hidden_parts(sector)
        ],
        "hiddenRoutes": "".join(
            courses.between(route.start, route.end).steps()
            for route in jumps
            if is_hidden_route(route, sector)
        ),
        "regions": [(area_colour(area, theme), area_steps(area, origin)) for area in areas],
        "routes": [
            (pen.stroke.colour_in(theme), pen.stroke.width, pen.stroke.dash, "".join(routes[pen]))
            for pen in in_drawing_order(routes)
        ],
        "labels": [
            *((bracketed(label.text, label.hidden), *label.place) for label in sector.labels),
            *(
                (area.label, *(area.label_at or area.hexes[len(area.hexes) // 2]))
                for area in areas
                if area.label
            ),
        ],
    }


def coarse_borders(sector: Sector) -> list[tuple[str, str, bool]]:
    """Return the slug and outline of each part of a polity, and whether it is the hidden part.

    The outlines are short enough that a whole region's fit in one small file.
    """
    origin = hexes.position_at(sector.at, 1, 1)
    parts = [(each.public_part(), False) for each in sector.polities] + [
        (each, True) for each in hidden_parts(sector)
    ]
    return [
        (
            polity_slug(polity_key(part)),
            coarse_steps(trace(part.hexes + part.beyond, origin), _COARSE_INSET),
            is_hidden,
        )
        for part, is_hidden in parts
        if part.hexes
    ]


def _worlds(sector: Sector) -> list[dict[str, Any]]:
    """Return each world's data, without the keys of what is unknown or does not apply."""
    capitals, hidden_capitals, claims = (
        public_capitals(sector),
        secret_capitals(sector),
        secret_claims(sector),
    )
    worlds = [
        _world(system, sector)
        | {
            "capital": system.place in capitals or None,
            "secretCapital": system.place in hidden_capitals or None,
            "claimedBy": [polity_slug(polity_key(each)) for each in claims.get(system.place, ())] or None,
        }
        for system in sector.systems
    ]
    return [{key: value for key, value in world.items() if value is not None} for world in worlds]


def _filter_allegiance(system: System, sector: Sector) -> str | None:
    """Return the value by which the polity filter finds the world."""
    if polity := sector.polity_of(system):
        return polity_slug(polity_key(polity))
    return NON_ALIGNED if system.allegiance and not is_aligned(system.allegiance) else None


def _world(system: System, sector: Sector) -> dict[str, Any]:
    """Return a world's facts. The script has no rules of fuel, so `fuel` has each ship's answer."""
    return {
        "x": system.place[0],
        "y": system.place[1],
        "name": system.name,
        "uwp": system.known_uwp,
        "port": system.port,
        # Only to rank worlds by. It is a float because the largest populations overflow JSON's integers.
        "people": None if system.people is None and not system.fewest_people else float(system.fewest_people),
        "tech": system.digit("tech"),
        "zone": system.zone,
        "codes": system.trade_codes,
        "star": star_class(system.stars[0]) if system.stars else None,
        "disc": disc_of(system),
        "polity": _filter_allegiance(system, sector),
        "hidden": system.hidden or None,
        "fuel": {refuel: fuel for refuel in get_args(Refuel) if (fuel := refuelling(system, refuel))},
    }
