from collections import Counter

import pytest

from pipeline.sky.prose.claims import claims_of, entries, phrases, sentences_of
from sectorsmith import roll_sector

# Every phrase of these topics has an entry, even one that asserts nothing.
COMPLETE_TOPICS = ("ground", "air", "people", "empty", "trace")


def test_every_phrase_about_ground_air_or_people_has_claims_or_is_marked_as_making_none():
    openings = [(topic, opening) for topic, opening, _ in entries()]
    missing = [
        phrase
        for topic, phrase in phrases()
        if topic in COMPLETE_TOPICS and not any(topic == t and phrase.startswith(o) for t, o in openings)
    ]
    assert missing == []


def test_each_entry_is_the_opening_of_exactly_one_phrase():
    every = list(phrases())
    counts = {
        (t, o): sum(t == topic and text.startswith(o) for topic, text in every) for t, o, _ in entries()
    }
    assert {entry: count for entry, count in counts.items() if count != 1} == {}


def test_every_rolled_sentence_is_recognised():
    worlds = roll_sector(7).systems
    topics = Counter(sentence.topic for world in worlds for sentence in sentences_of(world.description))
    assert topics["ground"] > 200
    assert None not in topics


@pytest.mark.parametrize(
    "people",
    [
        "Some 40,000",
        "Some 3 million",
        "Tens of thousands of",
        "Hundreds of",
        "Millions of",
        "Uncounted trillions of",
    ],
)
def test_a_head_count_is_read_however_it_is_written(people):
    text = f"{people} people live here, half of them in the capital and the rest resenting it."
    assert claims_of(text) == {"capital_percent": 50}


def test_choices_become_values_and_a_referees_sentences_assert_nothing():
    text = (
        "Nine, Dr. Ash says. Five continents share the globe, parted by narrow and stormy straits.\n"
        "A brown haze hangs over the lowlands and turns filters the same colour."
    )
    assert claims_of(text) == {"layout": "continents", "continents": 5, "haze_colour": "brown"}
    assert claims_of(text, "air") == {"haze_colour": "brown"}
    assert claims_of(None) == {}
