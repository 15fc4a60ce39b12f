"""The campaign file's entries that change the sky: sectors, worlds, polities, routes, labels.

A pattern's `description` finishes the sentence "It must be ..." in an error.
"""

from typing import Annotated, Literal

from msgspec import Meta, field

from pipeline import limits
from pipeline.model.system import Climate, TravelZone
from pipeline.settings import Coordinate, Density, Name, TomlTable
from pipeline.sky.entries import BodyEdit, StarEdit

Text = Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]
Reroll = Annotated[int, Meta(ge=0, le=limits.REROLL)]
Digit = Annotated[int, Meta(ge=0, le=15)]
HighDigit = Annotated[int, Meta(ge=0, le=30)]
Code = Annotated[
    str, Meta(pattern=r"^[A-Z0-9][A-Za-z0-9]{1,3}\Z", description='2 to 4 letters or digits, such as "Lc"')
]
Uwp = Annotated[
    str,
    Meta(
        pattern=r"^[A-EX][0-9A-F]{2}[0-9A][0-9A-F]{2}[0-9A-HJ-NP-W]-[0-9A-HJ-NP-W]\Z",
        description='a UWP such as "A867949-C": a port from A to E or X, six digits, a hyphen and one more',
    ),
]
Pbg = Annotated[str, Meta(pattern=r"^[0-9][0-9A-F]{2}\Z", description='three digits, such as "503"')]
Ex = Annotated[str, Meta(pattern=r"^\([0-9A-HJ-NP-Z]{3}[-+][0-9]\)\Z", description='like "(A8C+2)"')]
Cx = Annotated[str, Meta(pattern=r"^\[[0-9A-HJ-NP-Z]{4}\]\Z", description='like "[9C5B]"')]
Nobility = Annotated[str, Meta(pattern=r"^[BcCDeEfFGH]*\Z", description="letters from BcCDeEfFGH")]
Colour = Annotated[str, Meta(pattern=r"^#[0-9A-Fa-f]{6}\Z", description='a colour such as "#3366CC"')]
Letters = Annotated[str, Meta(pattern=r"^[A-Pa-p]+\Z", description='letters from A to P, such as "ABEF"')]
TradeCode = Annotated[str, Meta(pattern=r"^[A-Za-z]{2}\Z", description='two letters, such as "Ag"')]
KnownField = Literal[
    "name", "uwp", "port", "size", "atmosphere", "hydrographics", "population", "government", "law", "tech",
    "pbg", "bases", "zone", "trade_codes", "allegiance", "routes", "bodies", "description", "note",
]  # fmt: skip


class SectorEdit(TomlTable, frozen=True):
    at: tuple[Coordinate, Coordinate] = (0, 0)
    name: Name | None = None
    subsectors: Letters | None = None
    source: str | None = None
    fill: bool | None = None
    skip_bad: bool | None = None


class SubsectorEdit(TomlTable, frozen=True):
    at: str
    name: Name | None = None
    reroll: Reroll | None = None
    density: Density | None = None
    source: str | None = None
    fill: bool | None = None
    skip_bad: bool | None = None


class Rerolls(TomlTable, frozen=True):
    """How many times each part of a system has been rolled again."""

    name: Reroll | None = None
    world: Reroll | None = None
    stars: Reroll | None = None
    bodies: Reroll | None = None
    description: Reroll | None = None
    hook: Reroll | None = None

    @classmethod
    def of_everything(cls, count: int) -> "Rerolls":
        return cls(**dict.fromkeys(cls.__struct_fields__, count))


class WorldEdit(TomlTable, frozen=True):
    hex: str
    name: Name | None = None
    uwp: Uwp | None = None
    port: Literal["A", "B", "C", "D", "E", "X"] | None = None
    size: Digit | None = None
    atmosphere: Digit | None = None
    hydrographics: Annotated[int, Meta(ge=0, le=10)] | None = None
    population: Digit | None = None
    government: Digit | None = None
    law: HighDigit | None = None
    tech: HighDigit | None = None
    pbg: Pbg | None = None
    worlds: Annotated[int, Meta(ge=1, le=limits.BODIES)] | None = None
    bases: tuple[str, ...] | None = None
    zone: TravelZone | None = None
    trade_codes: tuple[TradeCode, ...] | None = None
    remarks: tuple[Name, ...] | None = None
    allegiance: Code | None = None
    owner: str | None = None
    climate: Climate | None = None
    ix: Annotated[int, Meta(ge=-9, le=9)] | None = None
    ex: Ex | None = None
    cx: Cx | None = None
    nobility: Nobility | None = None
    stars: Annotated[tuple[Name | StarEdit, ...], Meta(max_length=limits.STARS)] | None = None
    bodies: Annotated[tuple[BodyEdit, ...], Meta(min_length=1, max_length=limits.BODIES)] | None = None
    oddities: tuple[Text, ...] | None = None
    description: Text | None = None
    hook: Text | None = None
    note: Text | None = None
    secret: Text | None = None
    reroll: Reroll | Rerolls | None = None
    hidden: bool | None = None
    remove: bool | None = None


class PolityEdit(TomlTable, frozen=True):
    code: Code
    name: Name | None = None
    capital: str | None = None
    worlds: tuple[str, ...] = ()
    government: Name | None = None
    colour: Colour | None = None
    remove: bool | None = None


class RouteEdit(TomlTable, frozen=True):
    start: str = field(name="from")
    end: str = field(name="to")
    kind: Literal["communication", "trade"] | None = None
    remove: bool = False


class LabelEdit(TomlTable, frozen=True):
    hex: str
    text: Name


class Knowledge(TomlTable, frozen=True):
    near: str | None = None
    within: Annotated[int, Meta(ge=0, le=limits.RADIUS)] | None = None
    subsector: str | None = None
    fields: tuple[KnownField, ...] | None = None


class Entries(TomlTable, frozen=True):
    """What one file holds of edits."""

    sector: tuple[SectorEdit, ...] = ()
    subsector: tuple[SubsectorEdit, ...] = ()
    world: tuple[WorldEdit, ...] = ()
    polity: tuple[PolityEdit, ...] = ()
    route: tuple[RouteEdit, ...] = ()
    label: tuple[LabelEdit, ...] = ()
    known: tuple[Knowledge, ...] = ()
