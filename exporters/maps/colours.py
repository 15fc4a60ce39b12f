"""The colours of stars and polities in a theme."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from colorsys import hls_to_rgb, rgb_to_hls
from functools import cache, lru_cache
from math import sqrt
from zlib import crc32

from exporters.maps.themes import Theme
from pipeline.bundled import bundled
from pipeline.model.areas import Area
from pipeline.model.chart import Polity
from pipeline.model.spectra import parse_spectrum
from pipeline.model.stars import Star, StarKind

REMNANTS: tuple[StarKind, ...] = ("white-dwarf", "black-dwarf", "neutron-star", "pulsar", "black-hole")
# For polities that come without a colour: Paul Tol's muted palette, made for colour-blind readers.
_SPARE_COLOURS = (
    "#cc6677", "#332288", "#ddcc77", "#117733", "#88ccee", "#882255", "#44aa99", "#999933", "#aa4499",
)  # fmt: skip


@lru_cache(maxsize=256)
def mix(colour: str, other: str, share: float) -> str:
    """Return the colour that lies `share` of the way from `colour` to `other`."""
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return _written(*(own + (added - own) * share for own, added in pairs))


def star_class(star: Star) -> str:
    """Return the key of `Theme.stars` that colours this star."""
    return _class_of(star.kind, star.type)


@lru_cache(maxsize=1024)
def _class_of(kind: StarKind, written: str) -> str:
    if kind in REMNANTS:
        return "remnant"
    if kind in ("brown-dwarf", "nebula"):
        return kind
    spectrum = parse_spectrum(written)
    if spectrum is None or len(spectrum.letter) > 1 or spectrum.letter == "D":
        return "unknown"
    return "C" if spectrum.letter in "RN" else spectrum.letter


def star_colour(star: Star, theme: Theme) -> str:
    """Return the star's fill. On a pale theme it also needs `theme.outline` round it."""
    return theme.stars[star_class(star)]


def polity_colour(polity: Polity, theme: Theme) -> str:
    """Return the theme's colour for a rolled polity, or else its own hue, as light or dark as need be."""
    if polity.colour in theme.rolled:
        return theme.rolled[polity.colour]
    spare = _SPARE_COLOURS[crc32(polity.code.encode()) % len(_SPARE_COLOURS)]
    return themed_colour(polity.colour, theme) or _adapted(
        spare, *theme.polity_lightness, theme.polity_saturation
    )


def area_colour(area: Area, theme: Theme) -> str:
    return themed_colour(area.colour, theme) or theme.dim


def themed_colour(colour: str | None, theme: Theme) -> str | None:
    """Return a user's #RRGGBB or HTML colour, adapted to show in the theme. None if it is neither."""
    given = (colour or "").lower()
    known = given if re.fullmatch("#[0-9a-f]{6}", given) else _named().get(given)
    return known and _adapted(known, *theme.polity_lightness, theme.polity_saturation)


@lru_cache(maxsize=256)
def _adapted(colour: str, darkest: float, lightest: float, most_saturated: float) -> str:
    hue, _, saturation = rgb_to_hls(*_channels(colour))
    # Palettes keep to the middle of the scale, so that part is spread over the theme's whole range.
    share = min(1, max(0, (_brightness(_channels(colour)) - 0.2) / 0.6))
    shades = [hls_to_rgb(hue, step / 100, min(saturation, most_saturated)) for step in range(101)]
    return _written(
        *shades[bisect_left(shades, darkest + (lightest - darkest) * share, hi=100, key=_brightness)]
    )


def _brightness(channels: Sequence[float]) -> float:
    """Return how bright a colour looks, from 0 to 1: yellow is far brighter than blue."""
    red, green, blue = channels
    return sqrt(0.241 * red * red + 0.691 * green * green + 0.068 * blue * blue)


@cache
def _named() -> dict[str, str]:
    return bundled("exporters.maps", "colour_names.toml")


def _channels(colour: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(colour[1:])]


def _written(*channels: float) -> str:
    return "#" + bytes(round(channel * 255) for channel in channels).hex()
