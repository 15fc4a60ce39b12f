import json
from itertools import product
from statistics import median

import pytest
from msgspec import to_builtins

from exporters.formats import files_of
from exporters.options import Options
from pipeline.bundled import bundled
from pipeline.dice import DiceBox
from pipeline.model.hosts import stable_inside, stable_outside
from pipeline.sky.entries import StarEdit
from pipeline.tables import build_tables, definitions
from sectorsmith import roll_sector
from tests.bodies.checker import faults, p_type, s_type
from tests.bodies.made_up import RARE_SKIES, SUN, faults_of, finished

KNOWN_TABLES = definitions(bundled("pipeline.sky.bodies", "tables.toml"))


@pytest.mark.parametrize("rules", ["mneme", "fuzion"])
@pytest.mark.slow
def test_the_json_of_twenty_seeds_has_no_misplaced_body(rules, tmp_path):
    campaign = tmp_path / "campaign.toml"
    campaign.write_text('[politics]\nlevel = "none"\n[[sector]]\nat = [0, 0]\nsubsectors = "F"\n')
    systems = []
    for seed in range(1, 21):
        files = dict(files_of("json", roll_sector(seed, campaign=campaign, stars=rules), Options()))
        systems += json.loads(files["sector_0_0.json"])["systems"]
    assert [(system["name"], fault) for system in systems for fault in faults(system)] == []
    bodies = [body for system in systems for body in system["bodies"]]
    assert {len(body["around"]) for body in bodies} >= {1, 2}
    assert any(body["moon_of"] for body in bodies)


@pytest.mark.parametrize(
    ("mu", "e", "inside", "outside"),
    [
        (0.5, 0, 0.274, 2.3875),
        (0.5, 0.5, 0.11775, 3.603125),
        (0.3, 0.3, 0.221594, 3.361141),
        (0.1, 0, 0.426, 1.9611),
    ],
)
def test_the_fits_give_the_published_factors(mu, e, inside, outside):
    assert (s_type(mu, e), p_type(mu, e)) == pytest.approx((inside, outside))
    if not e:
        assert (stable_inside(mu), stable_outside(mu)) == pytest.approx((inside, outside))


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"au": 25.0}, "unstable"),
        ({"zone": "outer"}, "zone"),
        ({"main": False}, "counts"),
        ({"mass": 1e5}, "too close"),
    ],
)
def test_the_checker_finds_a_planted_fault(change, fault):
    system = to_builtins(finished(stars=RARE_SKIES["wide pair"], worlds=14))
    next(body for body in system["bodies"] if body["main"]).update(change)
    assert any(fault in found for found in faults(system))


@pytest.mark.parametrize("sky", RARE_SKIES)
def test_rare_skies_hold_any_world(sky):
    for seed, uwp in enumerate(["A867949-C", "X000000-0", "C140420-8", "EFB5000-0", "D503312-9"] * 2):
        assert faults_of(finished(seed, stars=RARE_SKIES[sky], uwp=uwp, pbg="123", worlds=14)) == []


def test_random_families_of_stars_hold_any_number_of_bodies():
    types = ["O5 V", "A0 V", "G2 V", "K5 V", "M2 V", "M9 V", "K0 III", "M3 Ia", "D", "BD", "BH", "NS"]
    for seed in range(50):
        dice = DiceBox(str(seed)).dice("test", (0, 0))
        stars = [StarEdit(dice.choose("type", types))]
        for count in range(1, 26 if seed == 0 else dice.number("stars", 6)):
            au = round(10 ** dice.between("distance", -3, 5), 4)
            stars.append(StarEdit(dice.choose("type", types), chr(64 + dice.number("host", count)), au))
        belts, giants = dice.number("belts", 16) - 1, dice.number("giants", 16) - 1
        worlds = 60 if seed % 10 == 1 else belts + giants + dice.number("others", 12)
        assert faults_of(finished(seed, stars=stars, pbg=f"1{belts:X}{giants:X}", worlds=worlds)) == [], seed


