"""The sector's jump graph as GraphML."""

import io

from exporters.options import Files, Listing, Options
from pipeline.model.chart import Sector

_FILE = "{}.graphml"


def sector_files(sector: Sector, options: Options) -> Files:
    import networkx as nx  # not at the top, since the atlas loads this module only for its listing

    graph = sector.graph()
    for system in sector.systems:
        node = graph.nodes[system.address]
        # Gephi shows a node's `label`, and its y points up. Subtracting from 0 avoids writing -0.0.
        node.update(label=system.title, y=0 - node["y"])
    contents = io.BytesIO()
    with io.BufferedWriter(contents) as file:  # ElementTree writes more slowly to a file that can be read
        # Plain write_graphml uses lxml where that is installed, which changes the bytes.
        nx.write_graphml_xml(graph, file, named_key_ids=True)
        file.flush()
        yield _FILE.format(sector.slug), contents.getvalue()


def sector_listing(sector: Sector) -> Listing:
    return {"Jump graph": [_FILE.format(sector.slug)]}
