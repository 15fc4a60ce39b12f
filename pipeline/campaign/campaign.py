"""A campaign, read and checked: all that a chart is a function of."""

from collections.abc import Callable, Collection
from functools import cached_property
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pipeline import hexes
from pipeline.campaign.entries import PolityEntry, SectorEntry, SubsectorEntry
from pipeline.campaign.events import EnteredEvent
from pipeline.campaign.visits import EnteredVisit, VisitEntry
from pipeline.campaign.world_edits import WorldEdit
from pipeline.hexes import Position, SectorAt, SubsectorAt
from pipeline.model.chart import Label, Polity, Route, Sector
from pipeline.model.history import History
from pipeline.model.system import System
from pipeline.model.voyage import Ship, Stop
from pipeline.settings import Settings
from pipeline.sky.places.entries import PlaceEntry
from pipeline.sky.rules import Rules
from pipeline.text import slug

Edition = Literal["referee", "player"]

_NO_EDIT = WorldEdit()


class Source(Struct, frozen=True):
    """What a file supplies, moved to where the campaign puts it and cut to the hexes that it covers."""

    contents: Sector | Callable[[], Sector]  # a milieu has too many sectors to keep, so each is read again
    polities: tuple[Polity, ...]  # known without reading it again, and then without their territory
    whole: bool  # it stands for a sector, not for one subsector
    frozen: bool
    fill: bool
    has_past: bool = False  # its worlds and polities take part in history
    history: History | None = None  # from the history.json beside it

    @property
    def sector(self) -> Sector:
        return self.contents if isinstance(self.contents, Sector) else self.contents()


class Known(Struct, frozen=True):
    fields: tuple[str, ...] | None  # None is all that is not secret
    subsector: SubsectorAt | None = None
    near: Position | None = None
    within: int = 0
    listed: frozenset[Position] | None = None

    def covers(self, position: Position) -> bool:
        if self.listed is not None:
            return position in self.listed
        if self.near:
            return hexes.distance(self.near, position) <= self.within
        return hexes.subsector_of(position) == self.subsector

    def positions(self) -> set[Position]:
        if self.subsector:
            return set(hexes.sector_positions(*self.subsector))
        return set(hexes.within(self.near, self.within) if self.near else self.listed or ())


