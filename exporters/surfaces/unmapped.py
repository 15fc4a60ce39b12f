"""Pictures of the places that have no surface: gas giants and belts. A *variant* picks one of several."""

import numpy as np

from exporters.surfaces.globe import STARLIGHT, SUN, daylight, in_space
from exporters.surfaces.sphere import SPACE, Field, blend, disc, dot, flipped, noise, ramp, rgb

_ROCKS = 70


def giant_globe(colours: tuple[str, str], variant: int, size: int) -> Field:
    """Return a giant with belts of the first colour between zones of the second, and perhaps a storm."""
    ball, (belt, zone) = disc(size), colours
    right, up, near = ball.facing
    latitude = up * 0.97 - near * 0.2 + right * 0.06 * (variant % 3 - 1)
    storm = np.hypot((right - 0.12 * (variant % 5 - 3)) / 0.2, (latitude + 0.36) / 0.1) + 9 * (variant % 2)
    eddies = 0.012 * flipped(ball.clouds[0], variant) + 0.004 * ball.grain
    bent = latitude + eddies - (latitude + 0.36) * ramp(-storm, -2, -0.8) * 0.6
    bands = noise(np.stack([right * 0.04, bent, near * 0.04]), variant, 5 + variant % 4, 4, 0.6)
    tops = blend(rgb(belt), rgb(zone), ramp(bands, -1.4, 1.2)) * (1 - 0.3 * latitude**4)
    tops = blend(tops, rgb(belt) * (1.02 + 0.12 * np.cos(7 * storm)), ramp(-storm, -1, -0.8))
    facing_sun = dot(SUN, ball.facing)
    day = daylight(facing_sun, has_air=True)
    return in_space(tops * (day + STARLIGHT * 0.6 * (1 - day)), ball, facing_sun, zone, 0.4)


def belt_picture(colour: str, variant: int, size: int) -> Field:
    """Return a drift of lumpy rocks, with the largest in front."""
    ball, scatter = disc(size), np.random.RandomState(variant)
    right, up = np.meshgrid(*[np.linspace(-1, 1, size, dtype=np.float32)] * 2)
    dust = ramp(0.5 - np.abs(up + 0.45 * right), 0, 0.5) * ramp(-ball.distance, -1, -0.5)
    picture = blend(rgb(SPACE), rgb(colour), 0.1 * dust)
    for rank in range(_ROCKS, 0, -1):
        radius, along = 0.3 / rank**0.75, scatter.uniform(-1, 1) * min(0.74, 0.2 * rank)
        x, y = along, -0.45 * along + scatter.uniform(-0.3, 0.3)
        window = np.ix_(np.abs(up[:, 0] - y) < 1.5 * radius, np.abs(right[0] - x) < 1.5 * radius)
        across, down = (right[window] - x) / radius, (up[window] - y) / radius
        angle = np.arctan2(down, across)
        lumps = 1 + sum(0.3 / wave * np.sin(wave * angle + 7 * scatter.rand()) for wave in (2, 3, 5)) * 0.8
        out = np.hypot(across, down) / lumps
        facing = np.stack([across / lumps, -down / lumps, np.sqrt(np.maximum(1 - out**2, 0))])
        lit = ramp(dot(SUN, facing) + 0.12 * ball.grain[window], -0.1, 1) * scatter.uniform(0.75, 1.2)
        cover = ramp((1 - out) * radius * size, -1, 1)
        rows, columns = window
        picture[:, rows, columns] = blend(
            picture[:, rows, columns], rgb(colour) * (lit + STARLIGHT * 0.6), cover
        )
    return picture
