"""The layers of a world map that lie under its names: terrain, coasts, rivers, borders and the night."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from math import cos

from exporters.maps.colours import mix
from exporters.maps.elements import Element, circle_steps, clip_path, group, line, marker, path, reuse
from exporters.maps.geometry import Box
from exporters.surfaces import net
from exporters.surfaces.net import HEX, NET
from exporters.surfaces.palette import MapStyle, TerrainColours, map_colours, palette
from pipeline.model.geodesic import CELLS, TWILIGHT, UNIT, grid
from pipeline.model.surface import Crater, Surface

RIVER_WIDTHS = {1: 4.5, 2: 7.5, 3: 11}
WORKS = ("road", "cable-line", "pipeline")  # the kinds of feature that are drawn as lines
BORDER_DASH, DRY_DASH, WORKS_DASH, TWILIGHT_DASH = "16 8 4 8", "12 11", "1 13", "26 16"

_WHOLE = f"M-40-40h{NET.width + 80}v{NET.height + 80}H-40z"
_OVERLAP = 23  # outlines are stroked this wide, to fill the gap where three terrains meet
_SHORE = ((84, 0.07), (48, 0.1), (20, 0.16))  # the width and opacity of each band along a coast
_LOWLAND_SHARE = 0.7  # of the land, which lies under the contour


def _cells_by_terrain(surface: Surface, at_sea: bool) -> list[tuple[str, list[int]]]:
    """Return each terrain of the seas, or of the land, with its cells. The commonest is first."""
    found = defaultdict(list)
    for cell, is_sea in enumerate(surface.sea):
        if is_sea == at_sea:
            found[surface.terrain[cell]].append(cell)
    return sorted(found.items(), key=lambda pair: -len(pair[1]))


def shared_definitions(surface: Surface, theme: str) -> Iterator[Element]:
    """Yield the coast, the clip to it, and each terrain's sign."""
    land = [cell for cell, is_sea in enumerate(surface.sea) if not is_sea]
    yield path(net.outline_steps(land) or "M0 0", id="coastline")
    yield clip_path("ashore", [reuse("coastline")])
    for terrain in sorted(set(surface.terrain)):
        if shapes := _sign(terrain, map_colours(surface, terrain, theme)):
            yield marker(f"sign-{terrain}", shapes)


def _sign(terrain: str, colours: TerrainColours) -> list[Element]:
    sign = palette().signs[terrain]
    parts = (
        (sign.lit, {"fill": colours.lit}),
        (sign.solid, {"fill": colours.sign}),
        (sign.line, {"fill": "none", "stroke": colours.sign, "stroke_width": 3, "stroke_linecap": "round"}),
    )
    return [path(steps, **paint) for steps, paint in parts if steps]


def signs(terrain: str, points: str) -> list[Element]:
    """Draw a terrain's sign, if it has one, at each of a list of coordinates.

    They are the markers of an unseen path, which is small in a file. A pattern would drift in resvg.
    """
    sign = palette().signs[terrain]
    if not (sign.line or sign.solid):
        return []
    return [path(f"M0 0 {points} 0 0", fill="none", marker_mid=f"url(#sign-{terrain})")]


def _terrains(surface: Surface, theme: str, at_sea: bool) -> Iterator[Element]:
    found = _cells_by_terrain(surface, at_sea)
    for rank, (terrain, cells) in enumerate(found):
        colour = map_colours(surface, terrain, theme).ground
        # The commonest lies under all the others, and so needs no outline.
        yield path(
            net.outline_steps(cells) if rank else _WHOLE, fill=colour, stroke=colour, stroke_width=_OVERLAP
        )
    if not at_sea and palette().themes[theme].colourful:
        yield from _contour(surface)
    for terrain, cells in found:
        yield from signs(terrain, net.points_of(cells))


def draw_sea(surface: Surface, theme: str) -> list[Element]:
    if not any(surface.sea):
        return []
    bands = [reuse("coastline", stroke_width=width, stroke_opacity=share) for width, share in _SHORE]
    shore = group(bands, fill="none", stroke=palette().themes[theme].shore)
    return [*_terrains(surface, theme, at_sea=True), shore]


def draw_land(surface: Surface, theme: str) -> list[Element]:
    return [group(_terrains(surface, theme, at_sea=False), clip_path="url(#ashore)")]


def _contour(surface: Surface) -> list[Element]:
    """Draw a step round the higher land, lit from the upper left."""
    heights = sorted(height for height, sea in zip(surface.height_m, surface.sea, strict=True) if not sea)
    level = heights[int(_LOWLAND_SHARE * len(heights))] if heights else 0
    if not (steps := net.outline_steps([cell for cell in range(CELLS) if surface.height_m[cell] > level])):
        return []
    shade = reuse("uplands", stroke="#100818", stroke_opacity=0.17, transform="translate(3 4)")
    light = group([path(steps, id="uplands")], stroke="#fff6e0", stroke_opacity=0.16)
    return [group([shade, light], fill="none", stroke_width=5)]


def draw_coast(surface: Surface, style: MapStyle) -> list[Element]:
    width = 3.4 if style.colourful else 5
    return (
        [reuse("coastline", fill="none", stroke=style.coast, stroke_width=width)] if any(surface.sea) else []
    )


