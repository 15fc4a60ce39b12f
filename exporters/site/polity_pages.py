"""A page for each polity, written as soon as the last of its sectors has been read."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from exporters.maps import geometry
from exporters.maps.geometry import PARSEC, Box
from exporters.maps.outlines import soft_steps, trace
from exporters.options import Files, Options
from exporters.site.addresses import SHARED_FOLDER, polity_id
from exporters.site.gazetteer import Row, gazetteer_rows
from exporters.site.rendering import page
from exporters.site.survey import Realm, Survey
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Region

_SMALLEST_MAP = Box(0, 0, 12 * PARSEC, 8 * PARSEC)


@dataclass
class _Holdings:
    hexes: list[Position] = field(default_factory=list)
    worlds: dict[Position, Row] = field(default_factory=dict)
    links: set[tuple[Position, Position]] = field(default_factory=set)  # routes from one of its worlds
    neighbours: set[str] = field(default_factory=set)


class _Map(NamedTuple):
    box: str
    border: str
    routes: str
    worlds: list[tuple[Row, int, int]]
    type_size: int


def polity_pages(region: Region, survey: Survey, options: Options) -> Files:
    summaries = {summary.at: summary for summary in survey.sectors}
    unfinished: dict[str, _Holdings] = defaultdict(_Holdings)
    for sector in region.sectors():
        holders = {position: each for each in sector.polities for position in each.hexes + each.beyond}
        for polity in sector.polities:
            held = unfinished[polity_id(polity)]
            held.hexes += polity.hexes
            held.neighbours |= {polity_id(holders[at]) for at in hexes.rim(polity.hexes) if at in holders}
        rows = dict(zip(sector.by_place, gazetteer_rows(sector), strict=True))
        for position, row in rows.items():
            if row.polity_id:
                unfinished[row.polity_id].worlds[position] = row
        for route in sector.routes:
            if route.start in rows and (identity := rows[route.start].polity_id):
                unfinished[identity].links.add((route.start, route.end))

        for realm in [survey.realms[identity] for identity in unfinished]:
            if realm.sectors[-1] == sector.at:
                held = unfinished.pop(realm.id)
                yield page(
                    "polity.html",
                    f"{SHARED_FOLDER}/polities/{realm.id}.html",
                    options,
                    realm=realm,
                    map=_map(held),
                    rows=held.worlds.values(),
                    sectors=[summaries[at] for at in realm.sectors],
                    neighbours=_neighbours(realm, held, survey),
                )


def _neighbours(realm: Realm, held: _Holdings, survey: Survey) -> list[Realm]:
    return [survey.realms[identity] for identity in sorted(held.neighbours - {realm.id})]


def _map(held: _Holdings) -> _Map | None:
    if not (positions := [*held.hexes, *held.worlds]):
        return None
    origin = positions[0][0] & ~1, positions[0][1]
    box = geometry.bounds(positions, origin).grown(PARSEC / 2)
    width, height = max(box.width, _SMALLEST_MAP.width), max(box.height, _SMALLEST_MAP.height)
    box = Box(box.left - (width - box.width) / 2, box.top - (height - box.height) / 2, width, height)
    points = {position: tuple(map(round, geometry.centre(position, origin))) for position in held.worlds}
    routes = [
        "M{} {}L{} {}".format(*points[start], *points[end])
        for start, end in sorted(held.links)
        if end in points
    ]
    return _Map(
        " ".join(str(round(side)) for side in box),
        soft_steps(trace(held.hexes, origin), 0),
        "".join(routes),
        [(row, points[position][0], points[position][1]) for position, row in held.worlds.items()],
        round(sqrt(width * width + height * height) / 48),
    )
