"""The left of the diagram: each row's stars, and who orbits whom."""

from collections.abc import Sequence

from exporters.diagram.glyphs import star_glyph, star_radius
from exporters.diagram.layout import FIELD_LEFT, MARGIN, StarRow
from exporters.dossier.figures import figure, large, period
from exporters.dossier.key import star_kind_name
from exporters.fonts.metrics import fit_text
from exporters.maps.colours import star_colour
from exporters.maps.elements import Element, group, line, number, text, type_style
from exporters.maps.themes import Theme

_FIRST_X = MARGIN + 22
_INDENT, _DEEPEST = 26, 56
_NAME_SIZE, _DETAIL_SIZE, _LEADING = 14, 10.5, 15
_GROUP_SCALE, _GROUP_SHOWN = 0.6, 3


def family_tree(rows: Sequence[StarRow], theme: Theme) -> Element:
    indent = min(_INDENT, _DEEPEST / max([row.depth for row in rows] + [1]))
    centres = {
        row.stars[0].id: (_FIRST_X + row.depth * indent, row.middle) for row in rows if len(row.stars) == 1
    }
    branches, pictures, names, details = [], [], [], []
    for row in rows:
        x, y = _FIRST_X + row.depth * indent, row.middle
        if len(row.stars) == 1:
            star = row.stars[0]
            pictures += star_glyph(star, x, y, star_radius(star), theme)
            if star.orbit:
                steps = _branch(*centres[star.orbit.around], x, y)
                if star.orbit.contact:
                    branches.append(line(steps, theme.rule if theme.outline else star_colour(star, theme), 5))
                else:
                    branches.append(line(steps, theme.rule, 1.3))
        elif row.stars:
            pictures += _star_group(row, x, y, theme)
        name, *more = _caption(row, len(centres) > 1)
        left = x + 28 if row.stars else MARGIN
        baseline = y + 5 - len(more) * _LEADING / 2
        names.append(_line_of(name, left, baseline, _NAME_SIZE))
        details += [
            _line_of(words, left, baseline + _LEADING * (n + 1), _DETAIL_SIZE) for n, words in enumerate(more)
        ]
    captions = [
        group(names, **type_style(_NAME_SIZE, theme.ink, "bold")),
        group(details, **type_style(_DETAIL_SIZE, theme.soft)),
    ]
    return group([*branches, *pictures, *captions], class_="stars", text_anchor="start")


def _branch(host_x: float, host_y: float, x: float, y: float) -> str:
    """Return the steps of a line that runs down from a star, and round a bend to its companion."""
    bend = min(10, x - host_x)
    corner = f"q0 {number(bend)} {number(bend)} {number(bend)}"
    return f"M{number(host_x)} {number(host_y)}V{number(y - bend)}{corner}H{number(x)}"


def _star_group(row: StarRow, x: float, y: float, theme: Theme) -> list[Element]:
    """Draw the first few stars of a group in a column, overlapping where they touch."""
    shown = row.stars[:_GROUP_SHOWN]
    radii = [star_radius(star) * _GROUP_SCALE for star in shown]
    downs = [0.0]
    for star, radius, above in zip(shown[1:], radii[1:], radii, strict=False):
        downs.append(downs[-1] + above + radius + (-3 if star.orbit and star.orbit.contact else 6))
    return [
        element
        for star, radius, down in zip(shown, radii, downs, strict=True)
        for element in star_glyph(star, x, y + down - downs[-1] / 2, radius, theme)
    ]


def _caption(row: StarRow, lettered: bool) -> list[str]:
    if not row.stars:
        return ["No star"] if row.bodies else ["Stars unknown"]
    if len(row.stars) > 1:
        return [" + ".join([star.id for star in row.stars]), "circled together"]
    star = row.stars[0]
    if star.kind == "nebula":
        return ["Nebula"]
    lines = [f"{star.id} · {star.type}" if lettered else star.type, star_kind_name(star.kind)]
    if orbit := star.orbit:
        where = f"touching {orbit.around}" if orbit.contact else f"{large(orbit.au)} AU from {orbit.around}"
        lines.append(f"{where}, {period(orbit.years)}")
    elif star.luminosity:
        lines.append(f"{figure(star.luminosity)} × the Sun's light")
    return [words for words in lines if words]


def _line_of(words: str, left: float, baseline: float, size: float) -> Element:
    fitted = fit_text(words, FIELD_LEFT - 8 - left, (size,), 7.5, "bold" if size == _NAME_SIZE else "regular")
    return text(fitted.lines[0], left, baseline, font_size=fitted.size if fitted.size < size else None)
