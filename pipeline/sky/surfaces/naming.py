"""Names for what is on a surface, in the local style. No two things on one surface share a name."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from pipeline.bundled import bundled
from pipeline.dice import Dice
from pipeline.model.surface import Feature
from pipeline.sky.names import screen
from pipeline.sky.names.styles import FRONTIER, coin, styles, words
from pipeline.sky.surfaces.globe import Site
from pipeline.sky.surfaces.sphere import heart

_LONGEST_WORD = 10
_THEMED = 12  # the chief features, which a surveyor named after one thing


@cache
def _lists() -> dict[str, Any]:
    return bundled(__package__, "names.toml")


class Namer:
    """Deals names. Each purpose has its own dice, so that one more town renames nothing else."""

    def __init__(self, dice: Dice, style: str) -> None:
        self._dice = dice
        self._style = styles()[style]
        self._used: set[str] = set()

    def word(self, purpose: str, single: bool = True) -> str:
        """Return a new name in the local style: one word, unless `single` is false."""
        while True:
            word = coin(self._style, self._dice.number(f"name of a {purpose}", 2**64))
            fits = screen.fits_a_hex(word) and not (single and (" " in word or len(word) > _LONGEST_WORD))
            sayable = self._style.name == FRONTIER or screen.is_sayable(word)
            if fits and sayable and screen.is_decent(word) and self._is_new(word):
                return word

    def name(self, kind: str, word: str | None = None) -> str:
        """Return a new name for a kind of thing in names.toml, made from the word if one is given."""
        shapes = words(_lists()["shapes"][kind])
        shape = self._dice.choose(
            f"shape of a {kind}", [each for each in shapes if "{}" in each] if word else shapes
        )
        if "{}" not in shape:
            slot = shape[shape.index("{") + 1 : shape.index("}")]
            plain = self._dice.choose(f"plain name of a {kind}", words(_lists()["words"][slot]))
            if self._is_new(plain):
                return shape.format_map({slot: plain})
            shape = shapes[0]
        return shape.format(word or self.word(kind))

    def features(self, sites: Sequence[Site], theme: str | None = None) -> list[Feature]:
        """Return the sites with names. The first are named after the theme, if there is one."""
        themed = words(_lists()["themes"].get(theme, ""))
        found = []
        for rank, site in enumerate(sites):
            word = (
                themed.pop(self._dice.number("theme", len(themed)) - 1) if themed and rank < _THEMED else None
            )
            found.append(feature_of(site, self.name(site.kind, word)))
        return found

    def reserve(self, names: Iterable[str]) -> None:
        """Keep names that come from elsewhere from being dealt again."""
        self._used.update(map(screen.letters_of, names))

    def _is_new(self, word: str) -> bool:
        """Return whether no name so far is within one letter of this one, which then counts as used."""
        spellings = screen.near_spellings(word)
        if is_new := self._used.isdisjoint(spellings):
            self._used.update(spellings)
        return is_new


def feature_of(site: Site, name: str) -> Feature:
    """Return a site as a feature, with the cell that suits its label."""
    cell = heart(site.cells) if site.shape == "area" else site.cells[len(site.cells) // 2]
    return Feature(name, site.kind, tuple(site.cells), cell, site.shape)
