"""The colours of a surface, read from palette.toml.

A cell's natural colour is `Surface.colour_of` its terrain, and a globe shows that. On a map, `map_colours`
turns it into the theme's.
"""

from functools import cache, lru_cache
from typing import NamedTuple

from msgspec import Struct, convert

from exporters.maps.colours import mix
from pipeline.bundled import bundled
from pipeline.model.surface import Surface

LAMPS_TECH = 4  # below this, towns are too dim to see from orbit
_SIGN_TURNS_PALE = 0.26  # on ground darker than this


class MapStyle(Struct, frozen=True, forbid_unknown_fields=True):
    """What a theme adds for a world map. Every colour is #rrggbb."""

    wash: str  # mixed into the colour of land
    sea_wash: str
    wash_share: float
    sea_brightness: tuple[float, float]  # a terrain's colour is then brought towards this range
    land_brightness: tuple[float, float]
    colourful: bool  # or grey
    ink: str  # names on the map
    water_ink: str  # and those of seas and rivers
    halo: str
    coast: str
    shore: str  # the glow on the sea along a coast
    grid: str
    night: str  # laid over the far side of a locked world
    night_opacity: float
    twilight: str
    port: str
    nations: tuple[str, ...]  # used in turn


class Sign(Struct, frozen=True, forbid_unknown_fields=True):
    """The steps of the paths that stand for a terrain. Open sea and bare plain have none."""

    line: str = ""
    solid: str = ""
    lit: str = ""


class SurfacePalette(Struct, frozen=True, forbid_unknown_fields=True):
    themes: dict[str, MapStyle]
    signs: dict[str, Sign]
    daylight: dict[str, str]
    giants: dict[str, tuple[str, str]]
    belts: dict[str, str]


class TerrainColours(NamedTuple):
    ground: str
    sign: str
    lit: str  # the sunny side of a mountain's sign


@cache
def palette() -> SurfacePalette:
    return convert(bundled("exporters.surfaces", "palette.toml"), SurfacePalette)


def giant_colours(name: str | None) -> tuple[str, str]:
    """Return the dark belts and the pale zones of a gas giant, by the colour that its place has."""
    return palette().giants.get(name or "", palette().giants["pearl-grey"])


def belt_colour(crust: str | None) -> str:
    return palette().belts[crust or "rock"]


def map_colours(surface: Surface, terrain: str, theme: str) -> TerrainColours:
    """Return the colours of one of this world's terrains on its map."""
    is_sea = surface.sea[surface.terrain.index(terrain)]
    return _themed(surface.colour_of(terrain), is_sea, theme)


def brightness(colour: str) -> float:
    """Return the grey that a colour prints as, from 0 for black to 1 for white."""
    red, green, blue = bytes.fromhex(colour[1:])
    return (0.299 * red + 0.587 * green + 0.114 * blue) / 255


@lru_cache(maxsize=4096)
def _themed(natural: str, is_sea: bool, theme: str) -> TerrainColours:
    style = palette().themes[theme]
    darkest, lightest = style.sea_brightness if is_sea else style.land_brightness
    if not style.colourful:
        grey = darkest + (lightest - darkest) * min(1, 1.8 * brightness(natural))
        return TerrainColours(mix("#000000", "#ffffff", grey), "#666666", "#ffffff")
    wash = style.sea_wash if is_sea else style.wash
    ground = mix(natural, wash, style.wash_share)
    now = brightness(ground)
    # Only part of the way to the darkest, so that dark terrains still differ from each other.
    if now < darkest:
        ground = mix(ground, wash, (darkest - now) / (1 - now) * 0.75)
    elif now > lightest:
        ground = mix(ground, "#000000", 1 - lightest / now)
    is_dark = brightness(ground) < _SIGN_TURNS_PALE
    sign = mix(ground, "#ffffff", 0.3) if is_dark else mix(ground, "#100c14", 0.2 if is_sea else 0.5)
    return TerrainColours(ground, sign, mix(ground, "#ffffff", 0.42))
