"""The main-world rules against figures found by exact enumeration of the printed rules."""

from collections import defaultdict
from functools import cache

import pytest

from pipeline.odds import outcomes, step_odds
from pipeline.sky.features import roll_bases, roll_pbg, roll_zone
from pipeline.sky.worlds import STEPS, roll_main_world
from pipeline.uwp import parse_profile
from tests.scripted import ScriptedDice, rules_with

EVEN = [2.78, 5.56, 8.33, 11.11, 13.89, 16.67, 13.89, 11.11, 8.33, 5.56, 2.78]
CLASSIC_PORTS = [16.67, 25, 30.56, 11.11, 13.89, 2.78]
# Ports A to X, and populations from 0, in percent; the mean and highest tech level, and the percent at 12+.
TARGETS = {
    "cepheus": (
        [6.36, 10.52, 16.56, 20.34, 19.45, 26.78],
        [6.77, 6.23, 8.72, 10.94, 12.36, 13.5, 12.33, 10.16, 7.94, 5.45, 5.6],
        6.65,
        19,
        5.74,
    ),
    "classic": (CLASSIC_PORTS, EVEN, 7.95, 21, 14.73),
    "mongoose": ([7.25, 17.28, 27.16, 26.23, 16.05, 6.02], EVEN, 7.41, 22, 11.81),
    "t5": (
        CLASSIC_PORTS,
        [*EVEN[:5], 16.74, 14.04, 11.34, 8.64, 5.94, 0.46, 0.39, 0.31, 0.23, 0.15, 0.08],
        7.92,
        20,
        14.47,
    ),
}
# Digits that no later rule tells apart are merged, which keeps the enumeration small.
ALIKE = {
    "size": lambda n: 0 if n <= 1 else 2 if n == 2 else 3 if n <= 4 else 5,
    "hydrographics": lambda n: n if n in (0, 9, 10) else 1,
    "atmosphere": lambda n: {1: 0, 2: 0, 3: 0, 7: 4, 9: 4, 6: 5, 8: 5, 11: 10, 12: 10, 14: 13}.get(n, n),
    "government": lambda n: n if n in (0, 7, 13, 14) else 0 if n == 5 else 1,
    "climate": lambda _: None,
}
MERGED_AFTER = {
    "hydrographics": ("size", "hydrographics", "climate"),
    "population": ("atmosphere",),
    "government": ("government",),
}


@cache
def odds_of(rule_set):
    rules, odds, worlds = rules_with(worlds__rules=rule_set), {}, {(): 1.0}
    for fact in (fact for fact in STEPS if fact != "law"):
        odds[fact], grown = defaultdict(float), defaultdict(float)
        for known, chance in worlds.items():
            for value, share in step_odds(STEPS[fact], rules, dict(known)).items():
                odds[fact][value] += chance * float(share)
                world = {} if fact == "tech" else dict(known) | {fact: value}
                world |= {each: ALIKE[each](world[each]) for each in MERGED_AFTER.get(fact, ())}
                grown[tuple(world.items())] += chance * float(share)
        worlds = grown
    return odds


def percent(odds, values):
    return pytest.approx([100 * odds[value] for value in values], abs=0.0051)


@pytest.mark.parametrize("rule_set", TARGETS)
@pytest.mark.slow
def test_exact_odds(rule_set):
    ports, populations, mean_tech, highest_tech, high_tech = TARGETS[rule_set]
    odds = odds_of(rule_set)
    assert ports == percent(odds["port"], "ABCDEX")
    assert populations == percent(odds["population"], range(len(populations)))
    tech = [(level.cepheus, chance) for level, chance in odds["tech"].items()]
    assert sum(level * chance for level, chance in tech) == pytest.approx(mean_tech, abs=0.0051)
    assert max(tech)[0] == highest_tech
    assert 100 * sum(chance for level, chance in tech if level >= 12) == pytest.approx(high_tech, abs=0.0051)
    if mean_water := {"classic": 4.58, "mongoose": 4.03, "t5": 4.52}.get(rule_set):
        assert sum(n * chance for n, chance in odds["hydrographics"].items()) == pytest.approx(
            mean_water, abs=0.0051
        )
    if rule_set == "mongoose":
        bands = "frozen", "cold", "temperate", "hot", "boiling"
        assert percent(odds["climate"], bands) == [5.73, 15.07, 60.7, 12.35, 6.14]


