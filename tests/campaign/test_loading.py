import random
import warnings

import pytest

from pipeline.errors import InputError
from sectorsmith import roll_sector
from tests.referee import ROOT, cartographer, charted, refused, run, write

WORLD = '[[world]]\nhex = "0101"\n'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sede = 7", ["sede: unknown key", 'Did you mean "seed"?']),
        (
            '[stars]\nrule = "mneme"',
            ["stars.rule: unknown key", "rules, companion_distance, match_world", '"rules"?'],
        ),
        ('[stars]\nrules = "fusion"', ["stars.rules", "mneme", 'Did you mean "fuzion"?']),
        ('[output]\ntheme = "pritn"', ["output.theme", "poster, print, chart", '"print"?']),
        ('[output]\nformats = ["svg", "jsn"]', ["output.formats", '"json"?']),
        ("[network]\njump = 7", ["network.jump: 7", "from 1 to 6"]),
        ('[network]\njump = "2"', ["network.jump", "whole number"]),
        ("[worlds]\nplausible = 1", ["worlds.plausible", "true or false"]),
        ("seed = 1.5", ["seed: 1.5"]),
        ("seed = 2026-01-01", ["seed:"]),
        ("[region]\ngrid = [1]", ["region.grid", "2 numbers"]),
        ("[region]\ngrid = [0, 1]", ["region.grid[1]", "from 1 to"]),
        ("[region]\ngrid = [1000, 1000]", ["region", "limit of 1024"]),
        ('[world]\nhex = "0101"', ["world", "[[world]]"]),
        ('[[world]]\nname = "x"', ['world[1]: needs the key "hex"']),
        ('[[world]]\nhex = "3341"', ["world[1]: hex", "01 to 32"]),
        ("[[world]]\nhex = 0304", ["line 2", "in quotes"]),
        ("name = “Veil”", ["line 1", "straight quotes"]),
        (WORLD + WORLD + 'uwp = "A86794-C"', ["world[2].uwp", "A867949-C"]),
        (WORLD + 'name = "a\\u0007b"', ["world[1].name", "U+0007"]),
        (WORLD + 'name = "a\\nb"', ["world[1].name", "a line break"]),
        (WORLD + f'name = "{"x" * 201}"', ["world[1].name", "200 characters"]),
        (WORLD + 'bases = ["navel"]', ["bases", '"naval"?']),
        (WORLD + 'stars = ["G2"]', ["stars", '"G2" is not a star']),
        (WORLD + 'stars = ["G2 V", {type = "D", around = "C"}]', ["around", "an earlier star"]),
        (WORLD + 'stars = [{type = "D", mas = 1}]', ["world[1].stars[1].mas", '"mass"?']),
        (WORLD + 'stars = [{type = "D", mass = nan}]', ["world[1].stars[1].mass"]),
        (WORLD + "reroll = {nmae = 1}", ["world[1].reroll.nmae", '"name"?']),
        (WORLD + 'pbg = "123"\nworlds = 5', ["worlds", "at least 6"]),
        (WORLD + 'bodies = [{kind = "belt", au = 1}]', ["bodies", "exactly one"]),
        ('[[route]]\nfrom = "0101"\nto = "0120"', ["route[1]", "this one is 19"]),
        ('[[polity]]\ncode = "Na"', ["polity[1]: code", "non-aligned"]),
        ("[[known]]\nwithin = 2", ["known[1]", '"near"']),
        ('[[known]]\nnear = "0101"\nfields = ["prot"]', ["known[1].fields[1]", '"port"?']),
        ('[[subsector]]\nat = "0,0:Q"', ["subsector[1]: at", "A to P"]),
        ('[[sector]]\nname = "A B"\n[[sector]]\nat = [1, 0]\nname = "a/b"', ['share the folder "a-b"']),
        ('[[sector]]\nsource = "lost.tab"', ["sector[1].source", "lost.tab: cannot be read"]),
        ('[names]\nfile = "lost.txt"', ["names.file", "lost.txt: cannot be read"]),
        ('include = ["lost.toml"]', ["include", "lost.toml"]),
        ("a = " + "[" * 20 + "]" * 20, ["nested"]),
        ("a = " + "[" * 5000 + "]" * 5000, ["nested"]),
        ("seed = " + "9" * 5000, ["not valid TOML"]),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_bad_input_names_the_place_and_the_cause(here, text, expected):
    write("c.toml", text)
    message = refused("generate c.toml --seed 1")
    assert message.startswith("error: c.toml: ") and message.count("\n") == 1
    assert [words for words in expected if words not in message] == []
    assert [path.name for path in here.iterdir()] == ["c.toml"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--stars fusion", '--stars: "fusion" is not allowed'),
        ("--worlds mongose", 'Did you mean "mongoose"?'),
        ("--theme dark", '--theme: "dark" is not a theme'),
        ("--format svg,pdg", '--format: "pdg" is not a format'),
        ("--subsector Z", "--subsector:"),
        ("--sector 1", "--sector:"),
        ("--edition players", '"player"?'),
        ("--dpi 5", "--dpi: 5 is not allowed"),
    ],
)
def test_bad_options(here, options, expected):
    assert expected in refused(f"generate --seed 1 {options}")
    assert not any(here.iterdir())


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_a_file_reads_the_same_however_it_was_saved(here, encoding, newline):
    text = WORLD + 'name = "Côte d’Étain"\nnote = """One.\nTwo."""\n'
    (here / "saved.toml").write_bytes(text.replace("\n", newline).encode(encoding))
    write("clean.toml", text)
    saved, clean = (
        run(f"show 0101 --seed 1 --json --campaign {name}.toml").stdout for name in ("saved", "clean")
    )
    assert saved == clean


