"""What a dossier is made of. Every string is plain text, perhaps a user's: whoever lays it out escapes it."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct

from exporters.polities import PolityKey
from pipeline.hexes import Position

_FIGURE = re.compile(r"[-+]?[\d,.]*")


class Cell(Struct, frozen=True):
    """One cell of a table."""

    text: str
    position: Position | None = None  # of the other world that the text names, which may be uncharted


class Words(NamedTuple):
    """A piece of a sentence, which may name a world or a polity."""

    text: str
    position: Position | None = None
    polity: PolityKey | None = None


class Item(NamedTuple):
    """One line of a list, such as `Starport` and `A – Excellent`."""

    label: str
    text: str
    position: Position | None = None  # as in a cell
    polity: PolityKey | None = None  # of the polity that the text names
    words: tuple[Words, ...] = ()  # the text in pieces, where only some of it links
    event: str | None = None  # the id of the event that it tells


class SectionTable(NamedTuple):
    columns: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]  # each as long as `columns`; a cell may be empty


class Section(NamedTuple):
    """A heading, then paragraphs, items and a table, in that order. A dossier has none that is empty."""

    # description, profile, society, stars, zones, orbits, travel, oddities, neighbours, trade, prices,
    # note, hook or secret; one of history's; or in the key to the codes, the code's own name
    key: str
    heading: str
    paragraphs: tuple[str, ...] = ()
    items: tuple[Item, ...] = ()
    table: SectionTable | None = None
    referee_only: bool = False


class Dossier(NamedTuple):
    title: str
    subtitle: str
    sections: tuple[Section, ...]


def without_empty(sections: Iterable[Section]) -> tuple[Section, ...]:
    return tuple(each for each in sections if each.paragraphs or each.items or each.table)


def table_of(columns: Sequence[str], rows: Sequence[Sequence[str | Cell]]) -> SectionTable | None:
    """Return the table without its empty columns, or None if there are no rows."""
    kept = [(heading, cells) for heading, *cells in zip(columns, *rows, strict=True) if any(cells)]
    if not kept:
        return None
    by_column = [[Cell(cell) if isinstance(cell, str) else cell for cell in cells] for _, cells in kept]
    return SectionTable(tuple([heading for heading, _ in kept]), tuple(zip(*by_column, strict=True)))


def figure_columns(table: SectionTable | None) -> list[bool]:
    """Return, for each column, whether it holds only numbers, and so should be aligned to the right."""
    columns = zip(*table.rows, strict=True) if table else ()
    return [all(_FIGURE.fullmatch(cell.text) for cell in column) for column in columns]


def paragraphs_of(text: str | None) -> tuple[str, ...]:
    """Return a paragraph for each line, so that no page has to keep line feeds."""
    return tuple(line.strip() for line in (text or "").split("\n") if line.strip())
