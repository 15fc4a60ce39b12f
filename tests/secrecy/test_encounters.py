"""The people of a visit keep the referee's secrets, and tell nothing of worlds that are not known."""

import re
from collections import defaultdict

import pytest

from pipeline import hexes
from pipeline.facts.visibility import ALL_FIELDS, public_copy
from pipeline.model.records import record_of
from pipeline.visits.encounters.rumours import hearsay
from pipeline.visits.encounters.stories import SLOT
from pipeline.visits.visiting import can_visit
from tests.encounters.visiting import CENTRE, every, systems, weeks
from tests.markets.worlds import BARLEY, FORGE, campaign
from tests.referee import cartographer, entry, run, run_json
from tests.secrecy.campaigns import KNOWN, SEEDS, campaigns
from tests.secrecy.kinds import KINDS, WORD

pytestmark = pytest.mark.usefixtures("here")
PARTS = ("patrons", "ships", "rumours", "news")
HUB = "calendar.week = 99\n" + entry("world", hex="1620", uwp="A867956-C", zone="green")
HIDDEN_ENCOUNTERS = (
    entry("visit.patron", name=WORD, job=f"{WORD} pays.", hidden=True)
    + entry("visit.ship", name=WORD, kind="Yacht", hidden=True)
    + entry("visit.rumour", text=f"{WORD} is near.", hidden=True)
)


def people(visits):
    return [getattr(one, part) for one in visits for part in PARTS]


@pytest.mark.slow
@pytest.mark.parametrize("known", ["", KNOWN], ids=["all known", "partly known"])
def test_the_public_part_of_the_referees_visit_is_that_of_a_campaign_without_secrets(known, thorough):
    plain, secret = (f"calendar.week = 9\n{text}{known}" for text in campaigns(SEEDS[1], "rolled", KINDS))
    player = cartographer(plain, None, "player")
    worlds = [each for each in hexes.sector_positions((0, 0), "F") if can_visit(player, each)]
    assert worlds
    secret += "".join(entry("visit", hex=hexes.address(each), week=3) + HIDDEN_ENCOUNTERS for each in worlds)
    referee = cartographer(secret, None)
    for position in worlds[:: 1 if thorough else 2]:
        public = [public_copy(one, ALL_FIELDS) for one in weeks(referee, position, [3, 12])]
        assert people(public) == people(weeks(player, position, [3, 12]))


@pytest.mark.parametrize("keys", [{"bases": ["pirate"]}, {"secret_bases": ["naval"]}])
@pytest.mark.slow
def test_pirates_and_ships_from_secret_bases_are_the_referees(keys):
    def ships(edition):
        return [run_json(f"visit Forge --week {week} --edition {edition}")["ships"] for week in range(4)]

    campaign(FORGE, BARLEY, entries=entry("world", hex="0303", bases=[]))
    without = ships("player")
    campaign(FORGE, BARLEY, entries=entry("world", hex="0303", **{"bases": []} | keys))
    assert ships("player") == without != ships("referee")
    assert [[each for each in week if not each.get("hidden")] for week in ships("referee")] == without


def test_hidden_and_future_events_and_the_truth_of_any_are_the_referees():
    events = entry("event", week=2, hex="0303", text="Hear ye.", secret=f"{WORD} did it.")
    events += entry("event", week=2, hex="0304", text=f"{WORD} hides.", hidden=True)
    events += entry("event", week=6, hex="0303", text=f"{WORD} comes.")
    campaign(FORGE, BARLEY, settings="calendar.week = 5", entries=events)
    referee, player = (run(f"visit Forge --week 8 --edition {each}").stdout for each in ("referee", "player"))
    assert referee.count(WORD) == 3 and WORD not in referee.partition("Other news (referee only)")[0]
    assert "Hear ye." in player and WORD not in player
    for week in range(6, 16):
        assert all(
            each["week"] <= 5 for each in run_json(f"visit Forge --week {week} --edition player")["news"]
        )


@pytest.mark.slow
def test_the_players_rumours_are_the_same_whether_all_are_true_or_none():
    heard = []
    for truth in ("true", "false"):
        text = f'tables.rumour_truth."1-6" = "{truth}"\n{HUB}'
        rumours = every("rumours", weeks(cartographer(text), CENTRE, range(6)))
        assert sum(each.true == (truth == "true") for each in rumours) > 0.7 * len(rumours)
        heard.append(every("rumours", weeks(cartographer(text, edition="player"), CENTRE, range(6))))
    assert heard[0] == heard[1] and all(record_of(each).keys() == {"text"} for each in heard[0])


@pytest.mark.slow
def test_every_common_wording_of_a_rumour_is_sometimes_true_and_sometimes_false():
    truths = defaultdict(list)
    charter = cartographer(f'tables.rumours_a_week."1-6" = 12\n{HUB}')
    for rumour in every("rumours", weeks(charter, CENTRE, range(30))):
        for key, story in hearsay().items():
            if max(SLOT.sub("|", story.text).split("|"), key=len) in rumour.text:
                truths[key].append(rumour.true)
    common = [set(each) for each in truths.values() if len(each) >= 12]
    assert len(common) > 10 and all(each == {True, False} for each in common)


@pytest.mark.slow
def test_a_real_secret_makes_its_rumour_true():
    pirates = entry("world", hex="0304", bases=["pirate"])
    campaign(FORGE, BARLEY, entries=pirates, settings='tables.rumour_truth."1-6" = "false"')
    rumours = [each for week in range(20) for each in run_json(f"visit Forge --week {week}")["rumours"]]
    assert {each["behind"] for each in rumours if each["true"]} == {"The Barley system has a pirate base."}


@pytest.mark.slow
def test_nothing_names_a_world_that_is_not_fully_known():
    known = entry("known", near="1620", within=1) + entry("known", near="1620", within=20, fields=["port"])
    charter = cartographer(HUB)
    unknown = [each for each in systems(charter, 12) if hexes.distance(each.place, CENTRE) > 1]
    event = entry("event", week=1, hex=unknown[0].address, text="Hear ye.")
    named = re.compile(
        "|".join(rf"{each.name} \(|{each.address}|'{each.name}'" for each in unknown) + "|Hear ye"
    )
    texts = {}
    for edition in ("referee", "player"):
        visits = weeks(cartographer(HUB + known + event, edition=edition), CENTRE, range(10))
        assert all(every(part, visits) for part in PARTS)
        texts[edition] = str([record_of(part) for part in people(visits)])
    assert named.search(texts["referee"]) and not named.search(texts["player"])
