"""Placing the loader's messages: at a line of a file that was edited by hand, or beside a form's field."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pipeline.text import decoded
from sectorsmith.editor.files import Contents, FieldError
from sectorsmith.editor.toml_file import TomlFile

_KEY = re.compile(r"(?P<table>\w+)(?:\[(?P<number>\d+)\])?(?:(?:\.|: )(?P<key>\w+))?")
# Such as `uwp: `, `lot[2].good: ` or `bodies[1]: moons: `.
_PATH = re.compile(r"(?P<key>\w+)(?P<inside>(?:\[\d+\](?:: \w+(?=: ))?|\.[^.:[]+)*): ")


class Fault(NamedTuple):
    message: str
    file: str | None = None
    line: int | None = None
    text: str = ""  # of that line


def located(message: str, contents: Contents) -> Fault:
    """Return the message, with the file and the line that it is about if it names any."""
    for path, data in contents.items():
        if message.startswith(f"{path}: "):
            rest = message.removeprefix(f"{path}: ")
            line, lines = _line(rest, data), decoded(data).rstrip("\n").split("\n")
            line = line and min(line, len(lines))
            return Fault(
                rest.partition(" The line is: ")[0], path.name, line, lines[line - 1] if line else ""
            )
    return Fault(message)


def _line(message: str, data: bytes) -> int | None:
    if message.startswith("is not valid TOML"):
        return int(found[1]) if (found := re.search(r"at line (\d+)", message)) else data.count(b"\n") + 1
    if not (named := _KEY.match(message)):
        return None
    try:
        file = TomlFile(data)
    except (ValueError, RecursionError):
        return None
    if named["table"] in (top := file.settings("")).values:
        return file.line_of(top, named["table"])
    entries = list(file.entries(named["table"]))[int(named["number"] or 1) - 1 :]
    return file.line_of(entries[0], named["key"] or "") if entries else None


def beside_field(message: str, contents: Contents, table: str, keys: Sequence[str]) -> FieldError:
    """Return the message without its file, entry and keys, for the field of `keys` that it is about."""
    files = "|".join(re.escape(f"{path}: ") for path in contents)
    message = re.sub(rf"^((?:{files})({re.escape(table)}(\[\d+\])?(\.|: | and ))?)+", "", message)
    message = re.sub(",? in quotes", "", message)
    path: list[str | int] = [key for key in keys if re.match(rf"{re.escape(key)}\b", message)] or [*keys[:1]]
    if (found := _PATH.match(message)) and [found["key"]] == path:
        steps = re.findall(r"\[(\d+)\]|[.:] ?([^.:[]+)", found["inside"])
        path += [int(number) - 1 if number else key for number, key in steps]
        message = message[found.end() :]
        if missing := re.fullmatch(r'needs the key "(\w+)"\.', message):
            return FieldError("This is needed.", *path, missing[1])
    return FieldError(message[:1].upper() + message[1:], *path)
