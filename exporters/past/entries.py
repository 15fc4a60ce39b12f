"""Events as timelines show them, with a link for each world and polity that they name."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from exporters.dossier.parts import Item, Words
from exporters.polities import polity_key
from pipeline import hexes
from pipeline.hexes import Position, SectorAt
from pipeline.model.history import EVENT_KINDS, Event, History
from pipeline.model.system import is_aligned

# A short timeline keeps the first kinds of event, and the second where they concern a state.
_TURNING_KINDS = ("wave", "chronicle")
_TURNING_FOR_STATES = ("founding", "fall", "secession", "war", "peace", "alliance", "civil-war", "plague")


class Cause(NamedTuple):
    id: str
    words: str  # such as `War, 40 years ago`


class Entry(NamedTuple):
    """One event in a timeline."""

    id: str
    years_ago: int
    date: str
    century: str
    is_turning_point: bool
    heading: str
    words: tuple[Words, ...]
    position: Position | None  # of the world where it happened
    causes: tuple[Cause, ...]
    secret: str | None
    hidden: bool
    home: SectorAt  # a sector whose full timeline has the event and its causes


def date_label(history: History, years_ago: int) -> str:
    return history.date(years_ago).capitalize()


def in_year(history: History, years_ago: int) -> str:
    """Return a date as it stands in a sentence: `in 1065` or `40 years ago`."""
    return f"{'in ' if history.year is not None else ''}{history.date(years_ago)}"


def world_name(history: History, position: Position) -> str:
    return history.name_of.get(position) or hexes.address(position)


def linked(
    history: History, text: str, worlds: Iterable[Position] = (), polities: Iterable[str] = ()
) -> tuple[Words, ...]:
    """Return the text in pieces, with a link on the first mention of each of these worlds and polities."""
    named = [history.by_code[code] for code in polities if code in history.by_code]
    links = [Words(world_name(history, position), position) for position in worlds]
    links += [Words(polity.name.removeprefix("The "), polity=polity_key(polity)) for polity in named]
    pieces = [Words(text)]
    # The longest go first, since a polity is often named after its capital.
    for link in sorted(links, key=lambda each: -len(each.text)):
        for index, piece in enumerate(pieces):
            if piece == Words(piece.text) and (start := _find_name(piece.text, link.text)) >= 0:
                before, after = piece.text[:start], piece.text[start + len(link.text) :]
                pieces[index : index + 1] = Words(before), link, Words(after)
                break
    return tuple(piece for piece in pieces if piece.text)


def _find_name(text: str, name: str) -> int:
    """Return where the name first stands as whole words, or -1."""
    start = text.find(name)
    while start >= 0 and (text[start - 1 : start].isalnum() or text[start + len(name) :][:1].isalnum()):
        start = text.find(name, start + 1)
    return start


def linked_item(label: str, words: tuple[Words, ...], event: str | None = None) -> Item:
    return Item(label, "".join(piece.text for piece in words), words=words, event=event)


def event_words(history: History, event: Event) -> tuple[Words, ...]:
    return linked(history, event.text, event.worlds, event.polities)


def outcome_for(history: History, event: Event, position: Position) -> str:
    """Return a sentence on a world that the event moves without naming it, after a space; or else nothing."""
    code = next((each.code for each in event.transfers if each.position == position), None)
    if not code or position in event.worlds:
        return ""
    name = world_name(history, position)
    if not is_aligned(code):
        return f" {name} is on its own again."
    holder = history.by_code.get(code)
    return f" {name} passes to the {holder.name.removeprefix('The ')}." if holder else ""


def entries_of(history: History, events: Iterable[Event], home: SectorAt) -> Iterator[Entry]:
    for event in events:
        words = event_words(history, event)
        # The referee's own event may be at an empty hex, and need not name its world.
        position = next((each for each in event.worlds[:1] if each in history.name_of), None)
        if position and event.kind == "chronicle" and all(piece.position != position for piece in words):
            words = Words(world_name(history, position), position), Words(": "), *words
        causes = [history.by_id[each] for each in event.causes if each in history.by_id]
        yield Entry(
            event.id,
            event.years_ago,
            date_label(history, event.years_ago),
            _century(history, event.years_ago),
            is_turning_point(event),
            _heading(event),
            words,
            position,
            tuple(Cause(each.id, f"{_heading(each)}, {history.date(each.years_ago)}") for each in causes),
            event.secret,
            event.hidden,
            home,
        )


def in_order(entries: Iterable[Entry]) -> list[Entry]:
    """Return each event once, the earliest first. Sectors share the events along their edges."""
    once: dict[str, Entry] = {}
    for entry in entries:
        once.setdefault(entry.id, entry)
    return sorted(once.values(), key=lambda entry: -entry.years_ago)


def by_century(entries: Iterable[Entry]) -> list[tuple[str, list[Entry]]]:
    return [(century, list(group)) for century, group in groupby(entries, lambda entry: entry.century)]


def is_turning_point(event: Event) -> bool:
    """Return whether the event belongs in a sector's short history. One world's going free does not."""
    if event.kind == "secession" and len(event.polities) == len(event.transfers) == 1:
        return False
    return event.kind in _TURNING_KINDS or (bool(event.polities) and event.kind in _TURNING_FOR_STATES)


def turning_points(history: History) -> list[Event]:
    return [event for event in history.events if is_turning_point(event)]


def _heading(event: Event) -> str:
    return EVENT_KINDS.get(event.kind) or event.kind.capitalize()


def _century(history: History, years_ago: int) -> str:
    if history.year is not None:
        first = (history.year - years_ago) // 100 * 100
        return f"{first} to {min(first + 99, history.year)}"
    last = years_ago // 100 * 100
    return f"{last + 99:,} to {last:,} years ago" if last else "The last hundred years"
