"""A subsector's table of worlds, sized so that it never leaves the one page that faces the map."""

from collections.abc import Sequence
from typing import NamedTuple

from exporters.book.typesetter import SizedText
from exporters.dossier.world_rows import WORLD_COLUMNS, world_row
from exporters.fonts.metrics import Face, fit_text
from pipeline.model.system import System

# Each column's share of the width, in hundredths.
_SHARES = {
    "Hex": 6.5, "World": 19.5, "UWP": 11.5, "Bases": 6, "Remarks": 16, "Zone": 7, "PBG": 5.5,
    "Polity": 6.5, "Stars": 21.5,
}  # fmt: skip
# In points.
_TALLEST_ROW, _LARGEST_TYPE, _SMALLEST_TYPE, _PADDING = 19, 8.5, 5.5, 3
_LEADING = 1.15  # a line's height, in ems


class WorldTable(NamedTuple):
    columns: list[tuple[str, float]]  # headings and widths
    row_height: float
    padding: float
    rows: list[list[SizedText]]


def world_table(systems: Sequence[System], width: float, height: float) -> WorldTable:
    """Return a table that fits `width` by `height` points. A long cell shrinks, wraps, then is cut."""
    row_height = min(_TALLEST_ROW, int(height / max(1, len(systems)) * 100) / 100)
    most_lines = max(1, int(row_height / (_SMALLEST_TYPE * _LEADING)))
    sizes = [
        min(_LARGEST_TYPE, round((row_height - 0.6) / (lines * _LEADING), 1))
        for lines in range(1, most_lines + 1)
    ]
    columns = [(heading, round(width * _SHARES[heading] / 100, 2)) for heading in WORLD_COLUMNS]
    rows = [
        [
            _entry(cell, room - 2 * _PADDING, sizes, "bold" if heading == "World" else "regular")
            for cell, (heading, room) in zip(world_row(system), columns, strict=True)
        ]
        for system in systems
    ]
    return WorldTable(columns, row_height, _PADDING, rows)


def _entry(text: str, width: float, sizes: Sequence[float], face: Face) -> SizedText:
    lines, size, _ = fit_text(text, width, sizes, min(_SMALLEST_TYPE, sizes[-1]), face)
    return SizedText("\n".join(lines), size)
