"""Where each note lies in the vault."""

import re
import unicodedata
from functools import lru_cache
from itertools import count

from exporters.polities import PolityKey
from pipeline import hexes
from pipeline.hexes import Position, SectorAt
from pipeline.model.chart import Polity, Region, Sector
from pipeline.model.places import Place
from pipeline.model.system import System

HOME, KEY, OVERVIEW = "Home.md", "Key to the UWP.md", "Images/Overview.svg"
VOYAGE = "Voyage.md"

_NAME_BYTES = 60
_REMEMBERED_SECTORS = 100  # three rows of the widest square region


class NotePaths:
    """The paths of a region's notes. Each has a hex, a letter or a number, so that none clash."""

    def __init__(self, region: Region) -> None:
        self._region = region
        self._current: tuple[SectorAt, dict[Position, str | None]] | None = None
        self._elsewhere = lru_cache(_REMEMBERED_SECTORS)(lambda at: _names(region.load(at)))
        self._polities: dict[PolityKey, str] = {}
        self._taken: set[str] = set()

    def set_current(self, sector: Sector) -> None:
        """Note the sector whose notes are being written, so that it is not loaded again."""
        self._current = sector.at, _names(sector)

    def name(self, position: Position) -> str | None:
        return self._names_near(position).get(position)

    def world(self, position: Position) -> str | None:
        """Return the path of a world's note, or None if the region has no system there."""
        if position not in self._names_near(position):
            return None
        folder = self._region.slugs[hexes.sector_of(position)]
        return f"Worlds/{folder}/{_stem(self.name(position), hexes.label(position))}.md"

    def subsector(self, at: SectorAt, letter: str, name: str) -> str:
        return f"Subsectors/{self._region.slugs[at]}/{_stem(name, letter)}.md"

    def sector(self, sector: Sector) -> str:
        return f"Sectors/{_stem(sector.name, coordinates(sector.at))}.md"

    def history(self, at: SectorAt) -> str:
        return f"History/{self._region.slugs[at]}.md"

    def polity(self, polity: Polity | PolityKey) -> str:
        if (key := PolityKey(polity.name, polity.code)) not in self._polities:
            stem = _stem(polity.name, f"({_stem(polity.code)})")
            spare = (f"{stem} {number}" if number > 1 else stem for number in count(1))
            free = next(each for each in spare if _folded(each) not in self._taken)
            self._taken.add(_folded(free))
            self._polities[key] = f"Polities/{free}.md"
        return self._polities[key]

    def place(self, system: System, place: Place) -> str:
        folder = self._region.slugs[hexes.sector_of(system.place)]
        return f"Places/{folder}/{_stem(place.name or system.name, f'{system.hex} {place.id}')}.md"

    def image(self, at: SectorAt, stem: str, suffix: str = "svg") -> str:
        return f"Images/{self._region.slugs[at]}/{stem}.{suffix}"

    def _names_near(self, position: Position) -> dict[Position, str | None]:
        at = hexes.sector_of(position)
        if self._current and self._current[0] == at:
            return self._current[1]
        return self._elsewhere(at) if at in self._region.slugs else {}


def coordinates(at: SectorAt) -> str:
    return f"{at[0]},{at[1]}"


def code_as_stem(polity: Polity) -> str:
    """Return a polity's code as part of a file's name, the same on a disk that ignores case."""
    return _stem(polity.code).upper()


def _names(sector: Sector) -> dict[Position, str | None]:
    return {system.place: system.name for system in sector.systems}


@lru_cache(maxsize=2048)
def _stem(name: str | None, suffix: str = "") -> str:
    """Return a name as a file's stem, with its capitals and spaces, since Obsidian shows it as the title.

    It has no dot, so with a suffix it is never the name of a Windows device.
    """
    words = re.findall(r"\w+(?:['’-]\w+)*", unicodedata.normalize("NFKC", name or ""))
    return f"{' '.join(words).encode()[:_NAME_BYTES].decode(errors='ignore').strip()} {suffix}".strip()


def _folded(stem: str) -> str:
    return stem.upper().casefold()
