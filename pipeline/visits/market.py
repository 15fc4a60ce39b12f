"""The parts of a visit that are about money."""

from typing import Any

from msgspec.structs import replace

from pipeline.charting import Cartographer
from pipeline.model.chart import Sector
from pipeline.model.system import System
from pipeline.settings import Settings
from pipeline.sky.markets.lots import Stock, lots_of, roll_stock
from pipeline.sky.markets.ports import port_at
from pipeline.sky.markets.prices import PriceRules, lack_of_market
from pipeline.sky.rules import rules_for
from pipeline.visits.dice import visit_dice
from pipeline.visits.traffic import known_traffic


def market_parts(cartographer: Cartographer, system: System, week: int) -> dict[str, Any]:
    """Return the fields of a Visit that describe the market, the port and the traffic."""
    rules, prices = cartographer.campaign.rules, cartographer.prices.at(system)
    stock = stock_at(cartographer, system, week)
    return {
        "no_market": lack_of_market(system),
        "market": tuple(lot for lot in stock.lots if lot.legal),
        "black_market": tuple(lot for lot in stock.lots if not lot.legal),
        "unusual_cargo": stock.unusual_cargo,
        "prices": prices,
        "price_table": cartographer.prices.steps() if prices else (),
        "broker": cartographer.campaign.ship.broker,
        "port": port_at(rules, system),
        "traffic": known_traffic(cartographer, system, week),
        "fares": cartographer.fares,
    }


def stock_at(cartographer: Cartographer, system: System, week: int) -> Stock:
    """Return the week's rolled goods, with the referee's own lots in place of any of the same good."""
    campaign, prices = cartographer.campaign, cartographer.prices.at(system)
    stock = roll_stock(visit_dice(cartographer, "market", system.place, week), campaign.rules, prices)
    entries = campaign.visit_entries(system.place, week)
    if any("lots" in entry.without for entry in entries):
        stock = Stock((), ())
    tons = {lot.good: lot.tons for lot in stock.lots}
    tons |= {lot.good: lot.tons for entry in entries for lot in entry.lot}
    return stock._replace(lots=lots_of(prices, tons))


def with_standard_markets(sector: Sector) -> Sector:
    """Return a sector that has no campaign with prices by the printed tables, for a Broker DM of 0.

    The players' sector gains them only where the whole UWP is known.
    """
    systems = (each for each in sector.systems if sector.edition == "referee" or each.profile)
    return replace(sector, markets=sector.markets or PriceRules(rules_for(Settings()), 0).markets(systems))
