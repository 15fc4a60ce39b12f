"""Framed maps of a sector, a subsector, and the space round one hex. Each is returned as an SVG file."""

from collections.abc import Iterator, Mapping

from exporters.dossier.figures import counted
from exporters.maps.drawn import Drawn
from exporters.maps.elements import Element, group, layer, line, path, rectangle, text, type_style
from exporters.maps.frame import Frame, Neighbour, dated, framed
from exporters.maps.geometry import RADIUS, Box, bounds
from exporters.maps.layers import draw_hexes, draw_map
from exporters.maps.outlines import sharp_steps, trace
from exporters.maps.scene import Scene, sector_scene
from exporters.options import Options
from exporters.reuse import as_maps_read, remembered
from pipeline import hexes
from pipeline.hexes import SUBSECTOR_COLUMNS, SUBSECTOR_ROWS, Position
from pipeline.model.chart import Chart, Sector

# How far borders and routes run on past the hexes. A polity's hexes are known for only one ring further.
_OVERRUN = 16
_SECTOR_PIXELS = 1250  # the longest that the field of a sector map is wide
_NARROWEST_FIELD = 560
_STEPS = {
    "coreward": (0, -SUBSECTOR_ROWS), "rimward": (0, SUBSECTOR_ROWS),
    "spinward": (-SUBSECTOR_COLUMNS, 0), "trailing": (SUBSECTOR_COLUMNS, 0),
}  # fmt: skip


def sector_and_subsector_maps(sector: Sector, options: Options) -> Mapping[str | None, bytes]:
    """Return the sector's map, under None, then each charted subsector's under its letter.

    The sector's map shows the smallest rectangle of subsectors that holds all the charted ones.
    """
    return dict(_sheets(as_maps_read(sector, options), options))


@remembered
def _sheets(sector: Sector, options: Options) -> list[tuple[str | None, bytes]]:
    scene = sector_scene(sector, options, weight=1.5 if len(sector.charted) > 4 else 1)
    drawn = {letter: draw_hexes(subsector) for letter, subsector in scene.subsectors.items()}
    maps: dict[str | None, bytes] = {None: _sector_sheet(sector, scene, list(drawn.values()))}
    for letter in sector.charted:
        maps[letter] = subsector_sheet(sector, letter, scene.subsectors[letter], drawn[letter])
    return list(maps.items())


def jump_map(chart: Chart, centre: Position, jump: int, options: Options) -> bytes:
    """Return a map of the hexes within `jump` parsecs of `centre`, which is picked out."""
    scene = Scene(chart, sorted(hexes.within(centre, jump)), (centre[0] & ~1, centre[1]), options)
    edge = path(sharp_steps(trace(scene.positions, scene.origin), -_OVERRUN / 2))
    definitions, layers, legend = draw_map(scene, [edge])
    ring = centre_brackets(centre, scene)
    layers.insert([each["id"] for each in layers].index("stars"), layer("centre", [ring]))
    field = scene.box.grown(_OVERRUN)
    scale = round(max(0.8, field.width / _SECTOR_PIXELS), 2)
    spare = max(0, _NARROWEST_FIELD * scale - field.width)
    field = Box(field.left - spare / 2, field.top, field.width + spare, field.height)
    ground = rectangle(field, fill=scene.theme.paper), group([edge], fill=scene.theme.field)
    layers.insert(0, layer("charted", [*ground]))
    system = chart.by_place.get(centre)
    subtitle = f"Jump-{jump} map from {hexes.address(centre)} · {counted(len(scene.systems), 'system')}"
    frame = Frame(system.title if system else hexes.label(centre), subtitle, field, scale, legend)
    return framed(frame, scene.theme, definitions, layers)


def centre_brackets(centre: Position, scene: Scene) -> Element:
    """Return brackets at the corners of a hex. A whole outline would pass for a border."""
    dashes = {"stroke_dasharray": f"20 {RADIUS - 20:.2f}", "stroke_dashoffset": 10}
    return line(sharp_steps(trace([centre], scene.origin)), scene.theme.ink, 3, **dashes)


