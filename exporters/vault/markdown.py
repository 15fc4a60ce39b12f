"""Obsidian's Markdown. Any text that passes through `plain` or `properties` stays text."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from html import escape
from urllib.parse import quote

Property = str | int | bool | Sequence[str] | None

# CommonMark's marks, and Obsidian's for tags, blocks, maths, highlights and comments.
_MARKS = re.compile(r"[\\`*_\[\]#|$~^]|=(?==)|(?<==)=|%(?=%)|(?<=%)%|^[-+=](?![0-9])")
_LIST_NUMBER = re.compile(r"[0-9]+(?=[.)]( |$))")
_HARMLESS = re.compile(
    r"[A-Za-z0-9][A-Za-z0-9 ,.:;'()/+-]*"
)  # most text, which need not be searched for marks
# Obsidian takes a property that looks like a link for one, however it is quoted.
_LINK_JOINT = re.compile(r"(?<=\[)(?=\[)|(?<=\])(?=\()")
_WORD_JOINER = "\u2060"


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Return `text` escaped and on one line, safe in a heading, a table's cell or a link."""
    text = " ".join(text.split())
    if not _HARMLESS.fullmatch(text):
        text = escape(_MARKS.sub(lambda mark: f"\\{mark[0]}", text), quote=False)
    number = _LIST_NUMBER.match(text)
    return f"{number[0]}\\{text[number.end() :]}" if number else text


def link(text: str, target: str, source: str) -> str:
    """Return a link from `source` to `target`. It is relative, so that it works outside Obsidian too."""
    folders, path = source.split("/")[:-1], target.split("/")
    while folders and folders[0] == path[0]:
        del folders[0], path[0]
    # Obsidian does not decode an escaped comma.
    return f"[{plain(text)}]({'../' * len(folders)}{quote('/'.join(path), safe='/,')})"


def block_id(name: str) -> str:
    """Return a name as the id of a block, which Obsidian allows only letters, digits and hyphens."""
    return re.sub("[^A-Za-z0-9-]", "-", name)


def block_link(text: str, target: str, block: str, source: str) -> str:
    return f"{link(text, target, source).removesuffix(')')}#^{block_id(block)})"


def picture(text: str, target: str, source: str) -> str:
    return f"!{link(text, target, source)}"


def table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Return a table of cells that are Markdown already."""
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (columns, ["---"] * len(columns), *rows))


def callout(kind: str, title: str, paragraphs: Iterable[str], folded: bool = False) -> str:
    return f"> [!{kind}]{'-' * folded} {title}\n" + "\n>\n".join(f"> {plain(each)}" for each in paragraphs)


def note(properties: Mapping[str, Property], blocks: Iterable[str]) -> bytes:
    """Return a whole file. Unknown properties and empty blocks are left out."""
    lines = [f"{key}: {_yaml(value)}" for key, value in properties.items() if value not in (None, (), [])]
    return "\n\n".join(["\n".join(["---", *lines, "---"]), *filter(None, blocks)]).encode() + b"\n"


def _yaml(value: Property) -> str:
    """Return `value` as JSON, which YAML reads, so that a hex or a world called No stays text."""
    if isinstance(value, str):
        quoted = json.dumps(_LINK_JOINT.sub(_WORD_JOINER, value), ensure_ascii=False)
        return quoted.replace(_WORD_JOINER, "\\u2060")
    return f"[{', '.join(map(_yaml, value))}]" if isinstance(value, Sequence) else json.dumps(value)
