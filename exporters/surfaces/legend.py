"""What stands under a world map: a legend of just what is in use, and a list of the settlements."""

from collections.abc import Collection, Iterator
from math import ceil
from typing import NamedTuple

from exporters.dossier.figures import large
from exporters.fonts.metrics import fit_text
from exporters.maps.elements import Element, circle_steps, group, line, path, text, type_style, use
from exporters.maps.themes import load_theme
from exporters.surfaces import ground
from exporters.surfaces.net import HEX, HEX_STEPS, NET, ROW
from exporters.surfaces.palette import map_colours, palette
from exporters.surfaces.symbols import SYMBOLS
from pipeline.model.geodesic import cell_label
from pipeline.model.surface import TERRAINS, Surface

_COLUMNS, _COLUMN_WIDTH, _ROW_HEIGHT = 11, 448, 82
_SIZE, _LINE = 37, 54
_LISTED_COLUMNS = 6


class LegendPart(NamedTuple):
    elements: list[Element]
    bottom: float


def legend(surface: Surface, theme: str, symbols: Collection[str], top: int) -> LegendPart:
    """Return the legend, whose first row is centred on `top`."""
    used = set(surface.terrain)
    terrains = [terrain for terrain in TERRAINS if terrain in used]
    strokes = list(_strokes(surface, theme))
    shown = [name for name in SYMBOLS if name in symbols]
    labels = [
        *(TERRAINS[terrain].label for terrain in terrains),
        *(label for label, _ in strokes),
        *(SYMBOLS[name].label for name in shown),
        *(nation.name for nation in surface.nations),
    ]
    spots = [
        (HEX + number % _COLUMNS * _COLUMN_WIDTH, top + number // _COLUMNS * _ROW_HEIGHT)
        for number in range(len(labels))
    ]
    free, colours, style = iter(spots), load_theme(theme), palette().themes[theme]
    samples = []
    for terrain, (x, y) in zip(terrains, free, strict=False):
        fill = map_colours(surface, terrain, theme).ground
        samples.append(path(f"M{x} {y}{HEX_STEPS}", fill=fill, stroke=colours.rule, stroke_width=2))
        samples += ground.signs(terrain, f"{x} {y}")
    for (_, shapes), (x, y) in zip(strokes, free, strict=False):
        samples.append(group(shapes, transform=f"translate({x} {y})"))
    samples += [use(name, x, y) for name, (x, y) in zip(shown, free, strict=False)]
    for number, (x, y) in enumerate(free):
        dash = None if style.colourful else ground.BORDER_DASH
        colour = ground.nation_colour(number, style)
        samples.append(
            line(f"M{x - 24} {y - 18}h48v36h-48z", colour, 4 if dash else 9, stroke_dasharray=dash)
        )
    words = [
        _fitted(label, x + 46, y + 12, _COLUMN_WIDTH - 92)
        for label, (x, y) in zip(labels, spots, strict=True)
    ]
    lettering = group(words, text_anchor="start", **type_style(_SIZE, colours.soft))
    return LegendPart([*samples, lettering], spots[-1][1] + ROW)


def _strokes(surface: Surface, theme: str) -> Iterator[tuple[str, list[Element]]]:
    """Yield the label and the sample of each line or shade that the map has."""
    style, patch = palette().themes[theme], f"M0 0{HEX_STEPS}"
    backing = "#a8a498" if style.colourful else style.halo
    for dry in sorted({flow.dry for flow in surface.rivers}):
        colour, dash = ground.river_colour(surface, theme, dry), ground.DRY_DASH if dry else None
        river = line("M-27 8q14-22 27-8t27-8", colour, 6, stroke_dasharray=dash)
        yield "Dry river bed" if dry else "River", [path(patch, fill=backing), river]
    if surface.craters:
        rim = ground.crater_rims(circle_steps(0, 0, 17), "sample-rim", style)
        yield "Crater rim", [path(patch, fill=backing), *rim]
    if works := sorted(
        {each.kind.replace("-", " ") for each in surface.features if each.kind in ground.WORKS}
    ):
        dotted = line("M-28 0h57", style.ink, 7, stroke_dasharray=ground.WORKS_DASH, stroke_linecap="round")
        yield ", ".join(works).capitalize(), [dotted]
    if surface.locked:
        glow = [path("M-16-30h32v60h-32z", fill=style.twilight, fill_opacity=0.25)] if style.colourful else []
        yield (
            "Twilight ring",
            [*glow, line("M-16-30v60M16-30v60", style.twilight, 5, stroke_dasharray="24 12")],
        )
        shade = path(patch, fill=style.night, fill_opacity=style.night_opacity)
        yield "Night side", [path(patch, fill=backing), shade]


def settlement_list(surface: Surface, theme: str, top: float) -> LegendPart:
    """Return each settlement's hex, name and people, in columns under a rule."""
    if not surface.settlements:
        return LegendPart([], top)
    colours, width = load_theme(theme), NET.width // _LISTED_COLUMNS
    rows = ceil(len(surface.settlements) / _LISTED_COLUMNS)
    entries = []
    for number, each in enumerate(sorted(surface.settlements, key=lambda each: -each.people)):
        about = large(each.people) if each.people else SYMBOLS[each.kind].label.lower()
        x, y = HEX // 2 + number // rows * width, top + 96 + number % rows * _LINE
        entries.append(_fitted(f"{cell_label(each.cell)}\u00a0 {each.name} · {about}", x, y, width - 40))
    lettering = group(entries, text_anchor="start", **type_style(_SIZE, colours.soft))
    return LegendPart(
        [line(f"M0 {top + 24}h{NET.width}", colours.rule, 2), lettering], top + 72 + rows * _LINE
    )


def _fitted(words: str, x: float, y: float, width: float) -> Element:
    lines, size, _ = fit_text(words, width, (_SIZE,), 22)
    return text("".join(lines), x, y, font_size=size if size < _SIZE else None)
