import pytest

from pipeline import hexes
from pipeline.model.system import System
from tests.referee import cartographer, charted, run, run_json, write

pytestmark = pytest.mark.usefixtures("here")


@pytest.fixture(scope="module")
def plain():
    return cartographer().sector((0, 0), "F")


@pytest.fixture(scope="module")
def capital(plain):
    """Of a polity with routes."""
    ends = {
        end for route in plain.routes if route.kind == "communication" for end in (route.start, route.end)
    }
    return next(system for system in plain.systems if system.place in plain.capitals and system.place in ends)


@pytest.fixture(scope="module")
def world(plain):
    return next(
        each
        for each in plain.systems
        if each.allegiance != "Na" and each.profile.population > 3 and each.place not in plain.capitals
    )


def edit(system, facts):
    label = system if isinstance(system, str) else system.hex
    return f'[[world]]\nhex = "{label}"\n{facts}\n'


def changed_facts(old, new):
    """By hex. An owner is a link, which an edit nearby may change."""
    facts = [fact for fact in System.__struct_fields__ if fact != "owner"]
    pairs = ((one, new.by_place[one.place]) for one in old.systems if one.place in new.by_place)
    changes = {
        one.hex: {fact for fact in facts if getattr(one, fact) != getattr(other, fact)}
        for one, other in pairs
    }
    return {label: found for label, found in changes.items() if found}


def borders(sector):
    return [(polity.code, polity.name, polity.hexes) for polity in sector.polities]


def test_a_name_or_a_note_changes_nothing_else(plain, capital):
    new = charted(edit(capital, 'name = "Tessaly"\nnote = "Seen."\nsecret = "Unseen."'), "F")
    assert changed_facts(plain, new) == {capital.hex: {"name", "note", "secret"}}
    assert (new.polities, new.routes, new.trade, new.subsectors) == (
        plain.polities,
        plain.routes,
        plain.trade,
        plain.subsectors,
    )


def test_an_entry_with_only_a_hex_changes_nothing(plain):
    assert charted("".join(edit(system, "") for system in plain.systems), "F") == plain


def test_what_follows_from_a_uwp_follows(plain, world):
    new = charted(edit(world, 'uwp = "X000000-0"'), "F")
    system = new.by_place[world.place]
    assert (system.trade_codes, system.pbg, system.cx) == (
        ("As", "Ba", "Lt", "Va"),
        "0" + world.pbg[1:],
        "[0000]",
    )
    assert (system.tech.mneme, next(body.kind for body in system.bodies if body.main)) == (None, "belt")
    assert (system.stars, system.name) == (world.stars, world.name)
    assert (list(changed_facts(plain, new)), borders(new)) == ([world.hex], borders(plain))


def test_what_follows_from_stars_follows(world):
    system = charted(edit(world, 'stars = ["G2 V", {type = "M4 V", around = "A", au = 32}]'), "F").by_place[
        world.place
    ]
    assert (system.stars[1].orbit.years, system.zones_au.hot, system.zones_au.outer) == (159.4, 0.4472, 5.422)
    assert (system.uwp, len(system.bodies)) == (world.uwp, world.worlds)


@pytest.mark.parametrize(
    ("facts", "belts", "giants"),
    [('pbg = "1FA"', 15, 10), ("worlds = 1", 0, 0), ('stars = []\npbg = "102"', 0, 2)],
)
@pytest.mark.slow
def test_bodies_follow_the_counts(world, facts, belts, giants):
    system = charted(edit(world, facts), "F").by_place[world.place]
    kinds = [body.kind for body in system.bodies if not body.main]
    assert (kinds.count("belt"), kinds.count("gas-giant"), len(kinds) + 1) == (belts, giants, system.worlds)
    assert (system.belts, system.gas_giants) == (belts, giants)


