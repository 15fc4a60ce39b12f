"""Filling the slots of a job, a rumour or a piece of news with real things.

A text has slots such as `{world}`, `{world.polity}` and, for a capital letter, `{Thing}`. A condition is a
list of tags that the slot's subject must have or, after `!`, must lack.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct, field

from pipeline.dice import Dice
from pipeline.hexes import Position

SLOT = re.compile(r"\{(\w+)(?:\.(\w+))?\}")
# The slots that real things fill, the cheapest first. The later ones are looked at only for a text in use.
STANDING_SLOTS = ("here", "world", "banned", "place")
REAL_SLOTS = (*STANDING_SLOTS, "good", "city", "wilds", "sea", "faction", "abroad")

_ONLY_IF_ASKED = frozenset({"red", "empty"})


class StorySubject(NamedTuple):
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


Candidates = Mapping[str, Sequence[StorySubject]]  # by slot


class Template(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, dict=True):
    text: str
    conditions: dict[str, str] = field(default_factory=dict, name="if")  # by slot
    words: dict[str, list[str]] = {}  # the choices for slots of its own

    @cached_property
    def slots(self) -> set[str]:
        return {*self.conditions, *(slot.lower() for slot, _ in SLOT.findall(self.text))}

    def fits(self, candidates: Candidates, slots: Sequence[str] = REAL_SLOTS) -> bool:
        """Return whether each of these slots that it has can be filled."""
        return all(self._options(candidates, slot) for slot in slots if slot in self.slots)

    def cast(self, dice: Dice, candidates: Candidates) -> dict[str, StorySubject]:
        """Return a subject for each real slot, and each of its own. The template must fit."""
        options = {slot: list(map(StorySubject, words)) for slot, words in self.words.items()}
        options |= {slot: self._options(candidates, slot) for slot in REAL_SLOTS if slot in self.slots}
        return {slot: dice.choose(slot, subjects) for slot, subjects in options.items()}

    def _options(self, candidates: Candidates, slot: str) -> list[StorySubject]:
        return [each for each in candidates[slot] if each.fits(self.conditions.get(slot, ""))]


def told(text: str, cast: Mapping[str, StorySubject], after: str = "") -> str:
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
