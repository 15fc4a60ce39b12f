"""Names for people, ships and firms."""

from functools import cache
from itertools import count

from pipeline.bundled import bundled
from pipeline.dice import Dice
from pipeline.sky.names import screen
from pipeline.sky.names.styles import FRONTIER, Style, coin, draws, words
from pipeline.visits.encounters.stories import StorySubject

_LOCAL_IN_THREE = 2


@cache
def _lists() -> dict[str, list[str]]:
    return {key: words(text) for key, text in bundled(__package__, "names.toml").items()}


def _word(dice: Dice, key: str) -> str:
    return dice.choose(key, _lists()[key])


def _family(dice: Dice, style: Style) -> str:
    if style.name != FRONTIER and dice.number("local", 3) <= _LOCAL_IN_THREE:
        name = coin(style, next(draws(dice)))
        if " " not in name and screen.fits_a_hex(name) and screen.is_sayable(name) and screen.is_decent(name):
            return name
    return _word(dice, "family")


def person(dice: Dice, style: Style) -> StorySubject:
    """Return someone who is introduced by a full name, and then called by the family's."""
    family = _family(dice, style)
    return StorySubject(family, introduction=f"{_word(dice, 'given')} {family}")


def ship_name(dice: Dice, style: Style, is_armed: bool = False) -> str:
    if is_armed:
        return _word(dice, "warship") if dice.check("abstract", 1, 3) else _family(dice, style)
    match dice.roll("shape", 1):
        case 1 | 2:
            return _word(dice, "phrase")
        case 3:
            return f"{_word(dice, 'given')}'s {_word(dice, 'fortune')}"
        case 4:
            return f"{_family(dice, style)} {_word(dice, 'creature')}"
    return f"{_word(dice, 'quality')} {_word(dice, 'creature')}"


def extras(dice: Dice, style: Style) -> dict[str, StorySubject]:
    """Return subjects for the slots that need nothing real. `kin` is a given name in the patron's family."""
    patron = other = person(dice, style)
    while other.name == patron.name:
        other = person(dice, style)
    given = (_word(dice, "given") for _ in count())
    return {
        "patron": patron,
        "person": other,
        "kin": StorySubject(next(name for name in given if not patron.introduction.startswith(name))),
        "ship": StorySubject(f"the {ship_name(dice, style)}"),
        "firm": StorySubject(f"{_family(dice, style)} {_word(dice, 'firm')}"),
    }