@pytest.mark.parametrize(
    ("rule_set", "government", "laws"),
    [("cepheus", 0, (0, 0)), ("cepheus", 15, (10, 20)), ("classic", 0, (0, 5)), ("t5", 15, (10, 18))],
)
def test_the_range_of_law(rule_set, government, laws):
    odds = step_odds(
        STEPS["law"], rules_with(worlds__rules=rule_set), {"population": 5, "government": government}
    )
    assert (min(odds), max(odds)) == laws


@pytest.mark.parametrize(
    ("rule_set", "uwp", "ways"),
    [
        ("cepheus", "A867949-C", {"naval": 15, "scout": 6}),
        ("cepheus", "B867949-C", {"naval": 15, "scout": 10, "pirate": 21 / 36}),
        ("cepheus", "D867949-C", {"scout": 21, "pirate": 1}),
        ("classic", "C867949-C", {"scout": 15}),
        ("mongoose", "C867949-C", {"scout": 10, "military": 6}),
        ("mongoose", "X867940-C", {"pirate": 15}),
        ("mongoose", "E867941-C", {"pirate": 6}),
        ("mongoose", "D867949-C", {"scout": 15}),
        ("t5", "A867949-C", {"naval": 15, "scout": 6}),
        ("t5", "B867949-C", {"naval": 10, "scout": 10}),
    ],
)
def test_bases_in_36(rule_set, uwp, ways):
    rules, found = rules_with(worlds__rules=rule_set), defaultdict(float)
    for bases, chance in outcomes(lambda dice: roll_bases(dice, rules, parse_profile(uwp))).items():
        for base in bases:
            found[base] += 36 * chance
    assert found == pytest.approx(ways)


@pytest.mark.parametrize(
    ("rule_set", "uwp", "digit", "ways"),
    [
        ("cepheus", "A867949-C", 0, [0, 3, 3, 4, 5, 6, 5, 4, 3, 3]),
        ("cepheus", "X867000-0", 0, [36]),
        ("cepheus", "A867949-C", 1, [3, 22, 5.5, 5.5]),
        ("cepheus", "A000949-C", 1, [25, 5.5, 5.5]),
        ("cepheus", "A867949-C", 2, [6, 15, 5, 5, 5]),
        ("classic", "A867949-C", 2, [6, 15, 5, 5, 5]),
        ("t5", "A867949-C", 0, [0, *[4] * 9]),
        ("t5", "A867949-C", 1, [18, 6, 6, 6]),
        ("t5", "A867949-C", 2, [10, 11, 9, 5, 1]),
    ],
)
def test_pbg_in_36(rule_set, uwp, digit, ways):
    rules, given = rules_with(worlds__rules=rule_set), "111"[:digit] + "?" + "111"[digit + 1 :]
    odds = outcomes(lambda dice: int(roll_pbg(dice, rules, parse_profile(uwp), given)[digit]))
    assert [36 * odds.get(value, 0) for value in range(len(ways))] == ways


@pytest.mark.parametrize(
    ("flags", "uwp", "expected"),
    [
        ({}, "A867945-C", {"green": 1}),
        # With 55.1% of worlds candidates, these make 9.9% amber and 1.7% red.
        *(
            ({}, uwp, {"green": 0.79, "amber": 0.18, "red": 0.03})
            for uwp in ("A8A7945-C", "A867975-C", "A867940-C", "A867949-C")
        ),
        ({"worlds__zones": "all"}, "A867949-C", {"amber": 1}),
        ({"worlds__zones": "none"}, "A867949-C", {"green": 1}),
        *(
            ({"worlds__rules": "t5"}, f"A8679A{law}-C", {zone: 1})
            for law, zone in zip("9ABC", ("green", "amber", "amber", "red"), strict=True)
        ),
    ],
)
def test_travel_zones(flags, uwp, expected):
    rules = rules_with(**flags)
    assert outcomes(lambda dice: roll_zone(dice, rules, parse_profile(uwp))) == pytest.approx(expected)


def test_plausible_worlds():
    given = {"size": 8, "atmosphere": 12, "hydrographics": 3, "population": 1, "government": 1, "law": 1}
    script = {"starport": 2, "tech level": 1}
    raw, mended = (
        roll_main_world(
            ScriptedDice(script), rules_with(worlds__rules="classic", worlds__plausible=on), given
        )
        for on in (False, True)
    )
    assert (str(raw.profile), str(mended.profile)) == ("A8C3111-9", "D8C3111-A")
