"""A surface and the grid under it, packed for the scripts that draw them."""

from collections.abc import Iterable
from functools import cache
from operator import sub
from typing import Any

from exporters.surfaces.palette import palette
from pipeline.model.animals import Fauna
from pipeline.model.geodesic import CELLS, TWILIGHT, UNIT, cell_label, grid
from pipeline.model.surface import TERRAINS, Surface

_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


def packed_numbers(numbers: Iterable[int]) -> str:
    """Return the step from each number to the next, in the Base64 VLQ code of source maps.

    Neighbouring cells are alike, so most take one letter. Unlike zlib's, the bytes are the same everywhere.
    """
    numbers = list(numbers)
    return "".join(map(_packed_step, map(sub, numbers, [0, *numbers])))


@cache
def _packed_step(step: int) -> str:
    rest, text = 2 * abs(step) + (step < 0), ""
    while rest >= 32:
        rest, low = divmod(rest, 32)
        text += _DIGITS[32 + low]
    return text + _DIGITS[rest]


def grid_data() -> dict[str, Any]:
    """Return what every surface shares: each cell's direction, label and neighbours, and the twilight."""
    return {
        "axes": [packed_numbers(axis) for axis in zip(*grid().vectors, strict=True)],
        "twilight": (TWILIGHT.start / UNIT, TWILIGHT.stop / UNIT),
        "labels": packed_numbers(int(cell_label(cell)) for cell in range(CELLS)),
        "neighbours": [packed_numbers(around) for around in grid().neighbours],
    }


def surface_data(surface: Surface, fauna: Fauna | None) -> dict[str, Any]:
    """Return a surface for the script. Each list of cells, and each fact of every cell, is packed."""
    used = set(surface.terrain)
    terrains = {key: index for index, key in enumerate(key for key in TERRAINS if key in used)}
    look = surface.look
    return {
        "diameterKm": surface.diameter_km,
        "locked": surface.locked,
        "fluid": surface.fluid,
        "haze": look.haze and look.haze.rgb,
        "cloud": look.cloud.rgb,
        "cloudPercent": look.cloud_percent,
        "terrains": [
            {
                "key": key,
                "label": TERRAINS[key].label,
                "material": TERRAINS[key].material,
                "colour": surface.colour_of(key),
            }
            for key in terrains
        ],
        "riverColour": surface.colour_of("shallows"),
        "terrain": packed_numbers(map(terrains.__getitem__, surface.terrain)),
        "sea": packed_numbers(cell for cell, is_sea in enumerate(surface.sea) if is_sea),
        "kelvin": packed_numbers(surface.kelvin),
        "metres": packed_numbers(surface.height_m),
        "rivers": [(each.source, each.target, each.size, int(each.dry)) for each in surface.rivers],
        "craters": [(each.cell, each.diameter_km, int(each.rays)) for each in surface.craters],
        "features": [
            (each.name, each.kind, each.cell, packed_numbers(each.cells)) for each in surface.features
        ],
        # People are floats because the largest populations overflow JSON's integers.
        "settlements": [
            (each.name, each.kind, each.cell, float(each.people)) for each in surface.settlements
        ],
        "nations": [(each.name, packed_numbers(each.cells)) for each in surface.nations],
        "nationColours": palette().themes["poster"].nations,  # a picture is dark in every theme
        "habitats": {table.habitat: table.terrains for table in fauna.tables} if fauna else {},
    }
