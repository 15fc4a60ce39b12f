"""The map as it once was."""

import json
from pathlib import Path

import pytest

from tests.history.reading import events_at, told
from tests.referee import entry, run, write

pytestmark = [pytest.mark.usefixtures("here"), pytest.mark.slow]


def sector_then(years, options="", formats="json"):
    run(f"generate {options} --years-ago {years} --format {formats} --out {years}")
    return json.loads(Path(f"{years}/sector_0_0/sector_0_0.json").read_bytes())


def system_then(years, hex_, options):
    return next(each for each in sector_then(years, options)["systems"] if each["hex"] == hex_)


@pytest.mark.parametrize("years", [1, 150, 500, 5000])
def test_it_has_that_years_allegiances_and_settlements(years):
    history, _ = told(letters="E")
    then = sector_then(years, "--seed 7 --subsector E", "json,svg,tab,xml")
    codes = {}
    for event in history["events"]:
        codes |= event["transfers"] if event["years_ago"] >= years else {}
    holders = {each: polity["code"] for polity in then["polities"] for each in polity["hexes"]}
    for system in then["systems"]:
        address = f"0,0:{system['hex']}"
        assert system["allegiance"] == codes.get(address, "Na")
        assert system["uwp"][4] == "0" or system["allegiance"] == holders.get(system["hex"], "Na")
        assert (system["uwp"][4] != "0") == ((history["worlds"][address]["settled"] or -1) >= years)


def test_it_shows_nothing_that_came_later():
    write("campaign.toml", 'seed = 21\nworlds.rules = "t5"\n[[sector]]\nsubsectors = "AB"\n')
    systems = {years: sector_then(years)["systems"] for years in (0, 100, 1500)}
    assert any({"Da", "Pz", "Fo"} & {*each["trade_codes"]} for each in systems[0])
    assert not any({"Da", "Pz", "Fo"} & {*each["trade_codes"]} for each in systems[100])
    assert any(each["uwp"][4] == "0" and each["uwp"][0] != "X" for each in systems[0])
    assert {(each["uwp"][0], each["uwp"][4:], *each["bases"]) for each in systems[1500]} == {("X", "000-0")}


def test_a_naval_base_is_no_older_than_its_worlds_flag():
    write("campaign.toml", "seed = 7\n" + entry("world", hex="0714", bases=["naval"], joined=5))
    assert [system_then(years, "0714", "--subsector E")["bases"] for years in (5, 6)] == [["naval"], []]


def test_an_abandoned_colony_has_people_from_its_planting_until_they_leave():
    history, _ = told(letters="A")
    came, left = (
        events_at(history, "0,0:0603", kind)[0]["years_ago"] for kind in ("migration", "abandonment")
    )
    before, first, last, after = (
        system_then(years, "0603", "--seed 7 --subsector A") for years in (came + 1, came, left + 1, left)
    )
    assert first == last and (first["uwp"], first["pbg"][0]) == ("X7A03??-?", "?")
    assert first["trade_codes"] == ["De", "Lo"]
    assert before == after and (after["uwp"], after["trade_codes"]) == ("X7A0000-0", ["Ba", "De", "Lt"])