def test_options_beat_the_file_and_a_seed_is_text(here):
    assert (
        charted('seed = 1\n[stars]\nrules = "mneme"', seed="7")
        == charted(seed=7)
        == charted("seed = 7", seed=None)
    )


def test_included_files_come_in_name_order_and_the_later_wins(here):
    write("log/b.toml", WORLD + 'name = "Second"\nport = "E"')
    write("log/a.toml", WORLD + 'name = "First"\nuwp = "A867949-C"\nnote = "Kept."')
    system = charted('include = ["log\\\\*.toml"]\n' + WORLD + 'name = "Zeroth"\nlaw = 1').systems[0]
    assert (system.name, system.uwp, system.note) == ("Second", "E867949-C", "Kept.")


def test_an_included_file_is_blamed_for_its_own_faults(here):
    write("log/a.toml", "seed = 3")
    write("c.toml", 'include = ["log/*.toml"]')
    assert "a.toml: seed: unknown key" in refused("generate c.toml --seed 1")


def test_an_own_list_of_names_runs_on_into_the_next_sector_without_repeats(here):
    own = [f"Own {number}" for number in range(700)]
    write("names.txt", "\n".join(own))
    chart_maker = cartographer('[names]\nfile = "names.txt"\n[politics]\nlevel = "none"')
    home, next_door = (
        [each.name for each in chart_maker.sector(at, needs=()).systems] for at in ((0, 0), (1, 0))
    )
    assert set(home) == set(own[: len(home)])
    assert sorted(name for name in home + next_door if name in own) == sorted(own)


def test_an_edit_that_points_at_empty_space_draws_a_warning(here):
    sector = charted()
    empty = next(position for position in sector.places if position not in sector.by_place)
    write("c.toml", f'[[polity]]\ncode = "Zz"\ncapital = "{empty[0] + 1:02}{empty[1] + 1:02}"')
    assert "the capital of Zz is 0,0:" in run("generate c.toml --seed 7 --subsector A --format tab").stderr


@pytest.mark.slow
def test_a_mangled_campaign_gives_a_clear_error_or_a_chart(here, thorough):
    lines = "".join(
        (ROOT / "configs" / name).read_text("utf-8")
        for name in ("long-dark/campaign.toml", "house-rules.toml", "sol.toml")
    ).splitlines()
    lines = [
        line
        for line in lines
        if line
        and not line.startswith(("#", "seed", "file", "source", "include", 'name = "Bright', 'name = "Home'))
    ]
    values = [
        *{line.partition(" = ")[2].partition("  #")[0] for line in lines},
        "0",
        "-1",
        "15",
        "1e99",
        '""',
        "[]",
        "{}",
        "false",
        '"nebula"',
        '["BH"]',
    ]
    values.sort()
    chance, charts = random.Random(5), 0
    for _ in range(3000 if thorough else 60):
        mangled = list(lines)
        at = chance.randrange(len(lines))
        key = lines[at].partition(" = ")[0]
        mangled[at] = chance.choice(
            [f"{key} = {chance.choice(values)}", "", chance.choice(lines), lines[at][:-1]]
        )
        try:
            chart = cartographer("\n".join(mangled)).around((2, 3), 1)
        except InputError as error:
            assert str(error).startswith("c.toml: ")
        else:
            charts += (2, 3) in chart.places
    assert charts > 5


def test_the_api_passes_warnings_on(here):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        roll_sector(7, campaign=write("c.toml", '[[sector]]\nsubsectors = "A"'), edition="player")
    assert "short enough for players to guess" in str(caught[0].message)
