"""The great shapes of the ground: ranges, rifts, canyons, volcanoes, plateaus and cliffs.

Each function takes the dice, the globe and a cell to build at, and returns one Landform.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from pipeline.dice import Dice
from pipeline.model.geodesic import CELLS, UNIT, grid
from pipeline.model.surface import Crater
from pipeline.sky.surfaces.globe import Globe, Site
from pipeline.sky.surfaces.noise import SMALL, grain, noise
from pipeline.sky.surfaces.sphere import (
    NORTH,
    STEP,
    any_direction,
    between,
    border,
    cross,
    disc,
    dot,
    gaps,
    grown,
    lowest,
    mixed,
    rings,
    route,
    spaced,
    walk,
)

_SOUTH_POLE = CELLS - 1
_FOOT_M = 300  # the ground below a cliff


class Landform(NamedTuple):
    sites: Sequence[Site]
    lift: Mapping[int, int]  # metres added to each cell
    terrain: Mapping[int, str]
    level: Mapping[int, int] = {}  # heights that a claim fixes, whatever else is there
    craters: Sequence[Crater] = ()
    footing: Sequence[int] = ()  # if a description claims the landform, these are the first cells to be dry


def joined(forms: Iterable[Landform]) -> Landform:
    """Return the landforms as one, each lying on top of those before."""
    sites: list[Site] = []
    lift: dict[int, int] = {}
    terrain: dict[int, str] = {}
    level: dict[int, int] = {}
    craters: list[Crater] = []
    footing: list[int] = []
    for form in forms:
        sites += form.sites
        lift |= {cell: metres + lift.get(cell, 0) // 3 for cell, metres in form.lift.items()}
        terrain |= form.terrain
        level |= form.level
        craters += form.craters
        footing += form.footing
    return Landform(sites, lift, terrain, level, craters, footing)


def ridge(dice: Dice, spine: Sequence[int], metres: int, kind: str = "range") -> Landform:
    """Return mountains along a path, highest in the middle, with foothills of uneven width."""
    _, flank, foot = rings(spine, 2)
    lift = dict.fromkeys(foot, metres // 12)
    terrain = {}
    for cell in flank:
        share = between(dice, "flank", 12, 58)
        lift[cell] = metres * share // 100
        if share > 22:
            terrain[cell] = "mountains" if share > 48 else "hills"
    for along, cell in enumerate(spine):
        taper = min(along, len(spine) - 1 - along, 3)
        lift[cell] = metres * (between(dice, "peak", 50, 76) + 8 * taper) // 100
        terrain[cell] = "mountains"
    return Landform([Site(kind, spine, "line")], lift, terrain, footing=spine)


def trench(path: Sequence[int], kind: str, terrain: str = "canyon", metres: int = 2500) -> Landform:
    """Return a cut along a path, between raised shoulders."""
    lift = dict.fromkeys(rings(path, 1)[1], metres // 2) | dict.fromkeys(path, -metres)
    return Landform([Site(kind, path, "line")], lift, dict.fromkeys(path, terrain), footing=path)


def _wandering(dice: Dice, start: int, shortest: int, longest: int) -> list[int]:
    length, bend = between(dice, "length", shortest, longest), between(dice, "bend", -9, 9)
    return walk(dice, start, any_direction(dice, "heading"), length, bend, 35)


def mountain_range(dice: Dice, globe: Globe, at: int) -> Landform:
    return ridge(dice, _wandering(dice, at, 7, 20), between(dice, "range height", 3200, 6500))


def polar_range(dice: Dice, globe: Globe, at: int) -> Landform:
    bends = grain(dice, "polar range bends")
    spine = route(at, 0, bends)[::-1] + route(at, _SOUTH_POLE, bends)[1:]
    return ridge(dice, [cell for cell in spine if abs(grid().vectors[cell][2]) < UNIT * 96 // 100], 7500)


def equatorial_ridge(dice: Dice, globe: Globe, at: int) -> Landform:
    return ridge(dice, equator(), 8000, "ridge")


def equator() -> list[int]:
    """Return the middle row of cells, from west to east."""
    return list(range(CELLS // 2 - 40, CELLS // 2 + 40))


def banks(dice: Dice, globe: Globe, sea: frozenset[int]) -> Landform:
    """Return the ridges that rise almost to the surface of a wide ocean."""
    forms = []
    for _ in range(max(globe.hydrographics - 6, 0) if sea else 0):
        crest = list(takewhile(sea.__contains__, _wandering(dice, dice.choose("bank", sorted(sea)), 12, 30)))
        if len(crest) >= 8:
            lift = ridge(dice, crest, 14_000).lift
            drowned = {cell: metres for cell, metres in lift.items() if cell in sea}
            forms.append(Landform([Site("bank", crest, "line")], drowned, {}))
    return joined(forms)


def valley(dice: Dice, globe: Globe, at: int) -> Landform:
    return trench(_wandering(dice, at, 10, 22), "rift")


def great_rift(dice: Dice, globe: Globe, at: int) -> Landform:
    start = dice.choose("rift", equator()[22:58])
    path = route(start, dice.choose("rift", (0, _SOUTH_POLE)), grain(dice, "rift bends"))
    return trench(path, "rift", metres=5000)


def vented_rifts(dice: Dice, globe: Globe, at: int) -> Landform:
    starts = [at, dice.choose("rift", equator()), dice.choose("rift", equator())]
    rifts = joined(valley(dice, globe, start) for start in starts)
    vents = [cell for site in rifts.sites for cell in site.cells[2::4]]
    return rifts._replace(terrain={**rifts.terrain, **dict.fromkeys(vents, "volcano")})


def cracks(dice: Dice, globe: Globe, at: int) -> Landform:
    """Return a net of cracks that divides the whole crust into plates."""
    joints = spaced((dice.choose("joint", range(CELLS)) for _ in range(200)), 16, 10)
    vectors, bends = grid().vectors, grain(dice, "cracks bends")
    pairs = set()
    for joint in joints:
        nearest = sorted((-dot(vectors[joint], vectors[other]), other) for other in joints)[1:4]
        pairs |= {(min(joint, other), max(joint, other)) for _, other in nearest}
    terrain = "crevasses" if globe.crust == "ice" else "canyon"
    paths = sorted((route(*pair, bends) for pair in sorted(pairs)), key=len, reverse=True)
    cells = [cell for path in paths for cell in path]
    sites = [Site("chasm", path, "line") for path in paths[:4]]
    return Landform(sites, dict.fromkeys(cells, -900), dict.fromkeys(cells, terrain))


def canyons(dice: Dice, globe: Globe, at: int, spread: int = 110) -> Landform:
    """Return a trunk and its branches, which reach across the `spread` cells nearest to `at`."""
    vectors = grid().vectors
    country = lowest(gaps(vectors[at]), spread)
    edge = border(country)
    root = dice.choose("canyon", edge)
    bends = grain(dice, "canyon bends")
    tips = spaced(lowest([-gap for gap in gaps(vectors[root])], len(edge) * 2 // 3, edge), 7, 3)
    trunk = route(root, tips[0], bends)
    cells = list(trunk)
    for number, tip in enumerate(tips[1:]):
        cells += route(trunk[len(trunk) * max(1, 6 - number) // 9], tip)
    cells = sorted(set(cells))
    lift = dict.fromkeys(country, 1200) | dict.fromkeys(cells, -1500)
    terrain = dict.fromkeys(cells, "canyon")
    return Landform([Site("canyons", cells)], lift, terrain, footing=[*cells, *country])


def canyon_tree(dice: Dice, globe: Globe, at: int) -> Landform:
    return canyons(dice, globe, at, max(CELLS * (10 - globe.hydrographics) // 40, 60))


def volcano(dice: Dice, globe: Globe, at: int, metres: int = 0) -> Landform:
    """Return a shield and the lava that it has spilt. Its summit is `metres` high, if that is given."""
    summit = metres or between(dice, "volcano", 4000, 7500)
    slopes = disc(at, STEP * (14 + summit // 1000) // 10)
    flows = [cell for _ in range(3) for cell in _wandering(dice, at, 2, 4 + summit // 5000)]
    lift = {cell: summit * STEP // (STEP + 2 * distance) for cell, distance in slopes.items()}
    terrain = dict.fromkeys([*slopes, *flows] if metres else flows, "lava-field") | {at: "volcano"}
    level = {at: metres} if metres else {}
    return Landform([Site("volcano", [at], "point")], lift, terrain, level, footing=list(slopes)[:7])


def giant_volcanoes(dice: Dice, globe: Globe, at: int) -> Landform:
    tallest = 1000 * globe.number("height_km", 15)
    line = walk(dice, at, any_direction(dice, "heading"), 15)[::7]
    return joined(volcano(dice, globe, cell, tallest - 2000 * rank) for rank, cell in enumerate(line))


def volcano_ring(dice: Dice, globe: Globe, at: int) -> Landform:
    seam = border(disc(at, STEP * between(dice, "ring", 6, 9)))
    cones = spaced(seam, 16, 2)
    form = ridge(dice, seam, 2400)
    return Landform(
        [Site("volcanoes", cones)],
        {**form.lift, **dict.fromkeys(cones, 5200)},
        {**dict.fromkeys(seam, "hills"), **dict.fromkeys(cones, "volcano")},
        footing=[*cones, *seam],
    )


def plateau(dice: Dice, globe: Globe, at: int, metres: int = 0) -> Landform:
    """Return a tableland with cliffs all round. Its top is level at `metres`, if that is given."""
    rough = noise(dice, "plateau", SMALL)
    cost = {cell: gap // 14 + rough[cell] for cell, gap in disc(at, 8 * STEP).items()}
    top = sorted(grown(at, between(dice, "plateau", 35, 80), cost, cost))
    terrain = dict.fromkeys(top, "highlands") | dict.fromkeys(border(top), "mesas")
    level = {cell: metres + rough[cell] // 4 for cell in top} if metres else {}
    return Landform([Site("plateau", top)], dict.fromkeys(top, 2800), terrain, level, footing=top)


def lone_plateau(dice: Dice, globe: Globe, at: int) -> Landform:
    return plateau(dice, globe, at, between(dice, "plateau", 6000, 7500))


def escarpment(dice: Dice, globe: Globe, at: int) -> Landform:
    """Return a line of cliffs, with high ground behind it and any passes that the description counts."""
    vectors = grid().vectors
    ahead = mixed(any_direction(dice, "heading"), NORTH, 30)
    brink = walk(dice, at, ahead, between(dice, "length", 20, 26), wobble=14)
    uphill = cross(vectors[brink[0]], vectors[brink[-1]])
    metres = 1000 * globe.number("height_km", 2)
    lift, foot = dict.fromkeys(brink, metres), []
    for away, ring in enumerate(rings(brink, 4)[1:]):
        for cell in ring:
            _, beside = max((dot(vectors[cell], vectors[each]), each) for each in brink)
            if dot(vectors[cell], uphill) > dot(vectors[beside], uphill):
                lift[cell] = metres * (4 - away) // 4
            elif not away:
                foot.append(cell)
    count = globe.number("passes", 0)
    passes = [brink[len(brink) * (number + 1) // (count + 1)] for number in range(count)]
    level = dict.fromkeys(foot, _FOOT_M) | dict.fromkeys(brink, _FOOT_M + metres)
    return Landform(
        [Site("escarpment", brink, "line"), *(Site("pass", [cell], "point") for cell in passes)],
        lift,
        dict.fromkeys(brink, "mountains") | dict.fromkeys(passes, "hills"),
        level | dict.fromkeys(passes, _FOOT_M + metres // 2),
        footing=[*brink, *foot, *lift],
    )


def southern_highlands(dice: Dice, globe: Globe, at: int) -> Landform:
    x, y, _ = grid().vectors[at]
    rough = noise(dice, "highlands", SMALL)
    away = gaps(mixed((x, y, 0), NORTH, -110))
    country = lowest([gap // 25 + bump for gap, bump in zip(away, rough, strict=True)], 260)
    country = [cell for cell in country if grid().vectors[cell][2] < 0]
    terrain = {cell: "mountains" if abs(rough[cell]) < 18 else "highlands" for cell in country}
    lift = {cell: 4200 if kind == "mountains" else 2600 for cell, kind in terrain.items()}
    return Landform([Site("highlands", sorted(country))], lift, terrain, footing=country)
