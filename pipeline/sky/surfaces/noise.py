"""Fractal noise on the grid: one rough profile, laid along many axes and summed."""

from collections.abc import Iterable
from functools import cache
from math import isqrt
from struct import Struct

from pipeline.dice import Dice
from pipeline.model.geodesic import CELLS, UNIT, grid, unit
from pipeline.sky.surfaces.sphere import Field, border

# The spacing of the largest bumps, in steps of the profile. The globe is 128 steps across, and a cell 5.
BROAD, MIDDLING, SMALL, FINE = 64, 32, 16, 8

_PROFILE_STEPS = 256
_AXES = 31
_AXES_USED = 12
# A layer has two bytes for each cell. An axis's high bytes are _BLANK, which its layer turns into 0.
_LAYER = Struct(f"<{CELLS}H")
_BLANK = 255


def noise(dice: Dice, name: str, spacing: int, roughness: int = 65) -> Field:
    """Return a field whose mean is 0 and whose standard deviation is about 100.

    Each halving of the bumps' spacing leaves `roughness` percent of their height.
    """
    profile = _profile(dice, name, spacing, roughness)
    number = dice.number(f"{name} axes", 2**400)
    axes, layers = list(_axes()), []
    for _ in range(_AXES_USED):
        number, axis = divmod(number, len(axes))
        number, shift = divmod(number, _PROFILE_STEPS)
        shifted = profile[shift:] + profile[:shift]
        layers.append(axes.pop(axis).translate(shifted[:_BLANK] + b"\0"))
    totals = _summed(layers)
    mean, sample = sum(totals) // CELLS, totals[::7]
    deviation = isqrt(sum([(total - mean) ** 2 for total in sample]) // len(sample)) or 1
    return [(total - mean) * 100 // deviation for total in totals]


def grain(dice: Dice, name: str) -> bytes:
    """Return a number from 0 to 255 for each cell, which owes nothing to its neighbours'."""
    return _bytes(dice, name, CELLS)


def veins(dice: Dice, name: str, spacing: int) -> list[int]:
    """Return the cells of winding lines that are one cell wide and never end."""
    return border([cell for cell, each in enumerate(noise(dice, name, spacing, 42)) if each > 25])


def _summed(layers: Iterable[bytes]) -> tuple[int, ...]:
    """Return each cell's total. None outgrows its two bytes, so whole layers can be added as long numbers."""
    total = sum(int.from_bytes(layer, "little") for layer in layers)
    return _LAYER.unpack(total.to_bytes(_LAYER.size, "little"))


def _bytes(dice: Dice, name: str, count: int) -> bytes:
    return b"".join((dice.number(name, 2**512) - 1).to_bytes(64) for _ in range(0, count, 64))[:count]


def _profile(dice: Dice, name: str, spacing: int, roughness: int) -> bytes:
    """Return a closed curve of bytes, made by displacing midpoints."""
    rolls = _bytes(dice, name, _PROFILE_STEPS // 2).ljust(_PROFILE_STEPS)  # the last midpoints stay level
    points = [100 * (roll - 128) for roll in rolls[: _PROFILE_STEPS // spacing]]
    height = 100
    while (count := len(points)) < _PROFILE_STEPS:
        height = height * roughness // 100 if count < _PROFILE_STEPS // 2 else 0
        sides = zip(points, points[1:] + points[:1], rolls[count : 2 * count], strict=True)
        finer = [0] * 2 * count
        finer[::2], finer[1::2] = points, [(a + b) // 2 + height * (roll - 128) for a, b, roll in sides]
        points = finer
    low = min(points)
    span = max(points) - low or 1
    return bytes([(point - low) * 255 // span for point in points])


@cache
def _axes() -> tuple[bytes, ...]:
    """Return how far each cell lies along each axis, from 0 to 128. No axis lines up with the grid."""
    vectors = grid().vectors
    found = []
    for number in range(_AXES):
        a, b, c = vectors[20 + number * 41]
        x, y, z = unit(a + 700, b + 1900, c)
        along = [(x * a + y * b + z * c) * 63 // UNIT**2 + 64 for a, b, c in vectors]
        found.append(_LAYER.pack(*[_BLANK << 8 | each for each in along]))
    return tuple(found)
