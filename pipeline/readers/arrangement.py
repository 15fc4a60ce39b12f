"""Reading every line by one layout, and saying where that leaves doubt."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from pipeline.model.notation import COLUMN, one_line, sec_name
from pipeline.readers.columns import Column, Cut, WordCell, WorldLine
from pipeline.readers.hints import NAME_THE_COLUMNS, OTHER, field_name
from pipeline.readers.layout import Assignment, Fields, Layout, match_cell
from pipeline.readers.report import BadLine, quoted
from pipeline.readers.rows import ColumnRead, Row, find_uwp
from pipeline.readers.spellings import GAS_GIANT
from pipeline.readers.words import Word, could_be_a_base

_LONE_DASHES = re.compile(r"\A(?:-+(?: |\Z))+|(?: -+)+\Z")  # for the empty fields beside a name
_OPTIONAL = {"Bases", "Remarks", "Zone", GAS_GIANT}
# A word of one of these shapes that the layout has no room for is a fault, and not just more text.
_NEVER_STRAY = {"PBG", "Zone", "Stars", "Bases", GAS_GIANT}


@dataclass
class Arrangement:
    """The rows that a layout gives. Each message comes with its line's number."""

    rows: list[Row] = field(default_factory=list)
    columns: list[ColumnRead] = field(default_factory=list)
    warnings: list[tuple[int, str]] = field(default_factory=list)
    bad_lines: list[tuple[int, str]] = field(default_factory=list)
    ambiguity: tuple[int, str] | None = None  # the whole file is refused for it
    doubtful_zone_follows_uwp: bool = False


def arrange(
    lines: list[WorldLine], cut: Cut, layout: Layout, passed_over: list[tuple[str, int]] | None
) -> Arrangement:
    """Read the lines. `passed_over` is None if the user gave the layout, which is then not doubted."""
    columns, result = cut.columns, Arrangement()
    layout = _with_spilt_remarks(_with_spare_columns(layout, columns), columns)
    extras = [f"{COLUMN}Column {index + 1 + (index >= len(cut.before))}" for index in range(len(layout))]
    keys = [
        tuple(extra if each == OTHER else each for each in fields)
        for extra, fields in zip(extras, layout, strict=True)
    ]
    seen = [_clear_words(column, fields) for column, fields in zip(columns, layout, strict=True)]
    for at, line in enumerate(lines):
        words: dict[str, list[str]] = {key: [] for each in keys for key in each}
        try:
            for index, fields in enumerate(layout):
                cell = columns[index][at]
                for word, key in zip(
                    cell, _chosen(cell, fields, seen[index], line.number, result), strict=True
                ):
                    if key and key != OTHER:
                        words[key].append(word.text)
                    elif not word.shape.is_blank:
                        if not key or passed_over is not None:
                            _note_stray(word, key == OTHER, line.number, result)
                        words.setdefault(extras[index], []).append(word.text)
            result.rows.append(_row(line, words))
        except BadLine as cause:
            result.bad_lines.append((line.number, str(cause)))
    in_order = [
        key for each in (*keys[: len(cut.before)], ("UWP",), *keys[len(cut.before) :]) for key in each
    ]
    result.columns = [ColumnRead(str(number), key) for number, key in enumerate(in_order, start=1)]
    _settle_lone_g(result, is_named=passed_over is None)
    if passed_over is not None:
        _doubt_zones(result, in_order)
    result.warnings += _doubt_text(lines, columns, layout, passed_over or [])
    return result


