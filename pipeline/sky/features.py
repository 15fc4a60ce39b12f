"""What goes with a main world: its travel zone, its bases, and the counts of its PBG."""

from pipeline.dice import Dice
from pipeline.model.system import TravelZone
from pipeline.sky.rules import Rules
from pipeline.uwp import EHEX, Profile, digit_value

_T5_AMBER, _T5_RED = 20, 22  # government plus law


def roll_zone(dice: Dice, rules: Rules, world: Profile) -> TravelZone:
    setting = rules.settings.worlds.zones
    if setting == "none":
        return "green"
    if setting == "rolled" and "travel_zone" not in rules.tables:
        oppression = world.government + world.law
        return "red" if oppression >= _T5_RED else "amber" if oppression >= _T5_AMBER else "green"
    if not (world.atmosphere >= 10 or world.government in (0, 7, 10) or world.law == 0 or world.law >= 9):
        return "green"
    zone: TravelZone = "amber" if setting == "all" else dice.consult(rules.tables["travel_zone"])
    return zone


def roll_bases(dice: Dice, rules: Rules, world: Profile) -> tuple[str, ...]:
    bases: list[str] = []
    for base in ("naval", "scout", "military", "pirate"):
        target = rules.tables[f"{base}_base"].rows.get(world.port)
        if target is None or (base == "pirate" and "naval" in bases):
            continue
        law = rules.worlds.pirates_by_law[world.law] if base == "pirate" else 0
        if dice.check(f"{base}_base", 2, target, rules.worlds.bases_roll_under, law=law):
            bases.append(base)
    return tuple(bases)


def roll_pbg(dice: Dice, rules: Rules, world: Profile, given: str, has_gas_giant: bool | None = None) -> str:
    """Roll each digit of `given` that is unknown. `has_gas_giant` is what a file says without a count."""
    multiplier, belts, giants = map(digit_value, given)
    if multiplier is None:
        multiplier = dice.consult(rules.tables["population_multiplier"]) if world.population else 0
    if belts is None:
        belts = _count(dice, rules, "belt")
        if world.size == 0 and belts:
            belts = dice.ruled(belts, belts - 1, "one belt is the main world, which PBG never counts")
    if giants is None and has_gas_giant is None:
        giants = _count(dice, rules, "gas_giant")
    elif giants is None:
        giants = max(1, int(dice.consult(rules.tables["gas_giants"]))) if has_gas_giant else 0
    return EHEX[multiplier] + EHEX[belts] + EHEX[giants]


def roll_other_worlds(dice: Dice, rules: Rules) -> int:
    return int(dice.consult(rules.tables["other_worlds"]))


def _count(dice: Dice, rules: Rules, what: str) -> int:
    presence = rules.tables.get(f"{what}_presence")
    return 0 if presence and dice.consult(presence) == "no" else int(dice.consult(rules.tables[f"{what}s"]))
