"""The frame round a map: paper, title, directions, neighbours, scale and legend.

It is laid out in pixels from the field's top left corner, then scaled to the map.
"""

from typing import NamedTuple

from msgspec import Struct

from exporters.dossier.figures import counted
from exporters.fonts.metrics import CAP_HEIGHT, fit_text
from exporters.maps.elements import Element, document, group, layer, line, number, rectangle, text, type_style
from exporters.maps.geometry import PARSEC, Box
from exporters.maps.legend import Legend, draw_legend
from exporters.maps.themes import Theme
from pipeline.hexes import LETTERS
from pipeline.model.chart import Chart

DIRECTIONS = ("coreward", "trailing", "rimward", "spinward")

_MARGIN, _HEADER, _FOOT = 50, 122, 26
_SCALE_LENGTH = 130  # at most
_SCALE_PARSECS = (1, 2, 3, 4, 5, 10, 20, 30, 40, 50, 100, 200, 500, 1000, 2000, 5000)
_LOCATOR_CELL = 10, 13


class Neighbour(NamedTuple):
    direction: str
    name: str
    middle: float  # along that side, in the map's coordinates
    length: float


class Frame(Struct, frozen=True):
    title: str
    subtitle: str
    field: Box  # the part of the map's coordinates that is shown
    scale: float  # of the map's units to a pixel
    legend: Legend
    neighbours: tuple[Neighbour, ...] = ()
    letters: str = ""  # the subsectors to pick out in a small grid of the sector


def dated(title: str, chart: Chart) -> str:
    """Return the title, with the date if the chart is of the past."""
    return f"{title}, {counted(chart.years_ago, 'year')} ago" if chart.years_ago else title


def framed(frame: Frame, theme: Theme, definitions: list[Element], layers: list[Element]) -> bytes:
    """Return an SVG file of the layers, with paper under them and the frame round them."""
    field, scale = frame.field, frame.scale
    width, height = field.width / scale, field.height / scale
    legend, bottom = draw_legend(frame.legend, height + _MARGIN - 4, width, theme)
    page = Box(
        field.left - _MARGIN * scale,
        field.top - _HEADER * scale,
        field.width + 2 * _MARGIN * scale,
        (_HEADER + bottom + _FOOT) * scale,
    )
    neat_line = Box(0, 0, width, height)
    furniture = [
        rectangle(neat_line, fill="none", stroke=theme.rule, stroke_width=0.7),
        rectangle(
            neat_line.grown(3.5), fill="none", stroke=theme.rule, stroke_width=1.6, stroke_linejoin="miter"
        ),
        *_heading(frame, width, theme),
        *_margins(frame, width, height, theme),
    ]
    moved = f"translate({number(field.left)} {number(field.top)})scale({scale:g})"
    paper = layer(
        "paper", [rectangle(page.grown(scale), fill=theme.paper), rectangle(field, fill=theme.field)]
    )
    above = layer("frame", furniture, transform=moved), layer("legend", legend, transform=moved)
    return document(frame.title, page, definitions, [paper, *layers, *above], scale)


def _heading(frame: Frame, width: float, theme: Theme) -> list[Element]:
    locator_width = 4 * _LOCATOR_CELL[0] + 22 if frame.letters else 0
    room = width - locator_width - _SCALE_LENGTH - 30
    (title,), size, _ = fit_text(frame.title.upper(), room, (32,), 13, "bold", 0.08)
    (subtitle,), small, _ = fit_text(frame.subtitle, room, (13,), 9)
    return [
        text(title, -2, -69, **type_style(size, theme.ink, "bold", 0.08), text_anchor="start"),
        text(subtitle, -1, -45, **type_style(small, theme.soft), text_anchor="start"),
        *_scale_bar(width - locator_width, -48, PARSEC / frame.scale, theme),
        *_locator(frame.letters, width, -44, theme),
    ]


def _scale_bar(right: float, y: float, parsec: float, theme: Theme) -> list[Element]:
    parsecs = max((each for each in _SCALE_PARSECS if each * parsec <= _SCALE_LENGTH), default=1)
    length, parts = parsecs * parsec, int(str(parsecs)[0]) if str(parsecs)[0] != "1" else min(parsecs, 5)
    left = right - length
    ticks = "".join(f"M{number(left + length * part / parts)} {y}v-3.5" for part in range(1, parts))
    words = counted(parsecs, "parsec")
    return [
        line(f"M{number(left)} {y - 6}v6H{number(right)}v-6{ticks}", theme.soft, 1),
        text(words, left + length / 2, y - 10, **type_style(10, theme.soft)),
    ]


def _locator(letters: str, right: float, bottom: float, theme: Theme) -> list[Element]:
    """Draw the sector as sixteen small boxes, with the lettered subsectors filled in."""
    width, height = _LOCATOR_CELL
    return [
        rectangle(
            Box(right + (at % 4 - 4) * width, bottom + (at // 4 - 4) * height, width, height),
            fill=theme.accent if letter in letters else theme.field,
            stroke=theme.rule,
            stroke_width=0.7,
        )
        for at, letter in enumerate(LETTERS if letters else "")
    ]


def _margins(frame: Frame, width: float, height: float, theme: Theme) -> list[Element]:
    """Draw the names of the four directions and of the neighbouring subsectors."""

    def beside(direction: str, along: float, out: float, words: str, size: float) -> Element:
        """Return text whose capitals are centred `out` from that side of the field."""
        x, y, turn = {
            "coreward": (along, -out, 0),
            "rimward": (along, height + out, 0),
            "spinward": (-out, along, -90),
            "trailing": (width + out, along, 90),
        }[direction]
        turned = f"rotate({turn} {number(x)} {number(y)})" if turn else None
        return text(words, x, y + CAP_HEIGHT * size / 2, font_size=size, transform=turned)

    names, directions = [], []
    for direction in DIRECTIONS:
        level = direction in ("coreward", "rimward")
        start, side = (frame.field.left, width) if level else (frame.field.top, height)
        here = [each for each in frame.neighbours if each.direction == direction]
        for _, name, middle, length in here:
            (words,), size, _ = fit_text(name, length / frame.scale - 16, (11.5,), 8, "italic")
            names.append(beside(direction, (middle - start) / frame.scale, 15, words, size))
        directions.append(beside(direction, side / 2, 30 if here else 17, direction.upper(), 9))
    return [
        group(names, **type_style(11.5, theme.soft, "italic")),
        group(directions, **type_style(9, theme.dim, "bold", 0.3)),
    ]
