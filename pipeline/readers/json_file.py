"""Reading our own JSON. People edit it, so nothing that it holds is taken on trust."""

import json
import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

import msgspec
import msgspec.inspect
from msgspec import Struct

from pipeline import hexes, limits
from pipeline.errors import InputError, blamed_on, nearest
from pipeline.facts.table import PROSE_KEYS
from pipeline.hexes import Position
from pipeline.model.chart import Sector
from pipeline.model.sector_json import FORMAT_VERSION, LISTS, restore, stored_sector
from pipeline.readers.consistency import check_sector
from pipeline.readers.report import quoted, shortened
from pipeline.text import CONTROL_CHARACTER, slug

_PROSE = {*PROSE_KEYS, "elements"}  # may hold line feeds
_NAMES = {"name", "code", "allegiance", "type", "id", "subsectors", "neighbours"}
_SIGNED = {"at", "ix", "human_era", "btn"}
_LARGEST, _SMALLEST = 2**63 - 1, 1e-30
_CONTROL_OR_LINE_FEED = re.compile(f"\n|{CONTROL_CHARACTER.pattern}")


def read_json(text: str, path: Path) -> Sector:
    """Return the sector. Raises InputError, naming the line of broken JSON or the key of a bad value."""
    document = parse_json(text, path)
    with blamed_on(path):
        return _sector(document, slug(path.stem))


def parse_json(text: str, path: Path) -> Any:
    """Return the values of a file's text. Raises InputError, naming the file."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: the JSON is broken: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path}: the JSON is nested too deeply, or has a number far too long.") from None


def refuse_later_version(document: Any, latest: int) -> None:
    """Raise InputError if the document's `format_version` is later than the `latest` that can be read."""
    version = document.get("format_version") if isinstance(document, dict) else None
    if isinstance(version, int) and version > latest:
        raise InputError(
            f"has format_version {version}, but this Sectorsmith reads up to {latest}. Upgrade it."
        )


def _sector(document: Any, sector_slug: str) -> Sector:
    if not isinstance(document, dict) or document.get("format_version") is None or "name" not in document:
        raise InputError("is not a sector's JSON, which starts with format_version and name.")
    refuse_later_version(document, FORMAT_VERSION)
    try:
        stored = msgspec.convert(document, stored_sector())
    except (msgspec.ValidationError, UnicodeError) as error:
        cause, _, where = CONTROL_CHARACTER.sub("\ufffd", str(error)).partition(" - at `$.")
        where = where.rstrip("`")
        advice = _choices(where) if cause.startswith("Invalid enum") else ""
        raise InputError(f"{where or 'the sector'}: {cause[: limits.NAME_LENGTH]}.{advice}") from None
    try:
        _check_values(document, stored, "")
    except _BadValue as bad:
        raise InputError(f"{''.join(reversed(bad.steps)).lstrip('.')}: {bad}") from None

    at = hexes.parse_sector("{},{}".format(*stored.at))
    read_position = cache(partial(_position, home=at))
    lists = {key: _restored(key, getattr(stored, key), read_position) for key in LISTS}
    sector = Sector(
        name=stored.name,
        at=at,
        slug=sector_slug,
        places=tuple(hexes.sector_positions(at, "".join(set(stored.charted)))),
        edition=stored.edition,
        jump=stored.jump,
        subsectors=dict(sorted(stored.subsectors.items())),
        neighbours=stored.neighbours,
        metadata=stored.metadata,
        rerolls=stored.rerolls,
        abbreviations=stored.abbreviations,
        **lists,
    )
    check_sector(sector)
    return msgspec.structs.replace(sector, systems=tuple(sorted(sector.systems, key=lambda each: each.place)))


def _choices(path: str) -> str:
    """A sentence with the words allowed at a path such as `systems[3].zone`."""
    kind: Any = msgspec.inspect.type_info(stored_sector())
    for key in re.findall("[a-z_]+", path):
        kind = next(field.type for field in kind.fields if field.encode_name == key)
        while hasattr(kind, "item_type") or hasattr(kind, "types"):
            kind = getattr(kind, "item_type", None) or kind.types[0]
    return f" Use one of: {', '.join(map(str, kind.values))}."


def _position(text: str, home: hexes.SectorAt) -> Position:
    if not hexes.ADDRESS.fullmatch(text[: limits.NAME_LENGTH]):
        raise InputError(f'{quoted(text)} is not a hex. Write four digits, such as "0304" or "1,0:0304".')
    return hexes.parse_position(text, home, is_limited=False)


def _restored(key: str, items: tuple[Struct, ...], read_position: Callable[[str], Position]) -> Any:
    restored = []
    for index, item in enumerate(items):
        try:
            restored.append(restore(key, item, read_position))
        except InputError as error:
            raise InputError(f"{key}[{index}]: {error}") from None
    return tuple(restored)


class _BadValue(Exception):
    """Gathers its path on the way out, so that good values cost no string building."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.steps: list[str] = []


@cache
def _fields(kind: Any) -> dict[str, str] | None:
    """A struct's fields by their keys; None for a list or a dictionary."""
    if not issubclass(kind, Struct):
        return None
    return dict(zip(kind.__struct_encode_fields__, kind.__struct_fields__, strict=True))


def _check_values(written: Any, decoded: Any, key: str) -> None:
    """Walk the document beside what it decoded to. `key` is the nearest field's. Raises _BadValue."""
    if isinstance(written, str):
        _check_text(written, key)
    elif isinstance(written, (int, float)):
        if written and not _SMALLEST <= abs(written) <= _LARGEST:
            raise _BadValue("the number is too large, too small or not finite.")
        if written < 0 and key not in _SIGNED:
            raise _BadValue("cannot be negative.")
    elif written:
        fields = _fields(decoded.__class__)
        steps: Any = written.items() if isinstance(written, dict) else enumerate(written)
        for step, value in steps:
            try:
                if fields is None:
                    _check_text(str(step), "key")
                    _check_values(value, decoded[step], key)
                elif step not in fields:
                    raise _BadValue(f"is not a known key.{nearest(step[: limits.NAME_LENGTH], fields)}")
                elif value:
                    _check_values(value, getattr(decoded, fields[step]), step)
            except _BadValue as bad:
                bad.steps.append(f"[{step}]" if isinstance(step, int) else f".{shortened(step)}")
                raise


def _check_text(text: str, key: str) -> None:
    limit = limits.NAME_LENGTH if key in _NAMES else limits.TEXT_LENGTH
    # A kept XML element is longer than its text by its markup.
    if len(text) > limit and key != "elements":
        raise _BadValue(f"is longer than the limit of {limit} characters.")
    if control := (CONTROL_CHARACTER if key in _PROSE else _CONTROL_OR_LINE_FEED).search(text):
        raise _BadValue(f"holds the control character U+{ord(control[0]):04X}.")
