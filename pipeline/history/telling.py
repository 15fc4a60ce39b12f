"""Putting history into words. No date or transfer depends on a word, so the phrases are free to improve."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from hashlib import blake2b
from typing import Any, NamedTuple

from msgspec import Struct

from pipeline.bundled import bundled
from pipeline.hexes import Position
from pipeline.history.agreement import agreeing
from pipeline.history.setting import Setting
from pipeline.model.history import Event, Transfer
from pipeline.model.system import NON_ALIGNED
from pipeline.sky.names import screen
from pipeline.sky.names.styles import FRONTIER, coin, styles, with_the, words
from pipeline.wording import joined_with_and

PHRASE_FILES = ("world_phrases.toml", "state_phrases.toml", "present_phrases.toml")
_TRUTH = " // "  # in a phrase, it stands between the public account and the truth
_MARKED = re.compile(r"\{([^{}]*)\}|\[(?:(\w+):)?([\w/]+)\]")  # {a slot}, [a verb] or [other:a verb]
_ID_BYTES = 6
_MOST_LISTED = 4
_COUNTS = words("one two three four five six seven eight nine ten eleven twelve")


class State(Struct, frozen=True, kw_only=True, eq=False):
    """A polity of today, or one that has fallen."""

    id: str
    code: str
    name: str


# What a slot of a phrase is filled with: words, a world, a list of worlds, or a state.
Slot = str | Position | list[Position] | State


class Told(NamedTuple):
    """An event, with all that a history must hold beside it."""

    event: Event
    causes: tuple["Told", ...]
    states: tuple[State, ...]

    @property
    def years_ago(self) -> int:
        return self.event.years_ago


class Words(NamedTuple):
    text: str
    truth: str | None
    worlds: list[Position]  # those that `text` names


@cache
def phrases() -> dict[str, list[str]]:
    """Return the phrases of each topic, such as `settlement.refugees`."""
    return {
        f"{group}.{topic}": text.strip().split("\n")
        for filename in PHRASE_FILES
        for group, topics in bundled(__package__, filename).items()
        for topic, text in topics.items()
    }


@cache
def data(filename: str) -> dict[str, Any]:
    return bundled(__package__, filename)


@cache
def word_list(name: str) -> list[str]:
    return words(data("words.toml")[name])


def counted(count: int, noun: str) -> str:
    """Return such words as `one cruiser` or `1,200 cruisers`."""
    number = _COUNTS[count - 1] if 0 < count <= len(_COUNTS) else f"{count:,}"
    return f"{number} {noun}{'' if count == 1 else 's'}"


class Teller:
    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self._key = setting.box.key("history wording", (0, 0), 0)
        self._first_turn = self.number("turn") % 2**32

    def tell(
        self,
        key: object,
        years_ago: int,
        kind: str,
        topic: str | list[str],
        slots: Mapping[str, Slot],
        causes: Iterable[Told | None] = (),
        transfers: Iterable[tuple[Position, State | None]] = (),
        turn: int | None = None,
    ) -> Told:
        """Return an event. `key` tells it from all others of its kind, and the slot `world` is its scene.

        A cause that is not earlier is dropped, since the referee's dates can put it anywhere.
        """
        digest = blake2b(f"{self._key}{kind}|{key}|{years_ago}".encode()).digest()
        said = self._worded(int.from_bytes(digest[_ID_BYTES:]), topic, slots, turn)
        scene = slots.get("world")
        earlier = tuple(cause for cause in causes if cause and cause.years_ago > years_ago)
        states = tuple(slot for slot in slots.values() if isinstance(slot, State))
        event = Event(
            id=f"{kind}-{digest[:_ID_BYTES].hex()}",
            years_ago=years_ago,
            kind=kind,
            text=said.text,
            worlds=tuple(dict.fromkeys([scene, *said.worlds] if isinstance(scene, tuple) else said.worlds)),
            polities=tuple(dict.fromkeys(state.code for state in states)),
            causes=tuple(cause.event.id for cause in earlier),
            transfers=tuple(
                Transfer(position, holder.code if holder else NON_ALIGNED)
                for position, holder in sorted(transfers, key=lambda transfer: transfer[0])
            ),
            secret=said.truth,
        )
        return Told(event, earlier, states)

    def say(
        self, key: object, topic: str | list[str], slots: Mapping[str, Slot], turn: int | None = None
    ) -> Words:
        """Return one of the topic's phrases, the same each time for one key."""
        return self._worded(self.number(key), topic, slots, turn)

    def turn_at(self, cell: tuple[int, int], across: int = 3) -> int:
        """Return a turn that differs for all the cells of any block that is `across` cells wide.

        Neighbours that take their turns from it are told in different phrases, while the phrases last.
        """
        return self._first_turn + cell[0] + across * cell[1]

    def number(self, key: object) -> int:
        """Return a long number for choosing words, the same each time for one key."""
        return int.from_bytes(blake2b(f"{self._key}{key}".encode()).digest())

    def person(self, key: object, home: Position, family: object = None) -> str:
        """Return a name in the style of a world. All who have one `family` share a surname."""
        given = word_list("given")
        return f"{given[self.number(key) % len(given)]} {self.surname(family or key, home)}"

    def surname(self, key: object, home: Position) -> str:
        style, number = self._setting.provinces.native(home), self.number(f"surname {key}")
        for tried in range(0 if style is styles()[FRONTIER] else 3):
            name = coin(style, number >> 64 * (tried + 1))
            if name.isalpha() and len(name) <= 9 and screen.is_sayable(name) and screen.is_decent(name):
                return name
        return word_list("surname")[number % len(word_list("surname"))]

    def _worded(
        self, number: int, topic: str | list[str], slots: Mapping[str, Slot], turn: int | None
    ) -> Words:
        """Return a phrase with its braces filled. Different turns give different phrases while they last."""
        named: list[Position] = []
        states: list[State] = []  # those named so far

        def choose(options: Sequence[str]) -> str:
            nonlocal number
            number, index = divmod(number, len(options))
            return options[index]

        def resolve(marked: re.Match[str]) -> str:
            text, subject, word = marked.groups()
            if word:
                state = slots[subject] if subject else states[-1]
                assert isinstance(state, State)
                return agreeing(word, state.name)
            if "|" in text:
                return choose(text.split("|"))
            name = text.lower()
            if name in slots:
                filled = self._spelt(slot := slots[name], named)
                if isinstance(slot, State):
                    states.append(slot)
            elif name == "person":
                home = slots.get("world")
                filled = self.person(number % 2**64, home if isinstance(home, tuple) else (0, 0))
            else:
                filled = choose(word_list(name))
            return filled if text == name else filled[:1].upper() + filled[1:]

        options = phrases()[topic] if isinstance(topic, str) else topic
        phrase = choose(options) if turn is None else options[turn % len(options)]
        public, _, truth = phrase.partition(_TRUTH)
        is_true_account = choose(("yes", "no")) == "yes" and not truth.startswith("!")
        text = _MARKED.sub(resolve, public)
        in_public = named.copy()
        # Half of the accounts that could hide something do. A truth marked with ! is always there.
        return Words(
            text,
            _MARKED.sub(resolve, truth.lstrip("!")) if truth and not is_true_account else None,
            in_public,
        )

    def _spelt(self, slot: Slot, named: list[Position]) -> str:
        if isinstance(slot, str):
            return slot
        if isinstance(slot, State):
            return with_the(slot.name)
        if isinstance(slot, tuple):
            named.append(slot)
            return self._setting.names[slot]
        ranked = sorted(slot, key=lambda each: (-self._setting.profile(each).population, each))
        shown = ranked if len(ranked) <= _MOST_LISTED else ranked[: _MOST_LISTED - 1]
        named += shown
        rest = [counted(len(ranked) - len(shown), "other system")] if len(shown) < len(ranked) else []
        return joined_with_and([self._setting.names[each] for each in shown] + rest)
