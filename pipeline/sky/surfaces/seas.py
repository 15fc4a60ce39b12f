"""Layouts that shape the seas: a belt, lakes, landlocked seas and ice."""

from collections.abc import Sequence

from pipeline.model.geodesic import CELLS, UNIT, Vector, grid, nearest_cell, unit
from pipeline.sky.surfaces.coasts import ISLET_CELLS, Coasts, Plan, patches
from pipeline.sky.surfaces.noise import FINE, SMALL, grain, noise
from pipeline.sky.surfaces.sphere import (
    EVERYWHERE,
    NOON,
    NORTH,
    STEP,
    any_direction,
    between,
    border,
    cross,
    gap,
    gaps,
    grown,
    highest,
    lowest,
    mixed,
    nearest_shares,
    route,
    spaced,
    steps_from,
    walk,
)

_SIX_WAYS = ((2, 0), (1, 2), (-1, 2), (-2, 0), (-1, -2), (1, -2))


def ocean_belt(plan: Plan) -> Coasts:
    latitudes = [abs(z) for _, _, z in grid().vectors]
    rise = [z // 45 + each if z > 1800 else -(10**6) for z, each in zip(latitudes, plan.rise, strict=True)]
    return Coasts(highest(rise, plan.land_cells))


def lakes(plan: Plan) -> Coasts:
    rough = noise(plan.dice, "lakes", FINE, 45)
    order = lowest([rise // 2 + bump for rise, bump in zip(plan.rise, rough, strict=True)], CELLS)
    return Coasts(EVERYWHERE - patches(order, CELLS - plan.land_cells, 30))


def _seas(plan: Plan, centres: Sequence[Vector]) -> list[set[int]]:
    """Return a sea round each centre, none touching another."""
    seas: list[set[int]] = []
    left, rough = CELLS - plan.land_cells, noise(plan.dice, "shores", SMALL, 55)
    seeds = [nearest_cell(centre) for centre in centres]
    for rank, (seed, room) in enumerate(zip(seeds, nearest_shares(seeds), strict=True)):
        rest = len(seeds) - rank
        quota = left if rest == 1 else left * between(plan.dice, "sea", 85, 130) // (100 * rest)
        cost = {
            cell: gap(seed, cell) // 55 + plan.rise[cell] + rough[cell]
            for cell in room.difference(border(room))
        }
        seas.append(grown(seed, quota, cost, cost))
        left -= len(seas[-1])
    return seas


def few_seas(plan: Plan) -> Coasts:
    seeds = spaced(lowest(plan.rise, CELLS), between(plan.dice, "seas", 3, 5), 15)
    return Coasts(EVERYWHERE.difference(*_seas(plan, [grid().vectors[seed] for seed in seeds])))


def linked_seas(plan: Plan) -> Coasts:
    """Return two seas, and a river between them that crosses the middle of the map."""
    tilt = between(plan.dice, "tilt", -7000, 7000)
    # High ground between the two keeps the river long.
    rise = [
        each + 2000 * (abs(y) < 4 * STEP) for each, (_, y, _) in zip(plan.rise, grid().vectors, strict=True)
    ]
    west, east = _seas(plan._replace(rise=rise), [unit(2000, -UNIT, tilt), unit(2000, UNIT, -tilt)])
    middle, away = nearest_cell(NOON), gaps(NOON)
    bends = grain(plan.dice, "river")
    upper, lower = (route(middle, lowest(away, 1, sea)[0], bends) for sea in (west, east))
    fork = [cell for cell in upper if cell in lower][-1]
    path = upper[: upper.index(fork) : -1] + lower[lower.index(fork) :]
    start = max(step for step, cell in enumerate(path) if cell in west)
    end = min(step for step, cell in enumerate(path) if cell in east)
    return Coasts(EVERYWHERE - west - east, river=path[start : end + 1])


def one_sea(plan: Plan) -> Coasts:
    """Return a round, crescent-shaped or many-armed sea, and a few ponds."""
    dice, cells = plan.dice, (CELLS - plan.land_cells) * 94 // 100
    centre = mixed(NOON, any_direction(dice, "centre"), 30)
    shape = plan.globe.claims.get("sea_shape") or dice.choose("shape", ("crescent-shaped", "many-armed"))
    away = gaps(centre)
    side = cross(centre, mixed(NORTH, any_direction(dice, "heading"), 50))
    if shape == "crescent-shaped":
        radius = sorted(away)[cells * 9 // 5]
        bite = gaps(mixed(centre, side, radius * 55 // UNIT))
        away = [
            max(far - radius, radius * 9 // 10 - other) * 3 for far, other in zip(away, bite, strict=True)
        ]
    elif shape == "many-armed":
        across = cross(centre, side)
        bearings = [unit(*(a * s + b * c for s, c in zip(side, across, strict=True))) for a, b in _SIX_WAYS]
        arms = [walk(dice, nearest_cell(centre), bearing, 10 + cells // 50, 0, 22) for bearing in bearings]
        from_arms = steps_from([cell for arm in arms for cell in arm], 8)
        away = [3 * STEP * steps + far // 3 for steps, far in zip(from_arms, away, strict=True)]
    cost = [far // 12 + rise for far, rise in zip(away, plan.rise, strict=True)]
    sea = grown(lowest(cost, 1)[0], cells, cost)
    ponds = lowest(noise(dice, "lakes", FINE), CELLS)
    return Coasts(EVERYWHERE - patches(ponds, CELLS - plan.land_cells, ISLET_CELLS, sea))


def twilight_seas(plan: Plan) -> Coasts:
    """Return seas that lie where the ice of a locked world's night side melts."""
    rise = [abs(x - 2500) // 28 + each for (x, _, _), each in zip(grid().vectors, plan.rise, strict=True)]
    return Coasts(highest(rise, plan.land_cells))


def cold_traps(plan: Plan) -> Coasts:
    """Return ice that lies where the least light falls: round the poles, or on the night side."""
    locked = plan.globe.locked
    light = [x // 60 if locked else -z * z // 600_000 for x, _, z in grid().vectors]
    return Coasts(
        highest([each + rise for each, rise in zip(light, plan.rise, strict=True)], plan.land_cells)
    )
