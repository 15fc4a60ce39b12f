"""Reading a sector file's list of stars, in today's notation or an older one."""

import re
from string import ascii_uppercase

from pipeline import limits
from pipeline.model.spectra import SIZES, parse_spectrum
from pipeline.model.stars import Star
from pipeline.readers.report import BadLine

_SIZES = {size.upper(): size for size in (*SIZES, "VII", "D")}
_STAR = re.compile(
    r"(?<![\w.])(?:([A-Z][0-9](?:\.[0-9])?) ?(Ia\+|Iab|I[ab]|III?|IV|VI{0,2}|D|0)"
    r"|(?-i:[OBAFGKM] ?D|D[ABCFGKMOQZ]?[0-9]?|NS|PSR|BH|Un|[A-Z][0-9]))(?!\w)",
    re.IGNORECASE,
)
# Some files bracket or star a companion to say how far out it is.
_MARKS = " ,;:()[]{}*+/-"


def read_stars(text: str) -> tuple[tuple[Star, ...], str]:
    """The stars, and the text in plain spacing. What names no type that we know is a star of unknown kind."""
    types, position = [], 0
    for match in _STAR.finditer(text):
        types += [text[position : match.start()].strip(_MARKS), _spelt(match)]
        position = match.end()
    types = [each for each in (*types, text[position:].strip(_MARKS)) if each]
    if len(types) > limits.STARS:
        raise BadLine(f"there are more stars than the limit of {limits.STARS}")
    if any(len(each) > limits.NAME_LENGTH for each in types):
        raise BadLine(f"a star's type is longer than the limit of {limits.NAME_LENGTH} characters")
    stars = tuple(
        Star(letter, each, spectrum.kind if (spectrum := parse_spectrum(each)) else "unknown")
        for letter, each in zip(ascii_uppercase, types, strict=False)
    )
    marked = types and re.search(r"[^\w\s,;]", _STAR.sub("", text))
    return stars, _STAR.sub(_spelt, text) if marked else " ".join(types)


def _spelt(match: re.Match[str]) -> str:
    return f"{match[1].upper()} {_SIZES.get(match[2].upper(), match[2])}" if match[1] else match[0]
