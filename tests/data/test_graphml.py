import networkx as nx
import pytest

from pipeline.model.system import System
from tests.builders import sector, system
from tests.data.charts import NAMES, random_sector, text_of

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


def test_coreward_is_up_in_the_file_and_the_apis_graph_is_left_alone():
    chart = sector([system("0101"), system("0203")])
    assert [y for _, y in nx.parse_graphml(text_of(chart, "graphml")).nodes(data="y")] == [0, -2.5]
    assert [y for _, y in chart.graph().nodes(data="y")] == [0, 2.5]
