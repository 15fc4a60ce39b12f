"""Reading a column by what it holds, where its heading was not enough."""

from itertools import takewhile

from pipeline.model.notation import COLUMN, folded_heading, split_remarks
from pipeline.readers.hints import NAME_THE_COLUMNS, field_name
from pipeline.readers.report import Report, quoted
from pipeline.readers.rows import Row, is_nothing, plain_uwp
from pipeline.readers.spellings import ANSWERS, GAS_GIANT, PART_HEADINGS, PARTS
from pipeline.readers.words import FREE_TEXT, split_words
from pipeline.trade_codes import known_codes
from pipeline.uwp import UNKNOWN_UWP


def with_fields_by_content(rows: list[Row], keys: list[str], report: Report) -> list[str]:
    """Return the keys after reading some of the extra columns, whose cells move to their field's key.

    Trade codes and stars are unmistakable. Letters are not, so zones and bases get only a warning.
    """
    extras = [key for key in keys if key.startswith(COLUMN)]
    read = {part: key for key in reversed(extras) if (part := _part_stated(key, rows))}
    for field in "Remarks", "Stars", "Zone", "Bases":
        # A column of remarks may hold only notes, with the trade codes in another.
        if _has_codes(rows) if field == "Remarks" else {field, *PARTS.get(field, ())} & set(keys):
            continue
        key = next(
            (each for each in extras if each not in read.values() and _looks_like(field, each, rows)), ""
        )
        if key and field in ("Remarks", "Stars"):
            read[field] = key
        elif key:
            cause = (
                f"column {quoted(key.removeprefix(COLUMN))} looks like {field_name(field)}, but was only kept"
            )
            report.warn(rows[0].line, f"{cause}. {NAME_THE_COLUMNS}")
    fields = {key: field for field, key in read.items() if field not in keys or field == "Remarks"}
    for row in rows:
        for key, field in fields.items():
            text = row.cells.pop(key)
            if field == "Remarks":
                text, row.cells[key] = _codes_and_note(text, row)
            row.cells[field] = f"{text} {row.cells.get(field, '')}".strip()
    return [fields.get(key, key) for key in keys]


def _codes_and_note(text: str, row: Row) -> tuple[str, str]:
    """Split off the codes that a cell starts with. Players see remarks, so a note must not become one."""
    words = split_words(text, _uwp_of(row))
    codes = list(takewhile(lambda word: word.shape.weights.get("Remarks", 0) > FREE_TEXT, words))
    if codes and codes[-1].text in ("In", "As") and words[len(codes) :] and words[len(codes)].text.islower():
        codes.pop()  # as in `In debt`
    end = codes[-1].end if codes else 0
    return text[:end], text[end:].strip()


def _has_codes(rows: list[Row]) -> bool:
    return any(known_codes().intersection(split_remarks(row.cells.get("Remarks", ""))) for row in rows)


def _part_stated(key: str, rows: list[Row]) -> str:
    """Return the base or gas giant that a yes-or-no column adds to the file's bases or PBG, if any."""
    part = PART_HEADINGS.get(folded_heading(key.removeprefix(COLUMN)), "")
    if part == GAS_GIANT and all(row.cells.get("PBG", "")[-1:].isdigit() for row in rows):
        return ""
    cells = {row.cells[key].lower() for row in rows if not is_nothing(row.cells[key])}
    are_answers = all(cell in ANSWERS or cell.isdigit() or cell == "?" for cell in cells)
    return part if part in (GAS_GIANT, *PARTS["Bases"]) and are_answers else ""


def _looks_like(field: str, key: str, rows: list[Row]) -> bool:
    """Whether at least half the filled cells of a column start with a word that shows the field."""
    shown = []
    for row in rows:
        if not is_nothing(text := row.cells[key]):
            words = split_words(_codes_and_note(text, row)[0] if field == "Remarks" else text, _uwp_of(row))
            shown.append(bool(words) and field in words[0].shape.signs)
    return any(shown) and sum(shown) * 2 >= len(shown)


def _uwp_of(row: Row) -> str:
    return plain_uwp(row.cells.get("UWP", "")) or UNKNOWN_UWP
