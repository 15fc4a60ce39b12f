"""The answers of `trade`, or the reason that there is none, and the costs of a route."""

from pipeline import hexes, limits
from pipeline.campaign.campaign import Campaign
from pipeline.links.planner import Leg
from pipeline.model.market import Costs
from pipeline.model.system import System
from pipeline.model.trading import Prospect, Run
from pipeline.sky.markets.ports import jump_costs
from pipeline.sky.markets.prices import lack_of_market
from pipeline.visits.runs import best_run
from pipeline.visits.trader import Trader


class NoTrade(Exception):
    """The question was sound, but there is nothing to be done. The message says why."""


def prospects(trader: Trader, start: System, week: int) -> list[Prospect]:
    """Return each good's prospects at each market in range, the best first. Raises NoTrade."""
    if reason := lack_of_market(start):
        raise NoTrade(reason)
    _require_destination(trader, start)
    if not (found := trader.prospects(start, week)):
        raise NoTrade(f"No world within jump-{trader.ship.jump} of {start.title} has a market.")
    return found


def plan_run(trader: Trader, start: System, week: int, stops: int) -> Run:
    """Return the best run of that many jumps. Raises NoTrade."""
    _require_destination(trader, start)
    ship = trader.ship
    if not (first_jumps := trader.jumps_from(start, week)):
        raise NoTrade(
            f"No world within jump-{ship.jump} of {start.title} has fuel that the ship can use, "
            "so it would be stranded."
        )
    if run := best_run(first_jumps, trader.mean_jumps.__getitem__, stops, ship.credits, week):
        return run
    if not any(trader.mean_jumps[jump.end] for jump in first_jumps) and stops > 1:
        raise NoTrade(f"The ship can make one jump from {start.title}, but then has nowhere to go.")
    raise NoTrade(
        f"With Cr{ship.credits:,}, the ship cannot pay for its fuel, berths and upkeep "
        f"on any run of {stops} {'jump' if stops == 1 else 'jumps'} from {start.title}."
    )


def leg_costs(campaign: Campaign, leg: Leg) -> Costs:
    """Return what one jump of a route costs the campaign's ship."""
    return jump_costs(campaign.rules, campaign.ship, leg.start, leg.fuel, leg.parsecs)


def _require_destination(trader: Trader, start: System) -> None:
    if trader.destinations(start.place):
        return
    advice = f"Not even jump-{limits.JUMP} would."
    if further := trader.destinations(start.place, limits.JUMP):
        advice = f"Jump-{hexes.distance(start.place, further[0].place)} would reach {further[0].title}."
    raise NoTrade(
        f"At jump-{trader.ship.jump}, the ship can reach no world from {start.title} that is known "
        f"and open to trade. {advice}"
    )
