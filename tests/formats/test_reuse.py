from msgspec import msgpack
from msgspec.structs import replace

from exporters.reuse import once_per_sector
from pipeline.model.chart import Sector
from tests.builders import sector, system


def test_only_the_latest_result_is_kept_and_it_serves_a_reloaded_copy():
    made = []

    @once_per_sector
    def draw(chart, theme):
        made.append(f"{chart.subsectors['A']} {theme}")
        return made[-1]

    chart = sector([system("0101")], letters="A")
    copy = msgpack.decode(msgpack.encode(chart), type=Sector)
    assert draw(chart, "print") == draw(copy, "print") == "Reach A print"
    assert draw(chart, "chart") == "Reach A chart"
    assert draw(replace(chart, subsectors={"A": "Marrow"}), "chart") == "Marrow chart"
    draw(copy, "print")
    assert made == ["Reach A print", "Reach A chart", "Marrow chart", "Reach A print"]
