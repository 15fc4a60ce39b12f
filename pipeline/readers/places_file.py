"""Reading back the format `places`, so that two output folders can be compared."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from pipeline.errors import InputError
from pipeline.model.chart import Sector
from pipeline.model.places import Place
from pipeline.text import read_text


def with_places(sector: Sector, folder: Path) -> Sector:
    """Return the sector with the places that its folder holds, if any. Raises InputError."""
    places: dict[str, tuple[Place, ...]] = {}
    for path in folder.glob("places/[A-P].json"):
        try:
            places |= msgspec.json.decode(read_text(path), type=dict[str, tuple[Place, ...]])
        except msgspec.DecodeError as error:
            raise InputError(f"{path}: is not a file of places: {error}.") from None
    return replace(
        sector, systems=tuple(replace(each, places=places.get(each.hex, ())) for each in sector.systems)
    )
