"""The `markdown` format."""

from msgspec.structs import replace

from exporters.diagram.drawing import system_svg
from exporters.dossier.sections import sector_dossiers
from exporters.formats import has_print_extra
from exporters.maps.frame import dated
from exporters.maps.overview import overview_map
from exporters.maps.sheets import sector_and_subsector_maps
from exporters.maps.themes import load_theme
from exporters.options import Files, Listing, Options
from exporters.past.powers import PowerIndex
from exporters.polities import PolityIndex
from exporters.surfaces.pictures import main_picture
from exporters.totals import by_subsector
from exporters.vault import area_notes, history_notes
from exporters.vault.paths import HOME, OVERVIEW, NotePaths
from exporters.vault.place_notes import Globes, main_world_blocks, place_files, places_blocks
from exporters.vault.voyage_note import voyage_note
from exporters.vault.world_note import world_note
from pipeline.model.chart import Region, Sector
from pipeline.model.system import System

_FOLDER = "vault"


def region_files(region: Region, options: Options) -> Files:
    for path, contents in _vault(region, options):
        yield f"{_FOLDER}/{path}", contents


def region_listing(region: Region) -> Listing:
    return {"The first note of the Obsidian vault": [f"{_FOLDER}/{HOME}"]}


def draw_ahead(system: System, options: Options) -> None:
    system_svg(system, options.theme)
    if system.surfaces and has_print_extra():
        main_picture(system)


def _vault(region: Region, options: Options) -> Files:
    paths, index, sector_rows = NotePaths(region), PolityIndex(), []
    voyage = region.voyage()
    powers, title = PowerIndex(region.load), region.name
    for sector in region.sectors():
        paths.set_current(sector)
        yield from _sector_notes(sector, options, paths)
        yield from history_notes.sector_history_notes(sector, paths, load_theme(options.theme))
        index.add(sector)
        powers.add(sector)
        title = dated(region.name, sector)
        sector_rows.append(area_notes.sector_row(sector, paths))
    polities = index.by_name()
    for summary in polities:
        told = history_notes.account_blocks(powers.account(summary.key), paths.polity(summary.key), paths)
        yield area_notes.polity_note(summary, paths, told)
    for account in filter(None, map(powers.account, powers.other_than({each.key for each in polities}))):
        yield history_notes.uncharted_polity_note(account, paths)
    yield OVERVIEW, overview_map(region, options)
    has_voyage = bool(voyage and voyage.stops)
    if voyage and has_voyage:
        yield voyage_note(voyage, paths)
    yield area_notes.home_note(title, options.edition, sector_rows, polities, paths, has_voyage)
    yield area_notes.key_note(paths)


def _sector_notes(sector: Sector, options: Options, paths: NotePaths) -> Files:
    for letter, svg in sector_and_subsector_maps(sector, options).items():
        yield paths.image(sector.at, letter or "Sector"), svg
    yield area_notes.sector_note(sector, paths)
    for letter, systems in by_subsector(sector).items():
        yield area_notes.subsector_note(sector, letter, systems, paths)
    dossiers = sector_dossiers(_with_far_names(sector, paths))
    globes = Globes(sector, paths)
    for system in sector.systems:
        yield paths.image(sector.at, system.hex), system_svg(system, options.theme)
        yield from globes.paint(system)
        pictures = globes.paths_of(system)
        yield from place_files(system, options.theme, paths, pictures)
        top, places = main_world_blocks(system, paths, pictures), places_blocks(system, paths, pictures)
        yield world_note(dossiers[system.place], system, sector, paths, top, places)


def _with_far_names(sector: Sector, paths: NotePaths) -> Sector:
    """Return the sector with the names of its partners, owners and capitals in other sectors."""
    mentioned = {end for pair in sector.trade for end in (pair.start, pair.end)}
    mentioned |= {system.owner for system in sector.systems if system.owner} | sector.capitals.keys()
    far = sorted(mentioned - sector.by_place.keys())
    names = dict(sector.far_names) | {each: name for each in far if (name := paths.name(each))}
    return replace(sector, far_names=tuple(names.items()))
