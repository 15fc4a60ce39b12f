"""What the layouts of land and sea share. Each takes a Plan, and returns its Coasts."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from pipeline.dice import Dice
from pipeline.model.geodesic import Vector, grid
from pipeline.sky.surfaces.globe import Globe, Site
from pipeline.sky.surfaces.sphere import NOON, STEP, Field, any_direction, mixed, within

ISLET_CELLS = 10  # too small to be taken for a continent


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


def patches(order: Iterable[int], count: int, largest: int, given: Collection[int] = ()) -> set[int]:
    """Return the given cells and more, taken in order, that make `count` and no new patch above `largest`."""
    neighbours = grid().neighbours
    chosen = set(given)
    barred = within(given, 2)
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


def near_middle(plan: Plan) -> Vector:
    """Return a point near the middle of the map, where the net does not cut and a locked world has light."""
    return mixed(NOON, any_direction(plan.dice, "centre"), 85 if plan.globe.locked else 45)


def bowl_cost(plan: Plan, away: Sequence[int], steepness: int) -> Field:
    """Return a cost that grows with the distance, by `steepness` a step, roughened by the crust."""
    return [far * steepness // STEP - rise for far, rise in zip(away, plan.rise, strict=True)]
