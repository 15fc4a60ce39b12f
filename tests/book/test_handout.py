from xml.etree import ElementTree

import pytest

from exporters.book.handout import handout
from exporters.diagram.drawing import system_svg
from exporters.options import Options
from pipeline import hexes
from pipeline.charting import USUAL_NEEDS, Cartographer
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.opening import open_campaign
from tests.book.charts import HOSTILE, hostile_sector
from tests.book.reading import Printed
from tests.builders import sector, system

pytestmark = pytest.mark.slow

CORNER = hexes.parse_position("0101")  # four sectors meet here


@pytest.fixture(scope="module")
def rolled():
    chart = Cartographer(open_campaign(CampaignOptions(seed="7"))).chart(hexes.within(CORNER, 4), USUAL_NEEDS)
    return chart, Printed(handout(chart, CORNER, 2, Options(paper="letter")))


def test_each_world_in_reach_has_one_page_and_the_nearest_come_first(rolled):
    chart, printed = rolled
    parsecs = {each.title: hexes.distance(CORNER, each.place) for each in chart.systems}
    titles, pages = zip(*printed.bookmarks()[1:], strict=True)
    assert sorted(titles) == sorted(title for title, far in parsecs.items() if far <= 2)
    assert [parsecs[title] for title in titles] == sorted(parsecs[title] for title in titles)
    assert len(titles) > 3
    assert list(pages) == list(range(2, len(printed) + 1))


def test_a_page_holds_the_whole_dossier_and_the_diagram(rolled):
    chart, printed = rolled
    title, page = printed.bookmarks()[-1]
    world = next(each for each in chart.systems if each.title == title)
    text = printed.text(page).replace(" ", "")
    for words in (world.uwp, world.description, world.hook, "REFEREE'S HOOK", "Main world", "NEIGHBOURS"):
        assert words.replace(" ", "") in text
    assert "AU" in text and "offthischart" not in text


def test_worlds_past_the_jump_are_neighbours_but_not_on_the_map():
    chart = sector([system("0505", name="Near"), system("0507", name="Beyond")], letters="A")
    printed = Printed(handout(chart, hexes.parse_position("0504"), 1, Options()))
    assert printed.bookmarks() == [("Jump-1 from 0,0:0504", 1), ("Near", 2)]
    assert "Beyond" not in printed.text(1) and "0507 Beyond" in printed.text(2)


def test_empty_space_is_just_the_map_and_the_same_bytes_each_time():
    first, second = (handout(sector(letters="A"), (3, 3), 1, Options(edition="player")) for _ in range(2))
    assert first == second
    assert len(Printed(first)) == 1 and "Referee" not in Printed(first).text(1)


def test_hostile_text_is_printed_as_it_stands():
    printed = Printed(handout(hostile_sector(), (2, 4), 6, Options()))
    assert sorted(title for title, _ in printed.bookmarks()[1:]) == sorted(HOSTILE)
    for title, page in printed.bookmarks()[1:]:
        assert f"{title} - {title}" in printed.text(page)


def test_a_very_long_note_runs_on_and_loses_nothing():
    chart = sector([system("0101", note="Ahoy. " * 2000, secret="The end.")], letters="A")
    printed = Printed(handout(chart, (0, 0), 1, Options()))
    text = " ".join(printed.text(page) for page in range(2, len(printed) + 1))
    assert text.count("Ahoy.") == 2000 and "The end." in text


def test_the_strip_cut_from_a_diagram_holds_only_its_heading():
    """handout.typ hides the top 72 of its 900 units."""
    root = ElementTree.fromstring(system_svg(system("0101"), "print"))
    assert root.get("width") == "900"
    above = [each.text for each in root.findall(".//{*}text") if 0 < float(each.get("y")) < 82]
    assert above == [each.text for each in root.findall("{*}g[@class='heading']/{*}text")] != []
