"""A place as a referee enters it in `[[place]]`. The dice supply whatever is not given."""

from typing import Annotated

from msgspec import Meta

from pipeline import limits
from pipeline.model.places import Crust, FacilityKind, Fluid, Life, Seasons
from pipeline.settings import Name, TomlTable

_Text = Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]
_Count = Annotated[int, Meta(ge=0, le=limits.REROLL)]
_Kelvin = Annotated[int, Meta(ge=3, le=6000)]
_People = Annotated[int, Meta(ge=0, lt=10**16)]
_Uwp = Annotated[
    str,
    Meta(
        pattern=r"^[A-HXY][0-9A-F]{2}[0-9A][0-9A-F]{2}[0-9A-HJ-NP-W]-[0-9A-HJ-NP-W]\Z",
        description='a UWP such as "H200268-A": a port (A to H, X or Y), six digits, a hyphen and one more',
    ),
]


class PlaceRerolls(TomlTable, frozen=True):
    """How many times each part of a place has been rolled again."""

    nature: _Count = 0  # its day, tilt, crust, air, seas and life
    people: _Count = 0
    name: _Count = 0
    description: _Count = 0
    secret_sites: _Count = 0
    surface: _Count = 0
    animals: _Count = 0


class AirEdit(TomlTable, frozen=True):
    pressure_bar: Annotated[float, Meta(gt=0, le=10_000)] | None = None
    gases: tuple[Name, ...] | None = None
    taint: Name | None = None
    gear: Name | None = None


class FacilityEdit(TomlTable, frozen=True):
    kind: FacilityKind
    name: Name | None = None
    people: _People | None = None


class SecretSiteEdit(TomlTable, frozen=True):
    kind: Name
    text: _Text


class PlaceEdit(TomlTable, frozen=True):
    at: str
    name: Name | None = None
    uwp: _Uwp | None = None
    people: _People | None = None
    diameter_km: Annotated[int, Meta(ge=10, le=300_000)] | None = None
    gravity_g: Annotated[float, Meta(ge=0.0001, le=100)] | None = None
    temperature_k: _Kelvin | None = None
    coldest_k: _Kelvin | None = None
    hottest_k: _Kelvin | None = None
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
    description: _Text | None = None
    note: _Text | None = None
    secret_sites: tuple[SecretSiteEdit, ...] | None = None
    secret: _Text | None = None
    hidden: bool | None = None
    reroll: _Count | PlaceRerolls | None = None

    def rerolls_of(self, part: str) -> int:
        """A bare number rerolls every part."""
        return self.reroll if isinstance(self.reroll, int) else getattr(self.reroll, part, 0)
