"""The sector's jump graph as GraphML."""

from exporters.options import Files, Listing, Options
from pipeline.model.chart import Sector

_FILE = "{}.graphml"


def sector_files(sector: Sector, options: Options) -> Files:
    # Not at the top, since it loads networkx and the atlas needs only this module's listing.
    from exporters.data.graphml_writer import graphml_of

    graph = sector.graph()
    for system in sector.systems:
        node = graph.nodes[system.address]
        # Gephi shows a node's `label`, and its y points up. Subtracting from 0 avoids writing -0.0.
        node.update(label=system.title, y=0 - node["y"])
    yield _FILE.format(sector.slug), graphml_of(graph)


def sector_listing(sector: Sector) -> Listing:
    return {"Jump graph": [_FILE.format(sector.slug)]}
