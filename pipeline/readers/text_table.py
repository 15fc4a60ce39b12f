"""Cutting the text of a sector file into rows, with or without a header."""

import re

from pipeline.readers.headed_table import find_header, headed_table, header_for
from pipeline.readers.hints import OTHER, Hints, field_name
from pipeline.readers.layout import FIELDS_BY_SHAPE
from pipeline.readers.plain_lines import plain_table
from pipeline.readers.rows import FileTable, LineSorter

# Spaces and invisible marks that come with text from the web, and the page and file ends of old printers.
_PASTED = str.maketrans(
    dict.fromkeys("\xa0\u2007\u2009\u202f", " ") | dict.fromkeys("\x0c\x1a\u200b\ufeff", "")
)
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")  # in a generator's output, saved from a terminal


def text_table(text: str, sorter: LineSorter, hints: Hints) -> FileTable:
    """Return the worlds of a text. What is no world goes to `sorter`. Raises InputError."""
    lines, named = _COLOUR_CODE.sub("", text).translate(_PASTED).split("\n"), hints.columns
    header = find_header(lines)
    if named and not (header and (header.delimiter or (len(header.starts) == len(named) and "UWP" in named))):
        header = header_for(lines, named)
    if header:
        return headed_table(lines, header, sorter, named)
    if unfit := [field_name(key) for key in named if key not in (*FIELDS_BY_SHAPE, "UWP", OTHER)]:
        cause = f'the named columns do not fit. A column "{unfit[0]}" needs tabs or commas between the cells'
        raise sorter.report.error(1, cause)
    return plain_table(lines, sorter, named)
