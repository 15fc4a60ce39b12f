"""The legend: an entry for each thing that the map drew, laid out to fit the page."""

from collections.abc import Collection, Iterable
from math import ceil
from typing import NamedTuple

from exporters.fonts.metrics import text_width, wrap_text
from exporters.hidden import tagged
from exporters.maps import contested, secrets, track
from exporters.maps.areas import washed
from exporters.maps.borders import SAMPLE_WIDTH, border_sample
from exporters.maps.colours import area_colour, polity_colour
from exporters.maps.elements import (
    Element,
    circle_steps,
    group,
    line,
    number,
    path,
    text,
    type_style,
    use,
)
from exporters.maps.routes import CALLS, STROKES, Stroke, call_marks
from exporters.maps.stars import SIZES
from exporters.maps.symbols import BASE_SYMBOLS, STAR_SYMBOLS, WORLD_SYMBOLS, Symbol
from exporters.maps.themes import Theme
from exporters.maps.worlds import POPULOUS
from pipeline.model.areas import Area
from pipeline.model.chart import Polity

_SIZE, _ROW, _SECTION_GAP = 10.5, 18, 4
_HEADING_WIDTH, _ICON_GAP, _ENTRY_GAP = 74, 5, 14
_CLASS_NAMES = {
    "W": "Wolf-Rayet",
    "C": "Carbon",
    "S": "S-type",
    "brown-dwarf": "Brown dwarf",
    "unknown": "Unknown type",
}


class LegendEntry(NamedTuple):
    words: str
    icon: list[Element]  # round 0,0
    width: float = 14  # of the icon


Legend = dict[str, list[LegendEntry]]  # by heading


def map_legend(
    marks: Collection[str],
    theme: Theme,
    polities: Iterable[Polity] = (),
    notes: Iterable[str] = (),
    styled: Iterable[Stroke] = (),
    areas: Iterable[Area] = (),
) -> Legend:
    """Return an entry for each mark, restyled route, polity, region and note, under their headings."""
    worlds = _symbol_entries(WORLD_SYMBOLS, marks, theme)
    if POPULOUS in marks:
        sample = text("NAME", 0, 3.4, **type_style(9.5, theme.ink, "bold"), text_anchor="middle")
        worlds.append(LegendEntry("A billion people or more", [sample], 29))
    return {
        "Worlds": worlds,
        "Bases": _symbol_entries(BASE_SYMBOLS, marks, theme),
        "Routes": route_entries(marks, theme, styled),
        "Voyage": voyage_entries(marks, theme),
        "Stars": star_entries(marks, theme),
        "Polities": polity_entries(polities, theme) + contested_entries(marks, theme),
        "Regions": _area_entries(areas, theme),
        "Secrets": secret_entries(marks, theme),
        "Notes": [LegendEntry(note, [], 0) for note in notes],
    }


def route_entries(marks: Collection[str], theme: Theme, styled: Iterable[Stroke] = ()) -> list[LegendEntry]:
    strokes = [*(stroke for name, stroke in STROKES.items() if name in marks), *styled]
    lines = [LegendEntry(stroke.meaning, [stroke.draw("M-10 0H11", theme)], 26) for stroke in strokes]
    stub = STROKES["trade-10"].draw("M-7 0H4", theme)
    return lines + [
        LegendEntry(meaning, [stub, call_marks(call, [(4, 0)], theme)])
        for call, meaning in CALLS.items()
        if call in marks
    ]


def _area_entries(areas: Iterable[Area], theme: Theme) -> list[LegendEntry]:
    named = sorted({(area.label, area_colour(area, theme)) for area in areas if area.label})
    return [
        LegendEntry(label, [washed("M-6 -4.5h12v9h-12z", colour, theme, 0.75)]) for label, colour in named
    ]


def voyage_entries(marks: Collection[str], theme: Theme, from_afar: bool = False) -> list[LegendEntry]:
    return [
        LegendEntry(meaning, [*track.legend_icon(mark, theme, from_afar)], 18)
        for mark, meaning in track.MEANINGS.items()
        if mark in marks
    ]


def contested_entries(marks: Collection[str], theme: Theme) -> list[LegendEntry]:
    return [LegendEntry(contested.MEANING, contested.legend_icon(theme))] if contested.MARK in marks else []


def secret_entries(marks: Collection[str], theme: Theme) -> list[LegendEntry]:
    return [
        LegendEntry(meaning, secrets.legend_icon(mark, theme))
        for mark, meaning in secrets.MEANINGS.items()
        if mark in marks
    ]


