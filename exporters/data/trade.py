"""The trading pairs as CSV, for a spreadsheet."""

import csv
import io

from exporters.options import Files, Listing, Options
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Sector
from pipeline.model.notation import one_line

_HEADINGS = ("from", "from_name", "to", "to_name", "parsecs", "btn", "credits", "tons", "passengers")
_FILE = "trade.csv"


def sector_files(sector: Sector, options: Options) -> Files:
    names = dict(sector.far_names) | {system.place: system.name or "" for system in sector.systems}

    def end(position: Position) -> tuple[str, str]:
        """Return the address and the name, each guarded so that a spreadsheet takes it for text."""
        address, name = hexes.address(position), one_line(names.get(position, ""))
        return (
            f" {address}" if address.startswith("-") else address,
            f"'{name}" if name.startswith(("=", "+", "-", "@")) else name,
        )

    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_HEADINGS)
    writer.writerows(
        (*end(pair.start), *end(pair.end), pair.parsecs, pair.btn, pair.credits, pair.tons, pair.passengers)
        for pair in sector.trade
    )
    # Without the byte order mark, Excel garbles accented names.
    yield _FILE, text.getvalue().encode("utf-8-sig")


def sector_listing(sector: Sector) -> Listing:
    return {"Trading pairs, for a spreadsheet": [_FILE]}
