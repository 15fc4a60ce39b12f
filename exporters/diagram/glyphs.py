"""The pictures of stars and bodies."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import cbrt, inf, log10, sqrt

from msgspec import Struct

from exporters.maps.colours import mix, star_class, star_colour
from exporters.maps.elements import Element, circle_steps, group, line, number, path
from exporters.maps.themes import Theme, load_theme
from exporters.surfaces.palette import palette as surface_palette
from pipeline.bundled import bundled
from pipeline.model.bodies import Body, BodyKind
from pipeline.model.stars import Star
from pipeline.model.system import System

MAIN_RING = 3.2  # how far the main world's ring stands off
_GLOW_REACH = 2.0
_PICTURE_RADIUS = 10  # that the pictures of unusual objects are drawn to
_BLACK, _WHITE = "#000000", "#ffffff"
_FIXED_RADII = {
    "white-dwarf": 5, "black-dwarf": 5, "neutron-star": 11, "pulsar": 12, "black-hole": 13, "nebula": 15,
}  # fmt: skip
_UNMEASURED_RADII = {"supergiant": 300.0, "giant": 20.0, "subgiant": 3.0, "brown-dwarf": 0.1}
_USUAL_KM = {"terrestrial": 10_000, "dwarf": 2000, "ice": 6000, "gas-giant": 90_000, "belt": 6000}
# Under each temperature in kelvin, the key in the palette. A place's colour is rolled in the same bands.
_GIANT_LOOKS = (
    (90, "ice-giant"), (170, "gas-giant"), (350, "warm-giant"), (800, "hot-giant"), (inf, "glowing-giant"),
)  # fmt: skip
_SPECK = 2.1  # the width of a moon, or of a rock in a belt
# Across and down, in a belt of radius 1.
_ROCKS = (
    (-0.3, -2.8), (0.6, -2.3), (-0.9, -1.7), (0.1, -1.4), (0.95, -0.9), (-0.5, -0.5), (0.35, 0.1),
    (-1.0, 0.5), (1.0, 0.9), (-0.1, 1.2), (-0.8, 1.9), (0.6, 2.1), (-0.2, 2.8),
)  # fmt: skip


class Palette(Struct, frozen=True):
    """A theme, and the further colours that diagrams need in it."""

    theme: Theme
    colours: dict[str, str]  # by zone, and by kind of body


@cache
def load_palette(theme_name: str) -> Palette:
    """Return the palette for a theme. Raises InputError if there is no such theme."""
    theme = load_theme(theme_name)
    return Palette(theme, bundled("exporters.diagram", "palette.toml")[theme_name])


def star_radius(star: Star) -> float:
    """Return the radius of a star's picture. It grows with the star's own, but is not to scale."""
    if star.kind in _FIXED_RADII:
        return _FIXED_RADII[star.kind]
    return min(21, max(7, 14 + 4.5 * log10(star.radius or _UNMEASURED_RADII.get(star.kind, 1.0))))


def star_glyph(star: Star, x: float, y: float, radius: float, theme: Theme) -> list[Element]:
    colour = star_colour(star, theme)
    if picture := _PICTURES.get(star.kind):
        moved = f"translate({number(x)} {number(y)})scale({radius / _PICTURE_RADIUS:.2f})"
        return [group(picture(colour, theme), transform=moved)]
    if star.kind == "black-dwarf":
        return [path(circle_steps(x, y, radius), fill=_BLACK, stroke=theme.dim)]
    fill = _WHITE if star.kind == "white-dwarf" else colour
    disc = path(circle_steps(x, y, radius), fill=fill, stroke=theme.outline)
    if not theme.star_glow:
        return [disc]
    return [path(circle_steps(x, y, radius * _GLOW_REACH), fill=f"url(#glow-{star_class(star)})"), disc]


def _black_hole(colour: str, theme: Theme) -> list[Element]:
    """Draw a shadow in a ring of bent light, with its disc edge on."""
    return [
        path(circle_steps(0, 0, 13), fill=theme.amber, fill_opacity=0.14),
        path(circle_steps(0, 0, 10.6), fill=theme.amber, fill_opacity=0.4),
        path(circle_steps(0, 0, 8.2), fill=_BLACK, stroke=theme.amber, stroke_width=1.5),
        path("M-17 .6Q0-1.6 17 .6Q0 2.6-17 .6z", fill=theme.amber),
    ]


def _neutron_star(colour: str, theme: Theme) -> list[Element]:
    return [path("M0-10L1.8-1.8 10 0 1.8 1.8 0 10-1.8 1.8-10 0-1.8-1.8z", fill=colour)]


def _pulsar(colour: str, theme: Theme) -> list[Element]:
    beams = path("M0 0L6-15 11-12zM0 0L-6 15-11 12z", fill=colour, fill_opacity=0.45)
    return [beams, path(circle_steps(0, 0, 3.2), fill=colour)]


def _nebula(colour: str, theme: Theme) -> list[Element]:
    puffs = (-6, 2, 7), (-1, -4, 8), (6, 1, 7.5), (0, 4, 6), (2, -1, 4)
    return [path(circle_steps(*puff), fill=colour, fill_opacity=0.3) for puff in puffs]


_PICTURES = {"black-hole": _black_hole, "neutron-star": _neutron_star, "pulsar": _pulsar, "nebula": _nebula}


def body_radius(kind: BodyKind, diameter_km: int | None) -> float:
    return min(11.5, 0.235 * cbrt(diameter_km or _USUAL_KM[kind]))


def giant_colour(body: Body, system: System, palette: Palette) -> str:
    """Return a gas giant's fill: its place's colour, or without that the usual one for its warmth."""
    named = next((place.colour for place in system.places if place.id == body.id), None)
    if palette.theme.polity_saturation and (clouds := surface_palette().giants.get(named or "")):
        return mix(*clouds, 0.55)
    if body.temperature_k is None:
        return palette.colours["gas-giant"]
    return palette.colours[next(look for under, look in _GIANT_LOOKS if body.temperature_k < under)]


def _speck_steps(points: Sequence[tuple[float, float]]) -> str:
    """Return the steps of dots at these offsets from the pen. Each is a very short, round-ended stroke."""
    moves = pairwise([(0.0, 0.0), *points])
    return "".join(f"m{number(x - last_x)} {number(y - last_y)}h.01" for (last_x, last_y), (x, y) in moves)


@lru_cache(maxsize=64)
def _belt_steps(radius: float) -> str:
    return _speck_steps([(across * radius, down * radius) for across, down in _ROCKS])


@cache
def _moon_steps(count: int) -> str:
    return _speck_steps(
        [((moon % 6 - (min(count, 6) - 1) / 2) * 3.4, moon // 6 * 3) for moon in range(count)]
    )


class Discs:
    """Bodies gathered into one path for each colour, which keeps the file small."""

    def __init__(self, palette: Palette) -> None:
        self._palette = palette
        self._fills: dict[str, str] = {}
        self._specks = self._stripes = self._rings = ""

    def add(self, kind: BodyKind, x: float, y: float, radius: float, colour: str | None = None) -> None:
        if kind == "belt":
            self._specks += f"M{number(x)} {number(y)}{_belt_steps(round(radius, 1))}"
            return
        colour = colour or self._palette.colours[kind]
        self._fills[colour] = self._fills.get(colour, "") + circle_steps(x, y, radius)
        if kind == "gas-giant":
            for height in (-0.42, 0.05, 0.5):
                half = radius * sqrt(1 - height * height) - 0.4
                self._stripes += f"M{number(x - half)} {number(y + height * radius)}h{number(2 * half)}"

    def add_moons(self, count: int, x: float, y: float) -> None:
        self._specks += f"M{number(x)} {number(y)}{_moon_steps(count)}"

    def add_ring(self, x: float, y: float, radius: float) -> None:
        self._rings += circle_steps(x, y, radius + MAIN_RING)

    def elements(self) -> list[Element]:
        theme = self._palette.theme
        discs = [path(steps, fill=colour) for colour, steps in self._fills.items()]
        drawn = [group(discs, stroke=theme.outline, stroke_width=0.8)]
        if self._stripes:
            shade = line(self._stripes, _BLACK, 1.4, stroke_opacity=0.3)
            drawn.append(line(self._stripes, theme.outline, 0.7) if theme.outline else shade)
        if self._specks:
            drawn.append(line(self._specks, theme.outline or theme.soft, _SPECK, stroke_linecap="round"))
        if self._rings:
            drawn.append(line(self._rings, theme.accent, 1.5))
        return drawn
