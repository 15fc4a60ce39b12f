"""World and bilateral trade numbers, and the volumes that they stand for. Two points are a factor of ten."""

from bisect import bisect_right
from functools import cache
from math import log10
from typing import NamedTuple

from pipeline.uwp import Profile

_TECH_STEPS = (1, 5, 9, 15)
_DISTANCE_STEPS = (2, 3, 6, 10, 20, 30, 60, 100, 200, 300)
_TONNAGE_STEPS = (50, 100, 500, 1000)
_PORT_OFFSETS = {"A": 13, "B": 11, "C": 9, "D": 7, "E": 5}
_NEEDS_FOOD = frozenset({"Na", "As", "De", "Fl", "Ic", "Va", "Wa", "He", "Oc"})
# A market is a set of bits: what a world offers in the low two, and what it wants in the next two.
_FOOD, _GOODS, _WANTS = 1, 2, 2
_WILD = "Wild"


class TradingWorld(NamedTuple):
    wtn: int
    market: int
    polity: str | None  # its code; None for a non-aligned world, which is allied with nobody
    draw: int  # what it adds to the number for passengers


def world_trade_number(world: Profile) -> int:
    size = min(world.population, 15) + bisect_right(_TECH_STEPS, world.tech) - 1
    if world.port not in _PORT_OFFSETS:
        return max(0, (size - 5) // 2)
    offset = _PORT_OFFSETS[world.port]
    wtn = (3 * size + offset) // 4
    return max(0, wtn if world.port in "AB" else min(wtn, (size + offset) // 2))


def trader(wtn: int, codes: tuple[str, ...], polity: str | None, capital_rank: int) -> TradingWorld:
    """Return a world's part in trade. `capital_rank` is 1 for a subsector's capital, and 2 for a higher."""
    offers = _FOOD * ("Ag" in codes) | _GOODS * ("In" in codes)
    wants = _FOOD * (not _NEEDS_FOOD.isdisjoint(codes)) | _GOODS * ("Ni" in codes)
    return TradingWorld(wtn, offers | wants << _WANTS, polity, ("Ri" in codes) + capital_rank)


def bilateral_trade_number(one: TradingWorld, other: TradingWorld, parsecs: int) -> int:
    matches = (one.market & other.market >> _WANTS) | (other.market & one.market >> _WANTS)
    btn = one.wtn + other.wtn + matches.bit_count() - bisect_right(_DISTANCE_STEPS, parsecs)
    btn -= (one.polity is None or one.polity != other.polity) + (_WILD in (one.polity, other.polity))
    return min(btn, 2 * min(one.wtn, other.wtn) + 1)


@cache
def volumes(btn: int, parsecs: int, draw: int) -> tuple[int, int, int]:
    """Return a year's credits, tons and passengers. `draw` is the sum of both traders'."""
    travellers = btn + draw - 10
    tons = _volume(btn - 9 - bisect_right(_TONNAGE_STEPS, parsecs))
    return _volume(btn), tons, _volume(travellers) if travellers > 0 else 0


def link_class(credits: int) -> int:
    return int(round(log10(credits), 2)) if credits else 0


def _volume(number: int) -> int:
    return 0 if number < 0 else int(10 ** (number // 2)) * (5 if number % 2 else 1)
