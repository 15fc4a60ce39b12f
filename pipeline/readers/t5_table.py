"""Cutting T5 files into rows: with tabs, saved from a spreadsheet with other delimiters, or in columns."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from pipeline import limits
from pipeline.model.notation import COLUMN, HEADINGS, folded_heading, one_line
from pipeline.readers.report import BadLine, quoted
from pipeline.readers.rows import UWP_LIKE, Lines, Row, check_line

_DELIMITERS = "\t,;|"
_MOST_COLUMNS = 256
_KNOWN = {alias: (key, rank) for key, aliases in HEADINGS.items() for rank, alias in enumerate(aliases)}
_NAMES_UWP = re.compile("|".join(HEADINGS["UWP"]), re.IGNORECASE)
_RULER = re.compile(r"[-=:| \t]*+")
_HEADING = re.compile(r"[{(\[] ?\w\w ?[})\]]|(?i:Trade Codes|Stellar Data)|\S+")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class Header(NamedTuple):
    position: int  # among the file's lines, from 0
    headings: list[str]
    delimiter: str = ""  # none for the column format
    starts: tuple[int, ...] = ()


def find_header(lines: list[str]) -> Header | None:
    """The first line that names both a hex and a UWP column."""
    for index, line in enumerate(lines):
        if line.startswith("#") or len(line) > limits.TEXT_LENGTH or not _NAMES_UWP.search(line):
            continue
        if UWP_LIKE.search(line):
            continue  # a world that happens to be named like a heading
        for delimiter in _DELIMITERS:
            headings = next(_records(line, delimiter, quotes_all=True))[1]
            if {"Hex", "UWP"} <= set(_known_keys(headings)):
                return Header(index, headings, delimiter)
        below = lines[index + 1] if index + 1 < len(lines) else ""
        ruled = "-" in below and _RULER.fullmatch(below)
        marks = re.finditer("-+", below.expandtabs()) if ruled else _HEADING.finditer(line.expandtabs())
        starts = tuple(mark.start() for mark in marks)
        keys = _known_keys(headings := _sliced(line.expandtabs(), starts))
        # The legend of a SEC file may look much the same, but has the name first and no {Ix}.
        if {"Hex", "UWP"} <= set(keys) and (keys[0] == "Hex" or "{Ix}" in keys):
            return Header(index, headings, starts=starts)
    return None


def table_rows(lines: list[str], header: Header, sorter: Lines) -> Iterator[Row]:
    report = sorter.report
    for number, line in enumerate(lines[: header.position], start=1):
        if sorter.set_aside(number, line.rstrip(_DELIMITERS)):
            continue
        if UWP_LIKE.search(line):
            report.refuse(number, "a world comes before the header line")
        else:
            sorter.skip(number, "a line above the header was skipped")
    keys = _keys(header, sorter)
    body = lines[header.position + 1 :]
    records: Iterator[tuple[int, list[str]]] = ((index, []) for index in range(len(body)))
    if header.delimiter:
        quotes_all = '"' in lines[header.position]
        records = _records("\n".join(body), header.delimiter, quotes_all) if body else iter(())
    for index, cells in records:
        number, line = header.position + index + 2, body[index]
        if sorter.set_aside(number, line.rstrip(_DELIMITERS)) or _RULER.fullmatch(line):
            continue
        try:
            cells = cells or _column_cells(line.expandtabs(), header.starts, keys.index("UWP"))
            row = dict(zip(keys, map(one_line, cells + [""] * len(keys)), strict=False))
            if _holds_a_world(row, line):
                check_line(" ".join(cells))
                if any(map(str.strip, cells[len(keys) :])):
                    raise BadLine(f"the line has {len(cells)} cells, but the header has {len(keys)}")
                yield Row(number, row)
            elif any(row.values()):
                sorter.skip(number)
        except BadLine as cause:
            report.refuse(number, cause)


def _holds_a_world(row: dict[str, str], line: str) -> bool:
    """A note, a spreadsheet's total or a repeated header does not."""
    hex_cell, uwp = row["Hex"], row["UWP"]
    if UWP_LIKE.search(line) or (hex_cell and uwp and re.search("[0-9?]", hex_cell + uwp)):
        return True
    return bool(re.fullmatch("[0-9]{3,4}", hex_cell)) and not re.match(r"(?i)\W*+(?:total|sum)s?\b", line)


