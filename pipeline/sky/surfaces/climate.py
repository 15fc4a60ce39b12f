"""The temperature of each cell, which seas are frozen, and where the rain falls."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import groupby
from typing import NamedTuple

from pipeline.dice import Dice
from pipeline.model.geodesic import CELLS, UNIT, grid
from pipeline.model.places import Fluid
from pipeline.sky.surfaces.globe import Globe
from pipeline.sky.surfaces.noise import MIDDLING, SMALL, noise
from pipeline.sky.surfaces.relief import Relief
from pipeline.sky.surfaces.sphere import ALL, Field, between, highest, rings, spaced, steps_from

# The kelvin from which each fluid is liquid, and the most that a sea of it reaches. Sea water is salt.
LIQUID_K: dict[Fluid, tuple[int, int]] = {
    "water": (271, 365),
    "nitrogen": (63, 85),
    "methane": (88, 120),
    "hydrocarbons": (110, 420),
    "ammonia": (195, 260),
    "acid": (240, 560),
    "sulphur": (388, 715),
    "metal": (600, 2000),
    "lava": (1100, 3500),
}
# By atmosphere: the share of the mean temperature that the swings below are thousandths of, in percent.
_SWING = (100, 90, 70, 70, 56, 56, 50, 50, 42, 42, 46, 20, 14, 34, 62, 48)
# On a locked world from midnight to noon, and on any other from a pole to the equator, at even steps of sine.
_LOCKED_SWINGS = (-390, -335, -280, -215, -95, 15, 130, 285, 460)
_AIRLESS_SWINGS = (-440, -440, -430, -390, -40, 270, 410, 490, 530)  # locked, with no wind to carry heat
_TURNING_SWINGS = (-330, -190, -95, -25, 30, 70, 95, 110, 115)
# The most that a cell may be below and above the mean. No day or tilt gives a place a narrower range.
_LOCKED_LIMITS, _TURNING_LIMITS, _UNLIT_LIMITS = (690, 540), (440, 240), (290, 290)
_LOCKED_RAIN = (-25, -25, -20, 4, 32, 34, 20, 0, -12)
_TURNING_RAIN = (0, 12, 20, 12, -12, -20, -4, 20, 32)
_CURVE_STEPS = 256
_KELVIN_PER_KM = 4
_GROWING_K = range(262, 336)


class Climate(NamedTuple):
    kelvin: Field
    frozen: frozenset[int]  # cells of sea
    moisture: Field  # from about 0 in a desert to 100 in a rain forest


def roll_climate(dice: Dice, globe: Globe, relief: Relief) -> Climate:
    """Return the climate, whose mean temperature is the globe's."""
    below, above = _UNLIT_LIMITS if not globe.lit else _LOCKED_LIMITS if globe.locked else _TURNING_LIMITS
    globe = globe._replace(
        coldest_k=max(globe.coldest_k, globe.kelvin - _scale(globe) * below // 100_000),
        hottest_k=min(globe.hottest_k, globe.kelvin + _scale(globe) * above // 100_000),
    )
    tenths = _warmth(dice, globe, relief)
    frozen, limits = _sea_ice(globe, relief, tenths)
    kelvin = _fitted(globe, tenths, limits)
    return Climate(kelvin, frozen, _moisture(dice, globe, relief, frozen))


def fertile_cells(globe: Globe, climate: Climate, cells: Iterable[int]) -> list[int]:
    """Return those of the cells that have the light and the warmth for plants."""
    vectors = grid().vectors
    return [
        cell
        for cell in cells
        if climate.kelvin[cell] in _GROWING_K and (vectors[cell][0] > 0 or not globe.locked)
    ]


def _scale(globe: Globe) -> int:
    """Return what the swings are thousandths of, in hundredths of a kelvin. Seas store heat and carry it."""
    return globe.kelvin * _SWING[min(globe.atmosphere, 15)] * (50 - globe.hydrographics) // 50


def _along(curve: tuple[int, ...], globe: Globe, drift: Field) -> Field:
    """Return the curve's value at each cell, whose place on it is shifted by the drift."""
    table = _tabulated(curve)
    return [table[at + shift // 9] for at, shift in zip(_table_places(globe.locked), drift, strict=True)]


@cache
def _tabulated(curve: tuple[int, ...]) -> list[int]:
    """Return a curve in fine steps, with a level margin of as many steps at each end."""
    table = [
        (curve[at // 32] * (32 - at % 32) + curve[min(at // 32 + 1, 8)] * (at % 32)) // 32
        for at in range(_CURVE_STEPS + 1)
    ]
    return [table[0]] * _CURVE_STEPS + table + [table[-1]] * _CURVE_STEPS


@cache
def _table_places(locked: bool) -> Field:
    """Return each cell's place in a tabulated curve: by the height of the sun, or else by latitude."""
    return [
        _CURVE_STEPS + ((x + UNIT) >> 7 if locked else (UNIT - abs(z)) >> 6) for x, _, z in grid().vectors
    ]


def _warmth(dice: Dice, globe: Globe, relief: Relief) -> Field:
    """Return tenths of a kelvin, before any limit. Winds and currents make each band's edge wander."""
    currents = noise(dice, "currents", MIDDLING, 64)
    drift = currents if globe.has_air else [each // 4 for each in currents]
    curve = _TURNING_SWINGS if not globe.locked else _LOCKED_SWINGS if globe.has_air else _AIRLESS_SWINGS
    swings = _along(curve, globe, drift)
    scale = _scale(globe) * between(dice, "swing", 80, 100) // (100 if globe.lit else 400)
    lapse = (_KELVIN_PER_KM if globe.has_air else 1) * min(globe.kelvin, 300)
    tenths = [
        swing * scale // 10_000 - (metres * lapse // 30_000 if metres > 0 else 0)
        for swing, metres in zip(swings, relief.height, strict=True)
    ]
    shift = 10 * globe.kelvin - sum(tenths) // CELLS
    return [each + shift for each in tenths]


def _sea_ice(
    globe: Globe, relief: Relief, tenths: Field
) -> tuple[frozenset[int], dict[int, tuple[int, int]]]:
    """Return the frozen seas, and the least and greatest kelvin that each cell of sea may then have."""
    sea, claim = relief.sea, globe.claims.get("sea_ice")
    if not globe.fluid:
        return frozenset(), {}
    melts, boils = LIQUID_K[globe.fluid]
    liquid = {cell for cell in sea if tenths[cell] >= 10 * melts}
    # Without air, water is ice or nothing.
    if (claim == "solid" or (not globe.has_air and globe.fluid == "water")) and globe.kelvin <= melts + 2:
        liquid = set()
    elif claim == "narrow-band":
        liquid = set(highest(tenths, len(sea) // 7, sea))
    elif claim == "open-bays":
        coast = [cell for cell in highest(tenths, CELLS, sea) if relief.from_shore[cell] == 1]
        liquid = {cell for cell in liquid if relief.from_shore[cell] > 2}
        liquid.update(*(sea.intersection(ring) for ring in rings(spaced(coast, 4, 6), 1)))
    elif claim in ("open-water", "slush") or globe.claims.get("liquid"):
        liquid.update(highest(tenths, len(sea) // 4, sea))
    # A sea may pass its limits where the world's mean leaves no choice.
    warm = melts, max(boils, globe.kelvin + 15)
    cold = 0, max(melts - 1, globe.kelvin if len(sea) > CELLS * 9 // 10 else 0)
    warm, cold = (
        (min(max(least, globe.coldest_k), globe.hottest_k), min(max(most, globe.coldest_k), globe.hottest_k))
        for least, most in (warm, cold)
    )
    return sea - liquid, dict.fromkeys(sea, cold) | dict.fromkeys(liquid, warm)


def _fitted(globe: Globe, tenths: Field, limits: Mapping[int, tuple[int, int]]) -> Field:
    """Return whole kelvin within the limits, all shifted until their mean is the globe's."""
    low, high = [globe.coldest_k] * CELLS, [globe.hottest_k] * CELLS
    for cell, (least, most) in limits.items():
        low[cell], high[cell] = least, most
    shift = 5
    for _ in range(60):
        kelvin = [
            least if (whole := (each + shift) // 10) < least else most if whole > most else whole
            for each, least, most in zip(tenths, low, high, strict=True)
        ]
        short = 10 * (globe.kelvin * CELLS - sum(kelvin))
        if abs(short) <= CELLS:
            break
        shift += short // CELLS
    return kelvin


@cache
def _rows() -> list[list[int]]:
    """Return the cells of each row of the net, from west to east."""
    return [list(row) for _, row in groupby(ALL, key=lambda cell: grid().spots[cell][0][1])]


def _moisture(dice: Dice, globe: Globe, relief: Relief, frozen: frozenset[int]) -> Field:
    """Rain falls near open water, downwind of it and in the wet belts, and not behind mountains."""
    is_wet = globe.has_air and relief.sea
    if not is_wet and globe.life == "none":  # no river or plant will ask
        return [0] * CELLS
    patches = noise(dice, "rain", SMALL, 55)
    if not is_wet:
        return [10 + each // 8 for each in patches]
    water, height, vectors = relief.sea - frozen, relief.height, grid().vectors
    carried = [0] * CELLS
    for row in _rows():
        if globe.locked:  # low winds blow from midnight to noon
            runs = [row[: len(row) // 2], row[: len(row) // 2 - 1 : -1]]
        else:  # westerlies, but easterlies in the tropics
            runs = [2 * (row if abs(vectors[row[0]][2]) > UNIT // 2 else row[::-1])]
        for run in runs:
            vapour = 0
            for cell in run:
                carried[cell] = vapour
                if cell in water:
                    vapour += (40 - vapour) // 2
                elif vapour:
                    vapour = max(vapour - 2 - abs(height[cell]) // 600, 0)
    belts = _along(
        _LOCKED_RAIN if globe.locked else _TURNING_RAIN,
        globe,
        patches if globe.locked else [3 * each // 2 for each in relief.upland],
    )
    base = (
        18
        + 2 * globe.hydrographics
        + (-10 if globe.atmosphere <= 3 else 6 if globe.atmosphere in (8, 9) else 0)
    )
    inland = steps_from(water, 9)
    return [
        base + vapour * 2 // 3 + belt + 12 - 3 * steps + patch // 7
        for vapour, belt, steps, patch in zip(carried, belts, inland, patches, strict=True)
    ]
