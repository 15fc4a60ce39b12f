"""What each word of a line without a header could be, going by its shape and its world's UWP alone."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from pipeline.readers.hints import OTHER
from pipeline.readers.rows import DASHES
from pipeline.readers.spellings import (
    BASE_WORDS,
    GAS_GIANT,
    STANDARD_REMARKS,
    TRADE_WORDS,
    ZONE_WORDS,
    fitting_codes,
)
from pipeline.trade_codes import known_codes

# How well a word suits a field. Free text takes almost any word, and gives it up to a field that it fits.
FREE_TEXT, FITS, LIKELY, SURE = 1, 2, 4, 5

_STAR = r"[OBAFGKMLTY][0-9](?:\.[0-9])? ?(?:Ia\+|Iab|I[ab]|III?|IV|VI{0,2}|D)"
_REMNANT = "D[ABCFGKMOQZ]?|BD|BH|NS|PSR"
_STARS = re.compile(rf"[\[(*]?{_STAR}[])]?(?:[/+,;](?:{_STAR}|{_REMNANT}))*[,;]?", re.IGNORECASE)
_WORD = re.compile(
    rf"{_STARS.pattern}(?!\S)|(?:\[[^][]*+\]|\{{[^{{}}]*+\}}|(?:Di)?\([^()]*+\))\S*+|\S++", re.IGNORECASE
)
_BLANK = re.compile(rf"[-._{DASHES}]+")
WORDS_OF_PROSE = 3  # in small letters
_MOST_WORDS = 60  # the rest of a line is one word of free text
_PATTERNS = {
    "Hex": r"(?:0[1-9]|[12][0-9]|3[0-2])(?:0[1-9]|[1-3][0-9]|40):?",
    "PBG": r"[0-9X?][0-9A-FX?]{2}|A[0-9]{2}",
    "{Ix}": r"\{ *[-+−]?[0-9?]? *\}",
    "(Ex)": r"\((?:[0-9A-Z?]{3}[-+][0-9?]| *)\)",
    "[Cx]": r"\[(?:(?=.*[0-9?])[0-9A-Z?]{4}|[A-H]{4}| *)\]",
}
_SHAPES = {field: re.compile(pattern) for field, pattern in _PATTERNS.items()}
_BASE_LETTERS = set("ACDEGHIKMNOPRSTVW")
# The starports at which some rule set has a base with this letter.
_PORTS = {"N": "AB", "A": "AB", "K": "ABC", "S": "ABCD", "R": "ABC", "T": "ABC", "P": "BCDEX"}
_ALSO_ALLEGIANCES = ("Na", "As", "Va", "Cs")


class WordShape:
    """The fields that a word could be, each with its weight. Words of one shape share one object."""

    def __init__(self, weights: tuple[tuple[str, int], ...], signs: frozenset[str], is_blank: bool) -> None:
        self.weights = dict(weights)
        self.signs = signs  # the fields whose presence in the file this word shows
        self.is_blank = is_blank  # a dash or dots, for an empty field


class Word(NamedTuple):
    text: str
    start: int
    end: int
    shape: WordShape


_shared_shape = lru_cache(maxsize=None)(WordShape)


def split_words(text: str, uwp: str) -> list[Word]:
    """Return the words of part of a world's line. A star or a bracket is one word, spaces and all."""
    fitting = fitting_codes(uwp)
    words: list[Word] = []
    for match in _WORD.finditer(text):
        if len(words) == _MOST_WORDS:
            words.append(Word(text[match.start() :].strip(), match.start(), len(text), _free_text()))
            break
        word = match[0]
        fits = len(word) < 4 and word.rstrip(",;").title() in fitting
        words.append(Word(word, match.start(), match.end(), _shape(word, uwp[0], fits)))
    return words if text.islower() else list(_with_notes_as_text(words))


def _with_notes_as_text(words: list[Word]) -> Iterator[Word]:
    """Yield the words. Among others in small letters, `a`, `is` and `the` are English and not codes."""
    for is_small, group in groupby(words, lambda word: word.text.islower()):
        run = list(group)
        is_note = is_small and len(run) >= WORDS_OF_PROSE and any("Name" in each.shape.signs for each in run)
        for word in run:
            spelling = word.text.rstrip(",")
            is_spelt_out = len(spelling) > 2 and (spelling in BASE_WORDS or spelling in ZONE_WORDS)
            is_letters = word.shape.weights.keys() & {"Bases", "Zone", "Allegiance", GAS_GIANT}
            is_kept = is_spelt_out or not is_letters or word.shape.signs & {"Name", "Remarks"}
            yield word._replace(shape=_free_text()) if is_note and not is_kept else word


def _free_text() -> WordShape:
    return _shape("…", "", False)


def could_be_a_base(letter: str, port: str) -> bool:
    """Whether some rule set has a base with this letter at such a starport."""
    return port == "?" or port in _PORTS.get(letter, "ABCDEX")


