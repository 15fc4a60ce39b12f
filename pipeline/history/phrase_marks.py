"""Reading the marks in a phrase of history, which `world_phrases.toml` explains."""

import re
from functools import cache
from typing import NamedTuple

_TRUTH = " // "  # it stands between the public account and the truth
_MARK = re.compile(r"(\{[^{}]*\}|\[[\w:/]+\])")
_POLITY_SLOTS = ("state", "other", "host", "guest")


class Blank(NamedTuple):
    """A pair of braces: a choice of `options`, or else the slot or the list of words called `name`."""

    name: str = ""
    options: tuple[str, ...] = ()
    is_capitalised: bool = False


class Agreeing(NamedTuple):
    """A verb or a pronoun, and the slot of the polity that it agrees with."""

    word: str
    subject: str


Piece = str | Blank | Agreeing


class Phrase(NamedTuple):
    public: list[Piece]
    truth: list[Piece]
    always_hides: bool


@cache
def parsed(phrase: str) -> Phrase:
    """Return a phrase in pieces. Raises IndexError for a word that has no polity to agree with."""
    public, _, truth = phrase.partition(_TRUTH)
    polities: list[str] = []  # the slots of those named so far

    def piece_of(text: str) -> Piece:
        inside = text[1:-1]
        if text.startswith("["):
            subject, _, word = inside.rpartition(":")
            return Agreeing(word, subject or polities[-1])
        if not text.startswith("{"):
            return text
        if "|" in inside:
            return Blank(options=tuple(inside.split("|")))
        if inside.lower() in _POLITY_SLOTS:
            polities.append(inside.lower())
        return Blank(inside.lower(), is_capitalised=not inside.islower())

    def pieces_of(text: str) -> list[Piece]:
        return [piece_of(each) for each in _MARK.split(text) if each]

    return Phrase(pieces_of(public), pieces_of(truth.lstrip("!")), truth.startswith("!"))
