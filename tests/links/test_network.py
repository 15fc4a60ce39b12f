"""The jump graph, communication routes, owners, findings and the route planner."""

import random
from itertools import combinations

import networkx as nx
import pytest

from exporters.findings import findings
from pipeline import hexes
from pipeline.links.planner import RouteLimits, plan_route
from pipeline.model.chart import Region
from tests.referee import cartographer


@pytest.fixture(scope="module")
def sector():
    return cartographer().sector((0, 0), needs=["routes"])


@pytest.mark.parametrize("jump", [1, 2, 6])
@pytest.mark.slow
def test_the_graph_links_each_pair_within_a_jump(sector, jump):
    distances = {
        (one.address, other.address): hexes.distance(one.place, other.place)
        for one, other in combinations(sector.systems, 2)
    }
    graph = sector.graph(jump)
    assert {tuple(sorted(ends)): parsecs for *ends, parsecs in graph.edges(data="parsecs")} == {
        ends: parsecs for ends, parsecs in distances.items() if parsecs <= jump
    }
    assert dict(graph.nodes(data="uwp")) == {system.address: system.uwp for system in sector.systems}


def test_communication_routes_are_trees_from_capitals_to_main_ports(sector):
    whole = [polity for polity in sector.polities if not polity.beyond]
    trees = {
        polity: nx.Graph(
            (route.start, route.end) for route in sector.routes if route.allegiance == polity.code
        )
        for polity in whole
    }
    assert any(trees.values())
    for polity, tree in trees.items():
        members = [system for system in sector.systems if system.allegiance == polity.code]
        ports = {
            each.place
            for each in members
            if each.uwp[0] in "AB" and each.profile.population >= 6 and each.zone != "red"
        }
        ends = ports | {polity.capital}
        assert not tree or (nx.is_tree(tree) and ends <= set(tree) <= {each.place for each in members})
        assert {position for position, links in tree.degree if links == 1} <= ends
    assert (
        sum(map(len, trees.values()))
        < sum(system.allegiance in {each.code for each in whole} for system in sector.systems) / 2
    )


def test_owners_are_nearby_free_and_greater(sector):
    owned = [system for system in sector.systems if system.owner]
    assert owned and all(system.profile.government == 6 for system in owned)
    for system, owner in (
        (each, sector.by_place[each.owner]) for each in owned if each.owner in sector.by_place
    ):
        assert hexes.distance(system.place, owner.place) <= 4 and owner.profile.government != 6
        assert owner.profile.population >= system.profile.population
        assert system.allegiance in ("Na", owner.allegiance)


@pytest.mark.parametrize("seed", [7, 8])
@pytest.mark.slow
def test_findings_agree_with_networkx(seed):
    chart_maker = cartographer(seed=seed)
    sectors = {at: chart_maker.sector(at, needs=()) for at in ((-1, 0), (0, 0))}
    found = findings(Region("Two", dict.fromkeys(sectors, ""), sectors.__getitem__))
    whole = chart_maker.chart(position for sector in sectors.values() for position in sector.places)
    mains = [group for group in nx.connected_components(whole.graph(1)) if len(group) >= 5]
    assert {frozenset(main.worlds) for main in found.mains} == set(map(frozenset, mains))
    graph = whole.graph(2)
    _, *cut_off = sorted(nx.connected_components(graph), key=len, reverse=True)
    assert cut_off and {frozenset(each.worlds) for each in found.clusters} == set(map(frozenset, cut_off))

    def lost_without(world):
        rest = graph.subgraph(nx.node_connected_component(graph, world) - {world})
        return len(rest) - max(map(len, nx.connected_components(rest)))

    assert {each.hex: each.cuts_off for each in found.chokepoints} == {
        world: lost_without(world) for world in nx.articulation_points(graph)
    }


@pytest.mark.parametrize(
    "ship",
    [
        RouteLimits(1),
        RouteLimits(2),
        RouteLimits(3, frozenset({"red", "amber"})),
        RouteLimits(2, refuel="port"),
        RouteLimits(4, refuel="wild"),
    ],
)
@pytest.mark.slow
def test_the_planner_agrees_with_networkx(sector, ship):
    def is_stop(system):
        port = system.uwp[0] in "ABCD"
        wild = system.pbg[2] != "0" or (system.uwp[3] != "0" and system.uwp[2] not in "ABC")
        return (
            system.zone not in ship.avoid and {"any": port or wild, "port": port, "wild": wild}[ship.refuel]
        )

    graph, chance = sector.graph(ship.jump), random.Random(ship.jump)
    stops = {system.address for system in sector.systems if is_stop(system)}
    for _ in range(30):
        start, end = chance.sample(sector.systems, 2)
        usable = graph.subgraph(stops | {start.address, end.address})
        costs = nx.single_source_dijkstra_path_length(
            usable, start.address, weight=lambda _, __, edge: 1000 + edge["parsecs"]
        )
        legs = plan_route(start, end, ship, sector.by_place.get)
        assert (legs and sum(1000 + leg.parsecs for leg in legs)) == costs.get(end.address)
