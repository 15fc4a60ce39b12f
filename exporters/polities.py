"""Polities as pages show them: which are the same one, and the totals of each over a whole region."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from exporters.hidden import secret_claims, tagged
from exporters.totals import Totals, by_subsector
from pipeline import hexes
from pipeline.hexes import Position, SectorAt, SubsectorAt
from pipeline.model.chart import Polity, Sector
from pipeline.model.history import PolityHistory
from pipeline.model.system import System


class PolityKey(NamedTuple):
    """On a page, the same name and code is the same polity. `Polity.id` is secret, so no page uses it."""

    name: str
    code: str


def polity_key(polity: Polity | PolityHistory) -> PolityKey:
    return PolityKey(polity.name, polity.code)


class Extent(NamedTuple):
    """Where a polity's territory lies in one sector."""

    size: int  # in hexes
    middle: Position  # one of its hexes
    top_left: Position
    bottom_right: Position


@dataclass
class PolitySummary:
    """All that is charted of one polity, without the list of its hexes."""

    polity: Polity  # hidden only if it is so in every sector
    capital_title: str | None = None  # if the capital is charted
    totals: Totals = field(default_factory=Totals)
    sectors: list[SectorAt] = field(default_factory=list)  # those that list it
    subsectors: dict[SubsectorAt, str] = field(default_factory=dict)  # the names of those with its worlds
    extents: list[Extent] = field(default_factory=list)
    secret_size: int = 0  # how many of its hexes the players do not know to be its own
    claimed: dict[Position, str] = field(default_factory=dict)  # the titles of others' worlds in those hexes

    @property
    def key(self) -> PolityKey:
        return polity_key(self.polity)

    @property
    def size(self) -> int:
        """The number of its charted hexes."""
        return sum(extent.size for extent in self.extents)

    @property
    def title(self) -> str:
        """Its name, with a tag if it is hidden."""
        return tagged(self.polity.name, self.polity.hidden)

    def add_part(self, part: Polity, sector: Sector) -> None:
        """Take in what one sector says of the polity."""
        capital = self.polity.capital or part.capital
        if part.capital in sector.by_place:
            capital, self.capital_title = part.capital, sector.by_place[part.capital].title
        government = self.polity.government or part.government
        hidden = self.polity.hidden and part.hidden
        self.polity = replace(self.polity, capital=capital, government=government, hidden=hidden)
        self.secret_size += len(part.hidden_part().hexes)
        if sector.at not in self.sectors:
            self.sectors.append(sector.at)
        if part.hexes:
            self.extents.append(_extent(part.hexes))


class PolityIndex:
    """The summaries of a region's polities. Add its sectors one at a time."""

    def __init__(self) -> None:
        self._summaries: dict[PolityKey, PolitySummary] = {}

    def __getitem__(self, key: PolityKey) -> PolitySummary:
        return self._summaries[key]

    def add(self, sector: Sector) -> None:
        for part in sector.polities:
            blank = PolitySummary(Polity(part.code, part.name, colour=part.colour, hidden=part.hidden))
            self._summaries.setdefault(blank.key, blank).add_part(part, sector)
        for position, claimants in sorted(secret_claims(sector).items()):
            for claimant in claimants:
                self[polity_key(claimant)].claimed[position] = sector.by_place[position].title
        for letter, systems in by_subsector(sector).items():
            for system in systems:
                if polity := sector.polity_of(system):
                    summary = self[polity_key(polity)]
                    summary.totals.add(system)
                    summary.subsectors[sector.at, letter] = sector.subsector_name(letter)

    def by_name(self) -> list[PolitySummary]:
        """Return the summaries in alphabetical order."""
        return sorted(self._summaries.values(), key=lambda each: (each.key.name.casefold(), each.key))


def polities_among(systems: Iterable[System], sector: Sector) -> list[tuple[Polity, Totals]]:
    """Return the polities that hold any of these systems, with their totals, the largest first."""
    found: dict[PolityKey, tuple[Polity, Totals]] = {}
    for system in systems:
        if polity := sector.polity_of(system):
            found.setdefault(polity_key(polity), (polity, Totals()))[1].add(system)
    return sorted(found.values(), key=lambda each: (-each[1].systems, polity_key(each[0])))


def _extent(positions: tuple[Position, ...]) -> Extent:
    across, down = zip(*positions, strict=True)
    mean = sum(across) // len(positions), sum(down) // len(positions)
    middle = min(positions, key=lambda position: hexes.distance(position, mean))
    return Extent(len(positions), middle, (min(across), min(down)), (max(across), max(down)))
