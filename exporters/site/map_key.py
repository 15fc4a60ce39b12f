"""The maps' own legend, as a list for a page, and the layers that a reader can switch off."""

from typing import NamedTuple

from markupsafe import Markup

from exporters.maps import symbols
from exporters.maps.elements import group
from exporters.maps.layers import layers_for
from exporters.maps.legend import map_legend
from exporters.maps.routes import CALLS, STROKES
from exporters.maps.stars import SIZES
from exporters.maps.themes import load_theme
from exporters.maps.worlds import POPULOUS
from exporters.options import Options

_LAYER_NAMES = {
    "grid": "Hex grid", "subsector-grid": "Subsector grid", "hex-numbers": "Hex numbers", "uwps": "UWPs",
    "ports": "Starports", "zones": "Travel zones", "names": "World names", "captions": "Other names",
    "hidden-borders": "Hidden territory", "hidden-systems": "Bars round hexes",
    "hidden-routes": "Bars across jumps", "contested": "Contested hexes",
}  # fmt: skip


class MapKey(NamedTuple):
    definitions: Markup
    sections: dict[str, list[tuple[str, Markup]]]  # each entry's words, and its icon round 0,0


def map_key(options: Options, rare_marks: set[str]) -> MapKey:
    """Return the legend for all that a map may show. Of the marks that few maps have, only those given."""
    theme = load_theme(options.theme)
    marks = {*symbols.STAR_SYMBOLS, *(f"class-{name}" for name in theme.stars)}
    marks -= {"class-remnant", "class-nebula"}  # these have symbols
    if options.view == "stars":
        marks |= {f"size-{name}" for name in SIZES}
    else:
        marks |= {
            *symbols.SYMBOLS,
            POPULOUS,
            *CALLS,
            *(name for name in STROKES if not name.startswith("jump")),
        }
    if options.jump_links:
        marks |= {name for name in STROKES if name.startswith("jump")}
    marks |= rare_marks
    legend = map_legend(marks, theme)
    return MapKey(
        Markup(group(symbols.definitions(marks, theme)).tostring()),
        {
            heading: [(entry.words, Markup(group(entry.icon).tostring())) for entry in entries]
            for heading, entries in legend.items()
            if entries
        },
    )


def layer_names(options: Options, has_secrets: bool, has_stops: bool, has_contests: bool) -> dict[str, str]:
    is_wanted = {"voyage": has_stops, "contested": has_contests}
    return {
        row.name: _LAYER_NAMES.get(row.name) or row.name.replace("-", " ").capitalize()
        for row in layers_for(options)
        if (has_secrets or not row.secret) and is_wanted.get(row.name, True)
    }
