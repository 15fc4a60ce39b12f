"""A campaign's own list of world names."""

import re
import unicodedata
from pathlib import Path

from pipeline import limits
from pipeline.errors import InputError, blamed_on
from pipeline.text import CONTROL_CHARACTER, read_text

_COMMENT = re.compile(r"^\s*#.*|\s#(\s.*)?$")  # but `Station #9` is a name
_BULLET = re.compile(r"^[-*•]\s+")
_INVISIBLE = re.compile("[\u200b\ufeff]")  # left by pasting from a page, or by joining two files
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')  # as a spreadsheet saves a cell


def read_name_list(path: Path) -> tuple[str, ...]:
    """The file's names in order, one a line, less comments, blanks and repeats. Raises InputError."""
    names: dict[str, str] = {}
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        with blamed_on(f"{path}: line {number}"):
            if name := _name_on(line):
                names.setdefault(name.casefold(), name)
    return tuple(names.values())


def _name_on(line: str) -> str:
    if control := CONTROL_CHARACTER.search(line):
        raise InputError(f"holds the control character U+{ord(control[0]):04X}. Remove it.")
    text = _BULLET.sub("", _COMMENT.sub("", _INVISIBLE.sub("", line)).strip())
    if "\t" in text:
        raise InputError("has a tab inside a name. Write one name a line, with no other columns.")
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[1].replace('""', '"')
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if len(name) > limits.NAME_LENGTH:
        raise InputError(
            f"has {len(name)} characters, and the limit is {limits.NAME_LENGTH}. Write one name a line."
        )
    return name
