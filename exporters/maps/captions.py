"""Lettering that belongs to no world: the referee's labels, and the names of polities and subsectors.

It goes only in empty hexes, clear of their numbers and of routes and borders.
Columns alternate in height, so the map is cut into cells, each the upper or lower half of a hex: a row of
cells is level, and a line of text can run along it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import ceil, inf, sqrt
from typing import NamedTuple

from exporters.fonts.metrics import CAP_HEIGHT, Face, Fitted, fit_words, line_box, text_width
from exporters.hidden import bracketed
from exporters.maps.colours import area_colour, polity_colour
from exporters.maps.courses import Course
from exporters.maps.drawn import Drawn, combined
from exporters.maps.elements import Element, group, halo, text, type_style
from exporters.maps.geometry import COLUMN, PARSEC, Box, hex_under
from exporters.maps.scene import Scene
from exporters.maps.track import track_between_worlds
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Sector

_Cell = tuple[int, int]  # a column, and a row of half hexes

_CELL_HEIGHT = PARSEC / 2
_NUMBER_HEIGHT = 14.5  # at the top of a cell
_SIDE_ROOM = 8  # for each column, up to three: enough to stand clear of a border
_ROOMS_IN_A_HEX = 8, 13, 18, 27  # in finer steps, because a lone hex may be all that a polity has free
_LONGEST_RUN = 6
_SMALLEST = 8
_ROUTE_ROOM, _BORDER_ROOM = 6, 8  # from the letters
_PROBE = 25  # between the points at which a caption is checked for a border
# Costs are in units of type size: what we would give up to avoid each thing.
_BORDER_COST, _ABROAD_COST, _EXTRA_LINE_COST = 14, 3, 1.5


class _Style(NamedTuple):
    face: Face
    spacing: float
    largest: float
    pull: float  # the cost of each parsec from where the caption belongs
    keeps_off_borders: bool = False  # other captions only prefer to


class _Block(NamedTuple):
    """A block of cells, and a caption as it would fit there."""

    columns: int
    rows: int
    fitted: Fitted
    width: float  # of its longest line
    cost: float


class _CaptionWriter:
    """Writes captions in a scene's empty hexes, and remembers which cells are still free."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.free = _cells(position for position in scene.positions if position not in scene.chart.by_place)
        self.homes = [(polity, _cells(held)) for polity, held in scene.territories]
        self.holders = {cell: polity.code for polity, home in self.homes for cell in home}
        self.codes = {each: polity.code for polity, _ in self.homes for each in polity.hexes + polity.beyond}
        self.courses = _courses_by_column(scene)
        self.track = track_between_worlds(scene).boxes()

    def write(
        self,
        words: str,
        style: _Style,
        colour: str,
        near: tuple[float, float],
        home: set[_Cell],
        allowed: set[_Cell],
        **attributes: str,
    ) -> Element | None:
        """Return a caption in the best of the free, `allowed` cells, or None if there is no room.

        At least one of its cells is in `home`, and it is as close to `near` as it can be.
        """
        free = self.free & allowed
        starts = sorted([(_parsecs(cell, near), cell) for cell in home & free])
        blocks = _blocks_for(words, style) if starts else []
        best, least = None, inf
        for parsecs, (x, y) in starts if blocks else ():
            if blocks[0].cost + style.pull * (parsecs - 1) > least:
                break
            for block in blocks:
                columns, rows, _, _, block_cost = block
                if block_cost + style.pull * (parsecs - 1) > least:
                    break
                # Two rows of cells must be one hex, or its number would come between the lines.
                if rows == 2 and (x + y) & 1:
                    continue
                for left in range(x - columns // 2, x - (columns - 1) // 2 + 1):
                    # Its corners alone rule out most blocks.
                    if (left, y) not in free or (left + columns - 1, y + rows - 1) not in free:
                        continue
                    cells = [(left + i, y + j) for i in range(columns) for j in range(rows)]
                    if free.issuperset(cells):
                        middle = left + (columns - 1) / 2, y + (rows - 1) / 2
                        cost = block_cost + style.pull * _parsecs(middle, near)
                        cost += _ABROAD_COST * (len(cells) - len(home.intersection(cells)))
                        cost += _BORDER_COST * (len(set(map(self.holders.get, cells))) - 1)
                        if cost < least and self._is_clear(block, cells[0], style):
                            best, least = (block, cells), cost
        if best is None:
            return None
        self.free.difference_update(best[1])
        block, (first, *_) = best
        across, baselines = self._baselines(block, first)
        across += style.spacing * block.fitted.size / 2
        lines, size, _ = block.fitted
        return group(
            [text(words, across, down) for words, down in zip(lines, baselines, strict=True)],
            **type_style(size, colour, style.face, style.spacing),
            **halo(self.scene.grounds[first[0], (first[1] - (first[0] & 1)) // 2], 4),
            **attributes,
        )

    def _baselines(self, block: _Block, first: _Cell) -> tuple[float, list[float]]:
        """Return the x of a caption's middle and the y of each line, with the block's top left at `first`."""
        (lines, size, _), origin = block.fitted, self.scene.origin
        top = (first[1] - 2 * origin[1] - 1) * _CELL_HEIGHT + _NUMBER_HEIGHT
        height = block.rows * _CELL_HEIGHT - _NUMBER_HEIGHT
        above, pitch = line_box(size)
        if block.rows == 2:
            height -= 12  # the hex narrows towards its foot
        top += (height - pitch * len(lines)) / 2
        x = (first[0] - origin[0] + (block.columns - 1) / 2) * COLUMN
        return x, [top + above + row * pitch for row in range(len(lines))]

    def _is_clear(self, block: _Block, first: _Cell, style: _Style) -> bool:
        """Whether no route or track comes near the letters, nor a border if the style forbids that."""
        x, baselines = self._baselines(block, first)
        size = block.fitted.size
        top = baselines[0] - CAP_HEIGHT * size
        ink = Box(x - block.width / 2, top, block.width, baselines[-1] - top)
        near = ink._replace(height=ink.height + size / 5).grown(_ROUTE_ROOM)  # with the tails of letters
        for column in range(first[0], first[0] + block.columns):
            if any(box.meets(near) and course.crosses(near) for box, course in self.courses[column]):
                return False
        if any(map(near.meets, self.track)):
            return False
        if not style.keeps_off_borders:
            return True
        room = ink.grown(_BORDER_ROOM)
        parts = ceil(room.width / _PROBE)
        under = (
            hex_under((room.left + room.width * part / parts, y), self.scene.origin)
            for part in range(parts + 1)
            for y in (room.top, room.bottom)
        )
        holder = self.holders.get(first)
        return all(self.codes.get(position) == holder for position in under)


def _courses_by_column(scene: Scene) -> defaultdict[int, list[tuple[Box, Course]]]:
    """Return the routes that may enter each column of the map, with the box round each."""
    courses = defaultdict(list)
    (left, _), (right, _) = scene.positions[0], scene.positions[-1]
    for course in scene.routes:
        box = course.box
        for column in range(max(left, course.start[0] - 1), min(right, course.end[0] + 1) + 1):
            courses[column].append((box, course))
    return courses


def draw_captions(scene: Scene) -> Drawn:
    """Draw labels, then the names of subsectors, polities and regions. Each takes the best room left."""
    writer = _CaptionWriter(scene)
    kinds = {
        "labels": _labels(writer),
        "subsector-names": Drawn(list(_subsector_names(writer))),
        "polity-names": _polity_names(writer),
        "region-names": Drawn(list(_area_names(writer))),
    }
    groups = [group(drawn.elements, class_=kind) for kind, drawn in kinds.items() if drawn.elements]
    return combined(list(kinds.values()))._replace(elements=groups)


def _labels(writer: _CaptionWriter) -> Drawn:
    scene, captions, notes, marks = writer.scene, [], [], set()
    for label in scene.chart.labels:
        if label.place in scene.centres and label.text.strip():
            style, home = _Style("italic", 0.04, 26, 9), _cells(hexes.within(label.place, 2))
            words = bracketed(label.text, label.hidden)
            colour = scene.theme.secret if label.hidden else scene.theme.soft
            if caption := writer.write(
                words, style, colour, _centre_in_cells(label.place), home, writer.free
            ):
                captions.append(caption)
            else:
                notes.append(f"{hexes.label(label.place)}: {words}")
            if label.hidden:
                marks.add("hidden-caption")
    return Drawn(captions, marks, notes)


def _subsector_names(writer: _CaptionWriter) -> Iterator[Element]:
    scene = writer.scene
    for letter, part in scene.subsectors.items():
        if isinstance(scene.chart, Sector):
            home, name = _cells(part.positions), scene.chart.subsectors.get(letter, "")
            x, y = _centre_in_cells(part.positions[0])
            style, colour = _Style("italic", 0.03, 26, 2.5), scene.theme.soft
            words = f"{letter}\N{NO-BREAK SPACE}· {name}" if name else letter
            if caption := writer.write(words, style, colour, (x + 1, y), home, home):
                yield caption


def _polity_names(writer: _CaptionWriter) -> Drawn:
    """Write the public polities' names from the smallest up, and then the hidden ones'."""
    scene, captions, marks = writer.scene, [], set()
    unclaimed = writer.free.difference(writer.holders)
    hidden = [(polity, _cells(held)) for polity, held in scene.hidden_territories if polity.hidden]
    for polity, home in sorted(writer.homes + hidden, key=lambda each: (each[0].hidden, len(each[1]))):
        across, down = zip(*home, strict=True)
        middle, held = (sum(across) / len(home), sum(down) / len(home)), len(home) // 2
        style = _Style("bold", 0.1, 26 if held > 24 else 20 if held > 6 else 14, 1.6, True)
        words, colour = bracketed(polity.name.upper(), polity.hidden), polity_colour(polity, scene.theme)
        if caption := writer.write(words, style, colour, middle, home, home | unclaimed, data_name=words):
            captions.append(caption)
            if polity.hidden:
                marks.add("hidden-caption")
    return Drawn(captions, marks)


def _area_names(writer: _CaptionWriter) -> Iterator[Element]:
    scene = writer.scene
    for area in scene.areas:
        shown = [position for position in area.hexes if position in scene.centres]
        near = _centre_in_cells(area.label_at if area.label_at in shown else shown[len(shown) // 2])
        style, colour = _Style("italic", 0.08, 22, 2.5), area_colour(area, scene.theme)
        if area.label and (
            caption := writer.write(area.label, style, colour, near, _cells(shown), writer.free)
        ):
            yield caption


@lru_cache(maxsize=256)
def _blocks_for(words: str, style: _Style) -> list[_Block]:
    """Return the blocks of cells that would hold `words` whole, the best first."""
    largest, blocks = style.largest, {}
    in_a_hex = largest, min(largest, 22), min(largest, 16), 12
    shapes = [(1, 2, in_a_hex), *((columns, 1, (largest, 13)) for columns in range(2, _LONGEST_RUN + 1))]
    for columns, rows, sizes in shapes:
        # A narrower setting may fit where a route or a border cuts off a corner.
        for room in _ROOMS_IN_A_HEX if columns == 1 else (min(columns, 3) * _SIDE_ROOM, 20 + 7 * columns):
            fitted = fit_words(words, columns * COLUMN - room, sizes, _SMALLEST, style.face, style.spacing)
            if fitted and (rows, fitted) not in blocks:
                lines, size, _ = fitted
                width = max(text_width(each, size, style.face, style.spacing) for each in lines)
                blocks[rows, fitted] = _Block(
                    columns, rows, fitted, width, _EXTRA_LINE_COST * len(lines) - size
                )
    return sorted(blocks.values(), key=lambda block: block.cost)


def _cells(positions: Iterable[Position]) -> set[_Cell]:
    return {(x, 2 * y + (x & 1) + half) for x, y in positions for half in (0, 1)}


def _centre_in_cells(position: Position) -> tuple[float, float]:
    """Return the centre of a hex, counted in cells."""
    return position[0], 2 * position[1] + (position[0] & 1) + 0.5


def _parsecs(one: tuple[float, float], other: tuple[float, float]) -> float:
    across, down = one[0] - other[0], one[1] - other[1]
    return round(1000 * sqrt(0.75 * across * across + 0.25 * down * down)) / 1000
