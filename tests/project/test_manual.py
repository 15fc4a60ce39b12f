"""The manual's examples run, its links lead somewhere, and it shows every key and command."""

import json
import re
import shutil
import tomllib

import pytest
from msgspec import inspect
from typer.main import get_command

from pipeline.campaign.entries import Entries
from pipeline.settings import Settings
from sectorsmith.cli import app
from tests.readers.workbooks import xlsx
from tests.referee import ROOT, run, write
from tests.setting.files import write_milieu

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
CONFIGS = sorted([*ROOT.glob("configs/*.toml"), *ROOT.glob("configs/*/campaign.toml")])
COMMANDS = get_command(app).commands
CAMPAIGN_OPTIONS = {"--campaign", "--seed", "--stars", "--worlds", "--edition"}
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
    rows = [["Where", "Called", "Profile", "Bases"], ["0102", "Corbel", "C544663-7", "S"]]
    (here / "worlds.xlsx").write_bytes(xlsx({"Worlds": rows}))
    write_milieu("travellermap/res/Sectors/M1105")
    for line in "".join(blocks(page, "sh")).splitlines():
        command, _, comment = line.partition("  #")
        assert command.startswith("sectorsmith ")
        if "runs until you stop it" in comment:
            command += " --help"  # which still refuses an unknown option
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


def accepted_keys(shape):
    """Yield each key that a type accepts, at any depth, such as `world.stars.au`."""
    for alternative in getattr(shape, "types", ()):
        yield from accepted_keys(alternative)
    if hasattr(shape, "item_type"):
        yield from accepted_keys(shape.item_type)
    for field in getattr(shape, "fields", ()):
        yield field.encode_name
        yield from (f"{field.encode_name}.{key}" for key in accepted_keys(field.type))


def given_keys(value):
    """Yield each key of some parsed TOML, in the same form."""
    if isinstance(value, list):
        for item in value:
            yield from given_keys(item)
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield name
            yield from (f"{name}.{key}" for key in given_keys(inner))


def test_every_key_of_the_campaign_file_is_in_an_example():
    keys = {key for each in (Settings, Entries) for key in accepted_keys(inspect.type_info(each))}
    examples = [tomllib.loads(text) for page in PAGES for text in blocks(page, "toml")]
    assert {"ship.cargo", "route.from", "world.bodies.moons.orbit_km"} < keys
    assert sorted({*keys, "include"} - set(given_keys(examples))) == []


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_an_example_and_its_options_are_named(name):
    page = ROOT / "docs/commands.md"
    assert re.search(rf"^sectorsmith {name}\b", "".join(blocks(page, "sh")), re.MULTILINE)

    sections = dict(part.split("\n", 1) for part in page.read_text("utf-8").split("\n## "))
    named = set(re.findall(r"--[\w-]+", sections[name]))
    options = {flag for each in COMMANDS[name].params for flag in (*each.opts, *each.secondary_opts)}
    assert {flag for flag in options if flag.startswith("--")} - CAMPAIGN_OPTIONS - named == set()


def test_the_options_that_choose_a_campaign_are_named():
    text = (ROOT / "docs/commands.md").read_text("utf-8")
    assert CAMPAIGN_OPTIONS - set(re.findall(r"^\| `(--[\w-]+)", text, re.MULTILINE)) == set()


@pytest.mark.parametrize("config", CONFIGS, ids=lambda path: path.stem)
@pytest.mark.slow
def test_each_example_campaign_builds_without_a_warning(here, config):
    assert run(f"generate '{config}' --subsector A --out out").stderr == ""
    (file,) = here.glob("out/*/*.graphml")
    assert json.loads(file.with_suffix(".json").read_bytes())["systems"]
