import pytest
from msgspec.structs import replace

from pipeline import hexes
from sectorsmith import read_sector
from tests.referee import charted, contents, refused, run, write

pytestmark = pytest.mark.usefixtures("here")

OLD = """\
Corbel        0102 C544663-7  S Ag Ni Xy           503 Na
Garnet        0403 B789846-A  N Ri                 714 Vn G2 V M3 V
Vantage       0503 A6658A7-C  A Ri Cp              604 Vn
              0707 ?87????-?                       ??? --
"""
SOURCE = '[[sector]]\nat = [2, -1]\nsource = "old.sec"\n'


def imported(more=""):
    write("old.sec", OLD)
    return charted(SOURCE + more, at=(2, -1))


def test_without_fill_nothing_is_rolled_but_links_are_made():
    sector = imported()
    assert [system.hex for system in sector.systems] == ["0102", "0403", "0503", "0707"]
    assert {(each.bodies, each.ix, each.description, each.owner) for each in sector.systems} == {
        ((), None, None, None)
    }
    assert (sector.systems[3].name, sector.systems[3].uwp, sector.systems[3].allegiance) == (
        None,
        "?87????-?",
        None,
    )
    assert {
        (hexes.label(route.start), hexes.label(route.end))
        for route in sector.routes
        if route.allegiance == "Vn"
    } == {("0403", "0503")}
    assert sector.trade


def test_fill_rolls_only_the_blanks():
    plain, filled = imported(), imported("fill = true")
    for old, new in list(zip(plain.systems, filled.systems, strict=True))[:3]:
        facts = "name", "uwp", "pbg", "bases", "zone", "trade_codes", "remarks", "allegiance"
        assert [getattr(new, fact) for fact in facts] == [getattr(old, fact) for fact in facts]
    assert all(
        each.name and each.profile and each.stars and len(each.bodies) == each.worlds
        for each in filled.systems
    )
    assert [star.type for star in filled.systems[1].stars] == ["G2 V", "M3 V"] and filled.systems[1].stars[
        1
    ].orbit
    assert filled.systems[3].uwp[1:3] == "87"


def test_an_edit_of_an_import_changes_what_follows_and_invents_nothing():
    corbel = imported('[[world]]\nhex = "2,-1:0102"\nuwp = "C544963-7"').systems[0]
    assert (corbel.trade_codes, corbel.remarks, corbel.stars, corbel.ix) == (("Hi", "In"), ("Xy",), (), None)


def test_a_file_of_one_subsector_fits_any_subsector():
    write("old.sec", OLD)
    sector = charted('[[subsector]]\nat = "K"\nsource = "old.sec"', "JK")
    assert [(each.hex, each.name) for each in sector.systems if hexes.letter_of(each.place) == "K"][:2] == [
        ("1722", "Corbel"),
        ("2023", "Garnet"),
    ]
    rolled = [(each.name, each.uwp, each.allegiance) for each in charted(letters="J").systems]
    assert [
        (each.name, each.uwp, each.allegiance)
        for each in sector.systems
        if hexes.letter_of(each.place) == "J"
    ] == rolled


@pytest.mark.slow
def test_our_json_freezes_a_sector_whatever_the_seed_and_the_rules():
    write("first.toml", '[[sector]]\nsubsectors = "CG"')
    run("generate first.toml --seed 7 --out first")
    write(
        "later.toml",
        '[[sector]]\nsubsectors = "CG"\nsource = "first/sector_0_0/sector_0_0.json"\n'
        '[politics]\nlevel = "empires"',
    )
    run("generate later.toml --seed other --stars fuzion --worlds t5 --out later")
    assert contents("later/sector_0_0") == contents("first/sector_0_0")


@pytest.mark.slow
def test_edits_still_apply_to_a_frozen_subsector():
    run("generate --seed 7 --subsector G --format json --out first")
    old = charted(letters="G")
    gone, renamed, changed = sorted(old.systems, key=lambda system: -system.profile.population)[:3]
    text = (
        '[[subsector]]\nat = "G"\nsource = "first/sector_0_0/sector_0_0.json"\n'
        f'[[world]]\nhex = "{gone.hex}"\nremove = true\n[[world]]\nhex = "{renamed.hex}"\nname = "New"\n'
        f'[[world]]\nhex = "{changed.hex}"\nstars = ["A0 V"]\n'
    )
    new = charted(text, "G", seed="other")
    assert new.routes == tuple(route for route in old.routes if gone.place not in (route.start, route.end))
    assert (new.by_place[renamed.place].name, new.by_place[renamed.place].bodies) == ("New", renamed.bodies)
    system = new.by_place[changed.place]
    assert (system.uwp, system.zones_au.hot, len(system.bodies)) == (changed.uwp, 1.918, changed.worlds)
    assert system.bodies != changed.bodies


