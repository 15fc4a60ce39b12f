"""A world's hex map as SVG: on a sheet with its title and legend, or bare, for a virtual table."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from exporters.dossier.figures import celsius
from exporters.dossier.places import kind_name
from exporters.fonts.metrics import fit_text, line_box
from exporters.maps.elements import (
    Element,
    document,
    group,
    halo,
    layer,
    line,
    path,
    rectangle,
    text,
    type_style,
    use,
)
from exporters.maps.geometry import Box
from exporters.maps.themes import Theme, load_theme
from exporters.reuse import remembered
from exporters.surfaces import ground, net, symbols
from exporters.surfaces.legend import legend, settlement_list
from exporters.surfaces.lettering import FittedName, Mark, lay_out, line_pitch
from exporters.surfaces.net import HEX, NET, ROW
from exporters.surfaces.palette import palette
from pipeline.model.geodesic import NET_HEIGHT, NET_WIDTH
from pipeline.model.places import Place
from pipeline.model.surface import Surface
from pipeline.model.system import System

UNITS_TO_A_PIXEL = 3
# The net with a margin of whole hexes, so that a virtual table's grid lies on ours.
TABLETOP = Box(-5 * HEX // 2, -2 * ROW - 32, NET.width + 5 * HEX, NET.height + 4 * ROW + 64)

_MARGIN, _HEADING = 190, 440
_TITLE_WIDTH = 3000
_HALO_EMS = 0.25


@remembered
def map_of(system: System, place: Place, theme: str) -> bytes:
    """Return the `world_map` of a place whose surface the system holds."""
    return world_map(system, place, system.surface_of(place.id), theme)


def world_map(system: System, place: Place, surface: Surface, theme: str) -> bytes:
    """Return the map with its title, scale, legend and list of settlements."""
    colours = load_theme(theme)
    marks, labels = lay_out(surface)
    key = legend(surface, theme, {mark.symbol for mark in marks}, int(NET.height) + 150)
    listed = settlement_list(surface, theme, key.bottom)
    page = Box(-_MARGIN, -_HEADING, NET.width + 2 * _MARGIN, listed.bottom + _HEADING + 100)
    frame = rectangle(page.grown(-44), fill="none", stroke=colours.rule, stroke_width=4)
    layers = [
        *_layers(surface, theme, page, marks, labels),
        layer("title", [frame, *_title(system, place, surface, colours), *_scale(surface, colours)]),
        layer("rulers", _rulers(colours.dim)),
        layer("legend", key.elements),
        layer("settlement-list", listed.elements),
    ]
    title = f"Map of {place.title(system.title)}"
    return document(title, page, _definitions(surface, theme, marks), layers, UNITS_TO_A_PIXEL)


def tabletop_map(title: str, surface: Surface, theme: str) -> bytes:
    """Return the net alone, which fills the box `TABLETOP`."""
    marks, labels = lay_out(surface)
    layers = _layers(surface, theme, TABLETOP, marks, labels)
    return document(title, TABLETOP, _definitions(surface, theme, marks), layers, UNITS_TO_A_PIXEL)


def _definitions(surface: Surface, theme: str, marks: Sequence[Mark]) -> list[Element]:
    style, accent = palette().themes[theme], load_theme(theme).accent
    used = sorted({mark.symbol for mark in marks})
    return [
        *ground.shared_definitions(surface, theme),
        *(symbols.definition(each, style, accent) for each in used),
    ]


def _layers(
    surface: Surface, theme: str, page: Box, marks: Sequence[Mark], labels: Sequence[FittedName]
) -> list[Element]:
    colours, style = load_theme(theme), palette().themes[theme]
    # The paper is laid over the ground with the net cut out of it, which renders much sooner than a clip.
    left, top, width, height = page.grown(HEX)
    sheet = f"M{left} {top}h{width}v{height}h{-width}z{net.edge_steps()}"
    paper = [path(sheet, fill=colours.paper, fill_rule="evenodd"), line(net.edge_steps(), colours.rule, 5)]
    contents = {
        "sea": ground.draw_sea(surface, theme),
        "land": ground.draw_land(surface, theme),
        "craters": ground.draw_craters(surface, style),
        "rivers": ground.draw_rivers(surface, theme),
        "grid": ground.draw_grid(style),
        "night": ground.draw_night(surface, style),
        "nations": ground.draw_nations(surface, style),
        "coasts": ground.draw_coast(surface, style),
        "roads": ground.draw_works(surface, style),
        "paper": paper,
        "settlements": [use(*mark) for mark in marks],
        "names": _names(labels, theme),
    }
    return [layer(name, elements) for name, elements in contents.items() if elements]


def _names(labels: Sequence[FittedName], theme: str) -> list[Element]:
    style = palette().themes[theme]
    inks = {
        "land": style.ink,
        "water": style.water_ink,
        "capital": load_theme(theme).accent,
        "hex": style.ink,
    }
    by_type = defaultdict(list)
    for lines, box, type_ in labels:
        # Letter spacing follows the last letter too, which would push a centred name to the left.
        x, y = box.left + (box.width + type_.spacing * type_.size) / 2, box.top + line_box(type_.size)[0]
        for row, words in enumerate(lines):
            by_type[type_].append(text(words, round(x), round(y + row * line_pitch(type_))))
    return [
        group(
            texts,
            **type_style(size, inks[ink], face, spacing),
            **halo(style.halo, _HALO_EMS * min(size, 40)),
            stroke_opacity=0.4 if ink == "hex" else 0.88,
            fill_opacity=0.75 if ink == "hex" else None,
        )
        for (size, face, spacing, ink), texts in by_type.items()
    ]


def _title(system: System, place: Place, surface: Surface, colours: Theme) -> list[Element]:
    facts = (
        place.uwp,
        system.address + ("" if place.main else f"/{place.id}"),
        kind_name(place) + ("" if place.main else f" in the system of {system.title}"),
        f"{surface.diameter_km:,} km across",
        f"{celsius(min(surface.kelvin))} to {celsius(max(surface.kelvin))}",
        "one face always to its sun" if surface.locked else None,
        "hidden from the players" if system.hidden or place.hidden else None,
    )
    name = fit_text(place.title(system.title), _TITLE_WIDTH, (136,), 50, "bold")
    about = fit_text(" · ".join(filter(None, facts)), _TITLE_WIDTH, (46,), 28)
    lines = [
        text("".join(name.lines), 0, -240, **type_style(name.size, colours.ink, "bold")),
        text("".join(about.lines), 0, -155, **type_style(about.size, colours.soft)),
    ]
    return [group(lines, text_anchor="start")]


def scale_km(hex_km: float) -> int:
    """Return the longest round distance that spans no more than 16 hexes."""
    rounds = [figure * 10**power for power in range(7) for figure in (1, 2, 5)]
    return max((km for km in rounds if km <= 16 * hex_km), default=1)


def _scale(surface: Surface, colours: Theme) -> list[Element]:
    hex_km = net.hex_km(surface)
    km = scale_km(hex_km)
    length, right = round(km * HEX / hex_km), NET.width
    left, fifth = right - length, length / 5
    dark = "".join(f"M{left + step * fifth:.0f} -250h{fifth:.0f}v18h{-fifth:.0f}z" for step in (0, 2, 4))
    captions = [
        text(f"{km:,} km", right, -272),
        text(f"A hex is {hex_km:,} km across. Its number is its column, then its row.", right, -155),
    ]
    return [
        path(dark, fill=colours.ink),
        line(f"M{left} -250h{length}v18h{-length}z", colours.ink, 3),
        group(captions, text_anchor="end", **type_style(38, colours.soft)),
    ]


@cache
def _rulers(colour: str) -> list[Element]:
    """Number the columns and rows. A column zigzags, so its tick is halfway between its two rows of hexes."""
    ticks, numbers = [], []
    for column in range(1, NET_WIDTH // 2 + 1):
        x, length = (column - 1) * HEX + HEX // 4, 10 if column % 5 else 22
        ticks.append(f"M{x} -34v{-length}M{x} {NET.height + 34}v{length}")
        numbers += [] if column % 5 else [text(f"{column:02}", x, -68)]
    for row in range(1, NET_HEIGHT + 2):
        y, length = (row - 1) * ROW, 10 if row % 5 else 22
        ticks.append(f"M-34 {y}h{-length}M{NET.width + 34} {y}h{length}")
        numbers += [] if row % 5 else [text(f"{row:02}", x, y + 11) for x in (-86, NET.width + 86)]
    return [line("".join(ticks), colour, 3), group(numbers, **type_style(31, colour))]
