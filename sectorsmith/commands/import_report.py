"""What `convert` says of the files that it read: how it took their columns, and how a campaign would."""

import json
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

from pipeline import hexes
from pipeline.hexes import SectorAt
from pipeline.readers.hints import field_name
from pipeline.readers.report import shortened
from pipeline.readers.sector_file import Reading
from sectorsmith.terminal import print_table

_ENTRIES_SHOWN = 4


def print_columns(readings: dict[Path, Reading]) -> None:
    """Print a table for one file, and a line for each of several. Our JSON has no columns."""
    for file, reading in readings.items():
        columns = [each for each in reading.columns if each.example or not each.label.isdigit()]
        if columns and len(readings) > 1:
            print(f"{file}: {','.join(field_name(each.key) for each in reading.columns)}")
        elif columns:
            rows = [(each.label, field_name(each.key), shortened(each.example)) for each in columns]
            print(f"{file} was read as:")
            print_table(("Column", "Read as", "For example"), rows, "  ")


def print_entries(readings: dict[Path, Reading], options: dict[str, Any]) -> None:
    """Print the campaign entries that would use the files, with the `options` that they were read with."""
    print(
        f"\nTo play in {'it' if len(readings) == 1 else 'them'}, add this to a campaign file in this folder:"
    )
    taken: set[SectorAt] = set()
    for file, reading in list(readings.items())[:_ENTRIES_SHOWN]:
        x, y = reading.sector.at
        at = next(free for step in count() if (free := (x + step, y)) not in taken)
        taken.add(at)
        print("", *_entry(file, reading, at, options, len(readings) == 1), sep="\n")
    if len(readings) > _ENTRIES_SHOWN:
        print(f"\n# and likewise for the other {len(readings) - _ENTRIES_SHOWN}")


def _entry(
    file: Path, reading: Reading, at: SectorAt, options: dict[str, Any], is_alone: bool
) -> Iterator[str]:
    letters = {hexes.letter_of(system.place) for system in reading.sector.systems}
    values: dict[str, Any] = {"at": list(at), "source": file.as_posix()}
    if len(letters) == 1:
        if at != (0, 0) or not is_alone:  # a subsector's entry does not chart its sector
            yield f"[[sector]]\nat = {list(at)}\n"
        values["at"] = hexes.subsector_address((at, min(letters))).removeprefix("0,0:")
    yield "[[subsector]]" if len(letters) == 1 else "[[sector]]"
    for key, value in (values | options).items():
        if value:  # JSON writes these values as TOML does
            yield f"{key} = {json.dumps(value, ensure_ascii=False)}"
    if not reading.frozen:
        yield "fill = true  # rolls what the file leaves blank"
