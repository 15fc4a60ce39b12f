"""Reading and writing pins, and comparing them with today's facts.

A pin is the file pins/COMMIT/NAME.json. Its sections each hold facts by path, with one record to a line.
"""

import json
import tomllib
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from tests.promise.facts import is_under

HERE = Path(__file__).parent
FIRST_RELEASE = "a8ed9d7"
MOST_SHOWN = 25


class Correction(NamedTuple):
    case: str
    path: str
    reason: str
    pinned_at: str = FIRST_RELEASE


def read_corrections(case, commit):
    return [each for each in all_corrections() if (each.case, each.pinned_at) == (case, commit)]


def all_corrections():
    entries = tomllib.loads((HERE / "corrections.toml").read_text(encoding="utf-8"))
    return [Correction(**entry) for entry in entries.get("correction", [])]


def pin_files(name="*"):
    return sorted(HERE.glob(f"pins/*/{name}.json"))


def read_pin(file):
    """Return the pin as {section: {path: value}}."""
    return {
        section: {
            f"{parent}/{key}".lstrip("/"): value
            for parent, record in records.items()
            for key, value in record.items()
        }
        for section, records in json.loads(file.read_bytes()).items()
    }


def write_pin(file, pin):
    """Write a new pin. Raises FileExistsError rather than replace one."""
    sections = []
    for section, facts in pin.items():
        records = defaultdict(dict)
        for path, value in facts.items():
            parent, _, key = path.rpartition("/")
            records[parent][key] = value
        lines = ",\n".join(
            f"{_text(parent)}: {_text(record, sort_keys=False)}" for parent, record in records.items()
        )
        sections.append(f'"{section}": {{\n{lines}\n}}')
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("x", encoding="utf-8", newline="\n") as stream:
        stream.write("{\n" + ",\n".join(sections) + "\n}\n")


def _text(value, sort_keys=True):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), sort_keys=sort_keys)


def differences(pin, today):
    """Return what became of each pinned fact that no longer holds, by path. New paths are free."""
    found = {}
    for section, facts in pin.items():
        for path, old in facts.items():
            if path not in today[section]:
                found[path] = "is gone"
                continue
            new = today[section][path]
            if section == "statements":
                if lost := [statement for statement in old if statement not in new]:
                    found[path] = f"no longer {'; '.join(lost)}"
            elif _text(new) != _text(old):  # as text, since 1 == 1.0 == True
                found[path] = f"was {_text(old)}, is {_text(new)}" if section == "values" else "changed"
    return found


def complaints(changed, corrections):
    """Return a line for each change that no correction excuses, and each correction that excuses nothing."""
    lines = [
        f"{path} {what}"
        for path, what in changed.items()
        if not any(is_under(path, each.path) for each in corrections)
    ]
    if len(lines) > MOST_SHOWN:
        lines[MOST_SHOWN:] = [f"and {len(lines) - MOST_SHOWN} more"]
    return lines + [
        f"the correction of {each.path} excuses nothing: remove it"
        for each in corrections
        if not any(is_under(path, each.path) for path in changed)
    ]
