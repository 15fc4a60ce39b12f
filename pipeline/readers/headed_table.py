"""Cutting files with a header into rows: with tabs, a spreadsheet's other delimiters, or in columns."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pipeline import limits
from pipeline.model.notation import one_line
from pipeline.readers.delimited import DELIMITERS, records
from pipeline.readers.extra_columns import with_fields_by_content
from pipeline.readers.headings import UWP_HEADINGS, field_keys, names_a_world, with_extra_keys
from pipeline.readers.report import BadLine, quoted
from pipeline.readers.rows import (
    UWP_LIKE,
    ColumnRead,
    FileTable,
    LineSorter,
    Row,
    check_length,
    find_uwp,
    is_nothing,
    plain_uwp,
)
from pipeline.readers.spellings import PARTS
from pipeline.text import CONTROL_CHARACTER

_NAMES_UWP = re.compile(f"{UWP_HEADINGS}|\\bS\\W+A\\W+H\\b", re.IGNORECASE)
_RULER = re.compile(r"[-=:| \t]*+")
_HEADING = re.compile(
    r"[{(\[] ?\w\w ?[})\]]|(?i:Trade Codes|Stellar Data|Gas Giants?|Travel (?:Zone|Code)|World Name)|\S+"
)
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class Header(NamedTuple):
    line_index: int  # among the file's lines, from 0; -1 if the file has no such line
    headings: list[str]
    delimiter: str = ""  # none for the column format
    starts: tuple[int, ...] = ()


def find_header(lines: list[str]) -> Header | None:
    """Return the first line that names a hex and a UWP column, or their parts."""
    for index, line in enumerate(lines):
        if (
            re.match(rf"#(?![{DELIMITERS}])", line)
            or len(line) > limits.TEXT_LENGTH
            or not _NAMES_UWP.search(line)
        ):
            continue
        if UWP_LIKE.search(line):
            continue  # a world that happens to be named like a heading
        for delimiter in filter(line.__contains__, DELIMITERS):
            headings = next(records(line, delimiter, quotes_all=True))[1]
            if names_a_world(field_keys(headings[: limits.COLUMNS])):
                return Header(index, headings, delimiter)
        below = lines[index + 1] if index + 1 < len(lines) else ""
        ruled = "-" in below and _RULER.fullmatch(below)
        marks = re.finditer("-+", below.expandtabs()) if ruled else _HEADING.finditer(line.expandtabs())
        starts = tuple(mark.start() for mark in marks)
        keys = field_keys((headings := _sliced(line.expandtabs(), starts))[: limits.COLUMNS])
        # The legend of a SEC file may look much the same, but has the name first and no {Ix}.
        if {"Hex", "UWP"} <= set(keys) and (keys[0] == "Hex" or "{Ix}" in keys):
            return Header(index, headings, starts=starts)
    return None


def header_for(lines: list[str], named: tuple[str, ...]) -> Header | None:
    """Return a header for a file whose cells stand where the user has `named` them, if they all do."""
    key = "UWP" if "UWP" in named else "port"
    for delimiter in DELIMITERS:
        worlds = {}
        for index, line in enumerate(lines):
            cells = next(records(line, delimiter, quotes_all=True))[1] if delimiter in line else []
            text = dict(zip(named, cells, strict=False)).get(key, "").strip()
            if (
                (find_uwp(text) and plain_uwp(text))
                if key == "UWP"
                else re.match(r"(?i)(?:class )?[A-HXY?]\b", text)
            ):
                worlds[index] = len(cells)
        # Tabs that only pad a line come in uneven numbers.
        if worlds and (delimiter != "\t" or key == "port" or len(set(worlds.values())) == 1):
            above = min(worlds) - 1
            headings = next(records(lines[above], delimiter, quotes_all=True))[1] if above >= 0 else []
            width = max(*worlds.values(), len(named))
            if len(headings) < len(named) or UWP_LIKE.search(lines[above]):
                return Header(-1, [""] * width, delimiter)
            return Header(above, headings + [""] * (width - len(headings)), delimiter)
    return None


def headed_table(lines: list[str], header: Header, sorter: LineSorter, named: tuple[str, ...]) -> FileTable:
    """Return the rows under a header. The columns that the user has `named` beat its headings."""
    headings = [one_line(CONTROL_CHARACTER.sub("", heading)) for heading in header.headings]
    if any(headings[limits.COLUMNS :]):
        cause = f"the header has more than the limit of {limits.COLUMNS} columns"
        raise sorter.report.error(header.line_index + 1, cause)
    headings = headings[: limits.COLUMNS]
    if len(named) > len(headings):
        cause = f"{len(named)} columns are named, but the header has {len(headings)}"
        raise sorter.report.error(header.line_index + 1, cause)
    keys = [*named, *[""] * (len(headings) - len(named))] if named else field_keys(headings)
    keys = with_extra_keys(keys, headings)
    _sort_lines_above(lines[: max(header.line_index, 0)], sorter)
    rows = list(_rows(lines, header, keys, sorter))
    if not named:
        keys = with_fields_by_content(rows, keys, sorter.report)
    columns = [ColumnRead(headings[index] or str(index + 1), key) for index, key in enumerate(keys)]
    return FileTable(rows, columns, has_header=True)


def _sort_lines_above(lines: list[str], sorter: LineSorter) -> None:
    for number, line in enumerate(lines, start=1):
        if sorter.set_aside(number, line.rstrip(DELIMITERS)):
            continue
        if UWP_LIKE.search(line):
            sorter.report.refuse(number, "a world comes before the header line")
        else:
            sorter.skip(number, "a line above the header was skipped")


def _rows(lines: list[str], header: Header, keys: list[str], sorter: LineSorter) -> Iterator[Row]:
    body = lines[header.line_index + 1 :]
    found: Iterator[tuple[int, list[str]]] = ((index, []) for index in range(len(body)))
    if header.delimiter:
        quotes_all = header.line_index >= 0 and '"' in lines[header.line_index]
        found = records("\n".join(body), header.delimiter, quotes_all) if body else iter(())
    for index, cells in found:
        number, line = header.line_index + index + 2, body[index]
        if sorter.set_aside(number, line.rstrip(DELIMITERS)) or _RULER.fullmatch(line):
            continue
        try:
            cells = cells or _column_cells(line.expandtabs(), header.starts, keys.index("UWP"))
            if CONTROL_CHARACTER.search("".join(cells)):
                cells = [sorter.without_controls(number, cell) for cell in cells]
            row: dict[str, str] = {}
            for key, text in zip(keys, cells + [""] * len(keys), strict=False):
                row[key] = one_line(f"{row[key]} {text}" if key in row else text)
            if _is_an_empty_hex(row):
                sorter.report.warn(number, "a hex with nothing in it was skipped")
            elif _holds_a_world(row, line):
                check_length(" ".join(cells))
                if any(map(str.strip, cells[len(keys) :])):
                    raise BadLine(f"the line has {len(cells)} cells, but the header has {len(keys)}")
                yield Row(number, row)
            elif any(row.values()):
                sorter.skip(number)
        except BadLine as cause:
            sorter.report.refuse(number, cause)


def _is_an_empty_hex(row: dict[str, str]) -> bool:
    """Whether the row only numbers a hex, as in a spreadsheet that lists all eighty."""
    if row.get("UWP", "").strip("-") or not re.fullmatch("[0-9]{2,4}", _joined(row, "Hex")):
        return False
    stated = (text for key, text in row.items() if key not in ("Hex", "SS", "Sector", *PARTS["Hex"]))
    return all(is_nothing(text) or text.lower() in ("empty", "no", "false") for text in stated)


def _joined(row: dict[str, str], whole: str) -> str:
    return row[whole] if whole in row else "".join(row[part] for part in PARTS[whole])


def _holds_a_world(row: dict[str, str], line: str) -> bool:
    """Whether the row is meant for a world. A note, a spreadsheet's total or a repeated header is not."""
    hex_cell, uwp = _joined(row, "Hex"), _joined(row, "UWP")
    if UWP_LIKE.search(line) or (hex_cell and uwp and re.search("[0-9?]", hex_cell + row.get("UWP", ""))):
        return True
    if not hex_cell and "UWP" not in row and re.fullmatch("[A-Z][0-9A-Z]{7,}", uwp):
        return True
    return bool(re.fullmatch("[0-9]{3,4}", hex_cell)) and not re.match(r"(?i)\W*+(?:total|sum)s?\b", line)


