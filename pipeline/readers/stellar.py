"""Reading a sector file's list of stars, in today's notation or an older one."""

import re
from string import ascii_uppercase
from typing import NamedTuple

from pipeline import limits
from pipeline.model.spectra import SIZES, parse_spectrum
from pipeline.model.stars import Star
from pipeline.readers.report import BadLine

_SIZES = {size.upper(): size for size in (*SIZES, "VII", "D")}
_STAR = re.compile(
    r"(?<![\w.])(?:([A-Z][0-9](?:\.[0-9])?) ?(Ia\+|Iab|I[ab]|III?|IV|VI{0,2}|D|0)"
    r"|(?-i:[OBAFGKM] ?D|D[ABCFGKMOQZ]?[0-9]?|NS|PSR|BH|BD|Un|[A-Z][0-9]))(?!\w)",
    re.IGNORECASE,
)
# Some files bracket or star a companion to say how far out it is.
_MARKS = " ,;:()[]{}*+/-"
# A type with a slip in it, such as `KO II` or `MS6`.
_MISTYPED = re.compile(r"[OBAFGKM]\w? ?[IV]{1,3}[ab]?|[A-Z]{1,2}[0-9](?:\.[0-9])?[a-z]?")


class Stellar(NamedTuple):
    stars: tuple[Star, ...]
    text: str  # in plain spacing
    other_text: list[str]  # what does not look like a star


def read_stars(text: str) -> Stellar:
    """Return the stars of a cell. A type that we do not know is a star of unknown kind. Raises BadLine."""
    pieces, offset = [], 0
    for match in _STAR.finditer(text):
        pieces += [text[offset : match.start()].strip(_MARKS), _spelt(match)]
        offset = match.end()
    pieces = [each for each in (*pieces, text[offset:].strip(_MARKS)) if each]
    types = [each for each in pieces if _is_star(each)]
    if len(types) > limits.STARS:
        raise BadLine(f"there are more stars than the limit of {limits.STARS}")
    stars = tuple(
        Star(letter, each, spectrum.kind if (spectrum := parse_spectrum(each)) else "unknown")
        for letter, each in zip(ascii_uppercase, types, strict=False)
    )
    marked = types and re.search(r"[^\w\s,;]", _STAR.sub("", text))
    plain = _STAR.sub(_spelt, text) if marked else " ".join(pieces)
    return Stellar(stars, plain, [each for each in pieces if each not in types])


def _is_star(text: str) -> bool:
    """A lone R, N or S is a class of star too, but far more often a zone or a base."""
    return bool(
        _STAR.fullmatch(text) or _MISTYPED.fullmatch(text) or (len(text) > 1 and parse_spectrum(text))
    )


def _spelt(match: re.Match[str]) -> str:
    return f"{match[1].upper()} {_SIZES.get(match[2].upper(), match[2])}" if match[1] else match[0]
