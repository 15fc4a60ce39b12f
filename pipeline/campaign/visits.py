"""The referee's [[visit]] entries: their own lots, patrons, ships and rumours at a world."""

from collections.abc import Collection
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from pipeline import hexes, limits
from pipeline.errors import InputError, blamed_on
from pipeline.hexes import Position
from pipeline.model.market import not_a_good
from pipeline.settings import Name, TomlTable
from pipeline.value_types import Text, Upp, Week

RolledPart = Literal["lots", "patrons", "ships", "rumours"]
DIE_FACES = 6

_Tons = Annotated[int, Meta(ge=0, le=limits.TONS)]


class LotEntry(TomlTable, frozen=True):
    good: Name
    tons: _Tons


class PatronEntry(TomlTable, frozen=True):
    name: Name
    job: Text
    role: Name | None = None
    pay: Annotated[int, Meta(ge=0, le=limits.CREDITS)] | None = None
    needs: Text | None = None
    outcomes: tuple[Text, ...] = ()
    upp: Upp | None = None
    age: Annotated[int, Meta(ge=1, le=limits.YEARS)] | None = None
    skills: tuple[Name, ...] = ()
    manner: Text | None = None
    hidden: bool = False


class VesselEntry(TomlTable, frozen=True):
    name: Name
    kind: Name
    tons: _Tons | None = None
    start: str | None = field(name="from", default=None)
    end: str | None = field(name="to", default=None)
    in_space: bool = False
    captain: Name | None = None
    flag: Name | None = None
    cargo: Name | None = None
    doing: Text | None = None
    hidden: bool = False


class RumourEntry(TomlTable, frozen=True):
    text: Text
    true: bool = False
    behind: Text | None = None
    hidden: bool = False


class VisitEntry(TomlTable, frozen=True):
    hex: str
    week: Week
    until: Week | None = None
    without: tuple[RolledPart, ...] = ()
    lot: tuple[LotEntry, ...] = ()
    patron: tuple[PatronEntry, ...] = ()
    ship: tuple[VesselEntry, ...] = ()
    rumour: tuple[RumourEntry, ...] = ()


class EnteredVisit(Struct, frozen=True):
    position: Position
    entry: VisitEntry

    def covers(self, position: Position, week: int) -> bool:
        first, last = self.entry.week, self.entry.until
        return position == self.position and first <= week <= (first if last is None else last)


def entered_visit(entry: VisitEntry, goods: Collection[str]) -> EnteredVisit:
    """Return the entry with its hex read, and its goods spelt as the tables do. Raises InputError."""
    if entry.until is not None and entry.until < entry.week:
        raise InputError(f"until: week {entry.until} comes before week {entry.week}.")
    for number, patron in enumerate(entry.patron, 1):
        if patron.outcomes and DIE_FACES % len(patron.outcomes):
            raise InputError(
                f"patron[{number}].outcomes: {len(patron.outcomes)} cannot share a die. Give 1, 2, 3 or 6."
            )
    for number, ship in enumerate(entry.ship, 1):
        for key, end in (("from", ship.start), ("to", ship.end)):
            if end is not None:
                with blamed_on(f"ship[{number}].{key}"):
                    hexes.parse_position(end)
    lots = tuple(_with_known_good(lot, number, goods) for number, lot in enumerate(entry.lot, 1))
    with blamed_on("hex"):
        return EnteredVisit(hexes.parse_position(entry.hex), replace(entry, lot=lots))


def _with_known_good(lot: LotEntry, number: int, goods: Collection[str]) -> LotEntry:
    for good in goods:
        if good.casefold() == lot.good.strip().casefold():
            return replace(lot, good=good)
    raise InputError(f"lot[{number}].good: {not_a_good(lot.good, goods)}")
