"""No secret changes what the players are told of a visit or of trade."""

import pytest

from pipeline import hexes
from pipeline.model.records import record_of
from pipeline.visits.visiting import can_visit, visit
from tests.referee import cartographer, entry, run, write
from tests.secrecy.campaigns import KNOWN, SEEDS, campaigns
from tests.secrecy.kinds import KINDS, WORD

pytestmark = pytest.mark.usefixtures("here")
PRESENT = "calendar.week = 6\n"
LOG = entry("stop", week=5, hex="1214")
LATER = entry("stop", week=7, hex="1018", note=WORD) + entry("event", week=7, hex="1214", text=WORD)


def visits(text, edition, count):
    charter = cartographer(text, seed=None, edition=edition)
    near = hexes.within(hexes.parse_position("1214"), 5)
    return [record_of(visit(charter, each)) for each in [at for at in near if can_visit(charter, at)][:count]]


@pytest.mark.slow
@pytest.mark.parametrize("known", ["", KNOWN], ids=["all known", "partly known"])
@pytest.mark.parametrize("origin", ["rolled", "imported", "frozen, edits in force"])
def test_no_secret_changes_the_players_visits_or_runs(origin, known, thorough):
    plain, secret = campaigns(SEEDS[0], origin, KINDS)
    texts = PRESENT + plain + known + LOG, PRESENT + secret + known + LOG + LATER
    without, with_secrets = (visits(text, "player", None if thorough else 8) for text in texts)
    assert without == with_secrets != []
    for command in ("trade --smuggle", "trade --stops 2", "find --dear textiles"):
        lines = (f"{command} --campaign {write('c.toml', text)} --edition player" for text in texts)
        assert len({run(line).stdout for line in lines}) == 1


def test_the_players_market_is_the_referees_and_their_visit_has_no_answers():
    plain, _ = campaigns(SEEDS[0], "rolled", [])
    for referee, player in zip(visits(plain, "referee", 4), visits(plain, "player", 4), strict=True):
        for part in ("market", "black_market", "prices", "port", "traffic"):
            assert referee[part] == player[part]
        assert not any("outcomes" in each for each in player["patrons"])
        assert not any("true" in each for each in player["rumours"])
