"""Stars and their zones. Masses, luminosities and radii are in solar units."""

from bisect import bisect_right
from math import sqrt
from typing import Literal, get_args

from msgspec import Struct

from pipeline.rounding import rounded

StarKind = Literal[
    "main-sequence", "subdwarf", "subgiant", "giant", "supergiant", "wolf-rayet", "carbon", "s-type",
    "protosun", "variable", "brown-dwarf", "white-dwarf", "black-dwarf", "neutron-star", "pulsar",
    "black-hole", "nebula", "unknown",
]  # fmt: skip
OrbitZone = Literal["infernal", "hot", "habitable", "cold", "outer"]

ORBIT_ZONES: tuple[OrbitZone, ...] = get_args(OrbitZone)
SOLAR_RADIUS_AU = 0.00465
UNLIT_KINDS = frozenset(("brown-dwarf", "black-dwarf", "neutron-star", "pulsar", "black-hole", "nebula"))
SUNLESS_KINDS = UNLIT_KINDS | {"white-dwarf"}  # which give a faint light at best


class Orbit(Struct, frozen=True):
    around: str  # the id of an earlier star
    au: float
    years: float
    contact: bool = False


class Star(Struct, frozen=True):
    """A star read from a sector file has only its id, type and kind, until `fill` rolls the rest."""

    id: str  # A, B, C...: the primary is first, and a nebula last
    type: str  # `G2 V`, `D`, `BD`, `NS`, `PSR`, `BH`, `nebula`; of kind `unknown`, the text as it was read
    kind: StarKind
    mass: float | None = None
    luminosity: float | None = None
    radius: float | None = None
    orbit: Orbit | None = None
    temperature: int | None = None  # kelvin
    colour: str | None = None  # in the words of the star rules
    association: str | None = None  # such as `OB2#12`


class Zones(Struct, frozen=True):
    """The inner limit of each zone, in AU. All are 0 where there is no light."""

    hot: float
    habitable: float
    cold: float
    outer: float

    @classmethod
    def lit_by(cls, luminosity: float) -> "Zones":
        return cls(*(rounded(sqrt(luminosity) * factor) for factor in (0.4, 0.8, 1.2, 4.85)))

    def zone_at(self, au: float) -> OrbitZone:
        """Return the zone at this distance. A limit belongs to the zone outside it."""
        return ORBIT_ZONES[bisect_right((self.hot, self.habitable, self.cold, self.outer), au)]

    @property
    def optimistic(self) -> tuple[float, float]:
        """The optimistic habitable zone: hot, conservative and cold together."""
        return self.hot, self.outer
