"""The terrain of each cell, from its height, heat and moisture, and then as the description insists."""

from collections.abc import Iterable, Sequence

from pipeline.dice import Dice
from pipeline.model.geodesic import CELLS, grid
from pipeline.sky.surfaces.climate import LIQUID_K, Climate
from pipeline.sky.surfaces.globe import Globe
from pipeline.sky.surfaces.noise import MIDDLING, SMALL, noise, veins
from pipeline.sky.surfaces.relief import Relief
from pipeline.sky.surfaces.rivers import Rivers
from pipeline.sky.surfaces.sphere import ALL, Field, between, border, highest, lowest, rings

MOLTEN_K = 1000
GROWING_K = range(262, 336)

_SHALLOWS_M, _DEEP_M = -300, -4000
_SAND_RING, _BAKED = range(5000, 10_000), 15_200  # of a cell's x on a locked world
_HIGHLANDS, _UPLANDS = 135, 65  # on the scale of Relief.upland
# What bare ground may be. A world draws two of each for its lowlands, its plains and its uplands.
_BARE = {
    "airless": (
        ("lava-field", "lava-field", "lava-field", "crater", "stony-desert"),
        ("dust", "plain", "plain", "stony-desert"),
        ("hills", "dust", "highlands"),
    ),
    "icy": (
        ("ice-sheet", "ice-sheet", "crater", "ice-blades"),
        ("frost", "frost", "plain", "dust"),
        ("glacier", "hills", "ice-ridges"),
    ),
    "desert": (
        ("dunes", "dunes", "dust", "lava-field"),
        ("dunes", "stony-desert", "stony-desert", "plain", "dust"),
        ("badlands", "badlands", "mesas", "mesas", "hills", "lava-field"),
    ),
    "scorched": (
        ("lava-field", "lava-field", "glass"),
        ("plain", "stony-desert", "lava-field", "dust"),
        ("badlands", "hills", "mesas"),
    ),
}
# What grows, by the most moisture that suits it.
_COLD_GROWTH = ((48, "tundra"), (999, "woods"))
_MILD_GROWTH = ((32, "scrub"), (48, "grassland"), (62, "woods"), (999, "forest"))
_HOT_GROWTH = ((38, "scrub"), (56, "grassland"), (66, "forest"), (999, "jungle"))


def roll_terrain(dice: Dice, globe: Globe, relief: Relief, climate: Climate, rivers: Rivers) -> list[str]:
    """Return a key of TERRAINS for each cell."""
    patches = noise(dice, "patches", SMALL, 58)
    provinces = noise(dice, "provinces", MIDDLING, 66)
    land = [cell for cell in ALL if cell not in relief.sea]
    terrain = _bare_ground(dice, globe, relief, land, provinces, patches)
    terrain |= _growth(globe, relief, climate, rivers, land, patches)
    terrain |= relief.terrain
    terrain |= _ice_and_lava(dice, globe, relief, climate, terrain, patches)
    terrain |= _seas(dice, globe, relief, climate, patches)
    free = [cell for cell in land if cell not in relief.fixed and terrain[cell] not in ("volcano", "lava")]
    terrain |= _claimed_ground(globe, relief, climate, rivers, free, provinces)
    terrain |= _claimed_growth(globe, relief, climate, free, patches)
    return [terrain[cell] for cell in ALL]


