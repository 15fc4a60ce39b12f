"""Planets, belts and moons, and the way in from the jump point. Masses are in Earths."""

from typing import Literal

from msgspec import Struct

from pipeline.model.stars import OrbitZone

BodyKind = Literal["terrestrial", "dwarf", "ice", "gas-giant", "belt"]
FuelSource = Literal["starport", "water", "gas-giant", "ice"]

AU_KM = 149_597_871


class Moon(Struct, frozen=True):
    diameter_km: int
    orbit_km: int
    # These are set only where the referee entered them. The moon's place works out the others.
    name: str | None = None
    mass: float | None = None
    temperature_k: int | None = None


class Body(Struct, frozen=True):
    """A belt has no mass, diameter or gravity. A moon shares its giant's stars, distance and year."""

    id: str  # b, c, d... z, aa, ab: by host, and outwards
    kind: BodyKind
    main: bool
    around: tuple[str, ...]  # the ids of the stars that it circles: none where there is no star
    moon_of: str | None  # the id of its planet: only a main world is both a body and a moon
    au: float
    zone: OrbitZone
    mass: float | None
    moons: tuple[Moon, ...] = ()
    name: str | None = None
    years: float | None = None  # once round its stars
    diameter_km: int | None = None
    gravity_g: float | None = None
    temperature_k: int | None = None  # the mean at the surface, or at a giant's cloud tops
    locked: bool = False  # keeps one face to its star, or as a moon to its giant
    moon_orbit_km: int | None = None  # from the giant of `moon_of`


class Trip(Struct, frozen=True):
    """From the main world's jump point to a body, with turnover halfway."""

    body: str  # its id
    km: float
    hours: tuple[float, ...]  # at 1 to 6 G


class Travel(Struct, frozen=True):
    jump_limit_km: int  # 100 diameters of the main world
    masked_by: str | None  # the id of the star or gas giant whose own limit pushes the jump point out
    to_world: Trip
    fuel: FuelSource | None = None  # the nearest
    to_fuel: Trip | None = None
    to_gas_giant: Trip | None = None  # the nearest
