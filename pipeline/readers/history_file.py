"""Reading a history.json. People edit it, so nothing that it holds is taken on trust."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from pipeline import hexes, limits
from pipeline.errors import InputError, blamed_on, nearest, not_one_of
from pipeline.hexes import Position
from pipeline.model.history import EVENT_KINDS, Contest, Event, History, PolityHistory, WorldHistory, in_order
from pipeline.model.history_json import FORMAT_VERSION, KEYS, Record
from pipeline.model.system import is_aligned
from pipeline.readers.json_file import parse_json, refuse_later_version
from pipeline.readers.report import shortened
from pipeline.text import CONTROL_CHARACTER, read_text

ReadPosition = Callable[[str], Position]

_TABLES = ("worlds", "polities", "hidden_polities")  # of records, by address or code


class _Stored(Struct):
    worlds: dict[str, Record]
    polities: dict[str, Record]
    events: list[Record]
    format_version: Literal[1] = 1
    hidden_polities: dict[str, Record] = {}
    contested: dict[str, tuple[str, ...]] = {}
    hidden_contested: dict[str, tuple[str, ...]] = {}
    names: dict[str, str] = {}


def read_history(path: Path, shift: Position = (0, 0)) -> History:
    """Return a file's history, with every position moved by `shift`. Raises InputError."""

    def position(text: str) -> Position:
        x, y = hexes.parse_position(msgspec.convert(text, str), is_limited=False)
        return x + shift[0], y + shift[1]

    document = parse_json(read_text(path), path)
    with blamed_on(path):
        refuse_later_version(document, FORMAT_VERSION)
        _check_keys(document, "", "")
        history = _history(_read("the history", msgspec.convert, document, _Stored), position)
        _check_values(document, "")
        _check_events(history)
    return history


def _check_keys(value: Any, kind: str, where: str) -> None:
    """Raise InputError for a key that the record does not have, which would otherwise be lost in silence.

    `kind` is the record's entry in `KEYS`. A value of the wrong shape is left for the reader to refuse.
    """
    if isinstance(value, list):
        for index, each in enumerate(value):
            _check_keys(each, kind, f"{where}[{index}]")
    for key, each in value.items() if isinstance(value, dict) else ():
        inner = _key_path(where, key)
        if key not in KEYS[kind]:
            raise InputError(f"{inner}: is not a known key.{nearest(key[: limits.NAME_LENGTH], KEYS[kind])}")
        if not kind and key in _TABLES and isinstance(each, dict):
            for name, record in each.items():
                _check_keys(record, key, _key_path(inner, name))
        elif key in KEYS and key not in _TABLES:
            _check_keys(each, key, inner)


def _check_values(value: Any, where: str) -> None:
    """Raise InputError for a negative number or a control character, anywhere in the value."""
    if isinstance(value, dict):
        for key, each in value.items():
            _check_values(key, where or "a key")
            _check_values(each, _key_path(where, key))
    elif isinstance(value, list):
        for index, each in enumerate(value):
            _check_values(each, f"{where}[{index}]")
    elif isinstance(value, str) and (found := CONTROL_CHARACTER.search(value)):
        raise InputError(f"{where}: holds the control character U+{ord(found[0]):04X}.")
    elif isinstance(value, int) and value < 0 and where != "year":
        raise InputError(f"{where}: cannot be negative.")


def _key_path(where: str, key: str) -> str:
    return f"{where}.{shortened(key)}".lstrip(".")


def _read(where: str, reader: Callable[..., Any], *arguments: Any) -> Any:
    """Return what the reader does. Raises InputError that says where a value has the wrong shape."""
    with blamed_on(where):
        try:
            return reader(*arguments)
        except (msgspec.ValidationError, UnicodeError) as error:
            raise InputError(f"{error}.") from None


