"""The `pdf` format: a book of the whole region. This gathers its contents, and book.typ lays them out."""

from collections.abc import Iterable, Iterator
from math import ceil

from exporters.book.chapter import chapter, subsector_id
from exporters.book.history_pages import polity_past, worlds_with_events
from exporters.book.paper import MARGINS, PAPERS
from exporters.book.surface_pages import draw_ahead as draw_ahead
from exporters.book.surface_pages import unbound_worlds, world_maps_pdf
from exporters.book.typesetter import Drawing, SizedText, Typesetter, new_typesetter
from exporters.book.world_pasts import booklet_pdf, booklets
from exporters.dossier.figures import counted
from exporters.dossier.key import key_sections
from exporters.dossier.parts import Item
from exporters.dossier.totals import secrecy, total_items
from exporters.dossier.voyage import voyage_dossier
from exporters.fonts.metrics import fit_text
from exporters.maps.colours import polity_colour
from exporters.maps.frame import dated
from exporters.maps.overview import overview_map
from exporters.maps.themes import Theme, load_theme
from exporters.maps.tiles import subsector_tile
from exporters.options import Files, Listing, Options
from exporters.past.powers import PowerIndex
from exporters.polities import PolityIndex, PolitySummary
from pipeline import hexes
from pipeline.hexes import Position, SectorAt
from pipeline.model.chart import Region, Sector

# typst lays out a whole book in memory, and this many sectors are already some 700 pages.
SECTORS_IN_A_VOLUME = 9
_WORLD_MAPS = "world-maps.pdf"
_COVER_WIDTH, _COVER_SIZES = 480, (44, 40, 28, 20, 16)  # in points, for a title of one line, two and so on


def sector_files(sector: Sector, options: Options) -> Files:
    if worlds := unbound_worlds(sector):
        yield _WORLD_MAPS, world_maps_pdf(f"World maps of {sector.name}", worlds, options)
    for path, letters in booklets(sector).items():
        yield path, booklet_pdf(sector, letters, options)


def sector_listing(sector: Sector) -> Listing:
    listing = {
        "Maps of the chief worlds": [_WORLD_MAPS] if unbound_worlds(sector) else [],
        "The worlds' pasts, to print": list(booklets(sector)),
    }
    return {title: paths for title, paths in listing.items() if paths}


def region_files(region: Region, options: Options) -> Files:
    sectors_at = list(region.slugs)
    paths = _paths(region)
    volumes = len(paths)
    overview = overview_map(region, options) if len(sectors_at) > 1 else None
    voyage = region.voyage()
    title = dated(region.name, region.load(sectors_at[0]))
    lines, size, _ = fit_text(title, _COVER_WIDTH, _COVER_SIZES, 10, "bold")
    for number, path in enumerate(paths, start=1):
        bound = sectors_at[len(sectors_at) * (number - 1) // volumes : len(sectors_at) * number // volumes]
        with new_typesetter() as typesetter:
            front = {
                "title": title,
                "cover-title": SizedText("\n".join(lines), size),
                "volume": f"Volume {number} of {volumes}" if volumes > 1 else None,
                "voyage": voyage_dossier(voyage) if voyage and voyage.stops and number == 1 else None,
                "overview": overview and Drawing(typesetter.add_drawing("overview", overview)),
            }
            contents = _contents(region, bound, options, typesetter)
            pdf = typesetter.typeset("book.typ", front | contents)
        yield path, pdf


def region_listing(region: Region) -> Listing:
    volumes = enumerate(_paths(region), start=1)
    return {f"Volume {number}" if number > 1 else "The book": [path] for number, path in volumes}


def _paths(region: Region) -> list[str]:
    """Return the file name of each volume."""
    later = range(2, ceil(len(region.slugs) / SECTORS_IN_A_VOLUME) + 1)
    return ["atlas.pdf", *(f"atlas-{number}.pdf" for number in later)]


def _contents(
    region: Region, bound: Iterable[SectorAt], options: Options, typesetter: Typesetter
) -> dict[str, object]:
    theme, index = load_theme(options.theme), PolityIndex()
    chapters, cover, systems = [], None, 0
    several, powers = len(region.slugs) > 1, PowerIndex(region.load)
    reachable: set[Position] = set()
    for number, sector in enumerate(map(region.load, bound)):
        chapters.append(typesetter.add_data(f"sector{number}", chapter(sector, options, typesetter)))
        index.add(sector)
        powers.add(sector)
        reachable |= worlds_with_events(sector)
        systems += len(sector.systems)
        if cover is None and sector.systems:
            cover = typesetter.add_drawing("cover", _busiest_subsector(sector, options))
    return {
        "extent": f"{counted(len(chapters), 'sector')} · {counted(systems, 'system')}",
        "referee": options.edition == "referee",
        "paper": PAPERS[options.paper],
        "margins": MARGINS,
        "theme": {"paper": theme.paper, "ink": theme.ink, "soft": theme.soft, "accent": theme.accent},
        "cover": cover,
        "chapters": chapters,
        "polities": [_polity(summary, theme, several) for summary in index.by_name()],
        "powers": [
            polity_past(each, reachable) for each in map(powers.account, sorted(powers.sectors)) if each
        ],
        "key": key_sections(),
    }


def _busiest_subsector(sector: Sector, options: Options) -> bytes:
    letters = [hexes.letter_of(system.place) for system in sector.systems]
    return subsector_tile(sector, max(sector.charted, key=letters.count), options).svg


def _polity(summary: PolitySummary, theme: Theme, several_sectors: bool) -> dict[str, object]:
    return {
        "code": summary.polity.code,
        "name": summary.title,
        "colour": polity_colour(summary.polity, theme),
        "items": list(_polity_items(summary, several_sectors)),
        "subsectors": [(name, subsector_id(*at)) for at, name in summary.subsectors.items()],
    }


def _polity_items(summary: PolitySummary, several_sectors: bool) -> Iterator[Item]:
    def where(position: Position) -> str:
        return hexes.address(position) if several_sectors else hexes.label(position)

    polity, totals = summary.polity, summary.totals
    if polity.government:
        yield Item("Government", polity.government[0].upper() + polity.government[1:])
    if polity.capital and summary.capital_title:
        yield Item("Capital", f"{summary.capital_title} ({where(polity.capital)})")
    elif polity.capital:
        yield Item("Capital", f"At {hexes.address(polity.capital)}")
    yield from total_items(totals)
    if totals.chief_worlds:
        yield Item(
            "Chief worlds",
            ", ".join(f"{each.title} ({where(each.position)})" for each in totals.chief_worlds),
        )
    if words := secrecy(summary):
        yield Item("Secret", words)
    if summary.claimed:
        yield Item(
            "Secret claims", ", ".join(f"{title} ({where(at)})" for at, title in summary.claimed.items())
        )
