"""Cutting the lines of a file without a header into columns, at delimiters and where spaces line up."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from pipeline import limits
from pipeline.readers.delimited import records
from pipeline.readers.words import Word, split_words

WordCell = tuple[Word, ...]
Column = list[WordCell]  # one cell for each line


class WorldLine(NamedTuple):
    number: int
    before: str
    uwp: str  # as it is written
    after: str
    profile: str  # the UWP in its usual spelling


class Cut(NamedTuple):
    """The columns on each side of the UWP. One column may still hold several fields."""

    before: list[Column]
    after: list[Column]

    @property
    def columns(self) -> list[Column]:
        return self.before + self.after


def delimiter_of(lines: list[WorldLine]) -> str:
    """Return the comma, semicolon or bar beside most UWPs, or else a tab if most lines have one."""
    for mark in ",;|":
        beside = [
            line.before.rstrip(' "').endswith(mark) or line.after.lstrip(' "').startswith(mark)
            for line in lines
        ]
        if sum(beside) * 2 > len(lines):
            return mark
    return "\t" if sum("\t" in line.before + line.after for line in lines) * 2 > len(lines) else ""


def cut_at_delimiters(lines: list[WorldLine], delimiter: str) -> Cut:
    """Cut where the delimiter stands, and inside a cell where spaces line up."""
    # A null stands in for the UWP, and a line feed for each end of a cell.
    marked = [next(records(f"{line.before}\0{line.after}", delimiter, quotes_all=False))[1] for line in lines]
    sides = ["\n".join(cells).partition("\0")[::2] for cells in marked]
    cut = Cut([], [])
    for side, columns in enumerate(cut):
        cells = [each[side].split("\n", limits.COLUMNS) for each in sides]
        for index in range(max(map(len, cells))):
            columns += _cut_at_gaps([each[index] if index < len(each) else "" for each in cells], lines)
    return cut


def cut_at_spaces(lines: list[WorldLine]) -> Cut:
    """Cut where spaces line up. What follows the UWP is measured from it, as a long name moves both."""
    before = [line.before.expandtabs() for line in lines]
    after = [
        ("." * len(start + line.uwp) + line.after).expandtabs()[len(start + line.uwp) :]
        for start, line in zip(before, lines, strict=True)
    ]
    # A UWP may be longer by a digit, in a column that is padded for it.
    longest = max(len(line.uwp) for line in lines)
    padded = [text[longest - len(line.uwp) :] for text, line in zip(after, lines, strict=True)]
    cuts = [_cut_at_gaps(after, lines)]
    if padded != after and not any(
        text[: longest - len(line.uwp)].strip() for text, line in zip(after, lines, strict=True)
    ):
        cuts.insert(0, _cut_at_gaps(padded, lines))
    return Cut(_cut_at_gaps(before, lines), max(cuts, key=len))


def uncut(lines: list[WorldLine]) -> Cut:
    """Return one column on each side of the UWP, for lines of which only some line up."""
    before = [tuple(split_words(line.before.expandtabs(), line.profile)) for line in lines]
    return Cut([before], [[tuple(split_words(line.after.expandtabs(), line.profile)) for line in lines]])


def _cut_at_gaps(texts: list[str], lines: list[WorldLine]) -> list[Column]:
    """Return the columns of one stretch of every line, leaving out those with nothing in them."""
    rows = [split_words(text, line.profile) for text, line in zip(texts, lines, strict=True)]
    inked = bytearray(b" " * max(map(len, texts)))
    for start, end in {(word.start, word.end) for row in rows for word in row}:
        inked[start:end] = b"x" * (end - start)
    blocks = [match.span() for match in re.finditer(b"x+", inked)]
    starts = [block[0] for block in blocks[:1]] + [
        block[0]
        for previous, block in pairwise(blocks)
        if _starts_a_column(block, rows) or _is_a_column_of_marks(previous, rows)
    ]
    return [
        [tuple(word for word in row if start <= word.start < end) for row in rows]
        for start, end in zip(starts, [*starts[1:], len(inked)], strict=False)
    ]


def _is_a_column_of_marks(block: tuple[int, int], rows: list[list[Word]]) -> bool:
    """Whether every line fills the block with one word that is no free text, and so needs no padding."""
    words = [word for row in rows for word in row if (word.start, word.end) == block]
    is_text = (word.shape.signs & {"Name", "Remarks", "Stars"} for word in words)
    return len(words) == len(rows) > 1 and not any(is_text)


def _starts_a_column(block: tuple[int, int], rows: list[list[Word]]) -> bool:
    """Whether the gap before a block is padding. Codes of one length also leave gaps, but of one space."""
    starts: Counter[int] = Counter()
    ends: Counter[int] = Counter()
    gaps = set()
    for row in rows:
        inside = [index for index, word in enumerate(row) if block[0] <= word.start < block[1]]
        if inside:
            first = row[inside[0]]
            starts[first.start] += 1
            ends[row[inside[-1]].end] += 1
            gap = first.start - (row[inside[0] - 1].end if inside[0] else -2)
            if gap > 1 and inside[0] and "Name" in row[inside[0] - 1].shape.signs - first.shape.signs:
                return True  # no name has two spaces in it
            gaps.add(gap)
    is_aligned = max(*starts.values(), *ends.values()) * 2 > starts.total()
    return max(gaps) > 2 or (max(gaps) == 2 and is_aligned and starts.total() > 1)
