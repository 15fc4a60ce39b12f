"""A subsector's journal, with a page of HTML for each world's dossier."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from exporters.dossier.parts import Cell, Dossier, Item, Section, Words
from exporters.dossier.sections import dossiers_of
from exporters.foundry import documents
from exporters.foundry.documents import Document
from pipeline import hexes
from pipeline.hexes import SubsectorAt
from pipeline.model.chart import Sector
from pipeline.model.system import System

_HTML = 1  # CONST.JOURNAL_ENTRY_PAGE_FORMATS
_INHERIT = -1  # CONST.DOCUMENT_OWNERSHIP_LEVELS
# Foundry makes rolls and links of `[[/r 2d6]]`, `@UUID[...]` and web addresses, even in escaped text.
_ENRICHED = re.compile(r"\[|://")


def journal(
    name: str, subsector: SubsectorAt, systems: Sequence[System], sector: Sector, edition: str
) -> Document:
    """Return the journal whose pages the map's pins open. The sector's own systems need no details."""
    dossiers = dossiers_of(systems, sector)
    return {
        "_id": documents.subsector_id(subsector, edition),
        "name": name,
        "pages": [_page(system, dossiers[system.place], sector, edition) for system in systems],
        "categories": [],
        **documents.sidebar_fields(edition, documents.VERSION_12),
    }


def _page(system: System, dossier: Dossier, sector: Sector, edition: str) -> Document:
    page_id = documents.world_id(system.place, edition)
    blocks = [f"<p><em>{_text(dossier.subtitle)}</em></p>"]
    for section in dossier.sections:
        html = "".join(_section_blocks(section, sector, edition))
        if section.referee_only:
            # Foundry leaves such a block out when the referee shows the page to the players.
            html = f'<section class="secret" id="secret-{page_id}{section.key}">{html}</section>'
        blocks.append(html)
    return {
        "_id": page_id,
        "name": f"{system.hex} {system.name}" if system.name else system.hex,
        "type": "text",
        "title": {"show": True, "level": 1},
        "text": {"format": _HTML, "content": "\n".join(blocks)},
        "system": {},
        "image": {},
        "video": {"controls": True, "volume": 0.5},
        "src": None,
        "category": None,
        "sort": int(system.hex),
        "ownership": {"default": _INHERIT},
        "flags": documents.GENERATED,
        "_stats": documents.stats(documents.VERSION_12),
    }


def _section_blocks(section: Section, sector: Sector, edition: str) -> Iterator[str]:
    def linked(cell: Cell | Item | Words) -> str:
        """Return the text, as a link to the page of the world that it names if that is in this sector."""
        if isinstance(cell, Item) and cell.words:
            return "".join(map(linked, cell.words))
        # A link's label ends at a brace, and cannot be guarded against Foundry's other marks.
        if cell.position not in sector.by_place or "}" in cell.text or _ENRICHED.search(cell.text):
            return _text(cell.text)
        entry = documents.subsector_id(hexes.subsector_of(cell.position), edition)
        page = documents.world_id(cell.position, edition)
        return f"@UUID[JournalEntry.{entry}.JournalEntryPage.{page}]{{{_text(cell.text)}}}"

    yield f"<h2>{_text(section.heading)}</h2>"
    yield from (f"<p>{_text(paragraph)}</p>" for paragraph in section.paragraphs)
    if section.items:
        items = (f"<li><strong>{_text(item.label)}:</strong> {linked(item)}</li>" for item in section.items)
        yield f"<ul>{''.join(items)}</ul>"
    if table := section.table:
        head = "".join(f"<th>{_text(column)}</th>" for column in table.columns)
        rows = ("".join(f"<td>{linked(cell)}</td>" for cell in row) for row in table.rows)
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        yield f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


def _text(text: str) -> str:
    """Return HTML that Foundry shows as this text. It looks for its marks within one text node at a time."""
    return _ENRICHED.sub(lambda mark: f"<span>{mark[0]}</span>", escape(text, quote=False))
