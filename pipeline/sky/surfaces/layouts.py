"""Which layout of land and sea a world has, and how much land."""

from collections.abc import Callable

from pipeline.dice import Dice
from pipeline.model.geodesic import CELLS
from pipeline.sky.surfaces import lands, seas
from pipeline.sky.surfaces.coasts import Coasts, Plan
from pipeline.sky.surfaces.globe import Globe
from pipeline.sky.surfaces.sphere import between

# Each layout, and the hydrographics that it suits.
LAYOUTS: dict[str, tuple[Callable[[Plan], Coasts], range]] = {
    "natural": (lands.natural, range(11)),
    "continents": (lands.continents, range(4, 10)),
    "supercontinent": (lands.supercontinent, range(4, 9)),
    "inland-sea": (lands.inland_sea, range(4, 8)),
    "fjords": (lands.fjords, range(4, 8)),
    "tangled": (lands.tangled, range(3, 8)),
    "ocean-belt": (seas.ocean_belt, range(3, 8)),
    "island-arcs": (lands.island_arcs, range(8, 11)),
    "island-chains": (lands.island_chains, range(8, 11)),
    "specks": (lands.specks, range(10, 11)),
    "landless": (lands.landless, range(10, 11)),
    "lakes": (seas.lakes, range(1, 4)),
    "few-seas": (seas.few_seas, range(4)),
    "deep-basins": (seas.few_seas, range(1, 4)),
    "linked-seas": (seas.linked_seas, range(1, 4)),
    "one-sea": (seas.one_sea, range(1, 4)),
    "twilight-seas": (seas.twilight_seas, range(1, 4)),
    "cold-traps": (seas.cold_traps, range(1, 9)),
}


def choose_layout(dice: Dice, globe: Globe) -> str:
    """Return the layout that the description gives, if the seas allow it, or else a rolled one."""
    claims = globe.claims
    wanted = "fjords" if "fjords" in claims else str(claims.get("layout"))
    for layout in (wanted, "tangled" if wanted == "lakes" else None):
        if layout in LAYOUTS and globe.hydrographics in LAYOUTS[layout][1]:
            return layout
    if "relief" in claims:
        return "natural"
    options = ["natural"] * 4
    if globe.has_air:
        options += ["continents"] * 4 + ["few-seas", "few-seas", "one-sea", "lakes", "tangled", "island-arcs"]
        options += ["supercontinent"] + ["twilight-seas"] * (4 if globe.locked else 0)
    elif globe.lit:
        options += ["cold-traps"] * (3 if globe.kelvin < 150 else 12)
    return dice.choose("layout", [each for each in options if globe.hydrographics in LAYOUTS[each][1]])


def land_cells(dice: Dice, globe: Globe) -> int:
    """Return how many cells stand above the seas, or above the lowlands of a dry world."""
    if globe.claims.get("relief") == "two-faced" and not globe.hydrographics:
        return CELLS // 2
    if globe.hydrographics == 0:
        thousandths = between(dice, "lowlands", 170, 380)
    elif globe.hydrographics == 10:
        thousandths = between(dice, "seas", 968, 985)
    else:
        thousandths = 100 * globe.hydrographics + between(dice, "seas", -20, 20)
    return CELLS - CELLS * thousandths // 1000
