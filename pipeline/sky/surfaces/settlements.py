"""Where people live, how many live in each place, and where the port and the bases are."""

from collections.abc import Sequence
from itertools import pairwise
from typing import cast

from msgspec.structs import replace

from pipeline.dice import Dice
from pipeline.model.geodesic import CELLS, grid
from pipeline.model.places import Facility, Place
from pipeline.model.surface import PORT_KINDS, Dwelling, Feature, Settlement, SettlementKind, Surface
from pipeline.sky.prose.claims import Claims
from pipeline.sky.surfaces.globe import Site
from pipeline.sky.surfaces.naming import Namer, feature_of
from pipeline.sky.surfaces.siting import appeal_of, beside, town_sites
from pipeline.sky.surfaces.sphere import Field, between, gaps, route, within

# The fewest and the most settlements on the map, by the population digit.
_COUNTS = ((0, 0), (1, 1), (1, 3), (2, 4), (3, 6), (5, 8), (7, 11), (10, 15), (13, 19), (17, 24), (22, 30))
_LEAST_PEOPLE: tuple[tuple[int, SettlementKind], ...] = ((100_000, "city"), (2000, "town"), (100, "village"))
# What every settlement but the first is, where the description says.
_PATTERN_KINDS: dict[object, SettlementKind] = {
    "towns": "town",
    "old-and-new": "town",
    "villages": "village",
    "line": "village",
    "outstations": "outpost",
    "rival-capitals": "capital",
}
_NO_PORT = ("X", "Y")
_SEALED_AIRS = (0, 1, 2, 3, 10, 11, 12)
_BEARABLE_K = range(235, 331)
_CROWDED = -(10**9)  # less than any appeal
_NUMBERS = "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve".split()  # noqa: SIM905


def kind_for(people: int) -> SettlementKind:
    """Return what a settlement of this size is called."""
    return next((kind for least, kind in _LEAST_PEOPLE if people >= least), "outpost")


def with_settlements(surface: Surface, place: Place, claims: Claims, dice: Dice, namer: Namer) -> Surface:
    """Return the surface with its settlements, whose people add up to the place's, and their works."""
    facilities = [each for each in place.facilities if each.kind != "highport"]
    if not (
        place.people or facilities or place.spaceport not in _NO_PORT or claims.keys() & {"ruins", "relic"}
    ):
        return surface
    namer.reserve(each.name for each in facilities)
    appeal = appeal_of(surface, place, claims, dice)
    spare = place.people - sum(each.people for each in facilities)
    has_homes = any(each.people and each.kind != "starport" for each in facilities)
    towns = _towns(appeal, spare, claims, dice, namer) if spare > 0 and (place.main or not has_homes) else []
    found = _with_facilities(towns, facilities, surface, place, appeal)
    if found and not towns and spare > 0:  # those in orbit count with the largest settlement
        found[0] = replace(found[0], people=found[0].people + spare)
    extras: list[tuple[SettlementKind, str]] = []
    if claims.get("mine"):
        extras.append(("mine", namer.name("mine")))
    if claims.get("ruins"):
        extras.append(("ruin", namer.word("ruin", single=False)))
    for kind, name in extras:
        found.append(Settlement(name, kind, _outlying(appeal, found), 0))
    usual = dice.choose("dwelling", ("domes", "tunnels"))
    housed = tuple(replace(each, dwelling=_dwelling(surface, place, claims, each, usual)) for each in found)
    works = _works(housed, appeal, claims, namer)
    return replace(surface, settlements=housed, features=(*surface.features, *works))


def _towns(appeal: Field, people: int, claims: Claims, dice: Dice, namer: Namer) -> list[Settlement]:
    """Return the capital and the other settlements that share these people, the largest first."""
    pattern = claims.get("pattern")
    count = between(dice, "towns", *_COUNTS[min(max(len(str(people)) - 1, 1), 10)])
    count = max(count, int(claims.get("nations", 0)), int(claims.get("former_capitals", 0)) + 2 * (count > 1))
    if claims.get("sovereign_settlements") or pattern in ("line", "outstations"):
        count = max(count, 2 if not pattern else 4)
    count = min(int(claims.get("settlements", count)), people)
    cells = town_sites(appeal, count, str(pattern))
    shares = _shares(people, len(cells), claims, dice)
    towns: list[Settlement] = []
    for rank, (cell, share) in enumerate(zip(cells, shares, strict=True)):
        kind = kind_for(share)
        if pattern == "one-city" and kind == "city":
            kind = "town"
        kind = _PATTERN_KINDS.get(pattern, kind) if rank else "capital"
        if pattern == "numbered":
            name = f"Town {_NUMBERS[rank] if rank < len(_NUMBERS) else rank + 1}"
        elif pattern == "old-and-new" and rank:
            name = f"New {towns[0].name}"
        elif 0 < rank <= int(claims.get("former_capitals", 0)):
            name = f"Old {namer.word('town')}"
        elif rank and (pattern == "wells" or kind == "outpost"):
            name = namer.name("well" if pattern == "wells" else "outpost")
        else:
            name = namer.word("town", single=pattern == "old-and-new")
        towns.append(Settlement(name, kind, cell, share))
    return towns


