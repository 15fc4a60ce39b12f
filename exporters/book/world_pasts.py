"""The pasts of a large sector's worlds, in booklets. In the book they would triple typst's memory."""

from exporters.book.history_pages import world_past
from exporters.book.paper import MARGINS, PAPERS
from exporters.book.surface_pages import MOST_BOUND_SUBSECTORS, is_bound_whole
from exporters.book.typesetter import new_typesetter
from exporters.options import Options
from exporters.past.worlds import history_sections
from exporters.totals import by_subsector
from pipeline.model.chart import Sector


def booklets(sector: Sector) -> dict[str, str]:
    """Return the letters of the subsectors in each booklet, by its path. A small sector needs none."""
    if not sector.history or is_bound_whole(sector):
        return {}
    told = {
        letter
        for letter, systems in by_subsector(sector).items()
        if any(history_sections(each, sector) for each in systems)
    }
    letters, size = "".join(sorted(told)), MOST_BOUND_SUBSECTORS
    groups = [letters[first : first + size] for first in range(0, len(letters), size)]
    return {f"history/{group}.pdf": group for group in groups}


def booklet_pdf(sector: Sector, letters: str, options: Options) -> bytes:
    systems = {letter: each for letter, each in by_subsector(sector).items() if letter in letters}
    reachable = {
        system.place for each in systems.values() for system in each if history_sections(system, sector)
    }
    subsectors = [
        (
            f"{letter} · {sector.subsector_name(letter)}",
            [
                (system.title, system.hex, world_past(system, sector, reachable, has_polities=False))
                for system in each
                if system.place in reachable
            ],
        )
        for letter, each in systems.items()
    ]
    contents = {
        "title": f"The pasts of the worlds of {sector.name}",
        "paper": PAPERS[options.paper],
        "margins": MARGINS,
        "theme": {},  # only a cover has one
        "subsectors": subsectors,
    }
    with new_typesetter() as typesetter:
        return typesetter.typeset("world_pasts.typ", contents)