def _with_spare_columns(layout: Layout, columns: list[Column]) -> Layout:
    """Give each column without a field one: more remarks, more bases, or `other`."""
    words = [[word for cell in column for word in cell if not word.shape.is_blank] for column in columns]
    letters = [
        {letter for word in each for letter in word.text.upper() if letter.isalpha()} for each in words
    ]
    full = list(layout)
    for index in (*range(len(layout)), *reversed(range(len(layout)))):
        beside = [each for each in (index - 1, index + 1) if 0 <= each < len(full)]
        if full[index] or not words[index]:
            continue
        if all("Remarks" in word.shape.weights for word in words[index]) and (
            sum("Remarks" in word.shape.signs for word in words[index]) * 2 >= len(words[index])
        ):
            full[index] = ("Remarks",)
        elif (
            all("Bases" in word.shape.weights for word in words[index])
            and any("Bases" in full[each] and not letters[index] & letters[each] for each in beside)
            and len({(word.start, word.text[0]) for word in words[index]})
            == len({word.start for word in words[index]})
        ):
            full[index] = ("Bases",)
    return [fields or ((OTHER,) if each else ()) for fields, each in zip(full, words, strict=True)]


def _with_spilt_remarks(layout: Layout, columns: list[Column]) -> Layout:
    """Let the remarks run into a column beside theirs, if it has some left over."""
    full = list(layout)
    for index, fields in enumerate(layout):
        is_before, is_after = (
            any("Remarks" in each for each in layout[at : at + 1]) for at in (index + 1, index - 1)
        )
        if "Remarks" not in fields and (is_before or is_after):
            words = (
                pair
                for cell in columns[index]
                for pair in zip(cell, match_cell(cell, fields).assignments[0], strict=True)
            )
            if any(not key and "Remarks" in word.shape.signs for word, key in words):
                full[index] = (*fields, "Remarks") if is_before else ("Remarks", *fields)
    return full


def _clear_words(column: Column, fields: Fields) -> set[tuple[str, int | str]]:
    """Return each field with the words that it has, and where they start, on lines that leave no doubt."""
    seen: set[tuple[str, int | str]] = set()
    for cell in column if len(fields) > 1 else ():
        if len(assignments := match_cell(cell, fields).assignments) == 1:
            for word, key in zip(cell, assignments[0], strict=True):
                seen |= {(key, word.start), (key, word.text.upper())}
    return seen


def _chosen(
    cell: WordCell, fields: Fields, seen: set[tuple[str, int | str]], line: int, result: Arrangement
) -> Assignment:
    """Return the assignment of a cell, settling a tie by the other lines. Raises BadLine if they cannot."""
    assignments = match_cell(cell, fields).assignments
    if len(assignments) == 1:
        return assignments[0]
    word, *keys = next(each for each in zip(cell, *assignments, strict=True) if each[1] != each[2])
    if "" in keys:
        return assignments[1 - keys.index("")]  # either way a word is left over, which is reported
    usual = [index for index, key in enumerate(keys) if (key, word.start) in seen]
    if len(usual) == 1 and word.start > 2:
        return assignments[usual[0]]
    either = f"{quoted(word.text)} could be {' or '.join(sorted(field_name(key) for key in keys))}"
    if not set(keys) & {"Bases", "Zone", "Hex", "PBG"}:
        result.warnings.append((line, f"{either}, and was read as {field_name(keys[0])}"))
        return assignments[0]
    if set(keys) == {"Bases", "Zone"} and ("Bases", word.text.upper()) not in seen:
        result.warnings.append(
            (line, f"{either}, and was read as zone, since no other world has such a base")
        )
        return assignments[keys.index("Zone")]
    raise BadLine(f"{either}. Write a - for each field that is empty, or put tabs between the fields")


def _note_stray(word: Word, is_expected: bool, line: int, result: Arrangement) -> None:
    """Warn of a word that is in no field. Raises BadLine if it looks like a field out of order."""
    if find_uwp(word.text):
        raise BadLine("two worlds are on one line")
    if not is_expected and word.shape.signs & _NEVER_STRAY:
        raise BadLine(
            f"{quoted(word.text)} is not where the other lines have such a field. {NAME_THE_COLUMNS}"
        )
    result.warnings.append(
        (line, f"text that fits no field was kept, as an extra column. {NAME_THE_COLUMNS}")
    )


