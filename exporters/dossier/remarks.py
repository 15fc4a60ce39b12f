"""A sector file's remarks in plain words: the marks of a world, and the sophonts who live there."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from exporters.dossier.parts import Item
from pipeline.bundled import bundled
from pipeline.model.allegiances import standard_allegiance
from pipeline.model.system import System

_SHARE = "([0-9Ww?]?)"
_HOMEWORLD = re.compile(rf"(Di)?(?:\((.+)\)|\[(.+)\]){_SHARE}")
_T5_SOPHONT = re.compile("([A-Z][A-Za-z']{3})([0-9W?])")
_LEGACY_SOPHONT = re.compile("([A-Z]):?([0-9Ww])")
_MILITARY_RULE = re.compile(r"Mr(?:\((.+)\)|:(.+))")
_RESEARCH = re.compile("Rs:?([A-Z])")
_LINKED = re.compile("([OC]):(?:([^ ]+)[-:])?([0-9]{4})")


@cache
def remark_words() -> dict[str, Any]:
    return bundled("exporters.dossier", "remarks.toml")


@cache
def _sophont_names() -> dict[str, dict[str, str]]:
    return bundled("exporters.dossier", "sophonts.toml")


def remark_items(system: System) -> Iterator[Item]:
    """Yield the world's sophonts and its other remarks. One that we do not know is given as it stands."""
    sophonts, others = [], []
    for remark in system.remarks:
        if words := _sophont(remark):
            sophonts.append(words)
        elif words := _mark(remark):
            others.append(f"{words} ({remark})")
        else:
            others.append(remark.removeprefix("{").removesuffix("}") or remark)
    if sophonts:
        yield Item("Sophonts", "; ".join(sophonts))
    if others:
        yield Item("Remarks", ", ".join(others))


def _sophont(remark: str) -> str | None:
    if match := _HOMEWORLD.fullmatch(remark):
        extinct, minor, major, share = match.groups()
        if (name := minor or major).lower() == "minor":  # some files leave the species unnamed
            name = "A minor race"
        if extinct:
            return f"{name}, native here and now extinct"
        return f"{name}, {'a major race, ' if major else ''}native here{_share(share)}"
    if match := _T5_SOPHONT.fullmatch(remark):
        return _sophont_names()["t5"].get(match[1], match[1]) + _share(match[2])
    if (match := _LEGACY_SOPHONT.fullmatch(remark)) and match[1] in _sophont_names()["legacy"]:
        return _sophont_names()["legacy"][match[1]] + _share(match[2])
    return None


def _share(tenths: str) -> str:
    if tenths in ("", "?"):
        return ""
    if tenths.upper() == "W":
        return ", all of the people"
    return f", {tenths}0% of the people" if tenths != "0" else ", under 10% of the people"


def _mark(remark: str) -> str | None:
    words = remark_words()
    if remark in words["marks"]:
        return str(words["marks"][remark][0])
    if match := _RESEARCH.fullmatch(remark):
        return f"Research station {words['stations'].get(match[1], match[1])}"
    if match := _MILITARY_RULE.fullmatch(remark):
        ruler = match[1] or match[2]
        known = standard_allegiance(ruler)
        return f"Under the military rule of {known.name if known else ruler}"
    if match := _LINKED.fullmatch(remark):
        relation = "Ruled from" if match[1] == "O" else "Has a colony at"
        return f"{relation} {' '.join(filter(None, match.group(2, 3)))}"
    return None
