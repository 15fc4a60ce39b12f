"""The campaign file's settings, with their defaults."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from pipeline import limits
from pipeline.model.voyage import Ship
from pipeline.value_types import Week

Density = Literal["varied", "rift", "sparse", "standard", "dense"]
StarRules = Literal["mneme", "fuzion"]
WorldRules = Literal["cepheus", "classic", "mongoose", "t5"]
PoliticsLevel = Literal["none", "frontier", "balkanized", "mixed", "empires"]
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME_LENGTH)]
Coordinate = Annotated[int, Meta(ge=-limits.SECTOR_COORDINATE, le=limits.SECTOR_COORDINATE)]
_SectorCount = Annotated[int, Meta(ge=1, le=limits.SECTORS)]


class TomlTable(Struct, frozen=True, forbid_unknown_fields=True):
    """A table of a campaign file, in which an unknown key is an error."""


class RegionSettings(TomlTable, frozen=True):
    grid: tuple[_SectorCount, _SectorCount] | None = None
    edge: Literal["open", "closed"] = "open"


class SpaceSettings(TomlTable, frozen=True):
    density: Density = "varied"
    beyond_sources: Literal["rolled", "empty"] = "rolled"


class StarSettings(TomlTable, frozen=True):
    rules: StarRules = "mneme"
    companion_distance: Literal["rolled", "lower-bound"] = "rolled"
    match_world: bool = False


class WorldSettings(TomlTable, frozen=True):
    rules: WorldRules = "cepheus"
    plausible: bool = False
    zones: Literal["rolled", "all", "none"] = "rolled"


class TechSettings(TomlTable, frozen=True):
    mode: Literal["worlds", "standard", "varied", "disparate"] = "worlds"
    mneme_level: Annotated[int, Meta(ge=0, le=16)] = 14


class NameSettings(TomlTable, frozen=True):
    file: str | None = None
    sector: tuple[Coordinate, Coordinate] = (0, 0)  # where the list is dealt first


class PoliticsSettings(TomlTable, frozen=True):
    level: PoliticsLevel = "mixed"
    safe_codes: bool = False


class NetworkSettings(TomlTable, frozen=True):
    jump: Annotated[int, Meta(ge=1, le=limits.JUMP)] = 2


class TradeSettings(TomlTable, frozen=True):
    rules: Literal["btn", "cepheus", "none"] = "btn"
    trunk_class: Annotated[int, Meta(ge=6, le=15)] = 10
    fuel_stops: bool = False
    pay: Literal["by-jump", "by-parsec"] = "by-jump"  # of freight and passengers


class CalendarSettings(TomlTable, frozen=True):
    year: Annotated[int, Meta(ge=-limits.YEARS, le=limits.YEARS)] | None = None  # the present
    week: Week | None = None  # the present; without it, the last stop's


class OutputSettings(TomlTable, frozen=True):
    """The formats and themes are the exporters' to know, so the build checks those two."""

    formats: tuple[str, ...] | None = None
    theme: str = "poster"
    view: Literal["worlds", "stars", "globes"] = "worlds"
    jump_links: bool = False
    paper: Literal["a4", "letter"] = "a4"
    dpi: Annotated[int, Meta(ge=30, le=600)] = 150


class Settings(TomlTable, frozen=True):
    name: Name | None = None
    seed: Name | int | None = None
    region: RegionSettings = RegionSettings()
    space: SpaceSettings = SpaceSettings()
    stars: StarSettings = StarSettings()
    worlds: WorldSettings = WorldSettings()
    tech: TechSettings = TechSettings()
    names: NameSettings = NameSettings()
    politics: PoliticsSettings = PoliticsSettings()
    network: NetworkSettings = NetworkSettings()
    trade: TradeSettings = TradeSettings()
    calendar: CalendarSettings = CalendarSettings()
    ship: Ship | None = None
    output: OutputSettings = OutputSettings()
    tables: dict[str, dict[str, str | int]] = {}
