"""Making a verb or a pronoun agree with a name: the Lantern Compact takes, but the Free Worlds take."""

import re
from functools import lru_cache

_AFTER_THE_NOUN = re.compile(r",| \(| (?:of|in|for|under) ", re.IGNORECASE)
_SINGULAR_ENDINGS = ("ss", "us", "is", "as", "os", "'s")
_PLURAL_NOUNS = ("faithful", "people", "folk", "men", "children", "brethren", "teeth")
_IRREGULAR = {"is": "are", "was": "were", "has": "have", "it": "they", "its": "their", "itself": "themselves"}


@lru_cache
def is_plural(name: str) -> bool:
    """Return whether a name such as `Sword Worlds` or `League of Suns` is plural, judging by its noun."""
    noun = _AFTER_THE_NOUN.split(name)[0].lower().rpartition(" ")[2]
    return noun in _PLURAL_NOUNS or (noun.endswith("s") and not noun.endswith(_SINGULAR_ENDINGS))


def agreeing(word: str, name: str) -> str:
    """Return a singular verb or pronoun as the name needs it. `it/them` gives both forms outright."""
    singular, _, plural = word.partition("/")
    if not is_plural(name):
        return singular
    plural = plural or _plural_of(singular.lower())
    return plural.capitalize() if singular.istitle() else plural


def _plural_of(word: str) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith(("sses", "shes", "ches", "xes", "oes")):
        return word[:-2]
    return f"{word[:-3]}y" if word.endswith("ies") and len(word) > 4 else word.removesuffix("s")
