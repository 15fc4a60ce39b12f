"""Which parts of the ground have a name: its lands and waters, and its wide deserts, forests and ice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pipeline.model.geodesic import CELLS
from pipeline.sky.surfaces.globe import CONTINENT_CELLS, Globe, Site
from pipeline.sky.surfaces.relief import Relief
from pipeline.sky.surfaces.sphere import EVERYWHERE, border, highest, regions, spaced, territories, within

_OCEAN_CELLS = 300
_LAKE_CELLS = 14  # less water than this is a lake
_CELLS_TO_AN_OCEAN = 600
_MOST_NAMED = 8  # of the waters, and of the islands
_LEAST_EXPANSE = 22
# The kind of feature that a wide expanse of these terrains is, and how many of that kind are named.
_EXPANSES = (
    ("desert", 3, ("dunes", "stony-desert")),
    ("forest", 2, ("woods", "forest", "jungle")),
    ("plains", 2, ("grassland", "scrub")),
    ("ice-cap", 2, ("ice-sheet", "glacier")),
    ("highlands", 2, ("highlands",)),
    ("badlands", 1, ("badlands", "mesas")),
    ("salt-flats", 1, ("salt-flat",)),
    ("marsh", 1, ("marsh",)),
    ("lava-sea", 3, ("lava",)),
)


def lands_and_waters(globe: Globe, relief: Relief) -> list[Site]:
    """Return the continents, seas and islands, or the lands and basins of a dry world."""
    if not relief.sea:
        kind = "dry-sea" if globe.claims.get("dry_seas") or not globe.has_air else "lowlands"
        lows = [Site(kind, each) for each in regions(relief.basins)[:5] if len(each) >= _LAKE_CELLS]
        if globe.claims.get("dry_seas"):
            lows += _bays(relief, "dry-bay")
        mainland = regions(EVERYWHERE - relief.basins)[0]
        return [*lows, *(Site("region", part) for part in _parts(relief, mainland, 4))]
    lands, waters = regions(EVERYWHERE - relief.sea), regions(relief.sea)
    sites = [Site("continent", each) for each in lands if len(each) >= CONTINENT_CELLS]
    is_ice = not globe.has_air and globe.fluid == "water"
    is_single = globe.claims.get("layout") in ("supercontinent", "ocean-belt", "one-sea")
    for water in _notable(waters):
        parts = _parts(relief, water, 1 if is_single else len(water) // _CELLS_TO_AN_OCEAN + 1)
        sites += [Site("ice-field" if is_ice else _kind_of_water(globe, part), part) for part in parts]
    islands = _notable([each for each in lands if len(each) < CONTINENT_CELLS])
    return [*sites, *(Site("island", each) for each in islands), *([] if is_ice else _bays(relief, "bay"))]


def _kind_of_water(globe: Globe, cells: Sequence[int]) -> str:
    if len(cells) >= _OCEAN_CELLS and globe.hydrographics > 3:
        return "ocean"
    return "sea" if len(cells) >= _LAKE_CELLS else "lake"


def _notable(largest_first: list[list[int]]) -> list[list[int]]:
    """Return the regions that are worth a name. A speck is, only where there is little else."""
    return [each for rank, each in enumerate(largest_first[:_MOST_NAMED]) if len(each) > 2 or rank < 3]


def _parts(relief: Relief, cells: list[int], count: int) -> list[list[int]]:
    """Return a region cut into parts round its widest places. The cuts fall where it is narrow."""
    if count == 1:
        return [cells]
    seeds = spaced(highest(relief.from_shore, CELLS, cells), count, 17)
    return [sorted(part) for part in territories(seeds, [12 - steps for steps in relief.from_shore], cells)]


def _bays(relief: Relief, kind: str) -> list[Site]:
    """Return the largest arms of a basin that are too narrow to hold open water."""
    open_water = [cell for cell in relief.basins if relief.from_shore[cell] >= 3]
    wide = within(open_water, 2)
    shore = within(border(wide), 1) if wide else set()
    arms = [each for each in regions(relief.basins - wide) if len(each) >= 5 and not shore.isdisjoint(each)]
    return [Site(kind, each) for each in arms if len(regions(shore.intersection(each))) == 1][:3]


def expanses(globe: Globe, relief: Relief, terrain: Sequence[str]) -> Iterator[Site]:
    """Yield the widest stretches of each kind of country."""
    cells_of = defaultdict(list)
    for cell, kind in enumerate(terrain):
        cells_of[kind].append(cell)
    for kind, most, terrains in _EXPANSES:
        if globe.has_air or kind in ("highlands", "lava-sea"):
            found = regions([cell for each in terrains for cell in cells_of[each]])
            yield from (Site(kind, each) for each in found[:most] if len(each) >= _LEAST_EXPANSE)
