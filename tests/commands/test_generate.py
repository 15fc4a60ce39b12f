import json
import os
import re
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

from exporters import formats
from tests.referee import ROOT, SUBSECTOR_A, contents, refused, run, write

pytestmark = pytest.mark.usefixtures("here")

SMALL = "generate --seed 7 --subsector G --out out"
TAB = Path("out/sector_0_0/sector_0_0.tab")


@pytest.mark.slow
def test_the_default_build_and_its_manifests():
    summary = run("generate --seed 7").stdout
    files = contents("output/seed-7")
    own = [f"sector_0_0.{end}" for end in ("svg", "tab", "txt", "sec", "xml", "json", "graphml")]
    own += [f"subsectors/{letter}.svg" for letter in "ABCDEFGHIJKLMNOP"]
    for folder, names in (("", ["findings.json", "overview.svg"]), ("sector_0_0/", own)):
        manifest = json.loads(files.pop(f"{folder}manifest.json"))
        assert manifest["files"] == {name: sha256(files.pop(folder + name)).hexdigest() for name in names}
        assert manifest["format_version"] == 1 and (folder or manifest["settings"]["seed"] == "7")
    assert not files and str(Path("output/seed-7/sector_0_0/sector_0_0.svg")) in summary


@pytest.mark.slow
def test_the_same_bytes_under_another_hash_seed_and_locale():
    for out, env in (
        ("one", {"PYTHONHASHSEED": "1"}),
        ("two", {"PYTHONHASHSEED": "2", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}),
    ):
        command = [
            "generate",
            str(ROOT / "configs/long-dark/campaign.toml"),
            "--subsector",
            "A",
            "--out",
            out,
        ]
        formats = ["--format", "svg,tab,column,sec,xml,json,graphml,trade,systems,html,markdown"]
        subprocess.run(
            [sys.executable, "-m", "sectorsmith", *command, *formats],
            env=os.environ | env,
            check=True,
            capture_output=True,
        )
    assert contents("one") == contents("two")


@pytest.mark.parametrize(
    ("text", "options", "path"),
    [
        ('name = "The Long Dark"', "--subsector c", "the-long-dark-C/sector_0_0"),
        (
            'name = "../x"\n[[sector]]\nat = [-1, 2]\nname = "CON"',
            "--subsector A --edition player",
            "x-A-player/con_",
        ),
        ('[[sector]]\nname = "Manifest"', "--subsector A", "seed-7-A/manifest_"),
        ("", "--subsector -1,2:P", "seed-7-P/sector_-1_2"),
    ],
)
@pytest.mark.slow
def test_default_folders(text, options, path):
    write("c.toml", text)
    run(f"generate c.toml --seed 7 --format tab {options}")
    assert [file.parent for file in Path().rglob("*.tab")] == [Path("output", path)]


def test_without_a_seed_one_is_picked_and_printed():
    (seed,) = set(
        re.findall(r"\b[0-9a-f]{16}\b", run("generate --subsector A --format tab --out one").stdout)
    )
    run(f"generate --subsector A --format tab --out two --seed {seed}")
    assert contents("one") == contents("two")


def test_a_second_run_touches_nothing():
    run(SMALL)
    before = {path: path.stat().st_ino for path in Path("out").rglob("*")}
    run(SMALL)
    assert {path: path.stat().st_ino for path in Path("out").rglob("*")} == before


@pytest.mark.parametrize("path", [TAB, TAB.with_name("manifest.json")])
@pytest.mark.parametrize("was_ours", [False, True])
@pytest.mark.slow
def test_a_file_that_is_not_ours_is_replaced_only_by_force(path, was_ours):
    if was_ours:
        run(f"{SMALL} --format tab")
    write(path, "my own work")
    before = contents("out")
    assert path.name in (message := refused(f"{SMALL} --format tab,sec")) and "--force" in message
    assert contents("out") == before
    run(f"{SMALL} --format tab,sec --force")
    run(f"{SMALL} --format tab,sec --check")


def test_our_files_that_no_longer_belong_go_and_the_users_stay():
    run(f"{SMALL} --format svg,twodsix")
    write("out/sector_0_0/subsectors/notes.txt", "mine")
    write("out/sector_0_0/twodsix/G.txt", "changed by hand")
    warnings = run("generate --seed 7 --subsector A --out out --format svg,twodsix").stderr
    assert sorted(contents("out/sector_0_0/subsectors")) == ["A.svg", "notes.txt"]
    assert contents("out/sector_0_0/twodsix")["G.txt"] == b"changed by hand" and "G.txt" in warnings


@pytest.mark.slow
def test_other_formats_are_left_and_called_out_of_date_only_if_they_are():
    run(f"{SMALL} --format svg,systems")
    assert run(f"{SMALL} --format tab").stderr == ""
    assert "--format svg,systems rebuilds" in run(f"{SMALL} --format tab --theme print").stderr
    assert "--format systems rebuilds" in run(f"{SMALL} --format svg --theme print").stderr
    assert Path("out/sector_0_0/systems").is_dir()
    run(f"{SMALL} --format tab --prune")
    run("generate --seed 7 --subsector G --out fresh --format tab")
    assert contents("out") == contents("fresh") and not Path("out/sector_0_0/systems").exists()


