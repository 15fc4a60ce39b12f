"""Choosing where the symbols and names of a world map go. No two touch.

Every name is wholly on the net, except that a settlement with no room there is named on the paper beside it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from exporters.fonts.metrics import Face, line_box, text_width
from exporters.maps.geometry import Box, Point
from exporters.surfaces import net
from exporters.surfaces.ground import WORKS
from exporters.surfaces.net import NET
from exporters.surfaces.symbols import SYMBOLS, symbol_of
from pipeline.model.geodesic import UNIT, grid, nearest_cell, spot_label
from pipeline.model.surface import PORT_KINDS, Feature, Settlement, Surface


class Type(NamedTuple):
    """How a name is set. `ink` is `land`, `water`, `capital` or `hex`."""

    size: int
    face: Face
    spacing: float = 0
    ink: str = "land"


class FittedName(NamedTuple):
    lines: tuple[str, ...]
    box: Box
    type: Type


class Mark(NamedTuple):
    symbol: str
    x: int
    y: int


_CAPITAL, _CITY, _TOWN = Type(44, "bold", ink="capital"), Type(38, "bold"), Type(34, "bold")
_NATION = Type(38, "bold", 0.1), Type(30, "bold", 0.05)
_LAND = Type(56, "regular", 0.3), Type(42, "regular", 0.2), Type(32, "regular", 0.1)
_OCEAN = Type(52, "italic", 0.18, "water"), Type(42, "italic", 0.08, "water"), Type(32, "italic", 0, "water")
_WATER = (Type(33, "italic", 0, "water"),)
_COUNTRY = Type(39, "italic", 0.08), Type(33, "italic")
_HEX_NUMBER = Type(21, "regular", ink="hex")
# Each kind's type, and the smaller ones to fall back on.
_TYPES: dict[str, Sequence[Type]] = {
    **dict.fromkeys(("continent", "region"), _LAND),
    **dict.fromkeys(("ocean", "ice-field"), _OCEAN),
    "sea": _OCEAN[1:],
    **dict.fromkeys(("lake", "bay", "river", "delta", "fjords", "waterfall"), _WATER),
}
_BROAD = ("continent", "region", "ocean", "ice-field", "sea")
_WIDE_CELLS = 40  # a smaller feature has the smallest type of its kind
_SMALL_CELLS = 8  # and one under this has its name beside it
_TRIED_CELLS = 24
_BUCKET = 256
_GAP = 5
_OVERHANG = 30


class _Room:
    """The boxes that are taken, filed by the squares of the page that they touch."""

    def __init__(self) -> None:
        self._taken: dict[tuple[int, int], list[Box]] = defaultdict(list)

    def take(self, box: Box) -> None:
        for square in _squares(box):
            self._taken[square].append(box)

    def is_free(self, box: Box, holds: Callable[[Box], bool] = net.holds) -> bool:
        return holds(box) and not any(
            box.meets(other) for square in _squares(box) for other in self._taken[square]
        )

    def take_first(
        self, labels: Iterable[FittedName], holds: Callable[[Box], bool] = net.holds
    ) -> list[FittedName]:
        """Take the first label that has room, and return it in a list, which is empty if none has."""
        for label in labels:
            if self.is_free(label.box, holds):
                self.take(label.box.grown(_GAP))
                return [label]
        return []


def _within_rulers(box: Box) -> bool:
    return (
        min(box.left, box.top) >= -_OVERHANG
        and max(box.right - NET.width, box.bottom - NET.height) <= _OVERHANG
    )


def _squares(box: Box) -> list[tuple[int, int]]:
    left, top, width, height = box
    rows = range(int(top // _BUCKET), int((top + height) // _BUCKET) + 1)
    return [(x, y) for x in range(int(left // _BUCKET), int((left + width) // _BUCKET) + 1) for y in rows]


def lay_out(surface: Surface) -> tuple[list[Mark], list[FittedName]]:
    """Return the symbols, and the names that find room. The most important names choose first."""
    towns = sorted(
        surface.settlements,
        key=lambda each: (each.kind != "capital", each.kind not in PORT_KINDS, -each.people),
    )
    marks = [Mark(symbol_of(each), *at) for each in reversed(towns) for at in net.centres(each.cell)]
    settled = {each.cell for each in towns}
    poles = {name: cell for name, cell in _poles().items() if surface.locked and cell not in settled}
    marks[:0] = [Mark(name, *at) for name, cell in poles.items() for at in net.centres(cell)]
    room, labels = _Room(), []
    for symbol, x, y in marks:
        room.take(Box(x, y, 0, 0).grown(SYMBOLS[symbol].radius))
    for town in towns:
        beside = partial(_beside, town.name, town.cell, SYMBOLS[symbol_of(town)].radius, _type_of(town))
        labels += room.take_first(beside()) or room.take_first(beside(), _within_rulers)
    for nation in surface.nations:
        if nation.cells:
            labels += room.take_first(_over(nation.name.upper(), nation.cells, _heart(nation.cells), _NATION))
    for feature in sorted(surface.features, key=lambda each: each.kind not in _BROAD):
        is_landmark = feature.shape == "point" and feature.kind != "crater" and feature.cell not in settled
        spot = Box(*net.centres(feature.cell)[0], 0, 0).grown(SYMBOLS["landmark"].radius)
        found = room.take_first(_feature_labels(feature))
        if found and is_landmark and room.is_free(spot):
            room.take(spot)
            marks.append(Mark("landmark", *net.centres(feature.cell)[0]))
        labels += found
    return marks, labels + [label for label in _hex_numbers() if room.is_free(label.box)]


@cache
def _poles() -> dict[str, int]:
    return {"noon": nearest_cell((UNIT, 0, 0)), "midnight": nearest_cell((-UNIT, 0, 0))}


@cache
def _hex_numbers() -> list[FittedName]:
    """Return the numbers of the hexes in every tenth column and fifth row, from which to count the rest."""
    spots = [(x, y) for x, y in sorted(grid().cell_at) if x // 2 % 10 == 4 and y % 5 == 4]
    return [_centred((spot_label(spot),), net.centre(spot), _HEX_NUMBER) for spot in spots]


def _type_of(town: Settlement) -> Type:
    return _CAPITAL if town.kind == "capital" else _CITY if town.kind in ("city", "starport") else _TOWN


def _feature_labels(feature: Feature) -> Iterator[FittedName]:
    types = _TYPES.get(feature.kind, _COUNTRY)
    types = types if len(feature.cells) >= _WIDE_CELLS else types[-1:]
    name = feature.name.upper() if feature.kind in ("continent", "region") else feature.name
    if len(feature.cells) < _SMALL_CELLS or feature.kind in ("river", "dry-river", *WORKS):
        is_small_area = feature.shape == "area" and len(feature.cells) > 2
        yield from _beside(name, feature.cell, 48 if is_small_area else 22, types[0])
    if feature.shape != "point":
        yield from _over(name, feature.cells, feature.cell, types)


def _heart(cells: Sequence[int]) -> int:
    """Return the cell that is nearest to the middle of them all."""
    vectors = grid().vectors
    a, b, c = map(sum, zip(*(vectors[cell] for cell in cells), strict=True))
    return max(cells, key=lambda cell: vectors[cell][0] * a + vectors[cell][1] * b + vectors[cell][2] * c)


def _shapes(name: str) -> list[tuple[str, ...]]:
    """Return a name on one line and, if it has a space, broken at the one nearest its middle."""
    words = name.split()
    halves = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words))]
    return [(" ".join(words),), *sorted(halves, key=lambda pair: max(map(len, pair)))[:1]]


def _size(lines: Sequence[str], type_: Type) -> tuple[float, float]:
    width = max(text_width(line, type_.size, type_.face, type_.spacing) for line in lines)
    return width, line_box(type_.size)[1] + (len(lines) - 1) * line_pitch(type_)


def line_pitch(type_: Type) -> float:
    return round(1.1 * type_.size)


def _centred(lines: tuple[str, ...], at: Point, type_: Type) -> FittedName:
    width, height = _size(lines, type_)
    return FittedName(lines, Box(at[0] - width / 2, at[1] - height / 2, width, height), type_)


def _beside(name: str, cell: int, radius: int, type_: Type) -> Iterator[FittedName]:
    """Yield the places for a name round a symbol: right, left, above, below, and then the corners."""
    for lines in _shapes(name):
        width, height = _size(lines, type_)
        near = radius + 2
        before, above = -near - width, -near - height
        offsets = (
            (near + 4, -height / 2), (before - 4, -height / 2), (-width / 2, above), (-width / 2, near),
            (-near, above), (near - width, above), (-near, near), (near - width, near),
            (near, -height), (before, -height), (near, 0), (before, 0),
        )  # fmt: skip
        for x, y in net.centres(cell):
            for across, down in offsets:
                yield FittedName(lines, Box(x + across, y + down, width, height), type_)


def _over(name: str, cells: Sequence[int], best: int, types: Sequence[Type]) -> Iterator[FittedName]:
    """Yield the places for a name on an area, nearest to `best` first, and those that overhang it last."""
    (a, b, c), vectors, cell_at = grid().vectors[best], grid().vectors, grid().cell_at
    sample = {best, *cells[:: len(cells) // _TRIED_CELLS + 1]}
    near = sorted(
        sample, key=lambda cell: (-a * vectors[cell][0] - b * vectors[cell][1] - c * vectors[cell][2], cell)
    )
    spots, own = [spot for cell in near for spot in grid().spots[cell]], set(cells)
    for type_, may_overhang in (*((each, False) for each in types), (types[-1], True)):
        for lines in _shapes(name):
            width, height = _size(lines, type_)
            reach = 2 * int(width / 2 / net.HEX)
            for x, y in spots:
                if may_overhang or (
                    cell_at.get((x - reach, y)) in own and cell_at.get((x + reach, y)) in own
                ):
                    left, top = x * net.HALF_HEX - width / 2, y * net.ROW - height / 2
                    yield FittedName(lines, Box(left, top, width, height), type_)
