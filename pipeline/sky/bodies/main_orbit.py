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
_EDGE_DEPTH = 1.1  # if no ideal orbit is allowed, the world goes within this ratio of the nearest limit


def main_orbit(
    profile: Profile, climate: Climate | None, hosts: Sequence[Host], dice: Dice, tables: Mapping[str, Table]
) -> tuple[Host, float]:
    """Return the main world's host, and its distance in AU."""
    allowed = _allowed_spans(hosts, profile.atmosphere in BREATHABLE, dice)
    if kelvin := suited_kelvin(profile, climate):
        fluxes = flux_for(profile, kelvin[1]), flux_for(profile, kelvin[0])
        ideals = [span_with_flux(host, *fluxes) for host, _ in allowed]
    else:
        low, high = ZONE_SPANS[dice.consult(tables["main_world_zone"])]
        ideals = [(low * host.scale_au, high * host.scale_au) for host, _ in allowed]
    best = 0
    if len(allowed) > 1:
        misses = [
            _miss_ratio(ideal, span) * _host_penalty(host)
            for ideal, (host, span) in zip(ideals, allowed, strict=True)
        ]
        best = misses.index(min(misses))
    host, span = allowed[best]
    if host is not hosts[0]:
        ruling = "the main world circles the stars that suit it best"
        dice.ruled("+".join(hosts[0].ids), "+".join(host.ids), ruling)
    return host, stored_au(
        host, log_between(*nearest_part(ideals[best], span), percentile(dice, "main world's orbit"))
    )


def _allowed_spans(hosts: Sequence[Host], breathable: bool, dice: Dice) -> list[tuple[Host, Span]]:
    """Return the stable distances that the main world may use, for each host that has any."""
    if not breathable:
        return stable_within(hosts, [(0.0, inf)] * len(hosts))
    wanted = "conservative habitable zone"
    if allowed := stable_within(hosts, [(host.zones.habitable, host.zones.cold) for host in hosts]):
        return allowed
    if allowed := stable_within(hosts, [host.zones.optimistic for host in hosts]):
        dice.ruled(wanted, "optimistic habitable zone", "no orbit in the conservative zone is stable")
        return allowed
    dice.ruled(wanted, "any stable orbit", "no orbit in either habitable zone is stable")
    return _allowed_spans(hosts, False, dice)


def stable_within(hosts: Sequence[Host], spans: Sequence[Span]) -> list[tuple[Host, Span]]:
    """Cut each host's span to its stable distances, and leave out the hosts that then have none."""
    allowed = [
        (host, (max(low, host.inner_au) * _ROUNDING, min(high, host.outer_au) / _ROUNDING))
        for host, (low, high) in zip(hosts, spans, strict=True)
    ]
    return [(host, span) for host, span in allowed if span[0] <= span[1]]


def span_with_flux(host: Host, most: float, least: float) -> Span:
    """Return the distances at which the light, with that of other stars, is between these fluxes."""
    if not host.luminosity:
        return host.scale_au * 5, host.scale_au * 45
    near, far = (sqrt(host.luminosity / max(flux - host.glare, flux / 10)) for flux in (most, least))
    return near, far


def _miss_ratio(ideal: Span, span: Span) -> float:
    """Return the ratio by which the allowed span misses the ideal one: 1 if they overlap."""
    return max(1.0, span[0] / ideal[1], ideal[0] / span[1])


def _host_penalty(host: Host) -> float:
    """Return a factor that counts against a host for being dark, hostile, or in another star's glare."""
    if not host.luminosity:
        return 1e6
    hostile = any(star.kind in HOSTILE_KINDS for star in host.stars)
    return (2 if hostile else 1) * sqrt(max(1.0, host.glare))


def nearest_part(ideal: Span, span: Span) -> Span:
    """Return the part of the allowed span that is in the ideal one, or else its nearest end."""
    if ideal[1] < span[0]:
        return span[0], min(span[1], span[0] * _EDGE_DEPTH)
    if ideal[0] > span[1]:
        return max(span[0], span[1] / _EDGE_DEPTH), span[1]
    return max(ideal[0], span[0]), min(ideal[1], span[1])
