"""What may be said of a system: the facts that phrases put conditions on."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import get_args

from msgspec import Struct

from pipeline.model.bodies import Body, BodyKind
from pipeline.model.seas import Seas, possible_climates, seas_under
from pipeline.model.stars import ORBIT_ZONES, SUNLESS_KINDS, UNLIT_KINDS, Star, StarKind
from pipeline.model.system import Climate, System, TravelZone
from pipeline.uwp import Profile

Value = str | int | None  # None is unknown, and meets no condition

_YES_NO = ("yes", "no")
_COUNTS = ("none", "one", "several")
_BASES = ("naval", "scout", "military", "pirate")
_TRADES = {"farming": "Ag", "industrial": "In", "rich": "Ri", "poor": "Po"}

DIGIT_FACTS = ("size", "atm", "hyd", "pop", "gov", "law", "tech")
WORD_FACTS: dict[str, Sequence[str]] = {
    "port": tuple("ABCDEX"),
    "zone": get_args(TravelZone),
    "shape": ("belt", "globe"),
    "heat": get_args(Climate),
    "seas": get_args(Seas),
    "life": _YES_NO,
    "bearable": _YES_NO,  # whether ordinary clothes could be enough against the heat or cold
    "lit": _YES_NO,
    "orbit": ORBIT_ZONES,
    "motion": ("turning", "locked", "moon"),
    "sun": ("red", "orange", "yellow", "white", "blue", "faint", "none"),
    "host": get_args(StarKind),
    "nebula": _YES_NO,
    **dict.fromkeys(("suns", "moons", "giants", "belts"), _COUNTS),
    **dict.fromkeys((*_BASES, *_TRADES), _YES_NO),
}

_COLOURS = {"O": "blue", "B": "blue", "A": "white", "F": "white", "G": "yellow", "K": "orange", "M": "red"}
_ORDINARY = frozenset(("main-sequence", "subdwarf", "subgiant", "giant", "supergiant"))


class _Known(Struct, frozen=True):
    """All that the facts are drawn from."""

    profile: Profile
    main: Body | None
    stars: tuple[Star, ...]
    climate: Climate | None
    zone: TravelZone | None
    gas_giants: int | None
    belts: int | None
    bases: tuple[str, ...]
    trade_codes: tuple[str, ...]
    parent_kind: BodyKind | None  # of the planet whose moon the main world is


def facts_of(system: System, profile: Profile) -> Mapping[str, Value]:
    main = system.main_body
    counts = system.gas_giants, system.belts
    return _facts(
        _Known(
            profile,
            main,
            system.stars,
            system.climate,
            system.zone,
            *counts,
            system.bases,
            system.trade_codes,
            next((body.kind for body in system.bodies if main and body.id == main.moon_of), None),
        )
    )


@lru_cache(maxsize=1)  # a hook is written just after its world's description
def _facts(system: _Known) -> Mapping[str, Value]:
    profile, main = system.profile, system.main
    kinds = [star.kind for star in system.stars]
    host = host_star(system.stars, main)
    sun = sun_colour(system.stars, main)
    climates = possible_climates(system.climate, main, system.stars)
    seas = seas_under(profile.atmosphere, profile.hydrographics, climates)
    known_stars = kinds and "unknown" not in kinds
    lit = sun not in ("none", "faint")
    grows = lit and seas == "water" and 4 <= profile.atmosphere <= 9
    facts: dict[str, Value] = {
        "zone": system.zone,
        "shape": "globe" if profile.size else "belt" if not main or main.kind == "belt" else None,
        "heat": min(climates) if len(climates) == 1 else None,
        "seas": seas,
        "life": "yes" if grows else "no",
        "bearable": "yes" if climates == {"cold"} or climates & {"temperate", "hot"} else "no",
        "lit": "yes" if lit else "no",
        "orbit": main.zone if main else None,
        "motion": _motion(main, system.parent_kind),
        "sun": sun,
        "host": host.kind if host else None,
        "nebula": "yes" if "nebula" in kinds else "no",
        "suns": _count(len([kind for kind in kinds if kind not in UNLIT_KINDS])) if known_stars else None,
        "moons": _count(len(main.moons)) if main else None,
        "giants": _count(system.gas_giants),
        "belts": _count(system.belts),
    }
    facts.update(zip(("port", *DIGIT_FACTS), profile, strict=True))
    for base in _BASES:
        facts[base] = "yes" if base in system.bases else "no"
    for trade, code in _TRADES.items():
        facts[trade] = "yes" if code in system.trade_codes else "no"
    return facts


def _count(number: int | None) -> str | None:
    return None if number is None else _COUNTS[min(number, 2)]


def _motion(main: Body | None, parent_kind: BodyKind | None) -> str | None:
    if main is None or main.kind == "belt":
        return None
    if main.moon_of:
        return "moon" if parent_kind == "gas-giant" else None  # every phrase about a moon names its giant
    return "locked" if main.locked else "turning"


def host_star(stars: Sequence[Star], body: Body | None) -> Star | None:
    """The brightest of the stars that the body circles, or without a body the primary."""
    hosts = [star for star in stars if star.id in body.around] if body else stars[:1]
    return max(hosts, key=lambda star: star.luminosity or 0, default=None)


def sun_colour(stars: Sequence[Star], body: Body | None) -> str | None:
    """The colour of daylight; `faint` under a dead star, and `none` where no star shines at all."""
    if (stars or body) and all(star.kind in UNLIT_KINDS for star in stars):
        return "none"
    if (host := host_star(stars, body)) is None:
        return None
    if host.kind in _ORDINARY:
        return _COLOURS.get(host.type.removeprefix("sd").removeprefix("c")[:1])
    return "faint" if host.kind in SUNLESS_KINDS else None
