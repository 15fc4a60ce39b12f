"""One [[world]] edit applied to one system."""

from typing import Any

from msgspec.structs import asdict, replace

from pipeline import hexes
from pipeline.campaign.edits import WorldEdit
from pipeline.campaign.world_entries import belts_and_giants_of
from pipeline.model.stars import Star
from pipeline.model.system import System
from pipeline.overlay.consequences import cleared, unsettled
from pipeline.rounding import rounded
from pipeline.sky.entries import BodyEdit, StarEdit
from pipeline.sky.stars.rolling import build_stars
from pipeline.sky.systems import Roller, belts_and_giants
from pipeline.uwp import EHEX, POSITIONS, digit_value

_PLAIN_FACTS = (
    "name", "pbg", "worlds", "bases", "zone", "trade_codes", "remarks", "allegiance", "climate", "ix", "ex",
    "cx", "nobility", "oddities", "description", "hook", "note", "secret", "hidden",
)  # fmt: skip
_CAPTIVE = "6"


def set_facts(edit: WorldEdit) -> set[str]:
    """The facts that the edit gives outright, which no stage may then touch, even if they are empty."""
    return {fact for fact in (*_PLAIN_FACTS, "stars") if getattr(edit, fact) is not None}


def edited_uwp(uwp: str, edit: WorldEdit) -> str:
    digits = list(uwp)
    for fact, position in POSITIONS.items():
        if (value := getattr(edit, fact)) is not None:
            digits[position] = value if fact == "port" else EHEX[value]
    return "".join(digits)


def edited(system: System, edit: WorldEdit, roller: Roller) -> System:
    """The system with the edit's facts, and blanks where others no longer follow."""
    given: dict[str, Any] = {
        fact: value for fact in _PLAIN_FACTS if (value := getattr(edit, fact)) is not None
    }
    given["uwp"] = uwp = edited_uwp(system.uwp, edit)
    if edit.stars is not None:
        wanted = [star for star in edit.stars if isinstance(star, StarEdit)]
        if not _has_stars(system, wanted):
            given["stars"] = build_stars(roller.dice("stars", "stars"), roller.rules, wanted)
    if edit.owner is not None:
        given["owner"] = hexes.parse_position(edit.owner)
    elif system.uwp[POSITIONS["government"]] == _CAPTIVE != uwp[POSITIONS["government"]]:
        given["owner"] = None
    given |= _counts(system, edit, uwp)

    changed = {fact for fact, value in given.items() if value != getattr(system, fact)}
    changed |= unsettled(system, replace(system, **given), roller.rules.settings.worlds.rules)
    if edit.bodies and not _has_bodies(system, edit.bodies):
        changed.add("bodies")
    result = replace(cleared(system, changed), **given)
    if "zone" in changed and "trade_codes" in result.verbatim:
        # Da, Pz and Fo go with a zone, and TravellerMap warns of one that is left behind.
        codes = tuple(code for code in result.trade_codes if code not in ("Da", "Pz", "Fo"))
        result = replace(
            result, trade_codes=codes, verbatim=result.verbatim | {"trade_codes": " ".join(codes)}
        )
    if edit.trade_codes is not None:
        result = replace(result, verbatim=result.verbatim | {"trade_codes": " ".join(edit.trade_codes)})
    return result


def _has_stars(system: System, wanted: list[StarEdit]) -> bool:
    """Whether the system's stars already fit the edit, as when it was frozen with that edit in force."""
    ordered = sorted(wanted, key=lambda given: given.type == "nebula")
    return len(system.stars) == len(wanted) and all(map(_fits, system.stars, ordered))


def _fits(star: Star, given: StarEdit) -> bool:
    facts = asdict(star) | (asdict(star.orbit) if star.orbit else {})
    if star.orbit and star.orbit.contact and (given.au or 0) <= star.orbit.au:
        facts["au"] = given.au
    is_whole = star.mass is not None or star.kind == "nebula"
    return is_whole and all(value in (None, facts.get(fact)) for fact, value in asdict(given).items())


def _has_bodies(system: System, wanted: tuple[BodyEdit, ...]) -> bool:
    placed = {(body.kind, rounded(body.au), body.main, body.name): body for body in system.bodies}
    return len(system.bodies) == len(wanted) and all(
        (body := placed.get((given.kind, rounded(given.au), given.main, given.name)))
        and given.mass in (None, body.mass)
        and given.around in (None, body.around)
        for given in wanted
    )


def _counts(system: System, edit: WorldEdit, uwp: str) -> dict[str, Any]:
    """A PBG and a W that agree with each other, with the population, and with any bodies given."""
    multiplier, belts, giants = list(edit.pbg or system.pbg)
    population = digit_value(uwp[POSITIONS["population"]])
    if not edit.pbg and edit.population is not None and (multiplier == "0") != (population == 0):
        multiplier = "?" if population else "0"
    worlds = edit.worlds or system.worlds
    if edit.bodies:
        belts, giants = (EHEX[count] for count in belts_and_giants_of(edit))
        worlds = len(edit.bodies)
    elif edit.pbg and system.worlds and not edit.worlds:
        others = max(system.worlds - belts_and_giants(system), 1)
        worlds = others + int(belts, 16) + int(giants, 16)
    elif edit.worlds and not edit.pbg and system.belts is not None and system.gas_giants is not None:
        kept_giants = min(system.gas_giants, edit.worlds - 1)
        belts, giants = EHEX[min(system.belts, edit.worlds - 1 - kept_giants)], EHEX[kept_giants]
    return {"pbg": multiplier + belts + giants, "worlds": worlds}
