"""A solid world as it looks from orbit."""

from functools import cache
from math import cos, log10, radians, sin
from statistics import NormalDist

import numpy as np

from exporters.surfaces.palette import LAMPS_TECH, palette
from exporters.surfaces.sphere import (
    RADIUS,
    SPACE,
    Disc,
    Field,
    View,
    add_crater,
    blend,
    disc,
    dot,
    flipped,
    ramp,
    rgb,
    view,
)
from pipeline.model.geodesic import CELLS, UNIT, grid, lat_lon
from pipeline.model.places import Place
from pipeline.model.surface import TERRAIN_NUMBERS, TERRAINS, Surface

SUN = np.array([-0.62, 0.3, 0.725], np.float32)  # a facing vector, for any world that turns
STARLIGHT = np.array([0.15, 0.19, 0.3], np.float32).reshape(3, 1, 1)  # far too bright, so that ice shows

_LONGITUDES = (0, 72, 144, -144, -72)  # few, since each view is worked out once and kept
_TWILIGHT_LONGITUDE, _LATITUDE = 58, 18
_RUGGED = {"mountains": 1.0, "peaks": 1.0, "volcano": 0.9, "canyon": 0.8, "badlands": 0.6, "mesas": 0.6,
           "highlands": 0.55, "hills": 0.45, "glacier": 0.4, "ice-ridges": 0.4, "crevasses": 0.4}  # fmt: skip
_RADII_TO_A_METRE = 3.2e-6  # so relief is some twenty times its true height
_LAMPS = rgb("#ffc866")
_LIT_PEOPLE = 1000


