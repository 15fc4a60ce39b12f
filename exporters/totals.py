"""Totals for any set of systems: a subsector's, a sector's or a polity's."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Sector
from pipeline.model.system import System
from pipeline.uwp import POSITIONS, digit_value

CHIEF_WORLDS = 5


class ChiefWorld(NamedTuple):
    people: int
    position: Position
    title: str


@dataclass
class Totals:
    """The totals of the systems added so far."""

    systems: int = 0
    people: int = 0
    highest_tech: int | None = None
    chief_worlds: list[ChiefWorld] = field(default_factory=list)  # the most populous first

    @classmethod
    def of(cls, systems: Iterable[System]) -> "Totals":
        totals = cls()
        for system in systems:
            totals.add(system)
        return totals

    def add(self, system: System) -> None:
        self.systems += 1
        if people := system.people:
            self.people += people
            self.chief_worlds.append(ChiefWorld(people, system.place, system.title))
            self.chief_worlds.sort(key=lambda world: (-world.people, world.position))
            del self.chief_worlds[CHIEF_WORLDS:]
            if (tech := digit_value(system.uwp[POSITIONS["tech"]])) is not None:
                self.highest_tech = max(tech, self.highest_tech or 0)


def by_subsector(sector: Sector) -> dict[str, list[System]]:
    """Return the systems of each charted subsector, by its letter."""
    found: dict[str, list[System]] = {letter: [] for letter in sector.charted}
    for system in sector.systems:
        found[hexes.letter_of(system.place)].append(system)
    return found
