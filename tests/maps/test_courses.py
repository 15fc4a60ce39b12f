"""A route can be followed from disc to disc."""

import re
from cmath import phase
from itertools import pairwise
from math import atan2, degrees, dist

import pytest
from msgspec.structs import replace

from exporters.maps.courses import Courses
from exporters.maps.geometry import DISC_Y, centre, hex_under
from exporters.maps.symbols import DISC_RADIUS
from pipeline import hexes
from pipeline.model.chart import Route
from tests.builders import sector
from tests.maps.charts import at, crowded, world
from tests.maps.test_sheets import drawn, layer, points, symbols, texts

ORIGIN = (0, 0)
BUSY = {"name": "Occam's Concord", "bases": ("naval", "scout", "pirate"), "allegiance": "WWWW", "pbg": "101"}


def disc(position):
    x, y = centre(position, ORIGIN)
    return x, y + DISC_Y


def lines(svg):
    """Return the points of each route."""
    paths = layer(svg, "routes").iterfind("{*}g/{*}path")
    return [points({"d": steps}) for path in paths for steps in path.get("d").split("M")[1:]]


@pytest.mark.parametrize("facts", [{}, BUSY, BUSY | {"zone": "red"}])
def test_a_route_is_one_line_from_beside_one_disc_to_beside_the_other(facts):
    (hub,) = at("0405")
    for end in set(hexes.within(hub, 2)) - {hub}:
        worlds = [world(hexes.label(each), "G2 V", **facts) for each in (hub, end)]
        (line,) = lines(drawn(*worlds, routes=(Route("trade", hub, end),)))
        for point, position in zip((line[0], line[-1]), sorted((hub, end)), strict=True):
            assert DISC_RADIUS < dist(point, disc(position)) < 2 * DISC_RADIUS


def test_a_zone_s_arc_opens_only_where_a_route_runs_in():
    worlds = world("0204", zone="red", pbg="100"), world("0404"), world("0707", zone="amber")
    svg = drawn(*worlds, routes=(Route("trade", *at("0204", "0404")),))
    zones = layer(svg, "zones")
    assert symbols(zones) == ["amber-zone"]
    ends = re.findall(r"(-?[\d.]+) (-?[\d.]+)(?=[AM]|$)", zones.find("{*}g/{*}path").get("d"))
    # The route leaves due right, which is 90 degrees from the top.
    assert [round(degrees(atan2(float(x), -float(y)))) for x, y in ends] == [25, 80, 100, 117, -25, -117]
    assert "Red zone" in texts(layer(svg, "legend"))


@pytest.mark.parametrize(
    ("other", "side"),
    [(("0303", "0204"), 1), (("0303", "0404"), -1), (("0301", "0303"), 1)],
    ids=["one leaves on the left", "one leaves on the right", "one took the left first"],
)
def test_a_route_down_a_column_takes_the_side_that_others_leave_free(other, side):
    worlds = [world(f"030{row}", name="Tessaly") for row in range(1, 5)]
    svg = drawn(*worlds, routes=(Route("communication", *at("0302", "0304")), Route("trade", *at(*other))))
    _, line = lines(svg)
    assert all(side * (x - disc(*at("0303"))[0]) > 0 for x, _ in line)


@pytest.mark.parametrize("view", ["worlds", "stars", "globes"])
def test_no_course_doubles_back(view):
    chart = crowded()
    courses = Courses(chart, ORIGIN, view)
    for start in chart.places[::3]:
        for end in set(hexes.within(start, 3)) - {start}:  # some are in the next sector
            for course in courses.between(start, end), courses.disc_to_disc(start, end):
                legs = [after - before for before, after in pairwise(course.corners)]
                assert all(abs(degrees(phase(after / before))) < 135 for before, after in pairwise(legs))


@pytest.mark.parametrize("far", ["1,0:0104", "1,0:0105", "1,0:0106", "1,0:0204", "1,0:0205"])
def test_the_halves_of_a_route_meet_at_a_sector_s_edge(far):
    def crossings(chart):
        """Return the points where the line passes from one sector to the other."""
        course = Courses(replace(chart, routes=(route,)), ORIGIN, "worlds").disc_to_disc(*ends)
        along = [
            before + (after - before) * step / 1000
            for before, after in pairwise(course.corners)
            for step in range(1000)
        ]
        sectors = [hexes.sector_of(hex_under((each.real, each.imag), ORIGIN)) for each in along]
        return [
            point for point, (one, other) in zip(along[1:], pairwise(sectors), strict=True) if one != other
        ]

    ends = at("3204", far)
    route = Route("trade", *ends)
    west = crossings(sector([world("3204", **BUSY), world("3205")]))
    east = crossings(sector([world(far, **BUSY)], at=(1, 0)))
    assert west
    assert west == pytest.approx(east, abs=0.3)
