"""Reading JSON that lists worlds as records, as TravellerMap's API and some generators write it."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from pipeline import hexes, limits
from pipeline.errors import InputError
from pipeline.model.notation import folded_heading
from pipeline.readers.delimited import tab_line
from pipeline.readers.headed_table import Header, headed_table
from pipeline.readers.headings import field_keys, names_a_world
from pipeline.readers.hints import Hints
from pipeline.readers.report import quoted
from pipeline.readers.rows import FileTable, LineSorter, plain_uwp
from pipeline.text import CONTROL_CHARACTER

Record = dict[str, Any]

# What the API works out from the other keys, or says of the sector rather than of the world.
_OF_THE_API = (
    "Subsector", "Quadrant", "WorldX", "WorldY", "LegacyBaseCode", "CalculatedImportance", "Sector",
    "SubsectorName", "AllegianceName",
)  # fmt: skip


def world_records(text: str, path: Path) -> list[Record]:
    """Return the worlds of another tool's JSON, or nothing for any other. Raises InputError for metadata."""
    try:
        document = {} if '"format_version"' in text else json.loads(text)
    except (ValueError, RecursionError):
        return []  # our own reader names the fault
    if isinstance(document, list):
        are_records = all(isinstance(each, dict) and len(each) > 1 for each in document)
        return document if are_records else []
    if "Names" in document and "X" in document:
        raise InputError(
            f"{path}: is TravellerMap's metadata, with no worlds. Metadata is read as XML or MSEC."
        )
    for key, value in document.items():
        if folded_heading(key) == "worlds" and isinstance(value, list):
            return value if all(isinstance(each, dict) for each in value) else []
    by_hex = {key: value for key, value in document.items() if re.fullmatch("[0-9]{4}", key)}
    return [{"Hex": key} | value for key, value in by_hex.items() if isinstance(value, dict)]


def records_table(records: list[Record], sorter: LineSorter, hints: Hints) -> FileTable:
    """Return the records as a table whose headings are their keys. Raises InputError."""
    sorter.report.unit = "record"
    if "WorldX" in records[0]:
        records = _of_one_sector(records, sorter)
    headings = list(dict.fromkeys(key for record in records for key in record))
    if len(headings) > limits.COLUMNS or len(headings) * len(records) > limits.SHEET_CELLS:
        raise sorter.report.error(
            1, f"the records are past the limit of {limits.COLUMNS} keys or {limits.SHEET_CELLS} cells"
        )
    # A generator may keep a world's whole line under UWP, with its digits beside it.
    spare = [
        key
        for key in headings
        if key.upper() == "UWP" and not any(plain_uwp(_text(each.get(key))) for each in records)
    ]
    if names_a_world(field_keys(others := [key for key in headings if key not in spare])):
        headings = others
    if not hints.columns and not names_a_world(field_keys(headings)):
        raise sorter.report.error(1, f"the keys {quoted(', '.join(headings))} do not name a hex and a UWP")
    lines = [tab_line(_text(record.get(key)) for key in headings) for record in records]
    return headed_table(lines, Header(-1, headings, "\t"), sorter, hints.columns)


def _text(value: object) -> str:
    if isinstance(value, list):
        return " ".join(str(each) for each in value)
    return "" if value is None else str(value)


def _of_one_sector(records: list[Record], sorter: LineSorter) -> list[Record]:
    """Empty the API's records of other sectors, and give `sorter` the rest's sector as comments."""
    homes = [_sector_of(record) for record in records]
    home = Counter(homes).most_common(1)[0][0]
    own = [record for record, at in zip(records, homes, strict=True) if at == home]
    name = _text(own[0].get("Sector"))
    comments = [name, f"{home[0]},{-home[1]}"] if home else [f"Name: {name}"] * bool(name)
    for record in own:
        if record.get("SubsectorName") and record.get("SS"):
            comments.append(f"Subsector {record['SS']}: {record['SubsectorName']}")
        if record.get("AllegianceName") and not _text(record.get("Allegiance")).startswith("Na"):
            comments.append(f'Alleg: {record.get("Allegiance")}: "{record["AllegianceName"]}"')
    sorter.comments += [
        CONTROL_CHARACTER.sub(" ", each[: limits.TEXT_LENGTH]) for each in dict.fromkeys(comments)
    ]
    kept: list[Record] = []
    for number, (record, at) in enumerate(zip(records, homes, strict=True), start=1):
        world = {key: value for key, value in record.items() if key not in _OF_THE_API}
        world["Worlds"] = world.get("Worlds") or None  # the API writes 0 for unknown
        world["Sector"] = world.pop("SectorAbbreviation", None)
        kept.append(world if at == home else {})
        if at != home:
            sorter.report.warn(number, f"a world outside the sector {quoted(name)} was skipped")
    return kept


def _sector_of(record: Record) -> hexes.SectorAt | None:
    """The API counts from hex 0140 of sector 0,0."""
    x, y = record.get("WorldX"), record.get("WorldY")
    if not (isinstance(x, int) and isinstance(y, int)):
        return None
    return hexes.sector_of((x, y + hexes.SECTOR_ROWS - 1))
