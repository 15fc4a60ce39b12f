"""Totals in words. A figure that unknown worlds could raise says "at least"."""

from collections.abc import Iterator

from exporters.dossier.figures import large
from exporters.dossier.parts import Item
from exporters.totals import ChiefWorld, Totals


def population(counted: Totals | ChiefWorld) -> str:
    """Return such as `4 billion` or `at least 4 billion`, or nothing if no people are known."""
    return _qualified(large(counted.people), counted.people_known) if counted.people else ""


def highest_tech(totals: Totals) -> str:
    """Return such as `12` or `at least 12`, or nothing if no level is known."""
    return "" if totals.highest_tech is None else _qualified(str(totals.highest_tech), totals.tech_known)


def total_items(totals: Totals) -> Iterator[Item]:
    yield Item("Systems", f"{totals.systems:,}")
    for label, words in ("Population", population(totals)), ("Highest tech level", highest_tech(totals)):
        if words:
            yield Item(label, words.capitalize())


def _qualified(figure: str, is_known: bool) -> str:
    return figure if is_known else f"at least {figure}"
