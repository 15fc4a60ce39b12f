"""Cutting legacy SEC lines into rows. They have no fixed columns: the UWP and the PBG are the landmarks."""

import re
from collections.abc import Iterator

from pipeline.model import notation
from pipeline.readers.report import BadLine, Report, quoted
from pipeline.readers.rows import DASHES, UWP_LIKE, ColumnRead, LineSorter, Row, check_length, is_uwp
from pipeline.trade_codes import known_codes

_FIELDS = "Name", "Hex", "UWP", "Bases", "Remarks", "Zone", "PBG", "Allegiance", "Stars"
COLUMNS = [ColumnRead(str(number), key) for number, key in enumerate(_FIELDS, start=1)]
_HEX_AND_UWP = re.compile(
    r"([0-9]{4})\s++([A-Za-z?]-?[0-9A-Za-z?]{6}"
    rf"(?:[-/{DASHES}](?:[0-3][0-9]|[-0-9A-Za-z?{DASHES}])|(?<=[0-9])[0-9A-Z]))(?!\S)"
)
# What is left of a damaged world: a hex and the start of a UWP, or a hex and later a PBG and allegiance.
_STUMP = re.compile(
    r"[0-9]{4}\s++([A-Z?][A-Z]{0,2}+[0-9?][0-9A-Z?]{2}\S*+|(?=[A-Z]{0,7}+[0-9])[0-9A-Z]{5,8}+-[0-9A-Z](?!\S))"
)
_ENDING = re.compile(r"\s\s[0-9]{3} [A-Z][a-z](?!\S)")
_BASE = re.compile(r"\s{1,2}+([-A-Za-z1-9*]|[CDGHIKMNPRSTVW]{2,6})(?!\S)")
_PBG = re.compile(
    r"(?<!\S)([0-9X?][0-9A-Z?]{2}|(?<=\s\s)[A-Z][0-9A-Z?]{2}(?= \S\S(?!\S))|A[0-9]{2})(?:(\s++)(\S++)|(?!\S))"
)
_SQUEEZED = re.compile(r"(?<!\S)([ARFU]?)([0-9]{3})([A-Z][A-Za-z])?(?!\S)")
_ALLEGIANCE = re.compile(r"[-A-Za-z0-9?]{1,4}")
_STAR_FIRST = re.compile(r"[OBAFGKM][0-9] ?(?:I[ab]|III?|IV|VI?)(?!\S)")
_ZONE = re.compile(r"(?<!\S)([-GARBFUgar])\s{1,3}+\Z")


def sec_rows(lines: list[tuple[int, str]], sorter: LineSorter) -> Iterator[Row]:
    """Yield the worlds among these numbered lines, and report the rest."""
    for number, line in lines:
        try:
            if found := [match for match in _HEX_AND_UWP.finditer(line) if is_uwp(match[2])]:
                check_length(line)
                yield Row(number, _cells(line, found, number, sorter.report))
            elif cause := damage(line):
                raise BadLine(cause)
            else:
                sorter.skip(number)
        except BadLine as cause:
            sorter.report.refuse(number, cause)


def damage(line: str) -> str | None:
    """Return why a line that looks like a world is not one, or None for prose."""
    if stump := _STUMP.search(line):
        return f"UWP {quoted(stump[1])} is incomplete or misshapen. It should look like A867949-C"
    if uwp := UWP_LIKE.search(line):
        return f"no four-digit hex before the UWP {uwp[0]}"
    if (ending := _ENDING.search(line)) and re.search("[0-9]{4}", line[: ending.start()]):
        return "no UWP after the hex"
    return None


def _cells(line: str, found: list[re.Match[str]], number: int, report: Report) -> dict[str, str]:
    match = found[-1]
    if len(found) > 1 and _PBG.search(line, found[0].end(), match.start()):
        raise BadLine("two worlds are on one line")
    name, rest = line[: match.start()], line[match.end() :]
    # Dots that run up to the hex are padding, however few.
    cells = {"Name": notation.sec_name(notation.one_line(name.rstrip(".")), match[1])}
    cells |= {"Hex": match[1], "UWP": match[2], "Bases": "", "Zone": "", "PBG": ""}
    if (base := _BASE.match(rest)) and base[1].title() not in known_codes():
        cells["Bases"], rest = base[1], rest[base.end() :]
    if not (pbg := _find_pbg(rest)):
        rest = _SQUEEZED.sub(r"\1 \2 \3", rest)
        pbg = _find_pbg(rest)
    if pbg:
        cells["PBG"] = pbg[1]
        rest, after = rest[: pbg.start()], rest[pbg.end(1) :].strip()
        if pbg[3] and _ALLEGIANCE.fullmatch(pbg[3]) and not _STAR_FIRST.match(after):
            cells["Allegiance"], after = pbg[3], after[len(pbg[3]) :]
        cells["Stars"] = notation.one_line(after)
    elif figures := re.search(r"(?<!\S)[0-9]\S*+", rest):
        raise BadLine(f"PBG {quoted(figures[0])} should be three digits")
    else:
        report.warn(number, "no PBG or allegiance, so they are unknown")
        rest = rest.rstrip() + " "
    # Without a PBG, a last G is the old mark of a gas giant.
    if (zone := _ZONE.search(rest)) and (pbg or zone[1] != "G"):
        cells["Zone"], rest = zone[1], rest[: zone.start()]
    return cells | {"Remarks": notation.one_line(rest)}


def _find_pbg(text: str) -> re.Match[str] | None:
    """A remark may be three digits too, so the best is set off by spaces and followed by an allegiance."""
    candidates = [match for word in re.finditer(r"\S++", text) if (match := _PBG.match(text, word.start()))]

    def doubt(match: re.Match[str]) -> tuple[bool, bool, bool, int]:
        set_off = text[max(match.start() - 2, 0) : match.start()].isspace()
        aligned = not match[3] or (len(match[3]) in (2, 4) and not _STAR_FIRST.match(text, match.start(3)))
        return not set_off, not aligned, match[1][0] not in "0123456789X?", -match.start() if set_off else 0

    return min(candidates, key=doubt, default=None)
