"""Trade codes, by each edition's conditions."""

from functools import cache
from typing import Any

from pipeline.bundled import bundled
from pipeline.uwp import EHEX, Profile, digit_set

_FACTS = (*Profile._fields[1:], "zone")
_ZONES = (None, "green", "amber", "red")


def trade_codes(profile: Profile, rules: str, zone: str | None = None) -> tuple[str, ...]:
    """The world's codes under the named world rules, in alphabetical order."""
    fitting = -1
    for masks, value in zip(_masks(rules), (*profile[1:], zone), strict=True):
        fitting &= masks[value]
    return _codes_in(fitting, rules)


@cache
def known_codes() -> frozenset[str]:
    """Every edition's codes."""
    return frozenset(code for edition in _editions().values() for code in edition["codes"])


@cache
def _editions() -> dict[str, Any]:
    return bundled("pipeline", "trade_codes.toml")


@cache
def _conditions(rules: str) -> dict[str, dict[str, str]]:
    edition = _editions()[rules]
    codes = (_conditions(edition["like"]) if "like" in edition else {}) | edition["codes"]
    return {code: codes[code] for code in sorted(codes) if code not in edition.get("without", ())}


@cache
def _masks(rules: str) -> tuple[dict[object, int], ...]:
    """For each fact and each of its values, one bit for every code that the value allows."""
    masks = []
    for fact in _FACTS:
        values = _ZONES if fact == "zone" else range(len(EHEX))
        mask: dict[object, int] = dict.fromkeys(values, 0)
        for bit, condition in enumerate(_conditions(rules).values()):
            wanted = condition.get(fact)
            for value in values if not wanted else [wanted] if fact == "zone" else digit_set(wanted):
                mask[value] |= 1 << bit
        masks.append(mask)
    return tuple(masks)


@cache
def _codes_in(mask: int, rules: str) -> tuple[str, ...]:
    return tuple(code for bit, code in enumerate(_conditions(rules)) if mask >> bit & 1)
