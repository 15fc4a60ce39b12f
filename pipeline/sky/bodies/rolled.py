"""Rolling a system's bodies: the main world, then giants, belts and the rest in the room that is left."""

from collections.abc import Mapping, Sequence
from math import inf, sqrt

from pipeline.dice import Dice
from pipeline.model.bodies import BodyKind
from pipeline.model.hosts import Host
from pipeline.model.physique import FROST_FLUX, diameter_of, main_diameter, main_mass, solid_mass
from pipeline.model.system import System
from pipeline.rounding import rounded
from pipeline.sky.bodies.drafts import ZONE_SPANS, Draft, log_between, percentile, stored_au, with_own_trace
from pipeline.sky.bodies.main_orbit import main_orbit
from pipeline.sky.bodies.moons import first_orbit_span, moon_orbit
from pipeline.sky.bodies.spacing import MARGIN, SUN_IN_EARTHS, HostOrbits
from pipeline.sky.bodies.stated import Stated, allowed_hosts, stated_orbit
from pipeline.tables import Table
from pipeline.uwp import Profile

GIANT_SHARE = 0.003  # of its host's mass, at most
LEAST_GIANT = 10.0  # Earths
GIANT_TO_MOON = 20  # the least ratio of their masses
LEAST_LARGE_WORLD, LARGE_WORLD_TO_MOON = 2.0, 5  # the same two, for a solid planet
UNCROWDED_WORLDS = 20  # any more are made smaller and packed closer, or they would reach the next star
SCORCHING_SCALE = 0.05  # nothing is crowded nearer than this share of the distance that gets Earth's light
# The least diameter, and the sides of the die whose roll is added to it, in hundreds of km.
DIAMETERS = {"terrestrial": (31, 120), "dwarf": (7, 24), "ice": (11, 80)}


def rolled_drafts(
    system: System,
    profile: Profile,
    hosts: Sequence[Host],
    main_dice: Dice,
    dice: Dice,
    tables: Mapping[str, Table],
    stated: Stated | None = None,
) -> list[Draft]:
    """Return a draft of each body that the system's PBG and count of worlds call for."""
    giants, belts = system.gas_giants or 0, system.belts or 0
    others = (system.worlds or 0) - 1 - giants - belts
    main_hosts = allowed_hosts(system.stars, stated) if stated else hosts
    orbit = stated_orbit(main_hosts, profile, stated, main_dice) if stated else None
    main = _main_draft(
        profile, *(orbit or main_orbit(profile, system.climate, main_hosts, main_dice, tables))
    )
    drafts = [main]
    if stated:
        drafts += [_planet_for(main, giants > 0, dice, tables)] if stated.moon else []
    elif giants and main.mass and dice.consult(tables["main_world_place"]) == "moon":
        drafts += _giant_for(main, dice, tables)
    if main.giant:
        giants, others = (giants - 1, others) if giants else (0, others - 1)
    room = min(1.0, UNCROWDED_WORLDS / (system.worlds or 1))
    system_orbits = _SystemOrbits(hosts, dice, room**2 / 4)
    system_orbits.orbits_of(main.host).take(
        main.au, (main.mass or 0.0) + ((main.giant and main.giant.mass) or 0.0)
    )

    for _ in range(giants):
        orbits, au, slack = system_orbits.roll_target("gas giant", dice.consult(tables["gas_giant_zone"]))
        mass = giant_mass(orbits.host, dice, tables, share=room**3)
        host, au = system_orbits.take_nearest(orbits, au, slack, mass)
        drafts.append(Draft("gas-giant", host, au, mass, diameter_of("gas-giant", mass)))
    for _ in range(belts):
        host, au = system_orbits.take_nearest(
            *system_orbits.roll_target("belt", dice.consult(tables["belt_zone"])), 0.0
        )
        drafts.append(Draft("belt", host, au, None, None))
    for _ in range(others):
        orbits, au, slack = system_orbits.roll_target("world", dice.consult(tables["other_world_zone"]))
        frozen = orbits.host.flux(au) < FROST_FLUX
        kind: BodyKind = dice.consult(tables["cold_world_kind" if frozen else "warm_world_kind"])
        diameter = solid_diameter(kind, dice, room)
        mass = solid_mass(kind, diameter)
        host, au = system_orbits.take_nearest(orbits, au, slack, mass, icy=kind == "ice")
        drafts.append(Draft(kind, host, au, mass, diameter))
    return drafts


def _main_draft(profile: Profile, host: Host, au: float) -> Draft:
    if not profile.size:
        return Draft("belt", host, au, None, None, main=True)
    kind: BodyKind = "dwarf" if profile.size == 1 else "terrestrial"
    return Draft(kind, host, au, main_mass(profile.size), main_diameter(profile.size), main=True)


def solid_diameter(kind: BodyKind, dice: Dice, share: float = 1.0) -> int:
    """Roll a diameter in km. A `share` below 1 shrinks the die, for a crowded system."""
    least, sides = DIAMETERS[kind]
    return (least + dice.number(f"size of the {kind} world", round(sides * share))) * 100


