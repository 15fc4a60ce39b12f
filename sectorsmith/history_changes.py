"""The differences between two histories of one sector, in a referee's words."""

from collections.abc import Iterator

from msgspec import Struct

from exporters.dossier.figures import counted
from pipeline import hexes
from pipeline.facts.table import FACTS
from pipeline.model.history import History

_EVENTS_QUOTED = 10


def history_changes(old: History, new: History) -> Iterator[str]:
    """Yield a line for each fact of a world or a polity that differs, and then some for the events."""
    if old.year != new.year:
        yield f"History: the present year {old.year} to {new.year}"
    for position in sorted(old.by_position.keys() & new.by_position.keys()):
        title = f"{hexes.label(position)} {new.name_of.get(position, '')}".rstrip()
        yield from (
            f"{title}: {each}" for each in _facts(old.by_position[position], new.by_position[position])
        )
    for code in sorted(old.by_code.keys() | new.by_code.keys()):
        before, after = old.by_code.get(code), new.by_code.get(code)
        if before and after:
            yield from (f"History of {code} {after.name}: {each}" for each in _facts(before, after))
        elif polity := before or after:
            yield f"History of {code} {polity.name}: {'added' if after else 'removed'}"
    if old.contested != new.contested:
        yield f"History: the contested hexes changed, from {len(old.contested)} to {len(new.contested)}"
    told = [(each, "removed") for each in old.events if each.id not in new.by_id]
    told += [
        (each, "changed" if each.id in old.by_id else "added")
        for each in new.events
        if old.by_id.get(each.id) != each
    ]
    for event, verb in told[:_EVENTS_QUOTED]:
        yield f"Event {verb}, {new.date(event.years_ago)}: {event.text}"
    if len(told) > _EVENTS_QUOTED:
        yield f"History: {counted(len(told) - _EVENTS_QUOTED, 'more event')} added, removed or changed"


def _facts(old: Struct, new: Struct) -> Iterator[str]:
    for fact in FACTS[type(new)].values():
        before, after = getattr(old, fact.name), getattr(new, fact.name)
        if before != after and all(isinstance(each, int | None) for each in (before, after)):
            yield f"{fact.words} {before} to {after}".replace("None", "none")
        elif before != after:
            yield f"{fact.words} changed"
