import json
import re
import zlib
from pathlib import Path

import pytest

from exporters.formats import FORMATS
from pipeline import hexes
from pipeline.model.system import System
from tests.referee import charted, contents, refused, run, run_json, write

pytestmark = pytest.mark.usefixtures("here")

SEED = "marmalade-is-the-seed"
SHARED = f"""
seed = "{SEED}"
[[sector]]
subsectors = "A"
[output]
dpi = 30
[[polity]]
code = "Zq"
name = "Zeta League"
capital = "0404"
worlds = ["0304", "0404"]
[[route]]
from = "0304"
to = "0404"
[[world]]
hex = "0304"
name = "Tessaly"
uwp = "B867769-C"
zone = "green"
owner = "0404"
note = "Common knowledge."
"""
SECRETS = """bases = ["naval", "pirate"]
secret = "Xyzzy rules here."
hook = "Xyzzy calls."
[[world]]
hex = "0404"
name = "Xyzzy"
uwp = "A867A49-F"
zone = "green"
hidden = true
"""
NO_SECRETS = 'bases = ["naval"]\n[[world]]\nhex = "0404"\nremove = true\n'


@pytest.mark.slow
def test_every_format_is_as_if_there_had_been_no_secrets():
    write("secrets.toml", SHARED + SECRETS)
    write("none.toml", SHARED + NO_SECRETS)
    run("generate secrets.toml --edition player --format all")
    run("generate none.toml --edition player --format all --out none")
    (folder,) = Path("output").iterdir()
    files = contents(folder)
    assert folder.name == "campaign-player" and files == contents("none")
    assert {
        name
        for path, data in files.items()
        if path.endswith("manifest.json")
        for name in json.loads(data)["formats"]
    } == set(FORMATS)
    streams = re.findall(rb"/FlateDecode.*?stream\r?\n(.*?)endstream", files["atlas.pdf"], re.DOTALL)
    everything = b"".join(
        [
            *map(str.encode, files),
            *files.values(),
            *(zlib.decompressobj().decompress(each) for each in streams),
        ]
    ).lower()
    assert b"common knowledge" in everything and b"marmalade" not in everything and b"xyzzy" not in everything
    systems = json.loads(files["sector_0_0/sector_0_0.json"])["systems"]
    assert {(each["hook"], each["secret"], "pirate" in each["bases"]) for each in systems} == {
        (None, None, False)
    }


def test_a_hidden_system_leaves_no_trace_in_the_commands():
    write("c.toml", SHARED + SECRETS)
    player = "--campaign c.toml --edition player"
    assert run_json("show xyzzy --campaign c.toml")["hex"] == "0404"
    assert run("show 0404 " + player, 1).stdout.startswith("0,0:0404 is empty.")
    assert (
        "Xyzzy"
        not in refused("show xyzz " + player)
        + run("show 0304 --week 1 " + player).stdout
        + run("find " + player).stdout
    )
    assert "is empty" in run("route 0304 0404 " + player, 1).stdout
    assert "referee's edition" in refused("show 0304 --explain " + player)


@pytest.mark.slow
def test_a_frozen_sectors_secrets_stay_secret():
    write("c.toml", SHARED + SECRETS)
    run("generate c.toml --format json --out first")
    write("frozen.toml", '[[sector]]\nsubsectors = "A"\nsource = "first/sector_0_0/sector_0_0.json"')
    run("generate frozen.toml --seed 1 --edition player --out players")
    everything = b"".join(contents("players").values())
    assert b"Tessaly" in everything and b"Xyzzy" not in everything and b"0,0:0404" not in everything


@pytest.mark.slow
def test_an_imports_comments_and_unknown_columns_stay_with_the_referee():
    header = "Hex\tName\tUWP\tRemarks\tBases\tZone\tPBG\tAllegiance\tStars\tGM notes\n"
    write(
        "old.tab",
        f"# Xyzzy is the traitor\n{header}0101\tAlpha\tC774521-7\t\tCS\t\t503\tNa\tG2 V\tXyzzy hides here\n",
    )
    write("c.toml", '[[sector]]\nsource = "old.tab"')
    for edition in ("referee", "player"):
        run(f"generate c.toml --seed 1 --edition {edition} --out {edition} --format tab,column,sec,json,xml")
        everything = b"".join(contents(edition).values())
        assert (b"Xyzzy" in everything) == (b"\tCS\t" in everything) == (edition == "referee")


def test_a_short_seed_draws_a_warning():
    warnings = [
        run(f"generate --seed {seed} --edition player --subsector A --format tab").stderr
        for seed in (7, SEED)
    ]
    assert "guess" in warnings[0] and warnings[1] == ""


def test_players_know_only_what_known_says():
    text = '[[known]]\nnear = "1815"\nwithin = 2\n[[known]]\nsubsector = "0,0:F"\nfields = ["name", "port"]'
    truth, seen = (charted(text, "FGH", edition=edition) for edition in ("referee", "player"))
    kinds = set()
    for real, shown in zip(truth.systems, seen.systems, strict=True):
        assert shown.stars == real.stars
        if real.place in (near := set(hexes.within((17, 14), 2))):
            kinds.add("all")
            assert (shown.uwp, shown.bodies, shown.description) == (real.uwp, real.bodies, real.description)
            continue
        kinds.add(is_f := hexes.letter_of(real.place) == "F")
        known = {"name": real.name, "uwp": real.uwp[0] + "??????-?"} if is_f else {}
        assert shown == System(place=real.place, stars=real.stars, zones_au=real.zones_au, **known)
    assert len(kinds) == 3 and seen.routes
    assert {end for link in (*seen.routes, *seen.trade) for end in (link.start, link.end)} <= near
    assert {position for polity in seen.polities for position in (*polity.hexes, *polity.beyond)} <= near


@pytest.mark.slow
def test_one_edition_never_mixes_with_the_other():
    run("generate --seed 7 --subsector A --format json,tab --out out")
    assert "referee's edition" in refused(
        "generate --seed 7 --subsector A --format tab --out out --edition player"
    )
    run("generate --seed 7 --subsector A --format tab --out out --edition player --force")
    assert sorted(contents("out")) == [
        "manifest.json",
        "sector_0_0/manifest.json",
        "sector_0_0/sector_0_0.tab",
    ]
