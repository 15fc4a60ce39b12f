"""Surfaces agree with their UWP, temperature, people and description, by a checker with its own code."""

import re

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from pipeline.model.surface import surface_record
from pipeline.sky.prose.claims import claims_of
from tests.referee import cartographer
from tests.surfaces.checker import World, faults
from tests.surfaces.made_up import complaints, phrases_with_conditions, place, place_for, rolled
from tests.surfaces.reading import RULES

# Claims that a place's own figures bear out, and that leave no mark on a map.
NOT_OF_THE_SURFACE = {
    "taint", "smell", "gases", "pressure", "weather", "day", "day_swing", "seasons", "eclipses",
    "faces_giant", "moons", "moon_look", "moon_marking", "giant_colour", "sunset_colour", "belts_unworked",
    "founders", "least_age", "most_age", "abandoned", "episode", "peril", "factions", "regime", "old_regime",
    "regime_years",
}  # fmt: skip
EXTREMES = {
    "size 1": place("E100100-8", 210),
    "a moonlet": place("Y000000-0", 60, main=False, crust="ice", daylight="none"),
    "no air": place("C400557-9", 280, locked=True),
    "all sea": place("A88A977-C", 296, locked=True),
    "all ice": place("D51A366-8", 110),
    "frozen": place("C566577-8", 175),
    "boiling seas": place("C8D8444-9", 420),
    "molten": place("X700000-0", 1500, locked=True),
    "seas of lava": place("E9B4233-C", 1400, fluid="lava"),
    "a locked moon": place("B565677-A", 285, locked=True, moon_of="c"),
    "a giant's ground": place("AFF5FFF-F", 300),
    "ten people in nations": place("X310170-8", 150, people=10),
}


def is_read(text):
    return any(re.search(pattern, text) for pattern in RULES)


def test_the_checker_reads_every_phrase_that_claims_something_of_a_surface():
    texts = [
        place_for(condition, phrase, 0).description for _, condition, phrase in phrases_with_conditions()
    ]
    claimed = [text for text in texts if claims_of(text).keys() - NOT_OF_THE_SURFACE]
    assert len(claimed) > 150
    assert [text for text in claimed if not is_read(text)] == []


@pytest.mark.slow
def test_every_phrase_holds_on_worlds_that_suit_it(thorough):
    found = []
    for _, condition, phrase in phrases_with_conditions():
        for seed in range(8 if thorough else 1):
            if is_read((each := place_for(condition, phrase, seed)).description):
                found += [
                    (each.uwp, seed, fault) for fault in complaints(each, rolled(each, f"{phrase}{seed}"))
                ]
    assert found == []


@pytest.mark.parametrize("name", EXTREMES)
@pytest.mark.slow
def test_the_extremes_hold(name, thorough):
    for key in range(20 if thorough else 2):
        assert complaints(EXTREMES[name], rolled(EXTREMES[name], str(key))) == []


def test_a_molten_world_has_lava_and_a_locked_moon_has_latitudes():
    assert 100 < rolled(EXTREMES["molten"]).terrain.count("lava") < 2000
    moon = rolled(EXTREMES["a locked moon"])
    assert not moon.locked
    assert max(moon.kelvin[0], moon.kelvin[-1]) < min(moon.kelvin[1241:1321])


@pytest.mark.slow
def test_rolled_worlds_hold(thorough):
    chart = cartographer()
    systems = chart.sector((0, 0), "ABCDEFGHIJKLMNOP" if thorough else "F").systems
    found = {}
    for system in systems if thorough else systems[:12]:
        system = chart.space.completed(system, ("details", "places", "surfaces"))
        for each in system.places:
            if each.id in system.surfaces:
                found[system.hex, each.id] = complaints(each, system.surface_of(each.id))
    assert len(found) >= 10
    assert {where: lines for where, lines in found.items() if lines} == {}


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"uwp": "B865756-9"}, "is sea"),
        ({"temperature_k": 290}, "a mean of"),
        ({"people": 5}, "do not add up"),
        ({"uwp": "X867756-9"}, "port"),
        ({"uwp": "B867776-9"}, "nations"),
        ({"locked": True}, "plants in the dark"),
        ({"description": "Seven continents share the globe."}, "Seven continents"),
    ],
)
def test_the_checker_notices_the_surface_of_another_world(change, fault):
    assert fault in " ".join(complaints(replace(place(), **change), rolled(place())))


def test_the_checker_notices_a_river_that_runs_uphill():
    record = surface_record(rolled(place()))
    record["cells"][record["rivers"][0]["target"]]["height_m"] = 20_000
    assert "a river that runs uphill" in faults(World(to_builtins(place()), record))


def test_a_claim_that_the_uwp_rules_out_is_passed_over():
    text = "Five continents share the globe, parted by narrow and stormy straits."
    desert = place("B860756-9", description=text)
    assert list(faults(World(to_builtins(desert), surface_record(rolled(desert))))) == []
