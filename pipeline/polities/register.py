"""The one home of a campaign's polities: who holds each hex and each world, by stable id."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import asdict, replace

from pipeline import hexes
from pipeline.campaign.campaign import Source
from pipeline.campaign.entries import PolityEntry
from pipeline.hexes import Position
from pipeline.memo import Memo
from pipeline.model.chart import Border, Polity
from pipeline.model.system import NON_ALIGNED, is_aligned
from pipeline.overlay.space import Space
from pipeline.polities.edits import PolityEdits
from pipeline.polities.exclaves import SecretExclaves
from pipeline.polities.unedited import PolityId, UneditedPolities

_Territory = dict[PolityId, set[Position]]
_HEX_LISTS = ("hexes", "beyond", "hidden_hexes", "apparent_hexes", "apparent_beyond", "contested")


class PolityRegister:
    """No secret moves a public border or allegiance: secret territory is only laid over the referee's map."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._campaign = space.campaign
        self._unedited = UneditedPolities(space)
        self._edits = PolityEdits(space, self._unedited)
        self._exclaves = SecretExclaves(space, self._unedited)
        self.members = Memo(self._member)  # the polity of the world at an occupied hex
        self.codes = Memo(self._code)
        self.by_id = Memo(self._polity)  # without their hexes

    def allegiance(self, position: Position) -> str | None:
        """Return the code of the world's polity, one for non-aligned, or None if a file leaves it unknown."""
        if member := self.members[position]:
            return self.codes[member]
        imported = self._campaign.imported(position)
        code = imported.allegiance if imported else None
        if position in self._edits.granted or self._campaign.is_hidden(position):
            code = self._campaign.edit_at(position).facts.get("allegiance", code)
        if code is None and not self._space.may_roll(position):
            return None
        return NON_ALIGNED if code is None or is_aligned(code) else code

    def entries_of(self, polity_id: PolityId) -> Sequence[PolityEntry]:
        """Return those of the campaign's [[polity]] entries that mean this polity."""
        return self._edits.entries.get(polity_id, ())

    def entered_code(self, polity_id: PolityId) -> str:
        """Return the code by which an entry names the polity, which a clash does not change."""
        return self._unedited.originals[polity_id].code

    def is_held_unedited(self, position: Position) -> bool:
        """Return whether the dice or a source give the hex, or its world, to a polity."""
        return bool(self._unedited.holder(position) or self._unedited.member(position))

    def is_removed(self, code: str | None) -> bool:
        return any(
            self._unedited.originals[each].code == code for each in self._edits.removed - self._edits.hidden
        )

    def is_newly_hidden(self, code: str | None) -> bool:
        """Return whether an entry hides an imported polity of this code, which its file shows."""
        imported = (
            self._unedited.originals[each] for each in self._edits.hidden & self._unedited.imports.keys()
        )
        return any(polity.code == code and not polity.hidden for polity in imported)

    def doubts(self) -> Iterator[str]:
        return self._edits.doubts()

    def with_entries(self) -> list[PolityId]:
        """Return the polities that [[polity]] entries name."""
        return list(self._edits.entries)

    def keys_of(self, polity_id: PolityId) -> dict[str, Any]:
        """Return the keys of a polity's entries, the later winning. `relations` is always among them."""
        keys: dict[str, Any] = {"relations": {}}
        for entry in self.entries_of(polity_id):
            given = {key: value for key, value in asdict(entry).items() if value is not None}
            keys |= given | {"relations": keys["relations"] | given.get("relations", {})}
        return keys

    def with_code(self, code: str, near: Position | None) -> PolityId | None:
        """Return the polity that a code means near a hex, a public one if there is one."""
        around = near or hexes.middle_of((0, 0))
        found = [*self._unedited.with_code(code, around), *self._unedited.with_code(code.title(), around)]
        own = self.members[around] if self._space.is_public(around) else None
        meant = [
            each
            for each in (own, *self._edits.declared.values(), *self._edits.entries, *found)
            if each and self.codes[each] == code and each not in self._edits.removed
        ]
        return min(meant, key=self._edits.hidden.__contains__, default=None)

    def is_hidden(self, code: str) -> bool:
        """Return whether a code means a hidden polity."""
        return self.with_code(code, None) in self._edits.hidden

    def is_rolled(self, polity_id: PolityId) -> bool:
        """Return whether the seed gives this polity. A frozen sector may bring it too."""
        return bool(self._unedited.rolled_reach(polity_id))

    def sources_of(self, polity_id: PolityId) -> list[Source]:
        """Return the sources of the sectors that bring a polity."""
        sectors = self._unedited.imports.get(polity_id, ())
        return [source for at in sectors for source in self._campaign.sources_in(at)]

    def may_hold(self, polity_id: PolityId) -> set[Position]:
        """Return hexes among which are all of a polity's worlds, wherever they are."""
        found = {at for at, holder in self._edits.granted.items() if holder == polity_id}
        found.update(each.place for source in self.sources_of(polity_id) for each in source.sector.systems)
        reach = self._unedited.rolled_reach(polity_id)
        found.update(reach)
        if self._campaign.worlds or self._campaign.subsectors or self._campaign.sources:
            # An edit or a file may have put a world on one of its empty hexes.
            found.update(each for position in reach for each in hexes.within(position, 3))
            found.update(each for source in self.sources_of(polity_id) for each in source.sector.places)
        return found

    def over(self, positions: Sequence[Position]) -> tuple[Polity, ...]:
        """Return each polity with a hex or a world among `positions`, and its part of them and their rim."""
        public, true = self._territories(positions)
        listed = {*public, *true}
        if self._campaign.sources:  # an imported world may lie outside its polity's border
            worlds = filter(self._space.occupied.__getitem__, positions)
            listed.update(filter(None, map(self.members.__getitem__, worlds)))
        public_rim, true_rim = self._rim_territories(positions) if listed else (public, true)
        parts, local, inside = [], self._local_borders(positions), set(positions)
        for each in listed:
            polity = self.by_id[each]
            secret = (true[each] - public[each]) | (true_rim[each] - public_rim[each])
            parts.append(
                replace(
                    polity,
                    hexes=tuple(sorted(true[each])),
                    beyond=tuple(sorted(true_rim[each])),
                    hidden_hexes=() if polity.hidden else tuple(sorted(secret)),
                    apparent_hexes=tuple(sorted(public[each] - true[each])),
                    apparent_beyond=tuple(sorted(public_rim[each] - true_rim[each])),
                    contested=tuple(filter(inside.__contains__, polity.contested)),
                    borders=() if self._exclaves.changes_border_of(each) else local.get(each, polity.borders),
                )
            )
        return _merged(parts)

    def _local_borders(self, positions: Sequence[Position]) -> dict[PolityId, tuple[Border, ...]]:
        """Return the borders in the first hex's sector, for polities that share an id with other sectors."""
        source = self._campaign.source_at(positions[0]) if positions else None
        polities = source.sector.polities if source and source.whole else ()
        return {polity.id: polity.borders for polity in polities if polity.id}

    def _territories(self, positions: Iterable[Position]) -> tuple[_Territory, _Territory]:
        """Return the hexes that each polity is seen to hold, and those that it holds in this edition."""
        public: _Territory = defaultdict(set)
        true: _Territory = defaultdict(set)
        for position in positions:
            holder = self._public_holder(position)
            if holder:
                public[holder].add(position)
            for each in self._true_holders(position) if self._campaign.edition == "referee" else [holder]:
                if each:
                    true[each].add(position)
        return public, true

    def _rim_territories(self, positions: Sequence[Position]) -> tuple[_Territory, _Territory]:
        """Return the same for the rim. A whole sector's file also says where its borders run on."""
        rim = {position for position in hexes.rim(positions) if not self._campaign.is_shut_out(position)}
        public, true = self._territories(rim)
        for source in {id(each): each for each in map(self._campaign.source_at, positions) if each}.values():
            for polity in source.sector.polities if source.whole else ():
                polity_id = self._unedited.id_of(polity)
                if self._if_public(polity_id):
                    public[polity_id] |= rim.intersection(polity.public_part().beyond)
                true[polity_id] |= rim.intersection(polity.beyond)
        return public, true

    def _public_holder(self, position: Position) -> PolityId | None:
        if position in self._edits.granted:
            return self._if_public(self._edits.granted[position])
        if not self._campaign.is_hidden(position) and (revealed := self._revealed_holder(position)):
            return revealed
        return None if position in self._exclaves else self._if_public(self._unedited.holder(position))

    def _true_holders(self, position: Position) -> set[PolityId | None]:
        """Return the polity that really holds the hex, and the hidden ones that are laid over it."""
        edits, unedited = self._edits, self._unedited
        before = self._revealed_holder(position) or unedited.true_holder(position)
        claims = (*unedited.laid_over(position), *edits.all_grants.get(position, ()))
        return {edits.truly_granted.get(position, before), *edits.hidden.intersection(claims)} - edits.removed

    def _revealed_holder(self, position: Position) -> PolityId | None:
        """Return the polity that was frozen as hidden over this hex, and that an entry has since shown."""
        return next(filter(self._if_public, self._unedited.laid_over(position)), None)

    def _member(self, position: Position) -> PolityId | None:
        if self._campaign.is_hidden(position):
            member = self._edits.all_grants.get(position, [self._unedited.member(position)])[-1]
            return None if member in self._edits.removed else member
        if position in self._edits.granted:
            return self._if_public(self._edits.granted[position])
        return self._revealed_holder(position) or self._if_public(self._unedited.member(position))

    def _if_public(self, polity_id: PolityId | None) -> PolityId | None:
        return None if polity_id in self._edits.removed or polity_id in self._edits.hidden else polity_id

    def _code(self, polity_id: PolityId) -> str:
        """Return the code. A rolled polity whose code is taken gets it in upper case, which none rolls."""
        code = self._unedited.originals[polity_id].code
        return (
            code.upper() if polity_id in self._edits.displaced or self._unedited.clashes(polity_id) else code
        )

    def _filed_claims(self, polity_id: PolityId) -> tuple[Position, ...]:
        """Return the hexes that the polity was frozen as claiming, in any source."""
        sources = self._campaign.sources.values() if polity_id in self._unedited.imports else ()
        filed = (each for source in sources for each in source.polities if each.contested)
        return tuple(
            sorted({at for each in filed if self._unedited.id_of(each) == polity_id for at in each.contested})
        )

    def _polity(self, polity_id: PolityId) -> Polity:
        original = self._unedited.originals[polity_id]
        polity = replace(
            original,
            id=polity_id,
            code=self.codes[polity_id],
            hidden=polity_id in self._edits.hidden,
            **(dict.fromkeys(_HEX_LISTS, ()) | {"contested": self._filed_claims(polity_id)})
            | self._edits.changes.get(polity_id, {}),
        )
        if not (seat := polity.capital):
            return polity
        is_frozen = any(self._unedited.imports.get(polity_id, {}).values())
        if is_frozen and seat == original.capital and not self._campaign.source_at(seat):
            keeps_it = not self._campaign.is_removed(seat)  # the seed next door may have changed since
        else:
            is_own = polity_id in (self._true_holders(seat) if polity.hidden else [self.members[seat]])
            keeps_it = self._space.occupied[seat] and is_own
        return polity if keeps_it else replace(polity, capital=None)


def _merged(parts: list[Polity]) -> tuple[Polity, ...]:
    """Return the polities by code and name. Two imported subsectors may each bring their part of one."""
    polities: dict[tuple[str, str, bool], Polity] = {}
    for part in sorted(parts, key=lambda each: (each.code, each.name, each.hidden, each.hexes, each.id)):
        if (first := polities.setdefault(key := (part.code, part.name, part.hidden), part)) is not part:
            joined: dict[str, Any] = {
                field: tuple(sorted({*getattr(first, field), *getattr(part, field)})) for field in _HEX_LISTS
            }
            polities[key] = replace(first, capital=first.capital or part.capital, **joined)
    return tuple(polities.values())
