"""The `markdown` format."""

from msgspec.structs import replace

from exporters.diagram.drawing import sector_diagrams
from exporters.dossier.parts import Dossier
from exporters.dossier.sections import sector_dossiers
from exporters.formats import has_print_extra
from exporters.maps.overview import overview_map
from exporters.maps.sheets import sector_and_subsector_maps
from exporters.options import Files, Listing, Options
from exporters.polities import PolityIndex
from exporters.surfaces.pictures import picture_of
from exporters.surfaces.world_map import world_map
from exporters.totals import by_subsector
from exporters.vault import area_notes
from exporters.vault.markdown import link
from exporters.vault.paths import HOME, OVERVIEW, NotePaths
from exporters.vault.place_notes import has_own_note, picture_block, place_note, places_blocks
from exporters.vault.world_note import world_note
from pipeline.model.chart import Region, Sector
from pipeline.model.system import System

_FOLDER = "vault"


def region_files(region: Region, options: Options) -> Files:
    for path, contents in _vault(region, options):
        yield f"{_FOLDER}/{path}", contents


def region_listing(region: Region) -> Listing:
    return {"The first note of the Obsidian vault": [f"{_FOLDER}/{HOME}"]}


def _vault(region: Region, options: Options) -> Files:
    paths, index, sector_rows = NotePaths(region), PolityIndex(), []
    for sector in region.sectors():
        paths.set_current(sector)
        yield from _sector_notes(sector, options, paths)
        index.add(sector)
        sector_rows.append(area_notes.sector_row(sector, paths))
    polities = index.by_name()
    for summary in polities:
        yield area_notes.polity_note(summary, paths)
    yield OVERVIEW, overview_map(region, options)
    yield area_notes.home_note(region.name, options.edition, sector_rows, polities, paths)
    yield area_notes.key_note(paths)


def _sector_notes(sector: Sector, options: Options, paths: NotePaths) -> Files:
    for letter, svg in sector_and_subsector_maps(sector, options).items():
        yield paths.image(sector.at, letter or "Sector"), svg
    yield area_notes.sector_note(sector, paths)
    for letter, systems in by_subsector(sector).items():
        yield area_notes.subsector_note(sector, letter, systems, paths)
    diagrams = sector_diagrams(sector, options.theme)
    dossiers = sector_dossiers(_with_far_names(sector, paths))
    has_globes = any(system.surfaces for system in sector.systems) and has_print_extra()
    painted: dict[bytes, str] = {}  # giants and belts share a few pictures
    for system in sector.systems:
        yield paths.image(sector.at, system.hex), diagrams[system.place]
        pictures = {}
        for place in system.places if has_globes else ():
            if (place.main or place.kind == "gas-giant") and (jpeg := picture_of(system, place)):
                if jpeg not in painted:
                    painted[jpeg] = paths.image(sector.at, f"{system.hex} {place.id}", "jpg")
                    yield painted[jpeg], jpeg
                pictures[place.id] = painted[jpeg]
        yield from _system_notes(dossiers[system.place], system, sector, options, paths, pictures)


def _system_notes(
    dossier: Dossier,
    system: System,
    sector: Sector,
    options: Options,
    paths: NotePaths,
    pictures: dict[str, str],
) -> Files:
    """Yield the notes of a world and its places, and the world's map. `pictures` are by a place's id."""
    path, top = paths.world(system.place) or "", []
    for place in filter(has_own_note, system.places):
        map_image = None
        if place.main and place.id in system.surfaces:
            map_image = paths.image(sector.at, f"{system.hex} map")
            yield map_image, world_map(system, place, system.surface_of(place.id), options.theme)
        if place.main:
            top.append(picture_block(f"{system.title} from orbit", pictures.get(place.id), path))
            top.append(
                link(
                    "Its surface and conditions" if map_image else "Its conditions",
                    paths.place(system, place),
                    path,
                )
            )
        yield place_note(system, place, paths, pictures.get(place.id), map_image)
    places = places_blocks(system, path, paths, pictures)
    yield world_note(dossier, system, sector, paths, "\n\n".join(filter(None, top)), places)


def _with_far_names(sector: Sector, paths: NotePaths) -> Sector:
    """Return the sector with the names of its partners, owners and capitals in other sectors."""
    mentioned = {end for pair in sector.trade for end in (pair.start, pair.end)}
    mentioned |= {system.owner for system in sector.systems if system.owner} | sector.capitals.keys()
    far = sorted(mentioned - sector.by_place.keys())
    names = dict(sector.far_names) | {each: name for each in far if (name := paths.name(each))}
    return replace(sector, far_names=tuple(names.items()))
