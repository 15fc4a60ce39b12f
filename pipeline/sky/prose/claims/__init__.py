"""What a description asserts, as data that later facts must agree with.

Claims are read from the text itself, because a frozen description has nothing else. Each TOML file in this
folder gives claims for phrases, by topic. One phrase may have claims in several files.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from pipeline.bundled import bundled, folder_of
from pipeline.sky.prose.phrasebook import PHRASE_FILES, REQUIRES, topics_in

Claims = dict[str, str | int]  # a claim that is simply true has the value True

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_CHOICE = re.compile(r"\{([^{}]*\|[^{}]*)\}")
_HEAD_COUNT = re.compile(
    r"(some [\d,]+( \w+ion)?|uncounted trillions of|(tens|hundreds|thousands|\w+ions) of( \w+s of)?) people"
)
_NUMBERS = {
    "two": 2, "twice": 2, "three": 3, "three times": 3, "four": 4, "five": 5, "six": 6, "seven": 7,
    "fifteen": 15, "eighteen": 18, "twenty": 20, "forty": 40, "sixty": 60, "ninety": 90,
    "600": 600, "900": 900, "1,200": 1200,
}  # fmt: skip


class Sentence(NamedTuple):
    text: str
    topic: str | None  # None for a sentence that is not one of ours
    claims: Claims


def sentences_of(description: str | None) -> list[Sentence]:
    """Return each sentence of a description, with its topic and its claims."""
    texts = _SENTENCE_END.split(description.strip()) if description else []
    return [Sentence(text, *_known().get(_as_key(text), (None, {}))) for text in texts]


def _as_key(sentence: str) -> str:
    """Return a sentence in lower case, with any head count turned back into its slot."""
    text = sentence.lower()
    return _HEAD_COUNT.sub("{people}", text) if " people" in text else text  # the search is slow


def claims_of(description: str | None, topic: str | None = None) -> Claims:
    """Return what a description asserts, or asserts on one topic. A referee's own sentences give nothing."""
    return {
        name: value
        for sentence in sentences_of(description)
        if topic in (None, sentence.topic)
        for name, value in sentence.claims.items()
    }


def phrases() -> Iterator[tuple[str, str]]:
    """Yield the topic and the text of every phrase that a description can have."""
    for filename in PHRASE_FILES:
        for topic, groups in topics_in(filename).items():
            for condition, text in groups.items():
                if condition != REQUIRES:
                    yield from ((topic, phrase) for phrase in text.strip().split("\n"))


def entries() -> Iterator[tuple[str, str, Claims]]:
    """Yield the topic, the phrase's opening and the claims of every entry in this folder."""
    for filename in sorted(each.name for each in folder_of(__name__).glob("*.toml")):
        for topic, openings in bundled(__name__, filename).items():
            yield from ((topic, opening, claims) for opening, claims in openings.items())


@cache
def _known() -> dict[str, tuple[str, Claims]]:
    """Return the topic and claims of every sentence that the phrases can give, in lower case."""
    openings: dict[str, list[tuple[str, Claims]]] = {}
    for topic, opening, claims in entries():
        openings.setdefault(topic, []).append((opening, claims))
    known = {}
    for topic, phrase in phrases():
        matching = [claims for opening, claims in openings.get(topic, ()) if phrase.startswith(opening)]
        pieces = _CHOICE.split(phrase.lower())
        for chosen in product(*(choice.split("|") for choice in pieces[1::2])):
            values = {f"${number}": _NUMBERS.get(word, word) for number, word in enumerate(chosen, 1)}
            text = "".join(fixed + word for fixed, word in zip(pieces[::2], (*chosen, ""), strict=True))
            filled = {
                name: values.get(str(value), value) for each in matching for name, value in each.items()
            }
            known[text] = topic, filled
    return known
