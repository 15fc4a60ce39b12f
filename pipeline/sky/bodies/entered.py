"""Bodies that the referee entered. Their orbits are kept, stable or not, and the rest is derived."""

from collections.abc import Mapping, Sequence

from pipeline.dice import Dice
from pipeline.model.hosts import Family, Host
from pipeline.model.physique import diameter_of, main_diameter, main_mass, solid_mass
from pipeline.sky.bodies.drafts import Draft
from pipeline.sky.bodies.moons import first_orbit_span, moon_orbit
from pipeline.sky.bodies.rolled import giant_mass, solid_diameter
from pipeline.sky.entries import BodyEdit
from pipeline.tables import Table
from pipeline.uwp import Profile


def entered_drafts(
    given: Sequence[BodyEdit], profile: Profile, family: Family, dice: Dice, tables: Mapping[str, Table]
) -> list[Draft]:
    """Return a draft of each entered body, rolling the masses and sizes that were left out."""
    drafts = []
    for edit in given:
        host = _host_of(edit, family)
        mass, diameter = edit.mass, None
        if edit.kind == "belt":
            mass = None
        elif edit.kind == "gas-giant":
            mass = mass or giant_mass(host, dice, tables)
        elif edit.main:
            mass, diameter = mass or main_mass(profile.size), main_diameter(profile.size)
        elif not mass:
            diameter = solid_diameter(edit.kind, dice)
            mass = solid_mass(edit.kind, diameter)
        if mass and not diameter:
            diameter = diameter_of(edit.kind, mass)
        drafts.append(Draft(edit.kind, host, edit.au, mass, diameter, edit.main, edit.name))
    _make_moon_of_giant(next(draft for draft in drafts if draft.main), drafts)
    return drafts


def _host_of(edit: BodyEdit, family: Family) -> Host:
    """Return the stars that the body circles: by default the primary and the companions inside its orbit."""
    if (host := family.host(edit.around or ())).stars or not family.stars:
        return host
    links = next(iter(family.links.values()))
    return family.host([star for star, link in links.items() if link.longest < edit.au])


def _make_moon_of_giant(main: Draft, drafts: Sequence[Draft]) -> None:
    """Make a solid main world the moon of a gas giant that was entered in the same orbit, if there is one."""
    if main.kind in ("belt", "gas-giant"):
        return
    for giant in drafts:
        if giant.kind == "gas-giant" and (giant.host.ids, giant.au) == (main.host.ids, main.au):
            nearest, farthest, _ = first_orbit_span(giant)
            main.giant, main.moon_orbit_km = giant, moon_orbit(max(nearest, (nearest + farthest) / 2))
            return
