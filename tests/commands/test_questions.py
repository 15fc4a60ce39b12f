"""show, route, find and survey, against the sector's own files."""

import json
from collections import defaultdict
from pathlib import Path

import networkx as nx
import pytest

from pipeline import hexes
from pipeline.dice import Dice, DiceBox
from pipeline.model.sector_json import system_record
from pipeline.overlay.space import Space
from pipeline.sky.sky import Sky
from tests.referee import cartographer, refused, run, run_json, write

pytestmark = pytest.mark.usefixtures("here")


@pytest.fixture(scope="module")
def systems(tmp_path_factory):
    out = tmp_path_factory.mktemp("seven")
    run(f"generate --seed 7 --format json --out '{out}'")
    return {
        each["hex"]: each for each in json.loads((out / "sector_0_0/sector_0_0.json").read_bytes())["systems"]
    }


@pytest.fixture(scope="module")
def hub(systems):
    return next(
        each
        for label, each in systems.items()
        if "15" < label < "20"
        and each["uwp"][0] == "A"
        and "Hi" in each["trade_codes"]
        and each["zone"] != "red"
    )


def apart(one, other):
    return hexes.distance(hexes.parse_position(one), hexes.parse_position(other))


@pytest.mark.slow
def test_show_json_is_the_sectors_record(systems, hub):
    owned = next(each for each in systems.values() if each["owner"])
    for system in (hub, owned):
        assert (
            run_json(f"show {system['hex']} --seed 7")
            == run_json(f'show "{system["name"].upper()}" --seed 7')
            == system
        )


def test_the_dossier(systems, hub):
    text = run(f"show {hub['hex']} --seed 7").stdout
    neighbours = [each["name"] for label, each in systems.items() if apart(label, hub["hex"]) <= 2]
    assert [
        words
        for words in (hub["uwp"], hub["description"], hub["hook"], "Orbits", "Trade", *neighbours)
        if words not in text
    ] == []


def test_names_that_are_ambiguous_or_misspelt(hub):
    write("c.toml", '[[world]]\nhex = "0101"\nname = "Twin"\n[[world]]\nhex = "5,5:0101"\nname = "TWIN"')
    assert "0,0:0101 Twin, 5,5:0101 TWIN" in refused("show twin --seed 7 --campaign c.toml")
    assert f'Did you mean "{hub["name"]}"?' in refused(f'show "{hub["name"]}x" --seed 7')
    assert "there is no seed" in refused("show 0101")


def test_an_empty_hex_names_the_nearest_fuel(systems):
    empty = next(label for label in (f"16{row}" for row in range(15, 30)) if label not in systems)
    fuelled = [
        label
        for label, each in systems.items()
        if each["uwp"][0] in "ABCD"
        or each["pbg"][2] != "0"
        or (each["uwp"][3] != "0" and each["uwp"][2] not in "ABC")
    ]
    nearest = min(apart(empty, label) for label in fuelled)
    found = run_json(f"show {empty} --seed 7", 1)["nearest_fuel"]
    assert {each["hex"][-4:] for each in found} == {
        label for label in fuelled if apart(empty, label) == nearest
    }
    assert found[0]["name"] in run(f"show {empty} --seed 7", 1).stdout


def test_a_weeks_traffic_is_fixed_and_the_next_weeks_differs(systems, hub):
    one, again, two = (run_json(f"show {hub['hex']} --seed 7 --week {week}")["traffic"] for week in (1, 1, 2))
    assert one == again != two
    assert {row["to"][-4:] for row in one} == {
        label for label in systems if 0 < apart(label, hub["hex"]) <= 2
    }
    for row in one:
        end = systems[row["to"][-4:]]
        is_served = end["zone"] != "red" and end["uwp"][4] != "0"
        assert (row["freight_tons"] in range(30, 181, 10) and row["low"] in range(9, 55, 3)) == is_served


class Replay(DiceBox):
    """Gives back printed faces, and has no keyed dice for a system to fall back on."""

    def __init__(self, records):
        self.left = defaultdict(list)
        for record in records:
            if record["faces"]:
                self.left[record["stage"], record["table"]].append(list(map(int, record["faces"])))

    def dice(self, stage, position, reroll=0):
        if stage == "name-style":  # rolled for a whole province, not for the system
            return DiceBox("7").dice(stage, position)
        dice = Dice("")
        dice.faces = lambda name, count, sides: self.left[stage, name].pop(0)
        return dice


