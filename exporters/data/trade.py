"""The trading pairs as CSV, for a spreadsheet."""

from exporters.data.spreadsheet import address_and_name, csv_bytes
from exporters.options import Files, Listing, Options
from pipeline.model.chart import Sector

_HEADINGS = ("from", "from_name", "to", "to_name", "parsecs", "btn", "credits", "tons", "passengers")
_FILE = "trade.csv"


def sector_files(sector: Sector, options: Options) -> Files:
    names = dict(sector.far_names) | {system.place: system.name or "" for system in sector.systems}
    rows = (
        (
            *address_and_name(pair.start, names.get(pair.start)),
            *address_and_name(pair.end, names.get(pair.end)),
            *(pair.parsecs, pair.btn, pair.credits, pair.tons, pair.passengers),
        )
        for pair in sector.trade
    )
    yield _FILE, csv_bytes(_HEADINGS, rows)


def sector_listing(sector: Sector) -> Listing:
    return {"Trading pairs, for a spreadsheet": [_FILE]}
