"""Messages that point to the one character that is wrong in a campaign file's text."""

import re
from string import ascii_letters, digits, punctuation

from pipeline.uwp import DIGIT_INDEX

# What each of TOML's escapes gives, and its letter.
_ESCAPES = {
    "\n": ("a line break", "n"), "\t": ("a tab", "t"), "\r": ("a carriage return", "r"),
    "\b": ("a backspace", "b"), "\f": ("a form feed", "f"),
}  # fmt: skip
# What the characters of a code stand for, by its key and their index.
_CHARACTER_NAMES = {
    "uwp": {index: fact for fact, index in DIGIT_INDEX.items()},
    "pbg": {0: "population multiplier", 1: "belts", 2: "gas giants"},
}


def control_character_fault(character: str) -> str:
    """Return what is wrong with text that holds this character, which a backslash often makes unawares."""
    if character not in _ESCAPES:
        return f"holds the control character U+{ord(character):04X}. Take it out."
    name, letter = _ESCAPES[character]
    return (
        f"holds {name}, which is what \\{letter} means between double quotes. "
        "Take it out, or write / between folders and \\\\ for any other backslash."
    )


def wrong_character(text: str, pattern: str, description: str, key: str) -> str | None:
    """Return a sentence on the first character that keeps a code such as a UWP from fitting its pattern.

    Each character is tried in the example that the pattern's description quotes. The result is None if there
    is no example, or if the text has another length.
    """
    quoted = re.search('"(.+?)"', description)
    if not quoted or len(example := quoted[1]) != len(text):
        return None

    def fits(index: int, character: str) -> bool:
        return bool(re.search(pattern, example[:index] + character + example[index + 1 :]))

    for index, character in enumerate(text):
        if not fits(index, character):
            name = _CHARACTER_NAMES.get(key.rpartition(".")[2], {}).get(index)
            subject = f"The digit for {name}" if name else f"Character {index + 1}"
            allowed = "".join(each for each in digits + ascii_letters + punctuation if fits(index, each))
            return f'{subject} is "{character}", and must be one of {allowed}, as in "{example}".'
    return None
