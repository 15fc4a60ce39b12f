"""With neither a campaign nor a seed, the commands use the current folder's campaign.toml."""

from pathlib import Path

import pytest

from sectorsmith import InputError, roll_sector
from tests.referee import SUBSECTOR_A, contents, refused, run, run_json, write

# Without it, `odds` would say the same whether or not it read the file.
HOUSE_RULE = "[tables.system_presence]\nrift = 6\nsparse = 5\nstandard = 4\ndense = 4\n"


@pytest.fixture(autouse=True)
def campaign(here):
    write("campaign.toml", f'seed = 3\n{SUBSECTOR_A}[[world]]\nhex = "0102"\nname = "Home"\n{HOUSE_RULE}')


@pytest.mark.parametrize("line", ["show home", "route home home", "find", "survey", "odds"])
def test_a_question_is_answered_from_it(line):
    assert run(line).stdout == run(f"{line} --campaign campaign.toml").stdout


@pytest.mark.slow
def test_generate_says_that_it_uses_it():
    assert "Using campaign.toml" in run("generate --format tab --out found").stdout
    assert "Using" not in run("generate campaign.toml --format tab --out named").stdout
    assert contents("found") == contents("named")
    run("generate --format tab --out found --check")


def test_a_seed_or_another_file_leaves_it_unread():
    write("campaign.toml", "not TOML")
    write("other.toml", f"seed = 7\n{SUBSECTOR_A}")
    assert run_json("show 0102 --seed 7") == run_json("show 0102 --campaign other.toml")
    run("generate other.toml --format tab")
    assert Path("output/seed-7").is_dir()
    assert "campaign.toml: is not valid TOML" in refused("show 0102")


def test_the_api_reads_no_file_that_it_was_not_given():
    with pytest.raises(InputError, match="there is no seed"):
        roll_sector()
