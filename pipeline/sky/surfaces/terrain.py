"""The terrain of each cell, from its height, heat and moisture."""

from collections.abc import Sequence

from pipeline.dice import Dice
from pipeline.model.geodesic import grid
from pipeline.sky.surfaces.claimed_terrain import claimed_ground, claimed_growth
from pipeline.sky.surfaces.climate import Climate, fertile_cells
from pipeline.sky.surfaces.globe import Globe
from pipeline.sky.surfaces.ice import land_ice, sea_ice
from pipeline.sky.surfaces.noise import MIDDLING, SMALL, noise, veins
from pipeline.sky.surfaces.relief import Relief
from pipeline.sky.surfaces.rivers import Rivers
from pipeline.sky.surfaces.sphere import ALL, Field, between, highest

_MOLTEN_K = 1000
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
    terrain |= land_ice(dice, globe, relief, climate.kelvin, terrain, patches)
    terrain |= _lava(dice, relief, climate.kelvin, terrain, patches)
    terrain |= _seas(dice, globe, relief, climate, patches)
    if globe.claims:
        free = [
            cell for cell in land if cell not in relief.fixed and terrain[cell] not in ("volcano", "lava")
        ]
        terrain |= claimed_ground(globe, relief, climate, rivers, free, provinces)
        terrain |= claimed_growth(globe, relief, climate, free, patches)
    return [terrain[cell] for cell in ALL]


def _bare_style(globe: Globe) -> str:
    if globe.kelvin > 480:
        return "scorched"
    if globe.has_air:
        return "desert"
    return "icy" if globe.crust == "ice" and globe.kelvin < 170 else "airless"


def _bare_ground(
    dice: Dice, globe: Globe, relief: Relief, land: Sequence[int], provinces: Field, patches: Field
) -> dict[int, str]:
    """Return the land as it is under any plants or ice."""
    style = _bare_style(globe)
    low, middle, high = [(dice.choose("bare", each), dice.choose("bare", each)) for each in _BARE[style]]
    if middle[0] == middle[1]:
        middle = middle[0], dice.choose("bare", [each for each in _BARE[style][1] if each != middle[0]])
    if globe.claims.get("relief") == "two-faced":
        pale = {cell: "ejecta" if patches[cell] > 0 else "highlands" for cell in land}
        return pale | {cell: "lava-field" for cell in land if relief.upland[cell] < 0}
    salt_m = -between(dice, "salt", 1100, 2200) if style == "desert" else -99_999
    terrain, uplands, basins = {}, relief.upland, relief.basins
    for cell in land:
        upland, patch = uplands[cell], patches[cell]
        if cell in basins:
            is_salt = relief.height[cell] + 3 * patch < salt_m
            terrain[cell] = "salt-flat" if is_salt else low[provinces[cell] + patch // 2 > 40]
        elif upland > _HIGHLANDS and relief.from_shore[cell] > 1:
            terrain[cell] = "highlands" if patch < 110 else "hills"
        else:
            pair = high if upland + patch // 4 > _UPLANDS else middle
            terrain[cell] = pair[provinces[cell] + patch // 3 > 0]
    if globe.locked and globe.lit and style == "desert" and globe.hydrographics <= 2:
        terrain |= _day_side_desert(relief, land, patches)
    return terrain


def _day_side_desert(relief: Relief, land: Sequence[int], patches: Field) -> dict[int, str]:
    """Return the ring where the wind from the night side drops its sand, and the baked ground of noon."""
    vectors, terrain = grid().vectors, {}
    for cell in land:
        sunward = vectors[cell][0] + 16 * patches[cell]
        if relief.upland[cell] < _UPLANDS and sunward in _SAND_RING:
            terrain[cell] = "dunes"
        elif relief.upland[cell] < _UPLANDS and sunward > _BAKED:
            terrain[cell] = "salt-flat" if cell in relief.basins else "stony-desert"
    return terrain


def _growth(
    globe: Globe, relief: Relief, climate: Climate, rivers: Rivers, land: Sequence[int], patches: Field
) -> dict[int, str]:
    """Return what grows, by heat and moisture. Microbes make only mats, on wet shores."""
    if globe.life == "none" or globe.fluid != "water" or not globe.has_air:
        return {}
    fertile = fertile_cells(globe, climate, land)
    if globe.life == "microbes" or globe.claims.get("growth") == "mats":
        return {
            cell: "mats" for cell in fertile if relief.from_shore[cell] == 1 and climate.moisture[cell] > 55
        }
    watered = {flow.source: 10 + 5 * flow.size for flow in rivers.flows if not flow.dry}
    vectors, terrain = grid().vectors, {}
    for cell in fertile:
        kelvin = climate.kelvin[cell]
        moisture = climate.moisture[cell] + watered.get(cell, 0) - (2 * (kelvin - 316) if kelvin > 316 else 0)
        if globe.locked:  # growth thins out as the sun sinks, sooner in some places than in others
            moisture = min(moisture, 14 + vectors[cell][0] // 65 + patches[cell] // 6)
        if moisture < 20 or (relief.upland[cell] > _HIGHLANDS + moisture and relief.from_shore[cell] > 1):
            continue
        bands = _HOT_GROWTH if kelvin > 300 else _MILD_GROWTH if kelvin > 278 else _COLD_GROWTH
        terrain[cell] = "tundra" if kelvin < 270 else next(kind for most, kind in bands if moisture <= most)
        if moisture > 58 and kelvin > 274 and rivers.height[cell] < 120 and patches[cell] > 55:
            terrain[cell] = "marsh"
    return terrain


def _lava(
    dice: Dice, relief: Relief, kelvin: Field, ground: dict[int, str], patches: Field
) -> dict[int, str]:
    """Return the land that has melted: first cracks and canyons, then basins, and last the uplands."""
    if max(kelvin) < _MOLTEN_K:
        return {}
    cracks, terrain = set(veins(dice, "lava", SMALL)), {}
    for cell, kind in ground.items():
        if kelvin[cell] >= _MOLTEN_K and kind not in ("mountains", "volcano") and cell not in relief.fixed:
            heat = (kelvin[cell] - _MOLTEN_K) // 5 + patches[cell] // 3
            pools = heat > (15 if cell in relief.basins else 150 + relief.upland[cell])
            if pools or cell in cracks or kind == "canyon":
                terrain[cell] = "lava"
    return terrain


def _seas(dice: Dice, globe: Globe, relief: Relief, climate: Climate, patches: Field) -> dict[int, str]:
    """Return the seas by their depth, with whatever floats on them."""
    claims, height = globe.claims, relief.height
    liquid = relief.sea - climate.frozen
    terrain = {
        cell: "shallows" if height[cell] > _SHALLOWS_M else "sea" if height[cell] > _DEEP_M else "deep-sea"
        for cell in liquid
    }
    if claims.get("sea_ice") == "slush":
        terrain |= {cell: "pack-ice" for cell in liquid if patches[cell] > -60}
    if afloat := claims.get("afloat"):
        open_sea = fertile_cells(globe, climate, liquid) if afloat == "weed" else liquid
        terrain |= dict.fromkeys(
            highest(noise(dice, "afloat", SMALL), len(open_sea) // 9 + 1, open_sea), str(afloat)
        )
    return terrain | sea_ice(dice, globe, climate.frozen, liquid, patches) if climate.frozen else terrain
