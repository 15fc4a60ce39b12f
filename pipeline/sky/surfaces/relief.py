"""The shape of the ground: a layout of land and sea, the landforms on it, and the height of each cell."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pipeline.dice import Dice
from pipeline.model.geodesic import Vector, grid, nearest_cell
from pipeline.model.surface import Crater
from pipeline.sky.surfaces import craters, landforms
from pipeline.sky.surfaces.coasts import Coasts, Plan
from pipeline.sky.surfaces.globe import Globe, Site
from pipeline.sky.surfaces.heights import lopsided, roll_heights
from pipeline.sky.surfaces.landforms import Landform, joined
from pipeline.sky.surfaces.layouts import LAYOUTS, choose_layout, land_cells
from pipeline.sky.surfaces.noise import BROAD, MIDDLING, noise
from pipeline.sky.surfaces.sphere import (
    EVERYWHERE,
    NOON,
    Field,
    any_direction,
    between,
    border,
    dot,
    mixed,
    rings,
    steps_from,
    within,
)

Builder = Callable[[Dice, Globe, int], Landform]
_CLAIMED: dict[str, Builder] = {
    "canyon-tree": landforms.canyon_tree,
    "cracked": landforms.cracks,
    "crater-chain": craters.crater_chain,
    "equatorial-ridge": landforms.equatorial_ridge,
    "escarpment": landforms.escarpment,
    "giant-volcanoes": landforms.giant_volcanoes,
    "great-basin": craters.great_basin,
    "plateau": landforms.lone_plateau,
    "polar-range": landforms.polar_range,
    "rayed-crater": craters.rayed_crater,
    "rift": landforms.great_rift,
    "ring-wall": craters.ring_wall,
    "southern-highlands": landforms.southern_highlands,
    "vented-rifts": landforms.vented_rifts,
    "volcano-ring": landforms.volcano_ring,
}


class Relief(NamedTuple):
    sea: frozenset[int]
    basins: frozenset[int]  # the seas, or on a dry world the lowlands
    from_shore: Field  # steps from the other side of a basin's edge, from 1 to 8
    height: Field  # in metres
    upland: Field  # above 0 on high ground, in hundredths of its standard deviation
    terrain: dict[int, str]  # of the land that a landform made
    sites: list[Site]
    craters: Sequence[Crater]
    river: Sequence[int]  # a path that water must take
    fixed: frozenset[int]  # the cells of a claimed landform, which later steps leave alone


def roll_relief(dice: Dice, globe: Globe) -> Relief:
    """Return the relief. A claimed landform comes first and the seas give way to it; others fit the land."""
    relief = str(globe.claims.get("relief"))
    side = mixed(NOON, any_direction(dice, "side"), 80)
    claimed = _CLAIMED[relief](dice, globe, nearest_cell(side)) if relief in _CLAIMED else joined(())
    impacts = craters.scattered_craters(dice, globe)
    layout = choose_layout(dice, globe)
    plan = Plan(dice, globe, land_cells(dice, globe), _rise(dice, globe, side, claimed, impacts))
    coasts = LAYOUTS[layout][0](plan)
    basins = EVERYWHERE.difference(coasts.land)
    sea = basins if globe.hydrographics else frozenset()
    shore = border(basins)
    from_shore = [steps + 1 for steps in steps_from([*shore, *(within(shore, 1) - basins)], 7)]

    extras = _extras(dice, globe, coasts, claimed, from_shore)
    rolled = joined([extras, impacts] if relief == "cratered" or not globe.has_air else [impacts, extras])
    if relief == "two-faced":
        rolled = _on_one_side(rolled, side)
    banks = landforms.banks(dice, globe, sea.difference(claimed.lift) if globe.has_air else frozenset())
    forms = joined([banks, rolled, claimed])
    upland = noise(dice, "uplands", MIDDLING, 66)
    if relief in ("lopsided", "two-faced"):
        upland = [
            each // 3 + dot(vector, side) // 90 for each, vector in zip(upland, grid().vectors, strict=True)
        ]
    height = roll_heights(dice, globe, basins, from_shore, upland, forms)
    if relief == "lopsided":
        height = lopsided(height, side)
    terrain = {cell: kind for cell, kind in forms.terrain.items() if cell not in sea}
    if relief == "low":
        terrain = {
            cell: "hills" if kind in ("mountains", "volcano") else kind for cell, kind in terrain.items()
        }
    sites = [
        *claimed.sites,
        *coasts.sites,
        *(site for site in rolled.sites if _is_clear(site, sea, claimed)),
        *banks.sites,
    ]
    kept = [each for each in rolled.craters if not (globe.has_air and each.cell in sea)]
    kept += claimed.craters
    fixed = frozenset(claimed.terrain).union(claimed.level)
    return Relief(sea, basins, from_shore, height, upland, terrain, sites, kept, coasts.river, fixed)


def _rise(dice: Dice, globe: Globe, side: Vector, claimed: Landform, impacts: Landform) -> Field:
    """Return how high the crust would stand in each cell, which decides what is flooded."""
    vectors, relief = grid().vectors, globe.claims.get("relief")
    spacing = dice.choose("crust", (BROAD, MIDDLING, MIDDLING))
    rise = noise(dice, "crust", spacing, between(dice, "crust", 70, 84) - (10 if spacing == MIDDLING else 0))
    if relief in ("lopsided", "two-faced"):
        # Of two faces, the dark one is the low one, unless there is ice: that must lie on the pale one.
        slope = 130 if relief == "lopsided" else -60 if globe.hydrographics else 30
        rise = [each + dot(vector, side) // slope for each, vector in zip(rise, vectors, strict=True)]
    elif globe.locked and globe.has_air and globe.hydrographics:
        # Wet worlds keep land in the twilight, and dry ones water, so that there is a coast to live on.
        pull = 45 * (globe.hydrographics - 5) if globe.hydrographics > 5 else 25 * (globe.hydrographics - 5)
        rise = [
            each + pull * max(0, 8000 - abs(x - 3500)) // 11_000
            for each, (x, _, _) in zip(rise, vectors, strict=True)
        ]
    for cell, metres in impacts.lift.items():
        rise[cell] += metres // 25
    # A claimed landform is flooded last, and stands on a swell of land.
    for steps, ring in enumerate(rings(claimed.footing, 4)):
        for cell in ring:
            rise[cell] += 200 - 40 * steps
    for rank, cell in reversed(list(enumerate(claimed.footing))):
        rise[cell] = 5000 - rank
    return rise


def _extras(dice: Dice, globe: Globe, coasts: Coasts, claimed: Landform, from_shore: Field) -> Landform:
    """Return the ranges and other landforms that no description speaks of."""
    claims = globe.claims
    land = sorted(set(coasts.land).difference(claimed.lift))
    forms = [Landform([], dict.fromkeys(coasts.volcanoes, 2200), dict.fromkeys(coasts.volcanoes, "volcano"))]
    if len(land) < 100 or claims.get("relief") == "plateau":
        return forms[0]
    coastal = [cell for cell in land if 2 <= from_shore[cell] <= 3] or land
    ranges = 1 + len(land) * between(dice, "ranges", 20, 45) // (10_000 if globe.has_air else 24_000)
    for _ in range(ranges):
        forms.append(
            landforms.mountain_range(dice, globe, dice.choose("range", dice.choose("range", (coastal, land))))
        )
    builders: list[Builder] = [landforms.valley, landforms.volcano, landforms.volcano, landforms.plateau]
    if globe.hydrographics <= 3 and globe.has_air:
        builders += [landforms.canyons, landforms.valley]
    if claims.get("quiet"):
        builders = [each for each in builders if each is not landforms.volcano]
    chosen = [
        dice.choose("landform", builders) for _ in range(between(dice, "landforms", 1, 2 + len(land) // 700))
    ]
    if not claims.get("quiet") and (claims.get("restless") or globe.kelvin > 700):
        chosen += [landforms.volcano] * 5
    if (globe.crust == "ice" or globe.kelvin > 900) and dice.number("cracked", 3) == 1:
        chosen.append(landforms.cracks)
    forms += [build(dice, globe, dice.choose("landform", land)) for build in chosen]
    return joined(forms)


def _on_one_side(forms: Landform, side: Vector) -> Landform:
    """Return the part of the landforms that lies in one hemisphere, with no dark lava."""
    kept = {cell for cell, vector in enumerate(grid().vectors) if dot(vector, side) > 0}
    return Landform(
        [site for site in forms.sites if kept.issuperset(site.cells)],
        {cell: metres for cell, metres in forms.lift.items() if cell in kept},
        {cell: kind for cell, kind in forms.terrain.items() if cell in kept and kind != "lava-field"},
        craters=[each for each in forms.craters if each.cell in kept],
    )


def _is_clear(site: Site, sea: frozenset[int], claimed: Landform) -> bool:
    """Return whether most of a site is neither flooded nor buried under a claimed landform."""
    clear = sum(cell not in sea and cell not in claimed.terrain for cell in site.cells)
    return 3 * clear > 2 * len(site.cells)
