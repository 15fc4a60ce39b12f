"""Who holds each hex before any edit: an import's polities where there is one, and else the sky's."""

from functools import lru_cache
from typing import NamedTuple

from pipeline import hexes
from pipeline.hexes import Position, SectorAt, SubsectorAt
from pipeline.memo import Memo
from pipeline.model.chart import Polity, new_id
from pipeline.model.system import is_aligned
from pipeline.overlay.space import Space
from pipeline.polities.rolled import RolledPolities

PolityId = str

# They follow from the sky alone, so spaces that are laid over one sky in turn share them.
_rolled_polities = lru_cache(maxsize=1)(RolledPolities)


class _FiledTerritory(NamedTuple):
    """Who holds each hex, by a source."""

    public: dict[Position, PolityId]
    true: dict[Position, PolityId]
    laid_over: dict[Position, list[PolityId]]


class UneditedPolities:
    def __init__(self, space: Space) -> None:
        self._campaign = campaign = space.campaign
        has_none = campaign.settings.politics.level == "none" or campaign.is_empty_beyond_sources
        self._rolled = None if has_none else _rolled_polities(space.sky)
        self.originals: dict[PolityId, Polity] = {}  # each as it was rolled, imported or first declared
        self._new_ids = Memo[tuple[str, object], PolityId](lambda key: new_id(*key))
        # For each imported polity: the sectors that bring it, and whether each is frozen.
        self.imports: dict[PolityId, dict[SectorAt, bool]] = {}
        for (at, _), source in campaign.sources.items():
            for polity in source.polities:
                self.imports.setdefault(self.id_of(polity), {})[at] = source.frozen
        self._filed = Memo(self._filed_in)
        self.present = Memo(self._ids_in_sector)  # the polities that the players could see in each sector

    def id_of(self, polity: Polity) -> PolityId:
        """Return the polity's id, and remember it. Without a stored id, it goes by its code and capital."""
        found = polity.id or self._new_ids[polity.code, polity.capital or polity.filed_name]
        self.originals.setdefault(found, polity)
        return found

    def holder(self, position: Position) -> PolityId | None:
        """Return the polity whose public territory the hex is."""
        if self._campaign.source_at(position):
            return self._filed[hexes.subsector_of(position)].public.get(position)
        polity = self._rolled.holder(position) if self._rolled else None
        return self.id_of(polity) if polity else None

    def member(self, position: Position) -> PolityId | None:
        """Return the polity of the hex's world. An import has its file's, whatever border it lies in."""
        source, imported = self._campaign.source_at(position), self._campaign.imported(position)
        if not (source and imported) or (imported.allegiance is None and source.fill):
            return self.holder(position)
        polity = source.sector.polity_of(imported) if is_aligned(imported.allegiance) else None
        return self.id_of(polity) if polity else None

    def true_holder(self, position: Position) -> PolityId | None:
        """Return the polity that really holds the hex. Only a frozen sector's can differ from `holder`."""
        if self._campaign.source_at(position):
            return self._filed[hexes.subsector_of(position)].true.get(position)
        return self.holder(position)

    def laid_over(self, position: Position) -> list[PolityId]:
        """Return the polities that were frozen as hidden over the hex."""
        if self._campaign.source_at(position):
            return self._filed[hexes.subsector_of(position)].laid_over.get(position, [])
        return []

    def with_code(self, code: str, near: Position) -> list[PolityId]:
        """Return every imported polity with this code, and the nearest rolled one."""
        rolled = self._rolled.with_code(code, near)[:1] if self._rolled else []
        ids = dict.fromkeys((*self.imports, *map(self.id_of, rolled)))
        return [each for each in ids if self.originals[each].code == code]

    def rolled_reach(self, polity_id: PolityId) -> list[Position]:
        """Return the worlds that the polity's rule reaches in the unedited sky, if the seed gives it."""
        capital = self.originals[polity_id].capital
        polity = self._rolled.seated_at(capital) if self._rolled and capital else None
        is_same = polity and self._new_ids[polity.code, polity.capital] == polity_id
        return self._rolled.reach_from(capital) if self._rolled and capital and is_same else []

    def clashes(self, polity_id: PolityId) -> bool:
        """Return whether this is a rolled polity that shares a sector with an imported one of its code."""
        polity = self.originals[polity_id]
        if not polity.capital or polity_id in self.imports:
            return False
        return any(
            polity_id in self.present[at] and rival in self.present[at]
            for rival, sectors in self.imports.items()
            if self.originals[rival].code == polity.code and self.originals[rival].name != polity.name
            for at in sectors
        )

    def _filed_in(self, subsector: SubsectorAt) -> _FiledTerritory:
        filed = _FiledTerritory({}, {}, {})
        for polity in self._campaign.sources[subsector].sector.polities:
            polity_id = self.id_of(polity)
            filed.public.update(dict.fromkeys(polity.public_part().hexes, polity_id))
            for position in polity.hexes:
                if polity.hidden:
                    filed.laid_over.setdefault(position, []).append(polity_id)
                else:
                    filed.true[position] = polity_id
        return filed

    def _ids_in_sector(self, at: SectorAt) -> list[PolityId]:
        ids = []
        for position in hexes.sector_positions(at):
            ids += [
                self.holder(position),
                None if self._campaign.is_hidden(position) else self.member(position),
            ]
        return list(dict.fromkeys(filter(None, ids)))
