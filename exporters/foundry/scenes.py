"""A map as a scene, in the two shapes that Foundry's versions need.

Foundry's import wants every field, so those that we have no use for are given with their defaults.
"""

from collections.abc import Sequence
from typing import NamedTuple

from exporters.foundry import documents
from exporters.foundry.documents import Document
from exporters.maps.themes import Theme
from pipeline.model.system import System

# Of CONST.GRID_TYPES. In each, the first column or row starts with a whole hex that touches the scene's top
# and left sides, and the second is half a hex further on.
EVEN_ROWS, EVEN_COLUMNS = 3, 5
_BELOW = 1  # CONST.TEXT_ANCHOR_POINTS.BOTTOM
_SMALLEST_PIN = 32
_LEVEL_ID = "defaultLevel0000"
_UNTINTED = {"tint": "#ffffff", "alphaThreshold": 0.75}
_UNMOVED = {"offsetX": 0, "offsetY": 0, "rotation": 0}
_UNSCALED = {"scaleX": 1, "scaleY": 1}
_CENTRED = {"anchorX": 0.5, "anchorY": 0.5}
_PIN_ICON = {"src": "icons/svg/book.svg", "fit": "contain", **_CENTRED, **_UNSCALED, **_UNTINTED}
_FOG_COLOURS = {"explored": None, "unexplored": None}
_NEUTRAL_LIGHT = {"hue": 0, "intensity": 0, "luminosity": 0, "saturation": 0, "shadows": 0}
_ENVIRONMENT = {
    "darknessLevel": 0,
    "darknessLock": False,
    "globalLight": {
        "enabled": False, "alpha": 0.5, "bright": False, "color": None, "coloration": 1, "luminosity": 0,
        "saturation": 0, "contrast": 0, "shadows": 0, "darkness": {"min": 0, "max": 1},
    },
    "cycle": True,
    "base": _NEUTRAL_LIGHT,
    "dark": _NEUTRAL_LIGHT,
}  # fmt: skip


class Pin(NamedTuple):
    system: System
    x: int  # in pixels of the image
    y: int


class SceneGrid(NamedTuple):
    type: int
    size: int  # in pixels, across a hex from flat to flat
    distance: float  # the same, in `units`
    units: str


class SceneMap(NamedTuple):
    """What a scene shows."""

    id: str  # also that of the journal that its pins open
    name: str
    grid: SceneGrid
    edition: str
    theme: Theme
    image_path: str  # within Foundry's data folder
    width: int
    height: int
    pins: Sequence[Pin] = ()


def scene_until_13(shown: SceneMap) -> Document:
    """Return the scene for versions 12 and 13, in which it has a background of its own."""
    placing = {"anchorX": 0, "anchorY": 0, "fit": "fill", **_UNMOVED, **_UNSCALED}
    return {
        **_common_fields(shown),
        "background": {"src": shown.image_path, **placing, **_UNTINTED},
        "backgroundColor": shown.theme.field,
        "foreground": None,
        "foregroundElevation": None,
        "fog": {"exploration": False, "overlay": None, "colors": _FOG_COLOURS},
        "templates": [],
        "notes": [_note(pin, shown) | {"texture": _PIN_ICON | _UNMOVED} for pin in shown.pins],
        **documents.sidebar_fields(shown.edition, documents.VERSION_12),
    }


def scene_for_14(shown: SceneMap) -> Document:
    """Return the scene for version 14, in which the background belongs to a level."""
    level = {
        "_id": _LEVEL_ID,
        "name": "Map",
        "elevation": {"bottom": 0, "top": 20},
        "background": {"src": shown.image_path, "color": shown.theme.field, **_UNTINTED},
        "foreground": {"src": None, **_UNTINTED},
        "fog": {"src": None},
        "textures": {"fit": "fill", **_CENTRED, **_UNMOVED, **_UNSCALED},
        "visibility": {"levels": []},
        "sort": 0,
        "flags": {},
    }
    return {
        **_common_fields(shown),
        "levels": [level],
        "initialLevel": _LEVEL_ID,
        "shiftX": 0,
        "shiftY": 0,
        "fog": {"mode": 0, "colors": _FOG_COLOURS},
        "transition": {"type": None, "duration": 1500, "activeOnly": False},
        # A note that names no level is on all of them.
        "notes": [_note(pin, shown) | {"levels": [], "locked": False} for pin in shown.pins],
        **documents.sidebar_fields(shown.edition, documents.VERSION_14),
    }


def _common_fields(shown: SceneMap) -> Document:
    return {
        "_id": shown.id,
        "name": shown.name,
        "width": shown.width,
        "height": shown.height,
        "padding": 0,
        "grid": {
            **shown.grid._asdict(),
            "style": "solidLines",
            "thickness": 1,
            "color": shown.theme.rule,
            "alpha": 0.2,
        },
        "tokenVision": False,
        "active": False,
        "navigation": True,
        "navOrder": 0,
        "navName": "",
        "initial": {"x": None, "y": None, "scale": None},
        "environment": _ENVIRONMENT,
        "weather": "",
        **dict.fromkeys(("thumb", "playlist", "playlistSound", "journal", "journalEntryPage")),
        **{part: [] for part in ("drawings", "tokens", "lights", "sounds", "regions", "tiles", "walls")},
    }


def _note(pin: Pin, shown: SceneMap) -> Document:
    """Return the pin, which Foundry calls a note. Its text is drawn on the canvas, and is never markup."""
    world_id = documents.world_id(pin.system.place, shown.edition)
    return {
        "_id": world_id,
        "entryId": shown.id,
        "pageId": world_id,
        "text": pin.system.title,
        "x": pin.x,
        "y": pin.y,
        "elevation": 0,
        "sort": 0,
        "texture": _PIN_ICON,
        "iconSize": _SMALLEST_PIN,
        "fontFamily": "Signika",
        "fontSize": 24,
        "textAnchor": _BELOW,
        "textColor": "#ffffff",
        "global": True,
        "flags": documents.GENERATED,
    }