def giant_mass(
    host: Host, dice: Dice, tables: Mapping[str, Table], least: float = LEAST_GIANT, share: float = 1.0
) -> float:
    """Roll a gas giant's mass in Earths. It is scaled down for a small star, and by `share`."""
    rolled = dice.consult(tables["gas_giant_mass"]) * (1 + percentile(dice, "gas giant's extra mass") / 2)
    mass = rounded(max(least, rolled * share * min(1.0, sqrt(host.mass or 1.0))))
    most = rounded(_heaviest_giant(host) / MARGIN)
    return mass if mass <= most else dice.ruled(mass, most, "a giant has at most 0.3% of its host's mass")


def _heaviest_giant(host: Host) -> float:
    return GIANT_SHARE * SUN_IN_EARTHS * (host.mass or 1.0)


def _giant_for(main: Draft, dice: Dice, tables: Mapping[str, Table]) -> list[Draft]:
    """Roll the giant whose moon the main world becomes. The list is empty if none could hold it there."""
    orbit_dice = with_own_trace(dice)
    least = max(LEAST_GIANT, GIANT_TO_MOON * (main.mass or 0.0))
    mass = giant_mass(main.host, dice, tables, least)
    giant = Draft("gas-giant", main.host, main.au, mass, diameter_of("gas-giant", mass))
    nearest, farthest, _ = first_orbit_span(giant)
    if mass * MARGIN < least or nearest >= farthest:
        orbit_dice.ruled("moon", "planet", "no giant in this orbit could hold so large a moon")
        return []
    main.giant = giant
    main.moon_orbit_km = moon_orbit(
        log_between(nearest, farthest, percentile(dice, "main world's orbit as a moon"))
    )
    return [giant]


def _planet_for(main: Draft, is_giant: bool, dice: Dice, tables: Mapping[str, Table]) -> Draft:
    """Roll the planet of a main world that has to be a moon: a gas giant, or else a large solid world."""
    kind: BodyKind = "gas-giant" if is_giant else "terrestrial"
    if is_giant:
        mass = giant_mass(main.host, dice, tables, max(LEAST_GIANT, GIANT_TO_MOON * (main.mass or 0.0)))
    else:
        least = max(LEAST_LARGE_WORLD, LARGE_WORLD_TO_MOON * (main.mass or 0.0))
        mass = dice.between("mass of the main world's planet", least, least * 1.5)
    main.giant = Draft(kind, main.host, main.au, mass, diameter_of(kind, mass))
    nearest, farthest, _ = first_orbit_span(main.giant)
    share = percentile(dice, "main world's orbit as a moon")
    main.moon_orbit_km = moon_orbit(log_between(nearest, max(nearest, farthest), share))
    return main.giant


class _SystemOrbits:
    """All the hosts of a system, and the orbits taken round each."""

    def __init__(self, hosts: Sequence[Host], dice: Dice, looseness: float) -> None:
        self._looseness = looseness
        self._orbits = [HostOrbits(host) for host in hosts]
        self._dice, self._orbit_dice = dice, with_own_trace(dice)

    def orbits_of(self, host: Host) -> HostOrbits:
        return next(orbits for orbits in self._orbits if orbits.host is host)

    def roll_target(self, body: str, zone: str) -> tuple[HostOrbits, float, float]:
        """Return a host's orbits, a distance in the zone, and the ratio of spare room to keep around it."""
        share = percentile(self._orbit_dice, f"{body}'s place in its zone")
        low, high = ZONE_SPANS[zone]
        scales = log_between(low, high, share)
        orbits = self._orbits[0]
        if len(self._orbits) > 1:
            misses = [each.miss(scales * each.scale_au) for each in self._orbits]
            least = min(misses)
            best = [each for each, miss in zip(self._orbits, misses, strict=True) if miss == least]
            orbits = self._dice.choose(f"{body}'s host", best) if len(best) > 1 else best[0]
        return orbits, scales * orbits.scale_au, MARGIN + share * self._looseness

    def take_nearest(
        self, target: HostOrbits, au: float, slack: float, mass: float, icy: bool = False
    ) -> tuple[Host, float]:
        """Take and return the free orbit nearest to `au`, round another host if the target is full."""
        # The last resort is the host of all the stars: the heaviest, with no outer limit and no glare.
        for orbits in (target, *self._orbits):
            host = orbits.host
            if orbits is not target and mass * MARGIN > _heaviest_giant(host) and host.outer_au < inf:
                continue
            least_au = _frost_au(host) if icy else SCORCHING_SCALE * orbits.scale_au
            free = orbits.nearest_free(au * (orbits.scale_au / target.scale_au), mass, least_au, slack)
            if free is not None:
                break
        else:
            raise AssertionError("the host of all the stars is never full")
        kept = stored_au(host, free)
        if free != au:
            self._orbit_dice.ruled(rounded(au), kept, "in AU: the nearest orbit that is stable and free")
        orbits.take(kept, mass)
        return host, kept


def _frost_au(host: Host) -> float:
    """Return the distance beyond which ice lasts. It is infinite if other stars alone melt it."""
    return sqrt(host.luminosity / (FROST_FLUX - host.glare)) if host.glare < FROST_FLUX else inf
