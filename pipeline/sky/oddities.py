"""What the dice or the referee gave a system that physics would not. It is kept, and flagged for a story."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from pipeline.model.bodies import Body
from pipeline.model.hosts import HOSTILE_KINDS, Family, family_of, stable_inside, stable_outside
from pipeline.model.physique import BREATHABLE, CLIMATE_KELVIN
from pipeline.model.stars import SOLAR_RADIUS_AU, Star
from pipeline.model.system import System
from pipeline.sky.bodies.spacing import hill_share
from pipeline.uwp import WATER_ATMOSPHERES, Profile, digit_set

SAFE_HILL_RADII = 3.46  # nearer than this, even two planets alone collide or part
FROZEN_K, BOILING_K = 240, 373
_CLIMATE_TOLERANCE_K = 25
_STAR_WORDS = {"carbon": "carbon star", "s-type": "class S star", "wolf-rayet": "Wolf-Rayet star"}


def find_oddities(system: System) -> tuple[str, ...]:
    """Return short sentences that never name the world. What is unknown is not checked."""
    found = [*_of_stars(system.stars)] if len(system.stars) > 1 else []
    found += _of_light(system)
    if system.bodies:
        found += _of_orbits(system.bodies, family_of(system.stars))
    if profile := system.profile:
        found += _of_main_world(system, profile)
    return tuple(found)


def _of_stars(stars: Sequence[Star]) -> Iterator[str]:
    by_id = {star.id: star for star in stars}
    companions = [(star, star.orbit) for star in stars if star.orbit and star.orbit.around in by_id]
    for star, orbit in companions:
        host = by_id[orbit.around]
        if orbit.contact:
            yield f"Stars {host.id} and {star.id} touch, and share their outer layers."
        if not host.orbit or host.orbit.around not in by_id:
            continue
        centre = by_id[host.orbit.around]
        if orbit.au >= host.orbit.au:
            yield f"Star {star.id} circles {host.id} at least as widely as {host.id} circles {centre.id}."
        elif orbit.au > host.orbit.au * stable_inside(_share(centre, host, star)):
            yield f"Star {star.id} cannot keep its orbit round {host.id}: {centre.id} will pull it away."
    by_distance = sorted(companions, key=lambda pair: (pair[1].around, pair[1].au))
    for (inner, near), (outer, far) in pairwise(by_distance):
        share = _share(inner, by_id[near.around])
        if near.around == far.around and far.au < near.au * stable_outside(min(share, 1 - share)):
            yield f"Stars {inner.id} and {outer.id} circle {near.around} too close together for both to stay."


def _share(star: Star, *others: Star) -> float:
    """Return the star's share of the mass of them all."""
    mass = star.mass or 1.0
    total = mass
    for other in others:
        total += other.mass or 1.0
    return mass / total


def _of_light(system: System) -> Iterator[str]:
    stars = [star for star in system.stars if star.kind != "nebula"]
    if not stars and (system.stars or system.bodies):
        yield f"There is no star: the worlds drift in {'a nebula' if system.stars else 'the dark'}."
    elif stars and all(star.luminosity == 0 or star.kind in ("black-hole", "black-dwarf") for star in stars):
        yield "Nothing here gives light: every orbit is in the outer zone."


def _of_orbits(bodies: Sequence[Body], family: Family) -> Iterator[str]:
    """Only a referee's own bodies can be at fault."""
    by_host = defaultdict(list)
    for body in bodies:
        if body.around and not body.moon_of:
            by_host[body.around].append((body.au, body.id, body.mass))
    for around, circling in by_host.items():
        host = family.host(around)
        if not host.stars:
            continue
        radius = max([star.radius or 0.0 for star in host.stars]) * SOLAR_RADIUS_AU
        circling.sort()
        for au, id_, _ in circling:
            if au <= radius:
                yield f"Body {id_} orbits inside a star."
            elif not host.inner_au <= au <= host.outer_au:
                yield f"Body {id_} cannot keep its orbit: the stars will break it up or throw it out."
        planets = [(au, id_, mass) for au, id_, mass in circling if mass]
        for (near, inner, mass), (far, outer, other_mass) in pairwise(planets):
            if far - near < SAFE_HILL_RADII * hill_share(mass + other_mass, host.mass) * (near + far) / 2:
                yield f"Bodies {inner} and {outer} orbit too close together for both to stay."


def _of_main_world(system: System, profile: Profile) -> Iterator[str]:
    main = system.main_body
    if profile.atmosphere in BREATHABLE:
        suns = [star for star in system.stars if star.id in main.around] if main else system.stars[:1]
        # A remnant or a carbon star for a primary has scoured the whole system, whichever star is circled.
        for star in [*suns, *system.stars[:1]]:
            if star.kind in HOSTILE_KINDS:
                kind = _STAR_WORDS.get(star.kind, star.kind.replace("-", " "))
                relation = "circles" if star in suns else "shares its system with"
                yield f"The main world has breathable air, though it {relation} a {kind}."
                break
        if main and main.zone in ("infernal", "outer"):
            yield f"The main world has breathable air, though it lies in the {main.zone} zone."
    if not main or (kelvin := main.temperature_k) is None:
        return
    if system.climate:
        low, high = CLIMATE_KELVIN[system.climate]
        if kelvin < low - _CLIMATE_TOLERANCE_K and system.climate != "frozen":
            yield f"The climate is {system.climate}, though the stars give too little warmth for that."
        elif kelvin > high + _CLIMATE_TOLERANCE_K and system.climate != "boiling":
            yield f"The climate is {system.climate}, though the stars give too much heat for that."
    elif profile.hydrographics and profile.atmosphere in digit_set(WATER_ATMOSPHERES):
        if kelvin < FROZEN_K:
            yield "The main world's seas must be frozen over, unless something besides starlight warms them."
        elif kelvin > BOILING_K:
            yield "The main world keeps its seas, though its stars should have boiled them away."
