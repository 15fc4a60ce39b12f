"""What places and surfaces add to the vault: pictures, a list of each system's places, and notes for some."""

from collections import defaultdict
from collections.abc import Iterator

from exporters.dossier.parts import Section
from exporters.dossier.places import kind_name, place_dossier, places_section
from exporters.formats import has_print_extra
from exporters.options import Files
from exporters.reuse import remembered
from exporters.surfaces.pictures import main_place, picture_of
from exporters.surfaces.world_map import map_of
from exporters.vault import markdown
from exporters.vault.markdown import link, plain
from exporters.vault.paths import NotePaths
from exporters.vault.sections import unlinked_blocks
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Sector
from pipeline.model.places import Place
from pipeline.model.system import System

_SECRETS = ("secret_sites", "secret")


def _has_a_note(place: Place) -> bool:
    return place.main or bool(place.people or place.note or place.secret or place.secret_sites)


class Globes:
    """The pictures of a sector's main worlds, giants and belts. Those that look alike share a file."""

    def __init__(self, sector: Sector, paths: NotePaths) -> None:
        self._at, self._paths = sector.at, paths
        self._is_wanted = any(system.surfaces for system in sector.systems) and has_print_extra()
        self._files: dict[bytes, str] = {}
        self._by_system: dict[Position, dict[str, str]] = defaultdict(dict)

    def paint(self, system: System) -> Files:
        """Yield those of a system's pictures that are new."""
        for place in system.places if self._is_wanted else ():
            if (place.main or not place.is_solid) and (jpeg := picture_of(system, place)):
                if jpeg not in self._files:
                    self._files[jpeg] = self._paths.image(self._at, f"{system.hex} {place.id}", "jpg")
                    yield self._files[jpeg], jpeg
                self._by_system[system.place][place.id] = self._files[jpeg]

    def paths_of(self, system: System) -> dict[str, str]:
        """Return the path of each picture that `paint` made for the system, by the id of its place."""
        return self._by_system[system.place]


def place_files(system: System, theme: str, paths: NotePaths, pictures: dict[str, str]) -> Files:
    """Yield the notes of a system's places, and its main world's map."""
    home = paths.world(system.place)
    assert home, "the sector is the current one"
    for place in filter(_has_a_note, system.places):
        path, image = paths.place(system, place), None
        if place.main and place.id in system.surfaces:
            image = paths.image(hexes.sector_of(system.place), f"{system.hex} map")
            yield image, map_of(system, place, theme)
        yield path, _place_note(system, place, path, home, pictures.get(place.id), image)


def main_world_blocks(system: System, paths: NotePaths, pictures: dict[str, str]) -> Iterator[str]:
    """Yield the globe at the top of a world's note, and a link to the note of its place."""
    if (place := main_place(system)) and (path := paths.world(system.place)):
        yield _picture_block(f"{system.title} from orbit", pictures.get(place.id), path)
        words = "Its surface and conditions" if place.id in system.surfaces else "Its conditions"
        yield link(words, paths.place(system, place), path)


def places_blocks(system: System, paths: NotePaths, pictures: dict[str, str]) -> list[str]:
    """Return the part of a world's note that tells of each body and moon."""
    notes = {place.id: paths.place(system, place) for place in filter(_has_a_note, system.places)}
    return _places_blocks(system, paths.world(system.place) or "", notes, pictures) if system.places else []


@remembered
def _places_blocks(system: System, path: str, notes: dict[str, str], pictures: dict[str, str]) -> list[str]:
    if not (table := places_section(system).table):
        return []
    rows = [[plain(cell.text) for cell in row] for row in table.rows]
    for row, cells, place in zip(rows, table.rows, system.places, strict=True):
        if place.id in notes:
            row[0] = link(cells[0].text, notes[place.id], path)
    blocks = ["## Places", markdown.table(table.columns, rows)]
    for place in system.places:
        if place.description and not place.main:
            blocks.append(_picture_block(place.title(system.title), pictures.get(place.id), path))
            blocks.append(f"**{plain(place.title(system.title))}.** {plain(place.description)}")
    return blocks


def _picture_block(words: str, target: str | None, path: str) -> str:
    return markdown.picture(words, target, path) if target else ""


@remembered
def _place_note(
    system: System, place: Place, path: str, home: str, globe: str | None, hex_map: str | None
) -> bytes:
    """Return the note at `path`. The other paths are of its world's note and of any pictures."""
    title, subtitle, sections = place_dossier(system, place)
    blocks = [
        f"# {plain(title)}",
        f"{plain(subtitle)} · {link(f'The system of {system.title}', home, path)}",
        _picture_block(f"{title} from orbit", globe, path),
    ]
    for section in sections:
        blocks += unlinked_blocks(_for_the_vault(section))
        if section.key == "features":
            blocks.insert(-1, _picture_block(f"Map of {title}", hex_map, path))
    properties: dict[str, markdown.Property] = {
        "tags": ["place"],
        "name": title,
        "address": f"{system.address}/{place.id}",
        "kind": kind_name(place),
        "uwp": place.uwp,
        "people": place.people,
        "hidden": place.hidden or None,
    }
    return markdown.note(properties, blocks)


def _for_the_vault(section: Section) -> Section:
    """Return secrets as the paragraphs of a folded callout, and animals as ordinary, marked sections."""
    if section.key in _SECRETS:
        told = tuple(f"{item.label}: {item.text}" for item in section.items)
        return section._replace(key="secret", paragraphs=section.paragraphs + told)
    if section.referee_only:
        return section._replace(heading=f"{section.heading} (referee only)", referee_only=False)
    return section
