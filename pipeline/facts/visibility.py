"""Which facts the players may see, given the fields of `[[known]]` that cover a hex."""

from functools import cache
from typing import Any, TypeVar

from msgspec import Struct

from pipeline.facts.row import ANYWHERE, EVERYTHING, Fact
from pipeline.facts.table import FACTS, KNOWN_FIELDS
from pipeline.model.chart import Chart, Sector

S = TypeVar("S", bound=Struct)
Fields = frozenset[str]

ALL_FIELDS: Fields = frozenset({EVERYTHING, *KNOWN_FIELDS})


def public_copy(item: S, fields: Fields) -> S:
    """Return a copy with only the facts that these fields show, down through every type in the table.

    A field of the model without a row is left blank, like any other secret.
    """
    shown, known = _visible(Sector if isinstance(item, Chart) else type(item), fields)
    values: dict[str, Any] = {}
    for fact in shown:
        if fact.name in item.__struct_fields__:
            value = fact.censor(item, known) if fact.censor else getattr(item, fact.name)
            values[fact.name] = _public_value(value, fields)
    return type(item)(**values)


def _public_value(value: Any, fields: Fields) -> Any:
    if type(value) in FACTS:
        return public_copy(value, fields)
    if isinstance(value, tuple) and value and type(value[0]) in FACTS:
        return tuple(public_copy(each, fields) for each in value if not getattr(each, "hidden", False))
    return value


@cache
def _visible(model: type[Struct], fields: Fields) -> tuple[list[Fact], frozenset[str]]:
    """Return the rows that show at least in part, and the names of the fields and whole facts known."""
    shown: list[Fact] = []
    known = {ANYWHERE, *fields}
    whole: set[str] = set()
    for fact in FACTS[model].values():
        if known.isdisjoint(fact.shown_by):
            continue
        is_named = fact.name in fields or (EVERYTHING in fields)
        if is_named or (not fact.censor and whole.issuperset(fact.reads)):
            whole.add(fact.name)
        if fact.name in whole or fact.censor:
            shown.append(fact)
    return shown, frozenset(known | whole)
