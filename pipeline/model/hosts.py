"""What a body can circle, and at which distances: Holman and Wiegert's fits, for circular orbits."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from math import cbrt, fsum, inf, sqrt

from msgspec import Struct

from pipeline.model.stars import SOLAR_RADIUS_AU, Star, Zones
from pipeline.rounding import rounded

CLEARANCE_RADII = 2  # no orbit is nearer than this to a star's centre
ROCHE_AU = 0.005  # where one solar mass tears a rocky world apart
# Stars that have scoured their planets, or not yet made any: no place for air that one can breathe.
HOSTILE_KINDS = (
    "white-dwarf", "black-dwarf", "neutron-star", "pulsar", "black-hole",
    "carbon", "s-type", "wolf-rayet", "protosun",
)  # fmt: skip
_WORST_MASS_SHARE = 0.405  # where the fit for orbits round both stars peaks
_NEAREST_STARLESS_AU = 0.05


class Host(Struct, frozen=True):
    """A star, or a group of them that bodies circle as one. A system without stars has one empty host."""

    stars: tuple[Star, ...]
    ids: tuple[str, ...]
    mass: float
    luminosity: float
    zones: Zones
    inner_au: float  # orbits are stable between these two, which may leave no room at all
    outer_au: float
    glare: float  # the light of all other stars, where Earth gets 1
    scale_au: float  # the distance that gets Earth's light; with little or none, the mass sets it

    def flux(self, au: float) -> float:
        return self.luminosity / (au * au) + self.glare


class Link(Struct, frozen=True):
    """The way from one star to another, along the orbits that join them."""

    through: tuple[str, ...] = ()  # the stars after the first, the last included
    longest: float = 0.0  # of those orbits: the usual distance between the two
    farthest: float = 0.0

    @property
    def nearest(self) -> float:
        return max(0.0, 2 * self.longest - self.farthest)


def stable_inside(other_share: float) -> float:
    """The share of a pair's distance inside which a body can circle one star, given the other's mass."""
    return 0.464 - 0.380 * min(max(other_share, 0.1), 0.9)


def stable_outside(lighter_share: float) -> float:
    """Return the multiple of a pair's distance outside which a body circles both."""
    share = min(max(lighter_share, 0.1), 0.5)
    return 1.60 + 4.12 * share - 5.09 * share * share


def total_mass(stars: Collection[Star]) -> float:
    return fsum([star.mass or 0.0 for star in stars])


class Family:
    """The stars of a system, and the distances between them. A nebula is no part of it."""

    def __init__(self, stars: Sequence[Star]) -> None:
        self.stars = {star.id: star for star in stars if star.mass}
        self.links: dict[str, dict[str, Link]] = {}
        for star in self.stars.values():
            links = {star.id: Link()}
            if (orbit := star.orbit) and orbit.around in self.links:
                for other, onward in list(self.links[orbit.around].items()):
                    spans = max(orbit.au, onward.longest), orbit.au + onward.farthest
                    links[other] = Link((orbit.around, *onward.through), *spans)
                    self.links[other][star.id] = Link(
                        (*self.links[other][orbit.around].through, star.id), *spans
                    )
            self.links[star.id] = links
        self._hosts: dict[tuple[str, ...], Host] = {}

    def groups(self) -> list[tuple[str, ...]]:
        """Each star, and each group that forms as the orbits are joined up from the tightest outwards."""
        group_of: dict[str, tuple[str, ...]] = {star: (star,) for star in self.stars}
        groups = list(group_of.values())
        orbits = [(star.orbit.au, star.id, star.orbit.around) for star in self.stars.values() if star.orbit]
        for _, star, around in sorted(orbits):
            groups.append(tuple(sorted(group_of[star] + group_of.get(around, ()))))
            group_of.update(dict.fromkeys(groups[-1], groups[-1]))
        return sorted(groups, key=lambda group: (group[0], len(group))) or [()]

    @cached_property
    def hosts(self) -> list[Host]:
        """Every host with room for an orbit, the primary's first. All the stars together always have room."""
        return [host for host in map(self.host, self.groups()) if host.inner_au < host.outer_au]

    def host(self, ids: Iterable[str]) -> Host:
        if (ids := tuple(ids)) not in self._hosts:
            self._hosts[ids] = self._host(ids)
        return self._hosts[ids]

    def _host(self, ids: tuple[str, ...]) -> Host:
        members = {id_: star for id_, star in self.stars.items() if id_ in ids}
        stars = tuple(members.values())
        if not stars:
            return Host((), (), 0.0, 0.0, Zones.lit_by(0), _NEAREST_STARLESS_AU, inf, 0.0, 1.0)
        mass, luminosity = total_mass(stars), fsum([star.luminosity or 0.0 for star in stars])
        outer_au, glare = inf, 0.0
        links = self.links[stars[0].id]
        for other in links:
            if other in members:
                continue
            # Another star pulls with all that lies beyond it, from as near as their orbits can bring it.
            beyond = total_mass([self.stars[id_] for id_ in links if other in links[id_].through])
            nearest = min([self.links[member][other].nearest for member in members])
            outer_au = min(outer_au, rounded(nearest * stable_inside(beyond / (beyond + mass))))
            glare += (self.stars[other].luminosity or 0.0) / links[other].longest ** 2
        inner_au = rounded(self._inner_au(stars, mass))
        zones, scale_au = Zones.lit_by(luminosity), max(sqrt(luminosity), 0.1 * cbrt(mass))
        return Host(stars, tuple(members), mass, luminosity, zones, inner_au, outer_au, glare, scale_au)

    def _inner_au(self, stars: Sequence[Star], mass: float) -> float:
        radius = max([star.radius or 0.0 for star in stars]) * SOLAR_RADIUS_AU
        clear = max(CLEARANCE_RADII * radius, ROCHE_AU * cbrt(mass))
        if len(stars) == 1:
            return clear
        width = max([self.links[one.id][other.id].farthest for one in stars for other in stars])
        # The fit is for two stars. Three or more are taken as the worst pair, as wide as they ever get.
        share = min([star.mass or 0.0 for star in stars]) / mass if len(stars) == 2 else _WORST_MASS_SHARE
        return max(width * stable_outside(share), width + clear)


@lru_cache(maxsize=512)
def family_of(stars: tuple[Star, ...]) -> Family:
    """Return the stars as a family. It is cached, since many systems have the same lone star."""
    return Family(stars)
