"""Each ship has a real cause."""

import pytest

from pipeline import hexes
from tests.encounters.visiting import CENTRE, every, systems, weeks
from tests.markets.worlds import BARLEY, BARRED, CINDER, FORGE, NOBODY, campaign
from tests.referee import cartographer, entry, run_json

pytestmark = pytest.mark.usefixtures("here")


def ships_at(world, count=12):
    return [each for week in range(count) for each in run_json(f"visit {world} --week {week}")["ships"]]


@pytest.mark.slow
def test_ships_go_to_neighbours_trading_partners_or_along_routes():
    charter, far = cartographer(), 0
    chart = charter.chart(hexes.within(CENTRE, 2), ("routes",))
    links = {frozenset((each.start, each.end)) for each in (*chart.trade, *chart.routes)}
    for system in chart.systems:
        for one in weeks(charter, system.place, range(4)):
            assert len({ship.name for ship in one.ships}) == len(one.ships)
            for ship in one.ships:
                assert not ship.in_port or system.port in "ABCD"
                for end, name in ((ship.start, ship.start_name), (ship.end, ship.end_name)):
                    assert name == (end and charter.system(end).name)
                    if end and hexes.distance(end, system.place) > 2:
                        assert frozenset((end, system.place)) in links
                        far += 1
    assert far


@pytest.mark.slow
def test_an_import_has_ships_and_none_trades_with_a_red_zone_or_an_empty_world():
    campaign(FORGE, BARLEY, CINDER, BARRED, NOBODY)
    ships = ships_at("Forge")
    assert {each[end] for each in ships for end in ("from", "to")} == {None, "0,0:0304", "0,0:0305"}
    assert any(each["cargo"] for each in ships)
    assert {each["kind"] for each in ships_at("Barred", 3) if "red zone" in each["doing"]} == {
        "Patrol Frigate"
    }


@pytest.mark.slow
def test_a_base_and_a_route_bring_their_ships():
    lonely = ("Lonely", "0303", "C867555-7", "")
    campaign(lonely)
    assert ships_at("Lonely") == []
    campaign(lonely, entries=entry("world", hex="0303", bases=["scout"]))
    assert {each["kind"] for each in ships_at("Lonely")} == {"Courier", "Survey Vessel"}
    route = entry("route", **{"from": "0303", "to": "0307"}, kind="communication")
    campaign(lonely, ("Far", "0307", "C867555-7", ""), entries=route)
    assert {(each["kind"], each["from"]) for each in ships_at("Lonely")} == {("Courier", "0,0:0307")}


@pytest.mark.slow
def test_a_border_brings_customs_and_foreign_warships():
    own = entry("polity", code="Aa", name="Alder League", worlds=["0303"])
    campaign(FORGE, BARLEY, entries=own + entry("polity", code="Bb", name="Birch Union", worlds=["0304"]))
    flags = {(each["kind"], each["flag"]) for each in ships_at("Forge", 20)}
    assert {("Cutter", "Alder League"), ("Corvette", "Birch Union")} <= flags


@pytest.mark.slow
def test_a_greater_trade_brings_more_ships():
    counts = []
    for uwp in ("D867455-6", "A867955-D"):
        charter = cartographer(entry("world", hex="1620", uwp=uwp, zone="green"))
        assert len(systems(charter, 2)) > 3
        counts.append(sum(bool(each.cargo) for each in every("ships", weeks(charter, CENTRE, range(10)))))
    assert counts[1] > 2 * counts[0] > 0
