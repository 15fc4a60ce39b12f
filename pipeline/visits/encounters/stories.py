"""Filling the slots of a job, a rumour or a piece of news with real things.

A text has slots such as `{world}`, `{world.polity}` and, for a capital letter, `{Thing}`. A condition is a
list of tags that the slot's subject must have or, after `!`, must lack.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct, field

from pipeline.dice import Dice
from pipeline.hexes import Position

SLOT = re.compile(r"\{(\w+)(?:\.(\w+))?\}")
_ONLY_IF_ASKED = frozenset({"red", "empty"})


class Subject(NamedTuple):
    """A world, place, town, good, person or anything else that can fill a slot."""

    name: str
    tags: frozenset[str] = frozenset()
    introduction: str = ""  # its first mention, if that is more than its name
    parts: Mapping[str, str] = {}  # what follows a dot in a slot
    address: str | None = None
    tells_of: tuple[Position, ...] = ()  # the worlds that the players must know, to be told of it
    jumps: int = 1

    def fits(self, condition: str) -> bool:
        wanted = condition.split()
        if not self.tags.isdisjoint(_ONLY_IF_ASKED.difference(wanted)):
            return False
        return all(tag[1:] not in self.tags if tag[0] == "!" else tag in self.tags for tag in wanted)


Candidates = Mapping[str, Sequence[Subject]]  # by slot


class Template(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    text: str
    conditions: dict[str, str] = field(default_factory=dict, name="if")  # by slot
    words: dict[str, list[str]] = {}  # the choices for slots of its own

    @property
    def slots(self) -> list[str]:
        return list(dict.fromkeys([*self.conditions, *(slot.lower() for slot, _ in SLOT.findall(self.text))]))

    def options(self, candidates: Candidates) -> Iterator[tuple[str, list[Subject]]]:
        """Yield each of its slots that `candidates` has, with the subjects that fit it."""
        for slot in self.slots:
            if slot in candidates:
                yield slot, [each for each in candidates[slot] if each.fits(self.conditions.get(slot, ""))]

    def fits(self, candidates: Candidates) -> bool:
        return all(subjects for _, subjects in self.options(candidates))

    def cast(self, dice: Dice, candidates: Candidates) -> dict[str, Subject]:
        """Return a subject for each slot. The template must fit."""
        own = {slot: Subject(dice.choose(slot, words)) for slot, words in self.words.items()}
        return own | {slot: dice.choose(slot, subjects) for slot, subjects in self.options(candidates)}


def told(text: str, cast: Mapping[str, Subject], after: str = "") -> str:
    """Return the text with its slots filled. Subjects that the text `after` has named are not introduced."""
    known = {slot.lower() for slot, part in SLOT.findall(after) if not part}

    def filled(match: re.Match[str]) -> str:
        slot, part = match[1].lower(), match[2]
        subject = cast[slot]
        if part:
            words = subject.parts[part]
        else:
            words = subject.name if slot in known else subject.introduction or subject.name
            known.add(slot)
        return words[:1].upper() + words[1:] if match[1] != slot else words

    return SLOT.sub(filled, text)


def with_the(name: str) -> str:
    """Return a name such as `Lantern Compact` or `The Teeth` as it stands inside a sentence."""
    return f"the {name.removeprefix('The ').removeprefix('the ')}"
