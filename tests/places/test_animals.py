"""srd_animals.json holds the figures of the SRD's chapter 13, read by a script from its HTML tables."""

import json
import re
from pathlib import Path

import pytest

from pipeline.dice import Dice
from pipeline.model.animals import Weapon
from pipeline.sky.animals.animal import Described, roll_animal
from pipeline.sky.animals.figures import figures, words
from tests.scripted import ScriptedDice, rules_with

SRD = json.loads(Path(__file__).with_name("srd_animals.json").read_text())
TABLES = rules_with().tables
DIETS = ("herbivore", "omnivore", "carnivore", "scavenger")
MOVES = {"W": "walker", "F": "flyer", "S": "swimmer", "A": "amphibian"}
HABITATS = dict(zip(figures().habitats, SRD["Terrain DM Chart"], strict=True))


def first_number(text):
    return int(re.match(r"\d+", text.replace(",", ""))[0])


def animal(habitat="hills", diet="herbivore", **script):
    return roll_animal(habitat, diet, Described(), ["hide"], ScriptedDice(script, Dice("any")), TABLES)


@pytest.mark.parametrize("habitat", HABITATS)
def test_a_habitat_has_the_srds_modifiers_and_movement(habitat):
    title, subtype, size, *moves = HABITATS[habitat]
    assert habitat.replace("-", " ") in title.lower()
    assert (figures().habitats[habitat].subtype, figures().habitats[habitat].size) == (
        int(subtype),
        int(size),
    )
    table = TABLES[f"animal_movement_{habitat.replace('-', '_')}"]
    assert list(table.rows.values()) == [MOVES[move[0]] + move[1:] for move in moves]
    assert len(words().events[habitat]) >= 3


def test_the_roll_tables_are_the_srds():
    for column, diet in enumerate(DIETS, 1):
        expected = {first_number(row[0]): row[column].lower() for row in SRD["Subtype by Animal Type"]}
        assert TABLES[f"{diet}_subtype"].rows == expected
    weapons = {first_number(roll): text.lower().replace(" and", ",") for roll, text in SRD["Animal Weapons"]}
    assert TABLES["animal_weapons"].rows == weapons
    assert TABLES["animal_armour"].rows == {first_number(roll): int(n) for roll, n in SRD["Animal Armor"]}
    template = {int(roll): text.lower() for roll, text in SRD["2D6 Animal Encounter Table Template"]}
    assert TABLES["animal_encounter"].rows == template


def test_sizes_numbers_speeds_and_reactions_are_the_srds():
    ours = [
        [f"{kg:,}", f"{body}D6" if body else str(size), f"{quick}D6", f"{body}D6" if body else str(size)]
        for size, (kg, body, quick) in enumerate(figures().sizes, 1)
    ]
    assert ours == [row[1:] for row in SRD["Animal Size"]]
    numbers = SRD["Number Appearing by Pack Characteristic Score"]
    assert figures().appearing == [(first_number(pack), dice) for pack, dice in numbers]
    speeds = {
        name.lower(): (int(roll[3:]), int(least))
        for name, roll, least in SRD["Animal Speed Multiplier by Subtype"]
    }
    assert {name: each.speed for name, each in figures().subtypes.items()} == speeds
    for name, attacks, flees in SRD["Animal Reactions by Subtype"]:
        ours = figures().subtypes[name.lower()]
        assert [" ".join(re.findall(r"\d+[-+]", text)) for text in (ours.attacks, ours.flees)] == [
            attacks,
            flees,
        ]


def test_damage_follows_strength_as_in_the_srd():
    # Size 19 or 20 rolls 9D6 for strength, and size 5 rolls 2D6.
    for strength in range(2, 55):
        big = (
            {"animal_movement_deep_ocean": 1, "size": 12}
            if strength > 12
            else {"animal_movement_deep_ocean": 5, "size": 3}
        )
        rolled = animal("deep-ocean", strength=strength, animal_weapons=2, **big)
        (dice,) = [
            dice
            for span, dice in SRD["Damage by Strength"][:-1]
            if int(span.split("-")[0]) <= strength <= int(span.split("-")[1])
        ]
        assert rolled.weapons == (Weapon("hooves", int(dice[0])),)


def test_a_worked_carnivore():
    rolled = animal(
        "plain", "carnivore", animal_movement_plain=4, carnivore_subtype=4, size=7, strength=14, dexterity=7,
        endurance=11, instinct=8, pack=12, animal_weapons=6, animal_armour=8, speed=1, **{"skill ranks": 1},
    )  # fmt: skip
    # Subtype 4 + 4, size 7 + 2, weapons 6 + 8, armour 8 - 7 + 9 - 2, and a chaser's least speed of 2.
    assert (rolled.subtype, rolled.movement, rolled.kg) == ("chaser", "walker", 400)
    assert (rolled.strength, rolled.dexterity, rolled.endurance, rolled.instinct, rolled.pack) == (
        14,
        11,
        11,
        10,
        14,
    )
    assert rolled.weapons == (Weapon("claws", 3), Weapon("stinger", 3))
    assert (rolled.appearing, rolled.armour, rolled.speed_m) == ("4D6", 3, 12)
    assert rolled.skills == {"athletics": 1, "recon": 0, "survival": 0}


def test_a_worked_flying_scavenger_is_tiny_and_has_teeth():
    rolled = animal(
        "hills",
        "scavenger",
        animal_movement_hills=6,
        scavenger_subtype=5,
        size=8,
        animal_weapons=7,
        animal_armour=9,
    )
    # Size 8 - 6, and armour 9 - 7 + 2 + 2 - 2.
    assert (rolled.subtype, rolled.movement, rolled.kg, rolled.strength) == ("intimidator", "flyer", 3, 2)
    assert (rolled.weapons, rolled.armour) == ((Weapon("claws", 1), Weapon("teeth", 1)), 1)


@pytest.mark.parametrize("choice, expected", [(1, (14, 10)), (2, (10, 14))])
def test_a_killer_is_either_strong_or_quick(choice, expected):
    script = {"strong or quick": choice, "animal_movement_hills": 1, "carnivore_subtype": 4}
    rolled = animal(diet="carnivore", size=7, strength=10, dexterity=10, pack=2, **script)
    assert (rolled.strength, rolled.dexterity) == expected
    assert (rolled.pack, rolled.appearing) == (0, "1")
    assert rolled.skills["natural weapons"] >= 1
