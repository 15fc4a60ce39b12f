"""Opening a campaign the same way for the commands and for the Python API."""

from typing import Any, get_args

from msgspec.structs import asdict, replace

from exporters.formats import DEFAULT_FORMATS, FORMATS, choose_formats, require_print_extra
from exporters.maps.themes import theme_names
from exporters.options import Options
from pipeline.campaign.campaign import Campaign, Edition
from pipeline.campaign.loading import load_campaign
from pipeline.errors import InputError, blamed_on, not_one_of
from pipeline.loose_ends import refuse_bad_places
from pipeline.secrecy.redaction import for_players
from pipeline.settings import OutputSettings
from sectorsmith.campaign_options import CampaignOptions


def open_campaign(
    campaign_options: CampaignOptions, spare_seed: str | None = None, checked: Campaign | None = None
) -> Campaign:
    """Return the campaign, as its edition sees it. Raises InputError.

    `spare_seed` is used if neither the options nor the file give a seed. `checked` is an earlier form of the
    campaign, whose places need not be checked again.
    """
    if campaign_options.edition not in get_args(Edition):
        raise InputError(
            f"--edition: {not_one_of(campaign_options.edition, get_args(Edition), 'an edition')}"
        )
    flags = {
        "seed": campaign_options.seed,
        "stars.rules": campaign_options.stars,
        "worlds.rules": campaign_options.worlds,
    }
    flags |= {f"output.{key}": value for key, value in campaign_options.output.items()}
    campaign = load_campaign(campaign_options.file, flags, spare_seed)
    output = campaign.settings.output
    with blamed_on(
        "--theme"
        if campaign_options.output.get("theme") is not None
        else f"{campaign_options.file}: output.theme"
    ):
        options_for(output)
    for name in output.formats or ():
        if name not in (known := [*FORMATS, "all"]):
            raise InputError(
                f"{campaign_options.file}: output.formats: {not_one_of(name, known, 'a format')}"
            )
    refuse_bad_places(campaign, checked)
    return for_players(campaign) if campaign_options.edition == "player" else campaign


def formats_for(output: OutputSettings, flag: str | None) -> tuple[str, ...]:
    """Return the formats of `--format`, else of the settings, else the default ones. Raises InputError."""
    names = output.formats if flag is None else flag.replace(",", " ").split()
    with blamed_on("output.formats" if flag is None else "--format"):
        return DEFAULT_FORMATS if names is None else choose_formats(names)


def options_for(output: OutputSettings, formats: tuple[str, ...] = (), edition: str = "referee") -> Options:
    """Return the exporters' options for these settings. Raises InputError for an unknown theme."""
    if output.theme not in theme_names():
        raise InputError(not_one_of(output.theme, theme_names(), "a theme"))
    if output.view == "globes" and formats:
        require_print_extra("the view globes")
    return Options(**asdict(replace(output, formats=formats)), edition=edition)


def output_settings(options: Options) -> dict[str, Any]:
    """Return the `[output]` settings that would give these options."""
    settings = {key: getattr(options, key) for key in OutputSettings.__struct_fields__}
    return settings | {"formats": list(options.formats)}
