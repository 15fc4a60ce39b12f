"""The table of layers. A new layer is one function and one row."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec import Struct

from exporters.maps import (
    borders,
    captions,
    contested,
    globes,
    routes,
    secrets,
    stars,
    symbols,
    track,
    worlds,
    zones,
)
from exporters.maps.drawn import Drawn, combined
from exporters.maps.elements import Element, clip_path, layer
from exporters.maps.legend import Legend, map_legend
from exporters.maps.scene import Scene
from exporters.options import Options

_WORLDS, _STARS, _GLOBES = ("worlds",), ("stars",), ("globes",)
_ALL, _POLITICAL = _WORLDS + _STARS + _GLOBES, _WORLDS + _GLOBES


class Layer(Struct, frozen=True):
    name: str  # the id of its group
    draw: Callable[[Scene], Drawn]
    views: tuple[str, ...]
    by_hex: bool = False  # it draws each hex on its own, so a sector's is its subsectors' put together
    clipped: bool = False  # it runs on past the edge of the map
    option: str | None = None  # drawn only if this option is set
    secret: bool = False  # it marks what the players cannot see, and is left out if there is nothing to mark
    optional: bool = False  # it too is left out if it draws nothing


# From the bottom up.
LAYERS = (
    Layer("grid", borders.draw_grid, _ALL),
    Layer("subsector-grid", borders.draw_subsector_grid, _ALL),
    Layer("borders", borders.draw_borders, _POLITICAL, clipped=True),
    Layer("contested", contested.draw_contested, _POLITICAL, by_hex=True, optional=True),
    Layer("hidden-borders", secrets.draw_hidden_borders, _POLITICAL, clipped=True, secret=True),
    Layer("hidden-systems", secrets.draw_hidden_systems, _ALL, by_hex=True, secret=True),
    Layer("hidden-routes", secrets.draw_hidden_routes, _POLITICAL, clipped=True, secret=True),
    Layer("jump-links", routes.draw_jump_links, _ALL, clipped=True, option="jump_links"),
    Layer("routes", routes.draw_routes, _POLITICAL, clipped=True),
    Layer("voyage", track.draw_track, _ALL, clipped=True, optional=True),
    Layer("zones", zones.draw_zones, _POLITICAL, by_hex=True),
    Layer("worlds", worlds.draw_worlds, _WORLDS, by_hex=True),
    Layer("worlds", globes.draw_globes, _GLOBES, by_hex=True),
    Layer("bases", worlds.draw_bases, _WORLDS, by_hex=True),
    Layer("stars", stars.draw_star_dots, _WORLDS, by_hex=True),
    Layer("stars", stars.draw_large_stars, _STARS, by_hex=True),
    Layer("hex-numbers", worlds.draw_numbers, _ALL, by_hex=True),
    Layer("ports", worlds.draw_ports, _WORLDS, by_hex=True),
    Layer("uwps", worlds.draw_profiles, _WORLDS, by_hex=True),
    Layer("allegiances", worlds.draw_allegiances, _WORLDS, by_hex=True),
    Layer("names", worlds.draw_names, _POLITICAL, by_hex=True),
    Layer("names", stars.draw_designations, _STARS, by_hex=True),
    Layer("captions", captions.draw_captions, _ALL),
)


class DrawnMap(NamedTuple):
    definitions: list[Element]
    layers: list[Element]
    legend: Legend


def layers_for(options: Options) -> list[Layer]:
    """Return the rows of the layers that a map with these options has, from the bottom up."""
    return [
        row
        for row in LAYERS
        if options.view in row.views and (row.option is None or getattr(options, row.option))
    ]


def draw_hexes(scene: Scene) -> dict[str, Drawn]:
    """Return the layers that draw each hex on its own, by name."""
    return {row.name: row.draw(scene) for row in layers_for(scene.options) if row.by_hex}


def draw_map(
    scene: Scene, edge: list[Element], clip: str = "edge", hexes: Sequence[dict[str, Drawn]] = ()
) -> DrawnMap:
    """Draw every layer. Borders and routes are cut off at the shapes of `edge`, whose id is `clip`.

    A sector and its subsectors show the same hexes. To draw them only once, pass as `hexes` what
    `draw_hexes` gave for each subsector of the scene.
    """
    hexes = hexes or [draw_hexes(scene)]
    layers, contents = [], []
    for row in layers_for(scene.options):
        drawn = combined([each[row.name] for each in hexes]) if row.by_hex else row.draw(scene)
        if (row.secret or row.optional) and not drawn.elements:
            continue
        contents.append(drawn)
        layers.append(layer(row.name, drawn.elements, clip_path=f"url(#{clip})" if row.clipped else None))
    _, marks, notes = combined(contents)
    definitions = [clip_path(clip, edge), *symbols.definitions(marks, scene.theme)]
    if scene.options.view == "stars":
        definitions += stars.glow_definitions(marks, scene.theme)
    if scene.options.view == "globes":
        definitions += globes.globe_definitions()
    polities = [polity for polity, _ in (*scene.territories, *scene.hidden_territories)]
    styled = routes.styled_strokes(chain.from_iterable(scene.routes.values()), scene.theme)
    return DrawnMap(definitions, layers, map_legend(marks, scene.theme, polities, notes, styled, scene.areas))
