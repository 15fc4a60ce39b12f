"""Stars: a row of dots under each world's name, or, in the `stars` view, the whole of the hex."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache

from exporters.fonts.metrics import fit_text, line_box
from exporters.maps.blocks import STARS_WIDTH, STARS_Y, shows_only_stars
from exporters.maps.colours import star_class
from exporters.maps.drawn import Drawn, combined, symbols_at
from exporters.maps.elements import (
    Element,
    circle_steps,
    group,
    number,
    path,
    radial_gradient,
    text,
    type_style,
    use,
)
from exporters.maps.geometry import DISC_Y
from exporters.maps.scene import Scene
from exporters.maps.themes import Theme
from exporters.maps.worlds import name_lines, name_style
from pipeline.model.spectra import parse_spectrum
from pipeline.model.stars import Star, StarKind
from pipeline.model.system import System

# The radius of a dot for each luminosity class, with the legend's word for it.
SIZES = {"supergiant": 4.2, "giant": 3.4, "subgiant": 2.8, "main-sequence": 2.2, "subdwarf": 1.6}
_SIZED_AS: dict[StarKind, str] = {
    "wolf-rayet": "giant", "carbon": "giant", "s-type": "giant", "brown-dwarf": "subdwarf",
}  # fmt: skip
_SYMBOLS: dict[StarKind, str] = {
    "white-dwarf": "dwarf-remnant", "black-dwarf": "dwarf-remnant", "neutron-star": "neutron-star",
    "pulsar": "neutron-star", "black-hole": "black-hole", "nebula": "nebula",
}  # fmt: skip
_SYMBOL_RADII = {"dwarf-remnant": 2.2, "neutron-star": 3.4, "black-hole": 3.8, "nebula": 3.8}
_GAP = 1.8
_LARGE_Y, _LARGE_WIDTH, _LARGE_SCALE = -13, 80, 4.6
_LARGEST_SYMBOL = 3.2  # a remnant must not outshine a sun
_GLOW_REACH = 2.1
_NAME_TOP = 4
_TYPES_WIDTH, _TYPES_SIZES = 68, (9, 7)

_Placed = tuple[Star, float, float, float]  # x, y and scale


def draw_star_dots(scene: Scene) -> Drawn:
    placed: list[_Placed] = []
    for system, x, y in scene.systems:
        if shows_only_stars(system):
            placed += _row(system, x, y + DISC_Y, _LARGE_WIDTH / 2, 2)
        else:
            placed += _row(system, x, y + STARS_Y, STARS_WIDTH, 1)
    return _stars(scene, placed, 0.5)


def draw_large_stars(scene: Scene) -> Drawn:
    placed = [
        each
        for system, x, y in scene.systems
        for each in _row(system, x, y + _LARGE_Y, _LARGE_WIDTH, _LARGE_SCALE)
    ]
    glows = [
        path(circle_steps(x, y, _radius(star) * scale * _GLOW_REACH), fill=f"url(#glow-{star_class(star)})")
        for star, x, y, scale in placed
        if scene.theme.star_glow and star.kind not in _SYMBOLS
    ]
    starless = [("unsurveyed", x, y + _LARGE_Y) for system, x, y in scene.systems if not system.stars]
    return combined([_stars(scene, placed, 0.9), Drawn(glows), symbols_at(starless)])


def draw_designations(scene: Scene) -> Drawn:
    """Draw each system's name over the letters and types of its stars."""
    names, types = [], []
    for system, x, y in scene.systems:
        lines = name_lines(system.name, x, y + _NAME_TOP) if system.name else []
        names += lines
        if system.stars:
            rows, size, _ = fit_text(_types(system), _TYPES_WIDTH, _TYPES_SIZES, 4.5)
            above, pitch = line_box(size)
            first = y + _NAME_TOP + (22.5 if len(lines) > 1 else 18) + above
            types += [text(words, x, first + row * pitch, font_size=size) for row, words in enumerate(rows)]
    name_group = group(names, **name_style(scene.theme))
    return Drawn([name_group, group(types, **type_style(_TYPES_SIZES[0], scene.theme.soft))])


def glow_definitions(marks: Collection[str], theme: Theme) -> list[Element]:
    """Return a gradient for each class of star in `marks`, which whitens its middle and fades out."""

    def stops(colour: str) -> list[tuple[float, str, float]]:
        fade = (0, "#ffffff", 1.4), (0.42, colour, 1), (0.64, colour, 0.3), (1, colour, 0)
        return [(at, shade, share * theme.star_glow) for at, shade, share in fade]

    return [
        radial_gradient(f"glow-{name}", stops(colour))
        for name, colour in theme.stars.items()
        if theme.star_glow and f"class-{name}" in marks
    ]


def _types(system: System) -> str:
    """Return the stars' types, such as `A: G2 V, B: M4 V`. A line may break only between stars."""
    written = []
    for star in system.stars:
        prefix = system.designation(star).removeprefix(system.title).removesuffix(star.type).strip()
        written.append(f"{prefix}: {star.type}" if prefix else star.type)
    return ", ".join(words.replace(" ", "\N{NO-BREAK SPACE}") for words in written)


@lru_cache(maxsize=1024)
def _size_class(kind: StarKind, written: str) -> str:
    if kind in ("variable", "protosun") and (spectrum := parse_spectrum(written)):
        kind = spectrum.kind
    return kind if kind in SIZES else _SIZED_AS.get(kind, "main-sequence")


def _radius(star: Star) -> float:
    symbol = _SYMBOLS.get(star.kind)
    return _SYMBOL_RADII[symbol] if symbol else SIZES[_size_class(star.kind, star.type)]


def _row(system: System, x: float, y: float, width: float, scale: float) -> Iterator[_Placed]:
    """Yield the stars side by side, primary first, at `scale` or less if they would be wider than `width`."""
    radii = [_radius(star) for star in system.stars]
    length = sum(round(10 * (2 * radius + _GAP)) for radius in radii) / 10 - _GAP
    scale = min(scale, width / length)
    left = x - length * scale / 2
    for star, radius in zip(system.stars, radii, strict=True):
        yield star, left + radius * scale, y, scale
        left += (2 * radius + _GAP) * scale


def _stars(scene: Scene, placed: list[_Placed], outline: float) -> Drawn:
    """Draw the stars, with one path for all those of a colour."""
    by_class = defaultdict(list)
    remnants, marks = [], set()
    for star, x, y, scale in placed:
        if symbol := _SYMBOLS.get(star.kind):
            moved = f"translate({number(x)} {number(y)})scale({min(scale, _LARGEST_SYMBOL):.2f})"
            remnants.append(group([use(symbol, 0, 0)], transform=moved))
            marks.add(symbol)
        else:
            by_class[star_class(star)].append(circle_steps(x, y, _radius(star) * scale))
            marks.add(f"size-{_size_class(star.kind, star.type)}")
    marks.update(f"class-{name}" for name in by_class)
    discs = [path("".join(steps), fill=scene.theme.stars[name]) for name, steps in sorted(by_class.items())]
    return Drawn([group(discs, stroke=scene.theme.outline, stroke_width=outline), *remnants], marks)
