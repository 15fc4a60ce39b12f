"""How well each cell suits people, and the patterns that their towns stand in."""

from collections.abc import Collection
from functools import cache
from heapq import nlargest
from itertools import compress

from pipeline.dice import Dice
from pipeline.model.geodesic import CELLS, TWILIGHT, grid
from pipeline.model.places import Place
from pipeline.model.surface import TERRAINS, Surface
from pipeline.sky.prose.claims import Claims
from pipeline.sky.surfaces.noise import grain
from pipeline.sky.surfaces.sphere import (
    ALL,
    EVERYWHERE,
    STEP,
    Field,
    border,
    gap,
    gaps,
    highest,
    rings,
    spaced,
    within,
)

_CORNER_STEPS = 6
_COMFORT_K = 291
_UNFIT = -3000  # outweighs every comfort
_DENSE_AIR, _LOW_AIR = 13, 14  # breathable only on the heights, and only in the depths
_TERRAIN_APPEAL = {
    "grassland": 60, "woods": 55, "forest": 35, "scrub": 25, "jungle": 10, "mats": 10, "plain": 10,
    "marsh": -20, "dunes": -25, "salt-flat": -25, "badlands": -25, "canyon": -20, "ice-sheet": -70,
    "glacier": -90, "crevasses": -120, "ice-blades": -120, "mountains": -120, "peaks": -200, "volcano": -250,
    "lava": 3 * _UNFIT, "shallows": 50,
}  # fmt: skip


def appeal_of(surface: Surface, place: Place, claims: Claims, dice: Dice) -> Field:
    """Return each cell's appeal: mild, low and fertile ground, by a coast or a river, and in the twilight."""
    air = place.profile.atmosphere if place.profile else 0
    per_km = 110 if air == _DENSE_AIR else -150 if air == _LOW_AIR else -20
    kelvins = set(surface.kelvin)
    # Where the whole world is harsh, the least harsh part counts as mild.
    best_k = min(max(_COMFORT_K, min(kelvins)), max(kelvins))
    comfort = {kelvin: -min(4 * abs(kelvin - best_k), 400) for kelvin in kelvins}
    ground = dict.fromkeys(TERRAINS, 0) | _TERRAIN_APPEAL
    position = _appeal_of_position(surface.locked, air > 1, str(claims.get("pattern")))
    appeal = [
        ground[terrain] + comfort[kelvin] + (metres * per_km // 1000 if metres > 0 else 0) + luck // 4 + fixed
        for terrain, kelvin, metres, luck, fixed in zip(
            surface.terrain, surface.kelvin, surface.height_m, grain(dice, "luck"), position, strict=True
        )
    ]
    sea = frozenset(compress(ALL, surface.sea))
    if claims.get("dwelling") == "afloat":
        unfit = EVERYWHERE - {cell for cell in sea if surface.is_liquid(cell)}
    else:
        unfit = sea
        for cell in border(EVERYWHERE - sea):
            appeal[cell] += 60
    for cell in unfit:
        appeal[cell] += _UNFIT // 3
    for flow in surface.rivers:
        appeal[flow.source] += 15 if flow.dry else 30 + 15 * flow.size
    return appeal


@cache
def _appeal_of_position(locked: bool, has_air: bool, pattern: str) -> Field:
    """Return the part of each cell's appeal that owes nothing to its ground."""
    appeal = []
    for spots, (x, _, z) in zip(grid().spots, grid().vectors, strict=True):
        # The net tears the poles and its own edges apart, so a town there is hard to read.
        each = -45 * (len(spots) > 1) - 60 * (abs(z) > 15_000)
        if locked:
            each += (70 if has_air else 300) if x in TWILIGHT else -90 if x < 0 else 0
            if (pattern == "twilight" and x not in TWILIGHT) or (pattern == "sunlit" and x <= 300):
                each += _UNFIT
        appeal.append(each)
    return appeal


def town_sites(appeal: Field, count: int, pattern: str) -> list[int]:
    """Return a cell for each town, the capital first. The capital has a good cell beside it, for a port."""
    neighbours = grid().neighbours
    best = nlargest(12, ALL, key=appeal.__getitem__)
    capital = max(best, key=lambda cell: appeal[cell] + max(appeal[near] for near in neighbours[cell]))
    if pattern in ("line", "chain"):
        return _chain(capital, appeal, count, 2 if pattern == "line" else 3)
    if pattern == "old-and-new":
        return [capital, beside(capital, appeal, [capital])][:count]
    if count == 1:
        return [capital]
    # Few people keep near one another, and many spread over the globe.
    pull = {"corner": 150, "merged": 25, "scattered": 0}.get(pattern, max(0, 14 - count))
    apart = {"corner": 1, "merged": 0, "scattered": 9}.get(pattern, 3 if count < 6 else 4)
    near = [
        each - pull * away // STEP for each, away in zip(appeal, gaps(grid().vectors[capital]), strict=True)
    ]
    country = within([capital], _CORNER_STEPS) if pattern == "corner" else EVERYWHERE
    order = highest(near, CELLS, country.difference(neighbours[capital]))
    least = appeal[capital] - 600
    fit = [cell for cell in order if appeal[cell] > least]
    sites = [capital]
    if pattern == "merged":
        sites.append(beside(capital, appeal, sites))
    # Towns crowd together before they take to ground that is unfit.
    for candidates, steps in ((fit, apart), (fit, apart // 2), (fit, 0), (order, min(apart, 2))):
        sites += spaced(candidates, count - len(sites), steps, sites)
    return sites[:count]


def beside(cell: int, appeal: Field, taken: Collection[int]) -> int:
    """Return the most appealing of the free cells that are nearest to this one."""
    free = next(
        free for ring in rings([cell], 6)[1:] if (free := [each for each in ring if each not in taken])
    )
    return highest(appeal, 1, free)[0]


def _chain(start: int, appeal: Field, count: int, steps: int) -> list[int]:
    """Return sites that are each this many steps on from the last, and clear of those before."""
    sites = [start]
    while len(sites) < count:
        behind = within(sites, steps - 1)
        ahead = [cell for cell in rings(sites[-1:], steps)[-1] if cell not in behind]
        back = sites[max(len(sites) - 3, 0)]
        onward = max(ahead, key=lambda cell: appeal[cell] + gap(cell, back) // 12, default=None)
        sites.append(beside(sites[-1], appeal, sites) if onward is None else onward)
    return sites
