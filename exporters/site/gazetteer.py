"""The rows of a table of worlds."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from exporters.dossier.key import base_names
from exporters.dossier.totals import population
from exporters.hidden import public_capitals, secret_bases, secret_claims, tagged
from exporters.polities import PolityKey, polity_key
from exporters.site.addresses import dossier_anchor, sector_link
from exporters.totals import Totals
from pipeline import hexes
from pipeline.model.chart import Sector
from pipeline.model.system import is_aligned

_BASE_WORD = re.compile(r" base(?! of)")  # the column's heading says it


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
    secret: str  # its tag, if it has one


def gazetteer_rows(sector: Sector) -> Iterator[GazetteerRow]:
    """Yield a row for each of the sector's systems, in their order."""
    capitals, claims = public_capitals(sector), secret_claims(sector)
    for system in sector.systems:
        polity = sector.polity_of(system)
        bare_code = system.allegiance if is_aligned(system.allegiance) else None
        has_secret = system.secret or secret_bases(system) or system.place in claims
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
            system.digit("tech"),
            " ".join(system.trade_codes),
            ", ".join(_BASE_WORD.sub("", name) for name in base_names(system)),
            system.warning_zone or "",
            ", ".join(star.type for star in system.stars),
            tagged(polity.name, polity.hidden) if polity else bare_code or "",
            polity_key(polity) if polity else None,
            system.place in capitals,
            "hidden" if system.hidden else "secret" if has_secret else "",
        )