def _row(line: WorldLine, words: dict[str, list[str]]) -> Row:
    cells = {"Zone": ""} | {key: one_line(" ".join(texts)) for key, texts in words.items()}
    cells |= {"UWP": line.uwp, "Hex": cells.get("Hex", "").rstrip(":")}
    if not cells["Hex"]:
        raise BadLine(f"no four-digit hex goes with the UWP {line.uwp}")
    if "Name" in cells:
        cells["Name"] = sec_name(_LONE_DASHES.sub("", cells["Name"]), cells["Hex"])
    return Row(line.number, cells)


def _settle_lone_g(result: Arrangement, is_named: bool) -> None:
    """Settle whether a lone G is a gas giant or a green zone, which would leave no line empty."""
    rows = result.rows
    marked = [row for row in rows if row.cells["Zone"].upper() == "G"]
    if is_named or not marked or "PBG" in rows[0].cells or GAS_GIANT in rows[0].cells:
        return
    is_green = all(row.cells["Zone"] for row in rows)
    meaning = "a green zone" if is_green else "a gas giant"
    result.warnings.append((marked[0].line, f"a G among the zones was read as {meaning}. {NAME_THE_COLUMNS}"))
    for row in () if is_green else rows:
        row.cells[GAS_GIANT] = "G" if row.cells["Zone"].upper() == "G" else ""


def _doubt_zones(result: Arrangement, order: list[str]) -> None:
    """Question zones that could all be bases, if nothing else in the file is plainly the bases."""
    zoned = [row for row in result.rows if row.cells["Zone"]]
    letters = {(row.cells["Zone"].upper(), row.cells["UWP"][0].upper()) for row in zoned}
    if len(zoned) == len(result.rows) > 4 and {letter for letter, _ in letters} == {"A"}:
        result.warnings.append(
            (zoned[0].line, f"an A on every line was read as an amber zone. {NAME_THE_COLUMNS}")
        )
    if not zoned or not all(len(letter) == 1 and could_be_a_base(letter, port) for letter, port in letters):
        return
    at = order.index("Zone")
    has_bases = any(row.cells.get("Bases", "").upper().strip("AR") for row in result.rows)
    # Mongoose's R is written beside the other bases, where A never is.
    may_join = "Bases" in order[max(at - 1, 0) : at + 2] and all(letter != "A" for letter, _ in letters)
    if has_bases and not may_join:
        return
    either = f"{quoted(zoned[0].cells['Zone'])} could be a zone or a base"
    result.doubtful_zone_follows_uwp = order[at - 1] == "UWP" and not has_bases
    if "Remarks" in order[:at] or has_bases:
        result.warnings.append((zoned[0].line, f"{either}, and was read as a zone. {NAME_THE_COLUMNS}"))
    else:
        result.ambiguity = zoned[0].line, f"{either}, and no other line shows which. {NAME_THE_COLUMNS}"


def _doubt_text(
    lines: list[WorldLine], columns: list[Column], layout: Layout, passed_over: list[tuple[str, int]]
) -> Iterator[tuple[int, str]]:
    """Warn where a field runs into others, so that a word may have gone to the wrong one."""
    for key, index in passed_over:
        for line, cell in zip(lines, columns[index], strict=True):
            assignment = match_cell(cell, layout[index]).assignments[0]
            held = (
                word for word, holder in zip(cell, assignment, strict=True) if holder in ("Name", "Remarks")
            )
            if key in {*_OPTIONAL, "Allegiance"} and any(key in word.shape.signs for word in held):
                yield (
                    line.number,
                    f"{field_name(key)} may have been read as a name or remark. {NAME_THE_COLUMNS}",
                )
    has_bases = any("Bases" in fields for fields in layout)
    for fields, column in zip(layout, columns, strict=True):
        for line, cell in zip(lines, column, strict=True) if "Stars" in fields and not has_bases else ():
            if any(word.text.upper() == "NS" and "Bases" in word.shape.signs for word in cell):
                yield line.number, f'"NS" could be bases, but was read as a neutron star. {NAME_THE_COLUMNS}'
        if any("Name" in pair and _OPTIONAL & set(pair) for pair in pairwise(fields)):
            yield lines[0].number, "nothing sets the names apart, so a word of one may be read as a code"
