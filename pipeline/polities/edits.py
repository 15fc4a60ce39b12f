"""What the campaign's [[polity]] entries and `allegiance` edits do, and to which polities."""

from collections import defaultdict
from collections.abc import Iterator

from pipeline import hexes
from pipeline.campaign.campaign import Campaign
from pipeline.campaign.edits import PolityEdit
from pipeline.hexes import Position
from pipeline.model.chart import Polity
from pipeline.model.system import is_aligned
from pipeline.polities.territories import Key, Territories

_MIDDLE_OF_HOME = hexes.position_at((0, 0), 16, 20)


class PolityEdits:
    def __init__(self, campaign: Campaign, territories: Territories) -> None:
        self._campaign = campaign
        self._territories = territories
        self._declared: dict[str, Key] = {}
        self.granted: dict[Position, Key | None] = {}
        self.changes: dict[Key, dict[str, object]] = defaultdict(dict)
        self.removed: set[Key] = set()
        self.displaced: set[Key] = set()  # rolled polities whose code a declared one has taken

        worlds = sorted(campaign.worlds.items())
        pledges = {
            position: edit.allegiance for position, edit in worlds if edit.allegiance and not edit.remove
        }
        for entry in campaign.polities:
            self._apply(entry, [position for position, code in pledges.items() if code == entry.code])
        for position, code in pledges.items():
            self.granted[position] = self._resolve(PolityEdit(code), [position]) if is_aligned(code) else None

    def doubts(self) -> Iterator[str]:
        """What the entries did that the referee may not have meant."""
        for code, name, _ in sorted(self.displaced):
            yield f"the rolled {name} had the code {code}, and is now {code.upper()}. Another code spares it."
        for code, key in self._declared.items():
            if key not in self.granted.values():
                yield f"the polity {code} has no hex, and no rolled or imported one nearby has its code."

    def _apply(self, entry: PolityEdit, pledged: list[Position]) -> None:
        capital = hexes.parse_position(entry.capital) if entry.capital else None
        named = [*filter(None, [capital]), *map(hexes.parse_position, entry.worlds)]
        key = self._resolve(entry, named or pledged)
        self.granted |= {position: key for position in named if not self._campaign.is_removed(position)}
        facts = {
            "name": entry.name,
            "capital": capital,
            "government": entry.government,
            "colour": entry.colour,
        }
        self.changes[key] |= {fact: value for fact, value in facts.items() if value}
        if entry.remove is not None:
            (self.removed.add if entry.remove else self.removed.discard)(key)

    def _resolve(self, entry: PolityEdit, named: list[Position]) -> Key:
        """The polity that an entry means: one with its code in a sector that it names, or else a new one."""
        code, territories = entry.code, self._territories
        is_declared = code in self._declared
        sectors = dict.fromkeys(map(hexes.sector_of, named or ([] if is_declared else [_MIDDLE_OF_HOME])))
        matches = [key for at in sectors for key in territories.present[at] if key[0] == code]
        holders = {find(position) for position in named for find in (territories.holder, territories.member)}
        for key in sorted(matches, key=lambda key: key not in holders):
            # A new name for hexes that it never held is a new polity, whose code clashes by chance.
            is_another = is_declared or (named and key not in holders and entry.name not in (None, key[1]))
            if not is_another or key in territories.imports:
                return key
            self.displaced.add(key)
        if not (is_declared or named) and (nearest := territories.nearest(code, _MIDDLE_OF_HOME)):
            return nearest
        return self._declared.setdefault(code, territories.key(Polity(code, code)))
