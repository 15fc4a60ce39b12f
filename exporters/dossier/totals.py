"""The totals of a subsector, a sector or a polity, as items for a page."""

from collections.abc import Iterator

from exporters.dossier.figures import large
from exporters.dossier.parts import Item
from exporters.totals import Totals


def total_items(totals: Totals) -> Iterator[Item]:
    yield Item("Systems", f"{totals.systems:,}")
    if totals.people:
        yield Item("Population", large(totals.people))
    if totals.highest_tech is not None:
        yield Item("Highest tech level", str(totals.highest_tech))
