"""The referee's [[event]] entries: news of a week, or history."""

from msgspec import Struct

from pipeline import hexes
from pipeline.campaign.entries import EventEntry
from pipeline.errors import InputError, blamed_on
from pipeline.hexes import Position


class EnteredEvent(Struct, frozen=True):
    origin: str  # its file and entry, for messages
    position: Position | None
    entry: EventEntry


def entered_event(entry: EventEntry, origin: str) -> EnteredEvent:
    """Return the entry with its hex read. Raises InputError for keys that do not go together."""
    if (entry.week is None) == (entry.years_ago is None):
        raise InputError('needs either "week", for news, or "years_ago", for history.')
    if entry.hex is None and (entry.week is not None or entry.joins or not entry.polity):
        raise InputError('needs a "hex". Only the history of a "polity" can do without one.')
    if entry.joins and entry.week is not None:
        raise InputError('joins: goes with "years_ago". To move a border today, set the world\'s allegiance.')
    if entry.joins and entry.hidden:
        raise InputError('joins: the map shows it, so it cannot be hidden. Put the truth in "secret".')
    with blamed_on("hex"):
        return EnteredEvent(origin, None if entry.hex is None else hexes.parse_position(entry.hex), entry)
