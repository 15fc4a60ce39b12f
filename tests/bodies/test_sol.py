"""Bodies entered as data, and the travel times."""

import pytest

from exporters.dossier.figures import duration
from pipeline.sky.bodies.travel import trip
from pipeline.sky.entries import BodyEdit, StarEdit
from tests.bodies.made_up import SUN, finished, sol


def test_sol_has_the_zones_of_the_mneme_example():
    assert {body.name: body.zone for body in sol().bodies} == {
        "Mercury": "infernal", "Venus": "hot", "Earth": "habitable", "Mars": "cold", "Asteroid Belt": "cold",
        "Jupiter": "outer", "Saturn": "outer", "Uranus": "outer", "Neptune": "outer", "Pluto": "outer",
        "Kuiper Belt": "outer",
    }  # fmt: skip
    assert sol().oddities == ()


def test_what_is_derived_for_sol_is_near_the_truth():
    bodies = {body.name: body for body in sol().bodies}
    assert (bodies["Earth"].years, bodies["Earth"].temperature_k) == (1, 288)
    assert bodies["Jupiter"].years == pytest.approx(11.86, rel=0.01)
    for name, km in {"Mars": 6779, "Venus": 12_104, "Jupiter": 139_820, "Neptune": 49_244}.items():
        assert bodies[name].diameter_km == pytest.approx(km, rel=0.05)
    assert [name for name, body in bodies.items() if body.locked] == ["Mercury"]


@pytest.mark.parametrize(
    ("km", "printed"),
    [
        (10_000, ["33m 20s", "23m 34s", "13m 36s"]),
        (1_280_000, ["6h 17m", "4h 27m", "2h 34m"]),
        (10_000_000, ["17h 34m", "12h 25m", "7h 10m"]),
        (1_000_000_000, ["7d 8h", "5d 4h", "3d 0h"]),
    ],
)
def test_travel_times_are_the_printed_ones(km, printed):
    hours = trip("b", km).hours
    assert [duration(hours[thrust - 1]) for thrust in (1, 2, 6)] == printed


def test_earth_is_outside_the_suns_limit_and_jupiter_is_the_nearest_giant():
    travel = sol().travel
    assert (travel.jump_limit_km, travel.masked_by, travel.to_world.km) == (1_280_000, None, 1_280_000)
    assert travel.to_gas_giant.body == "g"
    assert travel.to_gas_giant.km == pytest.approx((1 + 5.2**2) ** 0.5 * 149.6e6, rel=1e-3)


def test_a_star_masks_a_world_inside_its_limit():
    travel = finished(given=(BodyEdit("terrestrial", 0.5, main=True),), stars=[SUN]).travel
    assert travel.masked_by == "A"
    assert travel.to_world.km == pytest.approx((0.93 - 0.5) * 149.6e6, rel=2e-3)


@pytest.mark.parametrize(
    ("uwp", "others", "fuel", "body"),
    [
        ("D800555-8", ["gas-giant"], "starport", "b"),
        ("E867555-8", ["gas-giant"], "water", "b"),
        ("E8A7555-8", ["ice", "gas-giant", "gas-giant"], "gas-giant", "d"),
        ("X800000-0", ["belt", "ice"], "ice", "d"),
        ("X800000-0", ["belt"], None, None),
    ],
)
def test_the_nearest_fuel(uwp, others, fuel, body):
    given = (
        BodyEdit("terrestrial", 1, main=True),
        *(BodyEdit(kind, 5 * 2**n) for n, kind in enumerate(others)),
    )
    travel = finished(given=given, uwp=uwp).travel
    assert (travel.fuel, travel.to_fuel and travel.to_fuel.body) == (fuel, body)


def test_an_entered_body_circles_the_stars_inside_its_orbit_unless_it_says_otherwise():
    given = BodyEdit("terrestrial", 1, main=True), BodyEdit("ice", 90), BodyEdit("dwarf", 0.2, around=("B",))
    system = finished(given=given, stars=[SUN, StarEdit("M2 V", au=20)])
    assert {body.au: body.around for body in system.bodies} == {1: ("A",), 90: ("A", "B"), 0.2: ("B",)}


def test_a_main_world_entered_in_a_giants_orbit_is_its_moon():
    system = finished(given=(BodyEdit("terrestrial", 1.1, main=True), BodyEdit("gas-giant", 1.1, mass=300)))
    assert (system.main_body.moon_of, system.oddities) == ("b", ())
