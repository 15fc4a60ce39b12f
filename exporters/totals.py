"""Totals for any set of systems: a subsector's, a sector's or a polity's."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Sector
from pipeline.model.system import System

CHIEF_WORLDS = 5


class ChiefWorld(NamedTuple):
    people: int
    position: Position
    title: str
    people_known: bool  # if not, `people` is the fewest that there can be


@dataclass
class Totals:
    """The totals of the systems added so far."""

    systems: int = 0
    people: int = 0
    people_known: bool = True  # if not, `people` is the fewest that there can be
    highest_tech: int | None = None  # of the worlds that are not known to be empty
    tech_known: bool = True  # if not, one of those worlds may have a higher level
    chief_worlds: list[ChiefWorld] = field(default_factory=list)  # the most populous first

    @classmethod
    def of(cls, systems: Iterable[System]) -> "Totals":
        totals = cls()
        for system in systems:
            totals.add(system)
        return totals

    def add(self, system: System) -> None:
        self.systems += 1
        if system.people == 0:
            return
        self.people += system.fewest_people
        self.people_known &= system.people is not None
        if system.fewest_people:
            self.chief_worlds.append(
                ChiefWorld(system.fewest_people, system.place, system.title, system.people is not None)
            )
            self.chief_worlds.sort(key=lambda world: (-world.people, world.position))
            del self.chief_worlds[CHIEF_WORLDS:]
        if (tech := system.digit("tech")) is None:
            self.tech_known = False
        else:
            self.highest_tech = max(tech, self.highest_tech or 0)


def by_subsector(sector: Sector) -> dict[str, list[System]]:
    """Return the systems of each charted subsector, by its letter."""
    found: dict[str, list[System]] = {letter: [] for letter in sector.charted}
    for system in sector.systems:
        found[hexes.letter_of(system.place)].append(system)
    return found
