"""The standard allegiances of the Third Imperium setting, for codes that a file leaves unnamed."""

from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple

from pipeline.bundled import bundled

_T5_CODE_LENGTH = 4


class Allegiance(NamedTuple):
    name: str
    colour: str | None


@cache
def _data() -> dict[str, Any]:
    return bundled("pipeline.model", "allegiances.toml")


@cache
def _by_code() -> dict[str, Allegiance]:
    found = {
        code: Allegiance(name, group.get("colour"))
        for group in _data()["group"]
        for code, name in group["names"].items()
    }
    return found | {old: found[new] for old, new in _data()["legacy"].items()}


def standard_allegiance(code: str) -> Allegiance | None:
    """Return what a T5 or two-letter code means in the official setting, if anything."""
    return _by_code().get(code)


def is_t5_allegiance(code: str) -> bool:
    """Return whether this is one of T5's four-letter codes, which mean one polity in every sector."""
    return len(code) == _T5_CODE_LENGTH and code in _by_code()


def standard_allegiances(codes: Collection[str]) -> dict[str, Allegiance]:
    """Return the standard meanings of one file's codes: none, unless some code shows the official setting."""
    if not any(is_t5_allegiance(code) or code in _data()["great_powers"] for code in codes):
        return {}
    return {code: _by_code()[code] for code in codes if code in _by_code()}


def non_aligned_name(code: str) -> str:
    """Return the words for a code such as `NaHu`."""
    kind = _data()["non_aligned"].get(code)
    return f"Non-aligned, {kind}" if kind else "Non-aligned"
