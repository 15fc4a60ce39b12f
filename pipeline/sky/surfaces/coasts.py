"""Where the land and the seas lie. Each layout returns its land, and any sites that it made on the way."""

from collections.abc import Callable, Collection, Iterable, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from pipeline.dice import Dice
from pipeline.model.geodesic import CELLS, UNIT, Vector, grid, nearest_cell, unit
from pipeline.sky.surfaces.globe import CONTINENT_CELLS, Globe, Site
from pipeline.sky.surfaces.noise import FINE, SMALL, grain, noise
from pipeline.sky.surfaces.sphere import (
    ALL,
    NOON,
    NORTH,
    STEP,
    Field,
    any_direction,
    between,
    border,
    cross,
    dot,
    gap,
    gaps,
    grown,
    heart,
    highest,
    lowest,
    mixed,
    nearest_shares,
    regions,
    rings,
    route,
    spaced,
    steps_from,
    walk,
)

_EVERYWHERE = frozenset(ALL)
_POLAR = 13_000  # of a cell's z: 52°
_SEED_STEPS = 7  # between the seeds of continents, at the least
_ISLET_CELLS = 10  # too small to be taken for a continent


class Plan(NamedTuple):
    """What a layout works from."""

    dice: Dice
    globe: Globe
    land_cells: int
    rise: Field  # how high the crust would stand, in hundredths of its standard deviation


class Coasts(NamedTuple):
    land: Collection[int]
    sites: Sequence[Site] = ()
    river: Sequence[int] = ()  # a path that water must take, from one sea to another
    volcanoes: Sequence[int] = ()


def natural(plan: Plan) -> Coasts:
    return Coasts(highest(plan.rise, plan.land_cells))


def _patches(order: Iterable[int], count: int, largest: int, given: Collection[int] = ()) -> set[int]:
    """Return the given cells and more, taken in order, that make `count` and no new patch above `largest`."""
    neighbours = grid().neighbours
    chosen = set(given)
    barred = chosen.union(*rings(given, 2)) if given else set()
    patch_of: dict[int, tuple[int, ...]] = {}
    for cell in order:
        if len(chosen) >= count:
            break
        if cell not in barred:
            touching = {patch_of[near] for near in neighbours[cell] if near in patch_of}
            if len(patch := sum(touching, (cell,))) <= largest:
                patch_of |= dict.fromkeys(patch, patch)
                chosen.add(cell)
    return chosen


def _centre(plan: Plan) -> Vector:
    """Return a point near the middle of the map, where the net does not cut and a locked world has light."""
    return mixed(NOON, any_direction(plan.dice, "centre"), 85 if plan.globe.locked else 45)


