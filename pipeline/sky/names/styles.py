"""Styles of name, and which of them is spoken where."""

import re
import struct
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from msgspec import Struct, convert

from pipeline.bundled import bundled
from pipeline.dice import Dice, DiceBox
from pipeline.hexes import Position
from pipeline.memo import Memo

FRONTIER = "frontier"  # plain English, which surveyors and prospectors leave everywhere

# The choices at each step of a name; fixed text is a step with one choice.
Shape = tuple[Sequence[str], ...]

_PROVINCE = 12  # the width in parsecs of a province, the area of one style
_BLUR = 5  # a hex looks up its province from as many as four parsecs away, which softens the edges
_FRONTIER_IN_TWENTY = 3
_DRAWS = struct.Struct(">7Q")
_ROLL_SIDES = 256**_DRAWS.size


class _Entry(Struct, forbid_unknown_fields=True):
    realm: str
    shapes: dict[str, int]
    parts: dict[str, str]


class Style(NamedTuple):
    name: str
    shapes: tuple[Shape, ...]  # each as often as its weight
    polity_shape: Shape  # of the first word of a polity's name


def words(text: str) -> list[str]:
    """Split a list of words. An underscore stands for a space inside one."""
    return [word.replace("_", " ") for word in text.split()]


def _shape(text: str, parts: Mapping[str, list[str]]) -> Shape:
    steps = re.findall(r"\{(\w+)\}|([^{]+)", text)
    return tuple(parts[slot] if slot else [fixed] for slot, fixed in steps)


@cache
def styles() -> dict[str, Style]:
    found = {}
    for name, entry in convert(bundled(__package__, "styles.toml"), dict[str, _Entry]).items():
        parts = {slot: words(text) for slot, text in entry.parts.items()}
        shapes = [shape for text, weight in entry.shapes.items() for shape in [_shape(text, parts)] * weight]
        found[name] = Style(name, tuple(shapes), _shape(entry.realm, parts))
    return found


def draws(dice: Dice) -> Iterator[int]:
    """Yield endless 64-bit numbers, each enough for one name. Each roll gives seven of them."""
    while True:
        yield from _DRAWS.unpack((dice.number("names", _ROLL_SIDES) - 1).to_bytes(_DRAWS.size))


def spell(shape: Shape, number: int) -> str:
    """Return the word that `number` selects, by taking one choice from each step of the shape."""
    name = ""
    for choices in shape:
        number, index = divmod(number, len(choices))
        name += choices[index]
    return name


def coin(style: Style, number: int) -> str:
    """Return the name that `number` selects in the style. It has not been screened."""
    number, index = divmod(number, len(style.shapes))
    return spell(style.shapes[index], number)


class Provinces:
    """The map of styles: staggered squares that pay no heed to sector edges, each with its own style."""

    def __init__(self, box: DiceBox) -> None:
        self._box = box
        self._frontier = styles()[FRONTIER]
        self._styles = Memo(self._roll_style)

    def _roll_style(self, province: tuple[int, int]) -> Style:
        return self._box.dice("name-style", province).choose("style", [self._frontier, *styles().values()])

    def native(self, position: Position) -> Style:
        """Return the style of the province that holds the hex."""
        row = position[1] // _PROVINCE
        return self._styles[(position[0] + row * _PROVINCE // 2) // _PROVINCE, row]

    def spoken(self, position: Position, number: int) -> Style:
        """Return the style for one name: usually the hex's own, and near an edge often a neighbour's."""
        number, frontier = divmod(number, 20)
        if frontier < _FRONTIER_IN_TWENTY:
            return self._frontier
        number, east = divmod(number, _BLUR)
        number, west = divmod(number, _BLUR)
        number, south = divmod(number, _BLUR)
        return self.native((position[0] + east - west, position[1] + south - number % _BLUR))
