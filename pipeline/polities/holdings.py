"""Who holds each hex and each world once imports and edits are laid over the sky's polities."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.memo import Memo
from pipeline.model.chart import Polity
from pipeline.model.system import NON_ALIGNED, is_aligned
from pipeline.overlay.space import Space
from pipeline.polities.edits import PolityEdits
from pipeline.polities.territories import Key, Territories


class Holdings:
    def __init__(self, space: Space) -> None:
        self._space = space
        self._campaign = space.campaign
        self._territories = Territories(space)
        self._edits = PolityEdits(space.campaign, self._territories)
        self.members = Memo(self._member)  # the polity of the world at an occupied hex
        self.codes = Memo(self._code)
        self.polities = Memo(self._finished)  # without their hexes

    def allegiance(self, position: Position) -> str | None:
        if key := self.members[position]:
            return self.codes[key]
        edit, imported = self._campaign.worlds.get(position), self._space.imported(position)
        code = edit.allegiance if edit and edit.allegiance else imported.allegiance if imported else None
        if code is None and not self._space.may_roll(position):
            return None
        return NON_ALIGNED if code is None or is_aligned(code) else code

    def is_removed(self, code: str | None) -> bool:
        return any(key[0] == code for key in self._edits.removed)

    def polities_over(self, positions: Sequence[Position]) -> tuple[Polity, ...]:
        """Each polity with a hex or a world among `places`, and its part of them and of their rim."""
        held: dict[Key, list[Position]] = defaultdict(list)
        for position in positions:
            if key := self._holder(position):
                held[key].append(position)
            if self._campaign.sources and self._space.occupied[position] and (key := self.members[position]):
                held.setdefault(key, [])
        beyond = self._beyond(positions) if held else {}
        return _merged(
            [
                replace(self.polities[key], hexes=tuple(own), beyond=tuple(sorted(beyond.get(key, ()))))
                for key, own in held.items()
            ]
        )

    def _beyond(self, positions: Sequence[Position]) -> dict[Key | None, set[Position]]:
        rim = {position for position in hexes.rim(positions) if not self._campaign.is_shut_out(position)}
        beyond: dict[Key | None, set[Position]] = defaultdict(set)
        for position in rim:
            beyond[self._holder(position)].add(position)
        for source in {id(each): each for each in map(self._campaign.source_at, positions) if each}.values():
            for polity in source.sector.polities if source.whole else ():
                beyond[self._territories.key(polity)] |= rim.intersection(polity.beyond)
        return beyond

    def _holder(self, position: Position) -> Key | None:
        key = self._edits.granted.get(position, self._territories.holder(position))
        return None if key in self._edits.removed else key

    def _member(self, position: Position) -> Key | None:
        key = self._edits.granted.get(position, self._territories.member(position))
        return None if key in self._edits.removed else key

    def _code(self, key: Key) -> str:
        """A rolled polity whose code is taken gets it in upper case, which no rolled one has."""
        return key[0].upper() if key in self._edits.displaced or self._territories.clashes(key) else key[0]

    def _finished(self, key: Key) -> Polity:
        original, changes = self._territories.originals[key], self._edits.changes.get(key, {})
        polity = replace(original, code=self.codes[key], hexes=(), beyond=(), **changes)
        if not (seat := polity.capital):
            return polity
        is_frozen = any(self._territories.imports.get(key, {}).values())
        if is_frozen and seat == original.capital and not self._campaign.source_at(seat):
            keeps_it = not self._campaign.is_removed(seat)  # the seed next door may have changed since
        else:
            keeps_it = self._space.occupied[seat] and self.members[seat] == key
        return polity if keeps_it else replace(polity, capital=None)


def _merged(parts: list[Polity]) -> tuple[Polity, ...]:
    """Two imported subsectors may each bring their part of one polity."""
    polities: dict[tuple[str, str], Polity] = {}
    for part in sorted(parts, key=lambda polity: (polity.code, polity.name, polity.hexes)):
        if (first := polities.setdefault((part.code, part.name), part)) is not part:
            polities[part.code, part.name] = replace(
                first,
                capital=first.capital or part.capital,
                hexes=tuple(sorted({*first.hexes, *part.hexes})),
                beyond=tuple(sorted({*first.beyond, *part.beyond})),
            )
    return tuple(polities.values())
