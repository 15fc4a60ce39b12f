"""What in a referee's chart the players cannot see, so that maps and pages can mark it."""

from collections import defaultdict

from pipeline.hexes import Position
from pipeline.model.chart import Chart, Polity, Route
from pipeline.model.system import PIRATE_BASE, UNKNOWN_BASE, System, without_pirates


def public_bases(system: System) -> list[str]:
    """Return the bases that are known and no secret."""
    return [base for base in without_pirates(system.bases) if base != UNKNOWN_BASE]


def secret_bases(system: System) -> list[str]:
    """Return any pirate base, and those that the referee made secret."""
    pirates = [base for base in system.bases if base == PIRATE_BASE]
    return list(dict.fromkeys((*pirates, *system.secret_bases)))


def is_hidden_route(route: Route, chart: Chart) -> bool:
    """Whether the route is hidden itself, or ends at a hidden system."""
    ends = chart.by_place.get(route.start), chart.by_place.get(route.end)
    return route.hidden or any(system and system.hidden for system in ends)


def hidden_parts(chart: Chart) -> list[Polity]:
    """Return each polity that holds some of the chart in secret, with only those hexes."""
    parts = (polity.hidden_part() for polity in chart.polities if polity.hidden or polity.hidden_hexes)
    return [part for part in parts if part.hexes]


def secret_claims(chart: Chart) -> dict[Position, list[Polity]]:
    """Return the polities that secretly hold a system's hex, but that are not the system's own."""
    claims = defaultdict(list)
    for part in hidden_parts(chart):
        for system in filter(None, map(chart.by_place.get, part.hexes)):
            if system.allegiance != part.code or (part.hidden and not system.hidden):
                claims[system.place].append(part)
    return dict(claims)


def public_capitals(chart: Chart) -> set[Position]:
    return {polity.capital for polity in chart.polities if polity.capital and not polity.hidden}


def secret_capitals(chart: Chart) -> set[Position]:
    """Return the capitals of hidden polities. The worlds themselves may be well known."""
    return {polity.capital for polity in chart.polities if polity.capital and polity.hidden}


def tagged(name: str, is_hidden: bool) -> str:
    """Return the name of a world or a polity for a page, with a tag if the players cannot see it."""
    return f"{name} (hidden)" if is_hidden else name


def bracketed(words: str, is_hidden: bool) -> str:
    """Return words for a map or a narrow column, in square brackets if the players cannot see them."""
    return f"[{words}]" if is_hidden and words else words
