"""A subsector's table of worlds, sized so that it never leaves the one page that faces the map."""

from collections.abc import Sequence
from typing import NamedTuple

from exporters.book.typesetter import SizedText
from exporters.fonts.metrics import Face, fit_text
from exporters.hidden import bracketed, public_bases, secret_bases
from pipeline.model.chart import Sector
from pipeline.model.notation import base_letters
from pipeline.model.system import UNKNOWN_BASE, System
from pipeline.uwp import UNKNOWN_PBG

# Each column's share of the width, in hundredths.
COLUMNS = {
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


def world_row(system: System, sector: Sector) -> list[str]:
    """Return a cell for each of COLUMNS. What is unknown or absent is empty."""
    return [
        system.hex,
        system.name or "",
        system.known_uwp or "",
        _base_letters(system),
        " ".join(dict.fromkeys(system.trade_codes + system.remarks)),
        system.zone.title() if system.zone in ("amber", "red") else "",
        "G" * bool(system.has_gas_giant) if system.pbg == UNKNOWN_PBG else system.pbg,
        system.allegiance or "",
        ", ".join(star.type for star in system.stars),
    ]


def _base_letters(system: System) -> str:
    """Return such as `NS[C]`, with the secret bases in brackets."""
    unknown = UNKNOWN_BASE if UNKNOWN_BASE in system.bases else ""
    return unknown + base_letters(public_bases(system)) + bracketed(base_letters(secret_bases(system)), True)


def world_table(systems: Sequence[System], sector: Sector, width: float, height: float) -> WorldTable:
    """Return a table that fits `width` by `height` points. A long cell shrinks, wraps, then is cut."""
    row_height = min(_TALLEST_ROW, int(height / max(1, len(systems)) * 100) / 100)
    most_lines = max(1, int(row_height / (_SMALLEST_TYPE * _LEADING)))
    sizes = [
        min(_LARGEST_TYPE, round((row_height - 0.6) / (lines * _LEADING), 1))
        for lines in range(1, most_lines + 1)
    ]
    columns = [(heading, round(width * share / 100, 2)) for heading, share in COLUMNS.items()]
    rows = [
        [
            _entry(cell, room - 2 * _PADDING, sizes, "bold" if heading == "World" else "regular")
            for cell, (heading, room) in zip(world_row(system, sector), columns, strict=True)
        ]
        for system in systems
    ]
    return WorldTable(columns, row_height, _PADDING, rows)


def _entry(text: str, width: float, sizes: Sequence[float], face: Face) -> SizedText:
    lines, size, _ = fit_text(text, width, sizes, min(_SMALLEST_TYPE, sizes[-1]), face)
    return SizedText("\n".join(lines), size)
