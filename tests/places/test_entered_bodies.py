"""Entered bodies with their own sizes, temperatures and moons, and the Solar System that is made of them."""

from pathlib import Path

import pytest

from tests.referee import ROOT, SUBSECTOR_A, cartographer, entry, refused, run, run_json, write

pytestmark = pytest.mark.usefixtures("here")

SOL = (ROOT / "configs/sol.toml").read_text("utf-8")
HOME = SUBSECTOR_A + entry("world", hex="0304", uwp="A867949-C", stars=["G2 V"])


def system_at(text, hex_, seed=None):
    sector = cartographer(text, seed).sector((0, 0), "A", ("details", "places"))
    return next(system for system in sector.systems if system.hex == hex_)


def bodies(*others):
    return f'{HOME}bodies = [{{kind = "terrestrial", au = 1, main = true}}, {", ".join(others)}]\n'


def test_sol_is_near_the_truth():
    places = {place.name: place for place in system_at(SOL, "0405").places}
    venus, earth, moon = places["Venus"], places["Earth"], places["Moon"]
    assert (venus.temperature_k, venus.air.pressure_bar, venus.seasons) == (737, 92, "none")
    assert (earth.day_hours, earth.tilt_degrees, earth.life) == (24, 23, "abundant")
    assert (moon.id, moon.diameter_km, moon.locked, moon.air) == ("d1", 3475, True, None)
    for name, days in {"Moon": 27.32, "Phobos": 0.319, "Io": 1.769, "Titan": 15.95, "Charon": 6.387}.items():
        assert places[name].month_hours / 24 == pytest.approx(days, rel=0.01)
    for name, gravity in {"Mercury": 0.378, "Mars": 0.379, "Moon": 0.165, "Titan": 0.138, "Earth": 1}.items():
        assert places[name].gravity_g == pytest.approx(gravity, rel=0.01)
    assert not places["Mercury"].locked and places["Titan"].fluid == "methane"
    assert [name for name, place in places.items() if place.people] == ["Earth"]
    assert run_json(f"show earth/moon --campaign '{ROOT}/configs/sol.toml'")["surface"]["features"]


def test_details_change_no_other_body_and_moons_are_numbered_outwards():
    giant = '{kind = "gas-giant", au = 9}'
    moons = '[{diameter_km = 900, orbit_km = 900_000}, {name = "Near", diameter_km = 500, orbit_km = 50_000}]'
    plain = system_at(bodies('{kind = "ice", au = 5}', giant), "0304", 7)
    details = f'{{kind = "ice", au = 5, diameter_km = 6371, temperature_k = 99, moons = {moons}}}'
    detailed = system_at(bodies(details, giant), "0304", 7)
    assert detailed.bodies[::2] == plain.bodies[::2]
    ice = detailed.bodies[1]
    assert (ice.diameter_km, ice.temperature_k) == (6371, 99)
    assert ice.gravity_g == pytest.approx(0.4 * 0.5 ** (10 / 3) * 4, rel=0.01)
    assert [(place.id, place.orbit_km) for place in detailed.places if place.moon_of == "c"] == [
        ("c1", 50_000),
        ("c2", 900_000),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (bodies('{kind = "belt", au = 3, diameter_km = 900}'), "bodies[2]: a belt has no diameter"),
        (bodies('{kind = "ice", au = 9, moons = [{diameter_km = 900, orbit_km = 400}]}'), "would touch"),
        (bodies().replace("au = 1", "au = 1, diameter_km = 3000"), "needs size = 2"),
    ],
)
def test_details_that_cannot_hold_are_refused(text, cause):
    assert cause in refused(f"generate {write('c.toml', text)} --seed 7")


@pytest.mark.slow
def test_frozen_bodies_stay_while_their_entries_do_and_follow_a_changed_one():
    entries = bodies('{kind = "ice", au = 5, temperature_k = 99, mass = 0.1}', '{kind = "gas-giant", au = 9}')
    entries += entry("place", at="0304/c", name="Rime", temperature_k=80, diameter_km=2000)
    run(f"generate {write('first.toml', entries)} --seed 7 --format json --out first")
    Path("first/sector_0_0/sector_0_0.json").rename("frozen.json")
    frozen = entries.replace(SUBSECTOR_A, SUBSECTOR_A + 'source = "frozen.json"\n')
    assert system_at(frozen, "0304", 8) == system_at(entries, "0304", 7)
    changed = frozen.replace("au = 9", "au = 9, temperature_k = 70")
    assert system_at(changed, "0304", 8).bodies[2].temperature_k == 70
