"""A place as a referee enters it in `[[place]]`. The dice supply whatever is not given."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from msgspec import Meta
from msgspec.structs import asdict, replace

from pipeline.model.places import Crust, FacilityKind, Fluid, Life, Seasons
from pipeline.settings import Name, TomlTable
from pipeline.sky.entries import Diameter, Kelvin
from pipeline.sky.surfaces.entries import SurfaceEdits
from pipeline.value_types import PlaceUwp, Reroll, Text

_People = Annotated[int, Meta(ge=0, le=10**15)]


class PlaceRerolls(TomlTable, frozen=True):
    """How many times each part of a place has been rolled again."""

    nature: Reroll | None = None  # its day, tilt, crust, air, seas and life
    people: Reroll | None = None
    name: Reroll | None = None
    description: Reroll | None = None
    secret_sites: Reroll | None = None
    surface: Reroll | None = None
    animals: Reroll | None = None


class AirEdit(TomlTable, frozen=True):
    pressure_bar: Annotated[float, Meta(ge=1e-6, le=10_000)] | None = None
    gases: tuple[Name, ...] | None = None
    taint: Name | None = None
    gear: Name | None = None


class FacilityEdit(TomlTable, frozen=True):
    kind: FacilityKind
    name: Name | None = None
    people: _People | None = None


class SecretSiteEdit(TomlTable, frozen=True):
    kind: Name
    text: Text


class PlaceEdit(SurfaceEdits, frozen=True, kw_only=True):
    at: str
    name: Name | None = None
    uwp: PlaceUwp | None = None
    people: _People | None = None
    diameter_km: Diameter | None = None
    gravity_g: Annotated[float, Meta(ge=0.0001, le=100)] | None = None
    temperature_k: Kelvin | None = None
    coldest_k: Kelvin | None = None
    hottest_k: Kelvin | None = None
    locked: bool | None = None
    day_hours: Annotated[float, Meta(ge=0.1, le=1e6)] | None = None
    tilt_degrees: Annotated[int, Meta(ge=0, le=180)] | None = None
    seasons: Seasons | None = None
    crust: Crust | None = None
    colour: Name | None = None
    air: AirEdit | None = None
    fluid: Fluid | None = None
    life: Life | None = None
    facilities: tuple[FacilityEdit, ...] | None = None
    description: Text | None = None
    note: Text | None = None
    secret_sites: tuple[SecretSiteEdit, ...] | None = None
    secret: Text | None = None
    hidden: bool | None = None
    reroll: Reroll | PlaceRerolls | None = None

    @property
    def edits_surface(self) -> bool:
        return bool(self.feature or self.settlement or self.nation)

    @property
    def housed(self) -> int:
        """The people that its facilities are given."""
        return sum(each.people or 0 for each in self.facilities or ())

    @property
    def body_facts(self) -> set[str]:
        """The facts of the place's body or moon that this edit may change."""
        resizes = self.uwp or self.diameter_km or self.gravity_g
        facts = {
            "name": self.name,
            "temperature_k": self.temperature_k,
            "mass": resizes,
            "diameter_km": resizes,
        }
        return {fact for fact, given in facts.items() if given}

    def rerolls_of(self, part: str) -> int:
        """Return the count for one part. A bare number rerolls every part."""
        return self.reroll if isinstance(self.reroll, int) else getattr(self.reroll, part, None) or 0

    def keeps_lock(self, is_locked: bool) -> bool:
        """Return whether a place ends up locked. One that is given a day of its own is not."""
        return is_locked and not self.day_hours if self.locked is None else self.locked


class PlaceEntry(NamedTuple):
    """An edit, with what it names and where it was written."""

    id: str  # empty for the main world, until the system's bodies are known
    origin: str  # the file and the entry, for errors
    edit: PlaceEdit


NO_ENTRY = PlaceEntry("", "", PlaceEdit(at=""))


def entries_by_id(entries: Sequence[PlaceEntry], main_id: str) -> dict[str, PlaceEntry]:
    """Return one entry for each place. For each fact the later wins, and edits of a surface add up."""
    merged: dict[str, PlaceEntry] = {}
    for id_, origin, edit in entries:
        id_ = id_ or main_id
        if earlier := merged.get(id_):
            origin, edit = f"{earlier.origin} and {origin}", _combined(earlier.edit, edit)
        merged[id_] = PlaceEntry(id_, origin, edit)
    return merged


def _combined(earlier: PlaceEdit, later: PlaceEdit) -> PlaceEdit:
    given: dict[str, Any] = {key: value for key, value in asdict(later).items() if value is not None}
    given |= {key: getattr(earlier, key) + given[key] for key in SurfaceEdits.__struct_fields__}
    if isinstance(later.reroll, PlaceRerolls):
        counts = asdict(later.reroll).items()
        given["reroll"] = PlaceRerolls(
            **{part: earlier.rerolls_of(part) if n is None else n for part, n in counts}
        )
    return replace(earlier, **given)
