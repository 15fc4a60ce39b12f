"""The words that files use for fields, zones, bases and trade codes, as `spellings.toml` lists them."""

import re
from collections.abc import Mapping
from functools import lru_cache

from pipeline.bundled import bundled
from pipeline.model.notation import folded_heading, split_remarks
from pipeline.trade_codes import known_codes, trade_codes
from pipeline.uwp import parse_profile

_DATA = bundled("pipeline.readers", "spellings.toml")


def _by_word(table: Mapping[str, str]) -> dict[str, str]:
    return {word: meaning for meaning, words in table.items() for word in words.split()}


GAS_GIANT = "gas-giant"
PARTS: dict[str, tuple[str, ...]] = {whole: tuple(parts) for whole, parts in _DATA["parts"].items()}
BASE_WORDS = _by_word(_DATA["parts"]["Bases"])
OTHER_HEADINGS = _by_word(_DATA["headings"])
PART_HEADINGS = _by_word({part: words for parts in _DATA["parts"].values() for part, words in parts.items()})
PART_HEADINGS |= {word + end: base for word, base in BASE_WORDS.items() for end in ("base", "bases")}
BASE_LETTER_SETS: dict[str, str] = _DATA["base_letters"]
ZONE_WORDS = _by_word(_DATA["zones"])
ANSWERS = {word: answer == "yes" for word, answer in _by_word(_DATA["answers"]).items()}
STANDARD_REMARKS = frozenset(_DATA["remarks"].split())
TRADE_WORDS = _by_word(_DATA["trade_codes"])


@lru_cache(maxsize=4096)
def fitting_codes(uwp: str) -> frozenset[str]:
    """Return the trade codes that some rule set gives this UWP, or none if a digit is unknown."""
    if not (profile := parse_profile(uwp) if len(uwp) == 9 else None):
        return frozenset()
    return frozenset(code for rules in ("cepheus", "classic", "t5") for code in trade_codes(profile, rules))


def spelt_remarks(text: str, uwp: str) -> list[str]:
    """Split a remarks cell, with `NI`, `ni` and `Non-Industrial` as `Ni`.

    Among other words, `in` or `poor` may be plain English, so it is a code only if it fits the UWP.
    """
    words = split_remarks(text)
    if known_codes().issuperset(words):
        return words
    pieces = [TRADE_WORDS.get(folded_heading(piece), piece) for piece in re.split(r"[,;]|\b/\b", text)]
    if all(piece.title() in known_codes() for piece in map(str.strip, pieces)):
        words = [piece.strip() for piece in pieces]
    codes = [TRADE_WORDS.get(word.lower().replace("-", ""), word.title()) for word in words]
    if known_codes().issuperset(codes):
        return codes
    is_prose = any(len(word) > 2 and word.islower() for word in words)
    return [
        code if code in known_codes() and not is_prose and code in fitting_codes(uwp) else word
        for word, code in zip(words, codes, strict=True)
    ]
