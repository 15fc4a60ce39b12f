"""What the campaign's [[polity]] entries and `allegiance` edits do, and to which polities.

Both editions read the entries in the same way. What they do in secret is kept apart from what is public.
"""

from collections import defaultdict
from collections.abc import Iterator

from pipeline import hexes
from pipeline.campaign.entries import PolityEntry
from pipeline.hexes import Position
from pipeline.model.chart import Polity, new_id
from pipeline.model.system import is_aligned
from pipeline.overlay.space import Space
from pipeline.polities.unedited import PolityId, UneditedPolities

_MIDDLE_OF_HOME = hexes.middle_of((0, 0))

Grant = tuple[Position, PolityId | None]  # None makes a world non-aligned


class PolityEdits:
    def __init__(self, space: Space, unedited: UneditedPolities) -> None:
        self._space, self._campaign = space, space.campaign
        self._unedited = unedited
        self.declared: dict[str, PolityId] = {}
        self._grants: list[Grant] = []
        self._code_taken_by: dict[PolityId, PolityId] = {}
        self.changes: dict[PolityId, dict[str, object]] = defaultdict(dict)
        self.entries: dict[PolityId, list[PolityEntry]] = {}
        self.removed: set[PolityId] = set()
        self.hidden = {each for each in unedited.imports if unedited.originals[each].hidden}
        self._read_entries()

        self._secret = self.hidden | set(filter(self._has_only_hidden_worlds, self.declared.values()))
        # Rolled polities whose code a declared one has taken.
        self.displaced = {
            rolled for rolled, taker in self._code_taken_by.items() if taker not in self._secret
        }
        # For each hex the latest grant wins: of those that the players see, and of all but hidden polities'.
        self.granted = dict(filter(self._is_public, self._grants))
        self.truly_granted = {at: holder for at, holder in self._grants if holder not in self.hidden}
        self.all_grants: dict[Position, list[PolityId | None]] = {}
        for position, holder in self._grants:
            self.all_grants.setdefault(position, []).append(holder)

    def doubts(self) -> Iterator[str]:
        """Yield a warning for each thing that the entries did and the referee may not have meant."""
        originals = self._unedited.originals
        for code, name in sorted((originals[each].code, originals[each].name) for each in self.displaced):
            yield f"the rolled {name} had the code {code}, and is now {code.upper()}. Another code spares it."
        with_hexes = {*self.granted.values(), *self._unedited.imports}
        with_hexes.update(holder for _, holder in self._grants if holder in self._secret)
        if self._campaign.edition == "player":
            with_hexes |= self._secret
        for code, declared in self.declared.items():
            if declared not in with_hexes:
                yield f"the polity {code} has no hex, and no rolled or imported one nearby has its code."
        earlier: dict[Position, str] = {}
        for entry in self._campaign.polities:
            for position in () if self.declared.get(entry.code) in self._secret else _named_by(entry):
                if (code := earlier.get(position, entry.code)) != entry.code:
                    yield f"{hexes.address(position)} is given to {code} and later to {entry.code}."
                earlier[position] = entry.code

    def _read_entries(self) -> None:
        worlds = sorted(self._campaign.worlds.items())
        pledges = {
            at: edit.facts["allegiance"]
            for at, edit in worlds
            if "allegiance" in edit.facts and not edit.remove
        }
        for entry in self._campaign.polities:
            self._apply(entry, [position for position, code in pledges.items() if code == entry.code])
        # Hidden systems come last, so that a polity which one of them declares cannot take a public world.
        for position in sorted(pledges, key=self._campaign.is_hidden):
            entry = PolityEntry(pledges[position])
            self._grants.append(
                (position, self._meant(entry, [position])[0] if is_aligned(entry.code) else None)
            )

    def _apply(self, entry: PolityEntry, pledged: list[Position]) -> None:
        named = _named_by(entry)
        facts = {
            "name": entry.name,
            "capital": named[0] if entry.capital else None,
            "government": entry.government,
            "colour": entry.colour,
            "note": entry.note,
            "secret": entry.secret,
        }
        for meant in self._meant(entry, named or pledged):
            self._grants += [
                (position, meant) for position in named if not self._campaign.is_removed(position)
            ]
            self.changes[meant] |= {fact: value for fact, value in facts.items() if value}
            if entry.contested is not None:
                self.changes[meant]["contested"] = tuple(
                    sorted({*map(hexes.parse_position, entry.contested)})
                )
            self.entries.setdefault(meant, []).append(entry)
            for flag, marked in ((entry.remove, self.removed), (entry.hidden, self.hidden)):
                if flag is not None:
                    (marked.add if flag else marked.discard)(meant)

    def _meant(self, entry: PolityEntry, named: list[Position]) -> list[PolityId]:
        """Return the polity with the entry's code in a sector that it names, or else a new one.

        An entry without hexes, whose code is not found in sector 0,0, may mean several.
        """
        code, unedited = entry.code, self._unedited
        is_declared = code in self.declared
        declared = new_id(code, "declared")
        public = [position for position in named if not self._campaign.is_hidden(position)]
        named = public or named
        sectors = dict.fromkeys(map(hexes.sector_of, named or ([] if is_declared else [_MIDDLE_OF_HOME])))
        matches = [
            each for at in sectors for each in unedited.present[at] if unedited.originals[each].code == code
        ]
        holders = {find(position) for position in named for find in (unedited.holder, unedited.member)}
        # A hidden entry with hexes changes nothing that is public.
        is_laid_over = bool(named and (entry.hidden or declared in self.hidden))
        for match in sorted(matches, key=lambda each: each not in holders):
            # A new name for hexes that it never held is a new polity, whose code clashes by chance.
            is_renamed = entry.name not in (None, unedited.originals[match].name)
            is_another = is_declared or (named and match not in holders and is_renamed)
            if not is_laid_over and (not is_another or match in unedited.imports):
                return [match]
            if public and match not in unedited.imports:
                self._code_taken_by[match] = declared
        if not (is_declared or named) and (found := unedited.with_code(code, _MIDDLE_OF_HOME)):
            return [declared] if declared in found else found
        self.declared[code] = unedited.id_of(Polity(code, code, id=declared))
        return [declared]

    def _has_only_hidden_worlds(self, declared: PolityId) -> bool:
        held = [position for position, holder in self._grants if holder == declared]
        return any(map(self._campaign.is_hidden, held)) and not any(map(self._space.is_public, held))

    def _is_public(self, grant: Grant) -> bool:
        position, holder = grant
        return holder not in self._secret and not self._campaign.is_hidden(position)


def _named_by(entry: PolityEntry) -> list[Position]:
    """Return the entry's hexes, its capital first."""
    return [hexes.parse_position(each) for each in (entry.capital, *entry.worlds) if each]
