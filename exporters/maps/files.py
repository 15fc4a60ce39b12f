"""The `svg` format."""

from exporters.maps.overview import overview_map
from exporters.maps.sheets import sector_and_subsector_maps
from exporters.options import Files, Listing, Options
from exporters.surfaces.pictures import main_picture
from pipeline.model.chart import Region, Sector
from pipeline.model.system import System

_SECTOR, _SUBSECTOR, _OVERVIEW = "{}.svg", "subsectors/{}.svg", "overview.svg"


def sector_files(sector: Sector, options: Options) -> Files:
    for letter, svg in sector_and_subsector_maps(sector, options).items():
        yield _SUBSECTOR.format(letter) if letter else _SECTOR.format(sector.slug), svg


def draw_ahead(system: System, options: Options) -> None:
    if options.view == "globes":
        main_picture(system)


def sector_listing(sector: Sector) -> Listing:
    return {
        "Sector map": [_SECTOR.format(sector.slug)],
        "Subsector maps": list(map(_SUBSECTOR.format, sector.charted)),
    }


def region_files(region: Region, options: Options) -> Files:
    yield _OVERVIEW, overview_map(region, options)


def region_listing(region: Region) -> Listing:
    return {"Map of the region": [_OVERVIEW]}
