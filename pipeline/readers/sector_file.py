"""Reading a sector from a user's file, whose format is told by its content."""

import re
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pipeline import hexes, limits
from pipeline.errors import InputError
from pipeline.hexes import Position, SectorAt
from pipeline.model.chart import Metadata, Sector
from pipeline.model.notation import one_line
from pipeline.model.owner_remarks import abbreviations_in
from pipeline.model.system import System
from pipeline.readers.bases import base_letters_of
from pipeline.readers.comments import read_comments
from pipeline.readers.hints import NO_HINTS, BaseLetters, Hints
from pipeline.readers.json_file import read_json
from pipeline.readers.json_records import records_table, world_records
from pipeline.readers.metadata_xml import parse_xml, read_metadata
from pipeline.readers.milieu import ListedSector, is_index, read_listed_metadata
from pipeline.readers.msec import is_msec, msec_as_xml
from pipeline.readers.parts import join_parts
from pipeline.readers.polities import read_polities
from pipeline.readers.report import BadLine, Report, quoted
from pipeline.readers.rows import ColumnRead, FileTable, LineSorter, Row
from pipeline.readers.text_table import text_table
from pipeline.readers.workbook import is_workbook, workbook_table
from pipeline.readers.world import read_world
from pipeline.text import CONTROL_CHARACTER, decoded, read_bytes, read_text, slug

_IF_MISTAKEN = "If its columns were mistaken, name them with --columns, or with columns on a source."
_JSON = re.compile(r'\s*+(?:(?://|```)[^\n]*+\s*+)*+\[?\s*+\{\s*+(?:"[^"\n]*+"\s*+:|//|\}\s*+\Z)')
_XML = re.compile(r"\s*+<(?:\?xml |!--|!DOCTYPE Sector|Sector[ >\n])")


class Reading(NamedTuple):
    sector: Sector
    warnings: list[str]  # each names its file and lines
    frozen: bool  # it is our JSON, which is whole: nothing is to be rolled for it
    columns: tuple[ColumnRead, ...] = ()  # how each of the file's was read


def read_sector(
    path: Path, skip_bad: bool = False, listed: ListedSector | None = None, hints: Hints = NO_HINTS
) -> Reading:
    """Read our JSON, or any other sector file or spreadsheet with the metadata beside it.

    With `listed`, the metadata is what a milieu's index gives or names.

    Raises InputError, which lists every line that looks like a world and cannot be read. With `skip_bad`
    those become warnings, unless they are most of the file.
    """
    reports = [report := Report(path)]
    sorter = LineSorter(report)
    table = _worlds_in(read_bytes(path), sorter, hints)
    if isinstance(table, Sector):
        return Reading(table, [], frozen=True)
    table = table.with_examples()
    rows = join_parts(table.rows, report)
    if not (rows or report.bad_lines()):
        if sorter.has_prose or not (table.has_header or sorter.comments):
            cause = "no worlds found: it is not a sector file in a format that we read."
            raise InputError(f"{path}: {cause} {_IF_MISTAKEN}")
        report.warn(1, "the file holds no worlds")
    facts = read_comments(sorter.comments)
    facts.abbreviation = next(filter(None, (row.cells.get("Sector") for row in rows)), facts.abbreviation)
    if listed:
        reports += read_listed_metadata(listed, facts)
    elif beside := metadata_beside(path):
        reports.append(Report(beside))
        metadata_text = read_text(beside)
        if beside.suffix.lower() == ".msec" and not _XML.match(metadata_text):
            metadata_text = msec_as_xml(metadata_text, rows, reports[-1])
        read_metadata(metadata_text, facts, reports[-1])
    letters = base_letters_of(table._replace(rows=rows), hints.base_letters, sorter)
    systems, abbreviations = _systems(rows, facts.at, letters, report)

    bad = [line for each in reports for line in each.bad_lines()]
    _check_losses(report, bad, len(rows), len(systems), skip_bad)
    metadata = Metadata(facts.abbreviation, tuple(facts.comments), facts.attributes, tuple(facts.elements))
    sector = Sector(
        name=facts.name or one_line(CONTROL_CHARACTER.sub(" ", path.stem))[: limits.NAME_LENGTH] or "Unnamed",
        at=facts.at,
        slug=slug(path.stem),
        places=tuple(hexes.sector_positions(facts.at)),
        systems=systems,
        abbreviations=abbreviations,
        subsectors=dict(sorted(facts.subsectors.items())),
        polities=read_polities(systems, facts),
        routes=tuple(facts.routes),
        labels=tuple(facts.labels),
        metadata=None if metadata == Metadata() else metadata,
    )
    warnings = [warning for each in reports for warning in each.warnings()]
    return Reading(
        sector, warnings + [f"{line} It was skipped." for line in bad], False, tuple(table.columns)
    )


def _worlds_in(data: bytes, sorter: LineSorter, hints: Hints) -> FileTable | Sector:
    """Return the rows of a file, or the whole sector if it is our JSON. Raises InputError."""
    path = sorter.report.path
    if is_workbook(data):
        return workbook_table(data, sorter, hints)
    if hints.sheet:
        raise InputError(f"{path}: is not a spreadsheet, so it has no sheet {quoted(hints.sheet)}.")
    text = decoded(data)
    if _JSON.match(text):
        records = world_records(text, path)
        return records_table(records, sorter, hints) if records else read_json(text, path)
    if _XML.match(text):
        parse_xml(text, sorter.report)
    elif not is_msec(text):
        return text_table(text, sorter, hints)
    raise InputError(f"{path}: is metadata, with no worlds. Give the sector file beside it: both are read.")


def _check_losses(report: Report, bad: list[str], rows: int, systems: int, skip_bad: bool) -> None:
    """Raises InputError if there are bad lines that may not be skipped, or if most worlds would be lost."""
    if report.count_bad() > systems:
        advice = "Most of the file cannot be read, so --skip-bad will not help. Mend what is listed."
        raise InputError("\n".join([*bad, f"{advice} {_IF_MISTAKEN}"]))
    if bad and not skip_bad:
        raise InputError("\n".join([*bad, "Mend what is listed, or leave it out with convert --skip-bad."]))
    if rows - report.count_bad() > 2 * systems:
        raise InputError(
            f"{report.path}: most worlds repeat a hex, so only {systems} of {rows} would be kept. "
            "If hexes start again in each subsector, add a column of its letter, or make a file of each."
        )


def metadata_beside(path: Path) -> Path | None:
    """Return the XML or else the MSEC file with the same stem, if there is one."""
    candidates = (path.with_suffix(suffix) for suffix in (".xml", ".XML", ".msec", ".MSEC"))
    found = (each for each in candidates if each.is_file() and not each.samefile(path))
    return next((each for each in found if not is_index(each)), None)


def _systems(
    rows: list[Row], at: SectorAt, letters: BaseLetters, report: Report
) -> tuple[tuple[System, ...], dict[str, str]]:
    """Return the systems, and the abbreviations that their remarks give to the sectors next door."""
    found: dict[Position, System] = {}
    abbreviations: dict[str, str] = {}
    for row in rows:
        try:
            system = read_world(row, at, letters, partial(report.warn, row.line))
        except BadLine as cause:
            report.refuse(row.line, cause)
            continue
        if system.place in found:
            report.warn(row.line, f"hex {system.hex} is repeated, and the later line was kept")
        found[system.place] = system
        abbreviations |= abbreviations_in(row.cells.get("Remarks", ""), system.place)
    return tuple(found[position] for position in sorted(found)), abbreviations
