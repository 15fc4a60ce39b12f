"""What the steps of a surface share: the facts that its ground depends on, and a feature yet to be named."""

from collections.abc import Sequence
from typing import NamedTuple

from pipeline.model.places import Crust, Fluid, Life, Place
from pipeline.model.surface import FeatureShape
from pipeline.sky.prose.claims import Claims

CONTINENT_CELLS = 39  # 1.5% of the globe; less land is an island


class Globe(NamedTuple):
    """All that the ground may depend on, besides dice. Nothing here follows from who lives there."""

    diameter_km: int
    atmosphere: int
    hydrographics: int
    kelvin: int
    coldest_k: int
    hottest_k: int
    locked: bool  # to its star
    lit: bool  # by a living star
    crust: Crust
    fluid: Fluid | None
    life: Life
    claims: Claims  # of the sentence about the ground

    @property
    def has_air(self) -> bool:
        return self.atmosphere >= 2

    def number(self, claim: str, default: int) -> int:
        """Return the number that a claim gives, or the default if there is no such claim."""
        return int(self.claims.get(claim, default))


class Site(NamedTuple):
    """A feature without its name."""

    kind: str
    cells: Sequence[int]
    shape: FeatureShape = "area"


def globe_of(place: Place, claims: Claims) -> Globe:
    """Return the facts of a place that shape its ground. Raises ValueError if it is not one solid globe."""
    if not (place.is_solid and place.profile and place.diameter_km):
        raise ValueError(f"place {place.id} has no surface")
    hydrographics = min(place.profile.hydrographics, 10)
    return Globe(
        place.diameter_km,
        place.profile.atmosphere,
        hydrographics,
        place.temperature_k,
        min(place.coldest_k, place.temperature_k),
        max(place.hottest_k, place.temperature_k),
        place.faces_star,
        place.is_lit,
        place.crust or "rock",
        (place.fluid or "water") if hydrographics else None,
        "abundant" if "growth" in claims else place.life,
        claims,
    )
