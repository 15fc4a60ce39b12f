"""Editing one TOML file, so that all but the edited table keeps its bytes.

tomlkit gathers the entries of one kind in one place, and puts a new key after the comments that introduce
the next table. So the file is cut into blocks at its headings, and tomlkit sees only one block at a time.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import tomlkit
from bs4.dammit import EncodingDetector, UnicodeDammit

Values = dict[str, Any]

_HEADING = re.compile(r"""^[ \t]*\[\[?[ \t]*["']?([\w-]+)["']?[ \t]*(\.?)""", re.MULTILINE)
_WIDEST_LIST = 90
_ITEMS_IN_A_ROW = 10


@dataclass(eq=False)
class TomlBlock:
    """A top-level table with its subtables, or the keys above the first heading."""

    body: str
    tail: str  # the comments and blank lines after its last key
    data: Values


class TomlEntry(NamedTuple):
    """One table, such as a `[[world]]` entry or `[ship]`. With no `table`, it is the top of the file."""

    file: "TomlFile"
    block: TomlBlock
    table: str = ""
    number: int | None = None  # among the block's entries, if the table is a list

    @property
    def values(self) -> Values:
        return dict(self._within(self.block.data))

    def update(self, values: Mapping[str, Any]) -> None:
        """Set these keys. None takes a key out."""
        old = self.values
        if not (changed := {key: value for key, value in values.items() if value != old.get(key)}):
            return
        document = _document(self.block)
        table = self._within(document)
        for key, value in changed.items():
            if value is None:
                del table[key]
            else:
                table[key] = _item(value)
        self.file.rewrite(self.block, document.as_string())

    def delete(self) -> None:
        """Take a list's entry out. The comments around it stay."""
        if self.block is self.file.blocks[0]:
            document = _document(self.block)
            document[self.table].pop(self.number)
            self.file.rewrite(self.block, document.as_string())
        else:
            self.file.drop(self.block)

    def _within(self, data: Any) -> Any:
        found = data[self.table] if self.table else data
        return found if self.number is None else found[self.number]


class TomlFile:
    """A valid TOML file. It is written again with its own encoding, byte order mark and line ends."""

    def __init__(self, data: bytes) -> None:
        unmarked, _ = EncodingDetector.strip_byte_order_mark(data)
        self._mark = data[: len(data) - len(unmarked)]
        read = UnicodeDammit(data or b"\n", user_encodings=["utf-8", "windows-1252"])
        self._encoding = read.original_encoding or "utf-8"
        text = (read.unicode_markup or "") if unmarked else ""
        self._newline = first[0] if (first := re.search("\r\n?|\n", text)) else "\n"
        self.blocks = _blocks(text.replace("\r", "\n") if self._newline == "\r" else text)
        self.is_changed = False

    def encoded(self) -> bytes:
        text = "".join(block.body + block.tail for block in self.blocks)
        text = text.replace("\n", "\r") if self._newline == "\r" else text
        try:
            return self._mark + text.encode(self._encoding)
        except UnicodeEncodeError:  # an old code page lacks a letter that was just typed
            return text.encode()

    def entries(self, table: str) -> Iterator[TomlEntry]:
        """Yield the entries of a list such as `world`, or else the one table of that name, if it is there."""
        for block in self.blocks:
            if isinstance(found := block.data.get(table), list):
                yield from (TomlEntry(self, block, table, number) for number in range(len(found)))
            elif found is not None:
                yield TomlEntry(self, block, table)

    def settings(self, table: str) -> TomlEntry:
        """Return a table such as `calendar`, which is added if need be, or with "" the top of the file."""
        if not table:
            return TomlEntry(self, self.blocks[0])
        return next(self.entries(table), None) or TomlEntry(
            self, self._add_block(f"[{table}]\n", table), table
        )

    def add(self, table: str, values: Mapping[str, Any]) -> TomlEntry:
        """Add an entry after the last of its kind, or else at the end."""
        given = {key: value for key, value in values.items() if value is not None}
        if table in (top := self.blocks[0]).data:  # written as `table = [{...}]`, which no heading may extend
            document = _document(top)
            document[table].append(_item(given))
            self.rewrite(top, document.as_string())
            return TomlEntry(self, top, table, len(top.data[table]) - 1)
        entry = TomlEntry(self, self._add_block(f"[[{table}]]\n", table), table, 0)
        entry.update(given)
        return entry

    def line_of(self, entry: TomlEntry, key: str) -> int:
        """Return the number of the line that sets the key or, failing that, of the entry's heading."""
        before = self.blocks[: self.blocks.index(entry.block)]
        found = re.search(rf"^[ \t]*{re.escape(key)}\b", entry.block.body, re.MULTILINE) if key else None
        within = entry.block.body.count("\n", 0, found.start()) if found else 0
        return 1 + within + sum((block.body + block.tail).count("\n") for block in before)

    def rewrite(self, block: TomlBlock, body: str) -> None:
        block.body, block.data = self._with_own_line_ends(body.rstrip("\n") + "\n"), tomllib.loads(body)
        self.is_changed = True

    def drop(self, block: TomlBlock) -> None:
        at = self.blocks.index(block)
        before = self.blocks[at - 1]
        comments = "".join(re.findall(r"^[ \t]*#.*\n", block.body, re.MULTILINE))
        before.tail = re.sub(r"(^|(?<=\n))\r?\n\Z", "", before.tail) + comments + block.tail
        del self.blocks[at]
        self.is_changed = True

    def _add_block(self, heading: str, table: str) -> TomlBlock:
        alike = [block for block in self.blocks if table in block.data]
        before = alike[-1] if alike else self.blocks[-1]
        # The comments after an entry introduce what follows, so they move down.
        block = TomlBlock("", before.tail if alike else "", {})
        before.tail = "" if alike else before.tail
        if text := (before.body + before.tail).replace("\r", ""):
            ends = len(text) - len(text.rstrip("\n"))
            before.tail += self._with_own_line_ends("\n" * (2 - ends))
        self.blocks.insert(self.blocks.index(before) + 1, block)
        self.rewrite(block, heading)
        return block

    def _with_own_line_ends(self, text: str) -> str:
        return text.replace("\n", "\r\n") if self._newline == "\r\n" else text


def _document(block: TomlBlock) -> Any:
    text = block.body.replace("\r\n", "\n")
    return tomlkit.parse(text if text.endswith("\n") or not text else text + "\n")


def _blocks(text: str) -> list[TomlBlock]:
    blocks, start, name = [], 0, ""
    for heading in _HEADING.finditer(text):
        if heading[2] and heading[1] == name:
            continue  # a subtable
        # What looks like a heading may be inside a long text or list, and then all before it does not parse.
        if (data := _parsed(piece := text[start : heading.start()])) is not None:
            blocks.append(_block(piece, data))
            start, name = heading.start(), heading[1]
    return [*blocks, _block(text[start:], tomllib.loads(text[start:]))]


def _block(text: str, data: Values) -> TomlBlock:
    lines = re.findall(r".*\n|.+", text)
    end = len(lines)
    while data and end and lines[end - 1].strip()[:1] in ("", "#"):
        end -= 1
    if "#" in "".join(lines[end:]):
        while _parsed("".join(lines[:end])) is None:  # the line is the end of a long text
            end += 1
    return TomlBlock("".join(lines[:end]), "".join(lines[end:]), data)


def _parsed(text: str) -> Values | None:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return None


def _item(value: Any) -> Any:
    """Return a value as tomlkit should write it: tables inline, and long lists and texts on several lines."""
    if isinstance(value, str):
        return tomlkit.string(value, multiline="\n" in value.strip())
    if isinstance(value, list) and len(_inline(value)) > _WIDEST_LIST:
        are_short = all(isinstance(each, str) and len(each) <= len("-10,-10:0101") for each in value)
        starts = [*range(0, len(value), _ITEMS_IN_A_ROW if are_short else 1), len(value)]
        rows = (", ".join(map(_inline, value[start:end])) for start, end in pairwise(starts))
        return tomlkit.value("[\n" + "".join(f"  {row},\n" for row in rows) + "]")
    return tomlkit.value(_inline(value))


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = (f"{tomlkit.key(key).as_string()} = {_inline(each)}" for key, each in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return str(tomlkit.item(value).as_string())
