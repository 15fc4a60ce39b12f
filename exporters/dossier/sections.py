"""A world's dossier: which sections it has, and in what order."""

from collections.abc import Mapping

from exporters.dossier.orbits import orbits_section, stars_section, travel_section, zones_section
from exporters.dossier.parts import Dossier, Section
from exporters.dossier.surroundings import Surroundings, political_facts
from exporters.dossier.world import extension_facts, physical_facts, social_facts
from exporters.reuse import once_per_sector
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Chart, Sector
from pipeline.model.system import System
from pipeline.uwp import UNKNOWN_UWP


@once_per_sector
def sector_dossiers(sector: Sector) -> Mapping[Position, Dossier]:
    return {system.place: dossier(system, sector) for system in sector.systems}


def dossier(system: System, chart: Chart) -> Dossier:
    """All that is known of the system. An unknown fact is left out, and so is an empty section."""
    surroundings = Surroundings.of(chart)
    society = (*social_facts(system), *political_facts(system, chart), *extension_facts(system))
    description, oddities, note, hook, secret = _prose(system)
    sections = (
        description,
        note,
        Section("profile", "Main world", facts=tuple(physical_facts(system))),
        Section("society", "Society", facts=society),
        stars_section(system),
        zones_section(system),
        orbits_section(system),
        travel_section(system),
        oddities,
        surroundings.neighbours(system),
        surroundings.trade(system),
        hook,
        secret,
    )
    filled = tuple(section for section in sections if section.paragraphs or section.facts or section.table)
    return Dossier(system.title, _subtitle(system, chart), filled)


def prose_sections(system: System) -> list[Section]:
    """The dossier's words alone, for the book, which has no room for its tables."""
    return [section for section in _prose(system) if section.paragraphs]


def _prose(system: System) -> tuple[Section, ...]:
    return (
        Section("description", "Description", _paragraphs(system.description)),
        Section("oddities", "Oddities", system.oddities),
        Section("note", "Note", _paragraphs(system.note)),
        Section("hook", "Referee's hook", _paragraphs(system.hook), referee_only=True),
        Section("secret", "Referee's secret", _secrets(system), referee_only=True),
    )


def _paragraphs(text: str | None) -> tuple[str, ...]:
    """One for each line, so that no page has to keep line feeds."""
    return tuple(line.strip() for line in (text or "").split("\n") if line.strip())


def _secrets(system: System) -> tuple[str, ...]:
    hidden = ("This system is hidden from the players.",) if system.hidden else ()
    return (*hidden, *_paragraphs(system.secret))


def _subtitle(system: System, chart: Chart) -> str:
    parts = [] if system.uwp == UNKNOWN_UWP else [system.uwp]
    at, letter = hexes.subsector_of(system.place)
    if isinstance(chart, Sector) and chart.at == at:
        parts += [f"hex {system.hex}", f"{chart.subsector_name(letter)}, {chart.name}"]
    else:
        parts.append(f"hex {system.address}")
    return " · ".join(parts)
