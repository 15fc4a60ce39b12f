"""Phrases with conditions on facts: loading them, checking them, and finding those that are true."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, lru_cache

from pipeline.bundled import bundled
from pipeline.errors import not_one_of
from pipeline.sky.prose.facts import DIGIT_FACTS, WORD_FACTS, Value
from pipeline.uwp import digit_set

# The files of a description's sentences.
PHRASE_FILES = ("ground.toml", "air.toml", "people.toml", "heavens.toml", "society.toml", "livelihood.toml")
_ALWAYS = "always"  # the condition that every world meets
REQUIRES = "requires"  # a condition on a whole topic
_DIGITS = re.compile(r"[0-9A-HJ-NP-Z](-[0-9A-HJ-NP-Z])?")
_SLOT = re.compile(r"\{(\w+)\}")
_INNERMOST = re.compile(r"\{([^{}]*)\}")


@cache
def topics_in(filename: str) -> Mapping[str, Mapping[str, str]]:
    """Return the phrases of one file of this folder, by topic and then by condition."""
    return bundled(__package__, filename)


class Phrasebook:
    """Topics of phrases, each under a condition such as `atm 4-9; seas water icy`.

    Each group of phrases has one bit, so a few ANDs find every group that a world's facts allow.
    Raises ValueError for a condition or a slot that means nothing.
    """

    def __init__(
        self,
        topics: Mapping[str, Mapping[str, str]],
        slots: Collection[str],
        word_facts: Mapping[str, Sequence[str]] = WORD_FACTS,
    ) -> None:
        self._word_facts = word_facts  # besides the digits of the UWP, each with the values that it can have
        self.topics: dict[str, dict[int, list[str]]] = {}  # each group's phrases, by its bit
        self._bits: dict[str, int] = {}  # by topic, those of all its groups
        self._asking: dict[str, int] = {}  # by fact, the groups with a condition on it
        self._accepting: dict[str, dict[Value, int]] = {}  # and of those, the ones that each value meets
        bit = 1
        for topic, groups in topics.items():
            self.topics[topic] = {}
            for condition, text in groups.items():
                if condition == REQUIRES:
                    continue
                try:
                    self._index(f"{groups.get(REQUIRES, _ALWAYS)};{condition}", bit)
                    _check_slots(text, slots)
                except ValueError as error:
                    raise ValueError(f"{topic}, '{condition}': {error}") from None
                self.topics[topic][bit] = text.strip().split("\n")
                bit <<= 1
            self._bits[topic] = sum(self.topics[topic])
        # For each fact, the groups that each value rules out, and those that any other value does.
        self._refusing = [
            (fact, {value: asking ^ met for value, met in self._accepting[fact].items()}, asking)
            for fact, asking in self._asking.items()
        ]
        self._gathered = lru_cache(maxsize=2048)(self._gather)

    def _index(self, condition: str, bit: int) -> None:
        wanted: dict[str, frozenset[Value]] = {}
        for clause in condition.split(";"):
            fact, _, text = clause.strip().partition(" ")
            if fact != _ALWAYS:
                values = _values(fact, text, self._word_facts)
                wanted[fact] = wanted.get(fact, values) & values
        for fact, values in wanted.items():
            if not values:
                raise ValueError(f"no value of {fact} meets this.")
            self._asking[fact] = self._asking.get(fact, 0) | bit
            accepting = self._accepting.setdefault(fact, {})
            for value in values:
                accepting[value] = accepting.get(value, 0) | bit

    @property
    def facts_used(self) -> set[str]:
        return set(self._asking)

    def ruled_out(self, facts: Mapping[str, Value]) -> int:
        """The groups whose conditions these facts do not meet."""
        groups = 0
        for fact, refusing, asking in self._refusing:
            groups |= refusing.get(facts[fact], asking)
        return groups

    def phrases(self, topic: str, ruled_out: int) -> Sequence[str]:
        return self._gathered(topic, ruled_out & self._bits[topic])

    def _gather(self, topic: str, ruled_out: int) -> Sequence[str]:
        found = []
        for bit, phrases in self.topics[topic].items():
            if not bit & ruled_out:
                found += phrases
        return found


def _values(fact: str, text: str, word_facts: Mapping[str, Sequence[str]]) -> frozenset[Value]:
    if fact not in DIGIT_FACTS and fact not in word_facts:
        raise ValueError(not_one_of(fact, [*DIGIT_FACTS, *word_facts], "a fact"))
    for word in text.split():
        if fact in word_facts and word not in word_facts[fact]:
            raise ValueError(not_one_of(word, word_facts[fact], f"a value of {fact}"))
        if fact in DIGIT_FACTS and not _DIGITS.fullmatch(word):
            raise ValueError(f'"{word}" is not a digit or a range such as 4-9.')
    return digit_set(text) if fact in DIGIT_FACTS else frozenset(text.split())


def _check_slots(text: str, slots: Collection[str]) -> None:
    if text.count("{") != text.count("}"):
        raise ValueError("has a brace without its pair.")
    for slot in _SLOT.findall(text):
        if slot.lower() not in slots:
            raise ValueError(not_one_of(slot, slots, "a slot"))


def fill(phrase: str, resolve: Callable[[str], str]) -> str:
    """The phrase with the text of each pair of braces resolved, from the inside out."""
    while "{" in phrase:
        pieces = _INNERMOST.split(phrase)
        pieces[1::2] = map(resolve, pieces[1::2])
        phrase = "".join(pieces)
    return phrase
