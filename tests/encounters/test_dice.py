"""A visit's dice can be listed, and rolled again."""

import pytest

from tests.referee import entry, refused, run, run_json, write

pytestmark = pytest.mark.usefixtures("here")

HUB = "seed = 7\n" + entry("world", hex="1620", uwp="A867949-C")


def visited(text, hex_="1620", more=""):
    return run_json(f"visit {hex_} --week 3 --campaign {write('c.toml', text)} {more}")


def test_a_reroll_gives_one_world_other_visits_but_the_same_traffic_and_news():
    text = HUB + entry("world", hex="1621", uwp="B867849-A")
    again = text + '[[world]]\nhex = "1620"\nreroll = {visits = 1}\n'
    first, second = visited(text), visited(again)
    assert {part for part in first if first[part] != second[part]} >= {
        "market",
        "patrons",
        "ships",
        "rumours",
    }
    assert all(first[part] == second[part] for part in ("name", "traffic", "news", "prices", "port"))
    assert visited(text, "1621") == visited(again, "1621")


def test_explain_lists_the_dice_that_gave_the_freight():
    explained = visited(HUB, more="--explain")
    rolls = explained.pop("rolls")
    assert explained == visited(HUB)
    assert {roll["stage"].split()[0] for roll in rolls} >= {"market", "traffic", "patron", "ships", "rumours"}
    # A class A starport has 3D6 times 10 tons.
    rolled = {roll["stage"]: 10 * sum(roll["faces"]) for roll in rolls if roll["table"] == "freight_tons"}
    offered = {f"traffic to {row['to']}": row["freight_tons"] for row in explained["traffic"]}
    assert (
        offered
        and all(tons in (0, rolled.get(stage)) for stage, tons in offered.items())
        and any(offered.values())
    )
    assert "freight_tons" in run("visit 1620 --campaign c.toml --explain").stdout
    assert "referee" in refused("visit 1620 --campaign c.toml --explain --edition player")