def solid_globe(place: Place, surface: Surface, size: int) -> Field:
    """Return the colours of a picture `size` pixels wide."""
    ball, variant = disc(size), sum(surface.height_m)
    seen = view(size, *_viewpoint(surface))
    sun = seen.frame[:, 0] if surface.locked else SUN
    pixels = np.stack([_between_cells(row, seen) for row in _by_cell(surface)])
    land_share, height, rugged, liquid, molten = pixels[6:]
    grain = flipped(ball.grain, variant)
    # Land and sea are blended apart and then cut along the coast, which keeps the coast sharp.
    is_land = ramp(land_share, 0.44, 0.56)
    ground = pixels[:3] * (is_land / (land_share + 1e-4)) + pixels[3:6] * (
        (1 - is_land) / (1.0001 - land_share)
    )
    is_liquid = (1 - is_land) * np.minimum(liquid / (1.0001 - land_share), 1)
    ground *= 1 + grain * (0.055 - 0.042 * is_liquid)

    heights = height * _RADII_TO_A_METRE + flipped(ball.ridges, variant // 4) * (0.0011 + 0.0062 * rugged)
    if not surface.look.haze:
        heights += flipped(ball.pocks, variant // 16)
    _add_craters(heights, surface, ball, seen)
    facing_sun = dot(sun, ball.facing)
    slope = _slope(heights, ball, sun) * (1 - is_liquid)
    day = daylight(facing_sun, has_air=bool(surface.look.haze))
    cloud = _clouds(surface, ball, variant)
    shadow = 1 - 0.4 * np.roll(cloud, (size // 150, size // 120), (0, 1))
    ground *= np.clip(1 + slope * (1.5 - day), 0.35, 1.7) * shadow
    if liquid.any():
        ground += _glint(sun, ball) * is_liquid * (1 + 0.16 * grain)
    if surface.look.cloud_percent:
        ground = blend(ground, rgb(surface.look.cloud.rgb) * (1.06 + 0.03 * grain), cloud)

    light = day * rgb(palette().daylight[place.daylight]) + STARLIGHT * (
        (1 - np.minimum(day, 1)) * (0.8 + ground[2])
    )
    if surface.look.haze:
        light += rgb("#ff7830") * (0.2 * ramp(0.2 - np.abs(facing_sun - 0.06), 0, 0.2))
    colours = ground * light
    if molten.any():
        # A dark skin floats on the melt, which glows through its cracks.
        cracks = 0.3 + 0.85 * ramp(flipped(ball.ridges, variant), -0.4, 1) ** 2
        melt = rgb(surface.look.lava.rgb) * cracks ** np.array([0.8, 1.5, 2], np.float32).reshape(3, 1, 1)
        colours = blend(
            colours, melt * (0.75 + 0.25 * day), ramp(molten + 0.1 * grain, 0.3, 0.7) * (1 - cloud)
        )
    if (lamps := _lamps(place, surface, ball, seen)) is not None:
        colours += _LAMPS * (
            lamps * (0.16 + 1.3 * ball.sparks) * ramp(-facing_sun, -0.3, 0) * (1 - 0.6 * cloud)
        )
    thickness = min(1.0, 0.3 + 0.5 * (place.air.pressure_bar or 0) ** 0.5) if place.air else 0.3
    return in_space(
        colours, ball, facing_sun, surface.look.haze.rgb if surface.look.haze else None, thickness
    )


def daylight(facing_sun: Field, has_air: bool) -> Field:
    """Return how brightly the sun lights each pixel. Air carries some light past the edge of the day."""
    lit: Field = 1.08 * ramp(facing_sun, -0.14 if has_air else -0.04, 1) ** 0.6
    return lit


def in_space(colours: Field, ball: Disc, facing_sun: Field, haze: str | None, thickness: float) -> Field:
    """Return a globe against the sky, with the haze of its air along the limb."""
    sky = rgb(SPACE)
    if haze:
        glow = rgb(haze) * (0.22 + 0.85 * ramp(facing_sun, -0.35, 0.45))
        colours = blend(colours, glow, thickness * (0.04 + 0.8 * ball.limb))
        sky = blend(sky, glow, thickness * 0.8 * ball.halo)
    return blend(sky, colours, ball.cover)


@cache
def _vectors() -> Field:
    return np.array(grid().vectors, np.float32) / UNIT


def _viewpoint(surface: Surface) -> tuple[int, int]:
    """Return the degrees north and east from which to show the largest settlement, or else most land."""
    if surface.settlements:
        north, east = lat_lon(max(surface.settlements, key=lambda each: each.people).cell)
    else:
        x, y, north = _vectors()[~np.array(surface.sea)].sum(axis=0)
        east = float(np.degrees(np.arctan2(y, x)))
    latitude = -_LATITUDE if north < 0 else _LATITUDE
    if surface.locked:
        return latitude, _TWILIGHT_LONGITUDE if east >= 0 else -_TWILIGHT_LONGITUDE
    return latitude, max(_LONGITUDES, key=lambda each: cos(radians(each - east)))


def _by_cell(surface: Surface) -> Field:
    """Return rows of what is blended between cells.

    They are the colour of land, the colour of sea, and then land, height, ruggedness, liquid and lava.
    """
    kinds = np.zeros((6, len(TERRAINS)), np.float32)
    for terrain in set(surface.terrain):
        material = TERRAINS[terrain].material
        colour = rgb(surface.colour_of(terrain)).ravel()
        is_molten = material == "lava" or (material == "sea" and surface.fluid == "lava")
        kinds[:, TERRAIN_NUMBERS[terrain]] = *colour, _RUGGED.get(terrain, 0), material == "sea", is_molten
    cells = kinds.take([TERRAIN_NUMBERS[terrain] for terrain in surface.terrain], axis=1)
    land = 1 - np.fromiter(surface.sea, np.float32, CELLS)
    height = np.fromiter(surface.height_m, np.float32, CELLS) * land
    return np.vstack([cells[:3] * land, cells[:3] * (1 - land), land, height, cells[3:]])


def _between_cells(values: Field, seen: View) -> Field:
    """Return each pixel's blend of the values of the three cells round it."""
    if not values.any():
        return np.zeros(seen.weights.shape[1:], np.float32)
    blended: Field = np.einsum("cyx,cyx->yx", values[seen.cells], seen.weights)
    return blended


def _add_craters(heights: Field, surface: Surface, ball: Disc, seen: View) -> None:
    for crater in surface.craters:
        at, radius = seen.frame @ _vectors()[crater.cell], crater.diameter_km / surface.diameter_km
        if at[2] > -radius and radius > 0.01:
            add_crater(heights, ball.facing, at, radius, min(0.2 * radius, 0.018))


def _slope(heights: Field, ball: Disc, sun: Field) -> Field:
    """Return how much more, or less, the ground faces the sun than level ground would."""
    down, across = np.gradient(heights)
    slope: Field = (down * sun[1] - across * sun[0]) * (len(heights) * RADIUS * ball.facing[2])
    return slope


def _glint(sun: Field, ball: Disc) -> Field:
    mirror = sun + np.array([0, 0, 1], np.float32)
    off = 1 - dot(mirror / np.linalg.norm(mirror), ball.facing)
    glint: Field = 0.34 / (1 + 70 * off) ** 2
    return glint


def _clouds(surface: Surface, ball: Disc, variant: int) -> Field:
    """Return how thick the cloud is over each pixel."""
    if not surface.look.cloud_percent:
        return np.zeros_like(ball.cover)
    first, second = flipped(ball.clouds[0], variant // 64), flipped(ball.clouds[1], variant // 256)
    field = first * cos(variant) + second * sin(variant)
    edge = NormalDist().inv_cdf(1 - min(surface.look.cloud_percent, 99) / 100)
    return 0.95 * ramp(field, edge - 0.1, edge + 1.5)


def _lamps(place: Place, surface: Surface, ball: Disc, seen: View) -> Field | None:
    """Return the glow of the settlements, or None if they have no electric light."""
    towns = [each for each in surface.settlements if each.people >= _LIT_PEOPLE]
    if not (towns and place.profile and place.profile.tech >= LAMPS_TECH):
        return None
    glow = np.zeros(CELLS, np.float32)
    for town in towns:
        digits = log10(town.people)
        glow[list(grid().neighbours[town.cell])] += max(0, digits - 5.5) / 6
        glow[town.cell] += digits / 4
    lamps: Field = np.minimum(_between_cells(glow, seen), 1.6) ** 1.5
    return lamps
