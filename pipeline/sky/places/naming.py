"""Names for the places where people live."""

from collections.abc import Container

from pipeline.dice import Dice
from pipeline.sky.names import screen
from pipeline.sky.names.styles import FRONTIER, Style, coin, draws, styles

_FRONTIER_IN_FOUR = 1


def coin_name(dice: Dice, style: Style, taken: Container[str]) -> str:
    """Return a name that is not in `taken`: in the local style, or now and then in a prospector's English."""
    numbers = draws(dice)
    if next(numbers) % 4 < _FRONTIER_IN_FOUR:
        style = styles()[FRONTIER]
    while True:
        name = coin(style, next(numbers))
        sayable = style.name == FRONTIER or screen.is_sayable(name)
        if screen.fits_a_hex(name) and name not in taken and sayable and screen.is_decent(name):
            return name
