"""Communication routes: the cheapest paths through a polity, from its capital to its main ports."""

from pipeline.links.paths import PathFinder, Stop, link_between
from pipeline.model.chart import Route
from pipeline.polities.register import PolityRegister
from pipeline.polities.unedited import PolityId

_LONGEST_PATH = 50
_MAIN_PORTS, _MAIN_POPULATION = "AB", 6


def communication_routes(polity: PolityId, polities: PolityRegister, paths: PathFinder) -> list[Route]:
    capital = polities.by_id[polity].capital
    if not capital or not (start := paths.stops[capital]):
        return []

    def is_own(stop: Stop) -> bool:
        return stop.world.zone != "red" and polities.members[stop.position] == polity

    routes = []
    on_the_way: set[Stop] = set()
    for stop, (before, _) in reversed(paths.search(start, _LONGEST_PATH, is_own).items()):
        world = stop.world.profile
        if stop in on_the_way or (world.port in _MAIN_PORTS and world.population >= _MAIN_POPULATION):
            routes.append(Route("communication", *link_between(before, stop), polities.codes[polity]))
            on_the_way.add(before)
    return routes
