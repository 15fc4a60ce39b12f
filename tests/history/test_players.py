"""What players learn of history."""

import json
import re

import pytest

from tests.history.checker import faults, parsecs
from tests.history.reading import told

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
