"""What places and surfaces add to the book: a few lines in the gazetteer, and pages for the chief worlds."""

from collections.abc import Sequence
from itertools import groupby

from exporters.book.paper import PAPERS
from exporters.book.typesetter import Typesetter, new_typesetter
from exporters.dossier.figures import large
from exporters.dossier.parts import Cell, Item, Section
from exporters.dossier.places import kind_name, place_dossier
from exporters.dossier.prices import price_lines
from exporters.maps.themes import load_theme
from exporters.options import Options
from exporters.reuse import remembered
from exporters.surfaces.pictures import main_place, main_thumbnail, picture_of
from exporters.surfaces.world_map import map_of
from exporters.totals import by_subsector
from pipeline.model.chart import Sector
from pipeline.model.market import Market
from pipeline.model.places import Place
from pipeline.model.system import System

# Each takes from two to eight pages, so a sector's 500 worlds would make a book that nobody could use.
MAPPED_IN_A_SECTOR = 16
PAGE_GLOBE = 320  # pixels

MOST_BOUND_SUBSECTORS = 4  # a longer book has no memory to spare for them
_GAZETTEER_GLOBE = 128
_LISTED_SETTLEMENTS = 4


def chief_worlds(systems: Sequence[System], subsectors: int) -> list[tuple[System, Place]]:
    """Return a subsector's most populous worlds that have a surface, as its share of the sector's maps."""
    mapped = [(each, place) for each in systems if (place := main_place(each)) and place.id in each.surfaces]
    chosen = sorted(mapped, key=lambda pair: -pair[1].people)[: MAPPED_IN_A_SECTOR // subsectors]
    return sorted(chosen, key=lambda pair: pair[0].place)


def is_bound_whole(sector: Sector) -> bool:
    """Return whether the worlds' maps and pasts are in the book, and not in files of their own."""
    return len(sector.charted) <= MOST_BOUND_SUBSECTORS


def unbound_worlds(sector: Sector) -> list[tuple[System, Place]]:
    """Return the chief worlds whose maps are left out of the book."""
    subsectors = () if is_bound_whole(sector) else by_subsector(sector).values()
    return [world for systems in subsectors for world in chief_worlds(systems, len(sector.charted))]


def world_maps_pdf(
    title: str, worlds: Sequence[tuple[System, Place]], options: Options, globe_size: int = PAGE_GLOBE
) -> bytes:
    """Return a PDF with each world's map on one page, followed by its globe and its dossier."""
    with new_typesetter() as typesetter:
        contents = {
            "title": title,
            "paper": PAPERS[options.paper],
            "ground": load_theme(options.theme).paper,
            "worlds": [surface_pages(*world, options, typesetter, globe_size) for world in worlds],
        }
        return typesetter.typeset("world_maps.typ", contents)


def surface_pages(
    system: System, place: Place, options: Options, typesetter: Typesetter, globe_size: int = PAGE_GLOBE
) -> dict[str, object]:
    """Return the data of a solid place for surface.typ. The chart must hold its surface."""
    title, subtitle, sections = place_dossier(system, place)
    stem = f"p{system.place[0]}_{system.place[1]}{place.id}"
    svg = map_of(system, place, options.theme)
    return {
        "id": stem,
        "hex": system.hex,
        "title": title,
        "subtitle": subtitle,
        "map": typesetter.add_drawing(stem, svg),
        "globe": typesetter.add_picture(f"{stem}-large", picture_of(system, place, globe_size)),
        "sections": [_as_items(each) for each in sections if not _is_about_animals(each)],
        "animals": [_with_plain_table(each) for each in sections if _is_about_animals(each)],
    }


def _is_about_animals(section: Section) -> bool:
    return section.key.startswith("animals")


def _with_plain_table(section: Section) -> dict[str, object]:
    columns, rows = section.table or ((), ())
    texts = [[cell.text for cell in row] for row in rows]
    return {"heading": section.heading, "paragraphs": section.paragraphs, "columns": columns, "rows": texts}


def _as_items(section: Section) -> Section:
    """Return a section with each row of its table as an item, which fits a narrow column."""
    columns, rows = section.table or ((), ())
    items = [
        Item(label.text, " · ".join(filter(None, map(_labelled, columns[1:], cells))))
        for label, *cells in rows
    ]
    return section._replace(items=(*section.items, *items), table=None)


def _labelled(column: str, cell: Cell) -> str:
    return f"{column.lower()}\u00a0{cell.text}" if cell.text and column in ("Hex", "Seat") else cell.text


def draw_ahead(system: System, options: Options) -> None:
    if system.surfaces:
        main_thumbnail(system, _GAZETTEER_GLOBE)


def gazetteer_extras(
    system: System, market: Market | None, typesetter: Typesetter, has_globes: bool
) -> dict[str, object]:
    """Return a system's globe, and lines on its settlements, bodies and prices, if the chart has them."""
    towns = _chief_settlements(system) if system.surfaces else []
    lines = [Item("Settlements", ", ".join(towns) + ".")] if towns else []
    if system.places:
        families = groupby(system.places, key=lambda each: each.id.rstrip("0123456789"))
        lines.append(Item("Bodies", "; ".join(", ".join(map(_briefly, each)) for _, each in families) + "."))
    lines += price_lines(market)
    globe = main_thumbnail(system, _GAZETTEER_GLOBE) if has_globes else None
    return {"globe": typesetter.add_picture(f"g{system.place[0]}_{system.place[1]}", globe), "lines": lines}


@remembered
def _chief_settlements(system: System) -> list[str]:
    place = main_place(system)
    if not (place and place.id in system.surfaces):
        return []
    towns = sorted(system.surface_of(place.id).settlements, key=lambda each: -each.people)
    return [f"{each.name} ({large(each.people)})" for each in towns[:_LISTED_SETTLEMENTS] if each.people]


def _briefly(place: Place) -> str:
    """Such as `d gas giant`, or for its moons `d1 Y100000-0` and `d2 Coldharbour H200268-A`."""
    kind = "main world" if place.main else None if place.moon_of else kind_name(place)
    words = (None if place.main else place.name, kind, None if place.main else place.uwp)
    return f"{place.id}\u00a0{' '.join(filter(None, words))}"