def test_an_edit_wins_even_when_it_is_empty_or_derived(world):
    system = charted(
        edit(world, 'trade_codes = []\nbases = []\nhook = ""\nix = 7\ncx = "[1234]"\nport = "A"'), "F"
    ).by_place[world.place]
    assert (system.trade_codes, system.bases, system.hook, system.ix, system.cx) == ((), (), "", 7, "[1234]")


def test_a_new_world_takes_the_allegiance_of_its_hex(plain):
    polity, position = next(
        (each, position)
        for each in plain.polities
        for position in each.hexes
        if position not in plain.by_place
    )
    new = charted(edit(hexes.label(position), 'port = "A"\npopulation = 10'), "F")
    system = new.by_place[position]
    assert (system.allegiance, system.uwp[0], system.uwp[4]) == (polity.code, "A", "A")
    assert system.profile.tech >= 9 and system.profile.government >= 5  # rolled around the given digits
    assert (changed_facts(plain, new), borders(new)) == ({}, borders(plain))


def test_a_polity_that_loses_its_capital_keeps_its_border(plain, capital):
    new = charted(edit(capital, "remove = true"), "F")
    assert next(polity.capital for polity in new.polities if polity.code == capital.allegiance) is None
    assert not [
        route
        for route in new.routes
        if route.allegiance == capital.allegiance or capital.place in (route.start, route.end)
    ]
    assert (changed_facts(plain, new), borders(new), len(new.systems)) == (
        {},
        borders(plain),
        len(plain.systems) - 1,
    )


def test_an_edit_holds_in_uncharted_space():
    write("c.toml", edit("-40,12:3240", 'name = "Far Away"\nuwp = "A867949-C"'))
    assert run_json("show 'far away' --seed 7 --campaign c.toml")["uwp"] == "A867949-C"
    assert run_json("show -40,12:3240 --seed 7 --campaign c.toml")["name"] == "Far Away"


@pytest.mark.parametrize(
    ("reroll", "must", "must_not"),
    [
        ("{name = 1}", {"name"}, set(System.__struct_fields__) - {"name"}),
        ("{hook = 1}", {"hook"}, set(System.__struct_fields__) - {"hook"}),
        ("{bodies = 1}", {"bodies"}, {"name", "uwp", "pbg", "stars"}),
        ("{world = 1}", {"uwp"}, {"name", "stars"}),
        ("2", {"name", "uwp", "bodies"}, {"allegiance"}),
    ],
)
@pytest.mark.slow
def test_a_reroll_keeps_all_else(plain, world, reroll, must, must_not):
    new = charted(edit(world, f"reroll = {reroll}"), "F")
    ((label, facts),) = changed_facts(plain, new).items()
    assert label == world.hex and must <= facts and not must_not & facts
    assert borders(new) == borders(plain)


def test_the_listed_rerolls_are_what_a_reroll_gives(world):
    listed = run_json(f"show {world.hex} --seed 7 --rerolls 3")["rerolls"][2]
    system = charted(edit(world, "reroll = 3"), "F").by_place[world.place]
    assert (listed["reroll"], listed["name"], listed["uwp"]) == (3, system.name, system.uwp)


@pytest.mark.parametrize("change", ["reroll = 1", 'density = "rift"'])
@pytest.mark.slow
def test_a_changed_subsector_leaves_its_neighbours_and_all_borders(change):
    old, new = (
        cartographer(text).sector((0, 0), "FG", ()) for text in ("", f'[[subsector]]\nat = "0,0:G"\n{change}')
    )
    assert old.by_place.keys() != new.by_place.keys()
    assert {hexes.letter_of(hexes.parse_position(label)) for label in changed_facts(old, new)} <= {"G"}
    assert (borders(new), len({system.name for system in new.systems})) == (borders(old), len(new.systems))


