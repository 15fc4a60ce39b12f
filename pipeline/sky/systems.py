"""The stages of one system. Each returns one fact; `pipeline/facts/table.py` says when it runs."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from pipeline import limits
from pipeline.dice import Dice, DiceBox
from pipeline.hexes import Position
from pipeline.model.bodies import Body, Travel
from pipeline.model.spectra import parse_spectrum
from pipeline.model.stars import Star, Zones
from pipeline.model.system import System, Tech, TravelZone
from pipeline.sky import extensions, features, fitting
from pipeline.sky.bodies.placing import with_bodies
from pipeline.sky.bodies.travel import travel_of
from pipeline.sky.entered_details import with_entered_details
from pipeline.sky.entries import BodyEdit, StarEdit
from pipeline.sky.oddities import find_oddities
from pipeline.sky.places.entries import PlaceEntry
from pipeline.sky.prose import writing
from pipeline.sky.rules import Rules
from pipeline.sky.stars.rolling import build_stars, roll_stars
from pipeline.sky.tech import tech_of_digit
from pipeline.sky.worlds import roll_main_world
from pipeline.trade_codes import trade_codes
from pipeline.uwp import DIGIT_INDEX, PLACEHOLDER_UWP, Profile, digit_value


class Roller(Struct, frozen=True):
    """All that a stage may draw on, besides the system so far."""

    box: DiceBox
    rules: Rules
    position: Position
    rerolls: dict[str, int] = {}  # the counts, by part of the system
    bodies: tuple[BodyEdit, ...] = ()  # the referee's own
    imported: bool = False  # the system is from a sector file, which the dice must not contradict
    marks_moons: bool = False  # that file marks the main worlds that are moons, so the rest are planets
    places: dict[str, PlaceEntry] = {}  # the referee's entries, by the id of the place
    surface_of: str | None = None  # the id of the one place whose surface is wanted, if not the usual ones

    def dice(self, name: str, part: str = "world") -> Dice:
        """Return the hex's dice of this name, as the reroll count of `part` leaves them."""
        return self.box.dice(name, self.position, self.rerolls.get(part, 0))


# A stage is given the system so far, its whole UWP, and the dice that its row names.
Stage = Callable[[System, Profile, Dice, Roller], object]


def with_main_world(system: System, roller: Roller) -> System:
    """Return the system with the UWP's unknown digits rolled around its known ones, and bases to suit."""
    digits = {fact: system.uwp[at] for fact, at in DIGIT_INDEX.items() if system.uwp[at] != "?"}
    known = {fact: digit if fact == "port" else digit_value(digit) for fact, digit in digits.items()}
    if system.uwp == PLACEHOLDER_UWP:
        del known["port"]
    given = {fact: value for fact, value in known.items() if value is not None}
    world = roll_main_world(roller.dice("world"), roller.rules, given)
    bases = features.roll_bases(roller.dice("bases"), roller.rules, world.profile)
    return replace(system, uwp=str(world.profile), tech=world.tech, climate=world.climate, bases=bases)


def zone(system: System, world: Profile, dice: Dice, roller: Roller) -> TravelZone:
    return features.roll_zone(dice, roller.rules, world)


def pbg(system: System, world: Profile, dice: Dice, roller: Roller) -> str:
    return features.roll_pbg(dice, roller.rules, world, system.pbg, system.gas_giant)


def worlds(system: System, world: Profile, dice: Dice, roller: Roller) -> int:
    return 1 + belts_and_giants(system) + features.roll_other_worlds(dice, roller.rules)


def tech(system: System, world: Profile, dice: Dice, roller: Roller) -> Tech:
    return tech_of_digit(world.tech, world.population > 0)


def codes(system: System, world: Profile, dice: Dice, roller: Roller) -> tuple[str, ...]:
    return trade_codes(world, roller.rules.settings.worlds.rules, system.zone)


def ix(system: System, world: Profile, dice: Dice, roller: Roller) -> int:
    return extensions.importance(world, system.bases)


def ex(system: System, world: Profile, dice: Dice, roller: Roller) -> str:
    return extensions.roll_economy(dice, world, system.ix or 0, belts_and_giants(system))


def cx(system: System, world: Profile, dice: Dice, roller: Roller) -> str:
    return extensions.roll_culture(dice, world, system.ix or 0)


def stars(system: System, world: Profile, dice: Dice, roller: Roller) -> tuple[Star, ...]:
    def roll() -> tuple[Star, ...]:
        if given := [StarEdit(star.type, kind=star.kind) for star in system.stars]:
            return build_stars(dice, roller.rules, given)
        return roll_stars(dice, roller.rules, world.atmosphere)

    return fitting.fitting_stars(system, world, roll, dice) if roller.imported else roll()


def zones_au(system: System, world: Profile, dice: Dice, roller: Roller) -> Zones | None:
    if not _has_whole_stars(system):
        return None
    return Zones.lit_by(system.stars[0].luminosity or 0 if system.stars else 0)


def bodies(system: System, world: Profile, dice: Dice, roller: Roller) -> tuple[Body, ...]:
    if not _has_whole_stars(system) or lacks_pbg(system) or system.worlds is None:
        return ()
    # An imported W may be too small for its own PBG, or absurdly large.
    count = min(max(system.worlds, 1 + belts_and_giants(system)), limits.BODIES)
    system, tables = replace(system, worlds=count), roller.rules.tables
    if roller.bodies:
        return with_entered_details(with_bodies(system, dice, tables, roller.bodies).bodies, roller.bodies)
    if roller.imported:
        return fitting.with_fitting_bodies(system, world, roller.marks_moons, dice, tables).bodies
    return with_bodies(system, dice, tables).bodies


def travel(system: System, world: Profile, dice: Dice, roller: Roller) -> Travel | None:
    main = system.main_body
    return travel_of(system, main) if main and _has_whole_stars(system) else None


def oddities(system: System, world: Profile, dice: Dice, roller: Roller) -> tuple[str, ...]:
    found, rules = find_oddities(system), roller.rules.worlds
    needed = rules.life_support_by_atmosphere[world.atmosphere]
    if rules.notes_life_support and world.population and world.tech < needed:
        found += (
            f"Life support in this atmosphere needs tech level {needed}, and the world has {world.tech}.",
        )
    return found


def description(system: System, world: Profile, dice: Dice, roller: Roller) -> str:
    return fitting.fitting_description(system, dice) if roller.imported else writing.describe(system, dice)


def hook(system: System, world: Profile, dice: Dice, roller: Roller) -> str:
    return writing.hook(system, dice)


def belts_and_giants(system: System) -> int:
    return (system.belts or 0) + (system.gas_giants or 0)


def lacks_pbg(system: System) -> bool:
    return "?" in system.pbg or "X" in system.pbg


def lacks_ex(system: System) -> bool:
    return not (system.ex or "").strip("(?+-)")


def lacks_cx(system: System) -> bool:
    return not (system.cx or "").strip("[?]")


def lacks_stars(system: System) -> bool:
    """Return whether the stars are still to be rolled. A sector file gives only their types."""
    return all(star.mass is None and parse_spectrum(star.type) for star in system.stars)


def _has_whole_stars(system: System) -> bool:
    return all(star.mass is not None or star.kind == "nebula" for star in system.stars)
