"""The stages of one system, in order. Each fills one blank fact, whether rolled, imported or edited."""

from collections.abc import Callable, Container
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pipeline import limits
from pipeline.dice import Dice, DiceBox
from pipeline.hexes import Position
from pipeline.model.hosts import family_of
from pipeline.model.spectra import parse_spectrum
from pipeline.model.stars import Zones
from pipeline.model.system import System
from pipeline.sky import extensions, features
from pipeline.sky.bodies.placing import with_bodies
from pipeline.sky.bodies.travel import travel_of
from pipeline.sky.entries import BodyEdit, StarEdit
from pipeline.sky.oddities import oddities
from pipeline.sky.prose.writing import describe, hook
from pipeline.sky.rules import Rules
from pipeline.sky.stars.rolling import build_stars, roll_stars
from pipeline.sky.tech import tech_of_digit
from pipeline.sky.worlds import roll_main_world
from pipeline.trade_codes import trade_codes
from pipeline.uwp import PLACEHOLDER_UWP, POSITIONS, Profile, digit_value

Changes = dict[str, Any]


class Roller(Struct, frozen=True):
    """All that a stage may draw on, besides the system so far."""

    box: DiceBox
    rules: Rules
    place: Position
    rerolls: dict[str, int] = {}  # by part of the system
    bodies: tuple[BodyEdit, ...] = ()  # the referee's own

    def dice(self, stage: str, part: str = "world") -> Dice:
        return self.box.dice(stage, self.place, self.rerolls.get(part, 0))


def with_main_world(system: System, roller: Roller) -> System:
    """Roll the unknown digits of the UWP around the known ones, and the bases that go with the result."""
    digits = {fact: system.uwp[at] for fact, at in POSITIONS.items() if system.uwp[at] != "?"}
    known = {fact: digit if fact == "port" else digit_value(digit) for fact, digit in digits.items()}
    if system.uwp == PLACEHOLDER_UWP:
        del known["port"]
    given = {fact: value for fact, value in known.items() if value is not None}
    world = roll_main_world(roller.dice("world"), roller.rules, given)
    bases = features.roll_bases(roller.dice("bases"), roller.rules, world.profile)
    return replace(system, uwp=str(world.profile), tech=world.tech, climate=world.climate, bases=bases)


def fill(system: System, roller: Roller, stages: dict[str, "Stage"], skip: Container[str] = ()) -> System:
    """Run each stage whose fact is blank and not in `skip`. Without a whole UWP there is nothing to go on."""
    if not (profile := system.profile):
        return system
    for fact, stage in stages.items():
        if fact not in skip and is_blank(system, fact):
            system = replace(system, **stage(system, profile, roller))
    return system


def belts_and_giants(system: System) -> int:
    return (system.belts or 0) + (system.gas_giants or 0)


def is_blank(system: System, fact: str) -> bool:
    value = getattr(system, fact)
    if fact == "pbg":
        return "?" in value or "X" in value
    if fact == "stars" and value:  # a file gives only the types
        return all(star.mass is None and parse_spectrum(star.type) for star in value)
    return value is None or value == ()


def _zone(system: System, world: Profile, roller: Roller) -> Changes:
    return {"zone": features.roll_zone(roller.dice("zone"), roller.rules, world)}


def _pbg(system: System, world: Profile, roller: Roller) -> Changes:
    return {"pbg": features.roll_pbg(roller.dice("pbg"), roller.rules, world, system.pbg)}


def _worlds(system: System, world: Profile, roller: Roller) -> Changes:
    others = features.roll_other_worlds(roller.dice("pbg"), roller.rules)
    return {"worlds": 1 + belts_and_giants(system) + others}


def _tech(system: System, world: Profile, roller: Roller) -> Changes:
    return {"tech": tech_of_digit(world.tech, world.population > 0)}


def _trade_codes(system: System, world: Profile, roller: Roller) -> Changes:
    return {"trade_codes": trade_codes(world, roller.rules.settings.worlds.rules, system.zone)}


def _ix(system: System, world: Profile, roller: Roller) -> Changes:
    return {"ix": extensions.importance(world, system.bases)}


def _ex(system: System, world: Profile, roller: Roller) -> Changes:
    dice = roller.dice("extensions")
    return {"ex": extensions.roll_economy(dice, world, system.ix or 0, belts_and_giants(system))}


def _cx(system: System, world: Profile, roller: Roller) -> Changes:
    return {"cx": extensions.roll_culture(roller.dice("extensions"), world, system.ix or 0)}


def _stars(system: System, world: Profile, roller: Roller) -> Changes:
    dice = roller.dice("stars", "stars")
    if system.stars:
        wanted = [StarEdit(star.type, kind=star.kind) for star in system.stars]
        return {"stars": build_stars(dice, roller.rules, wanted)}
    return {"stars": roll_stars(dice, roller.rules, world.atmosphere)}


def _zones_au(system: System, world: Profile, roller: Roller) -> Changes:
    if not _has_whole_stars(system):
        return {}
    return {"zones_au": Zones.lit_by(system.stars[0].luminosity or 0 if system.stars else 0)}


def _bodies(system: System, world: Profile, roller: Roller) -> Changes:
    if not _has_whole_stars(system) or is_blank(system, "pbg") or system.worlds is None:
        return {}
    # An imported W may be too small for its own PBG, or absurdly large.
    count = min(max(system.worlds, 1 + belts_and_giants(system)), limits.BODIES)
    dice = roller.dice("bodies", "bodies")
    placed = with_bodies(replace(system, worlds=count), dice, roller.rules.tables, roller.bodies)
    return {"bodies": placed.bodies, "travel": placed.travel}


def _travel(system: System, world: Profile, roller: Roller) -> Changes:
    """Blank beside bodies only after an edit, such as of the port's fuel."""
    if not (system.bodies and _has_whole_stars(system)):
        return {}
    main = next((body for body in system.bodies if body.main), None)
    return {"travel": main and travel_of(system, main, system.bodies, family_of(system.stars))}


def _oddities(system: System, world: Profile, roller: Roller) -> Changes:
    found, edition = oddities(system), roller.rules.edition
    needed = edition.life_support_by_atmosphere[world.atmosphere]
    if edition.notes_life_support and world.population and world.tech < needed:
        found += (
            f"Life support in this atmosphere needs tech level {needed}, and the world has {world.tech}.",
        )
    return {"oddities": found}


def _description(system: System, world: Profile, roller: Roller) -> Changes:
    return {"description": describe(system, roller.dice("description", "description"))}


def _hook(system: System, world: Profile, roller: Roller) -> Changes:
    return {"hook": hook(system, roller.dice("hook", "hook"))}


def _has_whole_stars(system: System) -> bool:
    return all(star.mass is not None or star.kind == "nebula" for star in system.stars)


Stage = Callable[[System, Profile, Roller], Changes]

# What every format needs.
FACTS: dict[str, Stage] = {
    "zone": _zone,
    "pbg": _pbg,
    "worlds": _worlds,
    "tech": _tech,
    "trade_codes": _trade_codes,
    "ix": _ix,
    "ex": _ex,
    "cx": _cx,
    "stars": _stars,
    "zones_au": _zones_au,
}
# What is rolled only when an output needs it.
DETAILS: dict[str, Stage] = {
    "bodies": _bodies,
    "travel": _travel,
    "oddities": _oddities,
    "description": _description,
    "hook": _hook,
}
