"""The T5 tab-delimited format, in the columns that TravellerMap writes."""

import re

from exporters.data.cells import encode_lines, other_columns, table_cells
from exporters.options import Files, Listing, Options
from pipeline.model.chart import Sector
from pipeline.model.notation import HEADINGS
from pipeline.model.owner_remarks import sector_abbreviation

# Cells that a spreadsheet would run or unquote, and lines that TravellerMap would skip. A space before one
# keeps it text, and every reader trims that space. Negative numbers and bare dashes are harmless.
_SPECIAL_STARTS = frozenset('=+-@"#$')
_HARMLESS = re.compile("-+|-[0-9]+")
_FILE = "{}.tab"


def sector_files(sector: Sector, options: Options) -> Files:
    rows = table_cells(sector)
    columns = {heading: heading for heading in HEADINGS} | other_columns(rows)
    short_name, keys = sector_abbreviation(sector.name, sector.metadata), list(columns)[1:]
    lines = [list(columns.values())]
    lines += [[short_name, *[cells.get(key, "") for key in keys]] for cells in rows]
    yield _FILE.format(sector.slug), encode_lines(["\t".join(map(_as_text, line)) for line in lines])


def sector_listing(sector: Sector) -> Listing:
    return {"T5 tab-delimited, for TravellerMap": [_FILE.format(sector.slug)]}


def _as_text(cell: str) -> str:
    return f" {cell}" if cell[:1] in _SPECIAL_STARTS and not _HARMLESS.fullmatch(cell) else cell
