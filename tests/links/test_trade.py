from collections import Counter
from itertools import combinations

import networkx as nx
import pytest

from pipeline import hexes
from pipeline.links import trade_numbers as numbers
from pipeline.links.paths import PathFinder
from pipeline.trade_codes import trade_codes
from pipeline.uwp import Profile, parse_profile
from tests.referee import cartographer, charted

WORLDS = {
    "Anvil": ("A877999-C", "Alpha"),
    "Barley": ("B667655-9", "Alpha"),
    "Cinder": ("C430764-8", "Beta"),
    "Dross": ("E200411-7", None),
    "Ember": ("A7A5986-F", "Alpha"),
}
# By port, for a population and tech modifier that sum to -1, 0, 1 and on to 13.
WTN = {
    "A": "2 3 4 4 5 6 7 7 8 9 10 10 11 12 13",
    "B": "2 2 3 4 5 5 6 7 8 8 9 10 11 11 12",
    "C": "1 2 3 3 4 5 6 6 7 8 9 9 10 10 11",
    "D": "1 1 2 3 4 4 5 6 7 7 8 8 9 9 10",
    "E": "0 1 2 2 3 4 5 5 6 6 7 7 8 8 9",
    "X": "0 0 0 0 0 0 0 0 1 1 2 2 3 3 4",
}


def trader(name):
    profile = parse_profile(WORLDS[name][0])
    return numbers.trader(
        numbers.world_trade_number(profile), trade_codes(profile, "cepheus"), WORLDS[name][1], 0
    )


@pytest.mark.parametrize("port", WTN)
def test_world_trade_numbers(port):
    found = [
        numbers.world_trade_number(Profile(port, 5, 5, 5, population, 5, 5, 0)) for population in range(15)
    ]
    assert found == list(map(int, WTN[port].split()))


def test_the_worked_worlds():
    assert [trader(name).wtn for name in WORLDS] == [11, 8, 8, 5, 12]


@pytest.mark.parametrize(
    ("one", "other", "parsecs", "btn", "volumes"),
    [
        ("Anvil", "Barley", 2, 17, (500_000_000, 10_000, 10_000)),
        ("Barley", "Cinder", 3, 14, (10_000_000, 500, 500)),
        ("Anvil", "Ember", 9, 20, (10_000_000_000, 500_000, 100_000)),
        ("Anvil", "Cinder", 5, 16, (100_000_000, 5_000, 1_000)),
        ("Barley", "Ember", 7, 17, (500_000_000, 10_000, 10_000)),
        ("Cinder", "Ember", 4, 17, (500_000_000, 10_000, 5_000)),
        ("Dross", "Ember", 1, 11, (500_000, 10, 5)),
    ],
)
def test_the_worked_pairs(one, other, parsecs, btn, volumes):
    one, other = trader(one), trader(other)
    assert numbers.bilateral_trade_number(one, other, parsecs) == btn
    assert numbers.volumes(btn, parsecs, one.draw + other.draw) == volumes


def test_link_classes_round_before_they_truncate():
    assert [numbers.link_class(credits) for credits in (10_600_000_000, 9_950_000_000, 9_800_000_000)] == [
        10,
        10,
        9,
    ]


@pytest.mark.parametrize("seed", [1, 7])
@pytest.mark.slow
def test_the_bounded_search_agrees_with_networkx_over_a_large_area(here, seed):
    """Every pair's cheapest path, with no cutoff, on a graph that reaches 24 parsecs past the subsector."""
    chart_maker = cartographer("[trade]\ntrunk_class = 6", seed)
    sector = chart_maker.sector((0, 0), "F", ["routes"])
    inside, centre = set(sector.places), (12, 15)
    wide = chart_maker.chart(hexes.within(centre, 31))
    paths = PathFinder(chart_maker.space)
    graph = nx.Graph()
    for system in wide.systems:
        graph.add_weighted_edges_from(
            (system.place, other.position, cost) for other, cost, _ in paths.links[paths.nodes[system.place]]
        )
    graph.remove_nodes_from(
        [
            position
            for position in graph
            if position not in wide.by_place or wide.by_place[position].zone == "red"
        ]
    )
    traders = {
        system.place: numbers.trader(
            numbers.world_trade_number(system.profile),
            system.trade_codes,
            None if system.allegiance == "Na" else system.allegiance,
            2 * (system.place in wide.capitals),
        )
        for system in wide.systems
        if system.place in graph and hexes.distance(system.place, centre) <= 19
    }
    traders = {position: each for position, each in traders.items() if each.wtn >= 5}
    pairs, credits = {}, Counter()
    for start, one in traders.items():
        for end, path in nx.single_source_dijkstra_path(graph, start).items():
            if end <= start or not (other := traders.get(end)):
                continue
            parsecs = sum(map(hexes.distance, path, path[1:]))
            btn = numbers.bilateral_trade_number(one, other, parsecs)
            if btn >= 13 and parsecs <= (10 if max(one.wtn, other.wtn) >= 9 else 2):
                volumes = numbers.volumes(btn, parsecs, one.draw + other.draw)
                if inside & {start, end}:
                    pairs[start, end] = parsecs, btn, *volumes
                for link in nx.utils.pairwise(path):
                    credits[tuple(sorted(link))] += volumes[0]
    assert len(pairs) > 50
    assert {
        (each.start, each.end): (each.parsecs, each.btn, each.credits, each.tons, each.passengers)
        for each in sector.trade
    } == pairs
    expected = {link: total for link, total in credits.items() if inside.intersection(link)}
    assert {
        (route.start, route.end): route.credits for route in sector.routes if route.kind == "trade"
    } == expected


def test_one_worlds_trade_is_its_share_of_the_sectors():
    chart_maker = cartographer()
    sector = chart_maker.sector((0, 0), "G", ["routes"])
    for position in sector.by_place:
        assert chart_maker.around(position, 1).trade == tuple(
            pair for pair in sector.trade if position in (pair.start, pair.end)
        )


def test_the_cepheus_pairing_rule(here):
    sector = charted(
        '[trade]\nrules = "cepheus"\n[region]\nedge = "closed"\n[[sector]]\nsubsectors = "FG"', "FG"
    )
    lengths = dict(nx.all_pairs_dijkstra_path_length(sector.graph(2), 4, "parsecs"))

    def is_match(seller, buyer):
        sells, buys = set(seller.trade_codes), set(buyer.trade_codes)
        return (sells & {"In", "Ht"} and buys & {"As", "De", "Ic", "Ni"}) or (
            sells & {"Hi", "Ri"} and buys & {"Ag", "Ga", "Wa"}
        )

    expected = [
        (one.place, other.place)
        for one, other in combinations(sector.systems, 2)
        if other.address in lengths[one.address] and (is_match(one, other) or is_match(other, one))
    ]
    assert expected and [(pair.start, pair.end) for pair in sector.trade] == expected


def test_with_fuel_stops_no_trade_passes_a_dry_system(here):
    text = '[[world]]\nhex = "1815"\nuwp = "E300999-F"\npbg = "900"\nzone = "green"\n'
    text += "[trade]\ntrunk_class = 6\nfuel_stops = "
    passes = [
        any(
            (17, 14) in (route.start, route.end)
            for route in charted(text + on, "G").routes
            if route.kind == "trade"
        )
        for on in ("false", "true")
    ]
    assert passes == [True, False]
