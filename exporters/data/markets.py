"""Each world's modifiers and mean prices for each good, as CSV for a spreadsheet."""

from collections.abc import Iterator

from msgspec.structs import astuple

from exporters.data.spreadsheet import address_and_name, csv_bytes
from exporters.options import Files, Listing, Options
from pipeline.model.chart import Sector
from pipeline.model.market import Price

_HEADINGS = ("hex", "name", *Price.__struct_fields__)
_FILE = "markets.csv"


def sector_files(sector: Sector, options: Options) -> Files:
    yield _FILE, csv_bytes(_HEADINGS, _rows(sector))


def sector_listing(sector: Sector) -> Listing:
    return {"Prices, for a spreadsheet": [_FILE]}


def _rows(sector: Sector) -> Iterator[tuple[object, ...]]:
    for market in sector.markets:
        world = address_and_name(market.position, sector.by_place[market.position].name)
        yield from ((*world, *astuple(price)[:-1], "yes" if price.legal else "no") for price in market.prices)
