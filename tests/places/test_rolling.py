"""Rolled places: true to their systems, and the same however they are reached."""

import copy
import json
import shutil
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from msgspec import to_builtins

from pipeline import hexes
from pipeline.model.chart import SURFACE_NEEDS
from pipeline.model.sector_json import system_record
from tests.bodies.made_up import RARE_SKIES, finished
from tests.builders import with_places
from tests.places.checker import faults
from tests.referee import SUBSECTOR_A, cartographer, contents, entry, refused, run, run_json, write

pytestmark = pytest.mark.usefixtures("here")

NEEDS = ("details", "places")
NATURE = ("day_hours", "tilt_degrees", "seasons", "coldest_k", "hottest_k", "fluid", "life", "gravity_g")


def systems_of(text="", letters="A", seed=7):
    return cartographer(text, seed).sector((0, 0), letters, NEEDS).systems


def faults_in(systems):
    return [fault for each in systems for fault in faults(system_record(each), to_builtins(each.places))]


@cache
def seed_7():
    return systems_of(letters=hexes.LETTERS)


@pytest.mark.slow
def test_a_whole_sector_passes_the_checker():
    assert faults_in(seed_7()) == []


@pytest.mark.parametrize("rules", ["cepheus", "classic", "mongoose", "t5"])
@pytest.mark.slow
def test_every_rule_set_passes_the_checker(rules, thorough):
    for seed in range(4 if thorough else 1):
        text = f'worlds.rules = "{rules}"\nstars.rules = "fuzion"'
        assert faults_in(systems_of(text, hexes.LETTERS if thorough else "AB", seed)) == []


@pytest.mark.parametrize("sky", RARE_SKIES)
@pytest.mark.parametrize("uwp", ["A100A99-F", "B000888-C", "CAFA777-9", "X867000-0"])
def test_rare_stars_and_extreme_worlds_pass_the_checker(sky, uwp):
    bare = finished(
        stars=RARE_SKIES[sky] or (), uwp=uwp, pbg="523", worlds=12, name="Home", description="Quiet."
    )
    assert faults_in([with_places(bare)]) == []


@pytest.mark.parametrize(
    ("key", "value"),
    [("day_hours", 1e9), ("people", 5), ("coldest_k", 9999), ("uwp", "Y099000-0"), ("gravity_g", 9)],
)
@pytest.mark.slow
def test_the_checker_sees_a_wrong_fact(key, value):
    system = systems_of()[0]
    places = copy.deepcopy(to_builtins(system.places))
    next(place for place in places if place["kind"] == "terrestrial" and not place["main"])[key] = value
    assert list(faults(system_record(system), places))


@pytest.mark.slow
def test_a_sector_has_every_kind_of_outpost_and_secret_and_few_repeated_words():
    others = [place for system in seed_7() for place in system.places if not place.main]
    uses = Counter(place.facilities[0].kind for place in others if place.people)
    assert uses.keys() == {"mine", "farm", "research-station", "defence-base", "colony", "fuel-station"}
    assert min(uses.values()) >= 10 and uses.total() < len(others) / 10
    sites = {site.kind for place in others for site in place.secret_sites}
    assert sites == {"pirate-base", "ruin", "laboratory", "wreck", "cache", "lode", "hideout"}
    repeats = sum(len(each.places) - len({place.description for place in each.places}) for each in seed_7())
    assert repeats < len(others) / 100


@pytest.mark.slow
def test_the_format_is_the_same_alone_and_in_a_region():
    run("generate --seed 7 --subsector B --format places --out alone")
    write("c.toml", 'seed = 7\n[[sector]]\nsubsectors = "AB"\n[[sector]]\nat = [1, 0]\nsubsectors = "A"\n')
    run("generate c.toml --format places --out region --jobs 1")
    path = "sector_0_0/places/B.json"
    assert contents("alone")[path] == contents("region")[path]
    hex_, places = next(iter(json.loads(contents("alone")[path]).items()))
    shown = run_json(f"show {hex_}/{places[-1]['id']} --seed 7")
    assert {key: shown[key] for key in places[-1]} == places[-1]


@pytest.mark.slow
def test_surfaces_that_are_shared_among_processes_give_the_same_files():
    write("c.toml", f'seed = 7\nspace.density = "rift"\n{SUBSECTOR_A}')
    for jobs in (1, 2):
        run(f"generate c.toml --format json,surfaces --jobs {jobs} --out {jobs}")
    assert contents("1") == contents("2")


@pytest.mark.slow
def test_the_sectors_json_holds_only_the_key_and_only_for_the_referee():
    for edition in ("referee", "player"):
        run(f"generate --seed 7 --subsector A --format json,places --edition {edition} --out {edition}")
    referee, player = (
        json.loads(contents(each)["sector_0_0/sector_0_0.json"]) for each in ("referee", "player")
    )
    keys = {system["depth_key"] for system in referee["systems"]}
    assert len(keys) == len(referee["systems"])
    assert {"places", "surfaces", "animals"}.isdisjoint(referee["systems"][0])
    assert not any(key.encode() in data for key in keys for data in contents("player").values())
    assert not any(system["depth_key"] for system in player["systems"])


