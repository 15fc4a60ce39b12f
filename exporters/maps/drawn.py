"""What the function for a layer returns."""

from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from exporters.maps.elements import Element, use


class Drawn(NamedTuple):
    """Some elements, and what the map's definitions and legend must hold for them."""

    elements: Sequence[Element]
    marks: Set[str] = frozenset()  # the names of the symbols, strokes and kinds of star among them
    notes: Sequence[str] = ()  # labels that found no room, which the legend prints


def combined(parts: Sequence[Drawn]) -> Drawn:
    """Return the parts as one, with each drawn over those before it."""
    return Drawn(
        [element for part in parts for element in part.elements],
        {mark for part in parts for mark in part.marks},
        [note for part in parts for note in part.notes],
    )


def symbols_at(spots: Iterable[tuple[str, float, float]]) -> Drawn:
    """Draw a symbol for each name, x and y."""
    listed = list(spots)
    return Drawn([use(*spot) for spot in listed], {name for name, _, _ in listed})
