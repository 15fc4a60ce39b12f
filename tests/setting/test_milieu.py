"""A [[milieu]] entry, and the setting that leaves space empty beyond the sources."""

import pickle
import re
from pathlib import Path

import pytest

from pipeline import hexes
from pipeline.campaign import sources
from tests.referee import ROOT, cartographer, contents, refused, run, write
from tests.setting.files import tab, write_milieu

WEST, MIDDLE = (-4, -1), (-3, -1)
EMPTY = '[space]\nbeyond_sources = "empty"\n'
ALL = '[[milieu]]\nsource = "data"\n'
MARCHES = f'{ALL}sectors = ["Spinward Marches"]\n'


@pytest.fixture(autouse=True)
def data(here):
    write_milieu()


@pytest.mark.parametrize(
    ("keys", "taken"),
    [
        ("", [WEST, MIDDLE, (-2, -1), (9, 9)]),
        ('sectors = ["tloql", "9, 9"]', [WEST, (9, 9)]),
        ('sectors = ["Spin"]\nneighbours = 1', [WEST, MIDDLE]),
        ('sectors = ["Spin"]\nneighbours = 2', [WEST, MIDDLE, (-2, -1)]),
    ],
)
def test_each_sector_is_taken_at_its_own_coordinates(keys, taken):
    campaign = cartographer(ALL + keys).campaign
    assert list(campaign.charted) == taken
    assert campaign.imported(hexes.parse_position("-4,-1:1910")).name == "Regina"
    assert campaign.slug(WEST) == "spinward-marches"


def test_a_polity_an_owner_and_a_route_cross_the_edge():
    maker = cartographer(EMPTY + ALL)
    west, middle = maker.sector(WEST), maker.sector(MIDDLE)
    gate, ward = west.systems[-1].place, middle.systems[0].place
    (here,), (there,) = west.polities, middle.polities
    for polity in here, there:
        assert (polity.name, polity.colour, polity.capital) == (
            "Third Imperium, Domain of Deneb",
            "teal",
            gate,
        )
    assert (here.id, here.beyond, there.beyond) == (there.id, (ward,), (gate,))
    assert [border.path for border in here.borders + there.borders] == ["3201", "0101"]
    assert middle.systems[0].owner == gate
    assert [(each.start, each.end) for each in middle.routes if each.kind == "communication"] == [
        (gate, ward)
    ]
    assert west.neighbours == {"-3,-1:A": "Doorstep"}


def test_other_entries_beat_the_milieu():
    write("mine.tab", tab({"Name": "Mine"}))
    maker = cartographer(
        '[[sector]]\nat = [-4, -1]\nname = "Home"\nfill = false\n'
        '[[sector]]\nat = [9, 9]\nsource = "mine.tab"\n'
        f'{ALL}{ALL}sectors = ["Spin", "Midd"]\nfill = true\n[[polity]]\ncode = "ImDd"\nname = "Ours"'
    )
    west, middle, east, far = (maker.sector(at, needs=()) for at in maker.campaign.charted)
    assert (west.name, far.name, far.systems[0].name) == ("Home", "Far", "Mine")
    assert [bool(each.systems[0].ex) for each in (west, middle, east)] == [False, True, False]
    assert [polity.name for polity in west.polities + middle.polities] == ["Ours", "Ours"]


def test_nothing_is_invented_beyond_the_sources():
    def partners(text):
        sector = cartographer(text).sector(WEST)
        ends = {end for link in (*sector.trade, *sector.routes) for end in (link.start, link.end)}
        return ends - set(sector.places), sector.neighbours

    strangers, names = partners(MARCHES)
    assert (len(strangers) > 1, len(names)) == (True, 16)
    assert partners(EMPTY + MARCHES) == ({hexes.parse_position("-3,-1:0101")}, {})  # the file's own route
    beyond = cartographer(EMPTY + MARCHES).sector(MIDDLE)
    assert (beyond.systems, beyond.polities, beyond.subsectors) == ((), (), {})


def test_the_referee_can_add_to_empty_space():
    added = '[[world]]\nhex = "3240"\nname = "Mine"\n[[subsector]]\nat = "0,0:A"\ndensity = "dense"'
    sector = cartographer(EMPTY + MARCHES + added).sector((0, 0), needs=())
    assert {hexes.letter_of(system.place) for system in sector.systems[:-1]} == {"A"}
    assert sector.systems[-1].name == "Mine"


@pytest.mark.slow
def test_a_worker_is_sent_no_worlds_and_builds_the_same_files():
    assert b"Regina" not in pickle.dumps(cartographer(ALL).campaign)
    write("c.toml", f"seed = 7\n{EMPTY}{ALL}fill = true")
    for jobs in 1, 2:
        run(f"generate c.toml --format json,xml --jobs {jobs} --out out{jobs}")
    assert contents("out1") == contents("out2")


@pytest.mark.slow
def test_a_sector_can_be_frozen_among_its_neighbours():
    write("c.toml", f"seed = 7\n{EMPTY}{ALL}{MARCHES}fill = true")
    run("generate c.toml --format json --out first")
    frozen = '[[sector]]\nat = [-4, -1]\nsource = "first/spinward-marches/spinward-marches.json"'
    write("c.toml", f"seed = 8\n{EMPTY}{ALL}{frozen}")
    run("generate c.toml --format json --out second")
    first, second = (Path(each, "spinward-marches/spinward-marches.json") for each in ("first", "second"))
    assert first.read_bytes() == second.read_bytes()


def test_a_sector_that_was_let_go_is_read_again():
    campaign = cartographer(ALL).campaign
    before = campaign.sources[WEST, "A"].sector
    sources._read_listed.cache_clear()
    after = campaign.sources[WEST, "A"].sector
    assert after == before
    assert after is not before


def test_the_players_see_no_hidden_world_of_a_milieu():
    write("c.toml", f'seed = 7\n{ALL}[[world]]\nhex = "-4,-1:3201"\nhidden = true')
    run("generate c.toml --format json,tab --edition player --out out")
    assert not any(re.search(rb"Gate|Spin-3201", data) for data in contents("out").values())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'{ALL}sectors = ["Spinward March"]', 'Did you mean "Spinward Marches"?'),
        (f'{ALL}sectors = ["Unsurveyed"]', "only its name"),
        ('[[milieu]]\nsource = "."', "has no index of sectors"),
        ('[[milieu]]\nsource = "data/marks.xml"', "starts with <Sectors>"),
        ('[[milieu]]\nsource = "nowhere"', "cannot be read"),
    ],
)
def test_a_bad_entry_is_refused_with_its_cause(text, message):
    said = " ".join(refused(f"generate {write('c.toml', text)} --seed 7").split())
    assert message in said
    assert "c.toml: milieu" in said


def test_an_index_names_no_file_outside_its_folder():
    index = Path("data/M1105.xml")
    index.write_text(index.read_text().replace("middle.tab", "../c.toml"))
    assert "outside the index's folder" in " ".join(
        refused(f"generate {write('c.toml', ALL)} --seed 7").split()
    )


@pytest.mark.slow
def test_the_walkthrough_runs():
    write_milieu("travellermap/res/Sectors/M1105")
    page = (ROOT / "docs/official-setting.md").read_text("utf-8")
    (campaign,), (commands,) = (re.findall(rf"(?s)```{kind}\n(.*?)```", page) for kind in ("toml", "console"))
    write("campaign.toml", campaign)
    for line in commands.splitlines():
        run(line.removeprefix("sectorsmith "))
    assert not any(b"seneschal" in data for data in contents("players").values())
