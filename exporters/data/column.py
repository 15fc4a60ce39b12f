"""The T5 column format, in the order and with the comment header that PyRoute and PyMapGen need."""

from exporters.data.cells import comment_header, encode_lines, other_columns, table_cells
from exporters.options import Files, Listing, Options
from pipeline.model.chart import Sector

# The key of each column's cells, with its heading.
_COLUMNS = {
    "Hex": "Hex", "Name": "Name", "UWP": "UWP", "Remarks": "Remarks", "{Ix}": "{Ix}", "(Ex)": "(Ex)",
    "[Cx]": "[Cx]", "Nobility": "N", "Bases": "B", "Zone": "Z", "PBG": "PBG", "W": "W", "Allegiance": "A",
    "Stars": "Stellar",
}  # fmt: skip
_LEAST_WIDTHS = {"Hex": 4, "Name": 20, "UWP": 9, "Remarks": 20}
_WHEN_EMPTY = {"Nobility": "-", "Bases": "-", "Zone": "-", "Allegiance": "--"}
_FILE = "{}.txt"


def sector_files(sector: Sector, options: Options) -> Files:
    rows = table_cells(sector)
    columns = []
    for key, heading in (_COLUMNS | other_columns(rows)).items():
        empty = _WHEN_EMPTY.get(key, "")
        cells = [heading, *[row.get(key) or empty for row in rows]]
        width = max(_LEAST_WIDTHS.get(key, 1), *map(_width, cells))
        cells.insert(1, "-" * width)
        columns.append([cell + " " * (width - _width(cell)) for cell in cells])
    # Trailing spaces stay: Auto-Jimmy drops a line that ends before its last column.
    table = [" ".join(line) for line in zip(*columns, strict=True)]
    yield _FILE.format(sector.slug), encode_lines(comment_header(sector) + table)


def sector_listing(sector: Sector) -> Listing:
    return {"T5 columns": [_FILE.format(sector.slug)]}


def _width(cell: str) -> int:
    """Return the cell's length in UTF-16 units, as TravellerMap counts it. An emoji has two."""
    return len(cell) if cell.isascii() else len(cell.encode("utf-16-le")) // 2
