"""The public Python API."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path

from exporters.formats import DEFAULT_FORMATS, choose_formats, needs_of
from pipeline import hexes
from pipeline.campaign.shapes import checked
from pipeline.charting import USUAL_NEEDS, Cartographer
from pipeline.errors import InputError
from pipeline.model.chart import Sector
from pipeline.model.system import System
from pipeline.settings import OutputSettings
from pipeline.visits.near_ship import with_visits
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.converting import with_recorded_edition, write_sectors
from sectorsmith.opening import open_campaign, options_for

__all__ = ["InputError", "Sector", "System", "export", "read_sector", "roll_sector"]


def roll_sector(
    seed: str | int | None = None,
    at: Sequence[int] = (0, 0),
    campaign: str | PathLike[str] | None = None,
    stars: str | None = None,
    worlds: str | None = None,
    edition: str = "referee",
    *,
    formats: Iterable[str] | str | None = None,
) -> Sector:
    """Return one sector with its bodies, polities, routes and trade, as `generate` would chart it.

    `seed`, `stars` and `worlds` override the `campaign` file's. No file is read unless it is named.
    With `formats`, it also has all else that those are made from, such as places or history.
    Raises InputError for bad input.
    """
    opened = open_campaign(
        CampaignOptions(Path(campaign) if campaign else None, seed, stars, worlds, edition)
    )
    for warning in opened.warnings:
        warnings.warn(warning, stacklevel=2)
    sector = hexes.parse_sector(",".join(map(str, at)))
    cartographer, needs = Cartographer(opened), USUAL_NEEDS | needs_of(_formats_named(formats))
    charted = cartographer.sector(sector, opened.charted.get(sector, hexes.LETTERS), needs)
    return with_visits(cartographer, charted) if "visits" in needs else charted


def read_sector(
    path: str | PathLike[str],
    skip_bad: bool = False,
    *,
    columns: Iterable[str] | str | None = None,
    base_letters: Mapping[str, str] | str | None = None,
    sheet: str | None = None,
) -> Sector:
    """Return a file's sector, as `convert` reads it with the options of the same names.

    Warns of anything mended. Raises InputError.
    """
    from pipeline.readers import sector_file
    from pipeline.readers.hints import parse_hints

    reading = sector_file.read_sector(Path(path), skip_bad, hints=parse_hints(columns, base_letters, sheet))
    for warning in reading.warnings:
        warnings.warn(warning, stacklevel=2)
    return with_recorded_edition(reading.sector, Path(path))


def export(
    sector: Sector,
    out: str | PathLike[str],
    formats: Iterable[str] | str | None = None,
    theme: str = "poster",
    view: str = "worlds",
    force: bool = False,
) -> list[Path]:
    """Write a sector into the folder `out`, laid out as `generate` does, and return the paths of its files.

    `formats` is a list of names or `"all"`. Raises InputError for bad input or a file in the way.
    """
    options = options_for(checked({"theme": theme, "view": view}, OutputSettings), _formats_named(formats))
    return write_sectors([sector], Path(out), options, force).paths


def _formats_named(formats: Iterable[str] | str | None) -> tuple[str, ...]:
    names = formats.split(",") if isinstance(formats, str) else formats
    return DEFAULT_FORMATS if names is None else choose_formats(names)
