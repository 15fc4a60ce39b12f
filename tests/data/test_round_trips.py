import pytest
from msgspec.structs import replace

from tests.builders import sector, system
from tests.data.charts import NAMES, random_sector, read_back, text_of

SEEDS = range(20)


@pytest.mark.parametrize("name", ["tab", "column", "sec", "json"])
@pytest.mark.slow
def test_write_read_write_gives_the_same_bytes(name, tmp_path):
    for chart in (*map(random_sector, SEEDS), sector()):
        assert text_of(read_back(chart, tmp_path, name), name) == text_of(chart, name)


def test_metadata_read_beside_its_worlds_gives_the_same_bytes(tmp_path):
    for chart in (*map(random_sector, SEEDS), sector()):
        again = read_back(chart, tmp_path, "tab", "xml")
        assert text_of(again, "xml") == text_of(chart, "xml")
        assert text_of(again, "tab") == text_of(chart, "tab")


@pytest.mark.parametrize("name", ["tab", "column"])
def test_t5_files_keep_every_fact_that_they_have_a_column_for(name, tmp_path):
    def facts(each):
        plain = each.uwp, each.pbg, each.worlds, each.allegiance, each.ix, each.ex, each.cx, each.nobility
        return each.place, each.owner, set(each.bases), each.zone or "green", plain

    for chart in map(random_sector, SEEDS):
        again = read_back(chart, tmp_path, name, "xml")
        assert list(map(facts, again.systems)) == list(map(facts, chart.systems))


@pytest.mark.parametrize("name", ["tab", "column", "sec"])
def test_awkward_names_come_back(name, tmp_path):
    names = [each for each in NAMES if name != "sec" or not each.endswith("..")]
    chart = sector([system(f"01{row:02}", name=each) for row, each in enumerate(names, start=1)])
    again = read_back(chart, tmp_path, name)
    assert [each.name for each in again.systems] == [each.replace("\t", " ") for each in names]


def test_json_gives_back_an_equal_sector(tmp_path):
    for chart in map(random_sector, SEEDS):
        assert read_back(chart, tmp_path, "json") == chart


def test_json_keeps_what_an_import_carries(tmp_path):
    imported = read_back(random_sector(1), tmp_path, "column", "xml")
    assert any(each.borders for each in imported.polities) and imported.metadata
    assert read_back(imported, tmp_path, "json") == imported


def test_json_keeps_which_subsectors_are_charted(tmp_path):
    chart = sector([system("1701")], letters="CD", neighbours={"0,-1:O": "Upland"}, jump=3)
    assert read_back(replace(chart, far_names=(((40, 0), "Far"),)), tmp_path, "json") == chart
