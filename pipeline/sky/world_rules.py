"""What sets the main worlds of each rule set apart, as read from world_rules.toml."""

from functools import cache
from typing import Any, Literal

from msgspec import Struct, convert

from pipeline.bundled import bundled
from pipeline.tables import Definition
from pipeline.uwp import EHEX, digit_set

ByDigit = tuple[int, ...]


class WorldRuleSet(Struct, frozen=True, forbid_unknown_fields=True):
    tables: dict[str, Definition]
    hydrographics_adds: Literal["size", "atmosphere"]
    largest_dry_size: int
    lawless_without_government: bool
    tech_minimums: bool
    port_tech: dict[str, int]
    climate_by_atmosphere: ByDigit
    hydrographics_by_atmosphere: ByDigit
    population_by_size: ByDigit
    population_by_atmosphere: ByDigit
    dry_population_by_atmosphere: ByDigit
    port_by_population: ByDigit
    tech_by_size: ByDigit
    tech_by_atmosphere: ByDigit
    tech_by_hydrographics: ByDigit
    tech_by_population: ByDigit
    tech_by_government: ByDigit
    life_support_by_atmosphere: ByDigit
    pirates_by_law: ByDigit
    notes_life_support: bool = False
    rerolls_ten: bool = False
    highest_law: int = 20
    bases_roll_under: bool = False


@cache
def world_rule_set(name: str) -> WorldRuleSet:
    data = _inherited(bundled("pipeline.sky", "world_rules.toml"), name)
    modifiers = {key: _by_digit(rows) for key, rows in data.pop("modifiers").items()}
    return convert(data | modifiers, WorldRuleSet)


def _inherited(rule_sets: dict[str, Any], name: str) -> dict[str, Any]:
    own: dict[str, Any] = rule_sets[name]
    if "like" not in own:
        return own
    parent = _inherited(rule_sets, own.pop("like"))
    for table in own.pop("without", ()):
        del parent["tables"][table]
    return parent | own | {part: parent[part] | own.get(part, {}) for part in ("modifiers", "tables")}


def _by_digit(rows: dict[str, int]) -> ByDigit:
    values = {digit: value for digits, value in rows.items() for digit in digit_set(digits)}
    return tuple(values.get(digit, 0) for digit in range(len(EHEX)))
