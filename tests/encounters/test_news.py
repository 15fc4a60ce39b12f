"""News travels by jump-2, and never faster than a ship."""

from collections import defaultdict

import networkx as nx
import pytest

from pipeline import hexes
from tests.encounters.visiting import CENTRE, every, systems, weeks
from tests.markets.worlds import campaign
from tests.referee import cartographer, entry, run, run_json

pytestmark = pytest.mark.usefixtures("here")
SPARSE = 'space.density = "sparse"\nnetwork.jump = 4\nship.jump = 6\n'


def jump_graph(charter, radius):
    """Every pair of systems within two parsecs, by brute force."""
    stops = [each for each in hexes.within(CENTRE, radius) if charter.space.occupied[each]]
    graph = nx.Graph((one, other) for one in stops for other in stops if hexes.distance(one, other) <= 2)
    assert len(graph) == len(stops)
    return graph


def chain(*rows, entries=""):
    """Worlds in one column, named W1, W3 and so on by their rows."""
    campaign(*((f"W{row}", f"01{row:02}", "C867555-7", "") for row in rows), entries=entries)


def told(world, week, options=""):
    found = run_json(f"visit {world} --week {week} {options}")["news"]
    return [(each["week"], each["arrived"]) for each in found if each["text"] == "Hear ye."]


@pytest.mark.slow
@pytest.mark.parametrize("settings", ["", SPARSE], ids=["standard", "sparse"])
def test_news_takes_as_many_weeks_as_the_shortest_voyage(settings, thorough):
    origin = systems(cartographer(settings), 6)[0]
    charter = cartographer(settings + entry("event", week=1, hex=origin.address, text="Hear ye."))
    graph, texts, places = jump_graph(charter, 32), defaultdict(set), defaultdict(set)
    for system in systems(charter, 7)[:: 1 if thorough else 12]:
        jumps = nx.single_source_shortest_path_length(graph, system.place)
        for one in weeks(charter, system.place, range(1, 7)):
            is_due = one.week >= 1 + jumps.get(origin.place, 99)
            assert any(each.text == "Hear ye." for each in one.news) == is_due
            for news in one.news:
                assert news.week + jumps[news.position] == news.arrived <= one.week
                if news.text != "Hear ye.":
                    assert hexes.distance(news.position, system.place) <= 12
                    texts[news.position, news.week].add(news.text)
                    places[news.position, news.week].add(news.arrived)
    assert {len(each) for each in texts.values()} == {1}
    assert any(len(each) > 1 for each in places.values())


def test_an_event_waits_for_each_jump_and_stops_at_a_gap():
    chain(1, 3, 4, 5, 8, entries=entry("event", week=10, hex="0101", text="Hear ye."))
    assert [told("W1", week) for week in (9, 10)] == [[], [(10, 10)]]
    assert [told("W5", week) for week in (11, 12, 63, 64)] == [[], [(10, 12)], [(10, 12)], []]
    assert told("W8", 30) == []
    assert "2 weeks ago  W1 (0101): Hear ye." in run("visit W5 --week 12").stdout


def test_a_hidden_system_carries_no_news_and_an_empty_hex_can_make_it():
    bridge = entry("world", hex="0103", hidden=True)
    chain(1, 3, 5, entries=bridge + entry("event", week=1, hex="0101", text="Hear ye."))
    assert (told("W3", 9), told("W5", 9)) == ([(1, 2)], [])
    chain(1, 3, entries=entry("event", week=1, hex="0105", text="Hear ye."))
    assert told("W1", 9) == [(1, 3)]


@pytest.mark.parametrize(("hex_", "arrives"), [("0,1:1630", True), ("0,1:1631", False)])
def test_an_event_reaches_fifty_parsecs(hex_, arrives):
    text = entry("world", hex="1620", uwp="C867555-7") + entry("event", week=1, hex=hex_, text="Hear ye.")
    found = [
        each for each in every("news", weeks(cartographer(text), CENTRE, [45])) if each.text == "Hear ye."
    ]
    assert [each.arrived >= 26 for each in found] == [True] * arrives


@pytest.mark.parametrize("stance", ["war", "rival"])
@pytest.mark.slow
def test_a_world_on_the_front_has_news_of_the_war_and_the_newest_comes_first(stance):
    polities = entry("polity", code="Aa", name="Ash League", capital="0101", worlds=["0101"])
    polities += f'relations = {{Bb = "{stance}"}}\n'
    polities += entry("polity", code="Bb", name="Birch Union", capital="0103", worlds=["0103"])
    chain(1, 3, entries=polities)
    heard = [run_json(f"visit W1 --week {week}")["news"] for week in range(1, 25, 2)]
    own = [each["text"] for news in heard for each in news if each["world"] == "W1"]
    assert own and any("Birch Union" in text for text in own) == (stance == "war")
    for news in heard:
        assert [each["week"] for each in news] == sorted((each["week"] for each in news), reverse=True)
