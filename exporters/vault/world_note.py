"""A world's note: its properties, its diagram and its dossier."""

from collections.abc import Iterable, Iterator

from exporters.dossier.parts import Dossier
from exporters.hidden import public_capitals
from exporters.vault import markdown
from exporters.vault.markdown import Property, link, plain
from exporters.vault.own_notes import own_note_link
from exporters.vault.paths import NotePaths, coordinates
from exporters.vault.sections import section_blocks
from pipeline import hexes
from pipeline.model.chart import Sector
from pipeline.model.system import UNKNOWN_BASE, System
from pipeline.uwp import DIGIT_INDEX

_BEFORE_DIAGRAM = ("description", "note", "hook", "secret")


def world_note(
    dossier: Dossier,
    system: System,
    sector: Sector,
    paths: NotePaths,
    top: Iterable[str] = (),
    places: Iterable[str] = (),
) -> tuple[str, bytes]:
    """Return the note's path and contents. `top` and `places` are more blocks, for its start and its end."""
    path = paths.world(system.place)
    assert path, "the sector is the current one"
    letter = hexes.letter_of(system.place)
    name = sector.subsector_name(letter)
    polity = sector.polity_of(system)
    whereabouts = [
        f"**{plain(system.uwp)}**" if system.known_uwp else "",
        f"Hex {system.hex}",
        link(name, paths.subsector(sector.at, letter, name), path),
        link(sector.name, paths.sector(sector), path),
        link(polity.name, paths.polity(polity), path) if polity else "",
    ]

    def part(leading: bool) -> Iterator[str]:
        for section in dossier.sections:
            if (section.key in _BEFORE_DIAGRAM) == leading:
                yield from section_blocks(section, path, paths)

    blocks = [
        f"# {plain(system.title)}",
        " · ".join(filter(None, whereabouts)),
        own_note_link("World", coordinates(sector.at), system.hex),
        *top,
        *part(leading=True),
        markdown.picture(f"The system of {system.title}", paths.image(sector.at, system.hex), path),
        *part(leading=False),
        *places,
    ]
    return path, markdown.note(_properties(system, sector), blocks)


def _properties(system: System, sector: Sector) -> dict[str, Property]:
    polity = sector.polity_of(system)
    digits = {name: system.digit(name) for name in DIGIT_INDEX if name != "port"}
    return {
        "tags": ["world"],
        "aliases": [system.name] if system.name else None,
        "name": system.name,
        "hex": system.hex,
        "address": system.address,
        "sector": sector.name,
        "subsector": sector.subsector_name(hexes.letter_of(system.place)),
        "uwp": system.known_uwp,
        "port": system.port,
        **digits,
        "people": system.people,
        "trade_codes": system.trade_codes,
        "bases": [base for base in system.bases if base != UNKNOWN_BASE],
        "secret_bases": system.secret_bases,
        "zone": system.zone,
        "belts": system.belts,
        "gas_giants": system.gas_giants,
        "gas_giant": system.gas_giant,
        "stars": [star.type for star in system.stars],
        "allegiance": system.allegiance,
        "polity": polity.name if polity else None,
        "capital": system.place in public_capitals(sector) or None,
        "hidden": system.hidden or None,
    }
