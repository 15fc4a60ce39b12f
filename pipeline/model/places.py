"""Places: each planet, belt and moon of a system, as a crew finds it on arrival."""

from typing import Literal

from msgspec import Struct

from pipeline.model.stars import OrbitZone
from pipeline.uwp import Profile, parse_profile

# A main world that circles a gas giant keeps its body's kind, and has `moon_of`.
PlaceKind = Literal["terrestrial", "dwarf", "ice", "gas-giant", "belt", "moon"]
Crust = Literal["rock", "ice", "metal", "carbon"]
Daylight = Literal["red", "orange", "yellow", "white", "blue", "faint", "none"]
Seasons = Literal["none", "mild", "marked", "extreme"]
Fluid = Literal["water", "nitrogen", "methane", "ammonia", "hydrocarbons", "acid", "sulphur", "metal", "lava"]
Life = Literal["none", "microbes", "abundant"]
FacilityKind = Literal[
    "starport", "highport", "naval-base", "scout-base", "military-base", "depot", "way-station",
    "colony", "farm", "mine", "research-station", "defence-base", "fuel-station",
]  # fmt: skip

# Why each of these kinds has no surface, in words that follow the place's name.
NO_SURFACE = {
    "gas-giant": "is a gas giant: its air only thickens with depth, so it has no surface to map.",
    "belt": "is a belt of countless small rocks, so it has no one surface to map.",
}


class Air(Struct, frozen=True, kw_only=True):
    pressure_bar: float | None  # at the surface; a gas giant has none to measure it at
    gases: tuple[str, ...] = ()  # the commonest first
    taint: str | None = None
    gear: str | None = None  # what a person needs in order to breathe outdoors


class Facility(Struct, frozen=True):
    """A port, base, station or settlement. Its people are part of its place's."""

    kind: FacilityKind
    name: str
    people: int = 0


class SecretSite(Struct, frozen=True):
    """Something that only the referee knows to be there. No other fact follows from it."""

    kind: str  # such as `pirate-base`, `wreck` or `ruin`
    text: str


class Place(Struct, frozen=True, kw_only=True):
    """A belt has no diameter, gravity, day or tilt. A moon shares its planet's `au`, `zone` and `years`."""

    id: str  # the body's letter, and for one of its moons the number too, counted outwards: `d`, `d2`
    kind: PlaceKind
    name: str | None = None  # only where the referee gave one, or people live
    main: bool = False
    moon_of: str | None = None  # the id of the planet that it circles
    uwp: str | None = None  # None for a gas giant
    people: int = 0
    au: float
    zone: OrbitZone
    years: float | None = None  # once round its stars
    orbit_km: int | None = None  # of a moon, from its planet
    month_hours: float | None = None  # of a moon, once round its planet
    diameter_km: int | None = None
    gravity_g: float | None = None
    crust: Crust | None = None  # what most of the ground, or of a belt's rocks, is made of
    colour: str | None = None  # of a gas giant's clouds, or of the bare ground of any but the main world
    daylight: Daylight = "none"  # `faint` under a dead star
    locked: bool = False  # keeps one face to its star or, as a moon, to its planet
    day_hours: float | None = None  # from noon to noon; None where the sun never moves
    tilt_degrees: int | None = None
    seasons: Seasons = "none"
    temperature_k: int  # the mean at the surface, or at a giant's cloud tops
    coldest_k: int  # no part of the surface, at any time, is outside these two
    hottest_k: int
    air: Air | None = None  # None in a vacuum
    fluid: Fluid | None = None  # of the seas, frozen or not; None where there are none
    life: Life = "none"  # native life; where it is abundant there are plants and animals
    facilities: tuple[Facility, ...] = ()
    description: str | None = None
    note: str | None = None
    secret_sites: tuple[SecretSite, ...] = ()
    secret: str | None = None
    hidden: bool = False

    @property
    def profile(self) -> Profile | None:
        return parse_profile(self.uwp) if self.uwp else None

    @property
    def spaceport(self) -> str | None:
        """The class of its port: A to E or X on the main world, and F, G, H or Y elsewhere."""
        return self.uwp[0] if self.uwp else None

    @property
    def is_solid(self) -> bool:
        """Whether it is one globe with ground to stand on, and so has a surface."""
        return self.kind not in NO_SURFACE

    @property
    def is_lit(self) -> bool:
        """Whether a living star shines on it."""
        return self.daylight not in ("faint", "none")

    @property
    def faces_star(self) -> bool:
        """Whether it has a day side and a night side. A locked moon faces its planet, and has days."""
        return self.locked and self.moon_of is None

    def title(self, world: str) -> str:
        """Its name, or one made from that of the system's main world, such as `Tessaly d2`."""
        return self.name or (world if self.main else f"{world} {self.id}")
