"""Roll tables and lookup tables: loaded from TOML, and replaced by house rules under the same checks."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import Struct, convert

from pipeline import limits
from pipeline.errors import InputError, blamed_on, not_one_of

Rows = Mapping[str, str | int]


class Definition(Struct, frozen=True, forbid_unknown_fields=True):
    """A table as its TOML file gives it. Without `dice`, rows are looked up by their key."""

    about: str
    rows: dict[str, str | int]
    dice: str | None = None
    # Only for a roll that takes modifiers: the totals that rows must cover. The end rows take the rest.
    span: tuple[int, int] | None = None
    keys: list[str] | None = None  # only for a lookup table in which rows are optional: those it may have
    words: list[str] | None = None  # what a result may be, where that is more than the rows hold
    numbers: tuple[int, int] | None = None  # the same for a numeric result
    pattern: str | None = None  # the same for a text of some form, which `example` puts in words
    example: str = ""
    figures: bool = False  # its rows are plain figures, not targets, and a house rule changes only some


class Table(Struct, frozen=True):
    """A checked table, with any house rule applied."""

    name: str
    about: str
    rows: dict[Any, Any]  # by total in rising order, or by key
    count: int = 0  # of dice: none for a lookup table
    sides: int = 6
    lowest: int = 0
    highest: int = 0
    modified: bool = False
    figures: bool = False

    def result(self, total: int) -> Any:
        """Return the row for a total. A total beyond either end takes that end's row."""
        if total in self.rows:
            return self.rows[total]
        return self.rows[self.lowest if total < self.lowest else self.highest]


def definitions(data: Mapping[str, Any]) -> dict[str, Definition]:
    """Return the tables of a bundled TOML file, by name."""
    return convert(data, dict[str, Definition])


def build_tables(known: Mapping[str, Definition], house_rules: Mapping[str, Rows]) -> dict[str, Table]:
    """Return every known table, with house rules in place of the printed rows. Raises InputError."""
    for name in house_rules:
        if name not in known:
            raise InputError(f"tables.{name}: {not_one_of(name, sorted(known), 'a table of these rules')}")
    tables = {}
    for name, definition in known.items():
        with blamed_on(f"tables.{name}"):
            tables[name] = _build(name, definition, house_rules.get(name, definition.rows))
    return tables


def _build(name: str, definition: Definition, rows: Rows) -> Table:
    if len(rows) > limits.TABLE_ROWS:
        raise InputError(f"has {len(rows)} rows, and the limit is {limits.TABLE_ROWS}.")
    if definition.figures:
        rows = {**definition.rows, **rows}
    results = {key: _checked_result(definition, key, result) for key, result in rows.items()}
    if definition.dice is None:
        keys = definition.keys or list(definition.rows)
        for key in [*rows, *keys]:
            if key not in keys:
                raise InputError(not_one_of(key, keys, "a row of this table"))
            if key not in rows and not definition.keys:
                raise InputError(f'has no row for "{key}".')
        return Table(name, definition.about, results, figures=definition.figures)

    count, sides = map(int, definition.dice.split("D"))
    low, high = definition.span or (count, count * sides)
    by_total: dict[int, str] = {}
    for key in rows:
        for total in _totals(key, low, high):
            if not (definition.span or low <= total <= high):
                raise InputError(f'"{key}": {definition.dice} cannot roll {total}, only {low} to {high}.')
            if total in by_total:
                raise InputError(f'a roll of {total} is in both "{by_total[total]}" and "{key}".')
            by_total[total] = key
    lowest, highest = min([low, *by_total]), max([high, *by_total])
    if gaps := [str(total) for total in range(lowest, highest + 1) if total not in by_total]:
        raise InputError(f"no row for a roll of {', '.join(gaps)}. Rows must cover {low} to {high}.")
    ordered = {total: results[by_total[total]] for total in sorted(by_total)}
    return Table(name, definition.about, ordered, count, sides, lowest, highest, bool(definition.span))


def _totals(key: str, low: int, high: int) -> range:
    """Return the totals that a key such as `5-9` or `11+` covers. Raises InputError."""
    match = re.fullmatch(r"\s*(-?[0-9]{1,3})\s*(?:[-–]\s*(-?[0-9]{1,3})|([-+]))?\s*", key)
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise InputError(f'"{key}" is not a roll. Write "7", "5-9", "11+" (or more) or "2-" (or less).')
    first, last = int(match[1]), int(match[2] or match[1])
    return range(
        min(low, first) if match[3] == "-" else first, (max(high, last) if match[3] == "+" else last) + 1
    )


def _checked_result(definition: Definition, key: str, result: str | int) -> str | int:
    if definition.numbers:
        low, high = definition.numbers
        if not (isinstance(result, int) and low <= result <= high):
            raise InputError(f'"{key}": "{result}" is not a result. Use a number from {low} to {high}.')
    elif definition.pattern:
        if not (isinstance(result, str) and re.fullmatch(definition.pattern, result)):
            raise InputError(f'"{key}": "{result}" is not a result. Use {definition.example}.')
    elif result not in (words := definition.words or list(dict.fromkeys(map(str, definition.rows.values())))):
        raise InputError(f'"{key}": {not_one_of(result, words, "a result of this table")}')
    return result
