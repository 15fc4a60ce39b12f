"""A page for each polity, written as soon as the last of its sectors has been read."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from exporters.hidden import is_hidden_route, secret_claims
from exporters.maps import geometry
from exporters.maps.geometry import PARSEC, Box
from exporters.maps.outlines import hatch_steps, soft_steps, trace
from exporters.options import Files, Options
from exporters.polities import PolityKey, polity_key
from exporters.site.addresses import polity_path
from exporters.site.gazetteer import GazetteerRow, gazetteer_rows
from exporters.site.history_pages import polity_history
from exporters.site.region_index import RegionIndex
from exporters.site.rendering import page
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Region, Sector

_SMALLEST_MAP = Box(0, 0, 12 * PARSEC, 8 * PARSEC)


@dataclass
class _PageContents:
    hexes: list[Position] = field(default_factory=list)
    worlds: dict[Position, GazetteerRow] = field(default_factory=dict)
    routes: set[tuple[Position, Position]] = field(default_factory=set)  # routes from one of its worlds
    hidden_hexes: list[Position] = field(default_factory=list)
    hidden_routes: set[tuple[Position, Position]] = field(default_factory=set)
    claimed: dict[Position, GazetteerRow] = field(default_factory=dict)  # others' worlds in its hidden hexes
    neighbours: set[PolityKey] = field(default_factory=set)


class _Map(NamedTuple):
    box: str
    border: str
    routes: str
    hidden_border: str
    hatching: str
    hidden_routes: str
    worlds: list[tuple[GazetteerRow, int, int]]
    type_size: int


def polity_pages(region: Region, index: RegionIndex, options: Options) -> Files:
    sectors = {each.at: each for each in index.sectors}
    unfinished: defaultdict[PolityKey, _PageContents] = defaultdict(_PageContents)
    for sector in region.sectors():
        _add_sector(sector, unfinished)
        for summary in [index.polities[key] for key in unfinished]:
            if summary.sectors[-1] == sector.at:
                contents = unfinished.pop(summary.key)
                yield page(
                    "polity.html",
                    polity_path(summary.key),
                    options,
                    region=region,
                    index=index,
                    summary=summary,
                    map=_map(contents),
                    rows=contents.worlds.values(),
                    claimed=contents.claimed.values(),
                    sectors=[sectors[at] for at in summary.sectors],
                    neighbours=[index.polities[key] for key in sorted(contents.neighbours - {summary.key})],
                    **polity_history(summary.key, index, options),
                )


def _add_sector(sector: Sector, pages: defaultdict[PolityKey, _PageContents]) -> None:
    for polity in sector.polities:
        contents, rim = pages[polity_key(polity)], hexes.rim(polity.hexes)
        contents.hexes += polity.public_part().hexes
        contents.hidden_hexes += polity.hidden_part().hexes
        contents.neighbours |= {
            polity_key(each) for each in sector.polities if not rim.isdisjoint(each.hexes + each.beyond)
        }
    rows = dict(zip(sector.by_place, gazetteer_rows(sector), strict=True))
    for position, row in rows.items():
        if row.polity_key:
            pages[row.polity_key].worlds[position] = row
    for position, claimants in sorted(secret_claims(sector).items()):
        for polity in claimants:
            pages[polity_key(polity)].claimed[position] = rows[position]
    for route in sector.routes:
        if route.start in rows and (key := rows[route.start].polity_key):
            pages[key].routes.add((route.start, route.end))
            if is_hidden_route(route, sector):
                pages[key].hidden_routes.add((route.start, route.end))


def _map(contents: _PageContents) -> _Map | None:
    worlds = contents.worlds | contents.claimed
    if not (positions := [*contents.hexes, *contents.hidden_hexes, *worlds]):
        return None
    origin = positions[0][0] & ~1, positions[0][1]
    box = geometry.bounds(positions, origin).grown(PARSEC / 2)
    width, height = max(box.width, _SMALLEST_MAP.width), max(box.height, _SMALLEST_MAP.height)
    box = Box(box.left - (width - box.width) / 2, box.top - (height - box.height) / 2, width, height)
    points = {position: tuple(map(round, geometry.centre(position, origin))) for position in worlds}

    def route_steps(routes: set[tuple[Position, Position]]) -> str:
        ends = [(*points[start], *points[end]) for start, end in sorted(routes) if end in contents.worlds]
        return "".join("M{} {}L{} {}".format(*each) for each in ends)

    return _Map(
        " ".join(str(round(side)) for side in box),
        soft_steps(trace(contents.hexes, origin), 0),
        route_steps(contents.routes),
        soft_steps(trace(contents.hidden_hexes, origin), 0),
        hatch_steps(contents.hidden_hexes, origin, 4),
        route_steps(contents.hidden_routes),
        [(row, points[position][0], points[position][1]) for position, row in worlds.items()],
        round(sqrt(width * width + height * height) / 48),
    )
