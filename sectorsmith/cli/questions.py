"""The arguments and help of the commands that print an answer about a campaign."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from pipeline import limits
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.cli.options import (
    Force,
    Json,
    Theme,
    World,
    flag,
    jump_option,
    option,
    reads_campaign,
)


@reads_campaign
def show(
    campaign_options: CampaignOptions,
    world: World,
    explain: Annotated[bool, flag("--explain", "List each roll behind the system.")] = False,
    as_json: Json = False,
    rerolls: Annotated[
        int | None, option("N", "List what reroll = 1 to N gives.", min=1, max=limits.REROLL)
    ] = None,
    week: Annotated[int | None, option("N", "Add that week's freight, passengers and mail.")] = None,
    map_file: Annotated[Path | None, option("FILE", "Draw the jump map, as SVG.", "--map")] = None,
    jump: Annotated[int | None, jump_option("How far the map and the neighbours reach.")] = None,
    theme: Theme = None,
    force: Force = False,
) -> None:
    """Print a world's dossier, or with WORLD/BODY that of a planet, belt or moon, such as 0304/d2."""
    from sectorsmith.commands.show import Request, run

    request = Request(explain, as_json, rerolls, week, map_file, jump, force)
    raise typer.Exit(run(campaign_options.with_output(theme=theme), world, request))


@reads_campaign
def route(
    campaign_options: CampaignOptions,
    start: World,
    end: World,
    jump: Annotated[int | None, jump_option("The ship's jump rating.")] = None,
    avoid: Annotated[str, option("ZONES", "red, amber, or red,amber.")] = "",
    refuel: Annotated[str, option("HOW", "any (the default), port or wild.")] = "any",
    as_json: Json = False,
) -> None:
    """Find the way of fewest jumps between two worlds."""
    from sectorsmith.commands.route import run

    raise typer.Exit(run(campaign_options, start, end, jump, avoid, refuel, as_json))


@reads_campaign
def find(
    campaign_options: CampaignOptions,
    near: Annotated[str | None, option("WORLD", "Sort by distance from here.")] = None,
    within: Annotated[
        int | None, option("N", "Parsecs from --near, charted or not.", min=0, max=limits.RADIUS)
    ] = None,
    port: Annotated[str, option("A,B", "Any of these starports.")] = "",
    code: Annotated[list[str] | None, option("Ag,Ri", "All of these trade codes.")] = None,
    star: Annotated[str, option("G,K", "A primary whose type starts with any of these.")] = "",
    base: Annotated[str, option("naval", "Any of these bases.")] = "",
    zone: Annotated[str, option("amber", "Any of these travel zones.")] = "",
    as_json: Json = False,
) -> None:
    """List the worlds that match, nearest first."""
    from sectorsmith.commands.find import Filters, run

    filters = Filters(port, ",".join(code or ()), star, base, zone)
    run(campaign_options, near, within, filters, as_json)


@reads_campaign
def survey(
    campaign_options: CampaignOptions,
    seeds: Annotated[str | None, option("1-50", "Seeds and ranges, with commas between.")] = None,
    sort: Annotated[
        str | None, option("COLUMN", "worlds, ports, populous, main, polities, seed or name.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Compare subsectors across seeds, to choose where to play."""
    from sectorsmith.commands.survey import run

    run(campaign_options, seeds, sort, as_json)


@reads_campaign
def odds(
    campaign_options: CampaignOptions,
    table: Annotated[str | None, Argument(metavar="[TABLE]", help="Without one, list them all.")] = None,
) -> None:
    """Print a table's exact odds, house rules included."""
    from sectorsmith.commands.odds import run

    run(campaign_options, table)
