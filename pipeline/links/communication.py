"""Communication routes: the cheapest paths through a polity, from its capital to its main ports."""

from pipeline.links.paths import Node, PathFinder, link_between
from pipeline.model.chart import Route
from pipeline.polities.register import PolityRegister
from pipeline.polities.unedited import PolityId

_LONGEST_PATH = 50
_MAIN_PORTS, _MAIN_POPULATION = "AB", 6


def communication_routes(polity: PolityId, polities: PolityRegister, paths: PathFinder) -> list[Route]:
    capital = polities.by_id[polity].capital
    if not capital or not (start := paths.nodes[capital]):
        return []

    def is_own(node: Node) -> bool:
        return node.world.zone != "red" and polities.members[node.position] == polity

    routes = []
    on_the_way: set[Node] = set()
    for node, (before, _) in reversed(paths.search(start, _LONGEST_PATH, is_own).items()):
        world = node.world.profile
        if node in on_the_way or (world.port in _MAIN_PORTS and world.population >= _MAIN_POPULATION):
            routes.append(Route("communication", *link_between(before, node), polities.codes[polity]))
            on_the_way.add(before)
    return routes
