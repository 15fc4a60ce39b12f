"""The scene of a world's map, whose hexes stand on a point.

In Foundry's "even rows" grid, the first row starts with a whole hex that touches the scene's top and left
sides, and the second is half a hex to the right. `size` is a hex's width.
"""

from exporters.foundry import documents
from exporters.foundry.documents import Document
from exporters.foundry.scenes import SubsectorMap, scene_for_14, scene_until_13
from exporters.maps.themes import load_theme
from exporters.options import Options
from pipeline import hexes
from pipeline.model.places import Place
from pipeline.model.system import System

GRID_SIZE = 54
_HEXAGONAL_EVEN_ROWS = 3  # CONST.GRID_TYPES.HEXEVENR


def world_scenes(
    system: System, place: Place, hex_km: float, options: Options, image_name: str, size: tuple[int, int]
) -> list[Document]:
    """Return the scene for versions 12 and 13, and that for 14. Each is a subsector's with another grid."""
    subsector = hexes.sector_of(system.place), hexes.letter_of(system.place)
    theme, image_path = load_theme(options.theme), f"sectorsmith/{image_name}"
    shown = SubsectorMap(place.title(system.title), subsector, options.edition, theme, image_path, *size, ())
    scenes = [scene_until_13(shown), scene_for_14(shown)]
    for scene in scenes:
        assert isinstance(scene["grid"], dict)
        scene["grid"] |= {"type": _HEXAGONAL_EVEN_ROWS, "size": GRID_SIZE, "distance": hex_km, "units": "km"}
        scene["_id"] = documents.place_id(system.place, place.id, options.edition)
        scene["flags"] = scene.pop("flags")  # last, where the file's seal goes
    return scenes
