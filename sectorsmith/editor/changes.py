"""The changes that forms ask for. Each is decoded from JSON, and applies itself to a draft of the files."""

from typing import Any, Literal

from msgspec import Struct

from pipeline import hexes
from pipeline.campaign.entries import split_place
from pipeline.charting import Cartographer
from pipeline.errors import InputError
from pipeline.hexes import Position
from sectorsmith.editor.files import CampaignDraft, Conflict, FieldError
from sectorsmith.editor.shapes import fields_of
from sectorsmith.editor.subjects import (
    HOME,
    FormSubject,
    Target,
    is_declared,
    names_hex,
    polity_of,
    target_of,
    world_target,
    written_hex,
)
from sectorsmith.editor.toml_file import TomlEntry, Values

ListedTable = Literal["label", "route", "stop", "event", "visit", "known", "polity"]


class Change(Struct, frozen=True, kw_only=True, tag_field="change"):
    title: str  # what Undo calls it

    def apply(self, draft: CampaignDraft, before: Cartographer) -> None:
        """Edit the draft. Raises InputError."""
        raise NotImplementedError

    def check(self, before: Cartographer, after: Cartographer) -> None:
        """Raise InputError if the edited campaign, though valid, does not do what was asked."""

    def typed_keys(self) -> tuple[str, list[str]]:
        """Return the table and the keys that the user typed, for an error to go beside."""
        return "", []


class SetKeys(Change, frozen=True, tag="set"):
    """Sets keys of one subject. `was` holds what the form showed, so that no unseen change is overwritten."""

    subject: FormSubject
    values: Values
    was: Values | None = None

    def typed_keys(self) -> tuple[str, list[str]]:
        return self.subject.table, list(self.values)

    def apply(self, draft: CampaignDraft, before: Cartographer) -> None:
        target = target_of(draft, before, self.subject)
        written = target.written()
        for key, value in self.values.items() if self.was is not None else ():
            if written.get(key) not in (value, (self.was or {}).get(key)):
                raise Conflict(_changed_meanwhile(written.get(key)), key)
        if target.table == "polity":
            self._set_polity(draft, before, target)
            return
        for key, value in self.values.items():
            target.set(draft, key, value)
        if target.table == "world":
            position = hexes.parse_position(self.subject.id)
            if self.values.get("allegiance"):
                take_from_polities(draft, {position})
            if before.space.was_occupied(position):  # elsewhere a bare entry is what makes the system
                target.drop_bare_entries()
        elif target.table in ("place", "subsector"):
            target.drop_bare_entries()
        elif target.table == "sector" and not before.campaign.sectors:
            _keep_charted(draft, before, hexes.parse_sector(self.subject.id))

    def check(self, before: Cartographer, after: Cartographer) -> None:
        if self.subject.table == "polity":
            check_polity(after, self.subject, self.values)

    def _set_polity(self, draft: CampaignDraft, before: Cartographer, target: Target) -> None:
        polity, values = polity_of(before, self.subject), dict(self.values)
        # An entry that names hexes would not hide a rolled polity, but declare a hidden one beside it.
        if "hidden" in values and not is_declared(polity):
            target.set(draft, "hidden", None)
            if (hidden := values.pop("hidden")) is not None:
                plain = [each for each in target.entries if not _has_hexes(each)]
                Target("polity", target.naming, plain).set(draft, "hidden", hidden)
        if any(value is not None for value in values.values()):
            anchor_polity(draft, before, target, self.subject, names_hexes="capital" in values)
        for key, value in values.items():
            target.set(draft, key, value)
        if not is_declared(polity):
            target.drop_bare_entries()


class ReplaceEntry(Change, frozen=True, tag="replace"):
    """Adds, changes or deletes one entry of a list. `old` is the whole entry as the page last saw it."""

    table: ListedTable
    old: Values | None = None
    new: Values | None = None

    def typed_keys(self) -> tuple[str, list[str]]:
        return self.table, list(self.new or ())

    def apply(self, draft: CampaignDraft, before: Cartographer) -> None:
        if self.old is None:
            self._add(draft, self.new or {})
        elif not (found := draft.entries(self.table, self.old.__eq__)):
            raise InputError("That entry has been changed meanwhile, by hand or in another tab.")
        elif self.new is None:
            found[-1].delete()
        else:
            found[-1].update(dict.fromkeys(self.old) | self.new)

    def _add(self, draft: CampaignDraft, new: Values) -> None:
        rivals = draft.entries(self.table)
        if self.table == "polity" and any(each.values["code"] == new.get("code") for each in rivals):
            raise FieldError("Another polity has that code.", "code")
        in_order = {each["key"]: None for each in fields_of(self.table)} | new
        # Of two stops in one week, or two entries for one hex, the later counts.
        draft.add(
            self.table, in_order, after=rivals if self.table in ("stop", "visit", "route", "polity") else ()
        )


