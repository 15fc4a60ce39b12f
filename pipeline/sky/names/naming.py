"""Every name in the sky, as a function of the seed and the position alone."""

from collections.abc import Callable, Container, Iterator
from functools import lru_cache
from itertools import count, islice

from pipeline import hexes, limits
from pipeline.dice import DiceBox
from pipeline.hexes import Position, SectorAt
from pipeline.sky.names import polities, screen
from pipeline.sky.names.styles import FRONTIER, Provinces, coin, draws

POLITY_CODES: tuple[str, ...] = polities.CODES

_CACHED_SECTORS = 16
_TRIES_IN_STYLE = 8
_PREFIX = 4  # no two rolled names of a subsector share this many first letters
_SECTOR_WORDS = ("Reach", "Deep", "Verge", "Marches", "Expanse", "Span", "Gulf", "Drift")
_SUBSECTOR_WORDS = ("Reach", "Gap", "Shoals", "Narrows", "Arm", "Cross", "Bight", "Fringe", *[""] * 16)


class Names:
    """Names worlds, subsectors, sectors and polities.

    `own` is the campaign's list of names, which is dealt to systems outwards from the `home` sector.
    `is_rolled` says whether the unedited sky has a system at a hex.
    """

    def __init__(
        self,
        box: DiceBox,
        own: tuple[str, ...],
        is_rolled: Callable[[Position], bool],
        home: SectorAt = (0, 0),
    ) -> None:
        self._home = home
        self._box = box
        self._is_rolled = is_rolled
        self._own: dict[str, str] = {}
        for name in own:
            self._own.setdefault(name.casefold(), name)
        self._provinces = Provinces(box)
        self._worlds = lru_cache(_CACHED_SECTORS)(self._start_deal)
        self._subsectors = lru_cache(_CACHED_SECTORS)(self._deal_subsectors)

    def world(self, position: Position) -> str:
        """Return the name of any hex, empty or not. No other hex of its sector has it."""
        names, rounds = self._worlds(hexes.sector_of(position))
        while position not in names:
            names |= next(rounds)
        return names[position]

    def rerolled(self, position: Position, reroll: int, taken: Container[str]) -> str:
        """Return another name in the local style, which is neither used in the sector nor in `taken`."""
        dealt = {self.world(each).casefold() for each in hexes.sector_positions(hexes.sector_of(position))}

        def is_free(name: str) -> bool:
            return not (name.casefold() in dealt or name.casefold() in taken or name in taken)

        return self._find(draws(self._box.dice("name", position, reroll)), position, is_free)

    def sector(self, at: SectorAt) -> str:
        centre = hexes.middle_of(at)
        return self._find_region(draws(self._box.dice("sector-name", at)), centre, _SECTOR_WORDS, ())

    def subsector(self, at: SectorAt, letter: str) -> str:
        return self._subsectors(at)[letter]

    def polity(self, capital: Position, code: str, government: int) -> tuple[str, str]:
        """Return a name, such as `Lantern Compact` for the code `Lc`, and the form of government."""
        dice = self._box.dice("polity-name", capital)
        return polities.name_polity(dice, self._provinces.native(capital), code, government, self._own)

    def _find(self, numbers: Iterator[int], position: Position, is_free: Callable[[str], bool]) -> str:
        """Return the first name drawn in one of the hex's styles that is free and passes the screen."""
        while True:
            # Keeping to one style for a while stops a style that is often refused from growing rare.
            style = self._provinces.spoken(position, next(numbers))
            for number in islice(numbers, _TRIES_IN_STYLE):
                name = coin(style, number)
                if (
                    screen.fits_a_hex(name)
                    and is_free(name)
                    # English compounds such as Northcliff are easier to say than their spelling suggests.
                    and (style.name == FRONTIER or screen.is_sayable(name))
                    and screen.is_decent(name)
                ):
                    return name

    def _find_region(
        self, numbers: Iterator[int], centre: Position, endings: tuple[str, ...], prefixes: Container[str]
    ) -> str:
        """Return a sector's or subsector's name: a word whose prefix is unused, and one of `endings`."""
        ending = endings[next(numbers) % len(endings)]

        def is_free(word: str) -> bool:
            name = f"{word} {ending}".rstrip()
            unused = " " not in word and word[:_PREFIX] not in prefixes
            return unused and screen.fits_a_hex(name) and screen.is_decent(name)

        return f"{self._find(numbers, centre, is_free)} {ending}".rstrip()

    def _deal_subsectors(self, at: SectorAt) -> dict[str, str]:
        names = {}
        numbers = draws(self._box.dice("subsector-names", at))
        prefixes = {self.sector(at)[:_PREFIX]}
        for letter in hexes.LETTERS:
            left, top = hexes.subsector_origin(at, letter)
            centre = left + hexes.SUBSECTOR_COLUMNS // 2, top + hexes.SUBSECTOR_ROWS // 2
            names[letter] = self._find_region(numbers, centre, _SUBSECTOR_WORDS, prefixes)
            prefixes.add(names[letter][:_PREFIX])
        return names

    def _start_deal(self, at: SectorAt) -> tuple[dict[Position, str], Iterator[dict[Position, str]]]:
        """Return a sector's names so far, and an iterator of the rest, to be rolled only when needed."""
        if not (own := self._own_names_left(at)):
            return {}, self._deal_worlds(at)
        names = {
            position: name for subsector in self._deal_worlds(at) for position, name in subsector.items()
        }
        self._deal_own(own, names)
        return names, iter(())

    def _deal_worlds(self, at: SectorAt) -> Iterator[dict[Position, str]]:
        """Yield the names of one subsector after another, each avoiding the names of those before."""
        numbers = draws(self._box.dice("world-names", at))
        prefixes: set[str] = set()
        given: set[str] = set()
        spellings: list[str] = []

        def is_free(name: str) -> bool:
            nonlocal spellings
            return name[:_PREFIX] not in prefixes and given.isdisjoint(
                spellings := screen.near_spellings(name)
            )

        for letter in hexes.LETTERS:
            names = {}
            prefixes.clear()
            for position in hexes.sector_positions(at, letter):
                name = names[position] = self._find(numbers, position, is_free)
                prefixes.add(name[:_PREFIX])
                given.update(spellings)
            yield names

    def _own_names_left(self, at: SectorAt) -> list[tuple[str, str]]:
        """Return what is left of the campaign's list after each system of the sectors nearer home."""
        used = 0
        for sector in islice(_outwards(self._home), limits.SECTORS):
            if sector == at or used >= len(self._own):
                return list(islice(self._own.items(), used, None))
            used += sum(map(self._is_rolled, hexes.sector_positions(sector)))
        return []

    def _deal_own(self, own: list[tuple[str, str]], names: dict[Position, str]) -> None:
        """Put the campaign's names into `names`, so that each one changes the name of one system only."""
        rolled = [position for position in names if self._is_rolled(position)]
        rolled.sort(key=lambda position: self._box.dice("own-name", position).number("turn", 2**64))
        waiting = dict.fromkeys(rolled)
        holders = {name.casefold(): position for position, name in names.items()}
        for folded, name in own:
            if not waiting:
                return
            # A system that rolled this very name keeps it. An empty hex that rolled it swaps.
            holder = holders.get(folded)
            position = holder if holder in waiting else next(iter(waiting))
            displaced = names[position]
            del waiting[position], holders[displaced.casefold()]
            if holder is not None and holder != position:
                names[holder] = displaced
                holders[displaced.casefold()] = holder
            names[position] = name


def _outwards(home: SectorAt) -> Iterator[SectorAt]:
    """Yield ring after ring of sectors, each starting with those that a larger `region.grid` would add."""
    for ring in count():
        span = range(-ring, ring + 1)
        steps = [(dx, dy) for dy in span for dx in span if ring in (abs(dx), abs(dy))]
        yield from ((home[0] + dx, home[1] + dy) for dx, dy in sorted(steps, key=lambda step: min(step) < 0))
