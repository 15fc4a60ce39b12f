"""Ice, on land and at sea."""

from pipeline.dice import Dice
from pipeline.sky.surfaces.climate import LIQUID_K
from pipeline.sky.surfaces.globe import Globe
from pipeline.sky.surfaces.noise import MIDDLING, SMALL, veins
from pipeline.sky.surfaces.relief import Relief
from pipeline.sky.surfaces.sphere import Field, between, border, highest, lowest, rings


def land_ice(
    dice: Dice, globe: Globe, relief: Relief, kelvin: Field, ground: dict[int, str], patches: Field
) -> dict[int, str]:
    """Return the land that lies under ice or frost. Of a claimed landform, only the peaks may."""
    terrain = {}
    if globe.has_air and globe.fluid in ("water", "ammonia", "methane", "nitrogen"):
        # Where there are summers, they thaw what is only just frozen.
        snow_k = LIQUID_K[globe.fluid][0] * (99 if globe.locked else 97) // 100
        for cell, kind in ground.items():
            if kind == "mountains" and kelvin[cell] < snow_k + 4:
                terrain[cell] = "peaks" if relief.height[cell] > 4200 else kind
            elif kelvin[cell] < snow_k and kind not in ("volcano", "canyon"):
                depth = min(snow_k - kelvin[cell], 14) * 5 + 14 * globe.hydrographics
                depth += patches[cell] // 2 - relief.upland[cell] // 3
                if depth > 30:
                    flat = "ice-sheet" if depth > 75 else "frost"
                    terrain[cell] = "glacier" if kind in ("hills", "highlands") else flat
    elif globe.kelvin < 330 and (globe.atmosphere or globe.fluid):
        terrain = (
            {} if globe.claims.get("relief") == "two-faced" else _frost(dice, globe, kelvin, ground, patches)
        )
    return {cell: kind for cell, kind in terrain.items() if cell not in relief.fixed or kind == "peaks"}


def _frost(dice: Dice, globe: Globe, kelvin: Field, ground: dict[int, str], patches: Field) -> dict[int, str]:
    """Return the coldest level ground, where whatever vapour there is freezes out."""
    chill = [each * 3000 // globe.kelvin + patch for each, patch in zip(kelvin, patches, strict=True)]
    coldest = lowest(chill, between(dice, "frost", 60, 200) * (3 if globe.locked else 1))
    steep = (None, "mountains", "volcano", "canyon")
    return {cell: "frost" for cell in coldest if ground.get(cell) not in steep and kelvin[cell] < 250}


def sea_ice(
    dice: Dice, globe: Globe, frozen: frozenset[int], liquid: frozenset[int], patches: Field
) -> dict[int, str]:
    """Return ice that is broken at its edge, and ridged or cracked further in."""
    claim = globe.claims.get("ice")
    terrain = dict.fromkeys(frozen, "sea-ice")
    if not globe.has_air:
        terrain |= {cell: "ice-blades" for cell in frozen if patches[cell] > 130}
        terrain |= dict.fromkeys(frozen.intersection(veins(dice, "crevasses", MIDDLING)), "crevasses")
    scars = frozen.intersection(veins(dice, "ridges", SMALL))
    terrain |= dict.fromkeys(scars, "crevasses" if claim == "crevasses" else "ice-ridges")
    if claim == "ice-blades" or (claim and len(scars) < 5):
        terrain |= dict.fromkeys(highest(patches, len(frozen) // 5, frozen), str(claim))
    for steps, ring in enumerate(rings(border(liquid), 3)):
        terrain |= {cell: "pack-ice" for cell in ring if cell in frozen and patches[cell] > 90 * steps - 250}
    return terrain
