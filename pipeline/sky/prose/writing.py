"""A world's description, which players may read, and its hook, which is the referee's."""

from collections.abc import Sequence
from functools import cache

from pipeline.bundled import bundled
from pipeline.dice import Dice
from pipeline.model.system import PIRATE_BASE, System
from pipeline.sky.prose.facts import facts_of
from pipeline.sky.prose.phrasebook import PHRASE_FILES, Phrasebook, fill, topics_in
from pipeline.uwp import digit_value

_DRAW_SIDES = 2**384  # one roll holds every choice in a text, since each roll costs a hash
MOST_SENTENCES = 4
_SECRET_FACTS = {PIRATE_BASE}
_POWERS = ("", " thousand", " million", " billion", " trillion")


def describe(system: System, dice: Dice) -> str:
    """Two to four sentences, true to the facts that are known. The profile must be complete."""
    writer = _Writer(_descriptions(), system, dice.number("description", _DRAW_SIDES))
    # Whatever is rare about a system comes first, in place of the outline's last topic if need be.
    sentences = [writer.say(topic) for topic in ("marvel", *writer.say("outline").split())]
    return " ".join([sentence for sentence in sentences if sentence][:MOST_SENTENCES])


def sentence_on(topic: str, system: System, dice: Dice) -> str:
    """Return one true sentence on a topic of descriptions, or nothing if there is none."""
    return _Writer(_descriptions(), system, dice.number(topic, _DRAW_SIDES)).say(topic)


def hook(system: System, dice: Dice) -> str:
    """A situation to run, and the truth behind it. The profile must be complete."""
    writer = _Writer(_hooks(), system, dice.number("hook", _DRAW_SIDES))
    return next(filter(None, map(writer.say, writer.say("outline").split())))


class _Writer:
    def __init__(self, book: Phrasebook, system: System, number: int) -> None:
        if (profile := system.profile) is None:
            raise ValueError(
                f"{system.address}: nothing can be written of the incomplete profile {system.uwp}"
            )
        self._book = book
        self._ruled_out = book.ruled_out(facts_of(system, profile))
        self._population = profile.population, digit_value(system.pbg[0])
        self._number = number

    def say(self, topic: str) -> str:
        """One true phrase on the topic, or nothing if there is none."""
        phrases = self._book.phrases(topic, self._ruled_out)
        return fill(self._choose(phrases), self._resolve) if phrases else ""

    def _choose(self, options: Sequence[str]) -> str:
        self._number, index = divmod(self._number, len(options))
        return options[index]

    def _resolve(self, text: str) -> str:
        if "|" in text:
            return self._choose(text.split("|"))
        slot = text.lower()
        words = _head_count(*self._population) if slot == "people" else self._choose(_word_lists()[slot])
        return words if text == slot else words[0].upper() + words[1:]


def _head_count(exponent: int, multiplier: int | None) -> str:
    """Such as `some 40,000 people`, or `tens of thousands of people` when the multiplier is unknown."""
    if exponent >= 3 * len(_POWERS):
        return "uncounted trillions of people"
    if not multiplier:
        power, rest = divmod(exponent, 3)
        scale = f"{_POWERS[power].strip()}s of " if power else ""
        return f"{('', 'tens of ', 'hundreds of ')[rest]}{scale}people"
    count = multiplier * 10**exponent
    power = min((len(str(count)) - 1) // 3, len(_POWERS) - 1)
    return f"some {count:,} people" if power < 2 else f"some {count // 1000**power}{_POWERS[power]} people"


@cache
def _word_lists() -> dict[str, list[str]]:
    return {slot: text.strip().split("\n") for slot, text in bundled(__package__, "words.toml").items()}


def _load(*filenames: str) -> Phrasebook:
    topics = {topic: groups for name in filenames for topic, groups in topics_in(name).items()}
    book = Phrasebook(topics, {"people", *_word_lists()})
    for topic in " ".join(book.phrases("outline", ruled_out=0)).split():
        if topic not in book.topics:
            raise ValueError(f'{filenames[0]}: an outline names "{topic}", which is no topic.')
    return book


@cache
def _descriptions() -> Phrasebook:
    book = _load("outlines.toml", *PHRASE_FILES)
    if secret := book.facts_used & _SECRET_FACTS:
        raise ValueError(f"players read descriptions, so none may depend on {min(secret)}.")
    return book


@cache
def _hooks() -> Phrasebook:
    return _load("jobs.toml", "local_troubles.toml")
