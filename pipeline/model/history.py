"""The powers of a chart, and the past that led to it. Time is counted in years ago.

Polities are named by their codes. Those that have fallen have codes too, such as `Kd04`.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Literal, get_args

from msgspec import Struct

from pipeline.hexes import Position

Stance = Literal["allied", "friendly", "neutral", "rival", "war"]
Strength = Literal["obscure", "fringe", "minor", "notable", "significant", "overwhelming"]

# Each kind of event, and the heading that a timeline gives it.
EVENT_KINDS = {
    "wave": "A wave of settlement",
    "settlement": "Settlement",
    "abandonment": "A colony fails",
    "isolation": "Contact lost",
    "contact": "Contact restored",
    "migration": "Migration",
    "boom": "Boom",
    "discovery": "Discovery",
    "disaster": "Disaster",
    "plague": "Plague",
    "revolution": "A new government",
    "civil-war": "Civil war",
    "capture": "Capture",
    "base": "A base is built",
    "zone": "Travel warning",
    "founding": "A state is founded",
    "expansion": "Expansion",
    "accession": "A world joins",
    "succession": "A new ruler",
    "reform": "Reform",
    "crisis": "Crisis",
    "secession": "Secession",
    "fall": "A state falls",
    "ruin": "Ruin",
    "incident": "Incident",
    "embargo": "Embargo",
    "war": "War",
    "battle": "Battle",
    "peace": "Peace",
    "treaty": "Treaty",
    "alliance": "Alliance",
    "chronicle": "Chronicle",  # the referee's own
}
_KIND_ORDER = {kind: index for index, kind in enumerate(EVENT_KINDS)}


# A sector has thousands of these four, and none can be in a cycle, so the collector need not track them.
class Transfer(Struct, frozen=True, gc=False):
    """A world's change of allegiance. The code of a world that becomes non-aligned is `Na`."""

    position: Position
    code: str


class Event(Struct, frozen=True, kw_only=True, gc=False):
    """One event. It is the same in every chart that has it, so it may name worlds outside the chart."""

    id: str
    years_ago: int
    kind: str
    text: str  # the public account, in the present tense
    worlds: tuple[Position, ...] = ()  # all that the text names; the first is where it happened
    polities: tuple[str, ...] = ()  # all that the text names
    causes: tuple[str, ...] = ()  # the ids of earlier events, which the same history holds
    transfers: tuple[Transfer, ...] = ()
    secret: str | None = None  # what really happened
    hidden: bool = False


class Faction(Struct, frozen=True, gc=False):
    name: str
    strength: Strength = "minor"
    aim: str | None = None  # a sentence
    leader: str | None = None
    polity: str | None = None  # the one that its name or aim mentions
    secret: str | None = None


class WorldHistory(Struct, frozen=True, kw_only=True, gc=False):
    position: Position
    settled: int | None = None  # None for an empty world, or one with no past
    mother: Position | None = None  # None for an origin
    joined: int | None = None  # when it last came under its present polity
    # Its allegiance before any event. It has one only in a polity whose past is not told.
    first_allegiance: str | None = None
    zone_reason: str | None = None
    zone_secret: str | None = None  # the truth behind the reason
    factions: tuple[Faction, ...] = ()  # the strongest first
    hidden: bool = False


class Ruler(Struct, frozen=True):
    name: str
    title: str | None = None
    since: int | None = None
    character: str | None = None  # a sentence

    def __str__(self) -> str:
        return f"{self.title} {self.name}" if self.title else self.name


class Economy(Struct, frozen=True):
    """The sums over all of a polity's worlds, charted or not."""

    worlds: int
    people: int
    megacredits: int  # the gross product of a year
    tech: int  # the highest tech level
    shipyards: int  # ports of class A or B
    text: str  # a sentence on what it lives by


class Fleet(Struct, frozen=True):
    capital_ships: int
    cruisers: int
    escorts: int
    tech: int
    bases: int  # naval
    text: str  # a sentence


class Aim(Struct, frozen=True):
    text: str  # a sentence
    worlds: tuple[Position, ...] = ()  # all that the text names
    polities: tuple[str, ...] = ()


class Relation(Struct, frozen=True):
    """A polity's stance towards a neighbour. The neighbour's is the same, with the same cause."""

    code: str
    stance: Stance
    cause: str | None = None  # a sentence that names no world, and no polity but these two
    event: str | None = None  # the id of the event that set it
    hidden: bool = False  # one of the two is a hidden polity


