"""The atlas's timelines and diagrams of relations, for a sector's folder and for the root."""

from typing import Any

from markupsafe import Markup

from exporters.maps.themes import load_theme
from exporters.options import Files, Options
from exporters.past.entries import by_century, entries_of, in_order, turning_points
from exporters.past.relations import STANCES, Relations
from exporters.polities import PolityKey
from exporters.reuse import remembered
from exporters.site.addresses import SHARED_FOLDER, polity_link, polity_path
from exporters.site.assets import copied_files
from exporters.site.history_data import entry_data, past_map_data
from exporters.site.region_index import RegionIndex
from exporters.site.rendering import data_script, inline, page
from pipeline.model.chart import Region, Sector
from pipeline.model.history import History

# A larger region's pages only lead to those of its sectors.
_MOST_SECTORS_IN_TIMELINE, _MOST_POLITIES_IN_DIAGRAM = 9, 60


@remembered
def sector_history_files(sector: Sector, options: Options) -> list[tuple[str, bytes]]:
    """Return the sector's two pages, and the slider's two files. Paths are within its atlas folder."""
    history = sector.history or History()
    entries = list(entries_of(history, history.events, sector.at))
    common: dict[str, Any] = {
        "sector": sector,
        "name": sector.name,
        "sectors": (),
        "region": Region.of(sector),
        "charted": sector.by_place,
    }
    relations = _relations(Relations([sector]), options, "../../")
    return [
        page("timeline.html", "timeline.html", options, depth=2, centuries=by_century(entries), **common),
        page("relations.html", "relations.html", options, depth=2, **relations, **common),
        ("past.js", data_script(past_map_data(sector, history, load_theme(options.theme)))),
        ("events.js", data_script(list(map(entry_data, entries)))),
    ]


def region_history_files(region: Region, index: RegionIndex, options: Options) -> Files:
    """Yield the root's two pages, a page for each fallen or uncharted polity, and the slider's scripts."""
    powers = index.powers
    common: dict[str, Any] = {
        "index": index,
        "name": region.name,
        "sectors": index.sectors,
        "region": region,
        "charted": index.charted,
    }
    sectors = region.sectors() if len(region.slugs) <= _MOST_SECTORS_IN_TIMELINE else ()
    entries = in_order(
        entry
        for each in sectors
        if each.history
        for entry in entries_of(each.history, turning_points(each.history), each.at)
    )
    yield page(
        "timeline.html", f"{SHARED_FOLDER}/timeline.html", options, centuries=by_century(entries), **common
    )
    fits = len(powers.relations.polities) <= _MOST_POLITIES_IN_DIAGRAM
    relations = _relations(powers.relations if fits else Relations(), options, "../")
    yield page("relations.html", f"{SHARED_FOLDER}/relations.html", options, **relations, **common)
    for key in powers.other_than({summary.key for summary in index.polities.by_name()}):
        path = polity_path(key)
        yield page(
            "power.html", path, options, region=region, index=index, **polity_history(key, index, options)
        )
    yield from copied_files("scripts/past", ".js")
    yield from copied_files("styles/past", ".css")


def polity_history(key: PolityKey, index: RegionIndex, options: Options) -> dict[str, Any]:
    """Return what the macro `polity_history` needs. Without history, `account` is None."""
    account = index.powers.account(key) if options.has_history else None
    return {
        "account": account,
        "charted": index.charted,
        "diagram": account and _diagram(index.powers.relations, options, "../../", key),
    }


def _relations(relations: Relations, options: Options, root: str) -> dict[str, Any]:
    return {"diagram": _diagram(relations, options, root), "ties": relations.ties(), "stances": STANCES}


def _diagram(relations: Relations, options: Options, root: str, of: PolityKey | None = None) -> Markup | None:
    svg = relations.diagram(load_theme(options.theme), of, lambda key: root + polity_link(key))
    return inline(svg) if svg else None
