"""One [[world]] edit applied to one system."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from pipeline.campaign.world_edits import WorldEdit
from pipeline.facts.freshness import differences, rerolled_by, with_consequences, without
from pipeline.facts.parts import ZONE_CODES
from pipeline.model.bodies import Body, Moon
from pipeline.model.stars import Star
from pipeline.model.system import System
from pipeline.rounding import rounded
from pipeline.sky.entered_details import entered_moons, is_in_orbit
from pipeline.sky.entries import BodyEdit, StarEdit
from pipeline.sky.places.entries import NO_ENTRY, PlaceEntry, entries_by_id
from pipeline.sky.stars.rolling import build_stars
from pipeline.sky.systems import Roller, belts_and_giants
from pipeline.uwp import CAPTIVE_GOVERNMENT, DIGIT_INDEX, EHEX, digit_value


def given_facts(edit: WorldEdit) -> set[str]:
    """Return the facts that the edit gives outright. No stage may fill them, even if they are empty."""
    return {*edit.facts, *(() if edit.stars is None else ("stars",))}


def rerolled_facts(edit: WorldEdit) -> set[str]:
    """Return the facts that the edit rolls again, without those that follow from them."""
    return rerolled_by([part for part, count in edit.rerolls.items() if count])


def edited_uwp(uwp: str, edit: WorldEdit) -> str:
    digits = list(uwp)
    for key, value in edit.digits.items():
        digits[DIGIT_INDEX[key]] = value if isinstance(value, str) else EHEX[value]
    return "".join(digits)


def edited(
    system: System, edit: WorldEdit, roller: Roller, places: Sequence[PlaceEntry]
) -> tuple[System, set[str]]:
    """Return the system with the edit's facts, and the names of the others that it has made blank."""
    uwp = edited_uwp(system.uwp, edit)
    given = edit.facts | {"uwp": uwp} | _counts(system, edit, uwp)
    if edit.stars is not None and not _has_stars(system, edit.stars):
        given["stars"] = build_stars(roller.dice("stars", "stars"), roller.rules, edit.stars)
    if system.uwp[DIGIT_INDEX["government"]] == EHEX[CAPTIVE_GOVERNMENT] != uwp[DIGIT_INDEX["government"]]:
        given.setdefault("owner", None)

    changed = differences(system, replace(system, **given), roller.rules)
    has_new_bodies = edit.bodies and not _has_bodies(system, edit.bodies, places)
    stale = with_consequences(["bodies"] if has_new_bodies else [], changed)
    result = replace(without(system, stale | (changed & given.keys())), **given)
    if "zone" in changed and "trade_codes" in result.verbatim:
        # TravellerMap warns of a code that goes with a zone which the world no longer has.
        result = _with_own_codes(result, tuple(code for code in result.trade_codes if code not in ZONE_CODES))
    if "trade_codes" in edit.facts:
        result = _with_own_codes(result, edit.facts["trade_codes"])
    return result, stale


def _with_own_codes(system: System, codes: tuple[str, ...]) -> System:
    return replace(system, trade_codes=codes, verbatim=system.verbatim | {"trade_codes": " ".join(codes)})


def _has_stars(system: System, wanted: tuple[StarEdit, ...]) -> bool:
    """Return whether the stars already fit the edit, as when they were frozen with that edit in force."""
    ordered = sorted(wanted, key=lambda given: given.type == "nebula")
    return len(system.stars) == len(wanted) and all(map(_star_fits, system.stars, ordered))


def _star_fits(star: Star, given: StarEdit) -> bool:
    facts = asdict(star) | (asdict(star.orbit) if star.orbit else {})
    if star.orbit and star.orbit.contact and (given.au or 0) <= star.orbit.au:
        facts["au"] = given.au
    is_whole = star.mass is not None or star.kind == "nebula"
    return is_whole and all(value in (None, facts.get(fact)) for fact, value in asdict(given).items())


def _has_bodies(system: System, wanted: tuple[BodyEdit, ...], entries: Sequence[PlaceEntry]) -> bool:
    """Return whether the bodies already fit the edit. Several may share one distance, round other stars."""

    def orbits(bodies: tuple[Body, ...] | tuple[BodyEdit, ...]) -> Counter[object]:
        return Counter((body.kind, rounded(body.au), body.main) for body in bodies)

    if orbits(system.bodies) != orbits(wanted):
        return False
    by_id = entries_by_id(entries, system.main_id)
    return all(any(_body_fits(body, given, by_id) for body in system.bodies) for given in wanted)


def _body_fits(body: Body, given: BodyEdit, entries: Mapping[str, PlaceEntry]) -> bool:
    """Return whether the body is as entered, apart from the facts that a [[place]] entry sets."""

    def agrees(place_id: str, found: Body | Moon, wanted: dict[str, Any]) -> bool:
        overridden = entries.get(place_id, NO_ENTRY).edit.body_facts
        return all(getattr(found, fact) == value for fact, value in wanted.items() if fact not in overridden)

    mass = None if given.kind == "belt" else given.mass  # a belt keeps no mass
    details = {"mass": mass, "diameter_km": given.diameter_km, "temperature_k": given.temperature_k}
    wanted = {fact: value for fact, value in details.items() if value} | {"name": given.name}
    if not (is_in_orbit(body, given) and agrees(body.id, body, wanted)):
        return False
    if (moons := entered_moons(given)) is None:
        return True
    return len(moons) == len(body.moons) and all(
        agrees(f"{body.id}{index + 1}", body.moons[index], asdict(moon)) for index, moon in enumerate(moons)
    )


def _counts(system: System, edit: WorldEdit, uwp: str) -> dict[str, Any]:
    """Return a PBG and a W that agree with each other, with the population, and with any bodies given."""
    given_pbg, given_worlds = edit.facts.get("pbg"), edit.facts.get("worlds")
    multiplier, belts, giants = list(given_pbg or system.pbg)
    population = digit_value(uwp[DIGIT_INDEX["population"]])
    if not given_pbg and "population" in edit.digits and (multiplier == "0") != (population == 0):
        multiplier = "?" if population else "0"
    worlds = given_worlds or system.worlds
    if edit.bodies:
        belts, giants = (EHEX[count] for count in edit.belts_and_giants())
        worlds = len(edit.bodies)
    elif given_pbg and system.worlds and not given_worlds:
        others = max(system.worlds - belts_and_giants(system), 1)
        worlds = others + int(belts, 16) + int(giants, 16)
    elif given_worlds and not given_pbg and system.belts is not None and system.gas_giants is not None:
        kept_giants = min(system.gas_giants, given_worlds - 1)
        belts, giants = EHEX[min(system.belts, given_worlds - 1 - kept_giants)], EHEX[kept_giants]
    gas_giant = system.gas_giant if giants == system.pbg[2] else None
    return {"pbg": multiplier + belts + giants, "worlds": worlds, "gas_giant": gas_giant}
