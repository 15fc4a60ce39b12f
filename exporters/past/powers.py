"""What history adds to a polity's page, gathered from every sector that tells of it."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from functools import lru_cache
from typing import NamedTuple

from exporters.dossier.figures import counted, large
from exporters.dossier.parts import Item, Section, Words, paragraphs_of
from exporters.past.entries import (
    Entry,
    date_label,
    entries_of,
    in_order,
    in_year,
    linked,
    linked_item,
    world_name,
)
from exporters.past.relations import STANCES, Relations
from exporters.polities import PolityKey, polity_key
from pipeline.hexes import SectorAt
from pipeline.model.chart import Sector
from pipeline.model.history import History, PolityHistory, Relation

_REMEMBERED_SECTORS = 9


class Account(NamedTuple):
    """All that is told of one polity."""

    polity: PolityHistory
    sections: list[Section]  # their keys are note, state, stances and secret
    timeline: list[Entry]

    @property
    def key(self) -> PolityKey:
        return polity_key(self.polity)

    @property
    def standing(self) -> str:
        """What to call a polity that has no hex on the chart."""
        return "Polity off the chart" if self.polity.fell is None else "Fallen state"


class PowerIndex:
    """The polities of a region's history, fallen and uncharted ones too. Add its sectors one at a time.

    It keeps no events. An account loads its sectors again, so that memory stays flat.
    """

    def __init__(self, load: Callable[[SectorAt], Sector]) -> None:
        self.relations = Relations()
        self.year: int | None = None
        self.oldest = 0  # in years ago
        self.sectors: defaultdict[PolityKey, list[SectorAt]] = defaultdict(list)
        self.fallen: set[PolityKey] = set()
        self._notes: dict[PolityKey, str] = {}
        self._history = lru_cache(_REMEMBERED_SECTORS)(lambda at: load(at).history or History())

    def add(self, sector: Sector) -> None:
        if history := sector.history:
            self.year = history.year
            self.oldest = max(self.oldest, history.events[0].years_ago if history.events else 0)
            self.relations.add(sector)
            self._notes |= {polity_key(each): each.note for each in sector.polities if each.note}
            self.fallen.update(polity_key(each) for each in history.polities if each.fell is not None)
            for polity in history.polities:
                self.sectors[polity_key(polity)].append(sector.at)

    def other_than(self, charted: Container[PolityKey]) -> list[PolityKey]:
        """Return the polities that history names and that are not among these."""
        return [key for key in self.sectors if key not in charted]

    def account(self, key: PolityKey) -> Account | None:
        """Return the polity's account, or None if no history names it."""
        if key not in self.sectors:
            return None
        histories = {at: self._history(at) for at in self.sectors[key]}
        told = [(each, one) for each in histories.values() for one in each.polities if polity_key(one) == key]
        # Only a sector with one of its worlds has the whole record.
        history, polity = max(told, key=lambda pair: (bool(pair[1].economy), len(pair[1].relations)))
        entries = (
            entry
            for at, each in histories.items()
            for entry in entries_of(each, each.events_of_polity(key.code), at)
        )
        return Account(polity, _sections(history, polity, self._notes.get(key)), in_order(entries))


def _sections(history: History, polity: PolityHistory, note: str | None) -> list[Section]:
    aims = [linked_item("Aim", linked(history, aim.text, aim.worlds, aim.polities)) for aim in polity.aims]
    ranked = sorted(polity.relations, key=lambda each: list(STANCES).index(each.stance))
    stances = [_stance(history, each) for each in ranked if each.code in history.by_code]
    sections = (
        Section("note", "Note", paragraphs_of(note)),
        Section("state", "The state", items=(*_state_items(history, polity), *aims)),
        Section("stances", "Neighbours", items=tuple(stances)),
        Section("secret", "Referee's secret", paragraphs_of(polity.secret), referee_only=True),
    )
    return [section for section in sections if section.items or section.paragraphs]


def _state_items(history: History, polity: PolityHistory) -> Iterator[Item]:
    for label, years_ago in ("Founded", polity.founded), ("Fell", polity.fell):
        if years_ago is not None:
            yield Item(label, date_label(history, years_ago))
    if polity.fell is not None and polity.capital:
        yield Item("Capital", world_name(history, polity.capital), polity.capital)
    if ruler := polity.ruler:
        since = "" if ruler.since is None else f", who came to power {in_year(history, ruler.since)}"
        label = "Ruler" if polity.fell is None else "Last ruler"
        yield Item(label, f"{ruler}{since}. {ruler.character or ''}".rstrip())
    if polity.past_rulers:
        reigns = [
            str(each) if each.since is None else f"{each} (from {history.date(each.since)})"
            for each in polity.past_rulers
        ]
        yield Item("Earlier rulers", "; ".join(reigns))
    if economy := polity.economy:
        yield Item(
            "Economy",
            f"{economy.text} In all it has {counted(economy.worlds, 'world')}, "
            f"{large(economy.people)} people and {counted(economy.shipyards, 'shipyard')}, "
            f"and makes Cr{large(economy.megacredits * 10**6)} a year.",
        )
    if fleet := polity.fleet:
        bases = counted(fleet.bases, "naval base")
        yield Item("Fleet", f"{fleet.text} It is of tech level {fleet.tech}, and has {bases}.")


def _stance(history: History, relation: Relation) -> Item:
    other = history.by_code[relation.code]
    rest = f"{' (hidden)' if relation.hidden else ''}. {relation.cause or ''}".rstrip()
    return linked_item(
        STANCES[relation.stance].words, (Words(other.name, polity=polity_key(other)), Words(rest))
    )
