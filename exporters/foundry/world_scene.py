"""The scene of a world's map, whose hexes stand on a point."""

from exporters.foundry.documents import Document, place_id
from exporters.foundry.scenes import EVEN_ROWS, SceneGrid, SceneMap, scene_for_14, scene_until_13
from exporters.maps.themes import load_theme
from exporters.options import Options
from pipeline.model.places import Place
from pipeline.model.system import System

GRID_SIZE = 54


def world_scenes(
    system: System, place: Place, hex_km: float, options: Options, image_name: str, size: tuple[int, int]
) -> list[Document]:
    """Return the scene for versions 12 and 13, and that for 14."""
    shown = SceneMap(
        id=place_id(system.place, place.id, options.edition),
        name=place.title(system.title),
        grid=SceneGrid(EVEN_ROWS, GRID_SIZE, hex_km, "km"),
        edition=options.edition,
        theme=load_theme(options.theme),
        image_path=f"sectorsmith/{image_name}",
        width=size[0],
        height=size[1],
    )
    scenes = [scene_until_13(shown), scene_for_14(shown)]
    for scene in scenes:
        scene["flags"] = scene.pop("flags")  # last, where the file's seal goes
    return scenes
