"""The note of the crew's ship and log."""

from exporters.dossier.voyage import voyage_dossier
from exporters.vault import markdown
from exporters.vault.markdown import plain
from exporters.vault.own_notes import own_note_link
from exporters.vault.paths import OVERVIEW, VOYAGE, NotePaths
from exporters.vault.sections import section_blocks
from pipeline.model.voyage import Voyage


def voyage_note(voyage: Voyage, paths: NotePaths) -> tuple[str, bytes]:
    title, subtitle, sections = voyage_dossier(voyage)
    blocks = [
        f"# {plain(title)}",
        plain(subtitle),
        own_note_link("Voyage"),
        *(block for section in sections for block in section_blocks(section, VOYAGE, paths)),
        markdown.picture("Map with the ship's track", OVERVIEW, VOYAGE),
    ]
    return VOYAGE, markdown.note({"tags": ["voyage"], "ship": voyage.ship.name, "week": voyage.week}, blocks)
