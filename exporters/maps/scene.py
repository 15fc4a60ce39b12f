"""A scene: the hexes of one map, and all that its layers need to draw them."""

from collections import defaultdict
from functools import cached_property

from msgspec import Struct

from exporters.hidden import hidden_parts
from exporters.maps import geometry
from exporters.maps.colours import area_colour, mix, polity_colour
from exporters.maps.courses import Course, Courses
from exporters.maps.geometry import Box, Point
from exporters.maps.themes import Theme, load_theme
from exporters.options import Options
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.areas import Area, areas_of
from pipeline.model.chart import Chart, Polity, Route, Sector
from pipeline.model.system import System


class Scene(Struct, frozen=True, eq=False, dict=True):
    chart: Chart
    positions: list[Position]  # those of the chart that this map shows, sorted
    origin: Position
    options: Options
    weight: float = 1  # of borders, which must be heavier on a map that is seen from afar
    subsectors: dict[str, "Scene"] = {}  # a sector's subsectors, by letter
    shared_courses: Courses | None = None  # so that a sector's subsectors find each course only once

    @cached_property
    def theme(self) -> Theme:
        return load_theme(self.options.theme)

    @cached_property
    def centres(self) -> dict[Position, Point]:
        return {position: geometry.centre(position, self.origin) for position in self.positions}

    @cached_property
    def shape(self) -> tuple[Position, ...]:
        """The positions relative to the origin. All sectors share a few shapes, so these key caches."""
        left, top = self.origin
        return tuple([(x - left, y - top) for x, y in self.positions])

    @cached_property
    def box(self) -> Box:
        return geometry.enclosing(self.centres.values())

    @cached_property
    def systems(self) -> list[tuple[System, float, float]]:
        """Each system on the map, with the x and y of its hex's centre."""
        by_place = self.chart.by_place
        return [
            (by_place[position], x, y) for position, (x, y) in self.centres.items() if position in by_place
        ]

    @cached_property
    def territories(self) -> list[tuple[Polity, list[Position]]]:
        """The public part of each polity on the map, with its hexes there."""
        shown = self.centres.keys()
        near = [
            each for each in self.chart.polities if not shown.isdisjoint(each.hexes + each.apparent_hexes)
        ]
        return self._on_the_map([polity.public_part() for polity in near])

    @cached_property
    def hidden_territories(self) -> list[tuple[Polity, list[Position]]]:
        """The hidden part of each polity on the map, with its hexes there."""
        return self._on_the_map(hidden_parts(self.chart))

    def _on_the_map(self, parts: list[Polity]) -> list[tuple[Polity, list[Position]]]:
        if self.options.view == "stars":
            return []
        held = [(part, [each for each in part.hexes if each in self.centres]) for part in parts]
        return [(part, positions) for part, positions in held if positions]

    @cached_property
    def areas(self) -> list[Area]:
        """The imported regions that lie on the map. The `stars` view has none."""
        if self.options.view == "stars" or not isinstance(self.chart, Sector):
            return []
        return [area for area in areas_of(self.chart) if not self.centres.keys().isdisjoint(area.hexes)]

    @cached_property
    def grounds(self) -> dict[Position, str]:
        """The colour of each hex with its tints, which the halos of its text must match."""
        grounds = dict.fromkeys(self.positions, self.theme.field)
        for area in self.areas:
            colour = area_colour(area, self.theme)
            for position in grounds.keys() & area.hexes:
                grounds[position] = mix(grounds[position], colour, self.theme.area_tint)
        for polity, held in self.territories:
            colour = polity_colour(polity, self.theme)
            grounds |= {each: mix(grounds[each], colour, self.theme.polity_tint) for each in held}
        return grounds

    @cached_property
    def courses(self) -> Courses:
        return self.shared_courses or Courses(self.chart, self.origin, self.options.view)

    @cached_property
    def routes(self) -> dict[Course, list[Route]]:
        """The routes that have an end on the map or cross it, by their course. The `stars` view has none."""
        if self.options.view == "stars":
            return {}
        if self.subsectors:
            return {
                course: routes for part in self.subsectors.values() for course, routes in part.routes.items()
            }
        by_course = defaultdict(list)
        (left, _), (right, _) = self.positions[0], self.positions[-1]
        top, bottom = min(y for _, y in self.positions) - 1, max(y for _, y in self.positions) + 1
        for route in filter(is_drawn, self.chart.routes):
            start, end = (route.start, route.end) if route.start < route.end else (route.end, route.start)
            if start == end or start[0] > right + 1 or end[0] < left - 1:
                continue
            if (start[1] > bottom and end[1] > bottom) or (start[1] < top and end[1] < top):
                continue
            course = self.courses.disc_to_disc(start, end)
            if course.crosses(self.box):
                by_course[course].append(route)
        return dict(sorted(by_course.items(), key=lambda each: (each[0].start, each[0].end)))


def is_drawn(route: Route) -> bool:
    """Return False for a route that its metadata hides."""
    return not (route.style and route.style.dash == "none")


def sector_scene(sector: Sector, options: Options, letters: str | None = None, weight: float = 1) -> Scene:
    """Return a scene of the charted subsectors, or the lettered ones, with its origin at hex 0101."""
    origin = hexes.position_at(sector.at, 1, 1)
    letters = letters or sector.charted or hexes.LETTERS
    courses = Courses(sector, origin, options.view)
    subsectors = {
        letter: Scene(
            sector, hexes.sector_positions(sector.at, letter), origin, options, shared_courses=courses
        )
        for letter in letters
    }
    return Scene(
        sector, hexes.sector_positions(sector.at, letters), origin, options, weight, subsectors, courses
    )


def subsector_scene(sector: Sector, letter: str, options: Options) -> Scene:
    return sector_scene(sector, options, letter).subsectors[letter]
