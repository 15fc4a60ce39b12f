"""Totals for a subsector, a sector or a polity, gathered a sector at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from exporters.dossier.figures import large
from exporters.dossier.parts import Fact
from pipeline import hexes
from pipeline.hexes import Position, SubsectorAt
from pipeline.model.chart import Polity, Sector
from pipeline.model.system import System
from pipeline.uwp import POSITIONS, digit_value

CHIEF_WORLDS = 5

PolityKey = tuple[str, str]  # its name and its code


class World(NamedTuple):
    people: int
    place: Position
    title: str


@dataclass
class Tally:
    """Of the systems added so far. What is unknown counts for nothing."""

    systems: int = 0
    people: int = 0
    highest_tech: int | None = None
    chief_worlds: list[World] = field(default_factory=list)  # the most populous first

    @classmethod
    def of(cls, systems: Iterable[System]) -> "Tally":
        tally = cls()
        for system in systems:
            tally.add(system)
        return tally

    def add(self, system: System) -> None:
        self.systems += 1
        if people := system.people:
            self.people += people
            self.chief_worlds.append(World(people, system.place, system.title))
            self.chief_worlds.sort(key=lambda world: (-world.people, world.place))
            del self.chief_worlds[CHIEF_WORLDS:]
            if (tech := digit_value(system.uwp[POSITIONS["tech"]])) is not None:
                self.highest_tech = max(tech, self.highest_tech or 0)

    def facts(self) -> Iterator[Fact]:
        yield Fact("Systems", f"{self.systems:,}")
        if self.people:
            yield Fact("Population", large(self.people))
        if self.highest_tech is not None:
            yield Fact("Highest tech level", str(self.highest_tech))


@dataclass
class Holdings:
    """What is charted of one polity."""

    polity: Polity  # without its hexes
    capital_name: str | None = None  # if the capital is charted
    tally: Tally = field(default_factory=Tally)
    subsectors: dict[SubsectorAt, str] = field(default_factory=dict)  # the names of those with its worlds


class Census:
    def __init__(self) -> None:
        self._holdings: dict[PolityKey, Holdings] = {}

    def add(self, sector: Sector) -> None:
        for polity in sector.polities:
            bare = Polity(polity.code, polity.name, polity.capital, polity.government, polity.colour)
            holdings = self._holdings.setdefault(key_of(polity), Holdings(bare))
            if polity.capital in sector.by_place:
                holdings.polity, holdings.capital_name = bare, sector.by_place[polity.capital].name
        for letter, systems in by_subsector(sector).items():
            for system in systems:
                if holder := sector.polity_of(system):
                    holdings = self._holdings[key_of(holder)]
                    holdings.tally.add(system)
                    holdings.subsectors[sector.at, letter] = sector.subsector_name(letter)

    def polities(self) -> list[Holdings]:
        return [
            self._holdings[key] for key in sorted(self._holdings, key=lambda key: (key[0].casefold(), key))
        ]


def key_of(polity: Polity) -> PolityKey:
    return polity.name, polity.code


def by_subsector(sector: Sector) -> dict[str, list[System]]:
    """The systems of each charted subsector, by its letter."""
    found: dict[str, list[System]] = {letter: [] for letter in sector.charted}
    for system in sector.systems:
        found[hexes.letter_of(system.place)].append(system)
    return found


def polities_among(systems: Iterable[System], sector: Sector) -> list[tuple[Polity, Tally]]:
    """The polities that hold any of these systems, those with most first."""
    found: dict[PolityKey, tuple[Polity, Tally]] = {}
    for system in systems:
        if polity := sector.polity_of(system):
            found.setdefault(key_of(polity), (polity, Tally()))[1].add(system)
    return sorted(found.values(), key=lambda each: (-each[1].systems, key_of(each[0])))
