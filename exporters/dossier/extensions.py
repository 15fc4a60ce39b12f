"""T5's Importance, Economy, Culture and Nobility in plain words."""

import re
from collections.abc import Iterator

from exporters.dossier.key import WORDS
from exporters.dossier.parts import Item
from exporters.dossier.remarks import remark_words
from pipeline.model.system import System
from pipeline.uwp import digit_value

_ECONOMY = re.compile(r"\(?(\w)(\w)(\w)([-+][0-9])\)?")
_CULTURE = re.compile(r"\[?(\w)(\w)(\w)(\w)\]?")


def extension_items(system: System) -> Iterator[Item]:
    if (ix := system.ix) is not None:
        rank = "important" if ix >= 4 else "ordinary" if ix > 0 else "unimportant"
        yield Item("Importance", f"{{{ix:+}}} {rank}" if ix else f"{{0}} {rank}")
    if system.ex:
        yield Item("Economy", _spelled(system.ex, _ECONOMY, remark_words()["economy"]))
    if system.cx and system.people != 0:
        yield Item("Culture", _spelled(system.cx, _CULTURE, remark_words()["culture"]))
    if system.nobility:
        titles = [WORDS["nobility"].get(letter, letter) for letter in system.nobility]
        yield Item("Nobility", ", ".join(titles))


def _spelled(code: str, pattern: re.Pattern[str], scales: dict[str, dict[str, int]]) -> str:
    """Return the code, then each of its known figures by name, with what it means."""
    match = pattern.fullmatch(code)
    values = [digit if len(digit) > 1 else digit_value(digit) for digit in match.groups()] if match else []
    parts = [
        f"{name} {value} ({_word(scale, int(value))})"
        for (name, scale), value in zip(scales.items(), values, strict=False)
        if value is not None
    ]
    return f"{code} {', '.join(parts)}".rstrip()


def _word(scale: dict[str, int], value: int) -> str:
    return next((word for word, most in scale.items() if value <= most), list(scale)[-1])
