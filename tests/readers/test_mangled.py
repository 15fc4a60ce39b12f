"""Whatever is done to a file, reading it gives a clear error or a sector that every data format can hold."""

import json
import random
from xml.etree import ElementTree

import pytest

from exporters.data.losses import losses
from pipeline.errors import InputError
from pipeline.readers.hints import parse_hints
from pipeline.readers.sector_file import read_sector
from sectorsmith.changes import changes
from tests.data.charts import DATA_FORMATS, files, random_sector, read_back, text_of
from tests.readers import layouts
from tests.readers.test_travellermap import MSEC
from tests.readers.workbooks import ods

pytestmark = pytest.mark.slow

SCRAPS = [
    "", "\t", "\n", " ", "   ", '"', ",", ";", "#", "-", "?", "–", "\0", "\x85", "\u2003", "🚀",
    "٣", "0101", "9999", "A867949-C", " 512 Na ", "{", "}", "(", "[", "<", ">", "&", "&#13;", "/>", "Hex",
    "UWP", "O:0202", "9" * 30, "G2V", "ß", "XXXX", "Cx", "x" * 300,
]  # fmt: skip
VALUES = [
    None,
    True,
    0,
    -1,
    1.5,
    10**30,
    1e-300,
    "",
    "x",
    "0101",
    "9,9:0101",
    "a\nb",
    "\ud800",
    [],
    ["A"],
    {},
]


def mangled_text(text, rng):
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(text) + 1)
        text = text[:start] + rng.choice(SCRAPS) + text[start + rng.choice([0, 0, 1, 2, 4, 20]) :]
    return text


def mangled_json(text, rng):
    node = document = json.loads(text)
    while True:
        key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (node[key] and isinstance(node[key], dict | list) and rng.random() < 0.9):
            node[key] = rng.choice(VALUES)
            return json.dumps(document)
        node = node[key]


def survives(chart, name, rng, folder):
    """Whether the mangled file was read. If so, check all that can be written from it."""
    mangle = mangled_json if name == "json" and rng.random() < 0.8 else mangled_text
    path = folder / "mangled.txt"
    path.write_bytes(text_of(chart, "tab").encode())
    target = path.with_suffix(".xml") if name == "xml" else path
    target.write_bytes(mangle(text_of(chart, name), rng).encode())
    try:
        read = read_sector(path, skip_bad=rng.random() < 0.7).sector
    except InputError as error:
        assert "mangled" in str(error)
        return False
    for each in DATA_FORMATS:
        written = files(read, each)
        assert all(sentence.endswith(".") for sentence in losses(read, each))
        if each in ("xml", "graphml"):
            ElementTree.fromstring(*written.values())
    again = folder / "again"
    again.mkdir(exist_ok=True)
    assert changes(read, read_back(read, again, "json")) == []
    for each in ("tab", "column", "sec"):
        assert len(read_back(read, again, each).systems) == len(read.systems)
    return True


def test_mangled_layouts_workbooks_and_msec(tmp_path, thorough):
    outcomes = set()
    for seed in range(3000 if thorough else 100):
        rng = random.Random(seed)
        style = layouts.random_style(rng)
        text = mangled_text(layouts.write(layouts.random_worlds(rng), style, rng), rng)
        rows = [line.split(style.spacing) for line in text.split("\n")]
        records = [dict(zip(style.fields, row, strict=False)) for row in rows]
        path = tmp_path / "mangled.txt"
        path.write_bytes(rng.choice([*[text.encode()] * 3, json.dumps(records).encode(), ods({"A": rows})]))
        path.with_suffix(".msec").write_bytes(mangled_text(MSEC, rng).encode())
        try:
            hints = parse_hints(rng.choice([None, style.fields]))
            read = read_sector(path, skip_bad=True, hints=hints).sector
        except InputError as error:
            assert "mangled" in str(error)
            outcomes.add("refused")
            continue
        assert changes(read, read_back(read, tmp_path, "json")) == []
        outcomes.add("read")
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize("name", ["tab", "column", "sec", "xml", "json"])
def test_mangled_files(name, tmp_path):
    rng = random.Random(name)
    outcomes = {survives(random_sector(seed % 5), name, rng, tmp_path) for seed in range(30)}
    assert outcomes == {True, False}
