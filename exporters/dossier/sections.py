"""A world's dossier: which sections it has, and in what order."""

from collections.abc import Iterator, Mapping, Sequence

from exporters.dossier.extensions import extension_items
from exporters.dossier.key import base_name
from exporters.dossier.orbits import orbits_section, stars_section, travel_section, zones_section
from exporters.dossier.parts import Dossier, Section, paragraphs_of, without_empty
from exporters.dossier.prices import prices_section
from exporters.dossier.surroundings import ChartIndex, political_items
from exporters.dossier.world import physical_items, social_items
from exporters.hidden import secret_bases
from exporters.past.worlds import history_sections
from exporters.reuse import once_per_sector
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Chart, Polity, Sector
from pipeline.model.system import System


def sector_dossiers(sector: Sector) -> Mapping[Position, Dossier]:
    """Return the dossier of each of the sector's systems, by its position."""
    return dossiers_of(sector.systems, sector)


def dossiers_of(systems: Sequence[System], sector: Sector) -> Mapping[Position, Dossier]:
    """Return the dossier of each of these systems, by its position. The sector's own need no details."""
    index = _index_of(sector)
    return {system.place: _dossier(system, sector, index) for system in systems}


@once_per_sector
def _index_of(sector: Sector) -> ChartIndex:
    return ChartIndex(sector)


def dossier(system: System, chart: Chart) -> Dossier:
    """Return all that is known of the system. Empty sections are left out."""
    return _dossier(system, chart, ChartIndex(chart))


def _dossier(system: System, chart: Chart, index: ChartIndex) -> Dossier:
    society = (*social_items(system), *political_items(system, chart, index), *extension_items(system))
    description, oddities, note, hook, secret = _prose(system, index.claims.get(system.place, ()))
    sections = (
        description,
        note,
        Section("profile", "Main world", items=tuple(physical_items(system))),
        Section("society", "Society", items=society),
        *history_sections(system, chart),
        stars_section(system),
        zones_section(system),
        orbits_section(system),
        travel_section(system),
        oddities,
        index.neighbours(system),
        index.trade(system),
        prices_section(chart.market_at.get(system.place)),
        hook,
        secret,
    )
    return Dossier(system.title, _subtitle(system, chart), without_empty(sections))


def prose_sections(system: System, claimants: Sequence[Polity]) -> list[Section]:
    """Return the dossier's sections of prose, for the book, which has no room for its tables.

    `claimants` are the polities that hold the system's hex in secret.
    """
    return [section for section in _prose(system, claimants) if section.paragraphs]


def _prose(system: System, claimants: Sequence[Polity]) -> tuple[Section, ...]:
    return (
        Section("description", "Description", paragraphs_of(system.description)),
        Section("oddities", "Oddities", system.oddities),
        Section("note", "Note", paragraphs_of(system.note)),
        Section("hook", "Referee's hook", paragraphs_of(system.hook), referee_only=True),
        Section("secret", "Referee's secret", tuple(_secrets(system, claimants)), referee_only=True),
    )


def _secrets(system: System, claimants: Sequence[Polity]) -> Iterator[str]:
    if system.hidden:
        yield "This system is hidden from the players."
    if bases := secret_bases(system):
        yield f"Hidden from the players: {', '.join(map(base_name, bases))}."
    for polity in claimants:
        claim = "has its capital here" if polity.capital == system.place else "claims this hex"
        yield f"{polity.name} ({polity.code}) {claim}, in secret."
    yield from paragraphs_of(system.secret)


def _subtitle(system: System, chart: Chart) -> str:
    parts = [system.uwp] if system.known_uwp else []
    at, letter = hexes.subsector_of(system.place)
    if isinstance(chart, Sector) and chart.at == at:
        parts += [f"hex {system.hex}", f"{chart.subsector_name(letter)}, {chart.name}"]
    else:
        parts.append(f"hex {system.address}")
    return " · ".join(parts)
