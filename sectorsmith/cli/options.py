"""The arguments and options that several commands share."""

from collections.abc import Callable
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from pipeline import limits
from sectorsmith.campaign_options import CampaignOptions

DEFAULT_CAMPAIGN = Path("campaign.toml")


def option(metavar: str, help: str, *names: str, **checks: Any) -> Any:
    """Return an option that takes a value. Its help states the default in words."""
    return Option(*names, metavar=metavar, help=help, show_default=False, **checks)


def flag(name: str, help: str) -> Any:
    """Return an option that takes no value, and has no `--no-` form."""
    return Option(name, help=help)


World = Annotated[str, Argument(metavar="WORLD", help="A hex such as 0101 or 1,0:0101, or a name.")]
WorldOrShip = Annotated[
    str | None, Argument(metavar="[WORLD]", help="A hex or a name. The default is the crew's last stop.")
]
Week = Annotated[
    int | None, option("N", "The default is the present week.", min=-limits.WEEKS, max=limits.WEEKS)
]
ShipJump = Annotated[
    int | None,
    option("N", "The jump rating. The default is the ship's, or network.jump.", min=1, max=limits.JUMP),
]
Out = Annotated[Path | None, option("DIR", "The output folder. The default is under output/.")]
Formats = Annotated[
    str | None,
    option(
        "A,B",
        "Of svg, tab, column, sec, xml, json and graphml (the default), systems, places, surfaces, trade, "
        "markets, history, twodsix, markdown, html, pdf, png and vtt; or all.",
        "--format",
    ),
]
Theme = Annotated[str | None, option("T", "poster (the default), print or chart.")]
View = Annotated[str | None, option("V", "worlds (the default), stars or globes.")]
Paper = Annotated[str | None, option("SIZE", "a4 (the default) or letter.")]
Dpi = Annotated[int | None, option("N", "The resolution of format png. The default is 150.")]
Force = Annotated[bool, flag("--force", "Overwrite files that Sectorsmith did not write.")]
Json = Annotated[bool, flag("--json", "Print JSON.")]


def _campaign_options(
    campaign: Annotated[
        Path | None, option("FILE", f"The campaign file. Without it or --seed, {DEFAULT_CAMPAIGN} is used.")
    ] = None,
    seed: Annotated[str | None, option("S", "Any text or number. Options beat the campaign file.")] = None,
    stars: Annotated[str | None, option("RULES", "mneme (the default) or fuzion.")] = None,
    worlds: Annotated[str | None, option("RULES", "cepheus (the default), classic, mongoose or t5.")] = None,
    edition: Annotated[str, option("WHOSE", "referee (the default) or player.")] = "referee",
) -> CampaignOptions:
    """Gather the shared options. With neither a file nor a seed, take the current folder's campaign."""
    if campaign is None and seed is None and DEFAULT_CAMPAIGN.exists():
        return CampaignOptions(DEFAULT_CAMPAIGN, seed, stars, worlds, edition, is_default_file=True)
    return CampaignOptions(campaign, seed, stars, worlds, edition)


def reads_campaign(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of `_campaign_options`, which it receives as its first argument.

    Typer has no groups of options. It reads a command's options from its signature, so this joins the two.
    """
    _, *own = signature(command).parameters.values()
    shared = signature(_campaign_options).parameters

    @wraps(command)
    def with_shared_options(**arguments: Any) -> None:
        campaign_options = _campaign_options(**{name: arguments.pop(name) for name in shared})
        command(campaign_options, **arguments)

    with_shared_options.__signature__ = Signature([*own, *shared.values()])  # type: ignore[attr-defined]
    return with_shared_options
