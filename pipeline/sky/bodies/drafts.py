"""A body whose orbit is still being chosen, and the helpers that choosing one needs."""

from copy import copy

from msgspec import Struct

from pipeline.dice import Dice
from pipeline.model.bodies import BodyKind
from pipeline.model.hosts import Host
from pipeline.rounding import rounded

# In multiples of the host's scale. The first and last zones have no end, so they are given one.
ZONE_SPANS = {
    "infernal": (0.12, 0.4), "hot": (0.4, 0.8), "habitable": (0.8, 1.2),
    "cold": (1.2, 4.85), "outer": (4.85, 45.0),
}  # fmt: skip


class Draft(Struct, eq=False):
    """What is decided about a body before it gets its letter, moons and temperature."""

    kind: BodyKind
    host: Host
    au: float
    mass: float | None
    diameter_km: int | None
    main: bool = False
    name: str | None = None
    giant: "Draft | None" = None  # of which it is a moon
    moon_orbit_km: int | None = None


def with_own_trace(dice: Dice) -> Dice:
    """Return a copy of the dice, so that a later ruling is traced beside this copy's roll.

    A trace puts each ruling beside the latest roll of the same dice. The copy shares the original's count of
    rolls, so it changes no result.
    """
    return copy(dice)


def percentile(dice: Dice, name: str) -> float:
    """Roll a D100, and return it as a fraction that is never exactly 0 or 1."""
    return (dice.number(name, 100) - 0.5) / 100


def log_between(low: float, high: float, share: float) -> float:
    """Return the point that is `share` of the way from `low` to `high` on a log scale."""
    point: float = low * (high / low) ** share
    return point


def stored_au(host: Host, au: float) -> float:
    """Round a distance, and move it off a zone's limit, where rounding alone would decide the zone."""
    au, zones = rounded(au), host.zones
    return rounded(au * 1.001) if au in (zones.hot, zones.habitable, zones.cold, zones.outer) else au
