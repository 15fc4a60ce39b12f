"""Secret exclaves: detached pieces of territory that are there only because of a hidden system.

A border round nothing but empty hexes would give such a system away, so the piece is secret too.
"""

from pipeline import hexes
from pipeline.hexes import Position, SectorAt
from pipeline.memo import Memo
from pipeline.overlay.space import Space
from pipeline.polities.unedited import PolityId, UneditedPolities


class SecretExclaves:
    def __init__(self, space: Space, unedited: UneditedPolities) -> None:
        self._space, self._campaign = space, space.campaign
        self._unedited = unedited
        self._hidden_in = Memo(self._hidden_systems)
        self._near = Memo(self._exclaves_near)

    def __contains__(self, position: Position) -> bool:
        return position in self._near[hexes.sector_of(position)]

    def changes_border_of(self, polity_id: PolityId) -> bool:
        """Return whether the border that an imported polity's file drew goes round an exclave."""
        return any(each in self for each in self._unedited.originals[polity_id].hexes)

    def _exclaves_near(self, at: SectorAt) -> set[Position]:
        if not (self._campaign.worlds or self._campaign.sources):
            return set()
        around = [(at[0] + dx, at[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        return set().union(*(self._exclave_at(each) for sector in around for each in self._hidden_in[sector]))

    def _hidden_systems(self, at: SectorAt) -> list[Position]:
        """Return those that the sky or a file has. One added on an empty hex caused no border."""
        entered = [each for each in self._campaign.worlds if hexes.sector_of(each) == at]
        frozen = (source for source in self._campaign.sources_in(at) if source.frozen)
        filed = [system.place for source in frozen for system in source.sector.systems if system.hidden]
        return [
            each
            for each in {*entered, *filed}
            if self._campaign.is_hidden(each) and self._space.was_occupied(each)
        ]

    def _exclave_at(self, start: Position) -> set[Position]:
        """Return the piece of territory round a hidden system, or nothing if it has a public reason to be."""
        if not (holder := self._unedited.holder(start)):
            return set()
        runs_on = set(self._unedited.originals[holder].public_part().beyond)
        piece, waiting = {start}, [start]
        while waiting:
            for beside in set(hexes.neighbours(waiting.pop())) - piece:
                if self._unedited.holder(beside) == holder:
                    if self._space.is_public(beside):
                        return set()
                    piece.add(beside)
                    waiting.append(beside)
                elif beside in runs_on:
                    return set()
        return piece
