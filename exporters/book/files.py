"""The `pdf` format: a book of the whole region. This gathers its contents, and book.typ lays them out."""

from collections.abc import Iterable, Iterator
from math import ceil

from exporters.book.chapter import MARGINS, chapter, subsector_id
from exporters.book.press import PAPERS, Job, Words, new_job
from exporters.census import Census, Holdings
from exporters.dossier.figures import counted
from exporters.dossier.key import key_sections
from exporters.dossier.parts import Fact
from exporters.fonts.metrics import fit_text
from exporters.maps.colours import polity_colour
from exporters.maps.overview import overview_map
from exporters.maps.themes import Theme, load_theme
from exporters.maps.tiles import subsector_tile
from exporters.options import Files, Listing, Options
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Region, Sector

# typst lays out a whole book in memory, and this many sectors are already some 700 pages.
SECTORS_IN_A_VOLUME = 9
_COVER_WIDTH, _COVER_SIZES = 480, (44, 40, 28, 20, 16)  # in points, for a title of one line, two and so on


def region_files(region: Region, options: Options) -> Files:
    positions = list(region.slugs)
    paths = _paths(region)
    volumes = len(paths)
    overview = overview_map(region, options) if len(positions) > 1 else None
    lines, size, _ = fit_text(region.name, _COVER_WIDTH, _COVER_SIZES, 10, "bold")
    for number, path in enumerate(paths, start=1):
        bound = positions[len(positions) * (number - 1) // volumes : len(positions) * number // volumes]
        with new_job() as job:
            front = {
                "title": region.name,
                "cover-title": Words("\n".join(lines), size),
                "volume": f"Volume {number} of {volumes}" if volumes > 1 else None,
                "overview": overview and job.add_drawing("overview", overview),
            }
            contents = _contents(map(region.load, bound), len(positions) > 1, options, job)
            pdf = job.typeset("book.typ", front | contents)
        yield path, pdf


def region_listing(region: Region) -> Listing:
    volumes = enumerate(_paths(region), start=1)
    return {f"Volume {number}" if number > 1 else "The book": [path] for number, path in volumes}


def _paths(region: Region) -> list[str]:
    """One for each volume."""
    later = range(2, ceil(len(region.slugs) / SECTORS_IN_A_VOLUME) + 1)
    return ["atlas.pdf", *(f"atlas-{number}.pdf" for number in later)]


def _contents(sectors: Iterable[Sector], several: bool, options: Options, job: Job) -> dict[str, object]:
    theme, census = load_theme(options.theme), Census()
    chapters, cover, systems = [], None, 0
    for number, sector in enumerate(sectors):
        chapters.append(job.add_data(f"sector{number}", chapter(sector, options, job)))
        census.add(sector)
        systems += len(sector.systems)
        if cover is None and sector.systems:
            cover = job.add_drawing("cover", _busiest_subsector(sector, options))
    return {
        "extent": f"{counted(len(chapters), 'sector')} · {counted(systems, 'system')}",
        "referee": options.edition == "referee",
        "paper": PAPERS[options.paper],
        "margins": MARGINS,
        "theme": {"paper": theme.paper, "ink": theme.ink, "soft": theme.soft, "accent": theme.accent},
        "cover": cover,
        "chapters": chapters,
        "polities": [_polity(holdings, theme, several) for holdings in census.polities()],
        "key": key_sections(),
    }


def _busiest_subsector(sector: Sector, options: Options) -> bytes:
    letters = [hexes.letter_of(system.place) for system in sector.systems]
    return subsector_tile(sector, max(sector.charted, key=letters.count), options).svg


def _polity(holdings: Holdings, theme: Theme, several_sectors: bool) -> dict[str, object]:
    return {
        "code": holdings.polity.code,
        "name": holdings.polity.name,
        "colour": polity_colour(holdings.polity, theme),
        "facts": list(_polity_facts(holdings, several_sectors)),
        "subsectors": [(name, subsector_id(*at)) for at, name in holdings.subsectors.items()],
    }


def _polity_facts(holdings: Holdings, several_sectors: bool) -> Iterator[Fact]:
    def where(position: Position) -> str:
        return hexes.address(position) if several_sectors else hexes.label(position)

    polity, tally = holdings.polity, holdings.tally
    if polity.government:
        yield Fact("Government", polity.government[0].upper() + polity.government[1:])
    if polity.capital and holdings.capital_name:
        yield Fact("Capital", f"{holdings.capital_name} ({where(polity.capital)})")
    elif polity.capital:
        yield Fact("Capital", f"At {hexes.address(polity.capital)}")
    yield from tally.facts()
    if tally.chief_worlds:
        yield Fact(
            "Chief worlds", ", ".join(f"{each.title} ({where(each.place)})" for each in tally.chief_worlds)
        )
