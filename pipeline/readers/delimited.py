"""Cutting text at a delimiter, with a spreadsheet's quoting or without any."""

import re
from collections.abc import Iterable, Iterator

from pipeline.model.notation import one_line
from pipeline.readers.rows import UWP_LIKE

DELIMITERS = "\t,;|"


def tab_line(cells: Iterable[str]) -> str:
    """Return a line that `records` cuts into these cells at its tabs, but for their spacing."""
    doubled = (one_line(cell).replace('"', '""') for cell in cells)
    return "\t".join(f'"{cell}"' if '"' in cell else cell for cell in doubled)


def records(text: str, delimiter: str, quotes_all: bool) -> Iterator[tuple[int, list[str]]]:
    """Yield each record's first line, counted from 0, and its cells.

    The csv module will not do: TravellerMap's files have no quoting, so that a name may start with a quote
    that never closes, while a spreadsheet's have.
    """
    end = re.escape(delimiter)
    quoted_cell = re.compile(rf'"((?:[^"]++|"")*+)" *+(?=[{end}\n]|\Z)')
    plain_cell = re.compile(rf"[^{end}\n]*+")
    offset = line = 0
    while offset <= len(text):
        start, cells = offset, []
        while True:
            match = quoted_cell.match(text, offset)
            if match and _was_quoted(match[1], delimiter, quotes_all):
                cells.append(match[1].replace('""', '"'))
            elif match := plain_cell.match(text, offset):
                cells.append(match[0])
            offset = (match.end() if match else offset) + 1
            if text[offset - 1 : offset] != delimiter:
                break
        yield line, cells
        line += text.count("\n", start, offset)


def _was_quoted(inside: str, delimiter: str, quotes_all: bool) -> bool:
    if "\n" in inside and UWP_LIKE.search(inside):
        return False  # two stray quotes must not swallow the worlds between them
    return quotes_all or delimiter != "\t" or not inside or bool(re.search('[",;\n]', inside))
