"""The page's route finder, against the one behind `route`."""

from itertools import pairwise, product

import pytest
from playwright.sync_api import expect

from pipeline import hexes
from pipeline.links.planner import RouteLimits, plan_route
from pipeline.model.fuel import refuelling
from tests.browser import chromium  # noqa: F401
from tests.site.sites import DESKTOP, PHONE, visiting

pytestmark = pytest.mark.slow


def cost(legs):
    return None if legs is None else (len(legs), sum(leg.parsecs for leg in legs))


def test_every_kind_of_ship_pays_what_the_planner_says(chromium, site, worlds):  # noqa: F811
    systems = list(worlds.values())
    zones = frozenset(), frozenset({"red"}), frozenset({"amber", "red"})
    ships = [RouteLimits(*each) for each in product(range(1, 7), zones, ("any", "port", "wild"))]
    journeys = [
        (systems[number * 7 % len(systems)], systems[number * number % len(systems)], ship)
        for number, ship in enumerate(ships * 8)
    ]
    with visiting(chromium, site) as visit:
        found = visit.open().evaluate(
            """(journeys) => Promise.all(journeys.map(async ([from, to, ship]) => {
                const ends = await Promise.all([from, to].map(Atlas.chart.find));
                return (await Atlas.planner.plan(...ends, ship))?.map((world) => world.address);
            }))""",
            [
                [start.address, end.address, ship._asdict() | {"avoid": sorted(ship.avoid)}]
                for start, end, ship in journeys
            ],
        )
    costs = [cost(plan_route(*journey, worlds.get)) for journey in journeys]
    assert None in costs
    assert len(set(costs)) > 30
    for (_, _, ship), addresses, expected in zip(journeys, found, costs, strict=True):
        stops = [worlds[hexes.parse_position(address)] for address in addresses or ()]
        legs = [hexes.distance(one.place, other.place) for one, other in pairwise(stops)]
        assert ((len(legs), sum(legs)) if stops else None) == expected
        assert max(legs, default=0) <= ship.jump
        assert all(refuelling(stop, ship.refuel) and stop.zone not in ship.avoid for stop in stops[1:-1])


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_picking_two_worlds_shows_the_route_across_sectors(chromium, site, worlds, device):  # noqa: F811
    start = worlds[hexes.parse_position("0304")]
    end = next(
        each
        for each in worlds.values()
        if 3 <= each.place[1] <= 5 and len(plan_route(start, each, RouteLimits(2), worlds.get) or ()) > 2
    )
    assert hexes.sector_of(end.place) == (-1, 0)
    with visiting(chromium, site, device) as visit:
        page = visit.open("index.html#tab=route&view=-2,4,30")
        page.mouse.click(*visit.pixel_of(start.place))
        expect(page.locator("#route-from")).to_have_value("Łódź")
        page.mouse.click(*visit.pixel_of(end.place))

        def shows(legs):
            expect(page.locator("#route-cost b")).to_have_text("{} jumps, {} parsecs".format(*cost(legs)))
            expect(page.locator("#legs tbody a")).to_have_text(
                [legs[0].start.name, *(leg.end.name for leg in legs)]
            )
            expect(page.locator("#legs td:last-child")).to_have_text([*(leg.fuel for leg in legs), ""])

        shows(plan_route(start, end, RouteLimits(2), worlds.get))
        page.locator("[name=jump][value='3']").check()
        page.get_by_label("At ports").check()
        page.get_by_label("Amber zones").check()
        page.get_by_label("Swap the ends").click()
        page.reload()
        shows(plan_route(end, start, RouteLimits(3, frozenset({"amber"}), "port"), worlds.get))

        lost = next(
            each for each in worlds.values() if plan_route(end, each, RouteLimits(1), worlds.get) is None
        )
        page.locator("[name=jump][value='1']").check()
        page.locator("#route-to").fill(lost.address)
        page.locator("#route-to").press("Enter")
        expect(page.locator("#route-to")).to_have_value(lost.name)
        expect(page.locator("#route-cost")).to_contain_text("No jump-1 route")
