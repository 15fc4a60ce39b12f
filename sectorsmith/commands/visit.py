"""`visit`: all that the crew meets at one world in one week."""

from msgspec import to_builtins

from exporters.dossier.visit import visit_dossier
from pipeline.errors import InputError
from pipeline.model.records import record_of
from pipeline.visits.visiting import rolls_behind_visit, visit
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.commands.explain import print_rolls
from sectorsmith.commands.lookup import cartographer_for, locate_or_ship
from sectorsmith.terminal import print_dossier, print_json


def run(
    campaign_options: CampaignOptions, world: str | None, week: int | None, explain: bool, as_json: bool
) -> None:
    if explain and campaign_options.edition == "player":
        raise InputError("--explain is for the referee's edition, since the dice tell everything.")
    cartographer = cartographer_for(campaign_options)
    found = visit(cartographer, locate_or_ship(cartographer, world), week)
    rolls = (
        to_builtins(rolls_behind_visit(cartographer.campaign, found.position, found.week)) if explain else []
    )
    if as_json:
        print_json(record_of(found) | ({"rolls": rolls} if explain else {}))
        return
    print_dossier(visit_dossier(found))
    if explain:
        print_rolls(rolls)
