"""`trade`: what each good should earn at each world in range, or the best run of several jumps."""

import sys
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from exporters.dossier.figures import counted, money
from exporters.dossier.market import black_market_tag
from pipeline import hexes
from pipeline.charting import Cartographer
from pipeline.errors import InputError
from pipeline.hexes import Position
from pipeline.model.records import record_of
from pipeline.model.trading import Prospect, Run, RunLeg
from pipeline.model.voyage import Ship
from pipeline.visits.trader import Trader
from pipeline.visits.trading import NoTrade, plan_run, prospects
from pipeline.visits.visiting import visited_system
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.commands.lookup import cartographer_for, goods_named, locate_or_ship, ship_with
from sectorsmith.terminal import bold, print_json, print_table


class TradeRequest(NamedTuple):
    week: int | None
    stops: int | None
    ship: dict[str, int | None]  # the keys of [ship] that options override, with None for one not given
    goods: str
    smuggle: bool
    as_json: bool


def run(campaign_options: CampaignOptions, world: str | None, request: TradeRequest) -> int:
    """Print the answer. Return 1 if there is no trade to be done, and 0 if there is."""
    if request.goods and request.stops:
        raise InputError(
            "--good lists prospects, and --stops plans a run with any goods. Give one or the other."
        )
    cartographer = cartographer_for(campaign_options)
    campaign = cartographer.campaign
    wanted = goods_named("--good", request.goods, campaign)
    start = visited_system(cartographer, locate_or_ship(cartographer, world))
    week = campaign.week if request.week is None else request.week
    trader = Trader(cartographer, ship_with(campaign, **request.ship), request.smuggle)
    head: dict[str, Any] = {"from": start.address, "week": week, "ship": record_of(trader.ship)}
    try:
        if request.stops:
            found = plan_run(trader, start, week, request.stops)
            if request.as_json:
                print_json(head | record_of(found))
            else:
                _print_run(found, trader.ship, cartographer)
            return 0
        rows = [each for each in prospects(trader, start, week) if each.good in wanted or not wanted]
    except NoTrade as reason:
        if request.as_json:
            nothing: dict[str, Any] = (
                {"legs": [], "profit": None, "weeks": None} if request.stops else {"prospects": []}
            )
            print_json(head | nothing | {"reason": str(reason)})
        print(reason, file=sys.stderr if request.as_json else sys.stdout)
        return 1
    if request.as_json:
        print_json(head | {"prospects": record_of(tuple(rows))})
    else:
        print(bold(f"Goods bought at {start.address} {start.title} in week {week}"))
        if listed := [each for each in rows if each.tons or wanted]:
            _print_prospects(listed, trader.ship)
        elif wanted:
            print("That cannot lawfully be bought here and sold in range. --smuggle adds the black market.")
        else:
            print("Nothing is for sale this week that the ship can sell in range.")
    return 0


def _print_prospects(found: Sequence[Prospect], ship: Ship) -> None:
    print(f"Means in credits a ton, for a Broker DM of {ship.broker:+}, before the ship's costs.\n")
    rows = [
        (
            each.good + black_market_tag(each.legal),
            each.tons,
            f"{hexes.address(each.to)} {each.name or ''}",
            each.parsecs,
            *(f"{figure:,}" for figure in (each.purchase, each.sale, each.profit)),
            _percent(each.chance_of_loss),
        )
        for each in found
    ]
    print_table(("Good", "Tons", "Sold at", "Parsecs", "Buy", "Sell", "Profit", "Chance of loss"), rows)


def _percent(chance: float) -> str:
    """Only what is impossible or certain is rounded to 0% or 100%."""
    return f"{min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance:.0%}"


def _print_run(found: Run, ship: Ship, cartographer: Cartographer) -> None:
    def named(position: Position) -> str:
        system = visited_system(cartographer, position)
        zone = f"({system.zone} zone)" if system.warning_zone else None
        return " ".join(filter(None, (system.address, system.name, zone)))

    purse = "no limit on its money" if ship.credits is None else money(ship.credits)
    print(
        f"{ship.name or 'The ship'}: {ship.tons:,} tons, jump-{ship.jump}, a hold of "
        f"{counted(ship.cargo, 'ton')}, Broker DM {ship.broker:+} and {purse}."
    )
    for leg in found.legs:
        heading = f"Week {leg.week}: {named(leg.start)} to {named(leg.end)}, {counted(leg.parsecs, 'parsec')}"
        print(f"\n{bold(heading)}")
        lines = [
            (what, f"{costs:,}", f"{income:,}", f"{income - costs:,}")
            for what, costs, income in _accounts(leg)
        ]
        print_table(("", "Costs", "Income", "Profit"), lines, "  ")
    ending = "" if ship.credits is None else f", ending with {money(ship.credits + found.profit)}"
    outcome = f"{'profit' if found.profit >= 0 else 'loss'} of {money(abs(found.profit))}"
    print(f"\nAn expected {outcome} in {found.weeks} weeks{ending}.")
    print(
        "Prices are means."
        + (" So are the lots and the traffic after the first jump." if found.legs[1:] else "")
    )


def _accounts(leg: RunLeg) -> Iterator[tuple[str, int, int]]:
    """Yield each line of a jump's accounts: what it is, its costs and its income."""
    for cargo in leg.cargo:
        yield f"{cargo.tons:,} t of {cargo.good}", cargo.purchase, cargo.sale
    carried, running = leg.carried, leg.running_costs
    counts = {
        "t of freight": carried.freight_tons,
        "high": carried.high,
        "middle": carried.middle,
        "low": carried.low,
    }
    if parts := [f"{count:,} {what}" for what, count in counts.items() if count] + ["mail"] * carried.mail:
        yield f"Carried: {', '.join(parts)}", 0, leg.fares
    yield f"Fuel {running.fuel:,}, berth {running.berth:,}, upkeep {running.upkeep:,}", running.total, 0
    yield "Total", leg.costs, leg.income
