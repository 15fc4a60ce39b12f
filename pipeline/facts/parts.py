"""The table's functions for parts of a fact: those that other facts read, and those that players see."""

import re
from collections.abc import Set

from pipeline.facts.row import EVERYTHING
from pipeline.model.notation import COLUMN, ZONES
from pipeline.model.places import Place
from pipeline.model.system import PIRATE_BASE, System, without_pirates
from pipeline.sky.rules import Rules
from pipeline.trade_codes import trade_codes
from pipeline.uwp import DIGIT_INDEX, UNKNOWN_UWP

ZONE_CODES = ("Da", "Pz", "Fo")  # T5's trade codes for an amber or a red zone
_WORD = re.compile(r"[^\W\d]{2,}")


def inhabited(system: System, rules: Rules) -> bool:
    return system.uwp[DIGIT_INDEX["population"]] != "0"


def fitting_codes(system: System, rules: Rules) -> object:
    """Return the codes that fit the world by the campaign's rules, and by T5's, which an import may use."""
    if not (world := system.profile):
        return system.uwp[1:]
    return trade_codes(world, rules.settings.worlds.rules, system.zone), trade_codes(world, "t5")


def public_bases(system: System, rules: Rules) -> tuple[str, ...]:
    return without_pirates(system.bases)


def known_uwp(system: System, known: Set[str]) -> str:
    digits = list(UNKNOWN_UWP)
    for key, index in DIGIT_INDEX.items():
        if key in known or "uwp" in known:
            digits[index] = system.uwp[index]
    return "".join(digits)


def known_pbg(system: System, known: Set[str]) -> str:
    """Return the PBG. A survey of the bodies counts belts and giants, but not people."""
    return system.pbg if "population_multiplier" in known else f"?{system.pbg[1:]}"


def known_bases(system: System, known: Set[str]) -> tuple[str, ...]:
    return without_pirates(system.bases)


def known_places(system: System, known: Set[str]) -> tuple[Place, ...]:
    """Return them all, since a map is no use without its place."""
    return system.places


def known_trade_codes(system: System, known: Set[str]) -> tuple[str, ...]:
    if "zone" in known or "trade_codes" in known:
        return system.trade_codes
    return tuple(code for code in system.trade_codes if code not in ZONE_CODES)


def known_verbatim(system: System, known: Set[str]) -> dict[str, str]:
    if EVERYTHING not in known:
        # Without a whole UWP, the writers could not work out the codes that the players know.
        return {} if "uwp" in known else {"trade_codes": " ".join(system.trade_codes)}
    return {key: text for key, text in system.verbatim.items() if not _may_be_secret(system, key)}


def _may_be_secret(system: System, key: str) -> bool:
    """An unknown column, or text that does not fit its own, may well be the referee's notes."""
    if key == "zone":
        return system.verbatim[key] not in (*ZONES, "?")
    if key in ("ix", "worlds", "ex"):
        return any(map(str.isalpha, system.verbatim[key]))
    if key == "stars":
        of_stars = _WORD.findall(" ".join(star.type for star in system.stars))
        return not set(_WORD.findall(system.verbatim[key])).issubset(of_stars)
    return key.startswith(COLUMN) or (key == "bases" and PIRATE_BASE in system.bases)
