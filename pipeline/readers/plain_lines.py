"""Reading lines that have no header: SEC, and the layouts of all the other generators."""

import re
from collections import Counter
from collections.abc import Iterator

from pipeline.readers import sec_line
from pipeline.readers.arrangement import Arrangement, arrange
from pipeline.readers.columns import Cut, WorldLine, cut_at_delimiters, cut_at_spaces, delimiter_of, uncut
from pipeline.readers.layout import infer_layout, spread
from pipeline.readers.report import BadLine, Report
from pipeline.readers.rows import FileTable, LineSorter, Row, check_length, find_uwp, plain_uwp
from pipeline.readers.spellings import GAS_GIANT

_NUMBER = re.compile(r"(?<![^\s,;|\"])[0-9]{3,4}(?![^\s,;:|\"])")
_TOUCHING_HEX = re.compile(r"(?<=[^\s,;|\"])(?=[0-9]{4}\s+\Z)")
_PAIR = re.compile(r"\(([0-9]{1,2}), ?([0-9]{1,2})\):?")
_COMPARED = ("Name", "Hex", "Bases", "Remarks", "Zone", "PBG", "Allegiance", "Stars", "{Ix}", GAS_GIANT)


def plain_table(lines: list[str], sorter: LineSorter, named: tuple[str, ...]) -> FileTable:
    """Return the worlds, in the layout that the user `named` or else in the one that the lines show."""
    data = [
        (number, sorter.without_controls(number, line))
        for number, line in enumerate(lines, start=1)
        if not sorter.set_aside(number, line)
    ]
    # Both ways of reading are tried, and only the one that is chosen has its say.
    inferred, as_sec = LineSorter(Report(sorter.report.path)), LineSorter(Report(sorter.report.path))
    worlds = _world_lines(data, inferred)
    arranged = _arranged(worlds, named) if worlds else Arrangement()
    sec_rows = [] if named else list(sec_line.sec_rows(data, as_sec))
    if not named and (not worlds or _is_sec(sec_rows, arranged)):
        sorter.adopt(as_sec)
        return FileTable(sec_rows, sec_line.COLUMNS)
    sorter.adopt(inferred)
    if arranged.ambiguity:
        raise sorter.report.error(*arranged.ambiguity)
    for number, cause in arranged.warnings:
        sorter.report.warn(number, cause)
    for number, cause in arranged.bad_lines:
        sorter.report.refuse(number, cause)
    return FileTable(arranged.rows, arranged.columns)


def _world_lines(data: list[tuple[int, str]], sorter: LineSorter) -> list[WorldLine]:
    found = []
    for number, line in data:
        try:
            if uwp := find_uwp(line):
                check_length(line)
                before = _TOUCHING_HEX.sub(" ", line[: uwp.start()])
                found.append(WorldLine(number, before, uwp[0], line[uwp.end() :], plain_uwp(uwp[0])))
            elif cause := sec_line.damage(line):
                raise BadLine(cause)
            else:
                sorter.skip(number)
        except BadLine as cause:
            sorter.report.refuse(number, cause)
    return list(_without_details(_with_pairs_as_hexes(found, sorter.report), sorter))


def _with_pairs_as_hexes(lines: list[WorldLine], report: Report) -> list[WorldLine]:
    """Write positions such as `(3,4)` as hexes, if every line has one."""
    pairs = [pair for line in lines if (pair := _PAIR.search(line.before))]
    if not lines or len(pairs) < len(lines):
        return lines
    first = min(1, *(int(figure) for pair in pairs for figure in pair.groups()))
    report.warn(
        lines[0].number, f"pairs such as {pairs[0][0]} were read as column and row, counted from {first}"
    )
    hexes = (f"{int(pair[1]) + 1 - first:02}{int(pair[2]) + 1 - first:02} " for pair in pairs)
    return [
        line._replace(before=_PAIR.sub(each, line.before, 1)) for line, each in zip(lines, hexes, strict=True)
    ]


def _without_details(lines: list[WorldLine], sorter: LineSorter) -> Iterator[WorldLine]:
    """Leave out the planets that some generators list under each world: indented, and with no hex."""
    indent = None
    for line in lines:
        own_indent = len(line.before) - len(line.before.lstrip())
        if (
            indent is not None
            and own_indent > indent
            and not re.search("[0-9]{3}(?![0-9.])", line.before + " " + line.after)
        ):
            sorter.skip(
                line.number, "an indented line without a hex was skipped, as a detail of the world above"
            )
        else:
            indent = own_indent if _NUMBER.search(f"{line.before} {line.after}") else None
            yield line


def _arranged(lines: list[WorldLine], named: tuple[str, ...]) -> Arrangement:
    """Cut the lines at their delimiter, unless it is a tab that only pads them, and read the columns."""
    delimiter = delimiter_of(lines)
    counts = Counter((line.before.count("\t"), line.after.count("\t")) for line in lines)
    cuts = []
    if delimiter and (delimiter != "\t" or len({before for before, _ in counts}) == 1):
        cuts.append(cut_at_delimiters(lines, delimiter))
    if not cuts or (delimiter == "\t" and len(counts) > 1):
        cuts.append(cut_at_spaces(lines))
    tried = [_by_layout(lines, cut, named) for cut in cuts]
    best = min(tried, key=lambda each: (bool(each.ambiguity), len(each.bad_lines), len(each.warnings)))
    if best.bad_lines and not delimiter and not (whole := _by_layout(lines, uncut(lines), named)).bad_lines:
        return whole
    return best


def _by_layout(lines: list[WorldLine], cut: Cut, named: tuple[str, ...]) -> Arrangement:
    if not named:
        return arrange(lines, cut, *infer_layout(cut))
    at = named.index("UWP")
    return arrange(lines, cut, spread(named[:at], cut.before) + spread(named[at + 1 :], cut.after), None)


def _is_sec(sec_rows: list[Row], arranged: Arrangement) -> bool:
    """Whether reading the lines as SEC finds a PBG, and most of each field that their own layout shows."""
    as_sec, inferred = (
        Counter(key for row in rows for key, text in row.cells.items() if text.strip("-."))
        for rows in (sec_rows, arranged.rows)
    )
    # A lone B, F, G or U may be either a base or a zone, so SEC's columns decide.
    for key in "Bases", "Zone":
        inferred[key] -= sum(row.cells.get(key) in tuple("BFGU") for row in arranged.rows)
    if arranged.doubtful_zone_follows_uwp:
        inferred["Zone"] = 0  # a letter there is a base in SEC
    has_false_bases = as_sec["Bases"] == len(arranged.rows) > 1 and not inferred["Bases"]
    has_pbg = as_sec["PBG"] * 2 >= len(sec_rows) > 0
    return has_pbg and not has_false_bases and all(as_sec[key] * 2 >= inferred[key] for key in _COMPARED)
