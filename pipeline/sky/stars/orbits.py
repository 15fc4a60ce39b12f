"""Who orbits whom and how far out, by Mneme's procedures, under either set of star rules."""

from collections.abc import Sequence
from math import sqrt

from msgspec.structs import replace

from pipeline.dice import Dice
from pipeline.model.spectra import CLASSES, parse_spectrum
from pipeline.model.stars import SOLAR_RADIUS_AU, Orbit, Star
from pipeline.rounding import rounded
from pipeline.sky.entries import StarEdit
from pipeline.sky.rules import Rules
from pipeline.sky.stars.physics import STAR_DATA, nearest_class

_BANDS = ("closest", "close", "near", "middle", "far", "farthest")
# A house rule could say "times ten" on every roll.
_MOST_TENFOLDS = 8


def with_orbits(dice: Dice, rules: Rules, stars: Sequence[Star], wanted: Sequence[StarEdit]) -> list[Star]:
    """Return the stars with an orbit for each companion. A host or a distance in `wanted` is kept."""
    by_id = {star.id: star for star in stars}
    hosts: dict[str, str] = {}
    bands: dict[str, tuple[float, float]] = {}
    distances: dict[str, float] = {}
    for last, star, given in zip(stars, stars[1:], wanted[1:], strict=False):
        if given.around:
            hosts[star.id] = given.around
        elif hosts and dice.consult(rules.tables["companion_host"]) == "same host":
            hosts[star.id] = hosts[last.id]
        else:
            hosts[star.id] = last.id
        if given.au:
            distances[star.id] = given.au
            continue
        bands[star.id] = _band(dice, rules, by_id[hosts[star.id]])
        if rules.settings.stars.companion_distance == "rolled":
            distances[star.id] = dice.between("companion distance in AU", *bands[star.id])

    for star_id in sorted(bands.keys() - distances.keys()):
        low, high = band = bands[star_id]
        sharing = [other for other in bands if bands[other] == band and hosts[other] == hosts[star_id]]
        distances[star_id] = rounded(low + sharing.index(star_id) * (high - low) / len(sharing))
    return [
        replace(star, orbit=orbit_at(dice, star, by_id[hosts[star.id]], distances[star.id]))
        if star.id in hosts
        else star
        for star in stars
    ]


def _band(dice: Dice, rules: Rules, host: Star) -> tuple[float, float]:
    """Roll the least and greatest distance of a companion from its host, in AU."""
    spectrum = parse_spectrum(host.type)
    column = (
        spectrum.letter if spectrum and spectrum.letter in set(CLASSES) else nearest_class(host.mass or 0)
    )
    tenfolds = 0
    while (
        band := dice.consult(rules.tables["companion_orbit"])
    ) == "times ten" and tenfolds < _MOST_TENFOLDS:
        tenfolds += 1
    low, high = STAR_DATA["orbit_bands"][column][_BANDS.index(band) if band in _BANDS else -1]
    return low * 10**tenfolds, high * 10**tenfolds


def orbit_at(dice: Dice, star: Star, host: Star, au: float) -> Orbit:
    touching = rounded(((star.radius or 0) + (host.radius or 0)) * SOLAR_RADIUS_AU)
    if contact := au <= touching:
        au = dice.ruled(
            au, touching, f"{host.id} and {star.id} touch, so they orbit at the sum of their radii"
        )
    return Orbit(host.id, au, rounded(sqrt(au**3 / ((star.mass or 0) + (host.mass or 0)))), contact)
