"""Installed outside the checkout, the package does its main job. The libraries come from this environment."""

import os
import shutil
import sys
import tomllib
from pathlib import Path

import pytest

from tests.programs import call, program
from tests.referee import ROOT, contents, refused, run

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("here")]

BUILD = "generate --seed 7 --subsector A --format svg,tab,json,html,pdf --out"


def assert_installs_and_builds(requirement):
    site = Path("site").resolve()
    call(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-index",
        "--no-build-isolation",
        "--target",
        site,
        requirement,
    )
    env = os.environ | {"PYTHONPATH": str(site)}
    assert call(sys.executable, "-c", "import pipeline; print(pipeline.__file__)", env=env).startswith(
        str(site)
    )
    call(sys.executable, "-m", "sectorsmith", *BUILD.split(), "installed", env=env)
    run(f"{BUILD} checkout")
    assert contents("installed") == contents("checkout")
    assert {"pipeline/OGL.txt", "exporters/fonts/OFL.txt", "sectorsmith/starter/Makefile"} <= contents(
        site
    ).keys()


def test_from_a_git_url():
    """pip builds a wheel from the clone, so this tests the wheel too."""
    git = program("git"), "-C", "repository", "-c", "user.name=test", "-c", "user.email=test@localhost"
    for name in ("sectorsmith", "exporters", "pipeline"):
        shutil.copytree(ROOT / name, f"repository/{name}")
    for name in ("pyproject.toml", "README.md", ".gitignore", ".gitattributes"):
        shutil.copy(ROOT / name, "repository")
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        call(*git, *arguments)
    assert_installs_and_builds(f"git+{Path('repository').resolve().as_uri()}")


def test_from_the_wheel_that_init_writes():
    run("init mine")
    assert_installs_and_builds(next(Path("mine/vendor").glob("*.whl")))


def test_init_starts_a_campaign_and_never_overwrites_one():
    run("init 'Łódź \"one\"'")
    run("init two")
    one, two = (
        tomllib.loads(path.read_text("utf-8"))
        for path in sorted(Path().glob("*/campaign.toml"), reverse=True)
    )
    assert (
        one["name"] == 'Łódź "one"'
        and one["stars"]["match_world"]
        and len(one["seed"]) == 32
        and one["seed"] != two["seed"]
    )
    assert run("generate two/campaign.toml --subsector A --format tab --edition player").stderr == ""
    before = contents("two")
    assert "already there" in refused("init two") and contents("two") == before
