"""The jump graph, in networkx."""

from collections.abc import Sequence

import networkx as nx

from pipeline import hexes, limits
from pipeline.errors import InputError
from pipeline.model.system import System


def jump_graph(systems: Sequence[System], jump: int) -> "nx.Graph[str]":
    """Nodes are addresses such as `0,0:0304`, with the known facts. Edges have `parsecs`."""
    if not 1 <= jump <= limits.JUMP:
        raise InputError(f"jump must be from 1 to {limits.JUMP}, not {jump}.")
    graph: nx.Graph[str] = nx.Graph(jump=jump)
    addresses = {system.place: system.address for system in systems}
    graph.add_nodes_from((addresses[system.place], _facts(system)) for system in systems)
    graph.add_edges_from(
        (address, other, {"parsecs": parsecs})
        for (x, y), address in addresses.items()
        for dx, dy, parsecs in hexes.steps(x & 1, jump)
        if (dx, dy) > (0, 0) and (other := addresses.get((x + dx, y + dy)))
    )
    return graph


def _facts(system: System) -> dict[str, str | int | float]:
    x, y = system.place
    facts = {
        "name": system.name,
        "hex": system.hex,
        "subsector": hexes.letter_of(system.place),
        "uwp": system.uwp,
        "port": system.port,
        "pbg": system.pbg,
        "worlds": system.worlds,
        "bases": " ".join(system.bases),
        "zone": system.zone,
        "trade_codes": " ".join(system.trade_codes),
        "allegiance": system.allegiance,
        "ix": system.ix,
        "stars": " ".join(star.type for star in system.stars),
        # In parsecs, so that a graph tool can lay the map out as it is drawn.
        "x": round(x * 0.866, 3),
        "y": y + (x & 1) / 2,
    }
    return {fact: value for fact, value in facts.items() if value is not None and value != ""}
