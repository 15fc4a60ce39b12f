"""`handout`: the jump map around a world and a week at each world in reach, as a PDF."""

from pathlib import Path

from msgspec.structs import replace

from exporters.dossier.figures import counted
from exporters.formats import require_print_extra
from pipeline import hexes
from pipeline.charting import USUAL_NEEDS
from pipeline.errors import InputError
from pipeline.model.chart import SURFACE_NEEDS
from pipeline.visits.visiting import can_visit, visit
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.commands.lookup import cartographer_for, locate_or_ship
from sectorsmith.opening import options_for
from sectorsmith.output.single import write_sealed


def run(
    campaign_options: CampaignOptions,
    world: str | None,
    week: int | None,
    jump: int | None,
    out: Path,
    force: bool,
) -> None:
    require_print_extra("handout")
    from exporters.book.handout import handout

    if out.suffix.lower() != ".pdf":
        raise InputError(f"--out: {out} must end in .pdf.")
    cartographer = cartographer_for(campaign_options)
    campaign = cartographer.campaign
    # Unlike a visit, a handout is of use to a ship in deep space.
    made = campaign.stops_made
    centre = made[-1].position if made and world is None else locate_or_ship(cartographer, world)
    jump = jump or campaign.ship.jump
    # The dossiers at the rim list their own neighbours, so the chart reaches that much farther.
    chart = cartographer.chart(
        hexes.within(centre, jump + max(campaign.settings.network.jump, 2)), {*USUAL_NEEDS, "voyage"}
    )
    # Only the worlds that have a page need a surface, for their globe.
    near = cartographer.chart(hexes.within(centre, jump), SURFACE_NEEDS).by_place
    chart = replace(chart, systems=tuple(near.get(system.place, system) for system in chart.systems))
    visits = [visit(cartographer, at, week) for at in near if can_visit(cartographer, at)]
    write_sealed(
        out,
        handout(chart, centre, jump, options_for(campaign.settings.output, edition=campaign.edition), visits),
        force,
        campaign.inputs,
    )
    print(f"Wrote {out}: the jump-{jump} map and {counted(len(near), 'world')}.")