class Occupy(Change, frozen=True, tag="occupy"):
    """Adds a system to an empty hex, or removes one."""

    hex: str
    occupied: bool

    def apply(self, draft: CampaignDraft, before: Cartographer) -> None:
        position = hexes.parse_position(self.hex)
        target, is_rolled = world_target(draft, position), before.space.was_occupied(position)
        if self.occupied:
            target.set(draft, "remove", None)
            if is_rolled:
                target.drop_bare_entries()
            elif not target.entries:
                # Without a fact of its own, `generate` would warn that the entry looks like a slip.
                target.set(draft, "name", before.space.name(position))
            return
        for entry in reversed(draft.entries("place", lambda each: split_place(each["at"])[0] == position)):
            entry.delete()  # a place of an empty hex is an error
        if is_rolled:
            target.set(draft, "remove", True)
        for entry in () if is_rolled else reversed(target.entries):
            entry.delete()


class ChartSector(Change, frozen=True, tag="chart"):
    """Charts the whole of a sector."""

    sector: str

    def apply(self, draft: CampaignDraft, before: Cartographer) -> None:
        at = hexes.parse_sector(self.sector)
        target = target_of(draft, before, FormSubject("sector", self.sector))
        target.set(draft, "subsectors", None)
        if at not in before.campaign.charted:
            draft.add("sector", target.naming)
            if not before.campaign.sectors:
                _keep_charted(draft, before, at)


class DrawRoute(Change, frozen=True, tag="route"):
    """Draws a route, or takes away those between two hexes: the referee's own first, and then the rest."""

    start: str
    end: str
    kind: Literal["communication", "trade"] = "communication"
    hidden: bool = False
    remove: bool = False

    def typed_keys(self) -> tuple[str, list[str]]:
        return "route", []

    def apply(self, draft: CampaignDraft, before: Cartographer) -> None:
        start, end = map(hexes.parse_position, (self.start, self.end))
        ends = {"from": written_hex(start), "to": written_hex(end)}
        entries = draft.entries(
            "route",
            lambda values: any(
                names_hex("from", one)(values) and names_hex("to", other)(values)
                for one, other in ((start, end), (end, start))
            ),
        )
        drawn = [each for each in entries if not each.values.get("remove")]
        if not self.remove:
            drawn = [each for each in drawn if each.values.get("kind", "communication") == self.kind]
            kind = None if self.kind == "communication" else self.kind
            draft.add("route", ends | {"kind": kind, "hidden": self.hidden or None}, after=entries)
        elif not drawn:
            if not any(
                {each.start, each.end} == {start, end} for each in before.chart([start], ["routes"]).routes
            ):
                raise InputError(f"No route joins {ends['from']} and {ends['to']}.")
            draft.add("route", ends | {"remove": True}, after=entries)
        for entry in reversed(drawn):
            entry.delete()


def take_from_polities(draft: CampaignDraft, positions: set[Position], spared: Target | None = None) -> None:
    """Take the hexes out of every public polity's entries, which would otherwise overrule a new holder."""
    entries = draft.entries("polity")
    hidden = {each.values["code"]: each.values["hidden"] for each in entries if "hidden" in each.values}
    for entry in entries:
        values = entry.values
        if hidden.get(values["code"]) or (spared and entry in spared.entries):
            continue
        if "worlds" in values:
            entry.update({"worlds": without_hexes(values["worlds"], positions) or None})
        if "capital" in values and not without_hexes([values["capital"]], positions):
            entry.update({"capital": None})


def without_hexes(listed: list[str], positions: set[Position]) -> list[str]:
    return [each for each in listed if hexes.parse_position(each) not in positions]


def anchor_polity(
    draft: CampaignDraft, before: Cartographer, target: Target, subject: FormSubject, names_hexes: bool
) -> None:
    """Give a rolled or imported polity an entry that names a hex of its own, where it could be mistaken.

    An entry finds its polity in the sectors of the hexes that it names, or without any in sector 0,0.
    """
    polity = polity_of(before, subject)
    if is_declared(polity) or polity.hidden or not subject.near:
        return
    near = hexes.parse_position(subject.near)
    if any(map(_has_hexes, target.entries)) or not (names_hexes or hexes.sector_of(near) != HOME):
        return
    target.set(draft, "worlds", [written_hex(near)])


def check_polity(after: Cartographer, subject: FormSubject, values: Values) -> None:
    """Raise InputError if the entry was taken to mean another polity with the same code."""
    polity = polity_of(after, subject)
    has_entry = bool(after.polities.entries_of(subject.id)) or not any(values.values())
    if not has_entry or (values.get("hidden") and not polity.hidden):
        raise InputError(
            f"Another polity nearer to sector 0,0 has the code {polity.code}, and this would change that one."
        )


def _has_hexes(polity: TomlEntry) -> bool:
    return bool(polity.values.keys() & {"capital", "worlds"})


def _keep_charted(draft: CampaignDraft, before: Cartographer, added: hexes.SectorAt) -> None:
    """Sector 0,0 is charted by default only until there is a [[sector]] entry, so give it one too."""
    if not before.campaign.settings.region.grid and added != HOME:
        draft.add("sector", {"at": [0, 0]})


def _changed_meanwhile(value: Any) -> str:
    now = "was cleared" if value is None else f'became "{value}"' if isinstance(value, str) else "was changed"
    return f"This {now} meanwhile, by hand or in another tab."
