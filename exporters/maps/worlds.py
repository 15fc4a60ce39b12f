"""What stands in each hex: its number, the world, its symbols and its labels. `blocks` says where."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from exporters.fonts.metrics import fit_text, line_box, text_width
from exporters.hidden import public_capitals, secret_capitals
from exporters.maps import blocks, secrets
from exporters.maps.blocks import (
    arranged_bases,
    fitted_name,
    is_populous,
    shows_only_stars,
    written_name,
)
from exporters.maps.drawn import Drawn, combined, symbols_at
from exporters.maps.elements import Element, group, halo, number, text, type_style, use
from exporters.maps.geometry import DISC_Y
from exporters.maps.scene import Scene
from exporters.maps.themes import Theme
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.notation import CAPITAL_MARKS
from pipeline.model.system import System, is_aligned

POPULOUS = "populous"  # the mark that tells the legend to explain names in capitals

_SECRET_BASE_SCALE = 0.78


def disc_of(system: System) -> str:
    """Return the name of the symbol for the main world."""
    if system.digit("size") == 0:
        return "belt"
    if system.digit("hydrographics") is None:
        return "unsurveyed"
    return "water" if system.has_water else "dry"


def draw_numbers(scene: Scene) -> Drawn:
    """Draw the hex numbers. Only those among the marks for secrets have a halo, since halos render slowly."""
    struck = {position for _, held in scene.hidden_territories for position in held}
    struck.update(system.place for system, _, _ in scene.systems if system.hidden)
    numbers = [
        text(hexes.label(position), x, y + blocks.NUMBER_Y, **halo(scene.grounds[position], 3.4))
        if position in struck
        else text(hexes.label(position), x, y + blocks.NUMBER_Y)
        for position, (x, y) in scene.centres.items()
    ]
    return Drawn([group(numbers, **type_style(blocks.NUMBER_SIZE, scene.theme.dim))])


def draw_worlds(scene: Scene) -> Drawn:
    capitals, hidden_capitals = _capitals(scene), secret_capitals(scene.chart)
    spots = []
    for system, x, y in scene.systems:
        if not shows_only_stars(system):
            spots.append((disc_of(system), x, y + DISC_Y))
        if system.place in capitals:
            spots.append(("capital", x, y + DISC_Y))
        if system.has_gas_giant:
            spots.append(("gas-giant", x + blocks.GAS_GIANT[0], y + blocks.GAS_GIANT[1]))
    ringed = [(x, y + DISC_Y) for system, x, y in scene.systems if system.place in hidden_capitals]
    return combined([secrets.secret_capital_rings(ringed, 10.8, scene.theme), symbols_at(spots)])


def draw_bases(scene: Scene) -> Drawn:
    """Draw up to five bases in each hex. A secret one is smaller, and in brackets."""
    public: list[tuple[str, float, float]] = []
    secret: list[tuple[str, float, float]] = []
    for system, x, y in scene.systems:
        for symbol, is_secret, (across, down) in arranged_bases(system):
            (secret if is_secret else public).append((symbol, x + across, y + down))
    shrunk = [
        group([use(symbol, 0, 0)], transform=f"translate({number(x)} {number(y)})scale({_SECRET_BASE_SCALE})")
        for symbol, x, y in secret
    ]
    return combined(
        [
            symbols_at(public),
            Drawn(shrunk, {symbol for symbol, _, _ in secret}),
            secrets.brackets([(x, y) for _, x, y in secret], scene.theme),
        ]
    )


def draw_ports(scene: Scene) -> Drawn:
    def port(system: System, x: float, y: float) -> list[Element]:
        return [text(system.port, x, y + blocks.PORT_Y)] if system.port else []

    return _lettering(scene, port, 3.6, type_style(blocks.PORT_SIZE, scene.theme.ink, "bold"))


def draw_profiles(scene: Scene) -> Drawn:
    def profile(system: System, x: float, y: float) -> list[Element]:
        width = text_width(system.uwp, blocks.UWP_SIZE)
        shrunk = round(blocks.UWP_SIZE * blocks.UWP_WIDTH / width, 1) if width > blocks.UWP_WIDTH else None
        return [text(system.uwp, x, y + blocks.UWP_Y, font_size=shrunk)] if system.known_uwp else []

    return _lettering(scene, profile, 3.6, type_style(blocks.UWP_SIZE, scene.theme.soft))


def draw_allegiances(scene: Scene) -> Drawn:
    def allegiance(system: System, x: float, y: float) -> list[Element]:
        if not (system.allegiance and is_aligned(system.allegiance)):
            return []
        (code,), size, _ = fit_text(system.allegiance, blocks.ALLEGIANCE_WIDTH, (blocks.ALLEGIANCE_SIZE,), 5)
        shrunk = size if size < blocks.ALLEGIANCE_SIZE else None
        return [text(code, x + blocks.ALLEGIANCE[0], y + blocks.ALLEGIANCE[1], font_size=shrunk)]

    return _lettering(scene, allegiance, 3.8, type_style(blocks.ALLEGIANCE_SIZE, scene.theme.soft))


def draw_names(scene: Scene) -> Drawn:
    capitals = _capitals(scene)

    def name(system: System, x: float, y: float) -> list[Element]:
        if not (words := written_name(system)):
            return []
        colour = scene.theme.accent if system.place in capitals else None
        return name_lines(words, x, y + blocks.NAME_TOP, colour)

    any_populous = any(system.name and is_populous(system) for system, _, _ in scene.systems)
    names = _lettering(scene, name, 4.4, name_style(scene.theme))
    return Drawn(names.elements, {POPULOUS} if any_populous else set())


def _capitals(scene: Scene) -> set[Position]:
    """Return the seats of the public polities, and those of sectors and subsectors that remarks mark."""
    marked = [system.place for system, _, _ in scene.systems if {*system.remarks} & {*CAPITAL_MARKS}]
    return {*public_capitals(scene.chart), *marked}


def _lettering(
    scene: Scene,
    write: Callable[[System, float, float], list[Element]],
    clearance: float,
    style: dict[str, Any],
) -> Drawn:
    """Draw what `write` gives for each system, with a halo in the colour of the ground there."""
    by_ground = defaultdict(list)
    for system, x, y in scene.systems:
        for element in write(system, x, y):
            by_ground[scene.grounds[system.place]].append(element)
    return Drawn([group(texts, **style, **halo(ground, clearance)) for ground, texts in by_ground.items()])


def name_lines(name: str, x: float, top: float, colour: str | None = None) -> list[Element]:
    """Return a world's name in one line or two, no more than 22 units tall."""
    lines, size, _ = fitted_name(name)
    shrunk = size if size < blocks.NAME_SIZES[0] else None
    above, pitch = line_box(size)
    # One line stays centred on the same height as it shrinks.
    first = top + above + (0.5 * (blocks.NAME_SIZES[0] - size) if len(lines) == 1 else 0)
    return [
        text(words, x, first + row * pitch, font_size=shrunk, fill=colour) for row, words in enumerate(lines)
    ]


def name_style(theme: Theme) -> dict[str, Any]:
    return type_style(blocks.NAME_SIZES[0], theme.ink, "bold")
