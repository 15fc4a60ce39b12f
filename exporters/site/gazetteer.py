"""The rows of a table of worlds."""

from collections.abc import Iterator
from typing import NamedTuple

from exporters.dossier.key import base_name
from exporters.dossier.totals import population
from exporters.polities import PolityKey, polity_key
from exporters.site.addresses import dossier_anchor, sector_link
from exporters.totals import Totals
from pipeline import hexes
from pipeline.model.chart import Sector
from pipeline.model.system import is_aligned
from pipeline.uwp import POSITIONS, digit_value


class GazetteerRow(NamedTuple):
    title: str
    link: str  # to its dossier
    hex: str
    address: str
    sector: str
    subsector: str
    uwp: str
    people: str
    fewest_people: int  # to sort by
    tech: int | None
    codes: str
    bases: str
    zone: str
    stars: str
    polity: str
    polity_key: PolityKey | None
    capital: bool
    secret: bool


def gazetteer_rows(sector: Sector) -> Iterator[GazetteerRow]:
    """Yield a row for each of the sector's systems, in their order."""
    for system in sector.systems:
        polity = sector.polity_of(system)
        bare_code = system.allegiance if is_aligned(system.allegiance) else None
        yield GazetteerRow(
            system.title,
            sector_link(sector.slug, dossier_anchor(system.place)),
            system.hex,
            system.address,
            sector.name,
            sector.subsector_name(hexes.letter_of(system.place)),
            system.known_uwp or "",
            "0" if system.people == 0 else population(Totals.of([system])),
            system.fewest_people,
            digit_value(system.uwp[POSITIONS["tech"]]),
            " ".join(system.trade_codes),
            ", ".join(base_name(base).removesuffix(" base") for base in system.bases),
            system.zone if system.zone in ("amber", "red") else "",
            ", ".join(star.type for star in system.stars),
            polity.name if polity else bare_code or "",
            polity_key(polity) if polity else None,
            system.place in sector.capitals,
            bool(system.secret or system.hidden),
        )
