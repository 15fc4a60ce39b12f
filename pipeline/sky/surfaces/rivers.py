"""Rivers: the land is drained towards its basins, and a river runs where enough rain has gathered."""

from heapq import heapify, heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from pipeline.dice import Dice
from pipeline.model.geodesic import CELLS, grid
from pipeline.model.surface import Flow
from pipeline.sky.surfaces.climate import LIQUID_K, Climate
from pipeline.sky.surfaces.globe import Globe, Site
from pipeline.sky.surfaces.noise import grain
from pipeline.sky.surfaces.relief import Relief
from pipeline.sky.surfaces.sphere import Field, flags

_STREAM_RAIN, _RIVER_RAIN, _GREAT_RAIN = 190, 520, 1200  # the gathered moisture that makes each size
_NAMED = 6
_SHORTEST_NAMED = 4
_THAW_K = 6  # summer runs this much warmer than the mean


class Rivers(NamedTuple):
    flows: list[Flow]
    sites: list[Site]
    height: Field  # with each river's bed cut, so that none runs uphill


def roll_rivers(dice: Dice, globe: Globe, relief: Relief, climate: Climate) -> Rivers:
    """Return the rivers. A world with air but no seas has dry beds, unless it is too hot for rain."""
    claim = globe.claims.get("rivers")
    is_dry = claim == "dry" or not relief.sea
    if not globe.has_air or claim == "none" or (is_dry and not claim and globe.kelvin > 380):
        return Rivers([], [], relief.height)
    order, target = _drainage(relief, grain(dice, "meanders"))
    gathered = _rain(globe, relief, climate, order, is_dry)
    for cell in reversed(order):
        gathered[target[cell]] += gathered[cell]
    # A claimed river is sure of its size, however little it rains.
    most = max((gathered[cell] for cell in order), default=0)
    great = min(_GREAT_RAIN, most * 2 // 3) if claim == "great" else _GREAT_RAIN
    least = max(1, min(_STREAM_RAIN, most // 4)) if claim else _STREAM_RAIN
    taken = set(relief.river)
    running = [cell for cell in order if gathered[cell] >= least and cell not in taken]
    fed = {target[cell] for cell in running}
    running = [cell for cell in running if cell in fed or target[cell] not in relief.basins]
    melts = LIQUID_K[globe.fluid][0] - _THAW_K if globe.fluid else 0
    flows = [
        Flow(
            cell,
            target[cell],
            3 if gathered[cell] >= great else 2 if gathered[cell] >= _RIVER_RAIN else 1,
            is_dry or climate.kelvin[cell] < melts,
        )
        for cell in reversed(running)
    ]
    flows += [Flow(source, end, 3) for source, end in pairwise(relief.river) if source not in relief.sea]
    height = list(relief.height)
    for flow in flows:
        height[flow.target] = min(height[flow.target], height[flow.source])
    sites = _named(flows, gathered, relief, "dry-river" if is_dry else "river")
    if claim == "great":
        mouths = [flow for flow in flows if flow.size == 3 and flow.target in relief.sea]
        for mouth in sorted(mouths, key=lambda flow: -gathered[flow.source])[:3]:
            fan = [cell for cell in grid().neighbours[mouth.source] if relief.from_shore[cell] == 1]
            sites.append(Site("delta", sorted({mouth.source, *fan} - relief.sea)))
    return Rivers(flows, sites, height)


def _drainage(relief: Relief, meanders: bytes) -> tuple[list[int], Field]:
    """Return the land from the coasts upstream, and the cell that each drains to.

    The flood always rises from its lowest point, so a hollow drains over its lowest rim. Nothing drains
    through a claimed landform, which a river would otherwise cut down.
    """
    neighbours, height = grid().neighbours, relief.height
    target, order = [-1] * CELLS, []
    seen = flags(relief.basins | relief.fixed)
    frontier = [(3 * meanders[cell], cell) for cell in relief.basins if relief.from_shore[cell] == 1]
    heapify(frontier)
    while frontier:
        cell = heappop(frontier)[1]
        for near in neighbours[cell]:
            if not seen[near]:
                seen[near] = True
                target[near] = cell
                order.append(near)
                # Uneven ground keeps rivers from running straight across a plain.
                heappush(frontier, (height[near] + 3 * meanders[near], near))
    return order, target


def _rain(globe: Globe, relief: Relief, climate: Climate, land: list[int], is_dry: bool) -> Field:
    """Return what each cell adds to its river."""
    if is_dry:
        return [14 if globe.claims.get("rivers") else 7] * CELLS
    melts, boils = LIQUID_K[globe.fluid or "water"]
    rain = [0] * CELLS
    for cell in land:
        if melts - _THAW_K <= climate.kelvin[cell] < boils * 91 // 100:
            rain[cell] = max(climate.moisture[cell] - 8, 0) + (
                20 if relief.height[cell] > 2500 and climate.moisture[cell] > 15 else 0
            )
    return rain


def _named(flows: list[Flow], gathered: Field, relief: Relief, kind: str) -> list[Site]:
    """Return the longest rivers, each from its source to its mouth by the fullest branch."""
    main_branch = {flow.target: flow.source for flow in sorted(flows, key=lambda flow: gathered[flow.source])}
    courses = []
    for flow in flows:
        if flow.target in relief.basins and flow.source not in relief.river:
            course = [flow.source]
            while course[-1] in main_branch:
                course.append(main_branch[course[-1]])
            courses.append(course[::-1])
    courses = sorted((each for each in courses if len(each) >= _SHORTEST_NAMED), key=len, reverse=True)
    linking = [cell for cell in relief.river if cell not in relief.sea]
    return [Site(kind, each, "line") for each in (linking, *courses[:_NAMED]) if len(each) >= _SHORTEST_NAMED]
