"""The Universal World Profile, and the extended digits that it is written in."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

EHEX = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
UNKNOWN_UWP = "???????-?"
PLACEHOLDER_UWP = "XXXXXXX-X"  # the older way to write it: this X is no starport class
UNKNOWN_PBG = "???"
CAPTIVE_GOVERNMENT = 6
BALKANISED_GOVERNMENT = 7
FLUID_ATMOSPHERES = "ABC"  # seas under these are not water
WATER_ATMOSPHERES = "2-9 D-E"  # water can be liquid under these
# The index of each fact's digit in the written form.
DIGIT_INDEX = {
    "port": 0, "size": 1, "atmosphere": 2, "hydrographics": 3,
    "population": 4, "government": 5, "law": 6, "tech": 8,
}  # fmt: skip

_VALUES = {digit: value for value, digit in enumerate(EHEX) if digit != "X"} | {"I": 1, "O": 0}


class Profile(NamedTuple):
    """A UWP with every digit known."""

    port: str
    size: int
    atmosphere: int
    hydrographics: int
    population: int
    government: int
    law: int
    tech: int

    def __str__(self) -> str:
        return f"{self.port}{''.join([EHEX[value] for value in self[1:7]])}-{EHEX[self.tech]}"


def digit_value(digit: str) -> int | None:
    """Return a UWP's or PBG's digit as a number, or None for ? and X. I and O are read as 1 and 0."""
    return _VALUES.get(digit)


@lru_cache(maxsize=4096)
def parse_profile(uwp: str) -> Profile | None:
    """Return the profile, or None if any digit is unknown."""
    values = [value for digit in uwp[1:7] + uwp[8:] if (value := _VALUES.get(digit)) is not None]
    return Profile(uwp[0], *values) if len(values) == 7 and uwp[0] != "?" else None


@cache
def digit_set(digits: str) -> frozenset[int]:
    """Return the values of a rule's shorthand, such as `0-2 4 7 A-C`."""
    spans = re.findall(r"(\w)(?:-(\w))?", digits)
    return frozenset(n for low, high in spans for n in range(EHEX.index(low), EHEX.index(high or low) + 1))
