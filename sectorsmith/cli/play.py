"""The arguments and help of the commands for an evening's play."""

from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.cli.options import Json, Week, WorldOrShip, reads_campaign


@reads_campaign
def visit(
    campaign_options: CampaignOptions, world: WorldOrShip = None, week: Week = None, as_json: Json = False
) -> None:
    """Print what the crew meets at a world in one week: the market, freight, patrons, ships and news."""
    from sectorsmith.commands.visit import run

    run(campaign_options, world, week, as_json)
