"""The main world's profile, one fact at a time, in the steps that all rule sets share."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pipeline.dice import Dice
from pipeline.model.system import Climate, Tech
from pipeline.sky.rules import Rules
from pipeline.sky.tech import HIGHEST_LEVEL, mneme_tech, tech_of_digit
from pipeline.uwp import Profile

WorldSoFar = Mapping[str, Any]  # the values rolled so far, by the names of STEPS

_PORTS = "ABCDEX"
_HEAT_DRYING = {"hot": -2, "boiling": -6}
_DENSE_HIGH_ATMOSPHERE = 13
# Only for `worlds.plausible`.
_BEST_PORT_BY_POPULATION = "EDDCB"
_TECH_TO_RUN_PORT = {"A": 9, "B": 8, "C": 7}


class MainWorld(NamedTuple):
    profile: Profile
    tech: Tech
    climate: Climate | None


def roll_main_world(dice: Dice, rules: Rules, given: WorldSoFar | None = None) -> MainWorld:
    """Roll every fact that is not given. Later rolls take their modifiers from the given ones."""
    world = dict(given or ())
    for fact, step in STEPS.items():
        if fact not in world:
            world[fact] = step(dice, rules, world)
    tech = world["tech"]
    if isinstance(tech, int):
        tech = tech_of_digit(tech, world["population"] > 0)
    profile = Profile(
        world["port"], world["size"], world["atmosphere"], world["hydrographics"],
        world["population"], world["government"], world["law"], int(tech.cepheus),
    )  # fmt: skip
    return MainWorld(profile, tech, world["climate"])


def _held(dice: Dice, rolled: int, lowest: int, highest: int) -> int:
    if lowest <= rolled <= highest:
        return rolled
    return dice.ruled(rolled, lowest if rolled < lowest else highest, f"held to {lowest}-{highest}")


def _size(dice: Dice, rules: Rules, world: WorldSoFar) -> int:
    size: int = dice.consult(rules.tables["size"])
    return dice.roll("size above 9", 1, base=9) if size == 10 and rules.worlds.rerolls_ten else size


def _atmosphere(dice: Dice, rules: Rules, world: WorldSoFar) -> int:
    rolled = dice.roll("atmosphere", 2, base=-7, size=world["size"])
    return _held(dice, rolled, 0, 15) if world["size"] else dice.ruled(rolled, 0, "size 0 holds no air")


def _climate(dice: Dice, rules: Rules, world: WorldSoFar) -> Climate | None:
    if table := rules.tables.get("climate"):
        modifier = rules.worlds.climate_by_atmosphere[world["atmosphere"]]
        climate: Climate = dice.consult(table, atmosphere=modifier)
        return climate
    return None


def _hydrographics(dice: Dice, rules: Rules, world: WorldSoFar) -> int:
    rule_set, atmosphere = rules.worlds, world["atmosphere"]
    air = rule_set.hydrographics_by_atmosphere[atmosphere]
    if rule_set.hydrographics_adds == "size":
        rolled = dice.roll("hydrographics", 2, base=-7, size=world["size"], air=air)
    else:
        heat = 0 if atmosphere == _DENSE_HIGH_ATMOSPHERE else _HEAT_DRYING.get(world["climate"], 0)
        rolled = dice.roll("hydrographics", 2, base=-7, atmosphere=atmosphere, air=air, heat=heat)
    if world["size"] <= rule_set.largest_dry_size:
        return dice.ruled(rolled, 0, "too small to hold water")
    return _held(dice, rolled, 0, 10)


def _population(dice: Dice, rules: Rules, world: WorldSoFar) -> int:
    rule_set, atmosphere = rules.worlds, world["atmosphere"]
    rolled = dice.roll(
        "population",
        2,
        base=-2,
        size=rule_set.population_by_size[world["size"]],
        atmosphere=rule_set.population_by_atmosphere[atmosphere],
        dryness=0 if world["hydrographics"] else rule_set.dry_population_by_atmosphere[atmosphere],
    )
    if rolled == 10 and rule_set.rerolls_ten:
        return dice.roll("population after a 10", 2, base=3)
    return _held(dice, rolled, 0, 10)


def _port(dice: Dice, rules: Rules, world: WorldSoFar) -> str:
    population = world["population"]
    port: str = dice.consult(rules.tables["starport"], population=rules.worlds.port_by_population[population])
    if rules.settings.worlds.plausible and population < len(_BEST_PORT_BY_POPULATION):
        staffed = max(port, _BEST_PORT_BY_POPULATION[population], key=_PORTS.index)
        return dice.ruled(port, staffed, "plausible: too few people for a better port")
    return port


def _government(dice: Dice, rules: Rules, world: WorldSoFar) -> int:
    rolled = dice.roll("government", 2, base=-7, population=world["population"])
    return _held(dice, rolled, 0, 15) if world["population"] else dice.ruled(rolled, 0, "nobody lives here")


def _law(dice: Dice, rules: Rules, world: WorldSoFar) -> int:
    rolled = dice.roll("law", 2, base=-7, government=world["government"])
    if not world["population"]:
        return dice.ruled(rolled, 0, "nobody lives here")
    if not world["government"] and rules.worlds.lawless_without_government:
        return dice.ruled(rolled, 0, "no government, no law")
    return _held(dice, rolled, 0, rules.worlds.highest_law)


def _tech(dice: Dice, rules: Rules, world: WorldSoFar) -> Tech:
    if not world["population"]:
        return tech_of_digit(0, False)
    needed = 0
    if rules.settings.worlds.plausible:
        life_support = rules.worlds.life_support_by_atmosphere[world["atmosphere"]]
        needed = max(life_support, _TECH_TO_RUN_PORT.get(world["port"], 0))
    ruling = "plausible: enough to survive the air and run the port"
    if (mode := rules.settings.tech.mode) == "worlds":
        digit = _tech_digit(dice, rules, world)
        return tech_of_digit(dice.ruled(digit, needed, ruling) if digit < needed else digit, True)
    level = enough = _mneme_level(dice, rules)
    while mneme_tech(enough, mode).cepheus < needed:
        enough += 1
    return mneme_tech(dice.ruled(level, enough, ruling), mode)


def _tech_digit(dice: Dice, rules: Rules, world: WorldSoFar) -> int:
    rule_set = rules.worlds
    rolled = dice.roll(
        "tech level",
        1,
        starport=rule_set.port_tech.get(world["port"], 0),
        size=rule_set.tech_by_size[world["size"]],
        atmosphere=rule_set.tech_by_atmosphere[world["atmosphere"]],
        hydrographics=rule_set.tech_by_hydrographics[world["hydrographics"]],
        population=rule_set.tech_by_population[world["population"]],
        government=rule_set.tech_by_government[world["government"]],
    )
    lowest = _minimum_tech(world) if rule_set.tech_minimums else 0
    return rolled if rolled >= lowest else dice.ruled(rolled, lowest, "the least that this world allows")


def _minimum_tech(world: WorldSoFar) -> int:
    atmosphere, hydrographics = world["atmosphere"], world["hydrographics"]
    if atmosphere <= 3 or 10 <= atmosphere <= 12 or (atmosphere in (13, 14) and hydrographics == 10):
        return 7
    if atmosphere in (4, 7, 9):
        return 5
    return 4 if hydrographics in (0, 10) and world["population"] >= 6 else 0


def _mneme_level(dice: Dice, rules: Rules) -> int:
    settings = rules.settings.tech
    if settings.mode == "disparate":
        return int(dice.consult(rules.tables["tech_level"]))
    if settings.mode == "varied":
        varied = settings.mneme_level + dice.consult(rules.tables["tech_variation"])
        return _held(dice, varied, 0, HIGHEST_LEVEL)
    return settings.mneme_level


# Each roll has its own dice, so this one order gives every rule set its printed odds.
STEPS: dict[str, Callable[[Dice, Rules, WorldSoFar], Any]] = {
    "size": _size,
    "atmosphere": _atmosphere,
    "climate": _climate,
    "hydrographics": _hydrographics,
    "population": _population,
    "port": _port,
    "government": _government,
    "law": _law,
    "tech": _tech,
}
