"""A campaign's sectors: read from the store, patched where an entry has changed, or charted afresh."""

from collections.abc import Iterable, Sequence, Set
from functools import partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pipeline.campaign.campaign import Campaign
from pipeline.charting import Cartographer
from pipeline.hexes import Position, SectorAt
from pipeline.model.chart import Need, Sector
from pipeline.model.system import System
from pipeline.model.visit import NearVisit
from pipeline.reach import SortedInputs
from pipeline.secrecy.redaction import fields_known
from pipeline.visits.near_ship import sectors_near_ship, visits_near_ship
from sectorsmith.cache.store import Digest, Store, digest_of
from sectorsmith.workers import in_processes

SectorArea = tuple[SectorAt, str]  # a sector and the letters to chart

# These are most of a chart's cost. Each system's are stored apart, so that they outlast a change next door.
DEPTH: frozenset[Need] = frozenset({"places", "surfaces"})
# These change every game night, so they are added to a stored chart and are no part of it.
_PRESENT: frozenset[Need] = frozenset({"voyage", "visits"})
_SURFACES_WORTH_A_PROCESS = 20


class ChartSources(Struct, frozen=True):
    """What a chart was made from."""

    looked_at: list[SectorAt]  # the sectors in which any hex was read
    shared: Digest  # of all that more than one of its systems may follow from
    entries: dict[Position, Digest]  # of each hex's own entries
    voyage: Digest | None  # of the week and the log, if the build shows them
    visits: Digest | None  # near the ship: names them in the store


class SavedChart(Struct, frozen=True):
    """Where a sector is in the store."""

    sources: ChartSources
    shallow: Digest  # the sector without its depth, the voyage or the visits
    deep: list[Digest] = []  # each of its systems with them, if the build has any

    @property
    def digest(self) -> Digest:
        return digest_of(self.shallow, self.deep)


class ChartInputs(NamedTuple):
    """Digests of a campaign, as `SortedInputs` sorts it."""

    anywhere: Digest
    for_depth: Digest
    nearby: dict[SectorAt, Digest]
    entries: dict[SectorAt, dict[Position, Digest]]
    voyage: Digest | None
    visits: dict[SectorAt, Digest]  # of every input, since news and jobs come from afar

    @classmethod
    def of(cls, campaign: Campaign, needs: Set[Need]) -> "ChartInputs":
        inputs = SortedInputs(campaign)
        for_depth = digest_of(sorted(needs), inputs.for_depth, [*map(digest_of, inputs.imports())])
        anywhere = digest_of(for_depth, inputs.anywhere)
        near_ship = sectors_near_ship(campaign) if "visits" in needs else ()
        return cls(
            anywhere,
            for_depth,
            {at: digest_of(each) for at, each in inputs.nearby.items()},
            {at: {key: digest_of(each[key]) for key in each} for at, each in inputs.entries.items()},
            digest_of(inputs.present) if "voyage" in needs else None,
            dict.fromkeys(near_ship, digest_of(anywhere, inputs.present, inputs.nearby, inputs.entries)),
        )

    def sources(self, area: SectorArea, looked_at: Iterable[SectorAt]) -> ChartSources:
        """Return what the area's chart is made from now, if it reads the same sectors as it did."""
        looked_at = sorted(looked_at)
        shared = digest_of(area, self.anywhere, [self.nearby.get(at) for at in looked_at])
        entries, visits = self.entries.get(area[0], {}), self.visits.get(area[0])
        return ChartSources(looked_at, shared, entries, self.voyage, visits)

    def still_hold(self, area: SectorArea, saved: SavedChart) -> bool:
        return saved.sources == self.sources(area, saved.sources.looked_at)


class Charts(NamedTuple):
    """Gives the sectors of one campaign, with as little work as the store allows."""

    cartographer: Cartographer
    inputs: ChartInputs
    needs: Set[Need]
    store: Store
    processes: int = 1

    def sector(self, area: SectorArea, saved: SavedChart | None) -> tuple[Sector, SavedChart]:
        """Return the area's chart, and where it now is in the store. `saved` is where an earlier one is."""
        sector, saved = (saved and self._patched(area, saved)) or self._charted(area)
        sector = self._with_present(sector, saved.sources)
        if self.needs.isdisjoint(DEPTH):
            return sector, saved
        names = {each.place: self._depth_digest(each, saved.sources) for each in sector.systems}
        return replace(sector, systems=self._deep(names)), replace(saved, deep=[*names.values()])

    def _patched(self, area: SectorArea, saved: SavedChart) -> tuple[Sector, SavedChart] | None:
        """Return the saved chart with its edited systems made again, unless an edit reaches further."""
        old, new = saved.sources, self.inputs.sources(area, saved.sources.looked_at)
        if old.shared != new.shared or not (sector := self.store.read(saved.shallow, Sector)):
            return None
        if old.entries == new.entries:
            return sector, replace(saved, sources=new)
        edited = [at for at in sector.by_place if old.entries.get(at) != new.entries.get(at)]
        remade = {each.place: each for each in self.cartographer.systems(edited, self.needs - DEPTH)}
        sector = replace(sector, systems=tuple((sector.by_place | remade).values()))
        return sector, SavedChart(new, self.store.add(sector))

    def _charted(self, area: SectorArea) -> tuple[Sector, SavedChart]:
        sector = self.cartographer.sector(*area, self.needs - DEPTH - _PRESENT)
        sources = self.inputs.sources(area, {area[0], *self.cartographer.space.sectors_looked_at()})
        return sector, SavedChart(sources, self.store.add(sector))

    def _with_present(self, sector: Sector, sources: ChartSources) -> Sector:
        if sources.voyage:
            sector = replace(sector, voyage=self.cartographer.chart((), ["voyage"]).voyage)
        if not sources.visits:
            return sector
        visits = self.store.read(sources.visits, tuple[NearVisit, ...])
        if visits is None:
            self.store.write(sources.visits, visits := visits_near_ship(self.cartographer))
        return replace(sector, visits=visits)

    def _depth_digest(self, system: System, sources: ChartSources) -> Digest:
        """Return a digest of all that a system's places and surfaces are made from.

        The players' copy of the system may lack its name, and does not say whether they have its maps.
        """
        at, campaign = system.place, self.cartographer.campaign
        known = sorted(fields_known(campaign, at)) if campaign.edition == "player" else None
        name = self.cartographer.space.name(at)
        return digest_of(self.inputs.for_depth, system, sources.entries.get(at), name, known)

    def _deep(self, names: dict[Position, Digest]) -> tuple[System, ...]:
        """Return the systems with their depth, rolling those that the store lacks."""
        systems = {at: self.store.read(name, System) for at, name in names.items()}
        for system in self._rolled([at for at, system in systems.items() if not system]):
            self.store.write(names[system.place], system)
            systems[system.place] = system
        return tuple(systems.values())

    def _rolled(self, positions: Sequence[Position]) -> Iterable[System]:
        count = min(self.processes, len(positions) // _SURFACES_WORTH_A_PROCESS)
        if count < 2 or "surfaces" not in self.needs:
            return self.cartographer.systems(positions, self.needs)
        work = partial(_systems_at, self.cartographer.campaign, self.needs)
        shares = [positions[first::count] for first in range(count)]
        return (system for share in in_processes(work, shares, count) for system in share)


def _systems_at(campaign: Campaign, needs: Set[Need], positions: Sequence[Position]) -> tuple[System, ...]:
    return Cartographer(campaign).systems(positions, needs)
