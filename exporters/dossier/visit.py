"""A visit as a dossier, for any page or terminal to lay out."""

from exporters.dossier.encounters import encounter_sections
from exporters.dossier.market import market_sections
from exporters.dossier.parts import Dossier
from pipeline import hexes
from pipeline.model.visit import Visit


def visit_dossier(visit: Visit) -> Dossier:
    """Return the visit's sections, under the world's name. A part with nothing to say has no section."""
    title = visit.name or hexes.label(visit.position)
    subtitle = f"{hexes.address(visit.position)}, week {visit.week}"
    return Dossier(title, subtitle, (*market_sections(visit), *encounter_sections(visit)))
