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
from pipeline.readers.comments import read_comments
from pipeline.readers.json_file import read_json
from pipeline.readers.metadata_xml import parse_xml, read_metadata
from pipeline.readers.milieu import Listed, read_listed_metadata
from pipeline.readers.polities import read_polities
from pipeline.readers.report import BadLine, Report
from pipeline.readers.rows import Lines, Row
from pipeline.readers.sec_line import sec_rows
from pipeline.readers.t5_table import find_header, table_rows
from pipeline.readers.world import read_world
from pipeline.text import CONTROL_CHARACTER, read_text, slug

# Spaces and invisible marks that come with text from the web, and the page and file ends of old printers.
_PASTED = str.maketrans(
    dict.fromkeys("\xa0\u2007\u2009\u202f", " ") | dict.fromkeys("\x0c\x1a\u200b\ufeff", "")
)
_JSON = re.compile(r'\s*+(?:(?://|```)[^\n]*+\s*+)*+\[?\s*+\{\s*+(?:"[^"\n]*+"\s*+:|//|\}\s*+\Z)')
_XML = re.compile(r"\s*+<(?:\?xml |!--|!DOCTYPE Sector|Sector[ >\n])")


class Reading(NamedTuple):
    sector: Sector
    warnings: list[str]  # each names its file and lines
    frozen: bool  # it is our JSON, which is whole: nothing is to be rolled for it


def read_sector(path: Path, skip_bad: bool = False, listed: Listed | None = None) -> Reading:
    """Read a tab, CSV, column or SEC file with the metadata XML beside it, or our JSON.

    With `listed`, the metadata is what a milieu's index gives or names.

    Raises InputError, which lists every line that looks like a world and cannot be read. With `skip_bad`
    those become warnings.
    """
    text = read_text(path)
    if _JSON.match(text):
        return Reading(read_json(text, path), [], frozen=True)
    reports = [report := Report(path)]
    if _XML.match(text):
        parse_xml(text, report)
        raise InputError(
            f"{path}: is metadata, with no worlds. Give the sector file beside it: both are read."
        )

    lines = text.translate(_PASTED).split("\n")
    header, sorter = find_header(lines), Lines(report)
    rows = list(table_rows(lines, header, sorter) if header else sec_rows(lines, sorter))
    if not (rows or report.bad_lines()):
        if not header and (sorter.has_prose or not sorter.comments):
            raise InputError(f"{path}: no worlds found: it is not a sector file in a format that we read.")
        report.warn(header.position + 1 if header else 1, "the file holds no worlds")
    facts = read_comments(sorter.comments)
    facts.abbreviation = next(filter(None, (row.cells.get("Sector") for row in rows)), facts.abbreviation)
    if listed:
        reports += read_listed_metadata(listed, facts)
    elif beside := metadata_beside(path):
        reports.append(Report(beside))
        read_metadata(read_text(beside), facts, reports[-1])
    systems, abbreviations = _systems(rows, facts.at, report)

    bad = [line for each in reports for line in each.bad_lines()]
    if bad and not skip_bad:
        raise InputError("\n".join([*bad, "Mend what is listed, or leave it out with convert --skip-bad."]))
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
    return Reading(sector, warnings + [f"{line} It was skipped." for line in bad], frozen=False)


def metadata_beside(path: Path) -> Path | None:
    """The XML file with the same stem, if there is one."""
    candidates = (path.with_suffix(suffix) for suffix in (".xml", ".XML"))
    return next((each for each in candidates if each.is_file() and not each.samefile(path)), None)


def _systems(rows: list[Row], at: SectorAt, report: Report) -> tuple[tuple[System, ...], dict[str, str]]:
    """Return the systems, and the abbreviations that their remarks give to the sectors next door."""
    found: dict[Position, System] = {}
    abbreviations: dict[str, str] = {}
    for row in rows:
        try:
            system = read_world(row, at, partial(report.warn, row.line))
        except BadLine as cause:
            report.refuse(row.line, cause)
            continue
        if system.place in found:
            report.warn(row.line, f"hex {system.hex} is repeated, and the later line was kept")
        found[system.place] = system
        abbreviations |= abbreviations_in(row.cells.get("Remarks", ""), system.place)
    return tuple(found[position] for position in sorted(found)), abbreviations
