"""Rows of cells, which every text format is cut into, and the sorting of lines into worlds and the rest."""

import re
from functools import lru_cache
from typing import NamedTuple

from pipeline import limits
from pipeline.readers.report import BadLine, Report
from pipeline.text import CONTROL_CHARACTER
from pipeline.uwp import EHEX

DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
# Two of the first digits must be numerals or unknown, or CHAPTER-1 would pass for a UWP.
UWP_LIKE = re.compile(
    rf"(?<![A-Z])(?=(?:[A-WYZ]{{0,4}}+[0-9?X]){{2}})[A-Z?][0-9A-Z?]{{6}}[-{DASHES}][-0-9A-Z?](?![0-9A-Z])",
    re.IGNORECASE | re.ASCII,
)
# A UWP in any of its spellings: A867949-C, A-867949-C, A867949/C, A867949-12 or A867949C.
_ANY_UWP = re.compile(
    rf"(?<![\w?-])(?:[A-HXY?][-{DASHES}]?[0-9A-Z?]{{6}}[-/{DASHES}](?:[0-3][0-9]|[-0-9A-Z?{DASHES}])"
    r"|[A-EX](?=(?:[A-J]*+[0-9]){3})[0-9A-F]{4}[0-9A-L]{3})(?![\w?-])",
    re.IGNORECASE,
)
_UWP_PARTS = re.compile(r"([A-Z?])-?([0-9A-Z?]{6})(?:[-/]([0-3][0-9]|[-0-9A-Z?])|([0-9A-Z?]))")
_NOTHING = re.compile("-*|(?i:n/a|#n/a|null|none|nan)")
HYPHENS = str.maketrans(dict.fromkeys(DASHES, "-"))
NO_WORLD = "no world on the line, so it was skipped"


class Row(NamedTuple):
    """Cells are keyed by our tab file's headings, or by a part of a field. A missing column has no key."""

    line: int
    cells: dict[str, str]


class ColumnRead(NamedTuple):
    """One column of a file, and the field that it was read as."""

    label: str  # its heading, or its number
    key: str
    example: str = ""  # its first cell that is not empty


class FileTable(NamedTuple):
    rows: list[Row]
    columns: list[ColumnRead]
    has_header: bool = False

    def with_examples(self) -> "FileTable":
        """Return the table with an example in each column that has one."""
        columns = []
        for column in self.columns:
            cells = (row.cells.get(column.key, "") for row in self.rows)
            columns.append(
                column._replace(example=next((each for each in cells if not is_nothing(each)), ""))
            )
        return self._replace(columns=columns)


class LineSorter:
    """Sets aside the lines of a file that are not data, and keeps its comments."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.comments: list[str] = []
        self.has_prose = False

    def set_aside(self, number: int, line: str) -> bool:
        """Whether the line is blank, a comment, or a route or title of the old tools."""
        if line.startswith("#"):
            self.comments.append(CONTROL_CHARACTER.sub(" ", line[1 : limits.TEXT_LENGTH]))
            if _has_hex_and_uwp(line):
                self.report.warn(number, "a world behind a # was taken for a comment")
            return True
        return not line.strip() or (line.startswith(("$", "@")) and not UWP_LIKE.search(line))

    def skip(self, number: int, cause: str = NO_WORLD) -> None:
        self.has_prose = True
        self.report.warn(number, cause)

    def without_controls(self, number: int, text: str) -> str:
        """Return the text without its control characters, and warn if it had one."""
        if control := CONTROL_CHARACTER.search(text):
            self.report.warn(number, f"the control character U+{ord(control[0]):04X} was dropped")
        return CONTROL_CHARACTER.sub("", text) if control else text

    def adopt(self, other: "LineSorter") -> None:
        """Take over what a trial reading of the same file found."""
        self.has_prose |= other.has_prose
        self.report.adopt(other.report)


@lru_cache(maxsize=4096)
def is_nothing(text: str) -> bool:
    """Whether a cell is empty, or holds a dash or a word for nothing."""
    return bool(_NOTHING.fullmatch(text.translate(HYPHENS)))


def is_uwp(text: str) -> bool:
    """Whether text in the shape of a UWP is one, rather than a word such as `edition-2`."""
    return bool(re.search("[0-9?X]|[A-F]{5}", text[1:7]))


def find_uwp(line: str) -> re.Match[str] | None:
    """Return the line's first UWP, passing over a name such as `COMPLEX-1` if there is a likelier one."""
    found = [match for match in _ANY_UWP.finditer(line) if is_uwp(match[0])]
    return min(found, key=lambda match: bool(re.search("[M-WYZ]", match[0][1:7].upper())), default=None)


def plain_uwp(text: str) -> str:
    """Return a UWP in its usual spelling, or nothing if the text is none."""
    if not (match := _UWP_PARTS.fullmatch(text.translate(HYPHENS).replace(" ", "").upper())):
        return ""
    tech = match[3] or match[4]
    if len(tech) == 2:
        tech = EHEX[int(tech) : int(tech) + 1]
    return f"{match[1]}{match[2]}-{tech}" if tech and text.translate(HYPHENS).isascii() else ""


def check_length(line: str) -> None:
    """Raises BadLine if a line is past the limit."""
    if len(line) > limits.TEXT_LENGTH:
        raise BadLine(f"the line is longer than the limit of {limits.TEXT_LENGTH} characters")


def _has_hex_and_uwp(line: str) -> bool:
    uwp = UWP_LIKE.search(line)
    return bool(uwp and re.search("[0-9]{4}", line[: uwp.start()]))
