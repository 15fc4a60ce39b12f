"""The manual's examples run, its links lead somewhere, and it names every key."""

import json
import re
import shutil

import pytest
from msgspec import inspect

from pipeline.campaign.entries import Entries
from pipeline.settings import Settings
from tests.referee import ROOT, run, write
from tests.setting.files import write_milieu

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
CONFIGS = sorted([*ROOT.glob("configs/*.toml"), *ROOT.glob("configs/*/campaign.toml")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "(?:sh|toml|python)")], ids=lambda page: page.name
)
@pytest.mark.slow
def test_the_examples_run(here, page):
    shutil.copytree(ROOT / "configs", "configs")
    write("names.txt", "Tessaly")
    write_milieu("travellermap/res/Sectors/M1105")
    for line in "".join(blocks(page, "sh")).splitlines():
        command, _, comment = line.partition("  #")
        assert command.startswith("sectorsmith ")
        run(command.removeprefix("sectorsmith "), 1 if "exits 1" in comment else 0)
    for text in blocks(page, "toml"):
        run(f"odds --campaign {write('example.toml', text)}")
    for code in blocks(page, "python"):
        exec(code, {})


@each_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    for target, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)", prose):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_every_key_of_the_campaign_file_is_documented():
    words = set(
        re.findall(
            r"\w+", " ".join(re.findall(r"`+([^`]+)`+", (ROOT / "docs/campaign.md").read_text("utf-8")))
        )
    )
    shapes = [field.type for each in (Settings, Entries) for field in inspect.type_info(each).fields]
    tables = [getattr(shape, "item_type", shape) for shape in shapes]
    keys = {field.encode_name for table in tables for field in getattr(table, "fields", ())}
    assert len(keys) > 50 and keys - words == set()


@pytest.mark.parametrize("config", CONFIGS, ids=lambda path: path.stem)
def test_each_example_campaign_builds_without_a_warning(here, config):
    assert run(f"generate '{config}' --subsector A --out out").stderr == ""
    (file,) = here.glob("out/*/*.graphml")
    assert json.loads(file.with_suffix(".json").read_bytes())["systems"]