def _shares(people: int, count: int, claims: Claims, dice: Dice) -> list[int]:
    """Return the people of each settlement, falling off by rank. All but the first are round numbers."""
    pattern = claims.get("pattern")
    evenness = (
        8 if pattern in ("towns", "villages", "line", "rival-capitals", "scattered") else 1 + count // 7
    )
    weights = sorted(
        (between(dice, "people", 8500, 11_500) // (rank + evenness) for rank in range(count)), reverse=True
    )
    percent = int(claims.get("capital_percent", {"one-city": 60, "outstations": 85}.get(str(pattern), 0)))
    if percent and count > 1:
        pool = people * 2 // 3 if percent == 33 else people * (100 - percent) // 100
        weights[0] = 0
    else:
        pool = people
    rest = [max(1, _round(pool * weight // sum(weights))) for weight in weights[1:]]
    return [people - sum(rest), *rest]


def _round(number: int) -> int:
    """Return the number cut to three significant digits."""
    return number - number % int(10 ** max(len(str(number)) - 3, 0))


def _with_facilities(
    towns: Sequence[Settlement], facilities: Sequence[Facility], surface: Surface, place: Place, appeal: Field
) -> list[Settlement]:
    """Return the towns and the facilities. A port adjoins the first settlement; the rest lie further out."""
    found = list(towns)
    ports = [each for each in facilities if each.kind == "starport"]
    others = sorted((each for each in facilities if each not in ports), key=lambda each: -each.people)

    def add(name: str, kind: SettlementKind, people: int) -> None:
        taken = [each.cell for each in found]
        cell = beside(taken[0], appeal, taken) if found and kind in PORT_KINDS else _outlying(appeal, found)
        found.append(Settlement(name, kind, cell, people))

    def add_facility(each: Facility) -> None:
        is_first = not any(other.kind == "capital" for other in found)
        colony = "capital" if is_first else kind_for(each.people)
        add(each.name, colony if each.kind == "colony" else cast(SettlementKind, each.kind), each.people)

    homes = [] if towns else [each for each in others[:1] if each.people]
    for each in (*homes, *ports):
        add_facility(each)
    if not ports and place.spaceport not in _NO_PORT:
        name = place.name or (found[0].name if found else "Landing")
        add(f"{name} Field", "starport" if place.main else "spaceport", 0)
    for each in others[len(homes) :]:
        add_facility(each)
    return found


def _outlying(appeal: Field, found: Sequence[Settlement]) -> int:
    """Return a good cell a little way from the first settlement, and clear of them all."""
    taken = [each.cell for each in found]
    away = gaps(grid().vectors[taken[0]]) if taken else [0] * CELLS
    merit = [each - gap // 60 for each, gap in zip(appeal, away, strict=True)]
    for cell in within(taken, 2):
        merit[cell] = _CROWDED
    return merit.index(max(merit))


def _dwelling(surface: Surface, place: Place, claims: Claims, settlement: Settlement, usual: str) -> Dwelling:
    if surface.is_liquid(settlement.cell):
        return "afloat"
    claimed = claims.get("dwelling")
    if claimed and claimed != "afloat" and settlement.people:
        return cast(Dwelling, claimed)
    is_sealed = place.profile is not None and place.profile.atmosphere in _SEALED_AIRS
    if is_sealed or surface.kelvin[settlement.cell] not in _BEARABLE_K:
        return cast(Dwelling, claimed if claimed in ("domes", "tunnels") else usual)
    return "open"


def _works(found: Sequence[Settlement], appeal: Field, claims: Claims, namer: Namer) -> list[Feature]:
    """Return the roads, slag heaps and relics that the description speaks of."""
    works = []
    homes = [each.cell for each in found if each.people]
    if (line := claims.get("line")) and homes:
        kind = str(line).replace(" ", "-")
        path = [homes[0], *(cell for a, b in pairwise(homes) for cell in route(a, b)[1:])]
        works.append(feature_of(Site(kind, path, "line"), namer.name(kind)))
    taken = [each.cell for each in found]
    for home in homes[1:4] if claims.get("slag_heaps") else ():
        taken.append(beside(home, appeal, taken))
        works.append(feature_of(Site("slag-heaps", taken[-1:], "point"), namer.name("slag-heaps")))
    if relic := claims.get("relic"):
        works.append(feature_of(Site("relic", [_outlying(appeal, found)], "point"), str(relic)))
    return works
