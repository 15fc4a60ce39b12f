"""A new fact takes a field, a stage and a row. These tests add one to a copy of the product."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.referee import ROOT, contents, run, write

pytestmark = pytest.mark.slow

ADDITIONS = {
    "pipeline/model/system.py": ("    hidden: bool = False\n", "    omen: str | None = None\n"),
    "pipeline/sky/systems.py": (
        "Stage = Callable[[System, Profile, Dice, Roller], object]\n",
        "def omen(system, world, dice, roller):\n"
        "    return f\"xyzzy {world.port} {dice.number('omen', 10**9)}\"\n",
    ),
    "pipeline/facts/table.py": (
        '    Fact("hidden", entered_as=bool),\n',
        '    Fact("omen", systems.omen, ("port",), "omen", need="details", entered_as=Name),\n',
    ),
}
CAMPAIGN = 'seed = 7\n[[sector]]\nsubsectors = "A"\n'
WORLD = '[[world]]\nhex = "0304"\n'


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("copy")
    for package in ("pipeline", "exporters", "sectorsmith"):
        shutil.copytree(ROOT / package, folder / package)
    for path, (line, addition) in ADDITIONS.items():
        text = (folder / path).read_text(encoding="utf-8")
        assert text.count(line) == 1
        (folder / path).write_text(text.replace(line, line + addition), encoding="utf-8")
    return folder


@pytest.fixture
def extended(copy, here):
    """Runs a command of the copy."""

    def command(line, code=0):
        environment = os.environ | {"PYTHONPATH": str(copy)}
        arguments = [sys.executable, "-m", "sectorsmith", *line.split()]
        result = subprocess.run(arguments, env=environment, capture_output=True, text=True, check=False)
        assert result.returncode == code, result.stderr
        return result

    return command


def omen(extended, text):
    return json.loads(extended(f"show 0304 --campaign {write('c.toml', text)} --json").stdout)["omen"]


def test_it_is_secret(extended):
    write("c.toml", CAMPAIGN)
    for edition in ("referee", "player"):
        extended(f"generate c.toml --edition {edition} --out {edition}")
        assert (b"xyzzy" in b"".join(contents(edition).values())) == (edition == "referee")


def test_it_is_fresh_after_an_edit_and_can_be_set_and_rerolled(extended):
    extended(
        f"generate {write('c.toml', CAMPAIGN + WORLD + 'port = ' + repr('A'))} --out first --format json"
    )
    frozen = CAMPAIGN.replace("7", "8") + 'source = "first/sector_0_0/sector_0_0.json"\n' + WORLD
    first = omen(extended, frozen)
    assert first.startswith("xyzzy A ") and omen(extended, frozen + "law = 3") == first
    assert omen(extended, frozen + 'port = "E"').startswith("xyzzy E ")
    assert omen(extended, frozen + "reroll = {omen = 1}") != first
    assert omen(extended, frozen + 'omen = "A comet"') == "A comet"


def test_it_is_fingerprinted_with_its_need_and_shows_in_diff(extended):
    write("c.toml", CAMPAIGN + WORLD + 'omen = "Dawn"')
    extended("generate c.toml --out out --format json,sec")
    shutil.copytree("out", "before")
    assert "out of date" not in extended("generate c.toml --out out --format tab").stderr
    write("c.toml", CAMPAIGN + WORLD + 'omen = "Dusk"')
    assert "the json files are out of date" in extended("generate c.toml --out out --format systems").stderr
    extended("generate c.toml --out out --format json")
    assert "omen Dawn to Dusk" in extended("diff before out", 1).stdout


def test_it_outdates_no_file_that_was_built_before_it_was_added(extended):
    run(f"generate {write('c.toml', CAMPAIGN)} --out out --format tab,sec")
    assert "out of date" not in extended("generate c.toml --out out --format tab").stderr
    extended("generate c.toml --out out --format tab,sec --check")
