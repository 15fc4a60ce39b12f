"""Polities' codes, and names whose initials spell them."""

from collections.abc import Container
from itertools import islice

from pipeline.bundled import bundled
from pipeline.dice import Dice
from pipeline.sky.names import screen
from pipeline.sky.names.styles import FRONTIER, Style, draws, spell, styles, words

_DATA = bundled(__package__, "polities.toml")
_GOVERNMENTS: list[tuple[str, list[str]]] = [
    (row["form"], words(row["titles"])) for row in _DATA["government"]
]
_TITLE_INITIALS = sorted({title[0].lower() for title in _GOVERNMENTS[0][1]})
_UNUSED = frozenset(_DATA["unused_codes"].split())
_TRIES = 20  # in each style, before the next is tried

CODES: tuple[str, ...] = tuple(
    first + second
    for first in _DATA["initials"]
    for second in _TITLE_INITIALS
    if first + second not in _UNUSED
)


def name_polity(
    dice: Dice, style: Style, code: str, government: int, taken: Container[str]
) -> tuple[str, str]:
    """Return a name whose casefolded form is not in `taken`, and the form of government in plain words.

    If the style has no word with the code's first letter, an English word is used.
    """
    form, titles = _GOVERNMENTS[min(government, len(_GOVERNMENTS) - 1)]
    titles = [title for title in titles if title[0].lower() == code[1:2]] or titles
    english = styles()[FRONTIER].polity_shape
    fitting = [
        (heads, *rest)
        for all_heads, *rest in (style.polity_shape, english)
        if (heads := [head for head in all_heads if head[0] == code[:1]])
    ]
    numbers = draws(dice)
    for shape in (*fitting, style.polity_shape, english):
        for drawn in islice(numbers, _TRIES):
            number, title = divmod(drawn, len(titles))
            word = spell(shape, number)
            name = f"{word} {titles[title]}"
            sayable = word in english[0] or screen.is_sayable(word)
            if sayable and screen.is_decent(name) and name.casefold() not in taken:
                return name, form
    return name, form  # only a campaign that lists all these as worlds gets this far
