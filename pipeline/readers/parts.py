"""Joining the columns that spreadsheets split a field into: one for each digit, each base or each count."""

import re
from unicodedata import normalize

from pipeline import hexes
from pipeline.readers.hints import NAME_THE_COLUMNS
from pipeline.readers.report import BadLine, Report, quoted
from pipeline.readers.rows import Row, is_nothing
from pipeline.readers.spellings import ANSWERS, GAS_GIANT, PARTS
from pipeline.uwp import EHEX

# A digit, perhaps with its meaning after it: `7`, `10`, `7.0`, `A - Excellent`, `Class A`, `TL 9`.
_DIGIT = re.compile(
    r"(?:class |tl[ -]?)?([0-9]{1,2}|[A-Z?])(?:[.,]0)?(?: ?[-–:(] ?[^\W\d].*| \(.*)?", re.IGNORECASE
)


def join_parts(rows: list[Row], report: Report) -> list[Row]:
    """Return the rows with whole fields, and `yes` or `no` under `gas-giant`. Report the bad ones."""
    giants = {row.cells[GAS_GIANT].lower() for row in rows if not is_nothing(row.cells.get(GAS_GIANT, ""))}
    # A column of 0 and 1 alone says no and yes, unless belts are counted beside it.
    are_counts = all(map(str.isdigit, giants)) and bool(
        giants - {"0", "1"} or (rows and "belts" in rows[0].cells)
    )
    naval = {row.cells.get("naval", "").lower() for row in rows}
    if "n" in naval and not any(map(ANSWERS.get, naval)):
        first = next(row for row in rows if row.cells["naval"].lower() == "n")
        raise report.error(
            first.line, '"N" could be a no or a naval base. Write Yes or No, or call the column bases'
        )
    joined = []
    for row in rows:
        cells = dict(row.cells)
        if not giants:
            cells.pop(GAS_GIANT, None)  # nobody filled the column in
        try:
            _join(cells, are_counts)
            joined.append(Row(row.line, cells))
        except BadLine as cause:
            report.refuse(row.line, cause)
    return _placed_in_subsectors(joined, report)


def _join(cells: dict[str, str], giants_are_counts: bool) -> None:
    if "Hex" not in cells:
        cells["Hex"] = "".join(cells.pop(part).zfill(2) for part in PARTS["Hex"])
    if "UWP" not in cells:
        digits = "".join(_digit(cells.pop(part, ""), part) for part in PARTS["UWP"])
        cells["UWP"] = f"{digits[:-1]}-{digits[-1]}"
    if "PBG" not in cells and (giants_are_counts or "belts" in cells or "multiplier" in cells):
        giants = cells.pop(GAS_GIANT, "") if giants_are_counts else ""
        counts = cells.pop("multiplier", ""), cells.pop("belts", ""), giants
        cells["PBG"] = "".join(map(_count, counts, PARTS["PBG"]))
    if GAS_GIANT in cells:
        cells[GAS_GIANT] = _answer(cells[GAS_GIANT], GAS_GIANT)
    for base in PARTS["Bases"]:
        if base in cells:
            cells["Bases"] = (
                f"{cells.get('Bases', '')} {base * (_answer(cells.pop(base), base) == 'yes')}".strip()
            )


def _digit(text: str, part: str) -> str:
    if is_nothing(text):
        return "?"
    match = _DIGIT.fullmatch(normalize("NFKC", text))
    if not match or (match[1].isdigit() and (part == "port" or int(match[1]) >= len(EHEX))):
        raise BadLine(f"{part} {quoted(text)} should be one digit or letter. {NAME_THE_COLUMNS}")
    return EHEX[int(match[1])] if match[1].isdigit() else match[1].upper()


def _count(text: str, part: str) -> str:
    """Return a digit of the PBG. A yes gives no count, but a no does."""
    if text.lower() in ANSWERS and text.upper() != "X":
        return "?" if ANSWERS[text.lower()] else "0"
    return _digit(text, part)


def _answer(text: str, part: str) -> str:
    """Return `yes`, `no`, or nothing for `?`. A blank cell among filled ones is a no."""
    folded = text.lower()
    if folded == "?":
        return ""
    if is_nothing(text):
        return "no"
    if folded in ANSWERS:
        return "yes" if ANSWERS[folded] else "no"
    if folded.isdigit() or folded in (part[0], part, part.replace("-", " ")):
        return "yes"
    raise BadLine(f"{part} {quoted(text)} should be yes or no. {NAME_THE_COLUMNS}")


def _placed_in_subsectors(rows: list[Row], report: Report) -> list[Row]:
    """Move hexes that start again from 0101 in each lettered subsector to where they lie in the sector."""
    letters = {row.cells.get("SS", "").upper() for row in rows}
    are_local = (re.fullmatch("0?[1-8](0[1-9]|10)", row.cells["Hex"]) for row in rows)
    if len(letters) > 1 and letters <= set(hexes.LETTERS) and all(are_local):
        for row in rows:
            left, top = hexes.subsector_origin((0, 0), row.cells["SS"].upper())
            row.cells["Hex"] = f"{int(row.cells['Hex']) + left * 100 + top:04}"
        report.warn(rows[0].line, "hexes start again in each subsector, so they were moved to its place")
    return rows
