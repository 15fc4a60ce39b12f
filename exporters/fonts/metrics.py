"""Measuring text, and fitting it into a space: shrink, then wrap, then cut."""

import json
import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from math import floor
from pathlib import Path
from typing import Literal, NamedTuple

Face = Literal["regular", "bold", "italic"]

FAMILY = "IBM Plex Sans"
FONT_STACK = f"'{FAMILY}', Arial, 'Liberation Sans', Helvetica, sans-serif"
FONT_FOLDER = Path(__file__).parent
# The SVG attributes that select each face.
FACE_ATTRIBUTES: dict[Face, dict[str, str]] = {
    "regular": {},
    "bold": {"font-weight": "600"},
    "italic": {"font-style": "italic"},
}
# In ems. A line's box reaches ASCENT above its baseline, and is LINE_HEIGHT tall.
ASCENT, LINE_HEIGHT, CAP_HEIGHT = 1.025, 1.3, 0.698
_SLACK = 1.02  # for kerning and a viewer's rounding: the widths already allow for Arial
_WHITE_SPACE = re.compile("[ \t\n]{2,}|[\t\n]")
_FOREIGN_WIDTH = 1250  # a character from some other font may be as wide as an emoji


class Fitted(NamedTuple):
    lines: tuple[str, ...]
    size: float
    cut: bool = False  # the end is missing, and an ellipsis says so


class _Widths(dict[str, int]):
    def __missing__(self, character: str) -> int:
        return 0 if unicodedata.combining(character) else _FOREIGN_WIDTH


@cache
def _widths(face: Face) -> _Widths:
    groups = json.loads((FONT_FOLDER / "widths.json").read_bytes())[face]
    return _Widths({each: int(width) for width, characters in groups.items() for each in characters})


@lru_cache(maxsize=8192)
def text_width(text: str, size: float = 1, face: Face = "regular", spacing: float = 0) -> float:
    """Return the room that `text` needs in IBM Plex Sans or Arial. `spacing` is letter spacing, in ems."""
    ems = sum(map(_widths(face).__getitem__, text)) / 1000 * _SLACK
    return (ems + spacing * len(text)) * size


@lru_cache(maxsize=256)
def line_box(size: float) -> tuple[float, float]:
    """Return the distances from a line's top to its baseline, and to the top of the next line.

    Chromium rounds the parts above and below the baseline to whole units, which can make either larger.
    """
    above, below = (max(part * size, floor(part * size + 0.5)) for part in (ASCENT, LINE_HEIGHT - ASCENT))
    return above, above + below + 0.2


def fit_text(
    text: str,
    width: float,
    sizes: Sequence[float],
    smallest: float,
    face: Face = "regular",
    spacing: float = 0,
) -> Fitted:
    """Return `text` in lines no wider than `width`. `sizes` is the largest size for one line, two, and so
    on.

    It takes the number of lines that gives the largest type, and splits a word only if it would otherwise be
    under `smallest`. What does not fit even then is cut.
    """
    text = _single_spaced(text)
    # Most text fits as it is: on one line, at a size that no more lines could better.
    if smallest <= max(sizes) == sizes[0] <= _size_to_fill(width, text_width(text, 1, face, spacing)):
        return Fitted((text,), sizes[0])
    return (
        fit_words(text, width, sizes, smallest, face, spacing)
        or _fit_pieces(list(text), "", width, sizes, smallest, face, spacing)
        or _cut(text, width, len(sizes), smallest, face, spacing)
    )


def fit_words(
    text: str,
    width: float,
    sizes: Sequence[float],
    smallest: float,
    face: Face = "regular",
    spacing: float = 0,
) -> Fitted | None:
    """Return what `fit_text` would, or None if a word would have to be split or cut."""
    return _fit_pieces(_single_spaced(text).split(" "), " ", width, sizes, smallest, face, spacing)


def _fit_pieces(
    pieces: list[str],
    joint: str,
    width: float,
    sizes: Sequence[float],
    smallest: float,
    face: Face,
    spacing: float,
) -> Fitted | None:
    if text_width("".join(pieces), smallest, face, spacing) > width * len(sizes):
        return None
    best = Fitted((), 0)
    for count, largest in enumerate(sizes[: len(pieces)], 1):
        if best.size < largest:
            lines = _balanced(pieces, joint, count, face)
            widest = max([text_width(line, 1, face, spacing) for line in lines])
            size = min(largest, _size_to_fill(width, widest))
            best = Fitted(lines, size) if size > best.size else best
    return best if best.size >= smallest else None


def _size_to_fill(width: float, ems: float) -> float:
    return floor(width / (ems or 1) * 10) / 10


def wrap_text(text: str, width: float, size: float, face: Face = "regular", spacing: float = 0) -> list[str]:
    """Return `text` in as many lines as it takes at one size. Only a word wider than a line is split."""
    lines, rest = [], _single_spaced(text)
    if rest and text_width(rest, size, face, spacing) < width:
        return [rest]
    while rest:
        end = max(1, _characters_within(rest, width, size, face, spacing))
        if end < len(rest) and " " in rest[: end + 1]:
            end = rest.rindex(" ", 0, end + 1)
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return lines


def _single_spaced(text: str) -> str:
    """Return `text` with each run of spaces as one, as SVG shows it. No-break spaces stay."""
    return _WHITE_SPACE.sub(" ", text).strip()


def _characters_within(text: str, width: float, size: float, face: Face, spacing: float) -> int:
    widths = _widths(face)
    for count, character in enumerate(text):
        width -= (widths[character] / 1000 * _SLACK + spacing) * size
        if width < 0:
            return count
    return len(text)


def _balanced(pieces: list[str], joint: str, count: int, face: Face) -> tuple[str, ...]:
    """Return the pieces joined into `count` lines of about equal width."""
    if count == 1:
        return (joint.join(pieces),)
    share = text_width(joint.join(pieces), 1, face) / count
    first = min(
        range(1, len(pieces) - count + 2),
        key=lambda end: abs(text_width(joint.join(pieces[:end]), 1, face) - share),
    )
    return joint.join(pieces[:first]).strip(), *_balanced(pieces[first:], joint, count - 1, face)


def _cut(text: str, width: float, count: int, size: float, face: Face, spacing: float) -> Fitted:
    lines = wrap_text(text, width, size, face, spacing)
    if len(lines) <= count:
        return Fitted(tuple(lines), size)
    last = lines[count - 1]
    kept = _characters_within(last, width - text_width("…", size, face, spacing), size, face, spacing)
    return Fitted((*lines[: count - 1], last[:kept].rstrip() + "…"), size, cut=True)
