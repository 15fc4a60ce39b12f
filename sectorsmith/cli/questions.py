"""The arguments and help of the commands that print an answer about a campaign."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from pipeline import limits
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.cli.options import (
    Force,
    Json,
    ShipJump,
    Theme,
    Week,
    World,
    flag,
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
    jump: Annotated[
        int | None,
        option(
            "N",
            "How far the map and the neighbours reach. The default is network.jump.",
            min=1,
            max=limits.JUMP,
        ),
    ] = None,
    theme: Theme = None,
    force: Force = False,
) -> None:
    """Print a world's dossier, or with WORLD/BODY that of a planet, belt or moon, such as 0304/d2."""
    from sectorsmith.commands.show import ShowRequest, run

    request = ShowRequest(explain, as_json, rerolls, week, map_file, jump, force)
    raise typer.Exit(run(campaign_options.with_output(theme=theme), world, request))


@reads_campaign
def route(
    campaign_options: CampaignOptions,
    context: typer.Context,
    start: World,
    end: Annotated[
        str | None, Argument(metavar="[WORLD]", help="Without it, go from the last stop to the first world.")
    ] = None,
    more: Annotated[
        list[str] | None, Argument(metavar="[WORLD]...", help="Further worlds, in order.")
    ] = None,
    jump: ShipJump = None,
    avoid: Annotated[str, option("ZONES", "red, amber, or red,amber.")] = "",
    refuel: Annotated[str, option("HOW", "any, port or wild. The default is the ship's, or any.")] = "any",
    as_json: Json = False,
) -> None:
    """Find the way of fewest jumps through two or more worlds, and what it costs."""
    from sectorsmith.commands.route import run

    worlds = [start] if end is None else [start, end, *(more or ())]
    # The ship's own setting beats the default "any", but not an "any" that was typed.
    source = context.get_parameter_source("refuel")
    typed_refuel = None if source and source.name == "DEFAULT" else refuel
    raise typer.Exit(run(campaign_options, worlds, jump, avoid, typed_refuel, as_json))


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
    polity: Annotated[str, option("Lc,Na", "Any of these allegiances.")] = "",
    gas_giant: Annotated[
        bool | None, Option("--gas-giant/--no-gas-giant", help="With or without one.", show_default=False)
    ] = None,
    sells: Annotated[str, option("GOODS", "Any of these goods is for sale in --week.")] = "",
    week: Week = None,
    cheap: Annotated[str, option("GOODS", "The world's DMs favour buying any of these.")] = "",
    dear: Annotated[str, option("GOODS", "The world's DMs favour selling any of these.")] = "",
    facility: Annotated[str, option("mine", "Any of these facilities, at any place in the system.")] = "",
    site: Annotated[str, option("ruin", "Any of these secret sites, at any place in the system.")] = "",
    life: Annotated[bool, flag("--life", "A place with native plants and animals.")] = False,
    faction: Annotated[str, option("TEXT", "A faction with this in its name, or of this strength.")] = "",
    at_war: Annotated[bool, flag("--at-war", "The world's polity is at war.")] = False,
    event: Annotated[str, option("battle", "Any of these kinds of event in the world's past.")] = "",
    as_json: Json = False,
) -> None:
    """List the worlds that match, nearest first."""
    from sectorsmith.commands.find import Filters, run
    from sectorsmith.commands.find_depth import DeepFilters

    filters = Filters(port, ",".join(code or ()), star, base, zone, polity, gas_giant)
    deep = DeepFilters(sells, week, cheap, dear, facility, site, life, faction, at_war, event)
    run(campaign_options, near, within, filters, deep, as_json)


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


@reads_campaign
def history(
    campaign_options: CampaignOptions,
    world: Annotated[str | None, Argument(metavar="[WORLD]", help="Without one, the first sector.")] = None,
    polity: Annotated[str | None, option("CODE", "Tell of this polity, living or fallen.")] = None,
    sector: Annotated[str | None, option("X,Y", "Tell of this sector.")] = None,
    explain: Annotated[bool, flag("--explain", "List each roll behind a world or a polity.")] = False,
    as_json: Json = False,
) -> None:
    """Tell the story of a sector, a polity or a world."""
    from sectorsmith.commands.history import run

    run(campaign_options, world, polity, sector, explain, as_json)
