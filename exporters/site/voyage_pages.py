"""The atlas's Voyage page, and a page for each visit near the ship."""

from collections.abc import Sequence
from typing import Any

from exporters.dossier.parts import Section, figure_columns
from exporters.dossier.prices import outlets_section
from exporters.dossier.visit import visit_dossier
from exporters.dossier.voyage import voyage_dossier
from exporters.maps.tiles import subsector_tile
from exporters.options import Files, Options
from exporters.site.addresses import SHARED_FOLDER, visit_link
from exporters.site.assets import copied_files
from exporters.site.region_index import RegionIndex
from exporters.site.rendering import page
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Region
from pipeline.model.visit import VISITED_JUMPS, NearVisit
from pipeline.model.voyage import Voyage

# The bar along the top of a visit: the first section that each of its links leads to.
_SHORTCUTS = {
    "port": "Port", "market": "Buy", "selling": "Sell", "traffic": "Freight", "patron-1": "Patrons",
    "ships": "Ships", "rumours": "Rumours", "news": "News",
}  # fmt: skip


def voyage_files(region: Region, index: RegionIndex, voyage: Voyage, options: Options) -> Files:
    yield from copied_files("scripts/voyage", ".js")
    yield from copied_files("styles/voyage", ".css")
    links = _links(index, voyage)
    common: dict[str, Any] = {
        "region": region,
        "index": index,
        "voyage": voyage,
        "links": links,
        "figures": figure_columns,
    }
    here = (voyage.present_stop or voyage.stops[0]).position
    if is_charted := here in index.charted:
        tile = subsector_tile(region.load(hexes.sector_of(here)), hexes.letter_of(here), options, opaque=True)
        yield f"{SHARED_FOLDER}/voyage.svg", tile.svg
    yield page(
        "voyage.html",
        f"{SHARED_FOLDER}/voyage.html",
        options,
        **common,
        dossier=voyage_dossier(voyage),
        map_area=hexes.subsector_address(hexes.subsector_of(here)) if is_charted else None,
    )
    for near in index.visits:
        yield page(
            "visit.html",
            visit_link(near.visit.position),
            options,
            **common,
            near=near,
            sections=_visit_sections(near, index.visits, voyage),
            shortcuts=_SHORTCUTS,
            is_charted=near.visit.position in index.charted,
        )


def track_data(voyage: Voyage) -> dict[str, Any]:
    """Return what voyage/track.js draws from afar, where the tiles are not shown."""
    here = voyage.present_stop
    return {
        "stops": [
            {"x": stop.position[0], "y": stop.position[1], "hidden": stop.hidden} for stop in voyage.stops
        ],
        "ship": here and {"x": here.position[0], "y": here.position[1]},
    }


def is_at_a_charted_world(voyage: Voyage | None, index: RegionIndex) -> bool:
    here = voyage.present_stop if voyage else None
    return here is not None and not here.in_deep_space and here.position in index.charted


def _visit_sections(near: NearVisit, visits: Sequence[NearVisit], voyage: Voyage) -> list[Section]:
    sections = list(visit_dossier(near.visit).sections)
    # At the edge of the ship's reach, the atlas lacks some of the neighbours' prices.
    others = (each.visit for each in visits if not each.hidden and near.jumps < VISITED_JUMPS)
    if outlets := outlets_section(near.visit, others, voyage.ship.jump):
        sections.insert([each.key for each in sections].index("market") + 1, outlets)
    return sections


def _links(index: RegionIndex, voyage: Voyage) -> dict[Position, str]:
    """Return where each world's name leads, from the root: to its visit, or else to its dossier."""
    on_the_map = {
        stop.position: f"index.html#world={hexes.address(stop.position)}"
        for stop in voyage.stops
        if not stop.in_deep_space and stop.position in index.charted
    }
    return on_the_map | {near.visit.position: visit_link(near.visit.position) for near in index.visits}
