"""What a form edits: a world, a place, a polity, an area or some settings, and the entries that name it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import Struct

from pipeline import hexes
from pipeline.campaign.entries import split_place
from pipeline.charting import Cartographer
from pipeline.errors import InputError
from pipeline.hexes import Position
from pipeline.model.chart import Polity, new_id
from pipeline.uwp import DIGIT_INDEX
from sectorsmith.editor.files import CampaignDraft
from sectorsmith.editor.shapes import fields_of
from sectorsmith.editor.toml_file import TomlEntry, Values

HOME = (0, 0)
_MAP_CHANGES = {"feature", "settlement", "nation"}  # the lists of a [[place]] that add up over its entries
# Keys that overrule one another, so that one must be written no earlier than the others.
_RIVALS = {"uwp": {*DIGIT_INDEX}, "pbg": {"worlds"}, "worlds": {"pbg"}} | {
    key: {"uwp"} for key in DIGIT_INDEX
}


class FormSubject(Struct, frozen=True):
    """`id` is a hex, a place such as `0304/d2`, a polity's id, a sector, a subsector, or else empty."""

    table: str  # empty for the top of the file
    id: str = ""
    near: str = ""  # for a polity: a hex that it holds


class Target(NamedTuple):
    """A subject's entries, in the order that they apply, and the keys that a first one would start with."""

    table: str
    naming: Values
    entries: list[TomlEntry]

    def written(self) -> Values:
        """Return each key that the entries give: as the last gives it, unless it adds up over them."""
        merged: Values = {}
        for values in (entry.values for entry in self.entries):
            overruled = DIGIT_INDEX if "uwp" in values and self.table == "world" else ()
            if isinstance(values.get("reroll"), dict):
                values["reroll"] = counts_by_part(self.table, merged.get("reroll")) | values["reroll"]
            for key in values.keys() & merged.keys() & _MAP_CHANGES:
                values[key] = merged[key] + values[key]
            merged = {key: value for key, value in merged.items() if key not in overruled} | values
        return merged

    def set(self, draft: CampaignDraft, key: str, value: Any) -> None:
        """Write the key where it takes effect, and add an entry only if there is none. None takes it out."""
        if value is None or key in ("reroll", *_MAP_CHANGES):  # `value` replaces the sum of all entries
            for entry in self.entries if value is None else self.entries[:-1]:
                entry.update({key: None})
        if value is None:
            return
        if not self.entries:
            self.entries.append(draft.add(self.table, self.naming))
        is_world = self.table == "world"
        rivals = {key, *(_RIVALS.get(key, ()) if is_world else ())}
        entry = [self.entries[-1], *(each for each in self.entries if rivals & each.values.keys())][-1]
        entry.update({key: value} | (dict.fromkeys(DIGIT_INDEX) if is_world and key == "uwp" else {}))

    def drop_bare_entries(self) -> None:
        """Take out the entries that only name the subject."""
        for entry in reversed(self.entries):
            if entry.values.keys() <= self.naming.keys():
                entry.delete()


def counts_by_part(table: str, reroll: dict[str, int] | int | None) -> dict[str, int]:
    """Return a world's or a place's `reroll` as a table. A bare count stands for every part."""
    if not isinstance(reroll, int):
        return reroll or {}
    (field,) = (each for each in fields_of(table) if each["key"] == "reroll")
    return {each["key"]: reroll for each in field["fields"]}


def written_hex(position: Position) -> str:
    return hexes.short_address(position, HOME)


def names_hex(key: str, position: Position) -> Callable[[Values], bool]:
    """Return a test of whether an entry's key is this hex, however it is written."""
    return lambda values: key in values and hexes.parse_position(values[key]) == position


def world_target(draft: CampaignDraft, position: Position) -> Target:
    return Target("world", {"hex": written_hex(position)}, draft.entries("world", names_hex("hex", position)))


def polity_of(cartographer: Cartographer, subject: FormSubject) -> Polity:
    """Return the polity, without its territory. Raises InputError if it is no longer there."""
    if subject.near:
        cartographer.polities.over([hexes.parse_position(subject.near)])  # rolls it, if that is still to do
    try:
        return cartographer.polities.by_id[subject.id]
    except KeyError:
        raise InputError("That polity is no longer in the campaign.") from None


def is_declared(polity: Polity) -> bool:
    return polity.id == new_id(polity.code, "declared")


def target_of(draft: CampaignDraft, cartographer: Cartographer, subject: FormSubject) -> Target:
    """Return the subject's entries. `draft` must not have gained or lost a polity's entry yet."""
    table = subject.table
    match table:
        case "world":
            return world_target(draft, hexes.parse_position(subject.id))
        case "place":
            position, body = split_place(subject.id)
            bodies = cartographer.space.completed(cartographer.space.system(position), ("details",)).bodies
            spellings = {body, *("" for each in bodies if each.main and each.id == body)}
            wanted = {(position, each) for each in spellings}
            entries = draft.entries(table, lambda values: split_place(values["at"]) in wanted)
            return Target(table, {"at": f"{written_hex(position)}/{body}"}, entries)
        case "polity":
            return _polity_target(draft, cartographer, subject)
        case "sector":
            at = list(hexes.parse_sector(subject.id))
            return Target(table, {"at": at}, draft.entries(table, lambda each: each.get("at", [0, 0]) == at))
        case "subsector":
            area = hexes.parse_subsector(subject.id)
            entries = draft.entries(table, lambda values: hexes.parse_subsector(values["at"]) == area)
            return Target(table, {"at": hexes.subsector_address(area)}, entries)
    return Target(table, {}, [draft.main.settings(table)])


def _polity_target(draft: CampaignDraft, cartographer: Cartographer, subject: FormSubject) -> Target:
    polity_of(cartographer, subject)
    own = set(map(id, cartographer.polities.entries_of(subject.id)))
    pairs = zip(draft.entries("polity"), cartographer.campaign.polities, strict=True)
    code = cartographer.polities.entered_code(subject.id)
    return Target("polity", {"code": code}, [entry for entry, read in pairs if id(read) in own])
