"""The words for a place that is not a main world, and for a secret site."""

import re
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache
from typing import get_args

from pipeline.bundled import bundled
from pipeline.dice import Dice
from pipeline.model.places import Crust, FacilityKind, Fluid, Life, Place, PlaceKind, Seasons
from pipeline.sky.places.context import Context
from pipeline.sky.prose.facts import DIGIT_FACTS, Value
from pipeline.sky.prose.phrasebook import Phrasebook

_HEATS = ("abyssal", "frozen", "cold", "temperate", "hot", "boiling", "scorching", "molten")
_WARMEST_K = (55, 222, 273, 303, 353, 600, 1300)  # of each heat but the last
_GRAVITIES, _GREATEST_G = ("feeble", "light", "ordinary", "heavy"), (0.08, 0.5, 1.15)
_DAYS, _LONGEST_HOURS = ("short", "ordinary", "long"), (14, 48)
_SUNS, _BRIGHTEST = ("distant", "dim", "ordinary", "near"), (0.005, 0.4, 4)  # where Earth gets 1
_CLOSE_DIAMETERS = 5  # of its planet: a moon this near sees it over 11 degrees wide

_FACTS: dict[str, Sequence[str]] = {
    "kind": get_args(PlaceKind),
    "shape": ("globe", "giant", "belt"),
    "crust": get_args(Crust),
    "fluid": get_args(Fluid),
    "life": get_args(Life),
    "seasons": get_args(Seasons),
    "heat": _HEATS,
    "gravity": _GRAVITIES,
    "day": _DAYS,
    "sun": (*_SUNS, "none"),
    "motion": ("turning", "locked", "moon"),
    "planet": ("giant", "main", "solid"),  # what a moon circles
    "close": ("yes", "no"),
    "moons": ("none", "one", "several"),
    "use": (*get_args(FacilityKind), "none", "unmanned"),
    "port": tuple("ABCDEXFGHY"),
}
_SLOTS = ("colour", "fluid", "taint", "gas", "day", "count", "people", "site")
_CHOICE, _SLOT = re.compile(r"\{([^{}]*\|[^{}]*)\}"), re.compile(r"\{(\w+)\}")
_DRAW_SIDES = 2**64


def describe_place(place: Place, context: Context, ordinal: int) -> str:
    """Return two to five true sentences. `ordinal` is the place's number in its system.

    The places of a system take phrases in turn from one starting point, so that neighbours seldom share one.
    """
    book, slots = _book(), _slots(place)
    ruled_out = book.ruled_out(_facts(place) | _facts_from_system(place, context))
    start = context.all_dice("", "description", 0).number("descriptions", _DRAW_SIDES)
    own = context.dice("description").number("description", _DRAW_SIDES)
    turn = start + ordinal + (own if context.edit.rerolls_of("description") else 0)
    detail = "air" if place.air and own % 3 else "sky"
    of_people = {0: ("empty",), 1: ("alone",)}.get(place.people, ("people", "living"))
    topics = ("look", "seas", detail, *of_people)
    pools = filter(None, (book.phrases(topic, ruled_out) for topic in topics))
    return " ".join(
        [_filled(pool[(turn + step * 7) % len(pool)], own, slots) for step, pool in enumerate(pools)]
    )


def describe_site(topic: str, place: Place, dice: Dice) -> str:
    """Return a sentence or two about a secret site of this kind."""
    book = _book()
    pool = book.phrases(topic, book.ruled_out(_facts(place)))
    number = dice.number(f"words for the {topic}", _DRAW_SIDES)
    return _filled(pool[number % len(pool)], number // len(pool), {})


def _filled(phrase: str, number: int, slots: Mapping[str, str]) -> str:
    """Slots are filled last and once, since they may hold a referee's text."""

    def choose(match: re.Match[str]) -> str:
        nonlocal number
        options = match[1].split("|")
        number, index = divmod(number, len(options))
        return options[index]

    text = _CHOICE.sub(choose, phrase)
    if slots.get("colour", "").lower().startswith(tuple("aeiou")):
        text = re.sub(r"\ba (?=\{colour\})", "an ", text)
    text = _SLOT.sub(lambda match: slots[match[1]], text)
    return text[0].upper() + text[1:]


def _facts(place: Place) -> dict[str, Value]:
    facts: dict[str, Value] = dict.fromkeys((*DIGIT_FACTS, *_FACTS))
    if profile := place.profile:
        facts.update(zip(("port", *DIGIT_FACTS), profile, strict=True))
    use = "none"
    if place.facilities:
        use = place.facilities[0].kind if place.people else "unmanned"
    return facts | {
        "kind": place.kind,
        "shape": "globe" if place.is_solid else "belt" if place.kind == "belt" else "giant",
        "crust": place.crust,
        "fluid": place.fluid,
        "life": place.life,
        "seasons": place.seasons,
        "heat": _HEATS[bisect_left(_WARMEST_K, place.temperature_k)],
        "gravity": _GRAVITIES[bisect_left(_GREATEST_G, place.gravity_g)] if place.gravity_g else None,
        "day": _DAYS[bisect_left(_LONGEST_HOURS, place.day_hours)] if place.day_hours else None,
        "motion": "turning" if not place.locked else "moon" if place.moon_of else "locked",
        "use": use,
    }


def _facts_from_system(place: Place, context: Context) -> dict[str, Value]:
    body = context.body
    sun = _SUNS[bisect_left(_BRIGHTEST, context.flux)] if place.is_lit else "none"
    if place.kind != "moon":
        moons = len(body.moons) + any(other.moon_of == body.id for other in context.system.bodies)
        return {"sun": sun, "moons": _FACTS["moons"][min(moons, 2)]}
    return {
        "sun": sun,
        "planet": "giant" if body.kind == "gas-giant" else "main" if body.main else "solid",
        "close": "yes" if (place.orbit_km or 0) < _CLOSE_DIAMETERS * (body.diameter_km or 0) else "no",
    }


def _slots(place: Place) -> dict[str, str]:
    air = place.air
    count = f"{place.people:,}" if place.people < 10**6 else f"{place.people // 10**6:,} million"
    return {
        "colour": place.colour or "",
        "fluid": place.fluid or "",
        "taint": (air and air.taint) or "",
        "gas": air.gases[0] if air and air.gases else "gas",
        "day": _length_of_day(place.day_hours or 0),
        "count": count,
        "people": f"some {count}",
        "site": place.facilities[0].name if place.facilities else "",
    }


def _length_of_day(hours: float) -> str:
    if hours < 1:
        return f"{round(hours * 60)} minutes"
    if hours < 72:
        return "1 hour" if round(hours) == 1 else f"{round(hours)} hours"
    return f"{round(hours / 24)} standard days"


@cache
def _book() -> Phrasebook:
    topics = {}
    for filename in ("nature_phrases.toml", "people_phrases.toml", "secret_phrases.toml"):
        topics.update(bundled(__package__, filename))
    return Phrasebook(topics, _SLOTS, _FACTS)
