"""The shapes of a campaign file's entries, as they are typed."""

from typing import Annotated, Any, Literal

from msgspec import Meta, defstruct, field

from pipeline import hexes, limits
from pipeline.campaign.visits import VisitEntry
from pipeline.facts.table import KNOWN_FIELDS, REROLL_PARTS, WORLD_FACTS
from pipeline.hexes import Position
from pipeline.model.history import Stance
from pipeline.settings import Coordinate, Density, Name, TomlTable
from pipeline.sky.places.entries import PlaceEdit
from pipeline.value_types import Code, Colour, Letters, Reroll, Text, Week, YearsAgo

# The fact that each key of a [[world]] entry sets. The key `tech` is the UWP's digit, not the tech era.
WORLD_KEYS = {
    "tech" if fact.name == "tech_level" else fact.name: fact for fact in WORLD_FACTS if fact.entered_as
}


def _table(name: str, required: dict[str, Any], optional: dict[str, Any]) -> Any:
    keys: list[Any] = [*required.items(), *((key, kind | None, None) for key, kind in optional.items())]
    return defstruct(name, keys, bases=(TomlTable,), module=__name__, frozen=True)


# These three follow from the table of facts.
RerollCounts: Any = _table("RerollCounts", {}, dict.fromkeys(REROLL_PARTS, Reroll))
WorldEntry: Any = _table(
    "WorldEntry",
    {"hex": str},
    {key: fact.entered_as for key, fact in WORLD_KEYS.items()}
    | {"reroll": Reroll | RerollCounts, "remove": bool},
)
KnownField: Any = Literal[KNOWN_FIELDS]


class SourceKeys(TomlTable, frozen=True, kw_only=True):
    """The keys that go with any `source`."""

    fill: bool | None = None
    history: bool | None = None
    skip_bad: bool | None = None
    base_letters: dict[str, str] | str | None = None


class _OneFileKeys(SourceKeys, frozen=True, kw_only=True):
    """The keys that go with a `source` that is one sector file, and not a milieu."""

    columns: tuple[str, ...] | str | None = None
    sheet: str | None = None


class SectorEntry(_OneFileKeys, frozen=True):
    at: tuple[Coordinate, Coordinate] = (0, 0)
    name: Name | None = None
    subsectors: Letters | None = None
    source: str | None = None


class MilieuEntry(SourceKeys, frozen=True):
    source: str
    sectors: Annotated[tuple[Name, ...], Meta(min_length=1)] | None = None
    neighbours: Annotated[int, Meta(ge=0, le=limits.RADIUS)] = 0


class SubsectorEntry(_OneFileKeys, frozen=True):
    at: str
    name: Name | None = None
    reroll: Reroll | None = None
    density: Density | None = None
    source: str | None = None


class PolityEntry(TomlTable, frozen=True):
    code: Code
    name: Name | None = None
    capital: str | None = None
    worlds: tuple[str, ...] = ()
    government: Name | None = None
    colour: Colour | None = None
    hidden: bool | None = None
    remove: bool | None = None
    note: Text | None = None
    secret: Text | None = None
    ruler: Name | None = None
    aims: tuple[Text, ...] | None = None
    founded: YearsAgo | None = None
    relations: dict[str, Stance] | None = None
    contested: tuple[str, ...] | None = None
    history: bool | None = None
    reroll: Reroll | None = None


class EventEntry(TomlTable, frozen=True):
    text: Text
    week: Week | None = None
    years_ago: YearsAgo | None = None
    hex: str | None = None
    polity: Code | None = None
    joins: Code | None = None  # the polity that the hex's world then joins, or Na
    secret: Text | None = None
    hidden: bool = False


class RouteEntry(TomlTable, frozen=True):
    start: str = field(name="from")
    end: str = field(name="to")
    kind: Literal["communication", "trade"] | None = None
    hidden: bool = False
    remove: bool = False


class LabelEntry(TomlTable, frozen=True):
    hex: str
    text: Name
    hidden: bool = False


class StopEntry(TomlTable, frozen=True):
    week: Week
    hex: str
    note: Text | None = None
    secret: Text | None = None


class KnownEntry(TomlTable, frozen=True):
    near: str | None = None
    within: Annotated[int, Meta(ge=0, le=limits.RADIUS)] | None = None
    subsector: str | None = None
    hexes: tuple[str, ...] | None = None
    fields: tuple[KnownField, ...] | None = None


class Entries(TomlTable, frozen=True):
    """The entries of one file."""

    sector: tuple[SectorEntry, ...] = ()
    subsector: tuple[SubsectorEntry, ...] = ()
    world: tuple[WorldEntry, ...] = ()
    place: tuple[PlaceEdit, ...] = ()
    polity: tuple[PolityEntry, ...] = ()
    route: tuple[RouteEntry, ...] = ()
    label: tuple[LabelEntry, ...] = ()
    event: tuple[EventEntry, ...] = ()
    known: tuple[KnownEntry, ...] = ()
    milieu: tuple[MilieuEntry, ...] = ()
    stop: tuple[StopEntry, ...] = ()
    visit: tuple[VisitEntry, ...] = ()


def split_place(address: str) -> tuple[Position, str]:
    """Return the hex and the body of a place's `at`, such as `0304/d2`. Raises InputError."""
    world, _, body = address.partition("/")
    return hexes.parse_position(world.strip()), body.strip().lower()
