import re
from collections import Counter

import pytest
from msgspec.structs import replace

from pipeline.bundled import folder_of
from pipeline.dice import DiceBox
from pipeline.model.system import System
from pipeline.settings import Settings, StarSettings, WorldSettings
from pipeline.sky.bodies.placing import with_bodies
from pipeline.sky.features import roll_bases, roll_pbg, roll_zone
from pipeline.sky.names.styles import FRONTIER, styles
from pipeline.sky.prose.writing import describe, hook
from pipeline.sky.rules import rules_for
from pipeline.sky.stars.rolling import roll_stars
from pipeline.sky.worlds import roll_main_world
from pipeline.trade_codes import trade_codes
from pipeline.uwp import EHEX
from tests import builders
from tests.prose.claims import CLAIMS

pytestmark = pytest.mark.slow

BOX = DiceBox("prose")
RULE_SETS = {"cepheus": "mneme", "classic": "fuzion", "mongoose": "mneme", "t5": "fuzion"}


def roll_systems(worlds, stars, count):
    rules = rules_for(Settings(worlds=WorldSettings(rules=worlds), stars=StarSettings(rules=stars)))
    for number in range(count):
        dice = BOX.dice(worlds, (number, 0))
        profile, _, climate = roll_main_world(dice, rules)
        pbg = roll_pbg(dice, rules, profile, "???")
        system = System(
            place=(number, 0),
            uwp=str(profile),
            pbg=pbg,
            worlds=2 + int(pbg[1], 16) + int(pbg[2], 16),
            climate=climate,
            zone=roll_zone(dice, rules, profile),
            bases=roll_bases(dice, rules, profile),
            trade_codes=trade_codes(profile, worlds),
            stars=roll_stars(dice, rules, profile.atmosphere),
        )
        yield with_bodies(system, dice, rules.tables)


def edited_systems(rolled):
    """What edits and imports allow: any digit beside any other, rare stars, and facts left unknown."""
    rare = [builders.stars(kind) for kind in ("BH", "NS", "PSR", "D", "BD", "nebula", "C5", "W", "B2 Ia")]
    for system in rolled:
        dice = BOX.dice("edits", system.place)
        digits = [EHEX[dice.number("digit", sides) - 1] for sides in (12, 17, 11, 16, 17, 20, 18)]
        port = dice.choose("port", "ABCDEXFY")
        system = replace(system, uwp=f"{port}{''.join(digits[:6])}-{digits[6]}", bodies=(), trade_codes=())
        yield replace(system, stars=(), pbg="???", zone=None)
        yield with_bodies(replace(system, stars=dice.choose("star", rare)), dice, builders.RULES.tables)


def texts(system, reroll=0):
    return tuple(write(system, BOX.dice("prose", system.place, reroll)) for write in (describe, hook))


def sentences(text):
    return re.split(r"(?<=\.) ", text)


@pytest.fixture(scope="module")
def written():
    rolled = {worlds: list(roll_systems(worlds, stars, 1500)) for worlds, stars in RULE_SETS.items()}
    rolled["edited"] = list(edited_systems(rolled["mongoose"][:1000]))
    return {key: [(system, *texts(system)) for system in systems] for key, systems in rolled.items()}


@pytest.fixture(scope="module")
def everything(written):
    return [row for rows in written.values() for row in rows]


def test_texts_are_whole_sentences_of_a_fit_length(everything):
    for _, description, story in everything:
        assert 2 <= len(sentences(description)) <= 4, description
        assert 2 <= len(sentences(story)) <= 3, story
        for sentence in sentences(f"{description} {story}"):
            assert re.fullmatch(r"[A-Z][\w ,;:'/-]+\.", sentence, re.ASCII), sentence
            assert "  " not in sentence


@pytest.mark.parametrize("worlds", RULE_SETS)
def test_no_sentence_is_common(written, worlds):
    rows = [set(sentences(re.sub(r"\d[\d,]*", "0", f"{one} {other}"))) for _, one, other in written[worlds]]
    window = Counter()
    for index, row in enumerate(rows):
        window.update(row)
        if index >= 100:
            window.subtract(rows[index - 100])
        assert max(window[sentence] for sentence in row) <= 10
    # The margin: at one world in forty, eleven in a hundred is a chance of about 1 in 25,000.
    sentence, count = Counter(sentence for row in rows for sentence in row).most_common(1)[0]
    assert count <= len(rows) / 40, sentence


@pytest.mark.parametrize(("words", "holds"), CLAIMS, ids=[words[:30] for words, _ in CLAIMS])
def test_no_text_is_at_odds_with_its_world(everything, words, holds):
    pattern = re.compile(words)
    saying = [
        (system, text) for system, *both in everything if pattern.search(text := " ".join(both).lower())
    ]
    assert saying
    assert not [(system.uwp, text) for system, text in saying if not holds(system)]


def test_descriptions_know_nothing_of_pirates(written):
    told = 0
    for system, _, _ in written["cepheus"][:300]:
        honest = replace(system, bases=tuple(base for base in system.bases if base != "pirate"))
        description, story = texts(replace(honest, bases=(*honest.bases, "pirate")))
        assert description == texts(honest)[0]
        told += "pirate" in story
    assert told > 30


def test_names_and_politics_change_no_text(written):
    for system, *both in written["classic"][:100]:
        assert list(texts(replace(system, name="Tessaly", allegiance="Lc", owner=(0, 0), secret="!"))) == both


def test_no_phrase_holds_a_name_that_a_world_can_roll():
    phrases = " ".join(
        file.read_text("utf-8")
        for file in folder_of("pipeline.sky.prose").iterdir()
        if file.name.endswith(".toml")
    )
    whole_names = [name for shape in styles()[FRONTIER].shapes if len(shape) == 1 for name in shape[0]]
    assert not {name for name in whole_names if name in phrases}


@pytest.mark.parametrize(
    ("population", "multiplier", "words"),
    [
        ("1", "4", "some 40 people"),
        ("5", "7", "some 700,000 people"),
        ("7", "2", "some 20 million people"),
        ("A", "9", "some 90 billion people"),
        ("8", "A", "some 1 billion people"),
        ("4", "?", "tens of thousands of people"),
        ("6", "0", "millions of people"),
        ("2", "?", "hundreds of people"),
    ],
)
def test_head_counts(population, multiplier, words):
    system = builders.system("0101", uwp=f"C867{population}00-7", pbg=f"{multiplier}00")
    said = " ".join(texts(system, reroll)[0] for reroll in range(60)).lower()
    assert set(
        re.findall(r"(?:some \d[\w, ]*?|(?:(?:tens|hundreds|\w+ions|thousands) of ?)+?) people", said)
    ) == {words}


def test_a_black_hole_is_always_mentioned():
    system = builders.system("0101", stars=("BH",))
    assert all("black hole" in texts(system, reroll)[0] for reroll in range(30))


def test_an_incomplete_profile_is_refused():
    with pytest.raises(ValueError, match="incomplete profile"):
        texts(builders.system("0101", uwp="C86????-7"))