def _history(stored: _Stored, position: ReadPosition) -> History:
    worlds = [_read(f"worlds.{at}", _world, at, record, position) for at, record in stored.worlds.items()]
    polities = [
        _read(f"polities.{code}", _polity, record | {"code": code, "hidden": is_hidden}, position)
        for is_hidden, records in ((False, stored.polities), (True, stored.hidden_polities))
        for code, record in records.items()
    ]
    contests = [
        Contest(_read("contested", position, at), codes, is_hidden)
        for is_hidden, claims in ((False, stored.contested), (True, stored.hidden_contested))
        for at, codes in claims.items()
    ]
    return History(
        worlds=tuple(sorted(worlds, key=lambda each: each.position)),
        polities=tuple(sorted(polities, key=lambda each: (each.code, each.hidden))),
        events=in_order(
            _read(f"events[{n}]", _event, record, position) for n, record in enumerate(stored.events)
        ),
        contested=tuple(sorted(contests, key=lambda each: (each.position, each.hidden))),
        names=tuple(sorted((_read("names", position, at), name) for at, name in stored.names.items())),
    )


def _positions(record: Record, position: ReadPosition) -> list[Position]:
    return [position(each) for each in msgspec.convert(record.get("worlds", []), list[str])]


def _world(address: str, record: Record, position: ReadPosition) -> WorldHistory:
    mother = position(record["from"]) if record.get("from") else None
    return msgspec.convert(record | {"position": position(address), "mother": mother}, WorldHistory)


def _polity(record: Record, position: ReadPosition) -> PolityHistory:
    """Return the polity. `ruler` and `relations`, which people edit, win over `reign` and `dealings`."""
    dealings = msgspec.convert(record.get("dealings", []), list[Record])
    stances = msgspec.convert(record.get("relations", {}), dict[str, str])
    written = {
        (each.get("code"), each.get("stance")): each
        for each in dealings
        if isinstance(each.get("code"), str)
        and isinstance(each.get("stance"), str)
        and not each.get("hidden")
    }
    relations = [written.get(pair, {"code": pair[0], "stance": pair[1]}) for pair in stances.items()]
    aims = msgspec.convert(record.get("aims", []), list[Record])
    polity = msgspec.convert(
        {"name": record["code"]}
        | record
        | {
            "capital": position(record["capital"]) if record.get("capital") else None,
            "ruler": _ruler(record),
            "aims": [each | {"worlds": _positions(each, position)} for each in aims],
            "relations": relations + [each for each in dealings if each.get("hidden")],
        },
        PolityHistory,
    )
    ordered = sorted(polity.relations, key=lambda each: (each.code, each.hidden))
    return msgspec.structs.replace(polity, relations=tuple(ordered))


def _ruler(polity: Record) -> Record | None:
    """Return the stored reign, or only its date under the new name if `ruler` was edited."""
    reign, ruler = msgspec.convert(polity.get("reign") or {}, Record), polity.get("ruler")
    if ruler == " ".join(str(reign[key]) for key in ("title", "name") if reign.get(key)):
        return reign
    return {"name": ruler, "since": reign.get("since")} if ruler else None


def _event(record: Record, position: ReadPosition) -> Event:
    transfers = msgspec.convert(record.get("transfers", {}), dict[str, str])
    ordered = sorted((position(at), code) for at, code in transfers.items())
    moves = [{"position": at, "code": code} for at, code in ordered]
    return msgspec.convert(record | {"worlds": _positions(record, position), "transfers": moves}, Event)


def _check_events(history: History) -> None:
    if len(history.by_id) < len(history.events):
        raise InputError("events: two of them have the same id.")
    for event in history.events:
        with blamed_on(f"event {event.id}"):
            if event.kind not in EVENT_KINDS:
                raise InputError(not_one_of(event.kind, EVENT_KINDS, "a kind of event"))
            for cause in event.causes:
                if cause not in history.by_id or history.by_id[cause].years_ago <= event.years_ago:
                    raise InputError(f'its cause "{cause}" is not an earlier event of this file.')
            own = (each for each in event.transfers if each.position in history.by_position)
            holders = (each.code for each in own if is_aligned(each.code))
            if unknown := {*event.polities, *holders} - history.by_code.keys():
                raise InputError(f'"{min(unknown)}" is not among the polities.')
