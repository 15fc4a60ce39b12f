"""Reading bases. Rule sets differ on what a letter means, so the whole file decides which is meant."""

import re
from functools import lru_cache
from typing import NamedTuple

from pipeline.model import notation
from pipeline.model.system import BASE_LETTERS
from pipeline.readers.hints import NAME_THE_LETTERS, BaseLetters, parse_base_letters
from pipeline.readers.rows import FileTable, LineSorter, Row, is_nothing
from pipeline.readers.spellings import BASE_WORDS, GAS_GIANT

_T5: dict[str, tuple[str, ...]] = {letter: (name,) for name, letter in BASE_LETTERS.items()}
_T5["A"] = ("naval", "scout")  # T5 has no A, but every older notation has this one
_CEPHEUS_LETTERS = set("2AGNPS")
_MONGOOSE_LETTERS = set("ACDGHIMNPRSTW")
# The allegiances whose own bases have these letters on TravellerMap: Aslan, Droyne, Vargr and Regency.
_OWNERS = {"R": "A|NaAs", "T": "A|NaAs", "P": "Dr|NaDr", "G": "V|NaVa", "I": "Re"}
_FILLERS = {"base", "bases", "and", "station"}
_LONGEST_RUN = 7  # of base letters written together


class BaseCell(NamedTuple):
    letters: str
    named: tuple[str, ...]  # the bases that are written as words
    rest: tuple[str, ...]  # words that are no base


class Bases(NamedTuple):
    bases: tuple[str, ...]
    has_gas_giant: bool | None  # None if the file does not mark them among its bases
    sec_letter: str  # the one letter of a SEC file, if it is not T5's


@lru_cache(maxsize=1024)
def split_bases(text: str) -> BaseCell:
    """Sort the words of a bases cell, such as `NS`, `N, S` or `Naval base + scouts`."""
    letters, named, rest = "", [], []
    words = [] if is_nothing(text) else re.findall(r"[^\s,;/+&.]+", text)
    while words:
        word = words.pop(0)
        if words and (word + words[0]).lower() in BASE_WORDS:
            word += words.pop(0)
        folded = notation.folded_heading(word)
        if folded in BASE_WORDS:
            named.append(BASE_WORDS[folded])
        elif folded in _FILLERS or not word.strip("-_"):
            continue
        elif len(word) == 1 or _is_run_of_letters(word):
            letters += word.replace("-", "").replace("_", "")
        else:
            rest.append(word)
    return BaseCell(letters, tuple(named), tuple(rest))


def _is_run_of_letters(word: str) -> bool:
    if word.islower():
        return set(word.upper()) <= _MONGOOSE_LETTERS | set(_T5) and len(set(word)) == len(word)
    return len(word) <= _LONGEST_RUN and bool(re.fullmatch("[-_A-Z0-9?]+", word))


def read_bases(text: str, meant: BaseLetters, allegiance: str | None) -> Bases:
    """Return the bases in the order of T5's letters. A letter that has no meaning is kept as it is."""
    letters, named, _ = split_bases(text)
    is_sec = meant.name == "sec" and len(letters) == 1
    letters = letters.upper() if letters.isascii() and not (is_sec and letters == "r") else letters
    in_t5 = (
        notation.bases_of_sec(letters, allegiance) if is_sec and letters not in meant.meanings else letters
    )
    found = {*named, *(base for each in in_t5 for base in meant.meanings.get(each, _T5.get(each, (each,))))}
    bases = sorted(found - {GAS_GIANT}, key=lambda base: (BASE_LETTERS.get(base, base), base))
    has_gas_giant = GAS_GIANT in found if any(GAS_GIANT in each for each in meant.meanings.values()) else None
    return Bases(tuple(bases), has_gas_giant, letters if in_t5 != letters else "")


def base_letters_of(table: FileTable, named: BaseLetters | None, sorter: LineSorter) -> BaseLetters:
    """Return the meaning of each letter in use: as the user `named` it, or else as fits the file."""
    held = [(row, split_bases(row.cells.get("Bases", "")).letters) for row in table.rows]
    is_mixed = not table.has_header and any(each.isupper() for _, each in held)
    # Among capitals, SEC's small r is a letter of its own.
    held = [(row, each if each == "r" and is_mixed else each.upper()) for row, each in held]
    letters = {letter for _, each in held for letter in each}
    # A file of our own, or one with T5's extensions, means by R, T and I what TravellerMap does.
    is_ours = notation.BANNER[0] in map(str.strip, sorter.comments)
    is_t5 = is_ours or any(column.key == "{Ix}" for column in table.columns)
    misplaced = set() if is_ours else _misplaced_letters(table, held, letters - set("RTI" * is_t5))
    chosen = named or parse_base_letters(_fitting_set(table, held, letters, misplaced))
    used = {letter: chosen.meanings[letter] for letter in sorted(letters & {*chosen.meanings})}
    if (used or misplaced) and not named:
        told = ", ".join(f"{letter} as {'+'.join(meant)}" for letter, meant in used.items())
        told = told or f"{' and '.join(sorted(misplaced))} as TravellerMap does"
        first = next(row for row, each in held if set(each) & {*used, *misplaced})
        sorter.report.warn(
            first.line, f"the bases look like set {chosen.name}, which reads {told}. {NAME_THE_LETTERS}"
        )
    return BaseLetters(chosen.name, used)


def _misplaced_letters(table: FileTable, held: list[tuple[Row, str]], letters: set[str]) -> set[str]:
    """Return the letters that rule sets disagree on, unless one of them is used as TravellerMap would."""
    contested = letters & {*_OWNERS}
    is_t5_like = table.has_header or any(len(each) > 1 for _, each in held)
    for row, each in held:
        for letter in set(each) & contested - (set("PG") if is_t5_like else set()):  # T5 has no P or G
            if re.match(_OWNERS[letter], row.cells.get("Allegiance", "").strip("-")):
                return set()
    return contested


def _fitting_set(
    table: FileTable, held: list[tuple[Row, str]], letters: set[str], misplaced: set[str]
) -> str:
    if (
        misplaced
        and letters <= _CEPHEUS_LETTERS
        and all(len(each) < 2 for _, each in held)
        and _states_giants(table)
    ):
        return "cepheus"
    if misplaced and letters <= _MONGOOSE_LETTERS:
        return "mongoose" if "P" in letters and "I" not in letters else "mongoose-2"
    return "t5" if table.has_header else "sec"


def _states_giants(table: FileTable) -> bool:
    """Whether gas giants have a column of their own, so that a G among the bases is not one."""
    return any(row.cells.get("PBG") or GAS_GIANT in row.cells for row in table.rows)
