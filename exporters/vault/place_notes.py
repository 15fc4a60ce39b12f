"""What places and surfaces add to the vault: pictures, a list of each system's places, and notes for some."""

from collections.abc import Iterator

from exporters.dossier.parts import Section
from exporters.dossier.places import kind_name, place_dossier, places_section
from exporters.vault import markdown
from exporters.vault.markdown import link, plain
from exporters.vault.paths import NotePaths
from exporters.vault.world_note import section_blocks
from pipeline.model.places import Place
from pipeline.model.system import System

_SECRETS = ("secret_sites", "secret")


def has_own_note(place: Place) -> bool:
    return place.main or bool(place.people or place.note or place.secret or place.secret_sites)


def places_blocks(system: System, path: str, paths: NotePaths, pictures: dict[str, str]) -> Iterator[str]:
    """Yield the part of a world's note that tells of each body and moon. `pictures` are by a place's id."""
    if not (table := places_section(system).table):
        return
    rows = [[plain(cell.text) for cell in row] for row in table.rows]
    for row, cells, place in zip(rows, table.rows, system.places, strict=True):
        if has_own_note(place):
            row[0] = link(cells[0].text, paths.place(system, place), path)
    yield "## Places"
    yield markdown.table(table.columns, rows)
    for place in system.places:
        if place.description and not place.main:
            yield picture_block(place.title(system.title), pictures.get(place.id), path)
            yield f"**{plain(place.title(system.title))}.** {plain(place.description)}"


def picture_block(words: str, target: str | None, path: str) -> str:
    return markdown.picture(words, target, path) if target else ""


def place_note(
    system: System, place: Place, paths: NotePaths, globe: str | None, world_map: str | None
) -> tuple[str, bytes]:
    """Return a place's note. `globe` and `world_map` are the paths of its pictures, if it has them."""
    path, home = paths.place(system, place), paths.world(system.place)
    assert home, "the sector is the current one"
    title, subtitle, sections = place_dossier(system, place)
    blocks = [
        f"# {plain(title)}",
        f"{plain(subtitle)} · {link(f'The system of {system.title}', home, path)}",
        picture_block(f"{title} from orbit", globe, path),
    ]
    for section in sections:
        blocks += section_blocks(_for_the_vault(section), path, paths)
        if section.key == "features":
            blocks.insert(-1, picture_block(f"Map of {title}", world_map, path))
    properties: dict[str, markdown.Property] = {
        "tags": ["place"],
        "name": title,
        "address": f"{system.address}/{place.id}",
        "kind": kind_name(place),
        "uwp": place.uwp,
        "people": place.people,
        "hidden": place.hidden or None,
    }
    return path, markdown.note(properties, blocks)


def _for_the_vault(section: Section) -> Section:
    """Return secrets as the paragraphs of a folded callout, and animals as ordinary, marked sections."""
    if section.key in _SECRETS:
        told = tuple(f"{item.label}: {item.text}" for item in section.items)
        return section._replace(key="secret", paragraphs=section.paragraphs + told)
    if section.referee_only:
        return section._replace(heading=f"{section.heading} (referee only)", referee_only=False)
    return section
