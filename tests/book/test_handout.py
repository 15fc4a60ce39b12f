from pathlib import Path

import pytest

from exporters.book.handout import handout
from exporters.options import Options
from pipeline import hexes
from pipeline.charting import USUAL_NEEDS, Cartographer
from pipeline.visits.visiting import visit
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.opening import open_campaign
from tests.book.charts import HOSTILE, hostile_sector
from tests.book.reading import Printed
from tests.builders import sector, system
from tests.referee import entry, run, run_json, write

pytestmark = pytest.mark.slow

CORNER = hexes.parse_position("0101")  # four sectors meet here


@pytest.fixture(scope="module")
def rolled():
    cartographer = Cartographer(open_campaign(CampaignOptions(seed="7")))
    chart = cartographer.chart(hexes.within(CORNER, 4), USUAL_NEEDS)
    visits = [visit(cartographer, at, 3) for at in hexes.within(CORNER, 2) if at in chart.by_place]
    return chart, Printed(handout(chart, CORNER, 2, Options(paper="letter"), visits))


def test_each_world_in_reach_starts_a_page_and_the_nearest_come_first(rolled):
    chart, printed = rolled
    parsecs = {each.title: hexes.distance(CORNER, each.place) for each in chart.systems}
    titles, pages = zip(*printed.bookmarks()[1:], strict=True)
    assert sorted(titles) == sorted(title for title, far in parsecs.items() if far <= 2)
    assert [parsecs[title] for title in titles] == sorted(parsecs[title] for title in titles)
    assert len(titles) > 3
    assert pages[0] == 2 and list(pages) == sorted(set(pages))


def test_a_worlds_pages_hold_its_dossier(rolled):
    chart, printed = rolled
    title, page = printed.bookmarks()[-1]
    world = next(each for each in chart.systems if each.title == title)
    text = "".join(printed.text(each) for each in range(page, len(printed) + 1)).replace(" ", "")
    for words in (world.uwp, world.description, world.hook, "REFEREE'S HOOK", "MAIN WORLD", "NEIGHBOURS"):
        assert words.replace(" ", "") in text
    assert "AU" in text and "offthischart" not in text


def test_what_the_players_meet_first_comes_first(rolled):
    _, printed = rolled
    text = " ".join(printed.text(page) for page in range(2, len(printed) + 1))
    parts = ("Starport", "Law level", "Atmosphere", "MARKET", "PATRON:", "NEWS", "STARS")
    world = next(each for each in text.split("ON ARRIVAL") if all(part in each for part in parts))
    assert sorted(parts, key=world.index) == list(parts)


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


@pytest.mark.parametrize("jump", [1, 2, 3, 6])
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_nothing_is_under_8_points_even_on_the_map(jump, paper):
    chart = sector([system("0505", name="A very long name for so small a hex", uwp="A867949-C")], letters="A")
    printed = Printed(handout(chart, hexes.parse_position("0505"), jump, Options(paper=paper)))
    assert "0504" in printed.text(1)  # which only the map has
    assert min(printed.sizes()) >= 8


def test_nothing_in_a_week_or_in_hostile_text_is_under_8_points(rolled):
    assert min(rolled[1].sizes()) >= 8
    assert min(Printed(handout(hostile_sector(), (2, 4), 6, Options())).sizes()) >= 8


def test_the_default_is_the_ships_world_and_week_and_the_players_have_no_answers(here):
    write("campaign.toml", "seed = 7\n" + entry("stop", week=12, hex="1313"))

    def text(options):
        run(f"handout --jump 1 --out night.pdf --force {options}")
        printed = Printed(Path("night.pdf").read_bytes())
        assert printed.bookmarks()[0] == ("Jump-1 from Noctentum", 1)
        return " ".join(printed.text(page + 1) for page in range(len(printed)))

    referee, player = text(""), text("--edition player --week 16")
    assert "Week 12" in referee and "Week 16" in player and "Week 12" not in player
    assert run_json("visit --week 16 --json")["patrons"][0]["name"].upper() in player
    for answer in ("ROLL 1D6", "BEHIND THE RUMOURS", "HOOK"):
        assert answer in referee and answer not in player


def test_a_ship_in_deep_space_has_a_handout(here):
    write("campaign.toml", "seed = 7\nship.jump = 1\n" + entry("stop", week=20, hex="1411"))
    run("handout --out night.pdf")
    assert Printed(Path("night.pdf").read_bytes()).bookmarks()[0] == ("Jump-1 from 0,0:1411", 1)
