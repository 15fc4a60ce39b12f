"""One folder holds one edition, and no run changes a file that it read."""

import json
import shutil
from hashlib import sha256
from pathlib import Path

import pytest

from sectorsmith import export, read_sector
from tests.referee import SUBSECTOR_A, contents, refused, run, write

pytestmark = pytest.mark.usefixtures("here")

CAMPAIGN = f'seed = 7\n{SUBSECTOR_A}[[world]]\nhex = "0102"\nsecret = "The duke is a clone."\n'
PLAYERS = "generate c.toml --edition player --format tab --out"
JSON = "sector_0_0/sector_0_0.json"


def build(edition):
    write("c.toml", CAMPAIGN)
    run(f"generate c.toml --edition {edition} --format json,tab --out {edition}")
    return Path(edition, JSON)


def edition_of(folder):
    (edition,) = {json.loads(path.read_bytes())["edition"] for path in Path(folder).rglob("manifest.json")}
    return edition


@pytest.mark.parametrize("has_players_root", [False, True])
@pytest.mark.parametrize("how", ["sector_0_0", "renamed", "converted"])
@pytest.mark.slow
def test_a_referees_folder_among_the_players_is_refused_or_replaced_whole(how, has_players_root):
    file = build("referee")
    run(f"{PLAYERS} fresh")
    if has_players_root:
        shutil.copytree("fresh", "out")
    if how == "converted":
        run(f"convert {shutil.copy(file, 'old.json')} --format json --out converted")
    shutil.copytree("converted/old" if how == "converted" else file.parent, f"out/{how}", dirs_exist_ok=True)
    before = contents("out")
    assert b"clone" in b"".join(before.values())
    assert f"{how}: holds the referee's edition" in refused(f"{PLAYERS} out")
    assert "holds the referee's edition" in run(f"{PLAYERS} out --check", 1).stdout
    assert contents("out") == before
    run(f"{PLAYERS} out --force")
    assert contents("out") == contents("fresh")


@pytest.mark.slow
def test_converting_into_the_other_edition_replaces_it_whole():
    file = shutil.copy(build("referee"), "old.json")
    run(f"{PLAYERS} out")
    run(f"convert {file} --format json --out out --force")
    assert edition_of("out") == "referee" and not Path("out/sector_0_0").exists()
    run(f"{PLAYERS} out --force")
    run(f"{PLAYERS} fresh")
    assert contents("out") == contents("fresh")


@pytest.mark.slow
def test_another_output_folder_inside_this_one_is_left_alone():
    write("c.toml", CAMPAIGN)
    run(f"{PLAYERS} out/players")
    before = contents("out/players")
    run("generate c.toml --format tab --out out --force --prune")
    assert contents("out/players") == before


@pytest.mark.parametrize("edition", ["referee", "player"])
@pytest.mark.slow
def test_a_converted_json_keeps_its_edition(edition):
    file = shutil.copy(build(edition), "alone.json")
    run(f"convert {file} --format html,json --out out")
    assert f"{edition.title()}’s edition" in Path("out/index.html").read_text("utf-8")
    export(read_sector(file), "exported", "tab")
    assert edition_of("out") == edition_of("exported") == edition


def test_a_json_that_names_no_edition_takes_that_of_the_manifest_that_lists_it():
    file = build("player")
    document = json.loads(file.read_bytes())
    del document["edition"]
    write(file, json.dumps(document))
    assert read_sector(file).edition == "referee"  # it is no longer the file that the manifest lists
    manifest = json.loads(file.with_name("manifest.json").read_bytes())
    manifest["files"][file.name] = sha256(file.read_bytes()).hexdigest()
    write(file.with_name("manifest.json"), json.dumps(manifest))
    run(f"convert {file} --format tab --out out")
    assert read_sector(file).edition == edition_of("out") == "player"


@pytest.mark.slow
def test_sectors_of_both_editions_convert_as_the_referees():
    run(f"convert {shutil.copy(build('referee'), 'one.json')} {build('player')} --format json --out out")
    assert edition_of("out") == read_sector(Path("out", JSON)).edition == "referee"


WORLDS = "Hex\tName\tUWP\n0101\tHome\tA867949-C\n"
AT = "out/sector_0_0/sector_0_0"


@pytest.mark.parametrize(
    ("campaign", "text", "files", "victim"),
    [
        (f"{AT}.txt", SUBSECTOR_A, {}, f"{AT}.txt"),
        ("c.toml", f'include = ["{AT}.txt"]\n{SUBSECTOR_A}', {f"{AT}.txt": ""}, f"{AT}.txt"),
        ("c.toml", f'names.file = "{AT}.txt"\n{SUBSECTOR_A}', {f"{AT}.txt": "Tessaly"}, f"{AT}.txt"),
        (
            "c.toml",
            f'names.file = "out/manifest.json"\n{SUBSECTOR_A}',
            {"out/manifest.json": "A"},
            "manifest",
        ),
        ("c.toml", f'{SUBSECTOR_A}source = "{AT}.txt"', {f"{AT}.txt": WORLDS}, f"{AT}.txt"),
        (
            "c.toml",
            f'{SUBSECTOR_A}source = "{AT}.csv"',
            {f"{AT}.csv": WORLDS, f"{AT}.xml": "<Sector><Name>Mine</Name></Sector>"},
            f"{AT}.xml",
        ),
    ],
    ids=["campaign", "include", "names", "names-as-manifest", "source", "metadata"],
)
@pytest.mark.slow
def test_not_even_force_changes_a_file_that_the_run_read(campaign, text, files, victim):
    for path, content in {campaign: text, **files}.items():
        write(path, content)
    before = contents("out")
    message = refused(f"generate {campaign} --seed 7 --format column,xml --out out --force")
    assert Path(victim).name in message and "this build reads it" in message
    assert contents("out") == before


def test_convert_keeps_the_metadata_that_it_read():
    write("out/old/old.csv", WORLDS)
    metadata = write("out/old/old.xml", "<Sector><Name>Mine</Name></Sector>")
    assert "this build reads it" in refused("convert out/old/old.csv --format xml --out out --force")
    assert metadata.read_text() == "<Sector><Name>Mine</Name></Sector>"
