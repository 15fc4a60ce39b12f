"""The root of the atlas: the map, and the pages that speak of the whole region."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from exporters.dossier.key import key_sections, trade_code_name
from exporters.findings import SHORTEST_MAIN, findings
from exporters.maps.outlines import grid_steps, sharp_steps, trace
from exporters.maps.overview import overview_map
from exporters.maps.routes import STROKES
from exporters.maps.themes import load_theme
from exporters.options import Files, Options
from exporters.site.addresses import SHARED_FOLDER, dossier_anchor, polity_link, sector_link
from exporters.site.assets import asset_files
from exporters.site.downloads import downloads
from exporters.site.gazetteer import Row, gazetteer_rows
from exporters.site.map_key import layer_names, map_key
from exporters.site.polity_pages import polity_pages
from exporters.site.rendering import data_script, page
from exporters.site.survey import Survey
from pipeline import hexes, limits
from pipeline.model.chart import JUMP_HOURS, Region
from pipeline.uwp import EHEX

# A browser is slow to lay out or sort a longer table. Each sector still has its own.
LONGEST_GAZETTEER = 2500
_LONGEST_FINDINGS = 100


def region_files(region: Region, options: Options) -> Files:
    # Each part below reads the region afresh. A lone sector, the usual case, is then loaded only once.
    region = replace(region, load=lru_cache(maxsize=1)(region.load))
    survey, theme = Survey(region, options), load_theme(options.theme)
    realms = sorted(survey.realms.values(), key=lambda realm: (realm.name.casefold(), realm.id))
    common: dict[str, Any] = {"region": region, "survey": survey, "realms": realms, "key": map_key(options)}
    yield page(
        "index.html",
        "index.html",
        options,
        **common,
        layers=layer_names(options),
        codes={code: trade_code_name(code) or code for code in sorted(survey.codes)},
        stars={name: colour for name, colour in theme.stars.items() if name in survey.stars},
        techs=EHEX[: survey.highest_tech + 1],
        jumps=range(1, limits.JUMP + 1),
    )
    pages: dict[str, dict[str, Any]] = {
        "gazetteer": {"rows": _all_rows(region) if survey.worlds <= LONGEST_GAZETTEER else None},
        "polities": {},
        "key": {"sections": key_sections()},
        "files": {"downloads": downloads(region, options)},
    }
    for name, values in pages.items():
        yield page(f"{name}.html", f"{SHARED_FOLDER}/{name}.html", options, **common, **values)
    yield from _findings_files(region, options)
    yield from polity_pages(region, survey, options)
    yield f"{SHARED_FOLDER}/region.js", data_script(_region_data(region, survey, options))
    yield f"{SHARED_FOLDER}/overview.svg", overview_map(region, options)
    yield from asset_files(options)


def _all_rows(region: Region) -> Iterator[Row]:
    for sector in region.sectors():
        yield from gazetteer_rows(sector)


def _findings_files(region: Region, options: Options) -> Files:
    def dossier_link(address: str) -> str:
        position = hexes.parse_position(address)
        return sector_link(region.slugs[hexes.sector_of(position)], dossier_anchor(position))

    found = findings(region)
    yield f"{SHARED_FOLDER}/findings.js", data_script(to_builtins(found))
    yield page(
        "findings.html",
        f"{SHARED_FOLDER}/findings.html",
        options,
        region=region,
        found=found,
        most=_LONGEST_FINDINGS,
        shortest_main=SHORTEST_MAIN,
        dossier_link=dossier_link,
    )


def _region_data(region: Region, survey: Survey, options: Options) -> dict[str, Any]:
    """All that the map loads before it opens, so it holds no worlds."""
    subsector = hexes.sector_positions((0, 0), "A")
    return {
        "name": region.name,
        "view": options.view,
        "theme": to_builtins(load_theme(options.theme)),
        "strokes": {
            name: {"colour": each.colour, "width": each.width, "dash": each.dash}
            for name, each in STROKES.items()
        },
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
            for summary in survey.sectors
        ],
        "polities": {
            realm.id: {
                "name": realm.name,
                "code": realm.code,
                "colour": realm.colour,
                "link": polity_link(realm.id),
                "hexes": realm.hexes,
                "middle": realm.middle,
                "span": realm.span,
            }
            for realm in survey.realms.values()
        },
    }
