"""A world's dossier as HTML, with links that are relative to its sector's atlas folder."""

from markupsafe import Markup

from exporters.dossier.parts import Dossier
from exporters.site.rendering import templates
from pipeline.model.chart import Sector
from pipeline.model.system import System

# The sections that say what a crew meets on arriving. They come first, and the others can be folded away.
_MET_FIRST = frozenset({"description", "note", "profile", "society", "oddities", "hook", "secret"})


def dossier_html(dossier: Dossier, system: System, sector: Sector, with_places: bool = False) -> Markup:
    template = templates().get_template("dossier.html")
    visit = next((near.visit for near in sector.visits if near.visit.position == system.place), None)
    return Markup(
        template.render(
            dossier=dossier,
            sections=sorted(dossier.sections, key=lambda section: section.key not in _MET_FIRST),
            met_first=_MET_FIRST,
            system=system,
            charted=sector.by_place,
            with_places=with_places,
            visit=visit,
        )
    )
