"""Where the main world goes: as near to what its air, water and climate ask for as the stars allow."""

from collections.abc import Mapping, Sequence
from math import inf, sqrt

from pipeline.dice import Dice
from pipeline.model.hosts import HOSTILE_KINDS, Host
from pipeline.model.physique import BREATHABLE, flux_for, suited_kelvin
from pipeline.model.system import Climate
from pipeline.sky.bodies.drafts import ZONE_SPANS, log_between, percentile, stored_au
from pipeline.tables import Table
from pipeline.uwp import Profile

Span = tuple[float, float]

_ROUNDING = 1.0011  # just more than storing a distance can move it
_EDGE_DEPTH = 1.1  # a world that cannot have its wish goes this near to the closest limit


def main_orbit(
    profile: Profile, climate: Climate | None, hosts: Sequence[Host], dice: Dice, tables: Mapping[str, Table]
) -> tuple[Host, float]:
    rooms = _rooms(hosts, profile.atmosphere in BREATHABLE, dice)
    if kelvin := suited_kelvin(profile, climate):
        fluxes = flux_for(profile, kelvin[1]), flux_for(profile, kelvin[0])
        wishes = [_lit_between(host, *fluxes) for host, _ in rooms]
    else:
        low, high = ZONE_SPANS[dice.consult(tables["main_world_zone"])]
        wishes = [(low * host.scale_au, high * host.scale_au) for host, _ in rooms]
    best = 0
    if len(rooms) > 1:
        misses = [
            _miss(wish, room) * _drawback(host) for wish, (host, room) in zip(wishes, rooms, strict=True)
        ]
        best = misses.index(min(misses))
    host, room = rooms[best]
    if host is not hosts[0]:
        ruling = "the main world circles the stars that suit it best"
        dice.ruled("+".join(hosts[0].ids), "+".join(host.ids), ruling)
    return host, stored_au(
        host, log_between(*_nearest_part(wishes[best], room), percentile(dice, "main world's orbit"))
    )


def _rooms(hosts: Sequence[Host], breathable: bool, dice: Dice) -> list[tuple[Host, Span]]:
    """The stable stretches that the main world may use."""
    if not breathable:
        return _stable_within(hosts, [(0.0, inf)] * len(hosts))
    wanted = "conservative habitable zone"
    if rooms := _stable_within(hosts, [(host.zones.habitable, host.zones.cold) for host in hosts]):
        return rooms
    if rooms := _stable_within(hosts, [host.zones.optimistic for host in hosts]):
        dice.ruled(wanted, "optimistic habitable zone", "no orbit in the conservative zone is stable")
        return rooms
    dice.ruled(wanted, "any stable orbit", "no orbit in either habitable zone is stable")
    return _rooms(hosts, False, dice)


def _stable_within(hosts: Sequence[Host], spans: Sequence[Span]) -> list[tuple[Host, Span]]:
    rooms = [
        (host, (max(low, host.inner_au) * _ROUNDING, min(high, host.outer_au) / _ROUNDING))
        for host, (low, high) in zip(hosts, spans, strict=True)
    ]
    return [(host, room) for host, room in rooms if room[0] <= room[1]]


def _lit_between(host: Host, most: float, least: float) -> Span:
    """The distances at which the light is between these fluxes, counting that of other stars."""
    if not host.luminosity:
        return host.scale_au * 5, host.scale_au * 45
    near, far = (sqrt(host.luminosity / max(flux - host.glare, flux / 10)) for flux in (most, least))
    return near, far


def _miss(wish: Span, room: Span) -> float:
    """The ratio by which the room misses the wish: 1 if they overlap."""
    return max(1.0, room[0] / wish[1], wish[0] / room[1])


def _drawback(host: Host) -> float:
    """How much worse a home the host is for being dark, hostile, or in the glare of another star."""
    if not host.luminosity:
        return 1e6
    hostile = any(star.kind in HOSTILE_KINDS for star in host.stars)
    return (2 if hostile else 1) * sqrt(max(1.0, host.glare))


def _nearest_part(wish: Span, room: Span) -> Span:
    if wish[1] < room[0]:
        return room[0], min(room[1], room[0] * _EDGE_DEPTH)
    if wish[0] > room[1]:
        return max(room[0], room[1] / _EDGE_DEPTH), room[1]
    return max(wish[0], room[0]), min(wish[1], room[1])
