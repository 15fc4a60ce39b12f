"""One map of a whole region: its polities, capitals and trunk routes, over a dot for each system.

Sectors are loaded one at a time, and only a few short paths are kept of each.
"""

from collections import defaultdict
from collections.abc import Iterable
from math import sqrt

from msgspec import Struct

from exporters.dossier.figures import counted
from exporters.maps.colours import polity_colour, star_class
from exporters.maps.elements import (
    Element,
    circle_steps,
    group,
    halo,
    layer,
    line,
    markup,
    number,
    path,
    rectangle,
    tag,
)
from exporters.maps.frame import Frame, framed
from exporters.maps.geometry import COLUMN, PARSEC, SECTOR_HEIGHT, SECTOR_WIDTH, Box, Point, centre
from exporters.maps.legend import Entry, Sections, polity_entries, route_entries, star_entries
from exporters.maps.outlines import coarse_steps, relative_steps, soft_steps, trace
from exporters.maps.overview_names import Gazetteer
from exporters.maps.routes import STROKES, stroke_of
from exporters.maps.themes import Theme, load_theme
from exporters.options import Options
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Region, Sector

_WIDEST, _SMALLEST_SECTOR = 1500, 400  # in pixels: the map grows past the first to keep to the second
_LARGEST_SECTOR = 860
_GAP = 0.12  # of a sector, for any number of columns or rows that hold none
_CLOSE_SCALE = 6  # at this many units to a pixel or fewer, there is room for the shape of hexes
_POLITIES_IN_LEGEND = 80
_LAYERS = ("charted", "borders", "subsector-grid", "routes", "systems", "grid", "capitals", "captions")
# A sector as a rectangle, whose sides run between its hexes and its neighbours'.
_SECTOR = Box(-COLUMN / 2, -PARSEC / 4, SECTOR_WIDTH, SECTOR_HEIGHT)


class _Sheet(Struct, frozen=True):
    theme: Theme
    scale: float  # units to a pixel
    stars: bool
    marks: set[str]


def overview_map(region: Region, options: Options) -> bytes:
    columns = _closed_up(x for x, _ in region.slugs)
    rows = _closed_up(y for _, y in region.slugs)
    across, down = max(columns.values()) + 1, max(rows.values()) + 1
    pixels = min(_LARGEST_SECTOR, max(_SMALLEST_SECTOR, _WIDEST / max(across, down)))
    sheet = _Sheet(load_theme(options.theme), round(SECTOR_WIDTH / pixels, 2), options.view == "stars", set())
    field = Box(_SECTOR.left, _SECTOR.top, across * SECTOR_WIDTH, down * SECTOR_HEIGHT)
    gazetteer = Gazetteer(field, sheet.scale, sheet.theme)
    drawn: dict[str, list[bytes]] = {name: [] for name in _LAYERS}
    drawn["charted"].append(markup(rectangle(field, fill=sheet.theme.paper)))
    systems = 0
    for sector in region.sectors():
        corner = columns[sector.at[0]] * SECTOR_WIDTH, rows[sector.at[1]] * SECTOR_HEIGHT
        moved = f"translate({number(corner[0])} {number(corner[1])})"
        for name, elements in _sector_layers(sector, sheet).items():
            clipped = f"url(#{_edge_name(sector)})" if name in ("borders", "routes") else None
            drawn[name].append(markup(group(elements, transform=moved, clip_path=clipped)))
        gazetteer.add_sector(sector, _moved(_SECTOR, corner), corner, named=len(region.slugs) > 1)
        if not sheet.stars:
            gazetteer.add_polities(sector, corner)
        systems += len(sector.systems)

    drawn["capitals"] = [markup(_capitals(gazetteer.capital_points(), sheet.scale, sheet.theme))]
    drawn["captions"] = [markup(caption) for caption in gazetteer.captions() if caption]
    count = len(region.slugs)
    subtitle = f"{counted(count, 'sector')} · {counted(systems, 'system')}"
    frame = Frame(region.name, subtitle, field, sheet.scale, _legend(gazetteer, sheet))
    return _assembled(frame, sheet, drawn)


def _assembled(frame: Frame, sheet: _Sheet, drawn: dict[str, list[bytes]]) -> bytes:
    """Draw the page with a slot in each layer, then fill those: markup is far smaller than elements."""
    slot = tag("slot", [])
    styles = {
        "captions": halo(sheet.theme.field, 2.6 * sheet.scale) | {"stroke_opacity": 0.7},
        "routes": {"stroke_opacity": 0.85},
        "systems": {"stroke_opacity": 1 if sheet.stars else 0.5},
    }
    layers = [layer(name, [slot], **styles.get(name, {})) for name in drawn]
    page = framed(frame, sheet.theme, [], layers)
    pieces = zip(page.split(markup(slot)), [*drawn.values(), []], strict=True)
    return b"".join([piece for before, contents in pieces for piece in (before, *contents)])


def _closed_up(coordinates: Iterable[int]) -> dict[int, float]:
    """Where each column or row of sectors goes. One empty one is kept; more shrink to a narrow gap."""
    positions: dict[int, float] = {}
    last = None
    for at in sorted(set(coordinates)):
        positions[at] = 0 if last is None else positions[last] + (at - last if at - last <= 2 else 1 + _GAP)
        last = at
    return positions