@pytest.mark.slow
def test_a_rolled_polity_can_be_changed_or_removed(plain, capital):
    entry = f'[[polity]]\ncode = "{capital.allegiance}"\n'
    renamed = charted(entry + 'name = "New Order"', "F")
    assert [
        (code, "New Order" if code == capital.allegiance else name, held)
        for code, name, held in borders(plain)
    ] == borders(renamed)
    assert renamed.routes == plain.routes
    removed = charted(entry + "remove = true", "F")
    assert capital.allegiance not in {system.allegiance for system in removed.systems} | {
        polity.code for polity in removed.polities
    }


def test_a_declared_polity_gets_its_worlds_and_routes():
    worlds = edit("0304", 'uwp = "A867949-C"\nzone = "green"') + edit(
        "0306", 'uwp = "B867849-C"\nzone = "green"\nallegiance = "Zq"'
    )
    sector = charted(worlds + '[[polity]]\ncode = "Zq"\nname = "Zeta"\ncapital = "0304"\nworlds = ["0305"]')
    (polity,) = (each for each in sector.polities if each.code == "Zq")
    assert (polity.name, polity.capital, polity.hexes) == ("Zeta", (2, 3), ((2, 3), (2, 4), (2, 5)))
    assert [(route.start, route.end) for route in sector.routes if route.allegiance == "Zq"] == [
        ((2, 3), (2, 5))
    ]
    held = [position for each in sector.polities for position in each.hexes]
    assert len(held) == len(set(held))


def test_routes_labels_and_names_of_subsectors(plain):
    gone, (one, other) = plain.routes[0], plain.systems[:2]
    text = (
        f'[[route]]\nfrom = "{hexes.address(gone.end)}"\nto = "{hexes.address(gone.start)}"\n'
        f'kind = "{gone.kind}"\nremove = true\n'
        f'[[route]]\nfrom = "{one.hex}"\nto = "{other.hex}"\n[[label]]\nhex = "1220"\ntext = "Here"\n'
        '[[subsector]]\nat = "F"\nname = "The Shoals"'
    )
    new = charted(text, "F")
    assert set(plain.routes) - set(new.routes) == {gone}
    assert [(each.kind, each.start, each.end) for each in set(new.routes) - set(plain.routes)] == [
        ("communication", one.place, other.place)
    ]
    assert ([(label.place, label.text) for label in new.labels], new.subsectors["F"]) == (
        [((11, 19), "Here")],
        "The Shoals",
    )


@pytest.mark.slow
def test_a_new_polity_that_takes_a_rolled_ones_code_does_not_take_its_worlds(plain, capital):
    free = next(system for system in plain.systems if system.allegiance == "Na")
    code = capital.allegiance
    new = charted(f'[[polity]]\ncode = "{code}"\nname = "Mine"\ncapital = "{free.hex}"', "F")
    kept = [(each.upper() if each == code else each, name, held) for each, name, held in borders(plain)]
    assert sorted(borders(new)) == sorted([*kept, (code, "Mine", (free.place,))])
    assert f"is now {code.upper()}" in run("generate c.toml --seed 7 --subsector F --format tab").stderr


def test_a_later_entry_wins_over_one_of_another_kind(world):
    write("later.toml", edit(world, 'pbg = "955"') + f'[[polity]]\ncode = "Zq"\nworlds = ["{world.hex}"]')
    sector = charted('include = ["later.toml"]\n' + edit(world, 'allegiance = "Na"\nworlds = 3'), "F")
    system = sector.by_place[world.place]
    assert (system.allegiance, system.pbg, system.worlds > 11) == ("Zq", "955", True)


@pytest.mark.parametrize(
    ("facts", "words"), [("hidden = true", "makes a new system"), ("remove = true", "removes nothing")]
)
@pytest.mark.slow
def test_an_edit_that_misses_its_world_draws_a_warning(plain, facts, words):
    empty = next(position for position in plain.places if position not in plain.by_place)
    write("c.toml", edit(hexes.label(empty), facts))
    assert words in run("generate c.toml --seed 7 --subsector F --format tab").stderr