@cache
def draw_grid(style: MapStyle) -> list[Element]:
    sides = [line(steps, style.grid, 1.7, stroke_dasharray=dash) for steps, dash in net.hex_lines()]
    return [group([*sides, line(net.fold_steps(), style.grid, 3)], stroke_opacity=0.2)]


def river_colour(surface: Surface, theme: str, dry: bool) -> str:
    style = palette().themes[theme]
    if not style.colourful:
        return style.coast
    return mix(surface.colour_of("canyon" if dry else "sea"), style.wash, 0.22)


def draw_rivers(surface: Surface, theme: str) -> list[Element]:
    spots = grid().spots
    stretches = [
        (start, end, flow)
        for flow in surface.rivers
        for start in spots[flow.source]
        for end in spots[flow.target]
        if net.are_neighbours(start, end)
    ]
    onward = {start: end for start, end, _ in stretches}
    fed = {end for _, end, _ in stretches}
    steps = defaultdict(list)
    for start, end, flow in stretches:
        first = net.halfway(start, end) if start in fed else net.halfway(start, start)
        bend = f"Q{net.halfway(end, end)} {net.halfway(end, onward.get(end, end))}"
        steps[flow.dry, flow.size].append(f"M{first}L{net.halfway(start, end)}{bend}")
    rivers = [
        line(
            "".join(parts),
            river_colour(surface, theme, dry),
            RIVER_WIDTHS[1 if dry else size],
            stroke_dasharray=DRY_DASH if dry else None,
        )
        for (dry, size), parts in sorted(steps.items())
    ]
    return [group(rivers, stroke_linecap="round", clip_path="url(#ashore)")] if rivers else []


def draw_works(surface: Surface, style: MapStyle) -> list[Element]:
    """Draw roads, cable lines and pipelines."""
    steps = "".join(
        f"M{net.halfway(start, start)}L{net.halfway(end, end)}"
        for feature in surface.features
        if feature.kind in WORKS
        for first, last in pairwise(feature.cells)
        for start in grid().spots[first]
        for end in grid().spots[last]
        if net.are_neighbours(start, end)
    )
    return [line(steps, style.ink, 7, stroke_dasharray=WORKS_DASH, stroke_linecap="round")] if steps else []


def draw_craters(surface: Surface, style: MapStyle) -> list[Element]:
    steps = "".join(_rim_steps(crater, surface) for crater in surface.craters)
    return crater_rims(steps, "rims", style) if steps else []


def crater_rims(steps: str, name: str, style: MapStyle) -> list[Element]:
    """Draw rims that catch the light, as a path with the id `name`."""
    light = reuse(name, stroke="#ffffff", stroke_opacity=0.5, transform="translate(3 4)")
    shade = group([path(steps, id=name)], stroke=style.coast, stroke_opacity=0.62)
    return [group([light, shade], fill="none", stroke_width=4.5)]


def _rim_steps(crater: Crater, surface: Surface) -> str:
    radius = max(12, crater.diameter_km * HEX / 2 / net.hex_km(surface))
    places = net.centres(crater.cell)
    x, y = places[0]
    if radius < 1.2 * HEX or net.holds(Box(x, y, 0, 0).grown(0.8 * radius)):
        return "".join(circle_steps(x, y, round(radius)) for x, y in places)
    # A circle would run off its gore, so follow the cells that the crater covers.
    return net.outline_steps(_cells_within(crater.cell, crater.diameter_km / surface.diameter_km))


def _cells_within(middle: int, radians: float) -> Iterable[int]:
    (a, b, c), least = grid().vectors[middle], cos(radians) * UNIT**2
    return [cell for cell, (x, y, z) in enumerate(grid().vectors) if a * x + b * y + c * z >= least]


def nation_colour(number: int, style: MapStyle) -> str:
    return style.nations[number % len(style.nations)]


def draw_nations(surface: Surface, style: MapStyle) -> list[Element]:
    """Draw a band of colour inside each nation's border, under a broken line."""
    bands, borders = [], []
    for number, nation in enumerate(surface.nations):
        name, colour = f"nation-{number}", nation_colour(number, style)
        shape = path(net.outline_steps(nation.cells) or "M0 0", id=name)
        opacity = 0.72 if style.colourful else 0.16
        bands += [
            clip_path(f"in-{name}", [reuse(name)]),
            group([shape], stroke=colour, stroke_opacity=opacity, clip_path=f"url(#in-{name})"),
        ]
        borders.append(reuse(name))
    if not bands:
        return []
    return [
        group(bands, fill="none", stroke_width=24),
        group(borders, fill="none", stroke=style.coast, stroke_width=4, stroke_dasharray=BORDER_DASH),
    ]


def draw_night(surface: Surface, style: MapStyle) -> list[Element]:
    """Shade the far side of a locked world, and mark the ring of twilight round it."""
    if not surface.locked:
        return []
    (night, dusk), (not_day, dawn) = net.sunless_steps(TWILIGHT.start), net.sunless_steps(TWILIGHT.stop)
    glow = path(
        night + not_day, fill=style.twilight, fill_rule="evenodd", fill_opacity=0.17, clip_path="url(#ashore)"
    )
    return [
        path(night, fill=style.night, fill_opacity=style.night_opacity),
        *([glow] if style.colourful else []),
        line(dusk + dawn, style.twilight, 5, stroke_dasharray=TWILIGHT_DASH),
    ]
