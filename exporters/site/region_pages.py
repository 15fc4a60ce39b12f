"""The root of the atlas: the map, and the pages that speak of the whole region."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from exporters.dossier.key import key_sections, trade_code_name
from exporters.findings import SHORTEST_MAIN, findings
from exporters.maps import track
from exporters.maps.colours import polity_colour
from exporters.maps.outlines import grid_steps, sharp_steps, trace
from exporters.maps.overview import overview_map
from exporters.maps.themes import Theme, load_theme
from exporters.options import Files, Options
from exporters.polities import PolitySummary
from exporters.site.addresses import SHARED_FOLDER, polity_link, polity_slug, sector_link
from exporters.site.assets import asset_files, copied_files
from exporters.site.downloads import downloads
from exporters.site.gazetteer import GazetteerRow, gazetteer_rows
from exporters.site.history_pages import region_history_files
from exporters.site.map_key import layer_names, map_key
from exporters.site.place_pages import shared_place_files
from exporters.site.polity_pages import polity_pages
from exporters.site.region_index import RegionIndex
from exporters.site.rendering import data_script, page
from exporters.site.voyage_pages import is_at_a_charted_world, track_data, voyage_files
from pipeline import hexes, limits
from pipeline.model.chart import JUMP_HOURS, Region
from pipeline.model.voyage import Ship
from pipeline.uwp import EHEX

# A browser is slow to lay out or sort a longer table. Each sector still has its own.
LONGEST_GAZETTEER = 2500
_LONGEST_FINDINGS = 100


def region_files(region: Region, options: Options) -> Files:
    # Each part below reads the region afresh. A lone sector, the usual case, is then loaded only once.
    region = replace(region, load=lru_cache(maxsize=1)(region.load))
    index, theme = RegionIndex(region, options), load_theme(options.theme)
    voyage = index.voyage
    common: dict[str, Any] = {
        "region": region,
        "index": index,
        "polities": index.polities.by_name(),
        "key": map_key(options, index.secret_marks | index.contest_marks | track.marks_in(voyage)),
    }
    yield page(
        "index.html",
        "index.html",
        options,
        **common,
        layers=layer_names(
            options, bool(index.secret_marks), bool(voyage and voyage.stops), bool(index.contest_marks)
        ),
        ship=voyage.ship if voyage else Ship(jump=index.jump),
        finds_ship=is_at_a_charted_world(voyage, index),
        codes={code: trade_code_name(code) or code for code in sorted(index.codes)},
        stars={name: colour for name, colour in theme.stars.items() if name in index.stars},
        techs=EHEX[: index.highest_tech + 1],
        jumps=range(1, limits.JUMP + 1),
    )
    pages: dict[str, dict[str, Any]] = {
        "gazetteer": {"rows": _all_rows(region) if index.worlds <= LONGEST_GAZETTEER else None},
        "polities": {},
        "key": {"sections": key_sections()},
        "files": {"downloads": downloads(region, options)},
    }
    for name, values in pages.items():
        yield page(f"{name}.html", f"{SHARED_FOLDER}/{name}.html", options, **common, **values)
    yield from _findings_files(region, index, options)
    yield from polity_pages(region, index, options)
    if voyage and voyage.stops:
        yield from voyage_files(region, index, voyage, options)
    if "markets" in options.formats:
        yield from copied_files("scripts/prices", ".js")
        yield from copied_files("styles/prices", ".css")
    yield f"{SHARED_FOLDER}/region.js", data_script(region_data(region, index, options))
    yield f"{SHARED_FOLDER}/overview.svg", overview_map(region, options)
    yield from asset_files(options)
    if options.has_history:
        yield from region_history_files(region, index, options)
    if options.has_places:
        yield from shared_place_files()


def _all_rows(region: Region) -> Iterator[GazetteerRow]:
    for sector in region.sectors():
        yield from gazetteer_rows(sector)


def _findings_files(region: Region, index: RegionIndex, options: Options) -> Files:
    found = findings(region)
    yield f"{SHARED_FOLDER}/findings.js", data_script(to_builtins(found))
    yield page(
        "findings.html",
        f"{SHARED_FOLDER}/findings.html",
        options,
        region=region,
        index=index,
        found=found,
        most=_LONGEST_FINDINGS,
        shortest_main=SHORTEST_MAIN,
        parse_position=hexes.parse_position,
    )


def region_data(region: Region, index: RegionIndex, options: Options) -> dict[str, Any]:
    """Return what the map loads before it opens. It holds no worlds, so that it stays small."""
    subsector, theme = hexes.sector_positions((0, 0), "A"), load_theme(options.theme)
    voyage = {"voyage": track_data(index.voyage)} if index.voyage and index.voyage.stops else {}
    return {
        "name": index.title,
        "view": options.view,
        "theme": to_builtins(theme),
        "jumpHours": JUMP_HOURS,
        "longestJump": limits.JUMP,
        "subsectorEdge": sharp_steps(trace(subsector, (0, 0))),
        "subsectorGrid": grid_steps(subsector, (0, 0)),
        "sectors": [
            {
                "at": summary.at,
                "name": summary.name,
                "folder": sector_link(summary.slug, ""),
                "subsectors": summary.subsectors,
                "size": summary.worlds,
                "borders": summary.borders,
            }
            for summary in index.sectors
        ],
        "polities": {polity_slug(each.key): _polity_data(each, theme) for each in index.polities.by_name()},
        **voyage,
    }


def _polity_data(summary: PolitySummary, theme: Theme) -> dict[str, Any]:
    return {
        "name": summary.polity.name,
        "code": summary.polity.code,
        "colour": polity_colour(summary.polity, theme),
        "link": polity_link(summary.key),
        "hidden": summary.polity.hidden,
        "hexes": summary.size,
        "middle": max(summary.extents).middle if summary.extents else None,  # of its largest part
        "span": [corner for each in summary.extents for corner in (each.top_left, each.bottom_right)] or None,
    }
