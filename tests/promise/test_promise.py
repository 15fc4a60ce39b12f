"""A failure here means that a change would alter users' campaigns. Mend the change, never the pins.

To see which worlds are behind a changed digest, compare the output of these two:

    python -m tests.promise.pinning show CASE
    python -m tests.promise.pinning show CASE --commit COMMIT
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.promise.facts import facts_in
from tests.promise.interface import STORED_SECTOR, observe_interface
from tests.promise.pins import (
    FIRST_RELEASE,
    HERE,
    all_corrections,
    complaints,
    differences,
    pin_files,
    read_corrections,
    read_pin,
)
from tests.promise.running import CASES, observe_case
from tests.promise.tables import bundled_documents, observe_tables
from tests.referee import run


def check(name, observe):
    """Fail with a line for each fact that differs from any commit's pin of this name."""
    pins = {file.parent.name: read_pin(file) for file in pin_files(name)}
    assert pins, f"{name} has no pin. Make one with: python -m tests.promise.pinning add COMMIT {name}"
    lines = [
        f"{name}, pinned at {commit}: {line}"
        for commit, pin in pins.items()
        for line in complaints(differences(pin, observe(pin)), read_corrections(name, commit))
    ]
    if lines:
        pytest.fail("\n".join(lines), pytrace=False)


@pytest.mark.parametrize("name", CASES)
@pytest.mark.slow
def test_a_case_keeps_its_facts(name):
    today = observe_case(name)
    check(name, lambda pin: today)


def test_the_tables_phrases_and_name_lists_keep_their_rows():
    check("tables", lambda pin: {"digests": observe_tables(pin["digests"], bundled_documents())})


def test_the_commands_and_the_api_keep_all_that_they_had():
    check("interface", lambda pin: {"statements": observe_interface()})


def test_every_pin_and_correction_belongs_to_a_test():
    pinned = {(file.stem, file.parent.name) for file in pin_files()} | {("version-1", FIRST_RELEASE)}
    assert {name for name, _ in pinned} <= {*CASES, "tables", "interface", "version-1"}
    for correction in all_corrections():
        assert (correction.case, correction.pinned_at) in pinned
        assert correction.reason


def changes_from_stored_sector(file):
    old, new = (
        {"values": {path: value for path, _, value in facts_in(json.loads(Path(each).read_bytes()))}}
        for each in (STORED_SECTOR, file)
    )
    return differences(old, new)


def test_a_sector_json_of_version_1_opens_whole(here):
    shutil.copy(STORED_SECTOR, here)
    run("convert veil.json --out out --format json")
    assert changes_from_stored_sector("out/veil/veil.json") == {}


@pytest.mark.slow
def test_a_campaign_of_version_1_gives_the_same_facts_and_still_owns_its_output(here):
    shutil.copytree(HERE / "version-1", "old")
    run("generate old/campaign.toml --out old/output --format json,tab")
    changed = changes_from_stored_sector("old/output/veil/veil.json")
    assert complaints(changed, read_corrections("version-1", FIRST_RELEASE)) == []
    run("generate old/campaign.toml --out old/output --format tab --seed other --prune")
    assert not Path("old/output/veil/veil.json").exists()
