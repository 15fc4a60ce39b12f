"""A sector's part of the atlas. Each map and dossier is made once, for its page and for the script alike."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from exporters.diagram.drawing import system_svg
from exporters.dossier.sections import dossiers_of
from exporters.hidden import tagged
from exporters.maps.overview import overview_map
from exporters.maps.tiles import Tile, subsector_tile
from exporters.options import Files, Options
from exporters.polities import polity_key
from exporters.reuse import as_maps_read, remembered
from exporters.site.addresses import SECTOR_FOLDER
from exporters.site.dossiers import dossier_html
from exporters.site.downloads import downloads
from exporters.site.gazetteer import GazetteerRow, gazetteer_rows
from exporters.site.history_pages import sector_history_files
from exporters.site.map_data import sector_map_data
from exporters.site.place_pages import sector_place_files, system_files
from exporters.site.price_data import price_data
from exporters.site.rendering import data_script, inline, page, tile_data
from exporters.totals import by_subsector
from pipeline import hexes
from pipeline.model.chart import Region, Sector
from pipeline.model.system import System
from pipeline.model.visit import NearVisit
from pipeline.model.voyage import Voyage


class _Spot(NamedTuple):
    """Where a world can be clicked on a subsector's page."""

    system: System
    x: int
    y: int


def sector_files(sector: Sector, options: Options) -> Files:
    for name, contents in _files(sector, options):
        yield f"{SECTOR_FOLDER}/{name}", contents


def draw_ahead(system: System, options: Options) -> None:
    system_svg(system, options.theme)
    if options.has_places and system.places:
        system_files(system, options)


def _files(sector: Sector, options: Options) -> Files:
    rows = dict(zip(sector.by_place, gazetteer_rows(sector), strict=True))
    members = by_subsector(sector)
    around = replace(as_maps_read(sector, options), voyage=None, visits=())

    tiles = {}
    for letter, systems in members.items():
        own_rows = [rows[system.place] for system in systems]
        shown = sector.with_voyage_in(letter)
        files, svg, box = _subsector_files(
            around, letter, systems, own_rows, shown.voyage, shown.visits, options
        )
        tiles[letter] = tile_data(svg, box)
        yield from files

    if options.has_history:
        yield from sector_history_files(around, options)
    if options.has_places:
        yield from sector_place_files(sector, options)
    if "markets" in options.formats:
        yield "prices.js", data_script(price_data(sector))
    yield "tiles.js", data_script(tiles)
    yield "map-data.js", data_script(sector_map_data(sector, options))
    yield "sector.svg", overview_map(Region.of(sector), options)
    yield page(
        "sector.html",
        "index.html",
        options,
        depth=2,
        sector=sector,
        letters=hexes.LETTERS,
        members=members,
        rows=rows.values(),
        polities={polity_key(each): tagged(each.name, each.hidden) for each in sector.polities},
        downloads=downloads(sector, options),
    )


@remembered
def _subsector_files(
    sector: Sector,
    letter: str,
    systems: list[System],
    rows: list[GazetteerRow],
    voyage: Voyage | None,
    visits: tuple[NearVisit, ...],
    options: Options,
) -> tuple[list[tuple[str, bytes]], bytes, list[int | float]]:
    """Return a subsector's script and page, and its tile's drawing and box.

    The sector comes without details, a voyage or visits, and the subsector's own are given beside it. So an
    edit of those elsewhere in the sector leaves these files alone.
    """
    sector = replace(sector, voyage=voyage, visits=visits) if voyage or visits else sector
    tile = subsector_tile(sector, letter, options)
    written = dossiers_of(systems, sector)
    dossiers = {
        system.hex: dossier_html(written[system.place], system, sector, options.has_places)
        for system in systems
    }
    diagrams = {system.hex: inline(system_svg(system, options.theme)) for system in systems}
    script = f"{letter}.js", data_script({"dossiers": dossiers, "diagrams": diagrams})
    own_page = page(
        "subsector.html",
        f"{letter}.html",
        options,
        depth=2,
        sector=sector,
        letter=letter,
        tile=tile_data(tile.svg, tile.box),
        spots=list(_spots(systems, tile)),
        rows=rows,
        dossiers=dossiers,
    )
    return [script, own_page], tile.svg, list(tile.box)


def _spots(systems: list[System], tile: Tile) -> Iterator[_Spot]:
    for system in systems:
        x, y = tile.centre(system.place)
        yield _Spot(system, round(x), round(y))