def _bare_ground(
    dice: Dice, globe: Globe, relief: Relief, land: Sequence[int], provinces: Field, patches: Field
) -> dict[int, str]:
    style = (
        "scorched"
        if globe.kelvin > 480
        else "desert"
        if globe.has_air
        else "icy"
        if globe.crust == "ice" and globe.kelvin < 170
        else "airless"
    )
    low, middle, high = [(dice.choose("bare", each), dice.choose("bare", each)) for each in _BARE[style]]
    if middle[0] == middle[1]:
        middle = middle[0], dice.choose("bare", [each for each in _BARE[style][1] if each != middle[0]])
    if globe.claims.get("relief") == "two-faced":
        return {
            cell: "lava-field" if relief.upland[cell] < 0 else "ejecta" if patches[cell] > 0 else "highlands"
            for cell in land
        }
    salt_m = -between(dice, "salt", 1100, 2200) if style == "desert" else -99_999
    terrain = {}
    for cell in land:
        upland, patch = relief.upland[cell], patches[cell]
        if cell in relief.basins:
            is_salt = relief.height[cell] + 3 * patch < salt_m
            terrain[cell] = "salt-flat" if is_salt else low[provinces[cell] + patch // 2 > 40]
        elif upland > _HIGHLANDS and relief.from_shore[cell] > 1:
            terrain[cell] = "highlands" if patch < 110 else "hills"
        else:
            terrain[cell] = (high if upland + patch // 4 > _UPLANDS else middle)[
                provinces[cell] + patch // 3 > 0
            ]
    if globe.locked and globe.lit and style == "desert" and globe.hydrographics <= 2:
        # The wind from the night side drops its sand in a ring, and noon bakes the plains bare.
        for cell in land:
            sunward = grid().vectors[cell][0] + 16 * patches[cell]
            if relief.upland[cell] < _UPLANDS and (sunward in _SAND_RING or sunward > _BAKED):
                terrain[cell] = (
                    "dunes"
                    if sunward in _SAND_RING
                    else "salt-flat"
                    if cell in relief.basins
                    else "stony-desert"
                )
    return terrain


def _fertile(globe: Globe, climate: Climate, cells: Iterable[int]) -> list[int]:
    """Return those of the cells that have the light and the warmth for plants."""
    vectors = grid().vectors
    return [
        cell
        for cell in cells
        if climate.kelvin[cell] in GROWING_K and (vectors[cell][0] > 0 or not globe.locked)
    ]


def _growth(
    globe: Globe, relief: Relief, climate: Climate, rivers: Rivers, land: Sequence[int], patches: Field
) -> dict[int, str]:
    if globe.life == "none" or globe.fluid != "water" or not globe.has_air:
        return {}
    fertile = _fertile(globe, climate, land)
    if globe.life == "microbes" or globe.claims.get("growth") == "mats":
        return {
            cell: "mats" for cell in fertile if relief.from_shore[cell] == 1 and climate.moisture[cell] > 55
        }
    watered = {flow.source: 10 + 5 * flow.size for flow in rivers.flows if not flow.dry}
    terrain = {}
    for cell in fertile:
        kelvin = climate.kelvin[cell]
        moisture = climate.moisture[cell] + watered.get(cell, 0) - (2 * (kelvin - 316) if kelvin > 316 else 0)
        if moisture < 20 or (relief.upland[cell] > _HIGHLANDS + moisture and relief.from_shore[cell] > 1):
            continue
        bands = _HOT_GROWTH if kelvin > 300 else _MILD_GROWTH if kelvin > 278 else _COLD_GROWTH
        terrain[cell] = "tundra" if kelvin < 270 else next(kind for most, kind in bands if moisture <= most)
        if moisture > 58 and kelvin > 274 and rivers.height[cell] < 120 and patches[cell] > 55:
            terrain[cell] = "marsh"
    return terrain


def _ice_and_lava(
    dice: Dice, globe: Globe, relief: Relief, climate: Climate, ground: dict[int, str], patches: Field
) -> dict[int, str]:
    """Return the land that is cold enough to lie under ice or frost, or hot enough to melt."""
    kelvin = climate.kelvin
    terrain = {}
    if globe.has_air and globe.fluid in ("water", "ammonia", "methane", "nitrogen"):
        snow_k = (
            LIQUID_K[globe.fluid][0] * (99 if globe.locked else 97) // 100
        )  # summers thaw what is near it
        for cell, kind in ground.items():
            if kind == "mountains" and kelvin[cell] < snow_k + 4:
                terrain[cell] = "peaks" if relief.height[cell] > 4200 else kind
            elif kelvin[cell] < snow_k and kind not in ("volcano", "canyon"):
                depth = (
                    min(snow_k - kelvin[cell], 14) * 5
                    + 14 * globe.hydrographics
                    + patches[cell] // 2
                    - relief.upland[cell] // 3
                )
                if depth > 30:
                    terrain[cell] = (
                        "glacier"
                        if kind in ("hills", "highlands")
                        else "ice-sheet"
                        if depth > 75
                        else "frost"
                    )
    elif (
        globe.kelvin < 330 and (globe.atmosphere or globe.fluid) and globe.claims.get("relief") != "two-faced"
    ):
        # Whatever vapour there is freezes out in the coldest places.
        chill = [each * 3000 // globe.kelvin + patch for each, patch in zip(kelvin, patches, strict=True)]
        count = between(dice, "frost", 60, 200) * (3 if globe.locked else 1)
        flat = [
            cell
            for cell in lowest(chill, count)
            if ground.get(cell) not in (None, "mountains", "volcano", "canyon")
        ]
        terrain = {cell: "frost" for cell in flat if kelvin[cell] < 250}
    if max(kelvin) >= MOLTEN_K:
        cracks = {*veins(dice, "lava", SMALL)}
        for cell, kind in ground.items():
            heat = (kelvin[cell] - MOLTEN_K) // 5
            pools = heat + patches[cell] // 3 > (15 if cell in relief.basins else 150 + relief.upland[cell])
            if (
                heat >= 0
                and kind not in ("mountains", "volcano")
                and (pools or cell in cracks or kind == "canyon")
            ):
                terrain[cell] = "lava"
    return {cell: kind for cell, kind in terrain.items() if cell not in relief.fixed or kind == "peaks"}


def _seas(dice: Dice, globe: Globe, relief: Relief, climate: Climate, patches: Field) -> dict[int, str]:
    claims, height = globe.claims, relief.height
    liquid = relief.sea - climate.frozen
    terrain = {
        cell: "shallows" if height[cell] > _SHALLOWS_M else "sea" if height[cell] > _DEEP_M else "deep-sea"
        for cell in liquid
    }
    if claims.get("sea_ice") == "slush":
        terrain |= {cell: "pack-ice" for cell in liquid if patches[cell] > -60}
    if afloat := claims.get("afloat"):
        open_sea = _fertile(globe, climate, liquid) if afloat == "weed" else liquid
        terrain |= dict.fromkeys(
            highest(noise(dice, "afloat", SMALL), len(open_sea) // 9 + 1, open_sea), str(afloat)
        )
    return terrain | _sea_ice(dice, globe, climate.frozen, liquid, patches) if climate.frozen else terrain


def _sea_ice(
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


def _claimed_ground(
    globe: Globe, relief: Relief, climate: Climate, rivers: Rivers, free: Sequence[int], provinces: Field
) -> dict[int, str]:
    """Return the cover, uplands, lowlands and shores that the description gives."""
    claims, height = globe.claims, rivers.height
    terrain: dict[int, str] = {}
    if cover := claims.get("cover"):
        # It spares the high ground and the landforms for as long as it can.
        order = [
            each + other // 2 + 900 * (cell in relief.terrain)
            for cell, (each, other) in enumerate(zip(relief.upland, provinces, strict=True))
        ]
        if cover == "frost":
            order = [each + 30 * kelvin for each, kelvin in zip(order, climate.kelvin, strict=True)]
        for cell in border(free) if relief.sea and globe.has_air else ():
            order[cell] += 600
        terrain |= dict.fromkeys(
            lowest(order, len(free) * (35 if cover in ("dust", "frost") else 62) // 100, free), str(cover)
        )
    if uplands := claims.get("uplands"):
        terrain |= dict.fromkeys(highest(height, len(free) // 4 + 1, free), str(uplands))
        cuts = [abs(each) for each in provinces]
        terrain |= dict.fromkeys(
            lowest(cuts, len(terrain) // 6 if uplands == "mesas" else 0, terrain), "canyon"
        )
    if lowlands := claims.get("lowlands"):
        terrain |= dict.fromkeys(lowest(height, len(free) // 7 + 1, free), str(lowlands))
        terrain |= {
            flow.target: str(lowlands)
            for flow in rivers.flows
            if not relief.sea and flow.target in relief.basins
        }
    if shores := claims.get("shores"):
        coast = [cell for cell in free if relief.from_shore[cell] == 1]
        order = climate.kelvin if shores in ("glacier", "frost") else provinces
        terrain |= dict.fromkeys(lowest(order, len(coast) * 2 // 3 + 1, coast), str(shores))
    if claims.get("frosted_peaks"):
        terrain |= dict.fromkeys(highest(height, len(free) // 40 + 1, free), "peaks")
    if claims.get("layout") == "deep-basins":
        terrain |= {
            cell: "mesas" if relief.from_shore[cell] == 3 else "badlands"
            for cell in free
            if relief.from_shore[cell] in (3, 5)
        }
    if claims.get("layout") == "supercontinent":
        from_coast = rings(relief.sea)[1:]
        heartland = [cell for ring in from_coast[len(from_coast) * 11 // 20 :] for cell in ring]
        terrain |= {
            cell: "dunes" if provinces[cell] < 40 else "stony-desert"
            for cell in heartland
            if cell not in relief.terrain
        }
    terrain |= {
        cell: "marsh"
        for site in rivers.sites
        if site.kind == "delta" and globe.life == "abundant"
        for cell in _fertile(globe, climate, site.cells)
    }
    return terrain


def _claimed_growth(
    globe: Globe, relief: Relief, climate: Climate, free: Sequence[int], patches: Field
) -> dict[int, str]:
    """Return enough of the growth that the description gives, on the land that suits it best."""
    if not (growth := globe.claims.get("growth")):
        return {}
    fertile = _fertile(globe, climate, free)
    if growth in ("mats", "marsh"):
        fertile = [cell for cell in fertile if relief.from_shore[cell] == 1]
    best = 42 if growth == "grassland" else 100
    misfit = [
        abs(climate.moisture[cell] - best) + patches[cell] // 10 + relief.height[cell] // 150
        for cell in range(CELLS)
    ]
    share = {"mats": 80, "marsh": 40}.get(str(growth), 16)
    return dict.fromkeys(lowest(misfit, len(fertile) * share // 100 + 1, fertile), str(growth))
