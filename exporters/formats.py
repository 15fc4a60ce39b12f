"""The table of formats. A new format is one module and one row."""

from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from exporters.options import Files, Listing, Options
from pipeline.errors import InputError, not_one_of
from pipeline.model.chart import SURFACE_NEEDS, Need, Region, Sector
from pipeline.model.system import System


class Format(NamedTuple):
    """`module` has `sector_files(sector, options)`, `region_files(region, options)` or both.

    Beside each may be `sector_listing(sector)` or `region_listing(region)`, for the atlas's links.
    It may have `draw_ahead(system, options)`, which calls the `remembered` functions that its files will.
    The module is named, not imported, so that a run loads only the libraries of the formats that it builds.
    """

    module: str
    needs: tuple[Need, ...] = ()
    default: bool = False
    drawn: bool = False  # its look follows the theme and the other options
    region_skips_details: bool = False  # its region files read no details or trading pairs
    typeset: bool = False  # needs the `print` extra
    deepens: bool = False  # it shows places, surfaces, prices and history, where another format has them made


_FOR_DOSSIERS: tuple[Need, ...] = ("routes", "details", "far-systems", "voyage")

FORMATS = {
    "svg": Format("maps.files", ("routes", "voyage"), default=True, drawn=True, region_skips_details=True),
    "tab": Format("data.tab", default=True),
    "column": Format("data.column", default=True),
    "sec": Format("data.sec", default=True),
    "xml": Format("data.metadata", ("routes",), default=True),
    "json": Format("data.json_files", ("routes", "details"), default=True, region_skips_details=True),
    "graphml": Format("data.graphml", default=True),
    "systems": Format("diagram.files", ("details",), drawn=True, deepens=True),
    "places": Format("data.places", ("details", "places")),
    "surfaces": Format("surfaces.files", SURFACE_NEEDS, drawn=True),
    "trade": Format("data.trade", ("routes", "far-names")),
    "markets": Format("data.markets", ("markets",)),
    "history": Format("data.history", ("details", "history")),
    "twodsix": Format("data.twodsix"),
    "markdown": Format("vault.files", (*_FOR_DOSSIERS, "far-names"), drawn=True, deepens=True),
    "html": Format(
        "site.files", (*_FOR_DOSSIERS, "visits"), drawn=True, region_skips_details=True, deepens=True
    ),
    "pdf": Format("book.files", ("routes", "details", "voyage"), drawn=True, typeset=True, deepens=True),
    "png": Format("raster.png", ("routes", "voyage"), drawn=True, typeset=True),
    "vtt": Format("raster.vtt", (*_FOR_DOSSIERS, "far-names"), drawn=True, typeset=True),
}
DEFAULT_FORMATS = tuple(name for name, row in FORMATS.items() if row.default)


def choose_formats(names: Iterable[str]) -> tuple[str, ...]:
    """Return the named formats in the table's order; `all` is every one.

    Raises InputError for an unknown name, or a format that needs a missing extra.
    """
    wanted = {name.strip().lower() for name in names}
    for name in sorted(wanted - {*FORMATS, "all"}) or ([] if wanted else [""]):
        raise InputError(not_one_of(name, [*FORMATS, "all"], "a format"))
    chosen = tuple(name for name in FORMATS if wanted & {name, "all"})
    if typeset := [name for name in chosen if FORMATS[name].typeset]:
        require_print_extra(f"format {typeset[0]}")
    return chosen


def has_print_extra() -> bool:
    return all(map(find_spec, ("typst", "numpy", "PIL")))


def require_print_extra(purpose: str) -> None:
    """Raise InputError, naming `purpose`, unless the `print` extra is installed."""
    if not has_print_extra():
        raise InputError(
            f'{purpose} needs the "print" extra. In Sectorsmith\'s folder, run: pip install ".[print]"'
        )


def needs_of(formats: Iterable[str], view: str = "worlds") -> frozenset[Need]:
    """Return what these formats are made from. In the `globes` view, all that are drawn need surfaces."""
    rows = [FORMATS[name] for name in formats]
    for_globes = SURFACE_NEEDS if view == "globes" and any(row.drawn for row in rows) else ()
    return frozenset((*for_globes, *(need for row in rows for need in row.needs)))


def has_sector_files(name: str) -> bool:
    return hasattr(_module(name), "sector_files")


def has_region_files(name: str) -> bool:
    return hasattr(_module(name), "region_files")


def files_of(name: str, chart: Sector | Region, options: Options) -> Files:
    """Yield one format's files for a sector's folder or, given a region, for the root."""
    if export := _function(name, chart, "files"):
        yield from export(chart, options)


def draw_ahead(name: str, system: System, options: Options) -> None:
    """Make those of a format's pieces that need only one system, so that the build's cache has them."""
    if draw := getattr(_module(name), "draw_ahead", None):
        draw(system, options)


def listing_of(name: str, chart: Sector | Region) -> Listing:
    """Return the paths of a format's files that the atlas links to, without making them."""
    listing = _function(name, chart, "listing")
    return listing(chart) if listing else {}


def _function(name: str, chart: Sector | Region, job: str) -> Any:
    return getattr(_module(name), f"{'sector' if isinstance(chart, Sector) else 'region'}_{job}", None)


def _module(name: str) -> object:
    return import_module(f"exporters.{FORMATS[name].module}")