def _bowl(plan: Plan, away: Field, steepness: int) -> Field:
    """Return a cost that grows with the distance, by `steepness` a step, roughened by the crust."""
    return [far * steepness // STEP - rise for far, rise in zip(away, plan.rise, strict=True)]


def _seeds(plan: Plan, number: int, country: Sequence[int]) -> list[int]:
    """Return cells that are spread evenly over the country."""
    dice, vectors, inside = plan.dice, grid().vectors, set(country)
    seeds = [dice.choose("seed", country)]
    while len(seeds) < number:
        tries = [dice.choose("seed", country) for _ in range(25)]
        seeds.append(
            min((max(dot(vectors[cell], vectors[seed]) for seed in seeds), cell) for cell in tries)[1]
        )
    # Moving each to the middle of its share keeps it from the country's edge.
    moved = [heart(inside & share) for share in nearest_shares(seeds)]
    return moved if len(spaced(moved, number, _SEED_STEPS)) == number else seeds


def _masses(seeds: Sequence[int], paces: Sequence[int], cells: int, cost: Field) -> set[int]:
    """Return a region round each seed, with `cells` in all and at least two cells of sea between any two.

    The regions grow in turns, each by its pace, so that none is crowded out.
    """
    neighbours = grid().neighbours
    land: set[int] = set()
    frontiers, seen = [[(0, seed)] for seed in seeds], [{seed} for seed in seeds]
    barred: list[set[int]] = [set() for _ in seeds]  # to all the others
    while len(land) < cells and any(frontiers):
        for owner, frontier in enumerate(frontiers):
            goal = min(len(land) + paces[owner], cells)
            while frontier and len(land) < goal:
                cell = heappop(frontier)[1]
                if not any(cell in near for other, near in enumerate(barred) if other != owner):
                    land.add(cell)
                    barred[owner].update(neighbours[cell])
                    for near in set(neighbours[cell]) - seen[owner]:
                        seen[owner].add(near)
                        barred[owner].update(neighbours[near])
                        heappush(frontier, (cost[near] + gap(near, seeds[owner]) // 36, near))
    return land


def _with_islets(plan: Plan, land: Collection[int]) -> set[int]:
    if len(land) >= plan.land_cells:
        return set(land)
    return _patches(
        highest(noise(plan.dice, "islets", SMALL, 85), CELLS), plan.land_cells, _ISLET_CELLS, land
    )


def continents(plan: Plan) -> Coasts:
    """Return continents. Those that a description counts lie together, in the middle of the map."""
    dice, is_claimed = plan.dice, "continents" in plan.globe.claims
    number = plan.globe.number(
        "continents", between(dice, "continents", 2, 6 if plan.land_cells > 400 else 3)
    )
    is_counted = is_claimed and number > 1
    cells = (
        plan.land_cells
        * (100 if is_counted else 95 if number > 1 else 75 if plan.land_cells > 400 else 88)
        // 100
    )
    away = gaps(mixed(NOON, any_direction(dice, "centre"), 15) if is_counted else _centre(plan))
    # The net tears the poles into five, where a continent is hard to see whole.
    away = [
        far + 5 * (abs(z) - _POLAR) if abs(z) > _POLAR else far
        for far, (_, _, z) in zip(away, grid().vectors, strict=True)
    ]
    bowl = _bowl(plan, away, 45 if is_claimed else 3)
    seeds = _seeds(plan, number, lowest(bowl, cells * (130 if is_claimed else 200) // 100 + 45 * number))
    paces = [between(dice, "pace", 3, 5) if is_claimed else between(dice, "pace", 2, 8) for _ in seeds]
    rough = noise(dice, "shores", SMALL, 50 if is_counted else 64)
    cost = [each // 4 + bump for each, bump in zip(bowl, rough, strict=True)]
    return Coasts(_with_islets(plan, _masses(seeds, paces, cells, cost)))


def _one_mass(plan: Plan, centre: Vector, cells: int) -> set[int]:
    """Return one region of this many cells. It never closes round any sea, so the ocean is one too."""
    neighbours, cost = grid().neighbours, _bowl(plan, gaps(centre), 26)
    land: set[int] = set()
    frontier = [(0, nearest_cell(centre))]
    while len(land) < cells:
        cell = heappop(frontier)[1]
        shore = land.intersection(neighbours[cell])
        # Land that touches the cell in one unbroken arc has one fewer joins than it has cells.
        joins = sum(len(shore.intersection(neighbours[each])) for each in shore) // 2
        if cell not in land and joins >= len(shore) - 1:
            land.add(cell)
            for near in neighbours[cell]:
                if near not in land:
                    heappush(frontier, (cost[near], near))
    return land


def supercontinent(plan: Plan) -> Coasts:
    return Coasts(_one_mass(plan, mixed(NOON, any_direction(plan.dice, "centre"), 35), plan.land_cells))


def inland_sea(plan: Plan) -> Coasts:
    size = between(plan.dice, "inland sea", 45, 80)
    land = _one_mass(plan, mixed(_centre(plan), (0, UNIT, 0), 110), plan.land_cells + size)
    _, shore, behind, *interior = rings(_EVERYWHERE - land)
    inner = set(regions([cell for ring in interior for cell in ring])[0])
    neighbours = grid().neighbours
    lip = lowest(gaps(NOON), 1, [cell for cell in behind if inner.intersection(neighbours[cell])])[0]
    sea = grown(lip, size, _bowl(plan, gaps(grid().vectors[lip]), 40), inner)
    falls = min(set(shore).intersection(neighbours[lip]))
    ocean = min(set(neighbours[falls]) - land)
    sites = [Site("waterfall", [falls], "point")]
    return Coasts(land - sea, sites, [lip, falls, ocean])


def fjords(plan: Plan) -> Coasts:
    coast = plan.globe.claims.get("fjords")
    side = NORTH if coast == "northern" else (0, UNIT if coast == "eastern" else -UNIT, 0)
    # The continent stands back from that side, so that its coast there is in the light.
    centre = mixed(NOON, side, -plan.land_cells // 10)
    land = _one_mass(plan, centre, plan.land_cells + 30)
    shore = lowest(gaps(mixed(NOON, side, 60)), 60, border(land))
    mouths = spaced(shore, 6, 2)
    arms = [walk(plan.dice, mouth, centre, between(plan.dice, "fjord", 5, 8)) for mouth in mouths]
    arms[1] = route(mouths[1], arms[0][-1])
    drowned = sorted({cell for arm in arms for cell in arm})
    return Coasts(land.difference(drowned), [Site("fjords", drowned)])


def tangled(plan: Plan) -> Coasts:
    maze = noise(plan.dice, "maze", SMALL, 50)
    land = set(
        highest([rise // 8 - abs(each) for rise, each in zip(plan.rise, maze, strict=True)], plan.land_cells)
    )
    from_coast = steps_from(border(land) + border(_EVERYWHERE - land), 4)
    return Coasts(
        land.symmetric_difference(spaced([cell for cell in ALL if from_coast[cell] == 4], CELLS, 3))
    )


def ocean_belt(plan: Plan) -> Coasts:
    latitudes = [abs(z) for _, _, z in grid().vectors]
    rise = [z // 45 + each if z > 1800 else -(10**6) for z, each in zip(latitudes, plan.rise, strict=True)]
    return Coasts(highest(rise, plan.land_cells))


def _strung(plan: Plan, bend: int, length: int) -> tuple[set[int], list[int]]:
    """Return islands along curved or straight lines, and the cells of those lines."""
    dice = plan.dice
    starts = spaced(highest(plan.rise, CELLS), 3 + plan.land_cells // 55, 7)
    lines = [
        walk(dice, at, any_direction(dice, "arc"), length, dice.choose("arc", (bend, -bend)), 8)
        for at in starts
    ]
    spine = [cell for line in lines for cell in line]
    rough = noise(dice, "islands", FINE, 80)
    order = lowest(
        [110 * steps - bump for steps, bump in zip(steps_from(spine, 6), rough, strict=True)], CELLS
    )
    return _patches(order, plan.land_cells, CONTINENT_CELLS * 2 // 3), spine


def island_arcs(plan: Plan) -> Coasts:
    land, spine = _strung(plan, 9, 24)
    return Coasts(land, volcanoes=spine[::5])


def island_chains(plan: Plan) -> Coasts:
    return Coasts(_strung(plan, 1, 30)[0])


def specks(plan: Plan) -> Coasts:
    rough = noise(plan.dice, "islands", FINE, 90)
    order = highest([rise + 2 * bump for rise, bump in zip(plan.rise, rough, strict=True)], CELLS)
    land = sorted(_patches(order, between(plan.dice, "specks", 8, 16), 2))
    return Coasts(land, volcanoes=land if plan.globe.claims.get("islets") == "volcanic stacks" else ())


def landless(plan: Plan) -> Coasts:
    return Coasts(())


def lakes(plan: Plan) -> Coasts:
    rough = noise(plan.dice, "lakes", FINE, 45)
    order = lowest([rise // 2 + bump for rise, bump in zip(plan.rise, rough, strict=True)], CELLS)
    return Coasts(_EVERYWHERE - _patches(order, CELLS - plan.land_cells, 30))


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
    return Coasts(_EVERYWHERE.difference(*_seas(plan, [grid().vectors[seed] for seed in seeds])))


def linked_seas(plan: Plan) -> Coasts:
    tilt = between(plan.dice, "tilt", -7000, 7000)
    west, east = _seas(plan, [unit(2000, -UNIT, tilt), unit(2000, UNIT, -tilt)])
    middle, away = nearest_cell(NOON), gaps(NOON)
    bends = grain(plan.dice, "river")
    upper, lower = (route(middle, lowest(away, 1, sea)[0], bends) for sea in (west, east))
    fork = [cell for cell in upper if cell in lower][-1]
    path = upper[: upper.index(fork) : -1] + lower[lower.index(fork) :]
    start = max(step for step, cell in enumerate(path) if cell in west)
    end = min(step for step, cell in enumerate(path) if cell in east)
    return Coasts(_EVERYWHERE - west - east, river=path[start : end + 1])


def one_sea(plan: Plan) -> Coasts:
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
    return Coasts(_EVERYWHERE - _patches(ponds, CELLS - plan.land_cells, _ISLET_CELLS, sea))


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


_SIX_WAYS = ((2, 0), (1, 2), (-1, 2), (-2, 0), (-1, -2), (1, -2))

# Each layout, and the hydrographics that it suits.
LAYOUTS: dict[str, tuple[Callable[[Plan], Coasts], range]] = {
    "natural": (natural, range(11)),
    "continents": (continents, range(4, 10)),
    "supercontinent": (supercontinent, range(4, 9)),
    "inland-sea": (inland_sea, range(4, 8)),
    "fjords": (fjords, range(4, 8)),
    "tangled": (tangled, range(3, 8)),
    "ocean-belt": (ocean_belt, range(3, 8)),
    "island-arcs": (island_arcs, range(8, 11)),
    "island-chains": (island_chains, range(8, 11)),
    "specks": (specks, range(10, 11)),
    "landless": (landless, range(10, 11)),
    "lakes": (lakes, range(1, 4)),
    "few-seas": (few_seas, range(4)),
    "deep-basins": (few_seas, range(1, 4)),
    "linked-seas": (linked_seas, range(1, 4)),
    "one-sea": (one_sea, range(1, 4)),
    "twilight-seas": (twilight_seas, range(1, 6)),
    "cold-traps": (cold_traps, range(1, 9)),
}
