"""Neighbours round one host, kept apart by their mutual Hill radii."""

from bisect import bisect_left, insort
from math import cbrt, inf

from pipeline.model.hosts import Host

SUN_IN_EARTHS = 333_000
HILL_RADII = 10  # what many planets need to last billions of years
LEAST_RATIO = 1.15  # of neighbouring distances, for belts and dwarfs, which weigh next to nothing
# Room to spare at every limit, so that rounding a distance never crosses one.
MARGIN = 1.003


def hill_share(earths: float, host_mass: float) -> float:
    """Return this mass's Hill radius as a share of its distance. With no star, the Sun's mass is used."""
    return cbrt(earths / (3 * SUN_IN_EARTHS * (host_mass or 1.0)))


class HostOrbits:
    """The orbits taken so far round one host."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.scale_au = host.scale_au
        self._half_gap = HILL_RADII / 2 * hill_share(1.0, host.mass)  # for one Earth mass
        self._taken = [(0.0, 0.0), (inf, 0.0)]  # distance and mass, outwards; the two ends are no bodies

    def take(self, au: float, mass: float) -> None:
        insort(self._taken, (au, mass))

    def miss(self, au: float) -> float:
        """Return the ratio by which a distance is outside the stable ones: 1 if it is among them."""
        inner, outer = self.host.inner_au, self.host.outer_au
        return inner / au if au < inner else au / outer if au > outer else 1.0

    def nearest_free(self, au: float, mass: float, least_au: float, slack: float) -> float | None:
        """Return the free orbit nearest to `au` and not inside `least_au`, or None if there is none.

        `slack` is a ratio that widens the room kept from each neighbour and each limit.
        """
        inner_au, high = self.host.inner_au, self.host.outer_au / slack
        low = max(inner_au, least_au) * slack
        if low >= high:
            return None
        au = min(max(au, low), high)
        taken, narrowest = self._taken, (LEAST_RATIO * slack) ** 2
        here = bisect_left(taken, (au, 0.0))
        best, least_miss = None, inf
        # Look outwards from `au` and then inwards, each way as far as the first gap that has room.
        for gaps in (range(here, len(taken)), range(here - 1, 0, -1)):
            for gap in gaps:
                (inner, inner_mass), (outer, outer_mass) = taken[gap - 1], taken[gap]
                if outer < inner * narrowest:
                    continue
                start = inner and inner * slack * self._ratio(mass + inner_mass)
                end = outer if outer == inf else outer / (slack * self._ratio(mass + outer_mass))
                start, end = max(start, low), min(end, high)
                if start <= au <= end:
                    return au
                if start <= end:
                    free, miss = (start, start / au) if au < start else (end, au / end)
                    if miss < least_miss:
                        best, least_miss = free, miss
                    break
        return best

    def _ratio(self, masses: float) -> float:
        """Return the least ratio of the distances of two neighbours that weigh this much together."""
        half_gap = self._half_gap * cbrt(masses)
        ratio = (1 + half_gap) / (1 - half_gap) if half_gap < 0.99 else 199
        return max(ratio, LEAST_RATIO)