def freeze(text=""):
    write("first.toml", f"seed = 7\n{SUBSECTOR_A}{text}")
    run("generate first.toml --format json,tab --out first")
    shutil.copy("first/sector_0_0/sector_0_0.json", "frozen.json")
    return SUBSECTOR_A + 'source = "frozen.json"\n'


def depth_at(text, seed, hex_="0304"):
    (system,) = cartographer(text, seed).chart([hexes.parse_position(hex_)], SURFACE_NEEDS).systems
    return system.places, system.surfaces, system.animals


@pytest.mark.slow
def test_a_frozen_sector_keeps_its_places_surfaces_and_animals_under_another_seed():
    edits = entry("place", at="0304/h2", name="Coldharbour", uwp="H200268-A") + entry(
        "world", hex="0305", reroll=2
    )
    edits += entry("place", at="0304", temperature_k=285) + entry("place", at="0304/h", diameter_km=90_000)
    frozen = freeze(edits)
    assert systems_of(frozen + edits, seed=8) == systems_of(SUBSECTOR_A + edits)
    places, surfaces, animals = depth_at(frozen + edits, 8)
    assert (places, surfaces, animals) == depth_at(SUBSECTOR_A + edits, 7)
    assert surfaces.keys() == {"g", "h2"} and animals.keys() == {"g"}


@pytest.mark.slow
def test_an_older_json_uses_the_campaigns_seed_and_differs_in_nothing():
    frozen = freeze()
    document = json.loads(Path("frozen.json").read_bytes())
    for system in document["systems"]:
        del system["depth_key"]
    write("frozen.json", json.dumps(document))
    assert systems_of(frozen) == systems_of(SUBSECTOR_A)
    other = systems_of(frozen, seed=8)
    assert faults_in(other) == [] and other[0].places != systems_of(frozen)[0].places
    assert run("diff frozen.json first/sector_0_0/sector_0_0.json").stdout == "No differences.\n"


@pytest.mark.slow
def test_an_import_gains_places_only_with_fill():
    freeze()
    imported = SUBSECTOR_A + 'source = "first/sector_0_0/sector_0_0.tab"\n'
    assert not any(each.places or each.depth_key for each in systems_of(imported))
    assert "fill = true" in refused("show 0304/b --campaign c.toml --seed 7")
    filled = systems_of(imported + "fill = true\n")
    assert all(each.places for each in filled) and faults_in(filled) == []


@pytest.mark.parametrize(
    "edit", [{"population": 9, "tech": 14}, {"port": "X"}, {"zone": "red", "name": "Other"}]
)
@pytest.mark.slow
def test_an_edit_of_society_moves_no_physical_fact(edit):
    def nature(system):
        return [
            (
                [getattr(place, key) for key in NATURE],
                place.uwp and place.uwp[1:4],
                place.air and place.air.pressure_bar,
            )
            for place in system.places
        ]

    before = systems_of()
    after = systems_of("".join(entry("world", hex=each.hex, **edit) for each in before))
    assert list(map(nature, after)) == list(map(nature, before))
    assert faults_in(after) == []


def test_a_house_rule_changes_only_what_its_table_decides():
    before, after = systems_of(), systems_of('[tables.place_day]\n"2-12" = 100\n')
    days = {place.day_hours for each in after for place in each.places if place.is_solid and not place.locked}
    assert min(days) >= 100 and max(days) <= 125
    assert [[place.uwp for place in each.places] for each in after] == [
        [place.uwp for place in each.places] for each in before
    ]
    assert "fuel-station" in run("odds gas_giant_use").stdout


@pytest.mark.parametrize(
    ("facts", "of_body"),
    [
        ({"uwp": "AZZZZZZ-Z", "pbg": "???"}, {}),
        ({"depth_key": "typed by hand"}, {"diameter_km": None, "gravity_g": None, "mass": None}),
        ({}, {"au": 0, "around": [], "temperature_k": None, "moons": [{"diameter_km": 0, "orbit_km": 0}]}),
    ],
)
@pytest.mark.slow
def test_a_json_that_was_edited_by_hand_still_has_places(facts, of_body):
    frozen = freeze()
    document = json.loads(Path("frozen.json").read_bytes())
    system = next(each for each in document["systems"] if each["hex"] == "0304")
    system |= facts
    system["bodies"][5] |= of_body
    write("frozen.json", json.dumps(document))
    place = run_json(f"show 0304/g --campaign {write('c.toml', frozen)} --seed 7")
    assert place["people"] and place["gravity_g"] and place["surface"]["settlements"]
