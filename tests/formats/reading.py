"""The text that a reader of each kind of file sees. Reading fails on a broken file, or on live markup."""

import csv
import json
import re
from html.parser import HTMLParser
from io import BytesIO
from pathlib import PurePosixPath
from xml.etree import ElementTree

import yaml
from markdown_it import MarkdownIt
from PIL import Image

from tests.book.reading import Printed

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
# What Obsidian adds to CommonMark: wiki links, tags, block ids, maths, highlights and comments.
OBSIDIAN_MARK = re.compile(r"(?<!\\)(\[\[|#[^\s#]|\^|\$|==|%%)")
EVENT_ANCHOR = re.compile(r" \^[\w-]+$|#\^[\w-]+(?=\))", re.MULTILINE)  # our own, and the links to them
DATA_SCRIPT = re.compile(r"Atlas\.store\.receive\((.*)\);\n")


def strings(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [text for each in value for text in strings(each)]
    return [value] if isinstance(value, str) else []


def xml(text):
    return list(ElementTree.fromstring(text).itertext())


def html(text):
    found, parser = [], HTMLParser()
    parser.handle_data = found.append
    parser.feed(text)
    parser.close()
    return found


def script(text):
    """The atlas's data, some of which is pieces of pages. Its other scripts hold none."""
    data = DATA_SCRIPT.fullmatch(text)
    return [
        words
        for each in (strings(json.loads(data[1])) if data else ())
        for words in (html(each) if each.startswith(("<svg", "<header")) else [each])
    ]


def data_file(text):
    """JSON, some of whose strings may be the pages of a Foundry journal."""
    return [
        words for each in strings(json.loads(text)) for words in (html(each) if each[:3] == "<p>" else [each])
    ]


def markdown(text):
    _, front, body = text.split("---\n", 2)
    properties = strings(yaml.safe_load(front))
    body = EVENT_ANCHOR.sub("", body)
    assert not OBSIDIAN_MARK.search(body) and not any("[[" in each for each in properties)
    tokens = [token for block in MARKDOWN.parse(body) for token in block.children or ()]
    words = [token.content for token in tokens if token.type == "text"]
    return words + [each.replace("\u2060", "") for each in properties]


def spreadsheet(text, delimiter):
    rows = list(csv.reader(text.splitlines(), delimiter=delimiter, strict=True))
    assert len(set(map(len, rows))) == 1
    cells = [cell for row in rows for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "@"))]
    return cells


def pdf(data):
    printed = Printed(data)
    return [printed.text(page + 1) for page in range(len(printed))]


def png(data):
    Image.open(BytesIO(data)).verify()
    return []


BINARY = {".pdf": pdf, ".png": png, ".jpg": png, ".ttf": lambda _: []}
TEXT = {
    **dict.fromkeys((".svg", ".xml", ".graphml"), xml),
    **dict.fromkeys((".txt", ".sec", ".css", ""), str.splitlines),
    ".json": data_file,
    ".html": html,
    ".js": script,
    ".md": markdown,
    ".csv": lambda text: spreadsheet(text, ","),
    ".tab": lambda text: spreadsheet(text, "\t"),
}


def text_in(path, data):
    suffix = PurePosixPath(path).suffix
    if suffix in BINARY:
        return BINARY[suffix](data)
    assert b"\r" not in data, path
    return TEXT[suffix](data.decode())
