"""What a sector file states about a main world, beyond its UWP, and the orbits that would make it so."""

from collections.abc import Sequence
from math import inf

from msgspec import Struct

from pipeline.bundled import bundled
from pipeline.dice import Dice
from pipeline.model.bodies import Body
from pipeline.model.hosts import Host, family_of
from pipeline.model.physique import BREATHABLE, CLOUD_SWING, flux_for, locking_au, suited_kelvin
from pipeline.model.stars import ORBIT_ZONES, SUNLESS_KINDS, OrbitZone, Star
from pipeline.model.system import System
from pipeline.sky.bodies.drafts import ZONE_SPANS, log_between, percentile, stored_au
from pipeline.sky.bodies.main_orbit import Span, nearest_part, span_with_flux, stable_within
from pipeline.uwp import Profile

MOON_MARKS = frozenset(("Sa", "Lk"))  # T5's Lk is a close satellite
_MARKS = bundled(__package__, "stated.toml")
_GREENHOUSES = (11, 12)  # corrosive and insidious air, which leave no limit to how hot "hot" is
_HOTTEST_K = 2000
_NEEDS_A_SUN_K = 200  # the least temperature that a world is taken to owe to a star
_ANYWHERE = (0.0, inf)


class Stated(Struct, frozen=True):
    moon: bool
    twilight: bool  # it is a planet that keeps one face to its sun
    kelvin: tuple[int, int] | None
    zones: tuple[OrbitZone, ...]

    @property
    def needs_a_sun(self) -> bool:
        return bool(self.kelvin and self.kelvin[0] >= _NEEDS_A_SUN_K)

    @property
    def is_about_the_orbit(self) -> bool:
        return self.moon or self.twilight or self.zones != ORBIT_ZONES

    def allowed_kelvin(self, kelvin: int) -> int:
        """Return the nearest temperature to this one that the file allows."""
        return min(max(kelvin, self.kelvin[0]), self.kelvin[1]) if self.kelvin else kelvin


def stated_of(system: System, profile: Profile) -> Stated:
    """Return what the system's trade codes and remarks state. Its `climate`, if it has one, beats them."""
    marks = {*system.trade_codes, *system.remarks}
    rows = [row for mark, row in _MARKS.items() if mark in marks and not system.climate]
    kelvin: tuple[int, int] | None = None
    for row in rows:
        low, high = row["kelvin"]
        high = _HOTTEST_K if row is _MARKS["Ho"] and profile.atmosphere in _GREENHOUSES else high
        if kelvin is None:
            kelvin = low, high
        elif low <= kelvin[1] and kelvin[0] <= high:
            kelvin = max(low, kelvin[0]), min(high, kelvin[1])
    is_moon = not marks.isdisjoint(MOON_MARKS)
    zones = rows[0].get("zones", ORBIT_ZONES) if rows else ORBIT_ZONES
    return Stated(is_moon, "Tz" in marks and not is_moon, kelvin, tuple(zones))


def is_sun(star: Star) -> bool:
    """Return whether the star lives: it is no remnant, brown dwarf or nebula."""
    return star.kind not in SUNLESS_KINDS and bool(star.luminosity)


def allowed_hosts(stars: tuple[Star, ...], stated: Stated) -> list[Host]:
    """Return the hosts that the main world may circle: those with a sun, or all if none has one."""
    return _sunlit_hosts(stars, stated) or family_of(stars).hosts


def _sunlit_hosts(stars: tuple[Star, ...], stated: Stated) -> list[Host]:
    """Return the hosts whose brightest star lives. A remark about the orbit is about the first such star."""
    first = next(filter(is_sun, stars), None)
    return [
        host
        for host in family_of(stars).hosts
        if first
        and is_sun(max(host.stars, key=lambda star: star.luminosity or 0))
        and (first.id in host.ids or not stated.is_about_the_orbit)
        and stable_within([host], [_ANYWHERE])
    ]


def agrees(main: Body, stars: tuple[Star, ...], stated: Stated) -> bool:
    """Return whether the main world is all that was stated, and circles a living star if it can."""
    kelvin = main.temperature_k or 0
    return (
        any(host.ids == main.around for host in allowed_hosts(stars, stated))
        and (not stated.moon or main.moon_of is not None)
        and (not stated.twilight or (main.locked and main.moon_of is None))
        and stated.allowed_kelvin(kelvin) == kelvin
        and main.zone in stated.zones
    )


def has_a_home(stars: tuple[Star, ...], profile: Profile, stated: Stated) -> bool:
    """Return whether some living star has a stable orbit where the main world could be as stated."""
    return bool(_homes(_sunlit_hosts(stars, stated), profile, stated))


def stated_orbit(
    hosts: Sequence[Host], profile: Profile, stated: Stated, dice: Dice
) -> tuple[Host, float] | None:
    """Return the first host that suits the main world, and a distance in AU. None if any orbit would do."""
    if not (stated.kelvin or stated.twilight):
        return None
    host, span = (_homes(hosts, profile, stated) or stable_within(hosts, [_ANYWHERE] * len(hosts)))[0]
    suited = suited_kelvin(profile, None)
    is_temperate = profile.atmosphere in BREATHABLE and stated.zones == ORBIT_ZONES and host.luminosity
    # The earlier wishes count for more.
    wishes = [
        _span_at(host, profile, stated.kelvin or suited, CLOUD_SWING),
        (0.0, locking_au(host.mass or 1.0)) if stated.twilight else _ANYWHERE,
        (host.zones.habitable, host.zones.cold) if is_temperate else _ANYWHERE,
        _span_at(host, profile, stated.kelvin),
        _span_at(host, profile, suited),
        (host.scale_au * ZONE_SPANS["infernal"][0], host.scale_au * ZONE_SPANS["outer"][1]),
    ]
    for wish in wishes:
        span = nearest_part(wish, span)
    return host, stored_au(host, log_between(*span, percentile(dice, "main world's orbit")))


def _homes(hosts: Sequence[Host], profile: Profile, stated: Stated) -> list[tuple[Host, Span]]:
    """Return the stable distances round each host that give the stated temperature and zone."""
    spans = []
    for host in hosts:
        span = _span_at(host, profile, stated.kelvin, CLOUD_SWING)
        limits = (0.0, host.zones.hot, host.zones.habitable, host.zones.cold, host.zones.outer, inf)
        first, last = (ORBIT_ZONES.index(stated.zones[end]) for end in (0, -1))
        spans.append(nearest_part((limits[first], limits[last + 1]), span) if host.luminosity else span)
    return [
        (host, span)
        for host, span in stable_within(hosts, spans)
        if not stated.kelvin or host.glare < flux_for(profile, stated.kelvin[1])
    ]


def _span_at(host: Host, profile: Profile, kelvin: Sequence[int] | None, swing: float = 1.0) -> Span:
    """Return the distances that give these temperatures, if clouds and ice can move them by `swing`."""
    if not kelvin:
        return _ANYWHERE
    swing = swing if profile.atmosphere >= 2 else 1.0
    return span_with_flux(host, flux_for(profile, kelvin[1] * swing), flux_for(profile, kelvin[0] / swing))