class PolityHistory(Struct, frozen=True, kw_only=True):
    """A polity of the chart, or one that the chart's history names.

    Only one with a world in the chart has its economy, fleet, aims and all of its relations.
    """

    code: str
    name: str
    colour: str | None = None
    capital: Position | None = None
    government: str | None = None
    founded: int | None = None
    fell: int | None = None  # None for a polity of today
    ruler: Ruler | None = None  # of a fallen state, its last
    past_rulers: tuple[Ruler, ...] = ()  # the earliest first
    economy: Economy | None = None
    fleet: Fleet | None = None
    aims: tuple[Aim, ...] = ()
    relations: tuple[Relation, ...] = ()
    secret: str | None = None  # the referee's own, or else a rolled one
    reroll: int = 0  # the count that it was rolled with
    hidden: bool = False


class Contest(Struct, frozen=True):
    """A hex that is claimed by a polity which does not hold it. Its allegiance is unchanged."""

    position: Position
    claimants: tuple[str, ...]
    hidden: bool = False


class History(Struct, frozen=True, kw_only=True, dict=True):
    year: int | None = None  # the present, if the campaign has a calendar
    worlds: tuple[WorldHistory, ...] = ()  # the chart's, sorted by position
    polities: tuple[PolityHistory, ...] = ()  # sorted by code
    events: tuple[Event, ...] = ()  # the earliest first
    contested: tuple[Contest, ...] = ()  # the chart's hexes, sorted
    names: tuple[tuple[Position, str], ...] = ()  # of every world that it names, in the chart or outside

    @cached_property
    def by_position(self) -> dict[Position, WorldHistory]:
        return {world.position: world for world in self.worlds}

    @cached_property
    def by_code(self) -> dict[str, PolityHistory]:
        """The polities. A hidden one that shares its code with a public one is only in `polities`."""
        return {polity.code: polity for polity in sorted(self.polities, key=lambda each: not each.hidden)}

    @cached_property
    def by_id(self) -> dict[str, Event]:
        return {event.id: event for event in self.events}

    @cached_property
    def name_of(self) -> dict[Position, str]:
        return dict(self.names)

    @cached_property
    def _events_by_world(self) -> dict[Position, list[Event]]:
        found = defaultdict(list)
        for event in self.events:
            for position in {*event.worlds, *(transfer.position for transfer in event.transfers)}:
                found[position].append(event)
        return found

    def events_of_world(self, position: Position) -> list[Event]:
        """Return the events that name the world or change its allegiance, the earliest first."""
        return self._events_by_world.get(position, [])

    def events_at(self, position: Position) -> list[Event]:
        """Return the events that took place on the world, which is the first that each names."""
        return [each for each in self.events_of_world(position) if each.worlds[:1] == (position,)]

    def events_of_polity(self, code: str) -> list[Event]:
        """Return the events that name the polity, the earliest first."""
        return [event for event in self.events if code in event.polities]

    def lost_colony_years(self, position: Position) -> tuple[int, int] | None:
        """Return how many years ago a world's abandoned colony came and left, if it had one that lasted."""
        dates = {each.kind: each.years_ago for each in self.events_at(position)}
        came, left = dates.get("migration"), dates.get("abandonment")
        return None if came is None or left is None else (came, left)

    def allegiances(self, years_ago: int = 0) -> dict[Position, str]:
        """Return the code that each of the chart's worlds had then, if it had ever had one."""
        codes = {world.position: world.first_allegiance for world in self.worlds if world.first_allegiance}
        for event in self.events:
            if event.years_ago >= years_ago:
                codes |= {each.position: each.code for each in event.transfers}
        return {position: code for position, code in codes.items() if position in self.by_position}

    def date(self, years_ago: int) -> str:
        """Return the year by the campaign's calendar, or without one such words as `40 years ago`."""
        if self.year is not None:
            return str(self.year - years_ago)
        return {0: "this year", 1: "last year"}.get(years_ago, f"{years_ago:,} years ago")


def in_order(events: Iterable[Event]) -> tuple[Event, ...]:
    """Return the events, the earliest first. Within a year they go in the order of `EVENT_KINDS`."""
    return tuple(sorted(events, key=lambda each: (-each.years_ago, _KIND_ORDER.get(each.kind, 0), each.id)))


def named_positions(history: History) -> set[Position]:
    """Return every world that a history has facts of, names or moves."""
    named = {each for world in history.worlds for each in (world.position, world.mother)}
    for event in history.events:
        named.update(event.worlds, (each.position for each in event.transfers))
    for polity in history.polities:
        named.update([polity.capital], *(aim.worlds for aim in polity.aims))
    return {each for each in named if each}


def ranked(factions: Iterable[Faction]) -> tuple[Faction, ...]:
    """Return the factions, the strongest first."""
    return tuple(sorted(factions, key=lambda faction: -get_args(Strength).index(faction.strength)))
