"""What a user may say about a file that is ambiguous: its columns, its base letters and its sheet."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pipeline.errors import InputError, not_one_of
from pipeline.model.notation import COLUMN, HEADINGS, folded_heading
from pipeline.readers.report import quoted, shortened
from pipeline.readers.spellings import BASE_LETTER_SETS, GAS_GIANT, PARTS

OTHER = "other"  # a column that is kept, but not read
NAME_THE_COLUMNS = "Name the columns with --columns, or with columns on a source"
NAME_THE_LETTERS = "Name the letters with --base-letters, or with base_letters on a source"

# The key in a row's cells of each field that a user can name.
FIELDS = {{"SS": "subsector", "W": "worlds"}.get(key, folded_heading(key)): key for key in HEADINGS}
FIELDS |= {part: part for parts in PARTS.values() for part in parts} | {OTHER: OTHER}
_NAMES = {key: name for name, key in FIELDS.items()}
_MAY_REPEAT = ("Bases", "Remarks", OTHER)
_MEANINGS = (*PARTS["Bases"], GAS_GIANT, "none")


class BaseLetters(NamedTuple):
    """What a file's base letters mean."""

    name: str  # of the set that it starts from
    meanings: dict[str, tuple[str, ...]]  # by letter, where it is not T5's: bases, and perhaps a gas giant


class Hints(NamedTuple):
    columns: tuple[str, ...] = ()  # the key of each, in order
    base_letters: BaseLetters | None = None
    sheet: str | None = None


NO_HINTS = Hints()


def field_name(key: str) -> str:
    """Return what users call the field with this key."""
    return OTHER if key.startswith(COLUMN) else _NAMES[key]


def parse_hints(
    columns: str | Iterable[str] | None = None,
    base_letters: str | Mapping[str, str] | None = None,
    sheet: str | None = None,
) -> Hints:
    """Check the options as they were typed. Raises InputError."""
    return Hints(
        _parse_columns(columns) if columns else (),
        parse_base_letters(base_letters) if base_letters else None,
        sheet,
    )


def _parse_columns(columns: str | Iterable[str]) -> tuple[str, ...]:
    keys: list[str] = []
    for typed in columns.split(",") if isinstance(columns, str) else columns:
        name = typed.strip().lower() or OTHER
        if name not in FIELDS:
            raise InputError(f"columns: {not_one_of(shortened(name), FIELDS, 'a field')}")
        if FIELDS[name] in keys and FIELDS[name] not in _MAY_REPEAT:
            raise InputError(
                f'columns: "{name}" is named twice. Call a column that is not to be read "{OTHER}".'
            )
        keys.append(FIELDS[name])
    for whole in "Hex", "UWP":
        if whole not in keys and not set(PARTS[whole]) <= set(keys):
            raise InputError(f'columns: name "{field_name(whole)}", or all of {", ".join(PARTS[whole])}.')
    return tuple(keys)


def parse_base_letters(typed: str | Mapping[str, str]) -> BaseLetters:
    """Read `mongoose`, `P=pirate,G=scout+pirate` or both together. Raises InputError."""
    items = typed.split(",") if isinstance(typed, str) else [f"{key}={each}" for key, each in typed.items()]
    name = "t5"
    meanings: dict[str, tuple[str, ...]] = {}
    for item in filter(None, (each.strip().lower() for each in items)):
        letter, equals, meant = (part.strip() for part in item.partition("="))
        if not equals:
            if item not in BASE_LETTER_SETS:
                refusal = not_one_of(shortened(item), BASE_LETTER_SETS, "a set of base letters")
                raise InputError(f"base letters: {refusal} Or give each letter, as in P=pirate.")
            name = item
            meanings = parse_base_letters(BASE_LETTER_SETS[name]).meanings | meanings
            continue
        if not re.fullmatch("[a-z0-9*]", letter):
            raise InputError(f"base letters: {quoted(letter)} should be one letter or digit.")
        bases = [each.strip() for each in meant.split("+")]
        if unknown := [each for each in bases if each not in _MEANINGS]:
            raise InputError(f"base letters: {not_one_of(shortened(unknown[0]), _MEANINGS, 'a base')}")
        meanings[letter.upper()] = tuple(each for each in bases if each != "none")
    return BaseLetters(name, meanings)
