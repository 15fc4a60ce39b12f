"""The stage that gives a system its bodies."""

from collections.abc import Mapping
from math import sqrt
from string import ascii_lowercase

from msgspec.structs import replace

from pipeline.dice import Dice
from pipeline.model import physique
from pipeline.model.bodies import Body, Moon
from pipeline.model.hosts import family_of
from pipeline.model.system import System
from pipeline.rounding import rounded
from pipeline.sky.bodies.drafts import Draft, with_own_trace
from pipeline.sky.bodies.entered import entered_drafts
from pipeline.sky.bodies.moons import roll_moons
from pipeline.sky.bodies.rolled import rolled_drafts
from pipeline.sky.bodies.stated import Stated
from pipeline.sky.entries import BodyEdit
from pipeline.tables import Table
from pipeline.uwp import Profile

# As astronomers letter planets: a would be the star.
BODY_IDS = [*ascii_lowercase[1:], *(first + second for first in "abc" for second in ascii_lowercase)]


def with_bodies(
    system: System,
    dice: Dice,
    tables: Mapping[str, Table],
    given: tuple[BodyEdit, ...] = (),
    stated: Stated | None = None,
) -> System:
    """Return the system with its `bodies`. Its profile, PBG, W and stars must be complete.

    `given` is the referee's own list of all the bodies, exactly one of them the main world. `stated` is what
    an import's file says of a main world that is rolled.
    """
    profile = system.profile
    assert profile, "bodies need a complete profile"
    family = family_of(system.stars)
    main_dice = with_own_trace(dice)
    if given:
        drafts = entered_drafts(given, profile, family, dice, tables)
    else:
        drafts = rolled_drafts(system, profile, family.hosts, main_dice, dice, tables, stated)
    drafts.sort(key=_order)
    main_at = [draft.main for draft in drafts].index(True)
    main = drafts[main_at]
    giant_id = BODY_IDS[drafts.index(main.giant)] if main.giant else None
    bodies = []
    for id_, draft in zip(BODY_IDS, drafts, strict=False):
        kind, host, au, mass, diameter = draft.kind, draft.host, draft.au, draft.mass, draft.diameter_km
        locked = draft.giant is not None or (kind != "belt" and au < physique.locking_au(host.mass))
        locked = locked or bool(draft.main and stated and stated.twilight)
        moons: tuple[Moon, ...] = ()
        if kind == "gas-giant" or (kind in ("terrestrial", "ice") and not locked):
            moons = roll_moons(draft, id_, main.moon_orbit_km if id_ == giant_id else None, dice, tables)
        if draft.main and kind not in ("belt", "gas-giant"):
            kelvin = _main_temperature(system, profile, host.flux(au), main_dice)
        else:
            kelvin = physique.temperature(kind, host.flux(au))
        if draft.main and stated:
            kelvin = main_dice.ruled(kelvin, stated.allowed_kelvin(kelvin), "in K: as the file's codes say")
        bodies.append(
            Body(
                id=id_,
                kind=kind,
                main=draft.main,
                around=host.ids,
                moon_of=giant_id if draft.giant else None,
                au=au,
                zone=host.zones.zone_at(au),
                mass=mass,
                moons=moons,
                name=draft.name,
                years=rounded(au * sqrt(au / host.mass)) if host.mass else None,
                diameter_km=diameter,
                gravity_g=physique.gravity(mass, diameter) if mass and diameter else None,
                temperature_k=kelvin,
                locked=locked,
                moon_orbit_km=draft.moon_orbit_km,
            )
        )
    return replace(system, bodies=tuple(bodies))


def _order(draft: Draft) -> tuple[object, ...]:
    """Sort by host, a group of stars after its last star; then outwards, with a moon after its giant."""
    ids = draft.host.ids
    return ids[-1:], len(ids), ids, draft.au, draft.main


def _main_temperature(system: System, profile: Profile, flux: float, dice: Dice) -> int:
    """Return the main world's mean temperature in kelvin, after its clouds and ice."""
    kelvin = physique.main_temperature(profile, flux)
    kept = physique.with_clouds(profile, system.climate, kelvin)
    if kept != kelvin:
        dice.ruled(f"{kelvin} K", f"{kept} K", "clouds and ice bring the main world nearer to what suits it")
    return kept
