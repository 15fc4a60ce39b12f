"""Spectral types: reading them, ranking them, and writing them as sector files must."""

import re
from functools import lru_cache
from typing import NamedTuple

from pipeline.model.stars import StarKind

CLASSES = "OBAFGKM"  # hottest first
SIZES = ("0", "Ia+", "Ia", "Iab", "Ib", "II", "III", "IV", "V", "VI")
OBJECTS: dict[str, StarKind] = {
    "D": "white-dwarf", "NS": "neutron-star", "PSR": "pulsar",
    "BH": "black-hole", "BD": "brown-dwarf", "nebula": "nebula",
}  # fmt: skip
RARE_CLASSES: dict[str, StarKind] = {
    "W": "wolf-rayet", "C": "carbon", "R": "carbon", "N": "carbon", "S": "s-type",
}  # fmt: skip

_KINDS: dict[str, StarKind] = {
    "II": "giant", "III": "giant", "IV": "subgiant", "V": "main-sequence", "VI": "subdwarf",
}  # fmt: skip
_PREFIXES = {"sd": "VI", "c": "Ia"}
_RANKS = (*SIZES, *OBJECTS)
_ORDINARY = re.compile(r"(sd|c)?([OBAFGKM])([0-9])\s*(0|Ia\+|Iab|Ia|Ib|III|II|IV|VI|V)?")
_RARE = re.compile(r"([WCRNS])([0-9])?")


class Spectrum(NamedTuple):
    letter: str  # a class, or one of OBJECTS
    grade: int | None = None
    size: str | None = None  # the Yerkes class

    def __str__(self) -> str:
        return f"{self.letter}{'' if self.grade is None else self.grade} {self.size or ''}".rstrip()

    @property
    def kind(self) -> StarKind:
        if self.size:
            return _KINDS.get(self.size, "supergiant")
        return OBJECTS.get(self.letter) or RARE_CLASSES[self.letter]

    def in_t5(self) -> "Spectrum | None":
        """Return the nearest type that T5 sector files accept. They have nothing for a nebula."""
        if self.letter in RARE_CLASSES:
            return Spectrum("O", 0, "Ia") if self.letter == "W" else Spectrum("M", 9, "III")
        if self.size in ("0", "Ia+", "Iab"):
            return self._replace(size="Ia")
        return None if self.letter == "nebula" else self

    def rank(self) -> tuple[int, int, int]:
        """TravellerMap's order, the greatest star first: by size, then class, then grade."""
        written = self.in_t5() or self
        return _RANKS.index(written.size or written.letter), CLASSES.find(written.letter), written.grade or 0


def spectrum_of(letter: str, grade: int, size: str) -> Spectrum:
    """Return the type. The rare classes have no Yerkes class, so `size` is left out for them."""
    return Spectrum(letter, grade, None if letter in RARE_CLASSES else size)


@lru_cache(maxsize=1024)
def parse_spectrum(text: str) -> Spectrum | None:
    """Read `G2 V`, `G2V`, `sdM3`, `cB3`, `C5`, `D` or `BH`. None if it is no type that we know."""
    text = text.strip()
    if text in OBJECTS:
        return Spectrum(text)
    if rare := _RARE.fullmatch(text):
        return Spectrum(rare[1], int(rare[2]) if rare[2] else None)
    if (match := _ORDINARY.fullmatch(text)) and (match[1] or match[4]):
        return Spectrum(match[2], int(match[3]), match[4] or _PREFIXES[match[1]])
    return None
