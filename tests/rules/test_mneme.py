from fractions import Fraction
from math import sqrt

import pytest

from pipeline.odds import table_odds
from pipeline.sky.entries import StarEdit
from pipeline.sky.stars import mneme
from pipeline.sky.stars.rolling import build_stars, roll_stars
from tests.scripted import ScriptedDice, rules_with

RULES = rules_with()
LOWER_BOUND = rules_with(stars__companion_distance="lower-bound")
CLASS = {"M": 10, "K": 20, "G": 22, "F": 24, "A": 26, "B": 28, "O": 30}
GRADE = {9: 10, 8: 18, 7: 21, 6: 23, 5: 25, 4: 26, 3: 27, 2: 28, 1: 29, 0: 30}


def types(rolled, companion):
    script = {
        "star_class": [CLASS[each[0]] for each in rolled],
        "star_grade": [GRADE[int(each[1])] for each in rolled],
    }
    dice = ScriptedDice(script | {"companion": companion})
    found = [star.type for star in mneme.roll_types(dice, RULES)]
    assert dice.is_spent
    return found


def orbits(wanted, rules=LOWER_BOUND, **script):
    dice = ScriptedDice(script)
    stars = build_stars(dice, rules, [StarEdit(each) for each in wanted])
    assert dice.is_spent
    return [star.orbit for star in stars[1:]]


def test_the_odds_of_class_and_grade():
    ways = {"O": 1, "B": 20, "A": 105, "F": 331, "G": 725, "K": 1191, "M": 5403}
    assert table_odds(RULES.tables["star_class"]) == {
        each: Fraction(count, 7776) for each, count in ways.items()
    }
    grades = table_odds(RULES.tables["star_grade"])
    assert [grades[grade] * 7776 for grade in range(10)] == [1, 5, 15, 35, 70, 126, 510, 960, 2166, 3888]


def test_the_odds_of_a_companion():
    def chance(letter):
        rolls = [[first + second] for first in range(1, 7) for second in range(1, 7)]
        scripts = [
            {"star_class": [CLASS[letter], 10], "star_grade": [10, 10], "companion": [*roll, 2]}
            for roll in rolls
        ]
        return Fraction(sum(len(mneme.roll_types(ScriptedDice(script), RULES)) > 1 for script in scripts), 36)

    overall = sum(share * chance(letter) for letter, share in table_odds(RULES.tables["star_class"]).items())
    assert float(overall) == pytest.approx(0.23404, abs=5e-6)


def test_the_odds_of_host_and_band():
    assert list(table_odds(RULES.tables["companion_host"]).values()) == [Fraction(1, 2)] * 2
    assert [chance * 216 for chance in table_odds(RULES.tables["companion_orbit"]).values()] == [
        4,
        31,
        100,
        61,
        16,
        3,
        1,
    ]


@pytest.mark.parametrize(
    ("rolled", "companion", "expected"),
    [
        (["G2"], [7], ["G2 V"]),
        (["G2", "K5"], [8], ["G2 V", "K5 V"]),
        (["G2", "A5"], [8], ["G2 V", "K5 V"]),
        (["M2", "O5"], [10], ["M2 V", "M5 V"]),
        (["G5", "M1"], [8], ["G5 V", "M6 V"]),
        (["G9", "G1"], [8], ["G9 V", "G9 V"]),
        (["G5", "G5"], [8], ["G5 V", "G5 V"]),
        # After a 12, the target is still the primary's, though the companion's would be 10.
        (["A0", "M3", "K1"], [12, 6], ["A0 V", "M3 V", "M4 V"]),
        (["A0", "F3", "G4", "K5"], [12, 12, 12, 5], ["A0 V", "F3 V", "G4 V", "K5 V"]),
    ],
)
def test_companions_and_their_limits(rolled, companion, expected):
    assert types(rolled, companion) == expected


def test_the_host_picks_the_column():
    found = orbits(["A0 V", "G2 V", "M0 V", "M5 V"], companion_orbit=[12, 12, 15], companion_host=[4, 3])
    assert [(orbit.around, orbit.au) for orbit in found] == [("A", 50), ("B", 5), ("B", 10)]


def test_eighteens_compound():
    assert orbits(["G2 V", "M0 V"], companion_orbit=[18, 18, 8])[0].au == 100


def test_the_gap_in_the_o_column_is_kept():
    assert [orbits(["O9 V", "M0 V"], companion_orbit=roll)[0].au for roll in (14, 15)] == [500, 5000]


def test_stars_that_share_a_band_are_spread_over_it():
    found = orbits(["F0 V", "M0 V", "M1 V", "M2 V"], companion_orbit=[12, 13, 14], companion_host=[1, 1])
    assert [orbit.au for orbit in found] == [10, 23.33, 36.67]


@pytest.mark.parametrize(("die", "au"), [(1, 1), (5001, 3), (10000, 5)])
def test_a_rolled_distance_is_uniform_in_its_band(die, au):
    script = {"companion_orbit": 8, "companion distance in AU": die}
    assert orbits(["G2 V", "M0 V"], RULES, **script)[0].au == au


def test_contact_stars_orbit_at_the_sum_of_their_radii():
    (orbit,) = orbits(["G2 V", "M0 V"], companion_orbit=3)
    au = (1.01 + 0.588) * 0.00465
    assert orbit.contact
    assert (orbit.au, orbit.years) == pytest.approx((au, sqrt(au**3 / (0.99 + 0.45))), rel=1e-3)


def test_a_host_without_a_class_uses_the_nearest_mass():
    # A black hole's 8 Suns are a B star's, and a white dwarf's 0.6 a K star's.
    assert [orbits([host, "D"], companion_orbit=8)[0].au for host in ("BH", "D")] == [50, 0.5]


@pytest.mark.parametrize(
    ("atmosphere", "rolled", "expected"),
    [(6, "MMG", "G"), (6, "MAMB", "B"), (9, "K", "K"), (3, "M", "M"), (10, "M", "M")],
)
def test_match_world_tries_up_to_four_times(atmosphere, rolled, expected):
    tries = len(rolled)
    dice = ScriptedDice(
        {"star_class": [CLASS[each] for each in rolled], "star_grade": [10] * tries, "companion": [2] * tries}
    )
    assert roll_stars(dice, rules_with(stars__match_world=True), atmosphere)[0].type == f"{expected}9 V"
    assert dice.is_spent
