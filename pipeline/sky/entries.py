"""Stars and bodies as a referee enters them. The stages roll whatever is not given."""

from typing import Annotated

from msgspec import Meta

from pipeline import limits
from pipeline.model.bodies import BodyKind
from pipeline.model.stars import StarKind
from pipeline.settings import Name, TomlTable

Distance = Annotated[float, Meta(ge=0.0001, le=1e6)]
Diameter = Annotated[int, Meta(ge=10, le=300_000)]  # in km
Kelvin = Annotated[int, Meta(ge=3, le=6000)]


class StarEdit(TomlTable, frozen=True):
    """A star, of which the tables and the dice supply whatever is not given."""

    type: Name
    around: str | None = None
    au: Distance | None = None
    kind: StarKind | None = None
    association: Name | None = None
    mass: Annotated[float, Meta(ge=0.001, le=1e7)] | None = None
    luminosity: Annotated[float, Meta(ge=0, le=1e8)] | None = None
    radius: Annotated[float, Meta(ge=1e-6, le=5000)] | None = None


class MoonEdit(TomlTable, frozen=True):
    diameter_km: Diameter
    orbit_km: Annotated[int, Meta(ge=100, le=10**9)]
    name: Name | None = None
    mass: Annotated[float, Meta(ge=1e-12, le=100)] | None = None
    temperature_k: Kelvin | None = None


class BodyEdit(TomlTable, frozen=True):
    kind: BodyKind
    au: Distance
    name: Name | None = None
    main: bool = False
    around: tuple[str, ...] | None = None
    mass: Annotated[float, Meta(ge=1e-6, le=5000)] | None = None
    diameter_km: Diameter | None = None
    temperature_k: Kelvin | None = None
    moons: Annotated[tuple[MoonEdit, ...], Meta(max_length=limits.BODIES)] | None = None


StarEdits = Annotated[tuple[Name | StarEdit, ...], Meta(max_length=limits.STARS)]
BodyEdits = Annotated[tuple[BodyEdit, ...], Meta(min_length=1, max_length=limits.BODIES)]
