"""A campaign's contents, sorted by how far a change of each can reach. A rebuild compares them.

The table of facts says how far each fact of a world is read. Whatever it does not mention, such as a new
kind of entry, is taken to reach anywhere.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from pipeline import hexes
from pipeline.campaign.campaign import Campaign
from pipeline.campaign.entries import WORLD_KEYS
from pipeline.campaign.world_edits import WorldEdit
from pipeline.facts.freshness import with_consequences
from pipeline.facts.row import Reach
from pipeline.facts.table import FACTS, WORLD_FACTS
from pipeline.hexes import Position, SectorAt
from pipeline.model.places import Place
from pipeline.overlay.space import Space
from pipeline.settings import CalendarSettings, OutputSettings
from pipeline.sky.places.entries import NO_ENTRY, PlaceEdit

_FOR_MESSAGES = ("origins", "warnings", "inputs")
_SORTED_APART = ("rules", "sources", "worlds", "places", "labels", "events", "stops", "visits")


class SortedInputs:
    """Each part is text, or lists of it, that is the same only for campaigns that agree in that part."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        calendar = replace(campaign.settings.calendar, week=None)
        settings = replace(campaign.settings, output=OutputSettings(), calendar=calendar)
        rest = {
            key: sorted(value, key=repr) if isinstance(value, frozenset) else value
            for key, value in asdict(campaign).items()
            if key not in (*_FOR_MESSAGES, *_SORTED_APART)
        }
        # What any chart may follow from, besides the imports.
        past = [event for event in campaign.events if event.entry.week is None]
        explored = sorted(campaign.visited) if campaign.edition == "player" and campaign.known else None
        self.anywhere = [ascii((settings, rest, past, explored))]
        # What only the voyage and the visits follow from.
        news = [event for event in campaign.events if event.entry.week is not None]
        self.present = ascii((campaign.week, campaign.stops, news, campaign.visits))
        # What the charts that look into a sector may follow from.
        self.nearby: dict[SectorAt, list[str]] = defaultdict(list)
        # All the entries for each hex, however far they reach.
        self.entries: dict[SectorAt, dict[Position, str]] = defaultdict(dict)
        # What a system's places and surfaces follow from, besides the imports, the system and its entries.
        timeless = replace(settings, calendar=CalendarSettings(), ship=None)
        self.for_depth = ascii(
            (campaign.seed, campaign.edition, campaign.years_ago, campaign.subsectors, timeless)
        )

        for label in campaign.labels:
            self.nearby[hexes.sector_of(label.place)].append(ascii(label))
        space = Space(campaign)
        for position in sorted({*campaign.worlds, *campaign.places}):
            at, parts = hexes.sector_of(position), list(_parts(space, position))
            self.entries[at][position] = ascii(parts)
            for reach, *part in parts:
                if reach != Reach.SYSTEM:
                    (self.nearby[at] if reach == Reach.NEARBY else self.anywhere).append(
                        ascii((position, part))
                    )

    def imports(self) -> Iterator[object]:
        """Yield what each source supplies, and where. A milieu's sectors are read one at a time."""
        sources = self._campaign.sources
        numbers: dict[int, int] = {}
        for source in sources.values():
            if id(source) not in numbers:
                numbers[id(source)] = len(numbers)
                yield replace(source, contents=source.sector)
        yield [(subsector, numbers[id(source)]) for subsector, source in sources.items()]


def _parts(space: Space, position: Position) -> Iterator[tuple[Reach, str, object]]:
    """Yield each thing that the entries for a hex say, and how far it reaches."""
    if edit := space.campaign.worlds.get(position):
        if not space.was_occupied(position):
            yield Reach.NEARBY, "a new system", True
        yield from _world_parts(edit)
    for number, (place_id, _, place_edit) in enumerate(space.campaign.places.get(position, ())):
        yield Reach.SYSTEM, "place", (number, place_id)
        yield from _place_parts(place_id, place_edit)


def _world_parts(edit: WorldEdit) -> Iterator[tuple[Reach, str, object]]:
    for field, given in _given(edit, WorldEdit()).items():
        for key, value in given.items() if isinstance(given, Mapping) else [(field, given)]:
            yield _reach_of_reroll(key) if field == "rerolls" else _reach_of_key(key), f"{field} {key}", value


def _place_parts(place_id: str, edit: PlaceEdit) -> Iterator[tuple[Reach, str, object]]:
    for key, value in _given(replace(edit, at=""), NO_ENTRY.edit).items():
        row = FACTS[Place].get(key)
        # Any other fact of a place may change its body, and bodies are read from nearby.
        yield row.reach if row and row.reach else Reach.NEARBY, f"place {place_id} {key}", value


def _given(edit: Struct, blank: Struct) -> dict[str, Any]:
    return {key: value for key, value in asdict(edit).items() if value != getattr(blank, key)}


@cache
def _reach_of_key(key: str) -> Reach:
    """Return how far a key of [[world]] reaches: as far as its fact, or any that follows from it."""
    if not (fact := WORLD_KEYS.get(key)):
        return Reach.ANYWHERE
    return _farthest(with_consequences([fact.part_of or fact.name, *fact.brings]))


@cache
def _reach_of_reroll(part: str) -> Reach:
    """Return how far a reroll reaches. It is never only its system, since its sector lists the counts."""
    facts = [fact.name for fact in WORLD_FACTS if fact.reroll == part]
    return max(Reach.NEARBY, _farthest(with_consequences(facts)))


def _farthest(names: set[str]) -> Reach:
    return max(
        fact.reach or (Reach.NEARBY if callable(fact.stage) else Reach.ANYWHERE)
        for fact in WORLD_FACTS
        if fact.name in names
    )
