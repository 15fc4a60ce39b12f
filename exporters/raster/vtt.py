"""The `vtt` format: each subsector as an image on Foundry's hex grid, with its scenes and its journal."""

from collections.abc import Sequence

import orjson

from exporters.foundry.documents import Document, import_macro, subsector_id
from exporters.foundry.journal import journal
from exporters.foundry.scenes import EVEN_COLUMNS, Pin, SceneGrid, SceneMap, scene_for_14, scene_until_13
from exporters.maps.geometry import PARSEC
from exporters.maps.themes import load_theme
from exporters.maps.tiles import subsector_tile
from exporters.options import Files, Listing, Options
from exporters.raster.rendering import Image, render
from exporters.reuse import as_maps_read, remembered
from exporters.totals import by_subsector
from pipeline.model.chart import Sector
from pipeline.model.system import System

# A scene's sides are whole pixels. At this size, eight columns are 1096.97 wide and ten rows 1596 high.
# It never follows `dpi`, so that a new image can replace the old one under a scene's tokens.
_GRID = SceneGrid(EVEN_COLUMNS, 152, 1, "pc")
_ZOOM = _GRID.size / PARSEC
# The macro finds a subsector's files by these names.
_IMAGE, _SCENE, _SCENE_14, _JOURNAL = "vtt/{}.png", "vtt/{}.json", "vtt/{}-v14.json", "vtt/{}-journal.json"
_MACRO = "vtt/import-macro.json"


def sector_files(sector: Sector, options: Options) -> Files:
    yield _MACRO, _json(import_macro())
    mapped = as_maps_read(sector, options)
    for letter, systems in by_subsector(sector).items():
        image, centres = _image(mapped, letter, options)
        shown = SceneMap(
            id=subsector_id((sector.at, letter), options.edition),
            name=f"{sector.subsector_name(letter)} ({sector.name} {letter})",
            grid=_GRID,
            edition=options.edition,
            theme=load_theme(options.theme),
            image_path=f"sectorsmith/{sector.slug}/{_IMAGE.format(letter)}",
            width=image.width,
            height=image.height,
            pins=[Pin(system, *centres[system.hex]) for system in systems],
        )
        yield _IMAGE.format(letter), image.png
        yield _SCENE.format(letter), _json(scene_until_13(shown))
        yield _SCENE_14.format(letter), _json(scene_for_14(shown))
        yield _JOURNAL.format(letter), _journal(mapped, letter, shown.name, systems, options.edition)


def sector_listing(sector: Sector) -> Listing:
    return {
        "Virtual table images": list(map(_IMAGE.format, sector.charted)),
        "Foundry scenes": list(map(_SCENE.format, sector.charted)),
        "Foundry 14 scenes": list(map(_SCENE_14.format, sector.charted)),
        "Foundry journals": list(map(_JOURNAL.format, sector.charted)),
        "Foundry's import macro": [_MACRO],
    }


@remembered
def _image(sector: Sector, letter: str, options: Options) -> tuple[Image, dict[str, tuple[int, int]]]:
    """Return a subsector's image, and the pixel at the centre of each system's hex."""
    tile, centres = subsector_tile(sector, letter, options, opaque=True), {}
    for system in by_subsector(sector)[letter]:
        x, y = tile.centre(system.place)
        centres[system.hex] = round((x - tile.box.left) * _ZOOM), round((y - tile.box.top) * _ZOOM)
    # Unclipped, borders and routes run on through the part hexes to the edge of the image.
    return render(tile.svg, _ZOOM, clipped=False), centres


@remembered
def _journal(sector: Sector, letter: str, name: str, systems: Sequence[System], edition: str) -> bytes:
    return _json(journal(name, (sector.at, letter), systems, sector, edition))


def _json(document: Document) -> bytes:
    return orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
