"""Rolled sectors, checked against what the tools that read them demand."""

import json
import re
from pathlib import Path

import jsonschema
import pytest
from msgspec.structs import replace

from pipeline.model.sector_json import schema_text, system_record
from sectorsmith import roll_sector
from tests.data.charts import random_sector, read_back, text_of

SCHEMA = Path(__file__).parents[2] / "docs" / "sector.schema.json"
DIGIT = "[0-9A-HJ-NP-Z]"
STAR = "(?:[OBAFGKM][0-9] (?:Ia|Ib|II|III|IV|V|VI)|D|BD|BH|NS|PSR)"
ACCEPTED = {
    "Hex": "(0[1-9]|[12][0-9]|3[0-2])(0[1-9]|[1-3][0-9]|40)",
    "UWP": f"[A-EX]{DIGIT}{{2}}[0-9A]{DIGIT}{{3}}-{DIGIT}",
    "Bases": "C?D?K?M?N?S?W?",
    "Zone": "[AR]?",
    "PBG": "[0-9][0-9A-F]{2}",
    "Allegiance": "[A-Z][A-Za-z0-9]",
    "Stars": f"({STAR}( {STAR})*)?",
    "{Ix}": r"\{ -?[0-9] \}",
    "(Ex)": rf"\({DIGIT}{{3}}[-+][1-5]\)",
    "[Cx]": rf"\[{DIGIT}{{4}}\]",
}


@pytest.fixture(scope="module")
def rolled():
    return replace(roll_sector(7, at=(-1, 2), stars="fuzion"), far_names=())


@pytest.mark.slow
def test_travellermap_accepts_every_cell(rolled):
    header, *lines = (line.split("\t") for line in text_of(rolled, "tab").splitlines())
    assert len(lines) == len(rolled.systems) > 100
    for row in (dict(zip(header, line, strict=True)) for line in lines):
        assert [key for key, pattern in ACCEPTED.items() if not re.fullmatch(pattern, row[key])] == []
        assert bool(re.search(r"\bMr\b|\bO:", row["Remarks"])) == (row["UWP"][5] == "6")
        assert ("Ph" in row["Remarks"].split()) == (row["UWP"][4] == "8")
        assert (row["PBG"][0] == "0") == (row["UWP"][4] == "0")


def test_json_gives_back_an_equal_sector(rolled, tmp_path):
    assert read_back(rolled, tmp_path, "json") == rolled


@pytest.mark.parametrize("name", ["tab", "column", "sec"])
def test_worlds_borders_and_routes_come_back(name, rolled, tmp_path):
    again = read_back(rolled, tmp_path, name, "xml")
    assert (text_of(again, name), text_of(again, "xml")) == (text_of(rolled, name), text_of(rolled, "xml"))
    assert {each.code: each.hexes for each in again.polities if each.hexes} == {
        each.code: each.hexes for each in rolled.polities if each.hexes
    }
    assert [(each.kind, each.start, each.end) for each in again.routes] == [
        (each.kind, each.start, each.end) for each in rolled.routes
    ]


def test_one_system_is_as_the_sector_has_it(rolled):
    assert json.loads(text_of(rolled, "json"))["systems"][0] == json.loads(
        json.dumps(system_record(rolled.systems[0]))
    )


def test_the_published_schema_is_current():
    advice = "Run: python -m pipeline.model.sector_json > docs/sector.schema.json"
    assert json.loads(SCHEMA.read_bytes()) == json.loads(schema_text()), advice


def test_the_schema_accepts_real_output_and_no_less(rolled):
    validator = jsonschema.Draft202012Validator(json.loads(SCHEMA.read_bytes()))
    for chart in replace(rolled, systems=rolled.systems[::10], trade=rolled.trade[:20]), random_sector(0):
        document = json.loads(text_of(chart, "json"))
        validator.validate(document)
    document["systems"][0]["zone"] = "blue"
    assert not validator.is_valid(document)
