"""Who holds each hex before any edit: an import's polities where there is one, and else the sky's."""

from pipeline import hexes
from pipeline.hexes import Position, SectorAt
from pipeline.memo import Memo
from pipeline.model.chart import Polity
from pipeline.model.system import is_aligned
from pipeline.overlay.space import Space
from pipeline.polities.rolled import Politics

# A polity as it was rolled, imported or first declared: its code, its name, and its capital then.
Key = tuple[str, str, Position | None]


class Territories:
    def __init__(self, space: Space) -> None:
        self._space = space
        self._campaign = campaign = space.campaign
        self._politics = None if campaign.settings.politics.level == "none" else Politics(space.sky)
        self.originals: dict[Key, Polity] = {}
        self._seats: dict[tuple[str, Position | None], Key] = {}
        # For each imported polity: the sectors that bring it, and whether each is frozen.
        self.imports: dict[Key, dict[SectorAt, bool]] = {}
        for (at, _), source in campaign.sources.items():
            for polity in source.sector.polities:
                self.imports.setdefault(self.key(polity), {})[at] = source.frozen
        self._imported_hexes = Memo(self._hexes_in_source)
        self.present = Memo(self._keys_in_sector)

    def key(self, polity: Polity) -> Key:
        """A frozen polity is still the rolled one with its code and capital, though it was renamed since."""
        key = polity.code, polity.filed_name, polity.capital
        if polity.capital:
            key = self._seats.setdefault((polity.code, polity.capital), key)
        self.originals.setdefault(key, polity)
        return key

    def holder(self, position: Position) -> Key | None:
        if self._campaign.source_at(position):
            return self._imported_hexes[hexes.subsector_of(position)].get(position)
        polity = self._politics.holder(position) if self._politics else None
        return self.key(polity) if polity else None

    def member(self, position: Position) -> Key | None:
        """An imported world has the allegiance that its file gives, whatever border it lies in."""
        source, imported = self._campaign.source_at(position), self._space.imported(position)
        if not (source and imported) or (imported.allegiance is None and source.fill):
            return self.holder(position)
        polity = source.sector.polity_of(imported) if is_aligned(imported.allegiance) else None
        return self.key(polity) if polity else None

    def nearest(self, code: str, position: Position) -> Key | None:
        """An imported polity with this code, or else the nearest rolled one."""
        rolled = self._politics.with_code(code, position) if self._politics else []
        return next((key for key in (*self.imports, *map(self.key, rolled)) if key[0] == code), None)

    def clashes(self, key: Key) -> bool:
        """Whether this is a rolled polity that shares a sector with another, imported, of its code."""
        code, name, capital = key
        rivals = [other for other in self.imports if other[0] == code and other[1] != name]
        return bool(capital and key not in self.imports) and any(
            key in self.present[at] and rival in self.present[at]
            for rival in rivals
            for at in self.imports[rival]
        )

    def _hexes_in_source(self, subsector: hexes.SubsectorAt) -> dict[Position, Key]:
        polities = self._campaign.sources[subsector].sector.polities
        return {position: self.key(polity) for polity in polities for position in polity.hexes}

    def _keys_in_sector(self, at: SectorAt) -> list[Key]:
        keys = (
            find(position) for position in hexes.sector_positions(at) for find in (self.holder, self.member)
        )
        return list(dict.fromkeys(filter(None, keys)))
