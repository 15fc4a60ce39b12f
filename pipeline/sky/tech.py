"""Mneme's tech levels, and how they map to and from the UWP digit."""

from functools import cache

from pipeline.bundled import bundled
from pipeline.model.system import Tech

_LEVELS = tuple(Tech(level, *row) for level, row in enumerate(bundled("pipeline.sky", "tech.toml")["levels"]))
HIGHEST_LEVEL = len(_LEVELS) - 1
# The roll table and the reference table disagree on this one level.
_DISPARATE_TEN = Tech(10, 7.5, _LEVELS[10].era, _LEVELS[10].human_era)


def mneme_tech(level: int, mode: str) -> Tech:
    return _DISPARATE_TEN if mode == "disparate" and level == _DISPARATE_TEN.mneme else _LEVELS[level]


@cache
def tech_of_digit(digit: int, inhabited: bool) -> Tech:
    """The highest Mneme level whose equivalent does not exceed the digit; above Mneme's range, none."""
    if not inhabited or digit > _LEVELS[-1].cepheus:
        return Tech(None, float(digit))
    level = [level for level in _LEVELS if level.cepheus <= digit][-1]
    return Tech(level.mneme, float(digit), level.era, level.human_era)
