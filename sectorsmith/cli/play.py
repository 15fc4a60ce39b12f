"""The arguments and help of the commands for an evening's play."""

from typing import Annotated

import typer

from pipeline import limits
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.cli.options import Json, ShipJump, Week, WorldOrShip, flag, option, reads_campaign


@reads_campaign
def visit(
    campaign_options: CampaignOptions,
    world: WorldOrShip = None,
    week: Week = None,
    explain: Annotated[bool, flag("--explain", "List each roll behind the visit.")] = False,
    as_json: Json = False,
) -> None:
    """Print what the crew meets at a world in one week: the market, freight, patrons, ships and news."""
    from sectorsmith.commands.visit import run

    run(campaign_options, world, week, explain, as_json)


@reads_campaign
def trade(
    campaign_options: CampaignOptions,
    world: WorldOrShip = None,
    week: Week = None,
    stops: Annotated[
        int | None, option("N", "Find the best run of this many jumps.", min=1, max=limits.STOPS)
    ] = None,
    cargo: Annotated[
        int | None, option("TONS", "The hold, if not the ship's.", min=0, max=limits.TONS)
    ] = None,
    jump: ShipJump = None,
    credits: Annotated[
        int | None, option("N", "The crew's money, if not the ship's.", min=0, max=limits.CREDITS)
    ] = None,
    broker: Annotated[
        int | None, option("N", "The Broker DM, if not the ship's.", min=-limits.BROKER, max=limits.BROKER)
    ] = None,
    good: Annotated[str, option("A,B", "List only these goods, whether or not they are for sale.")] = "",
    smuggle: Annotated[bool, flag("--smuggle", "Buy and sell on the black market too.")] = False,
    as_json: Json = False,
) -> None:
    """List each good's expected profit at each world in range, or with --stops plan the best run."""
    from sectorsmith.commands.trade import TradeRequest, run

    ship = {"cargo": cargo, "jump": jump, "credits": credits, "broker": broker}
    raise typer.Exit(run(campaign_options, world, TradeRequest(week, stops, ship, good, smuggle, as_json)))