class Campaign(Struct, frozen=True, kw_only=True, dict=True):
    """Where several entries name one thing, they are merged here, the later winning fact by fact."""

    seed: str
    rules: Rules
    edition: Edition = "referee"
    charted: dict[SectorAt, str]  # the letters of each charted sector, in reading order
    own_names: tuple[str, ...] = ()
    sectors: dict[SectorAt, SectorEntry] = {}
    subsectors: dict[SubsectorAt, SubsectorEntry] = {}
    sources: dict[SubsectorAt, Source] = {}
    worlds: dict[Position, WorldEdit] = {}
    places: dict[Position, tuple[PlaceEntry, ...]] = {}  # in the files' order, not yet merged
    polities: tuple[PolityEntry, ...] = ()
    added_routes: tuple[Route, ...] = ()
    removed_routes: frozenset[tuple[str | None, Position, Position]] = frozenset()  # of one kind, or of any
    labels: tuple[Label, ...] = ()
    events: tuple[EnteredEvent, ...] = ()
    known: tuple[Known, ...] = ()
    years_ago: int = 0  # more than 0 to chart the past
    origins: dict[object, str] = {}  # the file and entry that last named each hex and polity's code
    stops: tuple[Stop, ...] = ()  # by week, and within a week in the files' order
    visits: tuple[EnteredVisit, ...] = ()
    warnings: tuple[str, ...] = ()
    inputs: tuple[Path, ...] = ()  # every file that was read to make it

    @property
    def settings(self) -> Settings:
        return self.rules.settings

    @property
    def sky_inputs(self) -> object:
        """A value that is equal only for campaigns with the same sky, whatever their entries or week."""
        calendar = replace(self.settings.calendar, week=None)
        return self.seed, self.own_names, replace(self.settings, calendar=calendar)

    @property
    def ship(self) -> Ship:
        """The campaign's `[ship]`, or else the default one."""
        return self.settings.ship or Ship(jump=self.settings.network.jump)

    @property
    def week(self) -> int:
        """The present week: the calendar's, or the last stop's, or 1."""
        if (week := self.settings.calendar.week) is not None:
            return week
        return self.stops[-1].week if self.stops else 1

    @cached_property
    def stops_made(self) -> tuple[Stop, ...]:
        """The stops up to the present week. The players have none at a hidden system."""
        made = (stop for stop in self.stops if stop.week <= self.week)
        return tuple(stop for stop in made if self.edition == "referee" or not self.is_hidden(stop.position))

    @cached_property
    def visited(self) -> frozenset[Position]:
        return frozenset(stop.position for stop in self.stops_made)

    def visit_entries(self, position: Position, week: int) -> list[VisitEntry]:
        """Return the entries for a week at a world, in the files' order."""
        return [each.entry for each in self.visits if each.covers(position, week)]

    @property
    def is_empty_beyond_sources(self) -> bool:
        return self.settings.space.beyond_sources == "empty"

    def is_left_empty(self, subsector: SubsectorAt) -> bool:
        """Return whether the sky puts nothing in a subsector: it has no source, and no entry rolls it."""
        if not self.is_empty_beyond_sources or subsector in self.sources:
            return False
        entry = self.subsectors.get(subsector)
        return not (entry and (entry.density or entry.reroll))

    def is_charted(self, position: Position) -> bool:
        return hexes.letter_of(position) in self.charted.get(hexes.sector_of(position), "")

    def is_shut_out(self, position: Position) -> bool:
        """Whether a closed edge keeps borders and links away from this hex."""
        return self.settings.region.edge == "closed" and not self.is_charted(position)

    def is_removed(self, position: Position) -> bool:
        return position in self.worlds and bool(self.worlds[position].remove)

    def is_hidden(self, position: Position) -> bool:
        """Return whether the hex has a system that only the referee sees."""
        imported, edit = self.imported(position), self.worlds.get(position)
        in_file = imported is not None and imported.hidden
        return not edit.remove and edit.facts.get("hidden", in_file) if edit else in_file

    def is_withheld(self, position: Position) -> bool:
        """Return whether the hex's system is removed or hidden, so that nothing public may lead to it."""
        return self.is_removed(position) or self.is_hidden(position)

    def imported(self, position: Position) -> System | None:
        """Return the system as its source gives it."""
        source = self.source_at(position)
        return source.sector.by_place.get(position) if source else None

    def source_at(self, position: Position) -> Source | None:
        return self.sources.get(hexes.subsector_of(position)) if self.sources else None

    def sources_in(self, at: SectorAt) -> list[Source]:
        """Return the sources of a sector's subsectors, each once."""
        found = (self.sources.get((at, letter)) for letter in hexes.LETTERS)
        return list({id(source): source for source in found if source}.values())

    def whole_source(self, at: SectorAt) -> Source | None:
        """Return the file that stands for the sector, if one does."""
        return next((source for source in self.sources_in(at) if source.whole), None)

    def rerolls_in(self, at: SectorAt) -> dict[str, int]:
        """Return the counts behind a sector's systems: those that it was frozen with, and the campaign's."""
        counts: dict[str, int] = {}
        for letter in hexes.LETTERS:
            source, subsector = self.sources.get((at, letter)), self.subsectors.get((at, letter))
            if source and source.whole:
                counts = source.sector.rerolls | counts
            elif subsector and subsector.reroll:
                counts[letter] = subsector.reroll
        for position, edit in self.worlds.items():
            if hexes.sector_of(position) == at:
                counts |= {f"{hexes.label(position)} {part}": n for part, n in edit.rerolls.items() if n}
        return dict(sorted(counts.items()))

    def edit_at(self, position: Position) -> WorldEdit:
        """Return the hex's edit, perhaps empty, without the rerolls that a frozen system already shows."""
        edit, source = self.worlds.get(position, _NO_EDIT), self.source_at(position)
        if not (source and edit.rerolls):
            return edit
        shown, label = source.sector.rerolls, hexes.label(position)
        return replace(
            edit, rerolls={part: n for part, n in edit.rerolls.items() if n != shown.get(f"{label} {part}")}
        )

    def labels_over(self, positions: Collection[Position]) -> tuple[Label, ...]:
        """Return the imported labels and the referee's own, by hex. One that is also public is not hidden."""
        if not (self.labels or self.sources):
            return ()
        subsectors = set(map(hexes.subsector_of, positions))
        imported = (
            label
            for subsector, source in self.sources.items()
            if subsector in subsectors
            for label in source.sector.labels
            if hexes.subsector_of(label.place) == subsector
        )
        inside = set(positions)
        labels = dict.fromkeys(label for label in (*imported, *self.labels) if label.place in inside)
        labels = {
            label: None for label in labels if not (label.hidden and replace(label, hidden=False) in labels)
        }
        return tuple(sorted(labels, key=lambda label: label.place))

    def slug(self, at: SectorAt) -> str:
        """Return the sector's folder: the name that the referee gave it, or else its coordinates."""
        plain = f"sector_{at[0]}_{at[1]}"
        return slug(name, plain) if at in self.sectors and (name := self.sectors[at].name) else plain
