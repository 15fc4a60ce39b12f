"""Which rolled names are fit to keep: sayable, inoffensive, and not too like one already given."""

import re
from functools import cache
from itertools import groupby

from pipeline.bundled import bundled

LONGEST = 13
_SHORTEST = 4
# A tripled letter, a stutter such as "toto", or more vowels or consonants in a row than a tongue can take.
_AWKWARD = re.compile(
    r"(.)\1\1|(...?)\2|[aeiou]{4}|[^aeiouy ']{5}|aa[eiou]|[aeiou]aa|hh|[^aeiouy ]{2}[^aeiouylrwh ']{2}"
)


@cache
def _refused() -> tuple[re.Pattern[str], frozenset[str]]:
    """Return a pattern for the words refused anywhere in a name, and the set of those refused only whole."""
    lists = bundled(__package__, "screen.toml")
    # Grouped by first letter, the pattern tries a twentieth of the list at each letter.
    by_initial = groupby(sorted(lists["anywhere"].split()), key=lambda word: word[0])
    branches = (f"{initial}(?:{'|'.join(word[1:] for word in words)})" for initial, words in by_initial)
    return re.compile("|".join(branches)), frozenset(f"{lists['whole']} {lists['shared']}".split())


def letters_of(name: str) -> str:
    return name.lower().replace(" ", "").replace("'", "")


def is_decent(name: str) -> bool:
    """Whether the name is free of refused words, even when read across its spaces."""
    anywhere, whole = _refused()
    letters = letters_of(name)
    return not (anywhere.search(letters) or letters in whole) and whole.isdisjoint(name.lower().split())


def is_sayable(name: str) -> bool:
    return not _AWKWARD.search(name.lower())


def fits_a_hex(name: str) -> bool:
    return _SHORTEST <= len(name) <= LONGEST


def near_spellings(name: str) -> list[str]:
    """Return the name, and the name less each letter. Names that differ by one letter share one of these."""
    letters = letters_of(name)
    return [letters, *[letters[:cut] + letters[cut + 1 :] for cut in range(len(letters))]]
