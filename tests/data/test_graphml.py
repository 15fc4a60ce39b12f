import io
import sys

import networkx as nx
import pytest

from exporters.data.graphml_writer import graphml_of
from pipeline.model.system import System
from tests.builders import sector, system
from tests.data.charts import NAMES, random_sector, text_of
from tests.programs import call

CHARTS = {
    "empty": sector([]),
    "no edge": sector([system("0101"), system("0808")]),
    "first world unknown": sector([System(place=(0, 0)), system("0102")]),
    "odd names": sector([system(f"01{row:02}", name=name) for row, name in enumerate(NAMES, 1)]),
    **{f"random {seed}": random_sector(seed) for seed in range(4)},
}


@pytest.mark.parametrize("name", CHARTS)
def test_networkx_reads_the_jump_graph_back(name):
    graph, read = CHARTS[name].graph(), nx.parse_graphml(text_of(CHARTS[name], "graphml"))
    assert (list(read), read.adj, read.graph["jump"]) == (list(graph), graph.adj, graph.graph["jump"])
    for address, facts in graph.nodes(data=True):
        label = facts.get("name", facts["hex"])
        assert read.nodes[address] == facts | {"label": label, "y": -facts["y"]}


@pytest.mark.parametrize("name", CHARTS)
def test_the_bytes_are_those_that_networkx_writes_unaided(name):
    graph, file = CHARTS[name].graph(), io.BytesIO()
    nx.write_graphml_xml(graph, file, named_key_ids=True)
    assert graphml_of(graph) == file.getvalue()


def test_coreward_is_up_in_the_file_and_the_apis_graph_is_left_alone():
    chart = sector([system("0101"), system("0203")])
    assert [y for _, y in nx.parse_graphml(text_of(chart, "graphml")).nodes(data="y")] == [0, -2.5]
    assert [y for _, y in chart.graph().nodes(data="y")] == [0, 2.5]


@pytest.mark.slow
def test_writing_it_does_not_load_numpy(here):
    command = "-X importtime -m sectorsmith generate --seed 7 --subsector A --format graphml --jobs 1"
    loaded = call(sys.executable, *command.split()).split()
    assert "networkx" in loaded and "numpy" not in loaded