def _sliced(line: str, starts: tuple[int, ...]) -> list[str]:
    """The last cell runs to the end of the line, however short its ruler."""
    return [line[start:end].strip() for start, end in zip((0, *starts[1:]), (*starts[1:], None), strict=True)]


def _column_cells(line: str, starts: tuple[int, ...], uwp_column: int) -> list[str]:
    """Raises BadLine if the line is a world's and its text runs across the columns."""
    uwp = min(UWP_LIKE.finditer(line), key=lambda each: abs(each.start() - starts[uwp_column]), default=None)
    if not uwp:
        return _sliced(line, starts) if re.match(r"\s*[0-9]{3}", line) else [line]
    check_length(line)
    # TravellerMap counts an emoji as two characters, and other tools as one.
    for spaced in dict.fromkeys((_ASTRAL.sub("\\g<0>\0", line), line)):
        # A name edited by hand pushes or pulls the rest of the line along with the UWP.
        found = uwp.start() + (len(_ASTRAL.findall(line, 0, uwp.start())) if spaced != line else 0)
        for shift in dict.fromkeys((found - starts[uwp_column], 0)):
            moved = (*starts[:uwp_column], *(start + shift for start in starts[uwp_column:]))
            if not any(spaced[start - 1 : start].strip() for start in moved[1:]):
                return [cell.replace("\0", "") for cell in _sliced(spaced, moved)]
    crossing = next((start for start in starts[1:] if line[start - 1 : start].strip()), uwp.end())
    word = line[line.rfind(" ", 0, crossing) + 1 :].partition(" ")[0]
    raise BadLine(f"{quoted(word)} does not line up with the header's columns")