@pytest.mark.slow
def test_a_build_does_not_overwrite_its_own_source():
    run("generate --seed 7 --subsector A --format json --out out")
    before = contents("out")
    write(
        "c.toml",
        '[[sector]]\nsubsectors = "A"\nsource = "out/sector_0_0/sector_0_0.json"\n'
        '[[world]]\nhex = "0101"\nname = "X"',
    )
    assert "Copy it elsewhere" in refused("generate c.toml --seed 7 --format json --out out")
    assert contents("out") == before


def test_a_bad_line_stops_the_build_unless_it_is_to_be_skipped():
    write("old.sec", OLD + "Broken        3341 C544663-7  S Ag Ni              503 Na\n")
    write("c.toml", SOURCE)
    assert "old.sec" in (message := refused("generate c.toml --seed 1")) and "3341" in message
    write("c.toml", SOURCE + "skip_bad = true")
    assert "3341" in run("generate c.toml --seed 1 --format tab").stderr


def before_and_after_freezing(entries, later=""):
    """Subsector F as built with these entries, and then from that build's JSON with them still there."""
    write("first.toml", f'[[sector]]\nsubsectors = "F"\n{entries}')
    run("generate first.toml --seed 7 --format json --out first")
    source = 'source = "first/sector_0_0/sector_0_0.json"\n'
    old = read_sector("first/sector_0_0/sector_0_0.json")
    return old, charted(f'[[sector]]\nsubsectors = "F"\n{source}{entries}{later}', "F", seed="other")


@pytest.mark.slow
def test_entries_that_were_in_force_when_it_was_frozen_do_nothing_more():
    entries = (
        '[[subsector]]\nat = "F"\nreroll = 1\ndensity = "dense"\n'
        '[[world]]\nhex = "1212"\nreroll = 1\nport = "A"\n'
        '[[world]]\nhex = "1313"\nstars = ["G2 V", "M4 V"]\npbg = "101"\n'
        'bodies = [{kind = "gas-giant", au = 9.12345}, {kind = "dwarf", au = 1, main = true}]\n'
        '[[polity]]\ncode = "Zq"\nname = "Zeta"\ncapital = "1212"\n'
    )
    old, new = before_and_after_freezing(entries)
    assert replace(new, far_names=()) == old
    _, again = before_and_after_freezing(entries, '[[world]]\nhex = "1212"\nreroll = {name = 2}')
    assert [each.hex for each in again.systems if each not in old.systems] == ["1212"]


@pytest.mark.slow
def test_a_small_edit_of_a_frozen_world_leaves_its_planets_and_unrelated_digits():
    entry = '[[world]]\nhex = "1313"\nuwp = "B867845-A"\n'
    old, new = (
        each.by_place[12, 12]
        for each in before_and_after_freezing(entry, '[[world]]\nhex = "1313"\nport = "X"')
    )
    assert (new.bodies, new.trade_codes, new.ix) == (old.bodies, old.trade_codes, old.ix - 2)
    assert (new.ex[:3], new.ex[4:], new.cx[:2], new.cx[3:]) == (
        old.ex[:3],
        old.ex[4:],
        old.cx[:2],
        old.cx[3:],
    )
    assert (old.travel.fuel, new.travel.fuel) == ("starport", "water")


@pytest.mark.slow
def test_a_polity_removed_from_a_frozen_sector_takes_its_routes():
    code = next(route.allegiance for route in charted(letters="F").routes if route.allegiance)
    old, new = before_and_after_freezing("", f'[[polity]]\ncode = "{code}"\nremove = true')
    assert new.routes == tuple(route for route in old.routes if route.allegiance != code)


@pytest.mark.slow
def test_a_rolled_polity_gives_up_its_code_to_an_imported_one():
    rolled = charted(letters="F").polities[0]
    write("old.sec", OLD.replace("Vn", rolled.code))
    sector = charted('[[subsector]]\nat = "P"\nsource = "old.sec"', "FP")
    names = {polity.code: polity.name for polity in sector.polities}
    assert (
        len(names) == len(sector.polities) and names[rolled.code.upper()] == rolled.name != names[rolled.code]
    )
    assert {system.allegiance for system in sector.systems} <= {*names, "Na", None}


def test_bodies_given_for_an_import_are_placed_without_fill():
    bodies = '[{kind = "terrestrial", au = 1, main = true}, {kind = "gas-giant", au = 0.1, name = "Big"}]'
    garnet = imported(f'[[world]]\nhex = "2,-1:0403"\nbodies = {bodies}').systems[1]
    assert ({body.name for body in garnet.bodies}, garnet.pbg, garnet.worlds) == ({None, "Big"}, "701", 2)
