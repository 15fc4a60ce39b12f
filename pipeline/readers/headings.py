"""Which field each column of a table holds, going by its heading."""

from difflib import get_close_matches
from functools import lru_cache

from pipeline.model.notation import COLUMN, HEADINGS, folded_heading
from pipeline.readers.hints import OTHER
from pipeline.readers.spellings import OTHER_HEADINGS, PART_HEADINGS, PARTS

_T5 = {alias: (key, rank) for key, aliases in HEADINGS.items() for rank, alias in enumerate(aliases)}
# Initials that name parts only when they stand together: alone, B is the bases and A the allegiance.
_INITIALS = {"pbg": PARTS["PBG"], "sahpgl": PARTS["UWP"][1:7]}
# A line that names no UWP, whole or by its starport, is no header.
UWP_HEADINGS = "uwp|upp|profile|port|atm"


def field_keys(headings: list[str]) -> list[str]:
    """Return the key of each column, or nothing. Of two that could be one field, the likelier is it."""
    folded = [folded_heading(heading) for heading in headings]
    keys = [""] * len(headings)
    for initials, parts in _INITIALS.items():
        for start in range(len(folded)):
            if folded[start : start + len(parts)] == list(initials):
                keys[start : start + len(parts)] = parts
    guesses = [
        (guess, index) for index, text in enumerate(folded) if not keys[index] and (guess := _guess(text))
    ]
    for (key, _), index in sorted(guesses):
        if key not in keys:
            keys[index] = key
    for table in OTHER_HEADINGS, PART_HEADINGS:
        for index, text in enumerate(folded):
            if not keys[index] and (key := table.get(_nearest(text, tuple(table)), "")) not in keys:
                keys[index] = key
    for whole, parts in PARTS.items():
        if whole in keys:
            keys = ["" if key in parts else key for key in keys]
    return keys


def names_a_world(keys: list[str]) -> bool:
    """Whether these columns give a hex and a UWP, whole or in parts."""
    return all(whole in keys or set(PARTS[whole]) <= set(keys) for whole in ("Hex", "UWP"))


def with_extra_keys(keys: list[str], headings: list[str]) -> list[str]:
    """Return the keys, with one made from its heading for each column that is not read."""
    full = list(keys)
    for index, heading in enumerate(headings):
        if full[index] in ("", OTHER):
            # Written out again, it must not pass for one of our own columns.
            is_plain = heading and not _guess(folded_heading(heading)) and COLUMN + heading not in full
            full[index] = COLUMN + (heading if is_plain else f"Column {index + 1} {heading}".strip())
    return full


def _guess(folded: str) -> tuple[str, int] | None:
    """Return the field that one of T5's headings names, even misspelt, and how unlikely a name that is."""
    if not (known := _nearest(folded, tuple(_T5))):
        return None
    return _T5[known] if known == folded else (_T5[known][0], len(_T5))


@lru_cache(maxsize=1024)
def _nearest(folded: str, known: tuple[str, ...]) -> str:
    if folded in known:
        return folded
    close = get_close_matches(folded, known, n=1, cutoff=0.88) if 5 < len(folded) < 15 else []
    return close[0] if close else ""
