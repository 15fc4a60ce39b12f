"""Smooth noise over the endless grid, in whole numbers so that every platform agrees."""

from pipeline.dice import DiceBox
from pipeline.hexes import Position
from pipeline.memo import Memo

PEAK = 1000


class Noise:
    """Heights up to PEAK, rolled on a lattice `spacing` parsecs wide and eased in between."""

    def __init__(self, box: DiceBox, purpose: str, spacing: int) -> None:
        self._spacing = spacing
        span = 2 * spacing  # in half hexes, since even columns sit half a hex lower
        self._eased = [step * step * (3 * span - 2 * step) * PEAK // span**3 for step in range(span)]
        self._lattice = Memo[Position, int](
            lambda point: box.dice(f"{purpose} {spacing}", point).number("height", PEAK)
        )
        self._strips = Memo(self._strip)

    def height(self, position: Position) -> int:
        row, down = divmod(position[1], self._spacing)
        return self._strips[position[0], row][down]

    def _strip(self, key: tuple[int, int]) -> list[int]:
        """Return one column of hexes, from one row of the lattice to the next."""
        x, row = key
        column, across = divmod(x, self._spacing)
        lattice, right = self._lattice, self._eased[2 * across]
        top = lattice[column, row] * (PEAK - right) + lattice[column + 1, row] * right
        bottom = lattice[column, row + 1] * (PEAK - right) + lattice[column + 1, row + 1] * right
        return [(top * (PEAK - lower) + bottom * lower) // PEAK**2 for lower in self._eased[x & 1 :: 2]]
