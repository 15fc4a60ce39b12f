"""Layouts that shape the land: continents and islands."""

from collections.abc import Collection, Sequence
from heapq import heappop, heappush

from pipeline.model.geodesic import CELLS, UNIT, Vector, grid, nearest_cell
from pipeline.sky.surfaces.coasts import ISLET_CELLS, Coasts, Plan, bowl_cost, near_middle, patches
from pipeline.sky.surfaces.globe import CONTINENT_CELLS, Site
from pipeline.sky.surfaces.noise import FINE, SMALL, noise
from pipeline.sky.surfaces.sphere import (
    ALL,
    EVERYWHERE,
    NOON,
    NORTH,
    Field,
    any_direction,
    between,
    border,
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

_POLAR = 13_000  # of a cell's z: 52°
_SEED_STEPS = 7  # between the seeds of continents, at the least


def natural(plan: Plan) -> Coasts:
    """Return the highest of the crust."""
    return Coasts(highest(plan.rise, plan.land_cells))


def continents(plan: Plan) -> Coasts:
    """Return continents. Those that a description counts lie together, in the middle of the map."""
    dice, is_claimed = plan.dice, "continents" in plan.globe.claims
    number = plan.globe.number(
        "continents", between(dice, "continents", 2, 6 if plan.land_cells > 400 else 3)
    )
    is_counted = is_claimed and number > 1
    # Islands take the rest of the land, but none may be mistaken for a counted continent.
    percent = 100 if is_counted else 95 if number > 1 else 75 if plan.land_cells > 400 else 88
    cells = plan.land_cells * percent // 100
    away = gaps(mixed(NOON, any_direction(dice, "centre"), 15) if is_counted else near_middle(plan))
    # The net tears the poles into five, where a continent is hard to see whole.
    away = [
        far + 5 * (abs(z) - _POLAR) if abs(z) > _POLAR else far
        for far, (_, _, z) in zip(away, grid().vectors, strict=True)
    ]
    bowl = bowl_cost(plan, away, 45 if is_claimed else 3)
    seeds = _seeds(plan, number, lowest(bowl, cells * (130 if is_claimed else 200) // 100 + 45 * number))
    paces = [between(dice, "pace", 3, 5) if is_claimed else between(dice, "pace", 2, 8) for _ in seeds]
    rough = noise(dice, "shores", SMALL, 50 if is_counted else 64)
    cost = [each // 4 + bump for each, bump in zip(bowl, rough, strict=True)]
    return Coasts(_with_islets(plan, _masses(seeds, paces, cells, cost)))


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
    return patches(highest(noise(plan.dice, "islets", SMALL, 85), CELLS), plan.land_cells, ISLET_CELLS, land)


def _one_mass(plan: Plan, centre: Vector, cells: int) -> set[int]:
    """Return one region of this many cells. It never closes round any sea, so the ocean is one too."""
    neighbours, cost = grid().neighbours, bowl_cost(plan, gaps(centre), 26)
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
    """Return one continent, with a sea that a single cell of land keeps from the ocean."""
    size = between(plan.dice, "inland sea", 45, 80)
    land = _one_mass(plan, mixed(near_middle(plan), (0, UNIT, 0), 110), plan.land_cells + size)
    _, shore, behind, *interior = rings(EVERYWHERE - land)
    inner = set(regions([cell for ring in interior for cell in ring])[0])
    neighbours = grid().neighbours
    lip = lowest(gaps(NOON), 1, [cell for cell in behind if inner.intersection(neighbours[cell])])[0]
    sea = grown(lip, size, bowl_cost(plan, gaps(grid().vectors[lip]), 40), inner)
    falls = min(set(shore).intersection(neighbours[lip]))
    ocean = min(set(neighbours[falls]) - land)
    sites = [Site("waterfall", [falls], "point")]
    return Coasts(land - sea, sites, [lip, falls, ocean])


def fjords(plan: Plan) -> Coasts:
    """Return one continent, with six inlets in the claimed coast, of which two meet."""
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
    """Return a maze of land and sea, with a pond or an islet wherever a coast would be far."""
    maze = noise(plan.dice, "maze", SMALL, 50)
    land = set(
        highest([rise // 8 - abs(each) for rise, each in zip(plan.rise, maze, strict=True)], plan.land_cells)
    )
    from_coast = steps_from(border(land) + border(EVERYWHERE - land), 4)
    return Coasts(
        land.symmetric_difference(spaced([cell for cell in ALL if from_coast[cell] == 4], CELLS, 3))
    )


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
    return patches(order, plan.land_cells, CONTINENT_CELLS * 2 // 3), spine


def island_arcs(plan: Plan) -> Coasts:
    land, spine = _strung(plan, 9, 24)
    return Coasts(land, volcanoes=spine[::5])


def island_chains(plan: Plan) -> Coasts:
    return Coasts(_strung(plan, 1, 30)[0])


def specks(plan: Plan) -> Coasts:
    """Return a few islets of one or two cells."""
    rough = noise(plan.dice, "islands", FINE, 90)
    order = highest([rise + 2 * bump for rise, bump in zip(plan.rise, rough, strict=True)], CELLS)
    land = sorted(patches(order, between(plan.dice, "specks", 8, 16), 2))
    return Coasts(land, volcanoes=land if plan.globe.claims.get("islets") == "volcanic stacks" else ())


def landless(plan: Plan) -> Coasts:
    return Coasts(())
