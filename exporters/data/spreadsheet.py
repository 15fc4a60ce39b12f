"""CSV that a spreadsheet opens safely: no cell of text can be taken for a formula."""

import csv
import io
from collections.abc import Iterable, Sequence

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.notation import one_line


def csv_bytes(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows((headings, *rows))
    # Without the byte order mark, Excel garbles accented names.
    return text.getvalue().encode("utf-8-sig")


def address_and_name(position: Position, name: str | None) -> tuple[str, str]:
    """Return a world's address and name, each guarded so that a spreadsheet takes it for text."""
    address, name = hexes.address(position), one_line(name or "")
    return (
        f" {address}" if address.startswith("-") else address,
        f"'{name}" if name.startswith(("=", "+", "-", "@")) else name,
    )
