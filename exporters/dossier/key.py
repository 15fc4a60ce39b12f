"""What the digits of a UWP, the trade codes and the bases mean: one at a time, or as a whole key."""

from functools import cache
from typing import Any

from exporters.dossier.figures import figure
from exporters.dossier.parts import Section, table_of
from exporters.dossier.remarks import remark_words
from exporters.hidden import public_bases, secret_bases
from pipeline.bundled import bundled
from pipeline.model.physique import gravity, main_diameter, main_mass
from pipeline.model.system import BASE_LETTERS, UNKNOWN_BASE, System
from pipeline.uwp import EHEX, digit_value

WORDS: dict[str, Any] = bundled("exporters.dossier", "words.toml")
# The parts of a UWP, in its order.
LABELS = {
    "port": "Starport", "size": "Size", "atmosphere": "Atmosphere", "hydrographics": "Hydrographics",
    "population": "Population", "government": "Government", "law": "Law level", "tech": "Tech level",
}  # fmt: skip
_ROLLED_PORTS = "ABCDEX"
_LAST_DIGITS = {"size": 15, "atmosphere": 15, "hydrographics": 10, "population": 15, "government": 15}


@cache
def meaning(part: str, digit: str) -> str | None:
    """Return what a digit means in the part of a UWP that `LABELS` names, or None if it is unknown."""
    if part == "port":
        return str(WORDS["port"][digit]) if digit in WORDS["port"] else None
    if (value := digit_value(digit)) is None:
        return None
    if part != "size":
        return str(WORDS[part][min(value, len(WORDS[part]) - 1)])
    if not value:
        return "A belt of planetoids, with next to no gravity"
    diameter = main_diameter(value)
    return f"{diameter:,} km across, {figure(gravity(main_mass(value), diameter))} g"


def trade_code_name(code: str) -> str | None:
    return WORDS["trade_codes"][code][0] if code in WORDS["trade_codes"] else None


def base_name(base: str) -> str:
    return str(WORDS["bases"].get(base) or f"Base {base}")


def base_names(system: System) -> list[str]:
    """Return the name of each base, with the secret ones last and tagged."""
    names = [base_name(UNKNOWN_BASE)] if UNKNOWN_BASE in system.bases else []
    names += map(base_name, public_bases(system))
    return names + [f"{base_name(base)} (secret)" for base in secret_bases(system)]


def star_kind_name(kind: str) -> str:
    return str(WORDS["star_kinds"].get(kind, kind.replace("-", " ")))


@cache
def key_sections() -> tuple[Section, ...]:
    """Return the key as a table each for the eight parts of a UWP, codes, remarks, bases and zones."""
    sections = [
        Section(part, label, table=table_of(("Code", "Meaning"), _digit_rows(part)))
        for part, label in LABELS.items()
    ]
    codes = [(code, *words) for code, words in WORDS["trade_codes"].items()]
    remarks = [(code, *words) for kind in ("marks", "forms") for code, words in remark_words()[kind].items()]
    bases = [(letter, base_name(base)) for base, letter in BASE_LETTERS.items()]
    zones = [(zone.title(), words) for zone, words in WORDS["zones"].items()]
    return (
        *sections,
        Section("trade_codes", "Trade codes", table=table_of(("Code", "Name", "Meaning"), codes)),
        Section("remarks", "Remarks", table=table_of(("Code", "Name", "Meaning"), remarks)),
        Section("bases", "Bases", table=table_of(("Code", "Meaning"), bases)),
        Section("zones", "Travel zones", table=table_of(("Zone", "Meaning"), zones)),
    )


def _digit_rows(part: str) -> list[tuple[str, ...]]:
    """Return a row for each meaning. Digits that mean the same share one."""
    if part == "port":
        return [(port, WORDS["port"][port]) for port in _ROLLED_PORTS]
    last = _LAST_DIGITS.get(part) or len(WORDS[part]) - 1
    digits: dict[str, str] = {}
    for digit in EHEX[: last + 1]:
        words = meaning(part, digit) or ""
        digits[words] = f"{digits[words][0]}-{digit}" if words in digits else digit
    rows: list[tuple[str, ...]] = [(span, words) for words, span in digits.items()]
    if part not in _LAST_DIGITS:
        rows[-1] = f"{rows[-1][0]}+", rows[-1][1]
    return rows
