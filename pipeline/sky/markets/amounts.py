"""Amounts that are written as dice, such as `3D6x10` or `1D3-1`."""

import re
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from pipeline.dice import Dice

# Only D6 can be rolled several at once.
PATTERN = r"(?:0|(?:[1-9]D6|1D[2-9])(?:x[1-9][0-9]?)?(?:-1)?)"
EXAMPLE = 'dice such as "3D6", "2D6x5" or "1D3-1", or "0"'


class Amount(NamedTuple):
    dice: int = 0
    sides: int = 6
    times: int = 1
    less: int = 0

    @property
    def mean(self) -> Fraction:
        return Fraction(self.dice * (self.sides + 1) * self.times, 2) - self.less

    def roll(self, dice: Dice, name: str) -> int:
        return sum(dice.faces(name, self.dice, self.sides)) * self.times - self.less if self.dice else 0


@cache
def amount(text: str) -> Amount:
    """Return the amount of a text that fits `PATTERN`."""
    if not (match := re.fullmatch(r"(\d)D(\d)(?:x(\d+))?(?:-(\d))?", text)):
        return Amount()
    return Amount(int(match[1]), int(match[2]), int(match[3] or 1), int(match[4] or 0))


def nearest_whole(mean: Fraction) -> int:
    """Return the nearest whole number, and the lower one for a half."""
    return -((Fraction(1, 2) - mean) // 1)
