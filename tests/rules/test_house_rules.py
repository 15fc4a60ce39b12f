import pytest

from tests.referee import charted, refused, run, write


def differing(old, new):
    pairs = zip(old.systems, new.systems, strict=True)
    return {
        fact
        for one, other in pairs
        for fact in one.__struct_fields__
        if getattr(one, fact) != getattr(other, fact)
    }


@pytest.mark.parametrize(
    ("table", "may_change"),
    [
        (
            '[tables.star_class]\n"5-17" = "M"\n"18-30" = "G"',
            {"stars", "zones_au", "bodies", "travel", "oddities"},
        ),
        ("[tables.scout_base]\nE = 2\nX = 2", {"bases", "ix", "ex", "cx"}),
        ('[tables.population_multiplier]\n"2+" = 3', {"pbg"}),
        ('[tables.companion_orbit]\n"3-18" = "times ten"', {"stars", "bodies", "travel", "oddities"}),
    ],
)
@pytest.mark.slow
def test_a_changed_table_changes_only_what_depends_on_it(here, table, may_change):
    old, new = charted(letters="G"), charted(table, "G")
    assert set() < differing(old, new) <= may_change | {"description", "hook"}
    assert (old.polities, old.routes) == (new.polities, new.routes)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ('[tables.star_class]\n"5-17" = "M"\n"19-30" = "G"', "tables.star_class: no row for a roll of 18."),
        ('[tables.star_class]\n"5-18" = "M"\n"18-30" = "G"', 'a roll of 18 is in both "5-18" and "18-30"'),
        ('[tables.star_class]\n"5-30" = "Q"', '"5-30": "Q" is not a result'),
        ('[tables.star_class]\n"4-30" = "M"', "5D6 cannot roll 4"),
        ('[tables.star_class]\n"30-5" = "M"', '"30-5" is not a roll'),
        ('[tables.star_grade]\n"5-30" = 10', "Use a number from 0 to 9"),
        ('[tables.star_clas]\n"5-30" = "M"', 'Did you mean "star_class"?'),
        ("[tables.companion_target]\nO = 4", 'has no row for "B"'),
        ("[tables.naval_base]\nQ = 4", '"Q" is not a row'),
    ],
)
def test_faulty_tables_are_refused(here, table, cause):
    write("c.toml", table)
    message = refused("generate c.toml --seed 1")
    assert message.startswith("error: c.toml: tables.") and cause in message
    assert not (here / "output").exists()


def test_odds_shows_the_house_rule(here):
    write("c.toml", '[tables.star_class]\n"5-17" = "M"\n"18-30" = "G"')
    lines = run("odds star_class --campaign c.toml").stdout.splitlines()
    assert "house rule" in lines[0]
    assert lines[-1].split() == ["18-30", "G", "50.000%", "3888/7776", "#" * 20]


def test_odds_of_the_starport_include_its_modifiers():
    port, chance, _ = run("odds starport").stdout.splitlines()[-1].split()
    assert (port, float(chance[:-1])) == ("A", pytest.approx(6.36, abs=0.005))


@pytest.mark.parametrize("options", ["", "--stars fuzion --worlds t5"])
@pytest.mark.slow
def test_the_rows_of_every_table_sum_to_certainty(options):
    for name, dice, *_ in (line.split() for line in run(f"odds {options}").stdout.splitlines()[1:]):
        if name != "starport":
            shares = [
                float(word[:-1])
                for word in run(f"odds {name} {options}").stdout.split()
                if word.endswith("%")
            ]
            assert dice in ("targets", "figures") or sum(shares) == pytest.approx(100, abs=0.01)
