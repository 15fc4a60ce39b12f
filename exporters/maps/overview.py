"""One map of a whole region: its polities, capitals and trunk routes, over a dot for each system.

Sectors are loaded one at a time, and only a few short paths are kept of each.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from math import sqrt

from msgspec import Struct
from msgspec.structs import replace

from exporters.dossier.figures import counted
from exporters.hidden import hidden_parts, is_hidden_route, secret_capitals
from exporters.maps import secrets
from exporters.maps.areas import draw_areas
from exporters.maps.borders import draw_territory
from exporters.maps.colours import star_class
from exporters.maps.contested import contested_from_afar
from exporters.maps.drawn import Drawn, combined
from exporters.maps.elements import (
    Element,
    circle_steps,
    clip_path,
    group,
    halo,
    layer,
    line,
    number,
    path,
    rectangle,
)
from exporters.maps.frame import Frame, dated, framed
from exporters.maps.gaps import CLEAR_OF_LETTERS, gaps_definition
from exporters.maps.geometry import COLUMN, PARSEC, SECTOR_HEIGHT, SECTOR_WIDTH, Box, Point, centre
from exporters.maps.legend import (
    Legend,
    LegendEntry,
    contested_entries,
    polity_entries,
    route_entries,
    secret_entries,
    star_entries,
    voyage_entries,
)
from exporters.maps.outlines import coarse_steps, relative_steps, soft_steps, trace
from exporters.maps.overview_names import OverviewNames
from exporters.maps.overview_routes import draw_routes, rounded_centre, route_steps
from exporters.maps.themes import Theme, load_theme
from exporters.maps.track import Track, track_from_afar
from exporters.options import Options
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.areas import areas_of
from pipeline.model.chart import Polity, Region, Sector

_WIDEST, _SMALLEST_SECTOR = 1500, 400  # in pixels: the map grows past the first to keep to the second
_LARGEST_SECTOR = 860
_GAP = 0.12  # of a sector, for any number of columns or rows that hold none
_CLOSE_SCALE = 6  # at this many units to a pixel or fewer, there is room for the shape of hexes
_LARGEST_BORDER = 5.2  # times a subsector's. Any larger, and a trim would not fit in one hex.
_POLITIES_IN_LEGEND = 80
_LAYERS = (
    "charted",
    "borders",
    "subsector-grid",
    "routes",
    "secrets",
    "systems",
    "grid",
    "capitals",
    "voyage",
    "captions",
)
# A sector as a rectangle, whose sides run between its hexes and its neighbours'.
_SECTOR = Box(-COLUMN / 2, -PARSEC / 4, SECTOR_WIDTH, SECTOR_HEIGHT)


class _Style(Struct, frozen=True):
    theme: Theme
    scale: float  # units to a pixel
    stars: bool


def overview_map(region: Region, options: Options) -> bytes:
    columns = _sector_offsets(x for x, _ in region.slugs)
    rows = _sector_offsets(y for _, y in region.slugs)
    across, down = max(columns.values()) + 1, max(rows.values()) + 1
    pixels = min(_LARGEST_SECTOR, max(_SMALLEST_SECTOR, _WIDEST / max(across, down)))
    theme = load_theme(options.theme)
    # With no worlds' labels on it, a territory can have a stronger tint.
    theme = replace(theme, polity_tint=theme.polity_tint + 0.55 * theme.polity_band)
    style = _Style(theme, round(SECTOR_WIDTH / pixels, 2), options.view == "stars")
    field = Box(_SECTOR.left, _SECTOR.top, across * SECTOR_WIDTH, down * SECTOR_HEIGHT)
    names = OverviewNames(field, style.scale, style.theme)
    drawn: dict[str, list[Element]] = {name: [] for name in _LAYERS}
    drawn["charted"].append(rectangle(field, fill=style.theme.paper))
    marks: set[str] = set()
    systems, title = 0, region.name
    for sector in region.sectors():
        corner = columns[sector.at[0]] * SECTOR_WIDTH, rows[sector.at[1]] * SECTOR_HEIGHT
        moved = f"translate({number(corner[0])} {number(corner[1])})"
        origin = hexes.position_at(sector.at, 1, 1)
        track = track_from_afar(sector.voyage, origin, _SECTOR, style.scale)
        for name, part in _sector_layers(sector, origin, track, style).items():
            clipped = (
                f"url(#{_edge_name(sector)})" if name in ("borders", "routes", "secrets", "voyage") else None
            )
            drawn[name].append(group(part.elements, transform=moved, clip_path=clipped))
            marks |= part.marks
        names.add_sector(sector, _moved(_SECTOR, corner), corner, named=len(region.slugs) > 1)
        names.add_track(
            *([_moved(box, corner) for box in boxes] for boxes in (track.boxes(), track.ship_boxes()))
        )
        if not style.stars:
            names.add_polities(sector, corner)
        systems += len(sector.systems)
        title = dated(region.name, sector)

    drawn["capitals"] = [_capitals(names.capital_points(), style.scale, style.theme)]
    drawn["captions"] = [caption for caption in names.captions() if caption]
    count = len(region.slugs)
    subtitle = f"{counted(count, 'sector')} · {counted(systems, 'system')}"
    frame = Frame(title, subtitle, field, style.scale, _legend(names, marks, style))
    return framed(frame, style.theme, [gaps_definition(field, names.gaps)], _layers(drawn, style))


def _layers(drawn: dict[str, list[Element]], style: _Style) -> list[Element]:
    styles: dict[str, dict[str, object]] = {
        "captions": halo(style.theme.field, 2.6 * style.scale) | {"stroke_opacity": 0.7},
        "routes": {"stroke_opacity": 0.85, "clip_path": CLEAR_OF_LETTERS},
        "secrets": {"clip_path": CLEAR_OF_LETTERS},
        "voyage": {"clip_path": CLEAR_OF_LETTERS},
        "systems": {"stroke_opacity": 1 if style.stars else 0.5},
    }
    return [
        layer(name, elements, **styles.get(name, {}))
        for name, elements in drawn.items()
        if elements or name not in ("secrets", "voyage")
    ]


def _sector_offsets(coordinates: Iterable[int]) -> dict[int, float]:
    """Return where each column or row of sectors goes. One empty one is kept; more shrink to a gap."""
    offsets: dict[int, float] = {}
    last = None
    for at in sorted(set(coordinates)):
        offsets[at] = 0 if last is None else offsets[last] + (at - last if at - last <= 2 else 1 + _GAP)
        last = at
    return offsets


def _moved(box: Box, by: Point) -> Box:
    return box._replace(left=box.left + by[0], top=box.top + by[1])


def _sector_layers(sector: Sector, origin: Position, track: Track, style: _Style) -> dict[str, Drawn]:
    theme, scale = style.theme, style.scale
    width, height = SECTOR_WIDTH / 4, SECTOR_HEIGHT / 4
    subsectors = "".join(
        f"M{number(_SECTOR.left + at % 4 * width)} {number(_SECTOR.top + at // 4 * height)}"
        f"h{number(width)}v{number(height)}h-{number(width)}z"
        for at in map(hexes.LETTERS.index, sector.charted)
    )
    edge = path(subsectors) if 0 < len(sector.charted) < len(hexes.LETTERS) else rectangle(_SECTOR)
    layers = {
        "charted": Drawn([clip_path(_edge_name(sector), [edge]), group([edge], fill=theme.field)]),
        "subsector-grid": Drawn([line(subsectors, theme.grid, 0.7 * scale)] if subsectors else []),
        "systems": _systems(sector, origin, style),
        "grid": Drawn([rectangle(_SECTOR, fill="none", stroke=theme.dim, stroke_width=1.2 * scale)]),
    }
    if not style.stars:
        layers["borders"] = _borders(sector, origin, style)
        layers["routes"] = draw_routes(sector, origin, theme, scale, only_trade=scale > _CLOSE_SCALE)
    if (marked := _secrets(sector, origin, style)).elements:
        layers["secrets"] = marked
    if (crew := track.draw(theme)).elements:
        layers["voyage"] = crew
    return layers


def _edge_name(sector: Sector) -> str:
    return f"edge_{sector.at[0]}_{sector.at[1]}"


def _borders(sector: Sector, origin: Position, style: _Style) -> Drawn:
    drawn = draw_areas(areas_of(sector), origin, style.theme, style.scale / 2)
    outline = soft_steps if style.scale <= _CLOSE_SCALE else coarse_steps
    for polity in map(Polity.public_part, sector.polities):
        if polity.hexes:
            steps = partial(outline, trace(polity.hexes + polity.beyond, origin))
            drawn.append(draw_territory(polity, steps, style.theme, min(style.scale, _LARGEST_BORDER), 0.8))
    return combined([Drawn(drawn), contested_from_afar(sector, origin, style.theme)])


def _secrets(sector: Sector, origin: Position, style: _Style) -> Drawn:
    """Draw the marks for what the players cannot see. The overview shows no bases, secret or not."""
    theme, weight = style.theme, 0.6 * style.scale
    hexes_drawn = secrets.barred_hexes(
        [each.place for each in sector.systems if each.hidden], origin, theme, weight
    )
    if style.stars:
        return hexes_drawn
    territories = [
        secrets.hatched_territory(part, part.hexes, origin, theme, weight) for part in hidden_parts(sector)
    ]
    routes = [route_steps(route, sector, origin) for route in sector.routes if is_hidden_route(route, sector)]
    capitals = [centre(each, origin) for each in sorted(secret_capitals(sector)) if each in sector.by_place]
    return combined(
        [
            Drawn(territories, {"hidden-territory"} if territories else set()),
            secrets.barred_routes("".join(routes), theme, weight),
            hexes_drawn,
            secrets.secret_capital_rings(capitals, 4.6 * style.scale, theme),
        ]
    )


def _systems(sector: Sector, origin: Position, style: _Style) -> Drawn:
    """Draw a dot for each system, as a very short stroke with round ends, which takes the fewest bytes."""
    points = defaultdict(list)
    for system in sector.systems:
        kind = "system"
        if style.stars:
            kind = star_class(system.stars[0]) if system.stars else "unknown"
        points[kind].append(rounded_centre(system.place, origin))
    drawn = []
    for kind, dots in sorted(points.items()):
        moves = [
            f"m{relative_steps([*pair])}h1"
            for pair in zip([(0, 0), *((x + 1, y) for x, y in dots)], dots, strict=False)
        ]
        steps, width = "".join(moves), (19 if style.stars else 8.5) * sqrt(style.scale)
        if style.stars and style.theme.outline:
            drawn.append(line(steps, style.theme.outline, width + style.scale, stroke_linecap="round"))
        drawn.append(
            line(steps, style.theme.stars.get(kind, style.theme.soft), width, stroke_linecap="round")
        )
    return Drawn(drawn, {f"class-{kind}" for kind in points})


def _capitals(points: list[Point], scale: float, theme: Theme) -> Element:
    rings = "".join(circle_steps(x, y, 3.8 * scale) for x, y in points)
    dots = "".join(circle_steps(x, y, 1.9 * scale) for x, y in points)
    ring = path(rings, fill=theme.field, stroke=theme.accent, stroke_width=scale)
    return group([ring, path(dots, fill=theme.accent)] if points else [])


def _legend(names: OverviewNames, marks: set[str], style: _Style) -> Legend:
    theme, worlds = style.theme, []
    if "class-system" in marks:
        worlds.append(LegendEntry("System", [path(circle_steps(0, 0, 2), fill=theme.soft)], 6))
    if names.capital_points():
        worlds.append(LegendEntry("Capital", [_capitals([(0, 0)], 1.2, theme)]))
    polities = names.polities()
    listed = polity_entries(polities, theme) if len(polities) <= _POLITIES_IN_LEGEND else []
    return {
        "Worlds": worlds,
        "Routes": route_entries(marks, theme),
        "Voyage": voyage_entries(marks, theme, from_afar=True),
        "Stars": star_entries(marks, theme),
        "Polities": listed + contested_entries(marks, theme),
        "Secrets": secret_entries(marks | names.marks(), theme),
    }
