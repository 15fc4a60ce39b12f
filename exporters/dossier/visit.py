"""A visit as a dossier, for any page or terminal to lay out."""

from collections.abc import Iterator

from exporters.dossier.market import market_sections
from exporters.dossier.parts import Dossier, Section
from pipeline import hexes
from pipeline.model.visit import Visit


def visit_dossier(visit: Visit) -> Dossier:
    """Return the visit's sections, under the world's name. A part with nothing to say has no section."""
    title = visit.name or hexes.label(visit.position)
    subtitle = f"{hexes.address(visit.position)}, week {visit.week}"
    return Dossier(title, subtitle, (*market_sections(visit), *_encounter_sections(visit)))


def _encounter_sections(visit: Visit) -> Iterator[Section]:
    told = {
        "patrons": [f"{patron.name}: {patron.job}" for patron in visit.patrons],
        "ships": [f"{ship.name}, {ship.kind}" for ship in visit.ships],
        "rumours": [rumour.text for rumour in visit.rumours],
        "news": [f"Week {news.week}: {news.text}" for news in visit.news],
    }
    return (Section(key, key.title(), tuple(lines)) for key, lines in told.items() if lines)
