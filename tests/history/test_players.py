"""What players learn of history, and the map as it once was."""

import json
import re
from pathlib import Path

import pytest

from tests.history.checker import faults, parsecs
from tests.history.reading import told
from tests.referee import entry, run, write

pytestmark = pytest.mark.usefixtures("here")

NEAR = '[[known]]\nnear = "0714"\nwithin = 3\n'


def test_the_players_history_is_the_referees_without_its_truths():
    (referee, _), (player, sector) = told(letters="E"), told(letters="E", edition="player")
    assert list(faults(player, sector)) == []
    assert any(each["secret"] for each in referee["events"])
    assert [each | {"secret": None} for each in referee["events"]] == player["events"]
    assert not re.search(r'secret": "', json.dumps(player))


def test_no_event_names_a_world_or_a_polity_that_the_players_do_not_know():
    (referee, _), (player, _) = told(NEAR, "E"), told(NEAR, "E", edition="player")
    text = re.sub(r'"leader": "[^"]*"', "", json.dumps(player))  # a surname may chance to be a world's name
    far = [name for at, name in referee["names"].items() if parsecs(at, "0,0:0714") > 3]
    unknown = [each["name"] for code, each in referee["polities"].items() if code not in player["polities"]]
    assert far and unknown and "Matinium" in text
    assert [name for name in far + unknown if re.search(rf"\b{name}\b", text)] == []


def test_each_kind_of_fact_needs_its_own_field():
    player, _ = told(NEAR + 'fields = ["name", "allegiance", "factions"]\n', "E", edition="player")
    world, polity = player["worlds"]["0,0:0714"], player["polities"]["Lm"]
    assert world["factions"] and not player["events"]
    assert not (world["settled"] or polity["ruler"] or polity["economy"] or polity["relations"])


@pytest.mark.parametrize("years", [1, 150, 500, 5000])
@pytest.mark.slow
def test_the_map_of_a_past_year_has_that_years_allegiances_and_settlements(years):
    history, _ = told(letters="E")
    run(f"generate --seed 7 --subsector E --years-ago {years} --format json,svg,tab,xml --out then")
    then = json.loads(Path("then/sector_0_0/sector_0_0.json").read_bytes())
    codes = {}
    for event in history["events"]:
        codes |= event["transfers"] if event["years_ago"] >= years else {}
    holders = {each: polity["code"] for polity in then["polities"] for each in polity["hexes"]}
    for system in then["systems"]:
        address = f"0,0:{system['hex']}"
        assert system["allegiance"] == codes.get(address, "Na")
        assert system["uwp"][4] == "0" or system["allegiance"] == holders.get(system["hex"], "Na")
        assert (system["uwp"][4] != "0") == ((history["worlds"][address]["settled"] or -1) >= years)


@pytest.mark.slow
def test_the_map_of_a_past_year_shows_nothing_that_came_later():
    write("campaign.toml", 'seed = 21\nworlds.rules = "t5"\n[[sector]]\nsubsectors = "AB"\n')
    systems = {}
    for years in (0, 100, 1500):
        run(f"generate {f'--years-ago {years}' * bool(years)} --format json --out {years}")
        systems[years] = json.loads(Path(f"{years}/sector_0_0/sector_0_0.json").read_bytes())["systems"]
    assert any({"Da", "Pz", "Fo"} & {*each["trade_codes"]} for each in systems[0])
    assert not any({"Da", "Pz", "Fo"} & {*each["trade_codes"]} for each in systems[100])
    assert any(each["uwp"][4] == "0" and each["uwp"][0] != "X" for each in systems[0])
    assert {(each["uwp"][0], each["uwp"][4:], *each["bases"]) for each in systems[1500]} == {("X", "000-0")}


@pytest.mark.slow
def test_a_naval_base_is_no_older_than_its_worlds_flag():
    write("campaign.toml", "seed = 7\n" + entry("world", hex="0714", bases=["naval"], joined=5))
    for years, bases in (5, ["naval"]), (6, []):
        run(f"generate --subsector E --years-ago {years} --format json --out {years}")
        systems = json.loads(Path(f"{years}/sector_0_0/sector_0_0.json").read_bytes())["systems"]
        assert next(each["bases"] for each in systems if each["hex"] == "0714") == bases