def test_a_renamed_sector_moves_and_a_dropped_one_waits_for_prune():
    build = "generate c.toml --seed 7 --out out --format tab --jobs 1"
    write("c.toml", SUBSECTOR_A + '[[sector]]\nat = [1, 0]\nsubsectors = "A"')
    run(build)
    write("c.toml", SUBSECTOR_A + 'name = "Veil"')
    assert "sector_1_0 is out of date" in run(build).stderr
    assert sorted(path.name for path in Path("out").iterdir()) == ["manifest.json", "sector_1_0", "veil"]
    run(build + " --prune")
    assert sorted(path.name for path in Path("out").iterdir()) == ["manifest.json", "veil"]


def test_a_manifest_cannot_make_us_delete_outside_its_folder():
    run(f"{SMALL} --format tab")
    precious = write("precious.txt", "mine")
    manifest = json.loads(TAB.with_name("manifest.json").read_bytes())
    manifest["files"]["../../precious.txt"] = sha256(b"mine").hexdigest()
    manifest["formats"]["tab"]["files"].append("../../precious.txt")
    write(TAB.with_name("manifest.json"), json.dumps(manifest))
    run(f"{SMALL} --format tab --force --prune")
    assert precious.exists()


def test_without_the_print_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(formats, "find_spec", lambda name: None)
    for line in ("generate --seed 7 --format all", "handout 0101 --seed 7 --out a.pdf"):
        assert 'pip install ".[print]"' in refused(line)


@pytest.mark.slow
def test_playing_a_campaign_changes_only_what_was_asked_for():
    text = 'seed = 7\n[[sector]]\nname = "Veil"\nsubsectors = "GH"\n'

    def regenerate(addition):
        nonlocal text
        before = contents("out")
        write("c.toml", text := text + addition)
        report = run("generate c.toml --out out --check", 1).stdout
        assert contents("out") == before
        run("generate c.toml --out out --jobs 1")
        run("generate c.toml --out out --check")
        after = contents("out")
        return report, {
            path for path in before | after if before.get(path) != after.get(path) and "manifest" not in path
        }

    assert "missing: " in regenerate("")[0]
    world = next(
        each
        for each in json.loads(Path("out/veil/veil.json").read_bytes())["systems"]
        if each["hex"] > "25" and each["uwp"][0] == "C"
    )
    entry = f'[[world]]\nhex = "{world["hex"]}"\n'
    assert regenerate(entry + 'note = "Visited."\n')[1] == {"veil/veil.json"}
    report, changed = regenerate(entry + 'port = "B"\n')
    assert f"{world['hex']} {world['name']}: starport C to B" in report and "veil/subsectors/H.svg" in changed
    _, changed = regenerate('[[sector]]\nat = [1, 0]\nsubsectors = "E"\n')
    assert {path.partition("/")[0] for path in changed} == {"sector_1_0", "overview.svg", "findings.json"}
    _, changed = regenerate('[output]\ntheme = "chart"\n')
    assert changed == {path for path in contents("out") if path.endswith(".svg")}


@pytest.mark.slow
def test_check_sees_a_changed_file_and_leaves_no_trace():
    run(f"{SMALL} --check", 1)
    assert not Path("out").exists()
    run(SMALL)
    run(f"{SMALL} --format tab --check")
    write(TAB, "damaged")
    assert "different: sector_0_0.tab" in run(f"{SMALL} --check", 1).stdout


def as_an_earlier_version_wrote_it(folder):
    """Give the manifests other fingerprints, and take some settings that have their defaults out."""
    for path in Path(folder).rglob("manifest.json"):
        manifest = json.loads(path.read_bytes())
        for built in manifest["formats"].values():
            built["chart"] = dict.fromkeys(built["chart"], "0" * 16)
        if settings := manifest.get("settings"):
            del settings["trade"], settings["stars"]["match_world"], settings["output"]["dpi"]
        write(path, json.dumps(manifest))


@pytest.mark.slow
def test_check_judges_an_earlier_versions_folder_by_its_files():
    run(f"{SMALL} --format tab,svg")
    as_an_earlier_version_wrote_it("out")
    run(f"{SMALL} --format tab,svg --check")
    run(f"{SMALL} --format tab --check")
    assert "out of date: format svg" in run(f"{SMALL} --format tab --theme print --check", 1).stdout
    assert "different: manifest.json" in run(f"{SMALL} --format tab --dpi 300 --check", 1).stdout


def test_the_help_names_every_format():
    words = set(re.findall(r"\w+", run("generate --help").stdout.partition("--format")[2].partition("--")[0]))
    assert words >= formats.FORMATS.keys()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the names of files do not follow the locale")
def test_a_folder_that_the_locale_cannot_spell_is_an_error_with_a_remedy():
    write("campaign.toml", 'seed = 7\n[[sector]]\nname = "Évora"\nsubsectors = "A"')
    result = subprocess.run(
        [sys.executable, "-m", "sectorsmith", "generate", "--format", "tab"],
        env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 2 and "PYTHONUTF8=1" in result.stderr and "Traceback" not in result.stderr
