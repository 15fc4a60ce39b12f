"""Craters: the scatter that any world with little air has, and the ones that a description speaks of."""

from pipeline.dice import Dice
from pipeline.model.geodesic import UNIT, grid, nearest_cell
from pipeline.model.surface import Crater
from pipeline.sky.surfaces.globe import Globe, Site
from pipeline.sky.surfaces.landforms import Landform, equator, joined
from pipeline.sky.surfaces.sphere import ALL, NORTH, STEP, any_direction, between, border, disc, mixed, walk

_BASIN_RADIUS = 3 * STEP  # lava floods the floor of a wider crater
_NAMED = 6
# The straight radius of a circle that holds a sixth of the globe, and the arc across it in thousandths of the
# globe's diameter.
_GREAT_BASIN_RADIUS, _GREAT_BASIN_ARC = 13_377, 841


def crater(dice: Dice, globe: Globe, at: int, radius: int, rays: int = 0) -> Landform:
    """Return a bowl, with a rim if it is more than a cell across, and rays that are `rays` cells long."""
    bowl = disc(at, radius + STEP // 3)
    depth = 500 + min(radius, _BASIN_RADIUS) * 2 // 3
    is_basin = radius > _BASIN_RADIUS
    terrain: dict[int, str] = {}
    if rays:
        terrain |= dict.fromkeys(disc(at, radius + 3 * STEP // 2), "ejecta")
        for _ in range(6 + rays // 3):
            ray = walk(dice, at, any_direction(dice, "ray"), between(dice, "ray", rays * 2 // 3, rays), 0, 2)
            terrain |= dict.fromkeys(ray, "ejecta")
    terrain |= dict.fromkeys(bowl, "lava-field" if is_basin and globe.crust != "ice" else "crater")
    lift = dict.fromkeys(bowl, -depth)
    for cell in border(bowl) if len(bowl) >= 7 else ():
        is_broken = dice.number("rim", 5) == 1
        lift[cell] = depth // 3 if is_broken else depth
        if not rays:
            terrain[cell] = "hills" if is_broken else "mountains" if radius > 2 * STEP else "highlands"
        else:
            terrain[cell] = "ejecta"
    site = Site("basin" if is_basin else "crater", sorted(bowl), "area" if len(bowl) > 1 else "point")
    made = Crater(at, max(1, radius * globe.diameter_km // UNIT), bool(rays))
    return Landform([site], lift, terrain, craters=[made], footing=list(bowl))


def scattered_craters(dice: Dice, globe: Globe) -> Landform:
    """Return the craters that weather has spared, the largest and oldest first. Only a few are named."""
    if globe.claims.get("relief") == "cratered":
        count = between(dice, "craters", 110, 140)
    elif not globe.has_air:
        count = between(dice, "craters", 14, 70) // (3 if globe.kelvin > 900 else 1)
    elif globe.atmosphere <= 3:
        count = between(dice, "craters", 4, 24)
    else:
        count = max(0, between(dice, "craters", 0, 7) - globe.hydrographics)
    # Small craters far outnumber large ones.
    radii = sorted((STEP * 55 // between(dice, "crater size", 10, 130) for _ in range(count)), reverse=True)
    radii = [radius if rank < 2 else min(radius, _BASIN_RADIUS) for rank, radius in enumerate(radii)]
    forms = []
    for rank, radius in enumerate(radii):
        is_fresh = not globe.has_air and rank > count // 3 and dice.number("fresh", count) <= 2
        rays = between(dice, "rays", 4, 9) if is_fresh else 0
        form = crater(dice, globe, dice.choose("crater", ALL), radius, rays)
        forms.append(form if rank < _NAMED or rays else form._replace(sites=[]))
    return joined(forms)


def great_basin(dice: Dice, globe: Globe, at: int) -> Landform:
    x, y, _ = grid().vectors[at]
    centre = nearest_cell(
        mixed((x, y, 0), NORTH, -160 if globe.claims.get("hemisphere") == "southern" else 160)
    )
    form = crater(dice, globe, centre, _GREAT_BASIN_RADIUS - STEP // 3)
    made = Crater(centre, globe.diameter_km * _GREAT_BASIN_ARC // 1000)
    return form._replace(craters=[made], footing=border(form.footing))


def rayed_crater(dice: Dice, globe: Globe, at: int) -> Landform:
    form = crater(dice, globe, at, STEP * 3 // 2, rays=24)
    return form._replace(footing=[*form.footing, *form.terrain])


def crater_chain(dice: Dice, globe: Globe, at: int) -> Landform:
    start = between(dice, "chain", 14, 34)
    line = equator()[start : start + 31]
    chain = joined(crater(dice, globe, cell, between(dice, "link", 850, 1150)) for cell in line[::3])
    return chain._replace(sites=[Site("crater-chain", line, "line")])


def ring_wall(dice: Dice, globe: Globe, at: int) -> Landform:
    """Return a ring of peaks round one cell, which is as near as the grid comes to the width claimed."""
    wall = grid().neighbours[at]
    return Landform(
        [Site("crater", sorted([at, *wall]))],
        dict.fromkeys(wall, 4500) | {at: -300},
        dict.fromkeys(wall, "mountains") | {at: "crater"},
        craters=[Crater(at, globe.number("width_km", 900))],
        footing=[at, *wall],
    )
