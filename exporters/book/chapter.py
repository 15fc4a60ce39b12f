"""One sector's part of the book: its map and summary, a spread for each subsector, and the gazetteer."""

import unicodedata
from collections.abc import Sequence

from exporters.book.history_pages import sector_past, world_past, worlds_with_events
from exporters.book.paper import MARGINS, PAPERS
from exporters.book.surface_pages import chief_worlds, gazetteer_extras, is_bound_whole, surface_pages
from exporters.book.typesetter import Typesetter, fitted_line
from exporters.book.world_table import world_table
from exporters.dossier.figures import counted
from exporters.dossier.sections import prose_sections
from exporters.dossier.totals import population, total_items
from exporters.hidden import public_capitals, secret_bases, secret_claims, tagged
from exporters.maps.colours import polity_colour
from exporters.maps.sheets import sector_and_subsector_maps
from exporters.maps.themes import load_theme
from exporters.options import Options
from exporters.polities import polities_among
from exporters.totals import Totals, by_subsector
from pipeline.hexes import Position, SectorAt
from pipeline.model.chart import Polity, Sector
from pipeline.model.system import System

_LISTED_POLITIES = 24  # on the page that faces a sector's map
# Letters that Unicode does not take apart into a plain letter and a mark.
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"}
)


def chapter(sector: Sector, options: Options, typesetter: Typesetter) -> dict[str, object]:
    """Return a sector's data for chapter.typ. Its maps are handed to the typesetter, and named in it."""
    paper, theme = PAPERS[options.paper], load_theme(options.theme)
    width = paper.width - MARGINS.inside - MARGINS.outside
    height = paper.height - MARGINS.top - MARGINS.bottom - MARGINS.table_head
    svgs = sector_and_subsector_maps(sector, options)
    maps = dict(
        zip(svgs, typesetter.add_drawings(subsector_id(sector.at, ""), [*svgs.values()]), strict=True)
    )
    polities = polities_among(sector.systems, sector)
    capitals, claims = public_capitals(sector), secret_claims(sector)
    has_globes = any(system.surfaces for system in sector.systems)
    reachable = worlds_with_events(sector)
    return {
        "id": subsector_id(sector.at, ""),
        "name": sector.name,
        "short-name": fitted_line(sector.name, width / 3, 8, 8).text,
        "title": fitted_line(sector.name, width, 26, 12, "bold"),
        "at": f"{sector.at[0]},{sector.at[1]}",
        "map": maps[None],
        "items": list(total_items(Totals.of(sector.systems))),
        "polities": [
            (
                polity_colour(polity, theme),
                fitted_line(tagged(f"{polity.code} · {polity.name}", polity.hidden), width / 3, 8.5, 6),
                totals.systems,
            )
            for polity, totals in polities[:_LISTED_POLITIES]
        ],
        "past": sector_past(sector, options.theme, typesetter),
        "more-polities": len(polities[_LISTED_POLITIES:]),
        "subsectors": [
            {
                "id": subsector_id(sector.at, letter),
                "letter": letter,
                "name": sector.subsector_name(letter),
                "title": fitted_line(sector.subsector_name(letter), width, 20, 10, "bold"),
                "short-name": fitted_line(sector.subsector_name(letter), width / 4 - 16, 10, 7, "bold"),
                "count": counted(len(systems), "system"),
                "summary": _summary(systems),
                "map": maps[letter],
                "table": world_table(systems, width, height),
                "worlds": [
                    _world(system, capitals, claims.get(system.place, ()))
                    | gazetteer_extras(system, sector.market_at.get(system.place), typesetter, has_globes)
                    | {"past": world_past(system, sector, reachable) if is_bound_whole(sector) else None}
                    for system in systems
                ],
                "mapped": [
                    surface_pages(system, place, options, typesetter)
                    for system, place in chief_worlds(systems, len(sector.charted))
                    if is_bound_whole(sector)
                ],
            }
            for letter, systems in by_subsector(sector).items()
        ],
    }


def subsector_id(at: SectorAt, letter: str) -> str:
    """Return the name of a subsector's files and labels, or with no letter, of the sector's."""
    return f"s{at[0]}_{at[1]}{letter}"


def _summary(systems: Sequence[System]) -> str:
    people = population(Totals.of(systems))
    return counted(len(systems), "system") + (f" · {people} people" if people else "")


def _world(system: System, capitals: set[Position], claimants: Sequence[Polity]) -> dict[str, object]:
    return {
        "hex": system.hex,
        "name": system.name,
        "uwp": system.known_uwp,
        "filed-as": _filed_as(system.name or ""),
        "capital": system.place in capitals,
        "hidden": system.hidden,
        "secret-base": bool(secret_bases(system)),
        "prose": prose_sections(system, claimants),
    }


def _filed_as(name: str) -> str:
    """Return what the index sorts a name by, which has no case, accents or punctuation."""
    parts = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN_LETTERS)
    return "".join(each for each in parts if each.isalnum() or each == " ").strip()
