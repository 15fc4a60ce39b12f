"""Hex geometry on one endless grid.

A position is (x, y), counted from hex 0101 of sector 0,0: x grows to trailing and y to rimward. Hexes are
flat-topped, and even columns (odd x) sit half a hex lower. A label is `0304`, an address `0,0:0304`.
"""

import re
from collections.abc import Iterable
from functools import cache

from pipeline import limits
from pipeline.errors import InputError

Position = tuple[int, int]
SectorAt = tuple[int, int]
SubsectorAt = tuple[SectorAt, str]

SECTOR_COLUMNS, SECTOR_ROWS = 32, 40
SUBSECTOR_COLUMNS, SUBSECTOR_ROWS = 8, 10
LETTERS = "ABCDEFGHIJKLMNOP"

_SECTOR = r"\s*([-+]?[0-9]{1,9})\s*,\s*([-+]?[0-9]{1,9})\s*"
ADDRESS = re.compile(rf"(?:{_SECTOR}:)?\s*([0-9]{{2}})([0-9]{{2}})\s*")


def position_at(sector: SectorAt, column: int, row: int) -> Position:
    """Return the position of a sector's column and row.

    They count from 1, and may lie outside the sector: column 0 is the next sector's column 32.
    """
    return sector[0] * SECTOR_COLUMNS + column - 1, sector[1] * SECTOR_ROWS + row - 1


def middle_of(sector: SectorAt) -> Position:
    return position_at(sector, SECTOR_COLUMNS // 2, SECTOR_ROWS // 2)


def column_and_row(position: Position, sector: SectorAt) -> tuple[int, int]:
    """Return the column and row of a position, counted from this sector's hex 0101."""
    return position[0] - sector[0] * SECTOR_COLUMNS + 1, position[1] - sector[1] * SECTOR_ROWS + 1


def sector_of(position: Position) -> SectorAt:
    return position[0] // SECTOR_COLUMNS, position[1] // SECTOR_ROWS


def letter_of(position: Position) -> str:
    """Return the letter, A to P, of the subsector that holds the hex."""
    return LETTERS[position[0] // SUBSECTOR_COLUMNS % 4 + position[1] // SUBSECTOR_ROWS % 4 * 4]


def subsector_of(position: Position) -> SubsectorAt:
    return sector_of(position), letter_of(position)


def label(position: Position) -> str:
    """Return the hex's four digits within its sector, such as `0304`."""
    return f"{position[0] % SECTOR_COLUMNS + 1:02}{position[1] % SECTOR_ROWS + 1:02}"


def address(position: Position) -> str:
    """Return the hex with its sector, such as `1,0:0304`."""
    return f"{position[0] // SECTOR_COLUMNS},{position[1] // SECTOR_ROWS}:{label(position)}"


def short_address(position: Position, home: SectorAt) -> str:
    """Return the label for a hex in the home sector, and the full address for any other."""
    return label(position) if sector_of(position) == home else address(position)


def subsector_address(subsector: SubsectorAt) -> str:
    (across, down), letter = subsector
    return f"{across},{down}:{letter}"


def subsector_origin(sector: SectorAt, letter: str) -> Position:
    """Return the subsector's top left hex."""
    down, across = divmod(LETTERS.index(letter), 4)
    return position_at(sector, across * SUBSECTOR_COLUMNS + 1, down * SUBSECTOR_ROWS + 1)


def sector_positions(sector: SectorAt, letters: str = LETTERS) -> list[Position]:
    """Return every hex of the lettered subsectors, in the order of their labels."""
    origins = [subsector_origin(sector, letter) for letter in letters]
    return sorted(
        (left + across, top + down)
        for left, top in origins
        for across in range(SUBSECTOR_COLUMNS)
        for down in range(SUBSECTOR_ROWS)
    )


def distance(one: Position, other: Position) -> int:
    """Return the distance in parsecs."""
    across = one[0] - other[0]
    slant = one[1] - other[1] - one[0] // 2 + other[0] // 2
    return max(abs(across), abs(slant), abs(across + slant))


def neighbours(position: Position) -> tuple[Position, ...]:
    """Return the six adjacent hexes, clockwise from the south-west, as TravellerMap numbers them."""
    x, y = position
    low = y + x % 2
    return (x - 1, low), (x - 1, low - 1), (x, y - 1), (x + 1, low - 1), (x + 1, low), (x, y + 1)


@cache
def steps(parity: int, radius: int) -> tuple[tuple[int, int, int], ...]:
    """Return (dx, dy, parsecs) to each other hex within `radius`, nearest first. `parity` is x % 2."""
    span = range(-radius, radius + 1)
    found = sorted((distance((parity, 0), (parity + dx, dy)), dx, dy) for dx in span for dy in span)
    return tuple((dx, dy, parsecs) for parsecs, dx, dy in found if 0 < parsecs <= radius)


def within(position: Position, radius: int) -> list[Position]:
    """Return the hex itself and all within `radius` parsecs, nearest first."""
    x, y = position
    return [position, *((x + dx, y + dy) for dx, dy, _ in steps(x % 2, radius))]


def rim(positions: Iterable[Position]) -> set[Position]:
    """Return the hexes that touch `positions` from outside."""
    inside = set(positions)
    return {beside for position in inside for beside in neighbours(position)} - inside


def parse_sector(text: str) -> SectorAt:
    """Read `1,0`. Raises InputError."""
    if not (match := re.fullmatch(_SECTOR, text)):
        raise InputError(f'"{text}" is not a sector. Write its coordinates, such as 0,0 or -1,2.')
    sector = int(match[1]), int(match[2])
    if max(map(abs, sector)) > limits.SECTOR_COORDINATE:
        raise InputError(f"sector {text} is past the limit of {limits.SECTOR_COORDINATE} from 0,0.")
    return sector


def parse_position(text: str, home: SectorAt = (0, 0), is_limited: bool = True) -> Position:
    """Read `0304`, which lies in the home sector, or `1,0:0304`. Raises InputError.

    The sector must be one that can be charted, unless `is_limited` is false: the routes and borders of the
    outermost sector lead beyond it.
    """
    if not (match := ADDRESS.fullmatch(text)):
        raise InputError(f'"{text}" is not a hex. Write four digits, such as "0304" or "1,0:0304".')
    column, row = int(match[3]), int(match[4])
    if not (1 <= column <= SECTOR_COLUMNS and 1 <= row <= SECTOR_ROWS):
        raise InputError(f"hex {text} is outside the sector. Columns run from 01 to 32, rows from 01 to 40.")
    if match[1] is None:
        return position_at(home, column, row)
    sector = parse_sector(text.partition(":")[0]) if is_limited else (int(match[1]), int(match[2]))
    return position_at(sector, column, row)


def parse_subsector(text: str) -> SubsectorAt:
    """Read `C`, which lies in sector 0,0, or `1,0:C`. Raises InputError."""
    sector, _, letter = text.upper().rpartition(":")
    if letter.strip() not in set(LETTERS):
        raise InputError(f'"{text}" is not a subsector. Write a letter from A to P, such as "C" or "1,0:C".')
    return parse_sector(sector or "0,0"), letter.strip()