def test_sixty_bodies_stay_well_short_of_the_next_star():
    parsec_au = 206_265
    outermost = [finished(seed, pbg="155", worlds=60).bodies[-1].au for seed in range(5)]
    assert max(outermost) < parsec_au / 2


@pytest.mark.parametrize("name", KNOWN_TABLES)
def test_any_result_that_a_house_rule_may_give_is_safe(name):
    definition = KNOWN_TABLES[name]
    count = int(definition.dice[0])
    for result, sky in product(
        definition.numbers or set(definition.rows.values()), ["close pair", "white dwarf"]
    ):
        tables = build_tables(KNOWN_TABLES, {name: {f"{count}+": result}})
        for uwp in ("A867949-C", "X200000-0"):
            assert (
                faults_of(finished(tables=tables, stars=RARE_SKIES[sky], uwp=uwp, pbg="134", worlds=16)) == []
            )


def test_a_house_rule_moves_the_bodies():
    tables = build_tables(
        KNOWN_TABLES, {"main_world_place": {"2-12": "moon"}, "belt_zone": {"2-12": "infernal"}}
    )
    system = finished(tables=tables, pbg="511", worlds=3)
    belt, giant, main = system.bodies
    assert (belt.zone, main.moon_of, main.locked, system.travel.masked_by) == (
        "infernal",
        giant.id,
        True,
        giant.id,
    )
    assert system.travel.to_world.km == pytest.approx(100 * giant.diameter_km - main.moon_orbit_km, rel=1e-3)


@pytest.mark.parametrize(
    ("companion_au", "around", "zone"),
    [
        (0.1, ("A", "B"), "habitable"),
        (20, ("A",), "habitable"),
        (2.5, ("A",), "hot"),
        (1, ("A", "B"), "cold"),
    ],
)
def test_a_breathable_world_takes_the_best_zone_that_is_stable(companion_au, around, zone):
    twin = StarEdit("G2 V", au=companion_au, mass=1.0, luminosity=1.0)
    mains = [finished(seed, stars=[SUN, twin]).main_body for seed in range(5)]
    assert {(main.around, main.zone) for main in mains} == {(around, zone)}


def test_a_breathable_world_circles_the_companion_if_only_that_has_room():
    main = finished(stars=["F0 V", StarEdit("M5 V", au=4)]).main_body
    assert (main.around, main.zone) == (("B",), "habitable")


def test_a_size_0_main_world_is_a_belt_besides_those_of_the_pbg():
    system = finished(uwp="B000745-A", pbg="520", worlds=5)
    assert [body.main for body in system.bodies if body.kind == "belt"].count(False) == 2
    assert (system.main_body.kind, system.travel.jump_limit_km) == ("belt", 80_000)


@pytest.mark.parametrize(("size", "gravity"), [("1", 0.05), ("5", 0.45), ("8", 1.0), ("A", 1.4)])
def test_a_main_world_has_the_gravity_that_cepheus_lists(size, gravity):
    assert finished(uwp=f"B{size}00745-A").main_body.gravity_g == gravity


@pytest.mark.parametrize(
    ("climate", "coldest", "hottest"),
    [("frozen", -110, -51), ("cold", -51, 0), ("temperate", 0, 30), ("hot", 31, 80), ("boiling", 81, 180)],
)
def test_the_temperature_fits_mongooses_climate(climate, coldest, hottest):
    for seed, uwp in product(range(4), ["B867745-A", "B430745-A", "B200745-A", "B9B2745-A"]):
        assert coldest <= finished(seed, uwp=uwp, climate=climate).main_body.temperature_k - 273 <= hottest


def test_seas_are_liquid_ice_caps_are_frozen_and_corrosive_air_is_hot():
    def kelvins(uwp):
        return [finished(seed, uwp=uwp).main_body.temperature_k for seed in range(12)]

    assert all(273 < kelvin < 320 for kelvin in kelvins("B867745-A") + kelvins("B535745-A"))
    assert max(kelvins("B413745-A")) < 230
    assert median(kelvins("B8B0745-A")) > 373