def polity_entries(polities: Iterable[Polity], theme: Theme) -> list[LegendEntry]:
    """Return each polity with a sample of its border, or of its hatching if it is hidden."""
    entries = {}
    for polity in sorted(polities, key=lambda each: (each.code, each.name)):
        if polity.hidden:
            icon = [secrets.hatched_swatch(polity_colour(polity, theme))]
        else:
            icon = border_sample(polity, theme)
        words = polity.name if polity.name == polity.code else f"{polity.code} · {polity.name}"
        words = tagged(words, polity.hidden)
        entries[words] = LegendEntry(words, icon, SAMPLE_WIDTH)
    return list(entries.values())


def draw_legend(legend: Legend, top: float, width: float, theme: Theme) -> tuple[list[Element], float]:
    """Return the legend's elements and the y of its foot. Entries follow their heading like words."""
    drawn, y = [], top
    for heading, entries in legend.items():
        if not entries:
            continue
        y += _ROW
        drawn.append(text(heading.upper(), 0, y, **type_style(9, theme.dim, "bold", 0.14)))
        x: float = _HEADING_WIDTH
        stop = _column_width(entries, width - _HEADING_WIDTH) if heading == "Polities" else 1
        for words, icon, icon_width in entries:
            x = _HEADING_WIDTH + ceil(round((x - _HEADING_WIDTH) / stop, 3)) * stop
            indent = icon_width + _ICON_GAP if icon else 0
            if x > _HEADING_WIDTH and x + indent + text_width(words, _SIZE) > width:
                x, y = _HEADING_WIDTH, y + _ROW
            if icon:
                drawn.append(
                    group(icon, transform=f"translate({number(x + icon_width / 2)} {number(y - 3.6)})")
                )
            lines = wrap_text(words, width - _HEADING_WIDTH - indent, _SIZE) or [""]
            drawn += [text(each, x + indent, y + row * _ROW) for row, each in enumerate(lines)]
            x, y = x + indent + text_width(lines[-1], _SIZE) + _ENTRY_GAP, y + (len(lines) - 1) * _ROW
        y += _SECTION_GAP
    return [group(drawn, **type_style(_SIZE, theme.soft), text_anchor="start")], y


def _column_width(entries: list[LegendEntry], width: float) -> float:
    """Return the width of the columns for a long list. An entry too wide for one takes several."""
    widest = max(entry.width + _ICON_GAP + text_width(entry.words, _SIZE) + _ENTRY_GAP for entry in entries)
    return min(widest, width / 3) if len(entries) > 3 else 1


def _symbol_entries(symbols: dict[str, Symbol], marks: Collection[str], theme: Theme) -> list[LegendEntry]:
    return [
        LegendEntry(symbol.meaning, _icon(name, symbol, theme))
        for name, symbol in symbols.items()
        if name in marks
    ]


def _icon(name: str, symbol: Symbol, theme: Theme) -> list[Element]:
    # A zone's arcs would be hairlines at this size, so they are drawn afresh.
    arcs = "M-2.5-6A6.5 6.5 0 0 0-5 4.2M2.5-6A6.5 6.5 0 0 1 5 4.2"
    if name == "amber-zone":
        return [line(arcs, theme.amber, 1.4, stroke_dasharray="2.9 1.7")]
    if name == "red-zone":
        return [line(arcs, theme.red, 2.2)]
    # Alone, a capital's ring would pass for a dry world in grey.
    inside = [path(circle_steps(0, 0, 3.8), fill=theme.soft)] if name == "capital" else []
    return [group([use(name, 0, 0)], transform=f"scale({symbol.in_legend})"), *inside]


def star_entries(marks: Collection[str], theme: Theme) -> list[LegendEntry]:
    def dot(radius: float, colour: str) -> list[Element]:
        return [path(circle_steps(0, 0, radius), fill=colour, stroke=theme.outline, stroke_width=0.6)]

    classes = [
        LegendEntry(_CLASS_NAMES.get(name, name), dot(3.6, colour), 6)
        for name, colour in theme.stars.items()
        if f"class-{name}" in marks
    ]
    sizes = [
        LegendEntry(name.replace("-", " ").capitalize(), dot(radius * 1.3, theme.dim), radius * 2.6)
        for name, radius in SIZES.items()
        if f"size-{name}" in marks
    ]
    return [*classes, *(sizes if len(sizes) > 1 else ()), *_symbol_entries(STAR_SYMBOLS, marks, theme)]
