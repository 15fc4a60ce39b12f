"""Mneme's stars: a main-sequence primary, and companions that never outshine the star before them."""

from pipeline import limits
from pipeline.dice import Dice
from pipeline.model.spectra import CLASSES, Spectrum, spectrum_of
from pipeline.sky.entries import StarEdit
from pipeline.sky.rules import Rules

_ROLL_AGAIN = 12


def roll_types(dice: Dice, rules: Rules) -> list[StarEdit]:
    """Roll the type of each star of a system, the primary first."""
    stars = [
        spectrum_of(dice.consult(rules.tables["star_class"]), dice.consult(rules.tables["star_grade"]), "V")
    ]
    target = rules.tables["companion_target"].rows[CLASSES[_coolness(stars[0].letter)]]
    while len(stars) < limits.STARS and (rolled := dice.roll("companion", 2)) >= target:
        stars.append(_companion(dice, rules, stars[-1]))
        if rolled != _ROLL_AGAIN:
            break
    return [StarEdit(str(star)) for star in stars]


def _companion(dice: Dice, rules: Rules, previous: Spectrum) -> Spectrum:
    letter = dice.consult(rules.tables["star_class"])
    if _coolness(letter) < (limit := _coolness(previous.letter)):
        cooler = CLASSES[min(limit + 1, len(CLASSES) - 1)]
        letter = dice.ruled(letter, cooler, "hotter than the star before it, so one class cooler than that")
    grade = dice.consult(rules.tables["star_grade"])
    if grade < (lowest := previous.grade or 0):
        grade = dice.ruled(grade, min(lowest + 1, 9), "a lower grade than the star before it, so one higher")
    return spectrum_of(letter, grade, "V")


def _coolness(letter: str) -> int:
    """Return the class's index from O to M. A house rule's W counts as O, and its C and S as M."""
    return CLASSES.index(letter if letter in CLASSES else "O" if letter == "W" else "M")
