"""`visit`: all that the crew meets at one world in one week."""

from exporters.dossier.visit import visit_dossier
from pipeline.model.records import record_of
from pipeline.visits.visiting import visit
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.commands.lookup import cartographer_for, locate_or_ship
from sectorsmith.terminal import print_dossier, print_json


def run(campaign_options: CampaignOptions, world: str | None, week: int | None, as_json: bool) -> None:
    cartographer = cartographer_for(campaign_options)
    found = visit(cartographer, locate_or_ship(cartographer, world), week)
    print_json(record_of(found)) if as_json else print_dossier(visit_dossier(found))