def _known_keys(headings: list[str]) -> list[str | None]:
    return [_KNOWN.get(folded_heading(heading), (None,))[0] for heading in headings]


def _keys(header: Header, sorter: Lines) -> list[str]:
    """The key of each column. Of two that could be one field the likelier is it, and the other is kept."""
    headings = [one_line(heading) for heading in header.headings]
    try:
        check_line(" ".join(headings))
        if any(headings[_MOST_COLUMNS:]):
            raise BadLine(f"the header has more than the limit of {_MOST_COLUMNS} columns")
    except BadLine as cause:
        raise sorter.report.error(header.position + 1, str(cause)) from None
    headings = headings[:_MOST_COLUMNS]
    keys = [""] * len(headings)
    guesses = [(guess, position) for position, text in enumerate(headings) if (guess := _guess(text))]
    for (key, _), position in sorted(guesses):
        if key not in keys:
            keys[position] = key
    for position, heading in enumerate(headings):
        if not keys[position]:
            # Written out again, it must not pass for one of our own columns.
            plain = heading and not _guess(heading) and COLUMN + heading not in keys
            keys[position] = COLUMN + (heading if plain else f"Column {position + 1} {heading}".strip())
    return keys


@lru_cache(maxsize=256)
def _guess(heading: str) -> tuple[str, int] | None:
    """The field that a heading names, even misspelt, and how unlikely a name for it that is."""
    folded = folded_heading(heading)
    if folded in _KNOWN:
        return _KNOWN[folded]
    close = get_close_matches(folded, _KNOWN, n=1, cutoff=0.88) if 5 < len(folded) < 15 else []
    return (_KNOWN[close[0]][0], len(_KNOWN)) if close else None


def _records(text: str, delimiter: str, quotes_all: bool) -> Iterator[tuple[int, list[str]]]:
    """Each record's first line, counted from 0, and its cells.

    The csv module will not do: TravellerMap's files have no quoting, so that a name may start with a quote
    that never closes, while a spreadsheet's have.
    """
    end = re.escape(delimiter)
    quoted_cell = re.compile(rf'"((?:[^"]++|"")*+)" *+(?=[{end}\n]|\Z)')
    plain_cell = re.compile(rf"[^{end}\n]*+")
    position = line = 0
    while position <= len(text):
        start, cells = position, []
        while True:
            match = quoted_cell.match(text, position)
            if match and _was_quoted(match[1], delimiter, quotes_all):
                cells.append(match[1].replace('""', '"'))
            elif match := plain_cell.match(text, position):
                cells.append(match[0])
            position = (match.end() if match else position) + 1
            if text[position - 1 : position] != delimiter:
                break
        yield line, cells
        line += text.count("\n", start, position)


def _was_quoted(inside: str, delimiter: str, quotes_all: bool) -> bool:
    if "\n" in inside and UWP_LIKE.search(inside):
        return False  # two stray quotes must not swallow the worlds between them
    return quotes_all or delimiter != "\t" or not inside or bool(re.search('[",;\n]', inside))


def _sliced(line: str, starts: tuple[int, ...]) -> list[str]:
    """The last cell runs to the end of the line, however short its ruler."""
    return [line[start:end].strip() for start, end in zip((0, *starts[1:]), (*starts[1:], None), strict=True)]


def _column_cells(line: str, starts: tuple[int, ...], uwp_column: int) -> list[str]:
    """Raises BadLine if the line is a world's and its text runs across the columns."""
    uwp = min(UWP_LIKE.finditer(line), key=lambda each: abs(each.start() - starts[uwp_column]), default=None)
    if not uwp:
        return _sliced(line, starts) if re.match(r"\s*[0-9]{3}", line) else [line]
    check_line(line)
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
