import pytest

from pipeline.model.history import Event, Faction, History, PolityHistory, Relation, WorldHistory
from sectorsmith.commands.find_depth import DeepFilters, searches
from tests.builders import sector, system
from tests.markets.worlds import BARLEY, CINDER, FORGE, NOBODY, campaign
from tests.referee import cartographer, entry, refused, run_json, write

pytestmark = pytest.mark.usefixtures("here")
SUBSECTOR = 'seed = 7\n[[sector]]\nsubsectors = "F"\n'


def names(options):
    return [row["name"] for row in run_json(f"find {options}")]


def test_goods_and_gas_giants():
    campaign(FORGE, BARLEY, (*CINDER, "", "100"), NOBODY)
    assert names("--cheap textiles") == ["Barley"]
    assert names("--dear 'computers,survival gear'") == ["Barley", "Cinder"]
    assert names("--no-gas-giant") == ["Cinder"] and names("--dear computers --gas-giant") == ["Barley"]
    for week in (1, 2, 3):
        for good in {lot["good"] for lot in run_json(f"visit Barley --week {week}")["market"][-2:]}:
            assert "Barley" in names(f"--sells '{good}' --week {week}")
    assert "could be any of" in refused("find --sells basic")
    assert 'Did you mean "Textiles"' in refused("find --cheap textyles")
    assert "needs --sells" in refused("find --week 3")


def test_places_and_their_secrets():
    write("campaign.toml", SUBSECTOR)
    systems = cartographer().sector((0, 0), "F", ("details", "places")).systems
    for option, test in (
        ("--facility mine", lambda place: any(each.kind == "mine" for each in place.facilities)),
        ("--site ruin,wreck", lambda place: {"ruin", "wreck"} & {each.kind for each in place.secret_sites}),
        ("--life", lambda place: place.life == "abundant"),
    ):
        expected = [system.name for system in systems if any(map(test, system.places))]
        assert sorted(names(option)) == sorted(expected) != []
    assert names("--site ruin,wreck --edition player") == []


def test_allegiance():
    campaign(FORGE, BARLEY, entries=entry("polity", code="Zq", name="Zeta", worlds=["0304"]))
    assert names("--polity zq") == ["Barley"]


def test_factions_wars_and_events():
    forge, barley = system("0303", allegiance="Lc"), system("0304", allegiance="Lm")
    history = History(
        worlds=(WorldHistory(position=forge.place, factions=(Faction("Smiths' Guild", "notable"),)),),
        polities=(
            PolityHistory(code="Lc", name="Lantern", relations=(Relation("Lm", "rival"),)),
            PolityHistory(code="Lm", name="Loom", relations=(Relation("Zq", "war"),)),
        ),
        events=(Event(id="1", years_ago=40, kind="ruin", text="It falls.", worlds=(barley.place,)),),
    )
    chart = sector([forge, barley], history=history)
    nothing = DeepFilters("", None, "", "", "", "", False, "", False, "")
    for given, expected in (
        ({"faction": "guild"}, [["Smiths' Guild (notable)"], []]),
        ({"at_war": True}, [[], ["at war with Zq"]]),
        ({"events": "ruin,battle"}, [[], ["ruin (40 years ago)"]]),
    ):
        (search,) = searches(cartographer(), nothing._replace(**given))
        assert [list(search.findings(each, chart)) for each in (forge, barley)] == expected
