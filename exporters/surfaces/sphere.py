"""What every globe of one size shares: the direction of each pixel, its cells, and fixed fields of noise.

Arrays of pixels are square, and a vector or a colour has its parts along the first axis. A *facing* vector is
in the viewer's frame: to the right, up, and towards the eye.
"""

from functools import cache, lru_cache
from io import BytesIO
from math import cos, radians, sin
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from pipeline.model.geodesic import EDGE, UNIT, grid

Field = NDArray[Any]

RADIUS = 0.93  # of the globe, as a share of half the picture: the rest is for its haze
SPACE = "#070b16"

_LATTICE = 32
_BEND = 0.19  # as in the grid's weights
_JPEG_QUALITY = 86


class Disc(NamedTuple):
    facing: Field  # past the limb, that of the limb
    distance: Field  # from the centre, in radii
    cover: Field  # how much of the pixel the globe fills
    limb: Field  # from 0 at the centre to 1 at the limb, as the depth of air in the line of sight
    halo: Field  # from 1 at the limb to 0 at the edge of the picture
    warp: Field  # a small push, which frays the edges of cells
    grain: Field  # like each cloud field, it has a mean of 0 and a deviation of 1
    ridges: Field
    sparks: Field  # scattered points, for the lamps of a city
    pocks: Field  # the heights of craters too small to be facts, in radii
    clouds: tuple[Field, Field]


class View(NamedTuple):
    frame: Field  # turns a vector of the world into a facing one
    cells: Field  # the three round each pixel
    weights: Field


def rgb(colour: str) -> Field:
    """Return a colour that can be multiplied by a field."""
    return (np.frombuffer(bytes.fromhex(colour[1:]), np.uint8) / np.float32(255)).reshape(3, 1, 1)


def ramp(field: Field, low: float, high: float) -> Field:
    """Return 0 where the field is under `low`, 1 where it is over `high`, and a slope between."""
    sloped: Field = ((field - low) / (high - low)).clip(0, 1)
    return sloped


def blend(under: Field, over: Field, share: Field) -> Field:
    blended: Field = under + (over - under) * share
    return blended


def dot(vector: Field, field: Field) -> Field:
    product: Field = vector[0] * field[0] + vector[1] * field[1] + vector[2] * field[2]
    return product


def flipped(field: Field, variant: int) -> Field:
    """Return one of a field's four mirror images, so that worlds do not share a texture."""
    return field[:: 1 if variant & 1 else -1, :: 1 if variant & 2 else -1]


def jpeg(colours: Field) -> bytes:
    bands = [Image.fromarray(band) for band in (colours * 255).clip(0, 255).astype(np.uint8)]
    return _encoded(Image.merge("RGB", bands))


def resized_jpeg(picture: bytes, size: int) -> bytes:
    return _encoded(Image.open(BytesIO(picture)).resize((size, size), Image.Resampling.LANCZOS))


def _encoded(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "JPEG", quality=_JPEG_QUALITY)
    return file.getvalue()


def noise(points: Field, salt: int, frequency: float, octaves: int, persistence: float = 0.55) -> Field:
    """Return fractal noise at these points, with a mean of 0 and a deviation of 1."""
    lattice = np.random.RandomState(salt).standard_normal(_LATTICE**3).astype(np.float32)
    total = np.zeros_like(points[0])
    for octave in range(octaves):
        scaled = points * (frequency * 2.03**octave) + (7.3 * octave + 0.4)
        whole = np.floor(scaled)
        part = scaled - whole
        x, y, z = part * part * (3 - 2 * part)
        first = dot(np.array([_LATTICE**2, _LATTICE, 1]), whole.astype(np.int64))
        rows = [
            blend(lattice.take(first + step, mode="wrap"), lattice.take(first + step + 1, mode="wrap"), z)
            for step in (0, _LATTICE, _LATTICE**2, _LATTICE**2 + _LATTICE)
        ]
        total += blend(blend(rows[0], rows[1], y), blend(rows[2], rows[3], y), x) * persistence**octave
    scaled_total: Field = (total - total.mean()) / total.std()
    return scaled_total


def add_crater(heights: Field, facing: Field, at: Field, radius: float, depth: float) -> None:
    """Press a bowl with a raised rim into `heights`. `at` is a facing vector, and lengths are in radii."""
    size = len(heights)
    reach = 1.6 * radius
    rows, columns = (
        slice(*(max(0, int((1 + RADIUS * (middle + side)) * size / 2) + 1) for side in (-reach, reach)))
        for middle in (-at[1], at[0])
    )
    across = np.sqrt(np.maximum(2 - 2 * dot(at, facing[:, rows, columns]), 0)) / radius
    shape = np.where(across < 1, 1.3 * across**4 - 1, 0.3 * np.maximum(1 - (across - 1) / 0.6, 0) ** 2)
    heights[rows, columns] += depth * shape