@lru_cache(maxsize=2**14)
def _shape(word: str, port: str, is_fitting_code: bool) -> WordShape:
    if _BLANK.fullmatch(word):
        fields = (
            "Name",
            "Bases",
            "Remarks",
            "Zone",
            "PBG",
            "Allegiance",
            "Stars",
            "Nobility",
            GAS_GIANT,
            OTHER,
        )
        return _shared_shape(tuple((field, FITS) for field in fields), frozenset(), True)
    weights = {field: LIKELY for field, pattern in _SHAPES.items() if pattern.fullmatch(word)}
    weights |= _as_codes(word, is_fitting_code) | _as_letters(word, port) | _as_others(word)
    signs = {field for field, weight in weights.items() if weight >= LIKELY}
    if word.upper() in ("A", "R"):
        signs.discard("Bases")
    if is_fitting_code:
        signs -= {"Allegiance", "Bases"}
    if not signs and len(word) > 2 and re.match(r"\W?[^\W\d]", word):
        weights["Name"] = LIKELY
        signs.add("Name")
    if not signs & {"PBG", "Stars", "Zone", GAS_GIANT}:
        weights.setdefault("Remarks", FREE_TEXT)
    weights = {"Name": FREE_TEXT, OTHER: FREE_TEXT} | weights
    return _shared_shape(tuple(sorted(weights.items())), frozenset(signs), False)


def _as_codes(word: str, is_fitting_code: bool) -> dict[str, int]:
    """Weigh the word as trade codes or an allegiance."""
    pieces = [piece.title() for piece in re.split("[,;/]", word) if piece]
    if word.title() in _ALSO_ALLEGIANCES:
        # Where a file has allegiances nearly every world has one, so this is it if it stands in its place.
        return {"Allegiance": SURE, "Remarks": LIKELY if is_fitting_code else FITS}
    if pieces and all(piece in known_codes() or piece in STANDARD_REMARKS for piece in pieces):
        return {"Remarks": LIKELY} | ({"Allegiance": FITS} if len(word) == 2 else {})
    if re.fullmatch(r"O:\S+|Rs[A-Z]|[A-Z][a-z]{3}[0-9W]|(?:Di)?\(\w[^-+]*\)[0-9W]?", word):
        return {"Remarks": LIKELY}
    if word.lower().replace("-", "").rstrip(",") in TRADE_WORDS:
        return {"Remarks": FITS}
    if re.fullmatch("[A-Z][a-z][A-Z][A-Za-z0-9]|[A-Z][a-z]|XXXX", word):
        return {"Allegiance": LIKELY}
    if re.fullmatch("[A-Za-z]{2}", word) and word.lower() not in ZONE_WORDS and word.upper() != "GG":
        are_letters = set(word.upper()) <= set("CGIMNPRSTVW") or re.fullmatch(_REMNANT, word)
        return {"Allegiance": FITS if are_letters else LIKELY}
    return {"Allegiance": FITS} if re.fullmatch("(?![0-9]+$)[A-Za-z0-9?][-A-Za-z0-9?]{1,3}", word) else {}


def _as_letters(word: str, port: str) -> dict[str, int]:
    """Weigh the word as bases, a zone or the mark of a gas giant."""
    weights, upper = {}, word.upper()
    letters = re.sub("[-.,/+_]", "", upper)
    if upper in ("G", "GG"):
        return {GAS_GIANT: LIKELY} | (dict.fromkeys(("Bases", "Zone"), FITS) if upper == "G" else {})
    if upper in ("A", "R") or (len(word) > 1 and word.lower() in ZONE_WORDS):
        weights["Zone"] = LIKELY
    elif upper in ("U", "F", "B", "Y"):
        weights["Zone"] = FITS
    if word.lower().rstrip(",") in BASE_WORDS:
        weights["Bases"] = LIKELY if upper.rstrip(",") in ("NAVAL", "SCOUT", "PIRATE", "TAS") else FITS
    elif re.fullmatch("IV|VI", word):
        return {}  # as in a name
    elif re.fullmatch("[A-Z1-9*]", upper) or (
        set(letters) <= _BASE_LETTERS
        and len(set(letters)) == len(letters)
        and (word.isupper() or word.islower())
    ):
        is_usual = upper in ("A", "R") or (set(letters) & set("NSPTK") and not set(letters) & set("AEO"))
        is_likely = is_usual and all(could_be_a_base(letter, port) for letter in letters)
        weights["Bases"] = LIKELY if is_likely else FITS
    return weights


def _as_others(word: str) -> dict[str, int]:
    """Weigh the word as stars, T5's nobility or count of worlds, or a number that lost its zeros."""
    weights = {}
    if _STARS.fullmatch(word):
        weights["Stars"] = LIKELY
    elif re.fullmatch(rf"(?i)(?:(?:{_REMNANT}|[OBAFGKM][0-9])[/,]?)+", word):
        weights["Stars"] = FITS
    if re.fullmatch("B?c?C?D?e?E?f?F?G?H?", word):
        weights["Nobility"] = SURE if word[0] == "B" else FITS
    if re.fullmatch("[0-9]{1,2}", word):
        weights |= {"W": LIKELY, "PBG": FITS}
    elif re.fullmatch("[0-9]{3,4}", word) and not _SHAPES["Hex"].fullmatch(word):
        weights["Hex"] = FITS
    return weights
