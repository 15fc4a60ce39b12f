"""Measuring a workbook before it is opened.

The spreadsheet library fills the whole rectangle round a sheet's cells, and copies a text for each cell that
repeats it. A file of a few kilobytes can so ask for more memory than there is, which ends the process.
"""

import re
import zlib
from collections import Counter
from io import BytesIO
from xml.etree.ElementTree import Element, ParseError
from zipfile import BadZipFile, ZipFile

from defusedxml.ElementTree import iterparse

from pipeline import limits
from pipeline.errors import InputError

_SHEET_OR_TEXTS = re.compile(rb"<(?:\w+:)?(?:sheetData|table-row|sst)\b")
_REFERENCE = re.compile("([A-Za-z]{0,9})([0-9]*)")


class _Size:
    """The cells and the characters that the sheets measured so far unpack to."""

    def __init__(self) -> None:
        self.cells = self.characters = 0
        self.shared_lengths: list[int] = []
        self.shared_uses: Counter[int] = Counter()


def check_size(data: bytes) -> None:
    """Raises InputError if the workbook is broken, or unpacks to more than the limits."""
    size, megabytes = _Size(), limits.FILE_BYTES // 2**20
    try:
        with ZipFile(BytesIO(data)) as archive:
            parts = archive.infolist()
            if any(part.filename.lower() == "xl/workbook.bin" for part in parts):
                raise InputError("is a binary workbook. Save it as .xlsx or .ods.")
            if sum(part.file_size for part in parts) > limits.FILE_BYTES:
                raise InputError(f"unpacks to more than the limit of {megabytes} MB.")
            for part in parts:
                with archive.open(part) as file:
                    content = file.read(part.file_size + 1)  # fails if the stated size is false
                if _SHEET_OR_TEXTS.search(content):
                    _measure(content, size)
    except InputError:
        raise
    except (BadZipFile, ParseError, ValueError, RuntimeError, EOFError, zlib.error) as error:
        raise InputError(f"is not a workbook that can be read: {str(error)[: limits.NAME_LENGTH]}.") from None
    shared = sum(length * size.shared_uses[index] for index, length in enumerate(size.shared_lengths))
    if size.cells > limits.SHEET_CELLS:
        raise InputError(
            f"spreads over more than the limit of {limits.SHEET_CELLS:,} cells. Delete any stray cell "
            "far below or to the right of the table, or save the sheet as CSV."
        )
    if size.characters + shared > limits.FILE_BYTES:
        raise InputError(f"holds more text than the limit of {megabytes} MB.")


def _measure(content: bytes, size: _Size) -> None:
    """Add one XML part: a sheet or the shared texts of an .xlsx, or all the sheets of an .ods."""
    row = height = width = 0
    for _, element in iterparse(BytesIO(content)):
        tag = _local(element.tag)
        if tag == "si":
            size.shared_lengths.append(_length(element))
        elif tag in ("row", "table-row"):
            repeats = _number(element, "number-rows-repeated", 1)
            row = _number(element, "r", row + repeats)
            last_row, last_column = _measure_row(element, row, repeats, size)
            height, width = max(height, last_row), max(width, last_column)
        elif tag in ("sheetData", "table"):
            size.cells += height * width
            row = height = width = 0
        else:
            continue
        element.clear()


def _measure_row(element: Element, row: int, row_repeats: int, size: _Size) -> tuple[int, int]:
    """Add a row's text, and return the furthest row and column at which it has a value."""
    column = last_row = last_column = 0
    for cell in element:
        repeats = _number(cell, "number-columns-repeated", 1)
        letters, digits = match.groups() if (match := _REFERENCE.fullmatch(cell.get("r", ""))) else ("", "")
        stated = sum(26**power * (ord(letter) - 64) for power, letter in enumerate(reversed(letters.upper())))
        column = stated or column + repeats
        values = [text for name, text in cell.attrib.items() if _local(name).endswith(("value", "formula"))]
        if len(cell) or values:
            last_row, last_column = max(last_row, int(digits or row)), max(last_column, column)
            size.characters += (_length(cell) + sum(map(len, values))) * repeats * row_repeats
            if cell.get("t") == "s":
                size.shared_uses.update(
                    int(each.text) for each in cell if _local(each.tag) == "v" and each.text
                )
    return last_row, last_column


def _length(element: Element) -> int:
    """Return the length of an element's text. An .ods writes a run of spaces as its count."""
    spaces = sum(_number(each, "c", 1) for each in element.iter() if _local(each.tag) == "s")
    return spaces + sum(map(len, element.itertext()))


def _number(element: Element, name: str, default: int) -> int:
    return next((abs(int(text)) for key, text in element.attrib.items() if _local(key) == name), default)


def _local(name: str) -> str:
    return name.rpartition("}")[2]