@lru_cache(maxsize=2)
def disc(size: int) -> Disc:
    steps = ((np.arange(size, dtype=np.float32) + 0.5) * 2 / size - 1) / RADIUS
    right, up = np.meshgrid(steps, -steps)
    distance = np.hypot(right, up)
    within = np.maximum(distance, 1)
    facing = np.stack([right / within, up / within, np.sqrt(np.maximum(1 - distance**2, 0))])
    fine = 4 if size > 300 else 3
    warp = np.stack([noise(facing, salt, 13, fine, 0.62) for salt in (1, 2, 3)]) * 0.015
    swirl = np.stack([noise(facing, salt, 2.6, 2) for salt in (4, 5, 6)]) * 0.085
    # Winds draw the clouds out from east to west.
    windblown = (facing + swirl + warp * 0.5) * np.array([1, 2, 1], np.float32).reshape(3, 1, 1)
    pocks, scatter = np.zeros_like(distance), np.random.RandomState(7)
    for at in scatter.standard_normal((260, 3)).astype(np.float32):
        at[2], radius = abs(at[2]), 0.014 + 0.05 * scatter.rand() ** 4
        add_crater(pocks, facing, at / np.linalg.norm(at), radius, 0.16 * radius)
    return Disc(
        facing,
        distance,
        ramp(1 - distance, -1 / size, 1 / size),
        (1 - facing[2]) ** 3,
        ramp(-distance, -1 / RADIUS, -1) ** 3,
        warp,
        noise(facing, 8, 11, fine + 1, 0.7),
        1 - np.abs(noise(facing + warp, 9, 9, fine + 1, 0.55)),
        scatter.rand(size, size).astype(np.float32) ** 4,
        pocks,
        (noise(windblown, 10, 2.6, fine + 2, 0.62), noise(windblown, 11, 2.6, fine + 2, 0.62)),
    )


@lru_cache(maxsize=16)
def view(size: int, north: int, east: int) -> View:
    """Return the globe as seen from above these degrees of latitude and longitude."""
    lat, lon = radians(north), radians(east)
    frame = np.array(
        [
            (-sin(lon), cos(lon), 0),
            (-sin(lat) * cos(lon), -sin(lat) * sin(lon), cos(lat)),
            (cos(lat) * cos(lon), cos(lat) * sin(lon), sin(lat)),
        ],
        np.float32,
    )
    seen = disc(size).facing + disc(size).warp
    return View(frame, *_cells_under(np.stack([dot(axis, seen) for axis in frame.T])))


def _cells_under(directions: Field) -> tuple[Field, Field]:
    """Return the three cells round each direction, and their weights. This undoes the making of the grid."""
    faces = grid().faces
    corners = np.array([face.corners for face in faces], np.float32) / UNIT
    face = np.stack([dot(middle, directions) for middle in corners.sum(axis=1)], axis=-1).argmax(axis=-1)
    flat = weights = np.einsum("yxij,iyx->jyx", np.linalg.inv(corners)[face], directions, order="C")
    for _ in range(3):
        weights = flat / (1 - _BEND * (weights / weights.sum(axis=0)) ** 2)
    # In steps from the face's first corner towards each of the others.
    steps = np.clip(weights[1:] / weights.sum(axis=0), 0, 0.9999) * EDGE
    (left, right), (a, b) = steps.astype(np.int64), steps % 1
    is_far = (a + b > 1).astype(np.int64)
    table = _cells_of_faces()
    cells = (
        table[face, left + is_far, right + is_far],
        table[face, left + 1, right],
        table[face, left, right + 1],
    )
    shares = np.abs(1 - a - b), np.where(is_far, 1 - b, a), np.where(is_far, 1 - a, b)
    return np.stack(cells), np.stack(shares)


@cache
def _cells_of_faces() -> Field:
    """Return the cell at each face and each number of steps from its first corner towards the other two."""
    table = np.zeros((len(grid().faces), EDGE + 1, EDGE + 1), np.int64)
    for number, (((x, top), (_, base), _), _) in enumerate(grid().faces):
        for one, other in np.ndindex(EDGE + 1, EDGE + 1):
            near = min(other, EDGE - one)
            row = one + near
            table[number, one, other] = grid().cell_at[x - one + near, top + (row if base > top else -row)]
    return table
