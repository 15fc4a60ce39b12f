"""The GitHub workflow that `init` writes."""

import subprocess
from pathlib import Path

import pytest
import yaml

from sectorsmith.cache.folder import CACHE_FOLDER
from tests.programs import program
from tests.referee import run

# Whether a step with each condition runs in a private repository, and in a public one.
RUNS = {
    None: (True, True),
    "github.event.repository.private": (True, False),
    "${{ !github.event.repository.private }}": (False, True),
}


@pytest.fixture
def jobs(here):
    run("init .")
    return yaml.safe_load(Path(".github/workflows/atlas.yml").read_text("utf-8"))["jobs"]


def build_steps(jobs, public):
    return [step for step in jobs["build"]["steps"] if RUNS[step.get("if")][public]]


def uploads(steps):
    return {step["with"]["name"]: step["with"] for step in steps if "upload-artifact" in step.get("uses", "")}


def test_a_private_repository_briefly_keeps_both_editions_that_its_makefile_builds(jobs):
    steps = build_steps(jobs, public=False)
    commands = "".join(
        subprocess.check_output([program("make"), "--dry-run", *step["run"].split()[1:]], text=True)
        for step in steps
        if "run" in step
    )
    kept = uploads(steps)
    assert f"--out {kept['referee-atlas']['path']} --format all\n" in commands
    assert f"--out {kept['player-atlas']['path']} --format all --edition player\n" in commands
    assert f"{next(Path('vendor').iterdir()).as_posix()}[print,edit]" in commands
    assert [each["retention-days"] for each in kept.values()] == [2, 2]


@pytest.mark.parametrize("status", [0, 1])
def test_a_public_repository_builds_only_the_players_edition_and_logs_nothing_of_it(jobs, status):
    program("make")
    Path("Makefile").write_text(
        f"install:\nplayers:\n\t@touch built; echo Cabal; echo Cabal >&2; exit {status}\natlas:\n\tfalse\n"
    )
    steps = build_steps(jobs, public=True)
    script = "\n".join(step["run"] for step in steps if "run" in step)
    log = subprocess.run([program("bash"), "-ec", script], capture_output=True, text=True, check=False)
    assert Path("built").exists() and log.returncode == status
    assert "Cabal" not in log.stdout + log.stderr and ("::error::" in log.stdout) == bool(status)
    assert list(uploads(steps)) == ["player-atlas"]


@pytest.mark.parametrize("public", [False, True])
def test_only_a_private_repository_keeps_the_cache(jobs, public):
    kept = [step["with"]["path"] for step in build_steps(jobs, public) if "/cache" in step.get("uses", "")]
    assert kept == ([] if public else [CACHE_FOLDER])
    assert f"/{CACHE_FOLDER}/" in Path(".gitignore").read_text("utf-8").split()


def test_only_the_players_edition_is_published_and_only_on_request(jobs):
    downloads = [step for step in jobs["publish"]["steps"] if "download-artifact" in step.get("uses", "")]
    assert [step["with"] for step in downloads] == [{"name": "player-atlas"}]
    assert "vars.PLAYERS_REPOSITORY != ''" in jobs["publish"]["if"]
