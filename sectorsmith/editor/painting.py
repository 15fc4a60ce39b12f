"""The changes that a stroke of the brush asks for: territory, contested hexes and what the players know."""

from collections.abc import Iterable

from pipeline import hexes
from pipeline.charting import Cartographer
from pipeline.errors import InputError
from pipeline.hexes import Position
from pipeline.model.system import NON_ALIGNED
from sectorsmith.editor.changes import Change, anchor_polity, check_polity, take_from_polities, without_hexes
from sectorsmith.editor.files import CampaignDraft
from sectorsmith.editor.subjects import FormSubject, Target, polity_of, target_of, world_target, written_hex
from sectorsmith.editor.toml_file import Values

# Only a world has an allegiance to give up, so an empty hex leaves a rolled border for a removed polity.
UNCLAIMED: Values = {"code": "00", "name": "Unclaimed space", "remove": True}


class BrushStroke(Change, frozen=True, kw_only=True):
    hexes: list[str]
    erase: bool = False

    @property
    def positions(self) -> set[Position]:
        return _positions(self.hexes)


class PaintTerritory(BrushStroke, frozen=True, tag="territory"):
    """Gives hexes to a polity. Erasing takes them from a hidden polity, or else from whoever holds them."""

    polity: FormSubject | None = None

    def apply(self, draft: CampaignDraft, before: Cartographer) -> None:
        positions = self.positions
        is_hidden = bool(self.polity and polity_of(before, self.polity).hidden)
        target = target_of(draft, before, self.polity) if self.polity else None
        if not is_hidden:
            take_from_polities(draft, positions, None if self.erase else target)
            for position in positions.intersection(before.campaign.worlds):
                (world := world_target(draft, position)).set(draft, "allegiance", None)
                if before.space.was_occupied(position):
                    world.drop_bare_entries()
        if self.erase and target and is_hidden:
            for entry in target.entries:
                entry.update({"worlds": without_hexes(entry.values.get("worlds", []), positions) or None})
        elif self.erase:
            _unclaim(draft, before, positions)
        elif target and self.polity:
            anchor_polity(draft, before, target, self.polity, names_hexes=True)
            held = {at for entry in target.entries for at in _positions(entry.values.get("worlds", ()))}
            listed = target.written().get("worlds", [])
            target.set(draft, "worlds", [*listed, *_written(positions - held)] or None)
        for entry in draft.entries("polity", UNCLAIMED.__eq__):
            entry.delete()

    def check(self, before: Cartographer, after: Cartographer) -> None:
        if self.erase or not self.polity:
            return
        wanted = {each for each in self.positions if not after.campaign.is_removed(each)}
        holders = after.polities.over(sorted(wanted))
        if wanted and not any(each.id == self.polity.id for each in holders):
            raise InputError("A rolled polity cannot gain hexes while it is hidden. Show it first.")


class PaintContested(BrushStroke, frozen=True, tag="contest"):
    """Marks hexes as claimed by a polity that does not hold them."""

    polity: FormSubject

    def apply(self, draft: CampaignDraft, before: Cartographer) -> None:
        target = target_of(draft, before, self.polity)
        claimed = set(polity_of(before, self.polity).contested)
        wanted = claimed - self.positions if self.erase else claimed | self.positions
        if wanted != claimed:
            anchor_polity(draft, before, target, self.polity, names_hexes=False)
            target.set(draft, "contested", _written(wanted))

    def check(self, before: Cartographer, after: Cartographer) -> None:
        check_polity(after, self.polity, {"contested": not self.erase})


class PaintKnown(BrushStroke, frozen=True, tag="know"):
    """Tells the players these fields of some hexes, or with None all. Erasing makes them forget all."""

    known: list[str] | None = None

    def apply(self, draft: CampaignDraft, before: Cartographer) -> None:
        positions = self.positions
        if self.erase and not before.campaign.known:
            raise InputError("The players know everything until some hexes are painted. Paint those first.")
        if not self.erase:
            alike = draft.entries("known", lambda each: "hexes" in each and each.get("fields") == self.known)
            target = Target("known", {"hexes": [], "fields": self.known}, alike[-1:])
            target.set(draft, "hexes", _written(positions | _positions(target.written().get("hexes", ()))))
            return
        for entry, known in zip(draft.entries("known"), before.campaign.known, strict=True):
            if any(map(known.covers, positions)):
                # An emptied entry stays, since with none at all the players would know everything.
                left = _written(known.positions() - positions)
                entry.update(dict.fromkeys(("near", "within", "subsector")) | {"hexes": left})


def _unclaim(draft: CampaignDraft, before: Cartographer, positions: set[Position]) -> None:
    """Take hexes from the polities that the dice or a source gave them to."""
    held = {each for each in positions if before.polities.is_held_unedited(each)}
    worlds = set(filter(before.space.occupied.__getitem__, held))
    for position in sorted(worlds):
        world_target(draft, position).set(draft, "allegiance", NON_ALIGNED)
    if empty := held - worlds:
        entries = draft.entries("polity", lambda values: values["code"] == UNCLAIMED["code"])
        target = Target("polity", UNCLAIMED, entries)
        target.set(draft, "worlds", _written(empty | _positions(target.written().get("worlds", ()))))


def _positions(listed: Iterable[str]) -> set[Position]:
    return set(map(hexes.parse_position, listed))


def _written(positions: Iterable[Position]) -> list[str]:
    return [written_hex(each) for each in sorted(positions)]
