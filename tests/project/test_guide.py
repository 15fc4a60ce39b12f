"""The guide can be typed along with: its commands print what it shows."""

import re

import pytest

from tests.referee import ROOT, run

BLOCK = re.compile(r"^```(toml|console)\n(.*?)^```", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"^\$ sectorsmith (.*?)(?: +# exits (1))?\n((?:[^$\n].*\n|\n)*)", re.MULTILINE)


@pytest.mark.slow
def test_each_command_prints_what_the_guide_shows(here):
    commands = 0
    for page in sorted((ROOT / "docs/guide").glob("*.md")):
        for language, text in BLOCK.findall(page.read_text("utf-8")):
            if language == "toml":
                with (here / "campaign.toml").open("a", encoding="utf-8") as file:
                    file.write(text)
            for command, code, shown in COMMAND.findall(text):
                printed = run(command, int(code or 0)).output
                commands += 1
                for line in shown.splitlines():
                    assert line.removesuffix("...") in printed, f"{page.name}: {command}"
    assert commands > 15
