"""The terrain that a description insists on, laid over what the climate gave."""

from collections.abc import Sequence

from pipeline.model.geodesic import CELLS
from pipeline.sky.surfaces.climate import Climate, fertile_cells
from pipeline.sky.surfaces.globe import Globe
from pipeline.sky.surfaces.relief import Relief
from pipeline.sky.surfaces.rivers import Rivers
from pipeline.sky.surfaces.sphere import Field, border, highest, lowest, rings


def claimed_ground(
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
        for cell in fertile_cells(globe, climate, site.cells)
    }
    return terrain


def claimed_growth(
    globe: Globe, relief: Relief, climate: Climate, free: Sequence[int], patches: Field
) -> dict[int, str]:
    """Return enough of the growth that the description gives, on the land that suits it best."""
    if not (growth := globe.claims.get("growth")):
        return {}
    fertile = fertile_cells(globe, climate, free)
    if growth in ("mats", "marsh"):
        fertile = [cell for cell in fertile if relief.from_shore[cell] == 1]
    best = 42 if growth == "grassland" else 100
    misfit = [
        abs(climate.moisture[cell] - best) + patches[cell] // 10 + relief.height[cell] // 150
        for cell in range(CELLS)
    ]
    share = {"mats": 80, "marsh": 40}.get(str(growth), 16)
    return dict.fromkeys(lowest(misfit, len(fertile) * share // 100 + 1, fertile), str(growth))