def _sector_sheet(sector: Sector, scene: Scene, drawn_hexes: list[dict[str, Drawn]]) -> bytes:
    field = scene.box.grown(_OVERRUN)
    spanned = _spanned("".join(scene.subsectors))
    whole = len(spanned) == len(scene.subsectors)
    edge = [field] if whole else [part.box.grown(_OVERRUN) for part in scene.subsectors.values()]
    definitions, layers, legend = draw_map(scene, [rectangle(box) for box in edge], hexes=drawn_hexes)
    if not whole:
        layers.append(
            layer(
                "uncharted",
                [_uncharted(sector, each, scene) for each in spanned if each not in scene.subsectors],
            )
        )
    partial = len(scene.subsectors) < len(hexes.LETTERS)
    frame = Frame(
        dated(sector.name, sector),
        f"Sector {sector.at[0]},{sector.at[1]} · {counted(len(scene.systems), 'system')}",
        field,
        round(max(1, field.width / _SECTOR_PIXELS, field.height / _SECTOR_PIXELS / 1.5), 2),
        legend,
        tuple(_neighbours(sector, spanned, scene)),
        sector.charted if partial else "",
    )
    return framed(frame, scene.theme, definitions, layers)


def subsector_sheet(sector: Sector, letter: str, scene: Scene, drawn_hexes: dict[str, Drawn]) -> bytes:
    """Return a subsector's map. `drawn_hexes` is what `draw_hexes` gave for its scene."""
    field = scene.box.grown(_OVERRUN)
    definitions, layers, legend = draw_map(scene, [rectangle(field)], hexes=[drawn_hexes])
    frame = Frame(
        dated(sector.subsector_name(letter), sector),
        f"Subsector {letter} of {sector.name} · {counted(len(scene.systems), 'system')}",
        field,
        1,
        legend,
        tuple(_neighbours(sector, letter, scene)),
        letter,
    )
    return framed(frame, scene.theme, definitions, layers)


def _spanned(letters: str) -> str:
    """Return the letters of the smallest rectangle of subsectors that holds these."""
    rows, columns = zip(*(divmod(hexes.LETTERS.index(letter), 4) for letter in letters), strict=True)
    return "".join(
        hexes.LETTERS[4 * row + column]
        for row in range(min(rows), max(rows) + 1)
        for column in range(min(columns), max(columns) + 1)
    )


def _subsector_box(sector: Sector, letter: str, scene: Scene) -> Box:
    left, top = hexes.subsector_origin(sector.at, letter)
    return bounds([(left, top), (left + SUBSECTOR_COLUMNS - 1, top + SUBSECTOR_ROWS - 1)], scene.origin)


def _uncharted(sector: Sector, letter: str, scene: Scene) -> Element:
    box = _subsector_box(sector, letter, scene)
    style = type_style(30, scene.theme.dim, "italic", 0.05)
    return text(f"{letter} · Uncharted", box.left + box.width / 2, box.top + box.height / 2, **style)


def _neighbours(sector: Sector, letters: str, scene: Scene) -> Iterator[Neighbour]:
    """Yield the named subsectors that touch the lettered ones from outside."""
    for letter in letters:
        left, top = hexes.subsector_origin(sector.at, letter)
        box = _subsector_box(sector, letter, scene)
        for direction, (across, down) in _STEPS.items():
            at, beside = hexes.subsector_of((left + across, top + down))
            if at != sector.at:
                name = sector.neighbours.get(hexes.subsector_address((at, beside)))
            else:
                name = None if beside in letters else sector.subsectors.get(beside)
            if name:
                start, length = (box.left, box.width) if down else (box.top, box.height)
                yield Neighbour(direction, name, start + length / 2, length - 2 * _OVERRUN)
