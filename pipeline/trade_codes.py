"""Trade codes, by the conditions of each set of world rules."""

from functools import cache, lru_cache
from typing import Any

from pipeline.bundled import bundled
from pipeline.uwp import Profile, digit_set

_FACTS = (*Profile._fields, "zone")


@lru_cache(maxsize=4096)  # trade, the system and each sector file all ask for the same world
def trade_codes(profile: Profile, rules: str, zone: str | None = None) -> tuple[str, ...]:
    """Return the world's codes under the named world rules, in alphabetical order."""
    allowed = [_codes_allowing(rules, *fact) for fact in zip(_FACTS, (*profile, zone), strict=True)]
    return tuple(sorted(frozenset.intersection(*allowed)))


@cache
def known_codes() -> frozenset[str]:
    """Return the codes that any set of world rules has."""
    return frozenset(code for rule_set in _rule_sets().values() for code in rule_set["codes"])


@cache
def _codes_allowing(rules: str, fact: str, value: object) -> frozenset[str]:
    """Return the codes that have no condition on this fact, or one that the value meets."""
    return frozenset(
        code
        for code, wanted in _conditions(rules).items()
        if fact not in wanted or value in ({wanted[fact]} if fact == "zone" else digit_set(wanted[fact]))
    )


def _conditions(rules: str) -> dict[str, dict[str, str]]:
    """Return the conditions of each code, with those inherited through `like`."""
    rule_set = _rule_sets()[rules]
    codes = (_conditions(rule_set["like"]) if "like" in rule_set else {}) | rule_set["codes"]
    return {code: wanted for code, wanted in codes.items() if code not in rule_set.get("without", ())}


@cache
def _rule_sets() -> dict[str, Any]:
    return bundled("pipeline", "trade_codes.toml")