@pytest.mark.parametrize(
    ("stars", "worlds"), [("mneme", "cepheus"), ("fuzion", "mongoose"), ("fuzion", "t5")]
)
@pytest.mark.slow
def test_replaying_the_printed_dice_gives_the_same_system(systems, stars, worlds):
    chart_maker = cartographer(
        f'[stars]\nrules = "{stars}"\nmatch_world = true\n'
        f'[worlds]\nrules = "{worlds}"\n[space]\ndensity = "dense"'
    )
    for label in list(systems)[100:106]:
        shown = run_json(f"show {label} --seed 7 --campaign c.toml --explain")
        box, position = Replay(shown.pop("rolls")), hexes.parse_position(label)
        sky = Sky(box, chart_maker.campaign.rules)
        sky.names = chart_maker.space.sky.names  # dealt to the whole sector, not rolled for the system
        space = Space(chart_maker.campaign, sky)
        assert space.occupied[position]
        replayed = json.loads(json.dumps(system_record(space.completed(space.system(position), ["details"]))))
        assert replayed == shown | {"allegiance": None, "owner": None}
        assert not any(box.left.values())


def test_explain_gives_modifiers_and_rulings(systems):
    label = next(
        label
        for label, each in systems.items()
        if each["uwp"][1] == "0" and each["uwp"][4] != "0" and each["uwp"][8] == "7"
    )
    rolls = {roll["table"]: roll for roll in run_json(f"show {label} --seed 7 --explain")["rolls"]}
    assert rolls["population"]["modifiers"] == {"base": -2, "size": -1, "dryness": -2}
    assert rolls["population"]["total"] == sum(rolls["population"]["faces"]) - 5
    assert any("becomes 0: too small to hold water" in ruling for ruling in rolls["hydrographics"]["rulings"])
    assert "too small to hold water" in run(f"show {label} --seed 7 --explain").stdout


@pytest.mark.slow
def test_the_jump_map_and_the_handout_replace_only_our_own_files(hub):
    for command, file in (("show {} --map {}", "maps/a.svg"), ("handout {} --out {}", "a.pdf")):
        line = command.format(hub["hex"], file) + " --seed 7 --jump 1"
        run(line)
        first = Path(file).read_bytes()
        run(line)
        assert Path(file).read_bytes() == first and first.startswith((b"<?xml", b"%PDF"))
        write(file, "mine")
        assert "--force" in refused(line) and Path(file).read_text() == "mine"


def test_route(systems, hub):
    far = next(label for label in systems if apart(label, hub["hex"]) == 9)
    found = run_json(f"route {hub['hex']} {far} --seed 7 --jump 3 --refuel port --avoid red,amber")
    stops = [leg["from"] for leg in found["legs"]] + [found["legs"][-1]["to"]]
    assert (stops[0][-4:], stops[-1][-4:], found["jumps"], found["hours"]) == (
        hub["hex"],
        far,
        len(stops) - 1,
        169 * (len(stops) - 1),
    )
    assert found["parsecs"] == sum(map(apart, stops, stops[1:])) and all(
        leg["fuel"].endswith("at port") for leg in found["legs"]
    )
    assert {systems[stop[-4:]]["zone"] for stop in stops[1:-1]} == {"green"}


def test_without_a_route_it_says_what_jump_would_give_one():
    worlds = "".join(f'[[world]]\nhex = "{label}"\n' for label in ("0101", "0105", "-1,0:3201"))
    write(
        "c.toml",
        "seed = 1\n[tables.system_presence]\nrift = 7\nsparse = 7\nstandard = 7\ndense = 7\n" + worlds,
    )
    assert "Jump-4 would give one" in run("route 0101 0105 --campaign c.toml", 1).stdout
    assert run_json("route -1,0:3201 0101 --campaign c.toml")["parsecs"] == 1


def test_find(systems, hub):
    def is_match(each):
        return each["uwp"][0] in "BC" and "Ni" in each["trade_codes"] and each["stars"][0]["type"][0] == "M"

    found = run_json(f"find --seed 7 --near {hub['hex']} --port b,C --code ni --star M")
    assert {each["hex"] for each in found} == {label for label, each in systems.items() if is_match(each)}
    assert [each["parsecs"] for each in found] == sorted(apart(each["hex"], hub["hex"]) for each in found)
    assert {each["parsecs"] for each in run_json(f"find --seed 7 --near {hub['hex']} --within 2")} == {
        0,
        1,
        2,
    }
    assert 'Did you mean "Ag"?' in refused("find --seed 7 --code Agr")


def test_survey(systems):
    rows = run_json("survey --seeds 6-7 --sort ports")
    assert len(rows) == 32 and [row["ports"] for row in rows] == sorted(
        (row["ports"] for row in rows), reverse=True
    )
    row = next(row for row in rows if (row["seed"], row["subsector"]) == ("7", "0,0:G"))
    own = {
        label: each
        for label, each in systems.items()
        if "17" <= label[:2] <= "24" and "11" <= label[2:] <= "20"
    }
    links = nx.Graph((one, other) for one in own for other in own if apart(one, other) == 1)
    assert [row[column] for column in ("worlds", "ports", "populous", "main", "polities")] == [
        len(own),
        sum(each["uwp"][0] in "AB" for each in own.values()),
        sum(each["uwp"][4] in "9A" for each in own.values()),
        max(map(len, nx.connected_components(links))),
        len({each["allegiance"] for each in own.values()} - {"Na"}),
    ]
