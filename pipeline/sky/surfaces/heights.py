"""The height of each cell, in metres."""

from pipeline.dice import Dice
from pipeline.model.geodesic import UNIT, Vector, grid
from pipeline.sky.surfaces.globe import Globe
from pipeline.sky.surfaces.landforms import Landform
from pipeline.sky.surfaces.noise import SMALL, noise
from pipeline.sky.surfaces.sphere import Field, dot

_LOW_RELIEF_M = 1800
_TERRACE_M = 600
_LAKES_M, _SHALLOW_SEAS_M = 180, 380  # at their deepest
_INLAND_M = (0, 40, 130, 230, 320, 400, 460, 500, 530)  # by steps from the coast
_OFFSHORE_M = (0, 250, 1500, 3000, 3700, 4100, 4300, 4400, 4500)


def roll_heights(
    dice: Dice, globe: Globe, basins: frozenset[int], from_shore: Field, upland: Field, forms: Landform
) -> Field:
    """Return each cell's metres: rising inland, falling offshore, and with the landforms on top."""
    rough = noise(dice, "roughness", SMALL, 75)
    # Weak gravity lets the ground stand higher.
    percent = min(max(170 - globe.diameter_km // 180, 70), 135)
    depth_percent = 40 + 8 * globe.hydrographics if globe.hydrographics else 35
    height = []
    for cell, (steps, high, bump) in enumerate(zip(from_shore, upland, rough, strict=True)):
        if cell in basins:
            # Shelves lie off high ground, and trenches off low.
            below = (_OFFSHORE_M[steps] - 9 * high + 3 * bump) * depth_percent // 100
            height.append(-below if below > 120 else -35 - 10 * steps)
        else:
            hills = abs(high + bump + 100) + (9 * high if high > 0 else 0)
            above = _INLAND_M[steps] + (hills if steps > 2 else hills * steps // 3)
            height.append(10 + above * percent // 100)
    if globe.claims.get("layout") == "deep-basins":
        pairs = zip(height, from_shore, strict=True)
        height = [each if each < 0 else _TERRACE_M * steps + each // 8 for each, steps in pairs]
    sea = basins if globe.hydrographics else frozenset()
    for cell, metres in forms.lift.items():
        if cell in sea:
            height[cell] = min(height[cell] + metres // 2, -20)
        else:
            height[cell] = max(height[cell] + metres * percent // 100, 5 if sea else -9000)
    level = {cell: metres for cell, metres in forms.level.items() if cell not in sea}
    return _with_claimed_heights(globe, _with_claimed_depth(globe, height) if sea else height, level)


def _with_claimed_depth(globe: Globe, height: Field) -> Field:
    """Return the heights with the sea floor scaled to the depth that the description gives, if it does."""
    deepest = 1000 * globe.number("depth_km", 0)
    if globe.claims.get("shallow"):
        deepest = _LAKES_M if globe.claims.get("layout") == "lakes" else _SHALLOW_SEAS_M
    floor = min(height)
    return (
        [min(-5, -(each * deepest // floor)) if each < 0 else each for each in height] if deepest else height
    )


def _with_claimed_heights(globe: Globe, height: Field, level: dict[int, int]) -> Field:
    """Return the heights with those that a claim fixes, and the rest lowered if they must not rival them."""
    ceilings = {
        "low": _LOW_RELIEF_M,
        "plateau": min(level.values(), default=6000) - 3000,
        "giant-volcanoes": max(level.values(), default=15_000) - 5000,
    }
    top = max(height)
    if (ceiling := ceilings.get(str(globe.claims.get("relief")), top)) < top:
        height = [1 + each * (ceiling - 1) // top if each > 0 else each for each in height]
    return [level.get(cell, each) for cell, each in enumerate(height)] if level else height


def lopsided(height: Field, side: Vector) -> Field:
    """Return the heights with one hemisphere raised, and the other worn down."""
    leans = [dot(vector, side) for vector in grid().vectors]
    return [
        each if each <= 0 else each + lean * 3000 // UNIT if lean > UNIT // 5 else 1 + each // 6
        for each, lean in zip(height, leans, strict=True)
    ]
