"""A graph as GraphML, by networkx's own writer."""

import io

import networkx as nx
from networkx.readwrite.graphml import GraphMLWriter


class _Writer(GraphMLWriter):
    """The writer behind `write_graphml_xml`. Plain `write_graphml` may use lxml, which changes the bytes."""

    def construct_types(self) -> None:
        """List only Python's types. networkx would load numpy to add its types, which is slow."""
        self.xml_type = {str: "string", int: "long", float: "double"}


def graphml_of(graph: "nx.Graph[str]") -> bytes:
    contents = io.BytesIO()
    with io.BufferedWriter(contents) as file:  # ElementTree writes more slowly to a file that can be read
        _Writer(graph, named_key_ids=True).dump(file)
        file.flush()
        return contents.getvalue()