def _moved(box: Box, by: Point) -> Box:
    return box._replace(left=box.left + by[0], top=box.top + by[1])


def _sector_layers(sector: Sector, sheet: _Sheet) -> dict[str, list[Element]]:
    theme, scale = sheet.theme, sheet.scale
    origin = hexes.position_at(sector.at, 1, 1)
    width, height = SECTOR_WIDTH / 4, SECTOR_HEIGHT / 4
    subsectors = "".join(
        f"M{number(_SECTOR.left + at % 4 * width)} {number(_SECTOR.top + at // 4 * height)}"
        f"h{number(width)}v{number(height)}h-{number(width)}z"
        for at in map(hexes.LETTERS.index, sector.charted)
    )
    edge = path(subsectors) if 0 < len(sector.charted) < len(hexes.LETTERS) else rectangle(_SECTOR)
    layers = {
        "charted": [tag("clipPath", [edge], id=_edge_name(sector)), group([edge], fill=theme.field)],
        "subsector-grid": [line(subsectors, theme.grid, 0.7 * scale)] if subsectors else [],
        "systems": _systems(sector, origin, sheet),
        "grid": [rectangle(_SECTOR, fill="none", stroke=theme.dim, stroke_width=1.2 * scale)],
    }
    if not sheet.stars:
        layers |= {"borders": _borders(sector, origin, sheet), "routes": _routes(sector, origin, sheet)}
    return layers


def _edge_name(sector: Sector) -> str:
    return f"edge_{sector.at[0]}_{sector.at[1]}"


def _borders(sector: Sector, origin: Position, sheet: _Sheet) -> list[Element]:
    drawn = []
    outline = soft_steps if sheet.scale <= _CLOSE_SCALE else coarse_steps
    for polity in sector.polities:
        if polity.hexes:
            colour = polity_colour(polity, sheet.theme)
            steps = outline(trace(polity.hexes + polity.beyond, origin), 1.1 * sheet.scale)
            tint = sheet.theme.polity_tint + 0.7 * sheet.theme.polity_band
            drawn.append(
                path(steps, fill=colour, fill_opacity=tint, stroke=colour, stroke_width=1.1 * sheet.scale)
            )
    return drawn


def _routes(sector: Sector, origin: Position, sheet: _Sheet) -> list[Element]:
    """Trade only, unless there is room for the rest or nothing else to show."""
    trade = [route for route in sector.routes if stroke_of(route).startswith("trade")]
    steps = defaultdict(list)
    for route in sector.routes if sheet.scale <= _CLOSE_SCALE else trade:
        start, end = _whole(route.start, origin), _whole(route.end, origin)
        steps[stroke_of(route)].append(f"M{start[0]} {start[1]}l{relative_steps([start, end])}")
    sheet.marks.update(steps)
    return [
        stroke.draw("".join(steps[name]), sheet.theme, 1.4 * sqrt(sheet.scale))
        for name, stroke in STROKES.items()
        if name in steps
    ]


def _systems(sector: Sector, origin: Position, sheet: _Sheet) -> list[Element]:
    """Each dot is a stroke of next to no length with round ends, the shortest way to write one."""
    points = defaultdict(list)
    for system in sector.systems:
        kind = "system"
        if sheet.stars:
            kind = star_class(system.stars[0]) if system.stars else "unknown"
        points[kind].append(_whole(system.place, origin))
    sheet.marks.update(f"class-{kind}" for kind in points)
    drawn = []
    for kind, dots in sorted(points.items()):
        moves = [
            f"m{relative_steps([*pair])}h1"
            for pair in zip([(0, 0), *((x + 1, y) for x, y in dots)], dots, strict=False)
        ]
        steps, width = "".join(moves), (19 if sheet.stars else 8.5) * sqrt(sheet.scale)
        if sheet.stars and sheet.theme.outline:
            drawn.append(line(steps, sheet.theme.outline, width + sheet.scale, stroke_linecap="round"))
        drawn.append(
            line(steps, sheet.theme.stars.get(kind, sheet.theme.soft), width, stroke_linecap="round")
        )
    return drawn


def _whole(position: Position, origin: Position) -> tuple[int, int]:
    x, y = centre(position, origin)
    return round(x), round(y)


def _capitals(points: list[Point], scale: float, theme: Theme) -> Element:
    rings = "".join(circle_steps(x, y, 3.8 * scale) for x, y in points)
    dots = "".join(circle_steps(x, y, 1.9 * scale) for x, y in points)
    ring = path(rings, fill=theme.field, stroke=theme.accent, stroke_width=scale)
    return group([ring, path(dots, fill=theme.accent)] if points else [])


def _legend(gazetteer: Gazetteer, sheet: _Sheet) -> Sections:
    theme, worlds = sheet.theme, []
    if "class-system" in sheet.marks:
        worlds.append(Entry("System", [path(circle_steps(0, 0, 2), fill=theme.soft)], 6))
    if gazetteer.capital_points():
        worlds.append(Entry("Capital", [_capitals([(0, 0)], 1.2, theme)]))
    polities = gazetteer.polities()
    return {
        "Worlds": worlds,
        "Routes": route_entries(sheet.marks, theme),
        "Stars": star_entries(sheet.marks, theme),
        "Polities": polity_entries(polities, theme) if len(polities) <= _POLITIES_IN_LEGEND else [],
    }
