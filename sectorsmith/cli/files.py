"""The arguments and help of the commands that write or compare files."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument

from pipeline import limits
from pipeline.errors import InputError
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.cli.options import (
    DEFAULT_CAMPAIGN,
    Dpi,
    Force,
    Formats,
    Json,
    Out,
    Paper,
    ShipJump,
    Theme,
    View,
    Week,
    WorldOrShip,
    flag,
    option,
    reads_campaign,
)


@reads_campaign
def generate(
    campaign_options: CampaignOptions,
    file: Annotated[Path | None, Argument(metavar="[CAMPAIGN]", help="The campaign file.")] = None,
    out: Out = None,
    formats: Formats = None,
    subsector: Annotated[str | None, option("C", "Chart only this subsector: C, or 1,0:C.")] = None,
    sector: Annotated[str | None, option("X,Y", "Build only this sector's folder.")] = None,
    years_ago: Annotated[int, option("N", "Chart the map as it was then.", min=0, max=limits.YEARS)] = 0,
    theme: Theme = None,
    view: View = None,
    paper: Paper = None,
    dpi: Dpi = None,
    jobs: Annotated[int | None, option("N", "Processes to use. The default is one a core.", min=1)] = None,
    check: Annotated[bool, flag("--check", "Write nothing; exit 1 if the folder is not up to date.")] = False,
    prune: Annotated[bool, flag("--prune", "Delete our files of other formats and dropped sectors.")] = False,
    rebuild: Annotated[bool, flag("--rebuild", "Ignore the cache, and make every file again.")] = False,
    force: Force = False,
) -> None:
    """Roll a campaign, and write its maps and files."""
    from sectorsmith.commands.generate import Request, run

    if file:
        named = None if campaign_options.is_default_file else campaign_options.file
        if named and named != file:
            raise InputError(f"two campaign files were given, {file} and {named}. Give one.")
        campaign_options = campaign_options._replace(file=file, is_default_file=False)
    request = Request(out, formats, subsector, sector, jobs, check, prune, force, rebuild, years_ago)
    raise typer.Exit(run(campaign_options.with_output(theme=theme, view=view, paper=paper, dpi=dpi), request))


def serve(
    file: Annotated[
        Path, Argument(metavar="[CAMPAIGN]", help="The campaign file.", show_default=False)
    ] = DEFAULT_CAMPAIGN,
    port: Annotated[
        int,
        option("N", "The port on 127.0.0.1. The default is 8105, and 0 picks a free one.", min=0, max=65535),
    ] = 8105,
    no_browser: Annotated[bool, flag("--no-browser", "Only print the address.")] = False,
) -> None:
    """Edit a campaign on its map, in a browser. Each change is saved in the campaign file."""
    from sectorsmith.commands.serve import run

    run(file, port, not no_browser)


def convert(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Sector files, spreadsheets or JSON.")],
    out: Out = None,
    formats: Formats = None,
    skip_bad: Annotated[bool, flag("--skip-bad", "Leave out lines that cannot be read.")] = False,
    columns: Annotated[
        str | None, option("A,B", "The file's columns in order, such as hex,name,uwp,other,zone.")
    ] = None,
    base_letters: Annotated[
        str | None, option("SET", "t5, sec, cepheus, mongoose, mongoose-2, or letters such as P=pirate.")
    ] = None,
    sheet: Annotated[str | None, option("NAME", "The sheet of a workbook that has several.")] = None,
    theme: Theme = None,
    view: View = None,
    paper: Paper = None,
    dpi: Dpi = None,
    force: Force = False,
) -> None:
    """Turn sector files into maps and other formats, rolling nothing."""
    from sectorsmith.commands.convert import run

    how = {"skip_bad": skip_bad, "columns": columns, "base_letters": base_letters, "sheet": sheet}
    run(files, out, formats, how, {"theme": theme, "view": view, "paper": paper, "dpi": dpi}, force)


@reads_campaign
def handout(
    campaign_options: CampaignOptions,
    out: Annotated[Path, option("FILE", "The PDF to write.")],
    world: WorldOrShip = None,
    week: Week = None,
    jump: ShipJump = None,
    theme: Theme = None,
    paper: Paper = None,
    force: Force = False,
) -> None:
    """Print one game night: the jump map, and a week at each world in reach."""
    from sectorsmith.commands.handout import run

    run(campaign_options.with_output(theme=theme, paper=paper), world, week, jump, out, force)


@reads_campaign
def surface(
    campaign_options: CampaignOptions,
    world: Annotated[str, Argument(metavar="WORLD[/BODY]", help="Such as 0304, or a moon of it: 0304/d2.")],
    out: Annotated[Path | None, option("FILE", "Write its map, as .svg, .png or .pdf.")] = None,
    as_json: Json = False,
    tabletop: Annotated[bool, flag("--tabletop", "Make the .png a scene for a virtual table.")] = False,
    theme: Theme = None,
    paper: Paper = None,
    dpi: Dpi = None,
    force: Force = False,
) -> None:
    """Describe the surface of a planet or moon, or draw its hex map."""
    from sectorsmith.commands.surface import SurfaceRequest, run

    request = SurfaceRequest(out, as_json, tabletop, force)
    run(campaign_options.with_output(theme=theme, paper=paper, dpi=dpi), world, request)


def diff(
    old: Annotated[Path, Argument(metavar="OLD", help="An output folder or a sector file.")],
    new: Annotated[Path, Argument(metavar="NEW", help="Another.")],
    markdown: Annotated[bool, flag("--markdown", "Print Markdown, for a pull request.")] = False,
) -> None:
    """Say what changed between two output folders or sector files."""
    from sectorsmith.commands.diff import run

    raise typer.Exit(run(old, new, markdown))


def init(folder: Annotated[Path, Argument(metavar="[DIR]", help="The default is here.")] = Path()) -> None:
    """Start a campaign: its file, a Makefile and a GitHub workflow."""
    from sectorsmith.commands.init import run

    run(folder)
