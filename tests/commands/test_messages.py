"""A message names the cause of a mistake, and a closed output is no error."""

import os
import subprocess
import sys

import pytest

from tests.referee import entry, refused, run, run_json, write

pytestmark = pytest.mark.usefixtures("here")

WORLD = '[[world]]\nhex = "0101"\n'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (r'names.file = "lists\names.txt"', r"names.file: holds a line break, which is what \n means"),
        (r'include = ["log\two.toml"]', r"include[1]: holds a tab, which is what \t means"),
        (WORLD + r'note = "See C:\backup"', r"note: holds a backspace, which is what \b means"),
        ("seed =\xa07", "an unusual space"),
        (WORLD + 'uwp = "A86B949-C"', 'digit for hydrographics is "B", and must be one of 0123456789A,'),
        (WORLD + 'uwp = "a867949-C"', 'digit for port is "a", and must be one of ABCDEX,'),
        (WORLD + 'uwp = "A867949-I"', 'digit for tech is "I"'),
        (WORLD + 'uwp = "A867949C"', 'It must be a UWP such as "A867949-C"'),
        ("[calendar]\nweek = 1.5", "It must be a whole number from -1,000,000 to 1,000,000"),
        (WORLD + 'pbg = "A03"', 'digit for population multiplier is "A"'),
        ('[[polity]]\ncode = "Lc"\ncolour = "#3366GG"', 'Character 6 is "G"'),
        (WORLD + "seed = 7", "world[1].seed: belongs at the top of the file"),
        ("[stars]\nregion.grid = [2, 1]", "Move it up"),
        (WORLD + 'include = ["log.toml"]', "Move it up"),
        (WORLD + "world = 3", 'Did you mean "worlds"?'),
        ('theme = "print"', "It belongs under [output]."),
    ],
)
def test_the_cause_is_named(text, words):
    write("c.toml", text)
    assert words in refused("show 0101 --campaign c.toml --seed 7")


def test_long_text_may_hold_line_breaks():
    write("c.toml", WORLD + 'name = "Home"\nnote = """\nOne.\nTwo.\n"""\noddities = ["Three.\\nFour."]')
    world = run_json("show 0101 --campaign c.toml --seed 7")
    assert (world["note"], world["oddities"]) == ("One.\nTwo.", ["Three.\nFour."])


@pytest.mark.skipif(sys.platform == "win32", reason="closes file descriptors")
@pytest.mark.parametrize("how", ["closed", "nobody reads"])
def test_a_stdout_that_is_gone_is_quiet(how):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run(
        [sys.executable, "-m", "sectorsmith", "odds"],
        stdout=writer,
        stderr=subprocess.PIPE,
        preexec_fn=(lambda: os.close(1)) if how == "closed" else None,
    )
    os.close(writer)
    assert (result.returncode, result.stderr) == (0 if how == "closed" else 1, b"")


def test_a_week_without_lots_is_not_blamed_on_the_law():
    worlds = "".join(entry("world", hex=label, uwp="A867940-C", zone="green") for label in ("0101", "0102"))
    write("campaign.toml", "seed = 7\n" + worlds + entry("visit", hex="0101", week=1, without=["lots"]))
    said = run("trade 0101").stdout
    assert "Nothing is for sale" in said and "cannot lawfully" not in said
