"""The legend under the diagram, which lists only the symbols in use."""

from exporters.diagram.bands import box_steps, hatched
from exporters.diagram.glyphs import Discs, Palette, body_radius
from exporters.diagram.layout import FIELD_RIGHT
from exporters.fonts.metrics import text_width
from exporters.maps.elements import Element, group, line, number, text, type_style
from exporters.maps.themes import Theme
from pipeline.model.bodies import BodyKind

LEGEND_HEIGHT = 26
KIND_NAMES: dict[BodyKind, str] = {
    "terrestrial": "Terrestrial", "dwarf": "Dwarf", "ice": "Ice world", "gas-giant": "Gas giant",
    "belt": "Belt",
}  # fmt: skip
_OTHER_NAMES = {
    "main": "Main world",
    "moons": "Moons",
    "limit": "Star's jump limit",
    "unstable": "No stable orbit",
}
_SIZE, _SYMBOL_WIDTH, _GAP = 10, 22, 12


def jump_limit(x: float, y: float, reach: float, theme: Theme) -> Element:
    return line(
        f"M{number(x)} {number(y - reach)}v{number(2 * reach)}", theme.ink, 1.1, stroke_dasharray="2.5 2.5"
    )


def legend(entries: tuple[str, ...], main_colour: str, y: float, palette: Palette) -> Element:
    """Draw the legend flush right. `entries` are kinds of body, `main`, `moons`, `limit` and `unstable`."""
    kinds = {str(kind): kind for kind in KIND_NAMES}
    discs, symbols, names = Discs(palette), [], []
    right = float(FIELD_RIGHT)
    for entry in reversed(entries):
        name = KIND_NAMES[kinds[entry]] if entry in kinds else _OTHER_NAMES[entry]
        left = right - text_width(name, _SIZE)
        x = left - _SYMBOL_WIDTH / 2
        if kind := kinds.get(entry):
            discs.add(kind, x, y, 2.6 if kind == "belt" else min(6.5, body_radius(kind, None)))
        elif entry == "main":
            discs.add("terrestrial", x, y, 3.6, main_colour)
            discs.add_ring(x, y, 3.6)
        elif entry == "moons":
            discs.add_moons(3, x, y)
        elif entry == "limit":
            symbols.append(jump_limit(x + 3, y, 6.5, palette.theme))
        else:
            swatch = box_steps(x - 7, x + 6, y - 6, 12)
            symbols += [*hatched(swatch, palette.theme), line(swatch, palette.theme.rule, 0.7)]
        names.append(text(name, left, y + 3.5))
        right = left - _SYMBOL_WIDTH - _GAP
    words = group(names, text_anchor="start", **type_style(_SIZE, palette.theme.soft))
    return group([*symbols, *discs.elements(), words], class_="legend")
