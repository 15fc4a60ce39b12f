"""A history.json beside a source freezes its past."""

import json
from pathlib import Path

import pytest

from pipeline.errors import InputError
from pipeline.readers.history_file import read_history
from tests.history.checker import faults
from tests.history.reading import told
from tests.referee import entry, refused, run, write

SOURCE = '[[sector]]\nsubsectors = "E"\nsource = "first/sector_0_0/sector_0_0.json"\n'
FILE = Path("first/sector_0_0/history.json")


@pytest.fixture(autouse=True)
def first(here):
    run("generate --seed 7 --subsector E --format json,history --out first")
    return json.loads(FILE.read_bytes())


@pytest.mark.parametrize("seed", [7, 8])
@pytest.mark.slow
def test_the_past_survives_freezing_under_any_seed(first, seed):
    assert told(SOURCE, "E", seed=seed)[0] == first


@pytest.mark.slow
def test_freezing_changes_nothing_next_door_and_a_new_seed_still_ends_at_the_map():
    assert told(SOURCE, "F")[0] == told("", "F")[0]
    found = list(faults(*told(SOURCE, "EF", seed=8)))
    assert [each for each in found if "the events end at" in each or "causes" in each] == []


def test_without_the_file_a_frozen_sector_has_no_past():
    FILE.unlink()
    assert not any(each["settled"] for each in told(SOURCE, "E", seed=8)[0]["worlds"].values())


def test_edits_reach_a_frozen_past(first):
    member = next(at for at, each in first["worlds"].items() if each["joined"] and at != "0,0:0714")
    edits = entry("world", hex="0714", name="Newname") + entry("world", hex=member, allegiance="Na")
    history, sector = told(SOURCE + edits + entry("polity", code="Lm", ruler="Ann"), "E", seed=8)
    assert [each for each in faults(history, sector) if "the events end at" in each] == []
    assert "Matinium" not in json.dumps(history) and history["polities"]["Lm"]["ruler"] == "Ann"
    assert history["polities"]["Lm"]["founded"] == first["polities"]["Lm"]["founded"]
    assert history["worlds"][member]["settled"] == first["worlds"][member]["settled"]


@pytest.mark.slow
def test_a_polity_with_a_new_ruler_is_told_afresh_even_where_it_grew_beyond_the_chart():
    ruler = entry("polity", code="Lm", ruler="Ann")
    thawed, rolled = (
        [each for each in told(text, "E")[0]["events"] if "Lm" in each["transfers"].values()]
        for text in (SOURCE + ruler, ruler)
    )
    assert thawed == rolled != []


def test_no_world_goes_to_a_polity_that_was_hidden_after_freezing():
    history, _ = told(SOURCE + entry("polity", code="Lm", hidden=True), "E")
    assert history["events"] and not any("Lm" in each["transfers"].values() for each in history["events"])


@pytest.mark.parametrize("name", ["Matinium", "Starling"])
@pytest.mark.slow
def test_a_world_hidden_after_freezing_leaves_the_players_history(first, name):
    address = next(at for at, each in first["names"].items() if each == name)
    history, _ = told(SOURCE + entry("world", hex=address, hidden=True), "E", edition="player")
    assert name not in json.dumps(history) and address not in json.dumps(history)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"kind":"settlement"', '"kind":7', "events[0]"),
        ('"causes":[]', '"causes":["x"]', "not an earlier event"),
        ("{", "[", "broken"),
    ],
)
@pytest.mark.slow
def test_a_spoilt_file_is_refused_with_its_place(old, new, message):
    FILE.write_text(FILE.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
    error = refused(f"generate {write('c.toml', SOURCE)} --seed 7")
    assert "history.json" in error and message in error


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"contested"', '"contests"', r'json: contests: is not a known key. Did you mean "contested"'),
        ('"settled"', '"setled"', r'worlds.0,0:\d+.setled: is not a known key. Did you mean "settled"'),
        ('"from"', '"mother"', r"worlds.0,0:\d+.mother: is not a known key"),
        ('"leader"', '"Leader"', r'factions\[0\].Leader: is not a known key. Did you mean "leader"'),
        ('"founded"', '"fonded"', r"polities.\w+.fonded: is not a known key"),
        ('"character"', '"charactor"', r"polities.\w+.(reign|past_rulers\[0\]).charactor: is not"),
        ('"cause"', '"because"', r"dealings\[0\].because: is not a known key"),
        ('"causes"', '"cause"', r'events\[0\].cause: is not a known key. Did you mean "causes"'),
        ('"years_ago":', '"years_ago":-', r"events\[0\].years_ago: cannot be negative"),
        ('"founded":', '"founded":-', r"polities.\w+.founded: cannot be negative"),
        ('"text":"The', '"text":"\\u001bThe', r"\].text: holds the control character U.001B"),
        ('"transfers":{}', '"transfers":{"0,0:0714":"Zz"}', '"Zz" is not among the polities'),
        ('"format_version": 1', '"format_version": 2', "reads up to 1. Upgrade it"),
    ],
)
def test_a_misspelt_key_or_an_impossible_value_is_refused_with_its_place(old, new, message):
    FILE.write_text(FILE.read_text(encoding="utf-8").replace(old, new, 1), encoding="utf-8")
    with pytest.raises(InputError, match=message):
        read_history(FILE)


def test_the_order_of_an_events_transfers_does_not_matter(first):
    before = read_history(FILE)
    for event in first["events"]:
        event["transfers"] = dict(reversed(event["transfers"].items()))
    FILE.write_text(json.dumps(first), encoding="utf-8")
    assert read_history(FILE) == before
