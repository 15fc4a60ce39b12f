"""Totals in words. A figure that unknown worlds could raise says "at least"."""

from collections.abc import Iterator

from exporters.dossier.figures import counted, large
from exporters.dossier.parts import Item
from exporters.polities import PolitySummary
from exporters.totals import ChiefWorld, Totals


def population(totals: Totals | ChiefWorld) -> str:
    """Return such as `4 billion` or `at least 4 billion`, or nothing if no people are known."""
    return _qualified(large(totals.people), totals.people_known) if totals.people else ""


def highest_tech(totals: Totals) -> str:
    """Return such as `12` or `at least 12`, or nothing if no level is known."""
    return "" if totals.highest_tech is None else _qualified(str(totals.highest_tech), totals.tech_known)


def total_items(totals: Totals) -> Iterator[Item]:
    yield Item("Systems", f"{totals.systems:,}")
    for label, words in ("Population", population(totals)), ("Highest tech level", highest_tech(totals)):
        if words:
            yield Item(label, words.capitalize())


def secrecy(summary: PolitySummary) -> str:
    """Return a sentence on what the players cannot see of a polity, or nothing if they see it all."""
    if summary.polity.hidden:
        return "This polity is hidden from the players. The worlds that it claims keep their allegiances."
    return (
        f"It holds {counted(summary.secret_size, 'hex', 'hexes')} in secret." if summary.secret_size else ""
    )


def _qualified(figure: str, is_known: bool) -> str:
    return figure if is_known else f"at least {figure}"
