"""Putting history into words. No date or transfer depends on a word, so the phrases are free to improve."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from hashlib import blake2b
from itertools import starmap
from typing import Any, NamedTuple

from msgspec import Struct

from pipeline.bundled import bundled
from pipeline.hexes import Position
from pipeline.history.agreement import agreeing
from pipeline.history.inputs import HistoryInputs
from pipeline.history.phrase_marks import Agreeing, Piece, parsed
from pipeline.model.history import Event, Transfer
from pipeline.model.system import NON_ALIGNED
from pipeline.sky.names import screen
from pipeline.sky.names.styles import FRONTIER, coin, styles, words
from pipeline.wording import joined_with_and, with_the

PHRASE_FILES = ("world_phrases.toml", "state_phrases.toml", "present_phrases.toml")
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


class Wording(NamedTuple):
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


def counted_in_words(count: int, noun: str) -> str:
    """Return such words as `one cruiser` or `1,200 cruisers`."""
    number = _COUNTS[count - 1] if 0 < count <= len(_COUNTS) else f"{count:,}"
    return f"{number} {noun}{'' if count == 1 else 's'}"


class Teller:
    def __init__(self, inputs: HistoryInputs) -> None:
        self._inputs = inputs
        self._key = inputs.box.key("history wording", (0, 0), 0)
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
        earlier = tuple([cause for cause in causes if cause and cause.event.years_ago > years_ago])
        states = tuple([slot for slot in slots.values() if isinstance(slot, State)])
        moves = sorted([(position, holder.code if holder else NON_ALIGNED) for position, holder in transfers])
        event = Event(
            id=f"{kind}-{digest[:_ID_BYTES].hex()}",
            years_ago=years_ago,
            kind=kind,
            text=said.text,
            worlds=tuple(dict.fromkeys([scene, *said.worlds] if isinstance(scene, tuple) else said.worlds)),
            polities=tuple({state.code: None for state in states}),
            causes=tuple([cause.event.id for cause in earlier]),
            transfers=tuple(starmap(Transfer, moves)),
            secret=said.truth,
        )
        return Told(event, earlier, states)

    def say(
        self, key: object, topic: str | list[str], slots: Mapping[str, Slot], turn: int | None = None
    ) -> Wording:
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
        number, index = divmod(self.number(f"person {key}"), len(given))
        return f"{given[index]} {self._surname(self.number(family) if family else number, home)}"

    def _surname(self, number: int, home: Position) -> str:
        style = self._inputs.provinces.native(home)
        for tried in range(0 if style is styles()[FRONTIER] else 3):
            name = coin(style, (number >> 64 * (tried + 1)) % 2**64)
            if len(name) <= 9 and name.isalpha() and screen.is_sayable(name) and screen.is_decent(name):
                return name
        return word_list("surname")[number % len(word_list("surname"))]

    def _worded(
        self, number: int, topic: str | list[str], slots: Mapping[str, Slot], turn: int | None
    ) -> Wording:
        """Return a phrase with its marks filled. Different turns give different phrases while they last."""
        options = phrases()[topic] if isinstance(topic, str) else topic
        number, index = divmod(number, len(options))
        number, hides_truth = divmod(number, 2)
        phrase = parsed(options[index if turn is None else turn % len(options)])
        named: list[Position] = []
        text = self._filled(phrase.public, number, slots, named)
        # Half of the accounts that could hide something do.
        if phrase.truth and (hides_truth or phrase.always_hides):
            return Wording(text, self._filled(phrase.truth, number >> 128, slots, []), named)
        return Wording(text, None, named)

    def _filled(
        self, pieces: Sequence[Piece], number: int, slots: Mapping[str, Slot], named: list[Position]
    ) -> str:
        """Return the pieces as words, and add the worlds that they name to `named`."""
        text = ""
        for piece in pieces:
            if isinstance(piece, str):
                text += piece
            elif isinstance(piece, Agreeing):
                state = slots[piece.subject]
                assert isinstance(state, State)
                text += agreeing(piece.word, state.name)
            else:
                if piece.name in slots:
                    words = self._spelt(slots[piece.name], named)
                elif piece.name == "person":
                    home = slots.get("world")
                    words = self.person(number, home if isinstance(home, tuple) else (0, 0))
                else:
                    options = piece.options or word_list(piece.name)
                    number, index = divmod(number, len(options))
                    words = options[index]
                text += words[:1].upper() + words[1:] if piece.is_capitalised else words
        return text

    def _spelt(self, slot: Slot, named: list[Position]) -> str:
        if isinstance(slot, str):
            return slot
        if isinstance(slot, State):
            return with_the(slot.name)
        if isinstance(slot, tuple):
            named.append(slot)
            return self._inputs.names[slot]
        ranked = sorted(slot, key=lambda each: (-self._inputs.profile(each).population, each))
        shown = ranked if len(ranked) <= _MOST_LISTED else ranked[: _MOST_LISTED - 1]
        named += shown
        rest = (
            [counted_in_words(len(ranked) - len(shown), "other system")] if len(shown) < len(ranked) else []
        )
        return joined_with_and([self._inputs.names[each] for each in shown] + rest)
