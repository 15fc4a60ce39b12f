"""Patrons and their jobs."""

import re
from difflib import SequenceMatcher
from itertools import combinations

import pytest

from pipeline import hexes
from pipeline.visits.visiting import visit
from tests.encounters.visiting import CENTRE, every, systems, weeks
from tests.markets.worlds import BARLEY, BARRED, FORGE, NOBODY, campaign
from tests.referee import SUBSECTOR_A, cartographer, entry, refused, run, run_json

pytestmark = pytest.mark.usefixtures("here")
HUB = entry("world", hex="1620", uwp="A867956-C", zone="green")


@pytest.mark.parametrize("uwp", ["A867956-C", "C200534-9", "X560100-2"])
@pytest.mark.slow
def test_twenty_weeks_of_jobs_differ_in_more_than_names(uwp):
    patrons = every("patrons", weeks(cartographer(entry("world", hex="1620", uwp=uwp, zone="green")), CENTRE))
    assert len(patrons) >= (50 if uwp[0] == "A" else 18)
    plots = [re.findall(r"\b[a-z]+", patron.job) for patron in patrons]
    assert max(SequenceMatcher(None, *pair).ratio() for pair in combinations(plots, 2)) < 0.5


def test_a_patron_is_whole():
    for patron in every("patrons", weeks(cartographer(HUB), CENTRE, range(8))):
        assert patron.name in patron.job and f"Cr{patron.pay:,}" in patron.job
        assert re.fullmatch("[2-9A-C]{6}", patron.upp) and 26 <= patron.age <= 49
        assert len(patron.skills) == 4 and len(set(patron.outcomes)) == 6


@pytest.mark.slow
def test_jobs_agree_with_the_dossiers(thorough):
    charter, checked = cartographer(), set()
    for system in systems(charter, 6 if thorough else 2):
        patrons = every("patrons", weeks(charter, system.place, range(20 if thorough else 5)))
        assert bool(patrons) == bool(system.profile.population)
        for patron in patrons:
            if re.search(r"naval base|scout base", patron.job):
                assert re.search(r"(naval|scout) base", patron.job)[1] in system.bases
            for address in patron.places[1:]:
                hex_, _, body = address.partition("/")
                other = charter.system(hexes.parse_position(hex_))
                checked.add("place" if body else "world")
                if body:
                    place = charter.place(other.place, body)[1]
                    assert other.place == system.place and place.title(system.title) in patron.job
                    assert not place.is_solid or f"{place.temperature_k - 273} °C" in patron.job
                    continue
                parsecs = hexes.distance(system.place, other.place)
                assert f"{other.name} ({other.hex}, {parsecs} parsec" in patron.job
                assert (other.zone == "red") == ("red zone" in patron.job)
                assert (other.profile.population == 0) == ("Nobody lives" in patron.job)
    assert checked == {"place", "world"}


def test_a_visit_is_the_same_alone_in_a_region_and_after_others():
    alone = visit(cartographer(HUB), CENTRE, 5)
    charter = cartographer(f"region.grid = [2, 2]\n{HUB}")
    weeks(charter, systems(charter)[1].place, [5, 6])
    later, again = weeks(charter, CENTRE, [6, 5])
    assert again == alone == visit(cartographer(HUB + SUBSECTOR_A), CENTRE, 5)
    assert all(getattr(later, part) != getattr(alone, part) for part in ("patrons", "ships", "rumours"))


@pytest.mark.slow
def test_a_jump_1_ship_is_not_sent_across_a_gap():
    sent = {}
    for jump in (1, 2):
        campaign(FORGE, ("Beyond", "0305", *BARLEY[2:]), settings=f"ship.jump = {jump}")
        found = [run_json(f"visit Forge --week {week}")["patrons"] for week in range(10)]
        sent[jump] = any("0,0:0305" in each["places"] for patrons in found for each in patrons)
    assert sent == {1: False, 2: True}


def test_an_empty_world_has_no_patrons_or_rumours_and_an_import_gains_no_places():
    campaign(FORGE, BARLEY, BARRED, NOBODY)
    empty = run_json("visit Nobody")
    assert empty["patrons"] == empty["rumours"] == []
    patrons = [each for week in range(10) for each in run_json(f"visit Forge --week {week}")["patrons"]]
    assert patrons and not any("/" in address for each in patrons for address in each["places"])


@pytest.mark.slow
def test_house_rules_and_odds_reach_the_tables():
    kinds = "passage = 0, errand = 0, trade = 0, port = 0, town = 0, wilds = 0, politics = 0"
    patrons = every("patrons", weeks(cartographer(f"tables.job_kinds = {{ {kinds} }}\n{HUB}"), CENTRE))
    assert patrons and all("/" in patron.places[-1] for patron in patrons)
    assert not every("patrons", weeks(cartographer(f"tables.patrons_a_week.9 = 0\n{HUB}"), CENTRE, [1, 2]))
    assert "3/6" in run("odds rumour_truth").stdout
    campaign(FORGE, settings="tables.job_kinds.piracy = 1")
    assert "tables.job_kinds" in refused("visit Forge")


def test_the_terminal_shows_outcomes_to_the_referee_alone():
    campaign(FORGE, BARLEY, seed="sixteen letters or more")
    patron = run_json("visit Forge")["patrons"][0]
    referee, player = (run(f"visit Forge --edition {each}").stdout for each in ("referee", "player"))
    assert patron["job"] in referee and patron["job"] in player
    assert all(each in referee and each not in player for each in patron["outcomes"])
    assert "Behind the rumours" in referee and "referee only" not in player
