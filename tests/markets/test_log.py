"""The ship, its stops and the present week."""

import pytest

from tests.markets.worlds import BARLEY, CINDER, FORGE, campaign
from tests.referee import entry, refused, run, run_json

pytestmark = pytest.mark.usefixtures("here")
LOG = (
    entry("stop", week=9, hex="0305") + entry("stop", week=5, hex="0303") + entry("stop", week=7, hex="0304")
)


@pytest.mark.parametrize(
    ("settings", "expected"), [("", ("Cinder", 9)), ("calendar.week = 8", ("Barley", 8))]
)
def test_the_default_world_is_the_last_stop_up_to_the_present_week(settings, expected):
    campaign(FORGE, BARLEY, CINDER, settings=settings, entries=LOG)
    found = run_json("visit")
    assert (found["name"], found["week"]) == expected


def test_without_a_log_it_is_week_1_and_a_world_must_be_named():
    campaign(FORGE)
    assert run_json("visit Forge")["week"] == 1
    assert "no [[stop]]" in refused("visit")
    assert "0,0:0101 is empty" in refused("visit 0101")


def test_a_stop_at_an_empty_hex_is_named():
    campaign(FORGE, entries=entry("stop", week=3, hex="0101"))
    assert "in week 3, is 0,0:0101, which is empty" in refused("trade")
    assert "week 3 is at 0,0:0101, which is empty" in run("generate --format tab --out out").stderr


def test_a_ship_without_a_jump_takes_the_networks():
    campaign(FORGE, CINDER, settings="network.jump = 1\nship.cargo = 5")
    assert "jump-1" in run("route Forge Cinder", 1).stdout


def test_the_players_know_each_stop_so_far_and_no_later_one():
    known = entry("known", subsector="A", fields=["name"])
    campaign(FORGE, BARLEY, CINDER, settings="calendar.week = 8", entries=LOG + known)
    assert run_json("show Forge --edition player")["uwp"] == FORGE[2]
    assert "do not know Cinder fully" in refused("visit Cinder --edition player")
    assert [row["name"] for row in run_json("visit --edition player")["traffic"]] == ["Forge"]
    assert {row["name"] for row in run_json("trade --edition player")["prospects"]} == {"Forge"}
    assert [row["name"] for row in run_json("find --sells basic\\ electronics --edition player")] == [
        "Forge",
        "Barley",
    ]


def test_a_hold_larger_than_the_hull_is_questioned():
    campaign(FORGE, settings="ship.cargo = 500")
    assert "larger than the hull of 200" in run("visit Forge").stderr
