"""The diagram's background: each row's zones, the stretches with no stable orbit, and the AU axis."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor, log10

from exporters.diagram.glyphs import Palette
from exporters.diagram.layout import FIELD_LEFT, FIELD_RIGHT, Scale, StarRow, spread
from exporters.dossier.figures import figure
from exporters.fonts.metrics import text_width
from exporters.maps.elements import Element, group, line, number, path, pattern, text, type_style
from exporters.maps.themes import Theme
from pipeline.model.stars import ORBIT_ZONES

AXIS_HEIGHT = 26
_ZONE_SIZE, _ZONE_SPACING = 8.5, 0.08
_TICK_SIZE, _MOST_DECADES = 10, 8
_HATCH = "unstable"


def box_steps(left: float, right: float, top: float, height: float) -> str:
    return f"M{number(left)} {number(top)}H{number(right)}v{number(height)}H{number(left)}z"


def hatch_definition(palette: Palette) -> Element:
    stroke = line("M-1 7L7-1M-1 1L1-1M5 7L7 5", palette.theme.grid, 0.9)
    return pattern(_HATCH, 6, [stroke])


def hatched(steps: str, theme: Theme) -> list[Element]:
    return [path(steps, fill=theme.paper, fill_opacity=0.62), path(steps, fill=f"url(#{_HATCH})")]


def unstable_steps(rows: Sequence[StarRow], scale: Scale) -> str:
    """Return the steps of a box over each stretch where no orbit is stable."""
    steps = ""
    for row in rows:
        if row.host and row.host.stars:
            inner, outer = scale.x(row.host.inner_au), scale.x(row.host.outer_au)
            stretches = (
                [(FIELD_LEFT, inner), (outer, FIELD_RIGHT)] if inner < outer else [(FIELD_LEFT, FIELD_RIGHT)]
            )
            steps += "".join([box_steps(a, b, row.top, row.height) for a, b in stretches if b - a > 0.5])
    return steps


def zone_bands(rows: Sequence[StarRow], scale: Scale, unstable: str, palette: Palette) -> Element:
    theme = palette.theme
    steps = dict.fromkeys(ORBIT_ZONES, "")
    frames, names = "", []
    for row in rows:
        if not row.host:
            continue
        frames += box_steps(FIELD_LEFT, FIELD_RIGHT, row.top, row.height)
        zones = row.host.zones
        edges = FIELD_LEFT, *map(scale.x, (zones.hot, zones.habitable, zones.cold, zones.outer)), FIELD_RIGHT
        shown = [(zone, a, b) for zone, (a, b) in zip(ORBIT_ZONES, pairwise(edges), strict=True) if b > a]
        for zone, left, right in shown:
            steps[zone] += box_steps(left, right, row.top, row.height)
        if row.bodies or row is rows[0]:
            words = [zone.upper() for zone, _, _ in shown]
            widths = [text_width(word, _ZONE_SIZE, "regular", _ZONE_SPACING) + 8 for word in words]
            centres = spread([(a + b) / 2 for _, a, b in shown], widths, FIELD_LEFT, FIELD_RIGHT)
            names += [text(word, x, row.top + 14) for word, x in zip(words, centres, strict=True)]
    return group(
        [
            *[path(each, fill=palette.colours[zone]) for zone, each in steps.items() if each],
            *(hatched(unstable, theme) if unstable else ()),
            line(frames, theme.rule if theme.outline else theme.grid, 0.8),
            group(names, **type_style(_ZONE_SIZE, theme.soft, spacing=_ZONE_SPACING)),
        ],
        class_="zones",
    )


def axis(scale: Scale, top: float, theme: Theme) -> Element:
    decades = range(floor(scale.low), ceil(scale.high))
    y = number(top)
    ticks = f"M{FIELD_LEFT} {y}H{FIELD_RIGHT}"
    labels = [text("AU", FIELD_LEFT - 36, top + 18)]
    for power, label in _ticks(decades):
        if scale.low < power < scale.high:
            x = scale.x_of_power(power)
            ticks += f"M{number(x)} {y}v{6 if label else 3}"
            if label:
                labels.append(text(label, x, top + 18))
    return group(
        [line(ticks, theme.rule, 0.9), group(labels, **type_style(_TICK_SIZE, theme.soft))], class_="scale"
    )


@lru_cache(maxsize=64)
def _ticks(decades: range) -> list[tuple[float, str | None]]:
    """Return the logarithm of each tick's distance, with its label if it has one."""
    every = ceil(len(decades) / _MOST_DECADES)
    labelled = (1, 3) if len(decades) <= 5 else (1,)
    ticks = []
    for decade in decades:
        for multiple in range(1, 10) if every == 1 else (1,) * (decade % every == 0):
            au = multiple * 10.0**decade
            label = figure(au) if au < 1e6 else f"{au:.0e}"
            ticks.append((log10(au), label if multiple in labelled else None))
    return ticks
