"""A campaign, read and checked: all that a chart is a function of."""

from collections.abc import Collection
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from pipeline import hexes
from pipeline.campaign.edits import KnownField, PolityEdit, Rerolls, SectorEdit, SubsectorEdit, WorldEdit
from pipeline.hexes import Position, SectorAt, SubsectorAt
from pipeline.model.chart import Label, Route, Sector
from pipeline.settings import Settings
from pipeline.sky.rules import Rules
from pipeline.text import slug

Edition = Literal["referee", "player"]


class Source(Struct, frozen=True):
    """What a file supplies, moved to where the campaign puts it and cut to its `places`."""

    sector: Sector
    whole: bool  # it stands for a sector, not for one subsector
    frozen: bool
    fill: bool


class Known(Struct, frozen=True):
    fields: tuple[KnownField, ...] | None  # None is all that is not secret
    subsector: SubsectorAt | None = None
    near: Position | None = None
    within: int = 0

    def covers(self, position: Position) -> bool:
        if self.near:
            return hexes.distance(self.near, position) <= self.within
        return hexes.subsector_of(position) == self.subsector


class Campaign(Struct, frozen=True, kw_only=True):
    """Where several entries name one thing, they are merged here, the later winning fact by fact."""

    seed: str
    rules: Rules
    edition: Edition = "referee"
    charted: dict[SectorAt, str]  # the letters of each charted sector, in reading order
    own_names: tuple[str, ...] = ()
    sectors: dict[SectorAt, SectorEdit] = {}
    subsectors: dict[SubsectorAt, SubsectorEdit] = {}
    sources: dict[SubsectorAt, Source] = {}
    worlds: dict[Position, WorldEdit] = {}
    polities: tuple[PolityEdit, ...] = ()
    added_routes: tuple[Route, ...] = ()
    removed_routes: frozenset[tuple[str | None, Position, Position]] = frozenset()  # of one kind, or of any
    labels: tuple[Label, ...] = ()
    known: tuple[Known, ...] = ()
    warnings: tuple[str, ...] = ()
    inputs: tuple[Path, ...] = ()  # every file that was read to make it

    @property
    def settings(self) -> Settings:
        return self.rules.settings

    def is_charted(self, position: Position) -> bool:
        return hexes.letter_of(position) in self.charted.get(hexes.sector_of(position), "")

    def is_shut_out(self, position: Position) -> bool:
        """Whether a closed edge keeps borders and links away from this hex."""
        return self.settings.region.edge == "closed" and not self.is_charted(position)

    def is_removed(self, position: Position) -> bool:
        return position in self.worlds and bool(self.worlds[position].remove)

    def source_at(self, position: Position) -> Source | None:
        return self.sources.get(hexes.subsector_of(position)) if self.sources else None

    def rerolls_in(self, at: SectorAt) -> dict[str, int]:
        """The counts behind a sector's systems: those that it was frozen with, and the campaign's own."""
        counts: dict[str, int] = {}
        for letter in hexes.LETTERS:
            source, subsector = self.sources.get((at, letter)), self.subsectors.get((at, letter))
            if source and source.whole:
                counts = source.sector.rerolls | counts
            elif subsector and subsector.reroll:
                counts[letter] = subsector.reroll
        for position, edit in self.worlds.items():
            if isinstance(edit.reroll, Rerolls) and hexes.sector_of(position) == at:
                parts = asdict(edit.reroll).items()
                counts |= {f"{hexes.label(position)} {part}": count for part, count in parts if count}
        return dict(sorted(counts.items()))

    def edit_at(self, position: Position) -> WorldEdit | None:
        """Without the rerolls that a frozen system already shows."""
        edit, source = self.worlds.get(position), self.source_at(position)
        if not (edit and source and isinstance(edit.reroll, Rerolls)):
            return edit
        shown, label = source.sector.rerolls, hexes.label(position)
        parts = {part: n for part, n in asdict(edit.reroll).items() if n != shown.get(f"{label} {part}")}
        return replace(edit, reroll=Rerolls(**parts))

    def labels_over(self, positions: Collection[Position]) -> tuple[Label, ...]:
        """The imported labels and the referee's own, by hex."""
        if not (self.labels or self.sources):
            return ()
        imported = (
            label
            for subsector, source in self.sources.items()
            for label in source.sector.labels
            if hexes.subsector_of(label.place) == subsector
        )
        inside = set(positions)
        labels = dict.fromkeys(label for label in (*imported, *self.labels) if label.place in inside)
        return tuple(sorted(labels, key=lambda label: label.place))

    def slug(self, at: SectorAt) -> str:
        """The sector's folder: the name that the referee gave it, or else its coordinates."""
        plain = f"sector_{at[0]}_{at[1]}"
        return slug(name, plain) if at in self.sectors and (name := self.sectors[at].name) else plain
