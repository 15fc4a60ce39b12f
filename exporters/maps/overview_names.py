"""The names on the overview. They are gathered sector by sector, then placed so that none overlaps."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import chain
from math import sqrt
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from exporters.fonts.metrics import ASCENT, LINE_HEIGHT, Face, Fitted, fit_text, fit_words, text_width
from exporters.hidden import bracketed, public_capitals
from exporters.maps.colours import mix, polity_colour
from exporters.maps.elements import Element, group, text, type_style
from exporters.maps.gaps import room_for
from exporters.maps.geometry import PARSEC, Box, Point, centre
from exporters.maps.themes import Theme
from exporters.polities import PolityKey, polity_key
from pipeline import hexes
from pipeline.model.chart import Label, Polity, Sector

# Sizes are in pixels.
_POLITY_SIZES = 7.5, 22
_CAPITAL_RADIUS = 5
_PAST_THE_SHIP = 10  # how far off a capital's name may stand, since the ship may be there
_BUCKET = 80
_SPOTS = 5  # the points to try for a polity's name, in each sector that it touches


class _Lettering(NamedTuple):
    lines: tuple[str, ...]
    size: float  # in the map's units
    colour: str
    face: Face
    spacing: float = 0

    def box_round(self, x: float, y: float) -> Box:
        width = max(text_width(words, self.size, self.face, self.spacing) for words in self.lines)
        height = len(self.lines) * (LINE_HEIGHT + 0.04) * self.size
        return Box(x - width / 2, y - height / 2, width, height)


class _Territory(Struct):
    """What is kept of a polity: enough to find the middle of it."""

    polity: Polity
    hexes: int = 0
    across: int = 0  # the sums of its hexes' coordinates
    down: int = 0
    spots: list[Point] = []


class OverviewNames:
    """Gathers the names of a region, a sector at a time, and then writes those that have room."""

    def __init__(self, page: Box, scale: float, theme: Theme) -> None:
        self._page, self._scale, self._theme = page, scale, theme
        self._sectors: list[tuple[str, Box]] = []
        self._labels: list[tuple[Label, Point]] = []
        self._capitals: list[tuple[str, Point]] = []
        self._territories: dict[PolityKey, _Territory] = {}
        self._taken: dict[tuple[int, int], list[Box]] = defaultdict(list)
        self._track: list[Box] = []
        self.gaps: list[Box] = []  # round each line of the captions written so far

    def add_sector(self, sector: Sector, box: Box, corner: Point, named: bool) -> None:
        """Note a sector's name and labels. `corner` is the centre of its hex 0101 on the page."""
        if named:
            self._sectors.append((f"{sector.name} ({sector.at[0]},{sector.at[1]})", box))
        self._labels += [(label, _point(label.place, sector, corner)) for label in sector.labels]

    def add_track(self, marks: list[Box], ship: list[Box]) -> None:
        """Note the room that the track takes. A name covers it only as a last resort, and never the ship."""
        self._track += marks
        for box in ship:
            self._take(box)

    def add_polities(self, sector: Sector, corner: Point) -> None:
        capitals = public_capitals(sector)
        for position in sector.capitals:
            if position in capitals and (system := sector.by_place.get(position)):
                self._capitals.append(
                    (bracketed(system.name or "", system.hidden), _point(position, sector, corner))
                )
        for polity in sector.polities:
            if points := [_point(position, sector, corner) for position in polity.hexes]:
                bare = _Territory(replace(polity, hexes=(), beyond=()))
                territory = self._territories.setdefault(polity_key(polity), bare)
                across, down = sum(round(x) for x, _ in points), sum(round(y) for _, y in points)
                if not polity.hidden:  # it may be hidden in one sector and seen in the next
                    territory.polity = bare.polity
                territory.hexes += len(points)
                territory.across += across
                territory.down += down
                middle = across / len(points), down / len(points)
                territory.spots += sorted(points, key=partial(_apart, middle))[: 3 * _SPOTS : 3]

    def capital_points(self) -> list[Point]:
        return [point for _, point in self._capitals]

    def polities(self) -> list[Polity]:
        return [territory.polity for territory in self._territories.values()]

    def marks(self) -> set[str]:
        """Return the marks among the captions that the legend must explain."""
        hidden = [label.hidden for label, _ in self._labels] + [polity.hidden for polity in self.polities()]
        return {"hidden-caption"} if any(hidden) else set()

    def captions(self) -> Iterator[Element | None]:
        """Yield each caption, or None for one with no room. The earlier have the first choice."""
        for point in self.capital_points():
            self._take(Box(*point, 0, 0).grown(_CAPITAL_RADIUS * self._scale))
        yield from self._sector_names()
        yield from self._label_texts()
        yield from self._polity_names()
        yield from self._capital_names()

    def _sector_names(self) -> Iterator[Element | None]:
        pixel, colour = self._scale, self._theme.ink
        for name, box in self._sectors:
            lines, size, _ = fit_text(name, 0.8 * box.width, (15 * pixel,), 9 * pixel, "italic")
            lettering = _Lettering(lines, size, colour, "italic")
            x = box.left + 7 * pixel + lettering.box_round(0, 0).width / 2
            yield self._write(lettering, [(x, box.top + down * pixel) for down in range(14, 80, 8)])

    def _label_texts(self) -> Iterator[Element | None]:
        pixel = self._scale
        for label, point in self._labels:
            words = bracketed(label.text, label.hidden)
            colour = self._theme.secret if label.hidden else self._theme.soft
            lines, size, _ = fit_text(words, 170 * pixel, (13 * pixel, 11 * pixel), 8 * pixel, "italic")
            yield self._write(_Lettering(lines, size, colour, "italic"), self._around(point))

    def _polity_names(self) -> Iterator[Element | None]:
        smallest, largest = (size * self._scale for size in _POLITY_SIZES)
        for territory in sorted(self._territories.values(), key=lambda each: -each.hexes):
            breadth = sqrt(territory.hexes) * PARSEC
            middle = territory.across / territory.hexes, territory.down / territory.hexes
            spots = sorted(territory.spots, key=partial(_apart, middle))[: 2 * _SPOTS]
            if _apart(spots[0], middle) < breadth / 3:
                spots = [*self._around(middle), *spots]
            size = min(largest, max(smallest, breadth / 13))
            words = bracketed(territory.polity.name.upper(), territory.polity.hidden)
            fits = (
                fit_words(words, share * breadth, [size] * 3, smallest, "bold", 0.08) for share in (0.9, 1.3)
            )
            code = bracketed(territory.polity.code, territory.polity.hidden)
            lines, size, _ = next(filter(None, fits), Fitted((code,), smallest))
            colour = mix(polity_colour(territory.polity, self._theme), self._theme.ink, 0.3)
            yield self._write(_Lettering(lines, size, colour, "bold", 0.08), spots)

    def _capital_names(self) -> Iterator[Element | None]:
        pixel = self._scale
        for name, (x, y) in self._capitals:
            if name:
                lines, size, _ = fit_text(name, 90 * pixel, (min(10 * pixel, 52),), 7 * pixel)
                lettering = _Lettering(lines, size, self._theme.ink, "regular")
                sides = [
                    side
                    for away in (_CAPITAL_RADIUS + 0.5, _PAST_THE_SHIP)
                    for box in [lettering.box_round(0, 0).grown(away * pixel)]
                    for side in ((box.right, 0), (box.left, 0), (0, box.bottom), (0, box.top))
                ]
                yield self._write(lettering, [(x + across, y + down) for across, down in sides])

    def _around(self, point: Point) -> list[Point]:
        """Return the point, then others near it."""
        steps = (0, 0), (0, -1), (0, 1), (0, -2), (0, 2), (-3, 0), (3, 0), (0, -3), (0, 3), (0, -4), (0, 4)
        return [(point[0] + 7 * x * self._scale, point[1] + 7 * y * self._scale) for x, y in steps]

    def _write(self, lettering: _Lettering, spots: list[Point]) -> Element | None:
        """Return the lettering at the first free spot that is off the track, or else the first free one."""
        lines, size, colour, face, spacing = lettering
        free = filter(self._is_free, (self._on_the_page(lettering.box_round(*spot)) for spot in spots))
        if (nearest := next(free, None)) is None:
            return None
        box = next(
            (each for each in chain([nearest], free) if not any(map(each.meets, self._track))), nearest
        )
        self._take(box)
        x, first, pitch = box.left + box.width / 2, box.top + ASCENT * size, box.height / len(lines)
        rows = []
        for row, words in enumerate(lines):
            rows.append(text(words, x, first + row * pitch))
            self.gaps.append(room_for(text_width(words, size, face, spacing), size, x, first + row * pitch))
        return group(rows, **type_style(size, colour, face, spacing))

    def _on_the_page(self, box: Box) -> Box:
        inside = self._page.grown(-3 * self._scale)
        left = max(inside.left, min(box.left, inside.right - box.width))
        return box._replace(left=left, top=max(inside.top, min(box.top, inside.bottom - box.height)))

    def _is_free(self, box: Box) -> bool:
        return not any(box.meets(other) for bucket in self._buckets(box) for other in self._taken[bucket])

    def _take(self, box: Box) -> None:
        for bucket in self._buckets(box):
            self._taken[bucket].append(box)

    def _buckets(self, box: Box) -> list[tuple[int, int]]:
        left, top, right, bottom = (
            int(side // (_BUCKET * self._scale)) for side in (*box[:2], box.right, box.bottom)
        )
        return [(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)]


def _point(position: hexes.Position, sector: Sector, corner: Point) -> Point:
    x, y = centre(position, hexes.position_at(sector.at, 1, 1))
    return x + corner[0], y + corner[1]


def _apart(one: Point, other: Point) -> float:
    across, down = one[0] - other[0], one[1] - other[1]
    return sqrt(across * across + down * down)
