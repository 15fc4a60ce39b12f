"""Factions and stances make jobs, rumours and ships."""

import pytest

from tests.encounters.visiting import every, weeks
from tests.markets.worlds import BARLEY, FORGE, campaign
from tests.referee import cartographer, entry

pytestmark = [pytest.mark.usefixtures("here"), pytest.mark.slow]
PLENTY = 'tables.patrons_a_week.9 = 6\ntables.rumours_a_week."1-6" = 12'


@pytest.mark.parametrize("stance", ["war", "allied"])
def test_a_war_and_a_faction_are_told_of_only_where_history_has_them(stance, here):
    entries = entry("polity", code="Bb", name="Birch Union", worlds=["0304"])
    entries += (
        entry("polity", code="Aa", name="Alder League", worlds=["0303"]) + f'relations.Bb = "{stance}"\n'
    )
    if stance == "war":
        entries += entry("world", hex="0303") + 'factions = [{name = "The Lamplighters"}]\n'
    campaign(FORGE, BARLEY, settings=PLENTY, entries=entries)
    visits = weeks(cartographer((here / "campaign.toml").read_text()), "0303")
    jobs = " ".join(each.job for each in every("patrons", visits))
    rumours = " ".join(each.text for each in every("rumours", visits))
    foreign = [each for each in every("ships", visits) if each.flag == "Birch Union" and not each.cargo]
    found = [
        "The Alder League and the Birch Union are at war" in jobs,
        "Ships of the Birch Union are gathering at Barley" in rumours,
        "the Lamplighters" in jobs,
        "The faction known as the Lamplighters" in rumours,
        not any(each.in_port for each in foreign),
    ]
    assert foreign and found == [stance == "war"] * 5
