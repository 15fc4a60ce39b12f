"""A referee's edits, applied to a rolled surface. None of them changes the ground."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from pipeline.errors import InputError, blamed_on, not_one_of
from pipeline.model.geodesic import cell_label, parse_cell
from pipeline.model.surface import PORT_KINDS, Feature, Nation, Settlement, Surface
from pipeline.sky.surfaces.entries import FeatureEdit, NationEdit, SettlementEdit, SurfaceEdits
from pipeline.sky.surfaces.globe import Site
from pipeline.sky.surfaces.naming import feature_of
from pipeline.sky.surfaces.settlements import kind_for
from pipeline.sky.surfaces.sphere import gap, rings, within

Named = TypeVar("Named", Feature, Settlement, Nation)

_ROLES = {"capital": ("capital",), "starport": PORT_KINDS, "spaceport": PORT_KINDS, "port": PORT_KINDS}
_WATERS = ("ocean", "sea", "lake", "bay")
_LANDS = ("continent", "island")
_SEAT_STEPS = 2  # how far round a new seat its nation reaches


def edited(surface: Surface, edits: SurfaceEdits) -> Surface:
    """Return the surface with the edits. Raises InputError, naming the entry, for one that cannot hold."""
    for feature in edits.feature:
        with blamed_on(f'feature "{feature.name}"'):
            surface = _with_feature(surface, feature)
    for settlement in edits.settlement:
        with blamed_on(f'settlement "{settlement.name}"'):
            surface = _with_settlement(surface, settlement)
    for nation in edits.nation:
        with blamed_on(f'nation "{nation.name}"'):
            surface = _with_nation(surface, nation)
    return surface


def _subject(
    things: Sequence[Named], edit: FeatureEdit | SettlementEdit | NationEdit, what: str
) -> Named | None:
    """Return what the entry names, or None if it adds something. Raises InputError if its keys conflict."""
    given = [
        key
        for key in edit.__struct_fields__[1:]
        if getattr(edit, key) is not None and getattr(edit, key) is not False
    ]
    if edit.remove and len(given) > 1:
        raise InputError(f"`remove` cannot go with `{next(key for key in given if key != 'remove')}`.")
    by_name = {each.name.casefold(): each for each in things}
    found = by_name.get(edit.name.strip().casefold())
    if edit.add:
        if found:
            raise InputError(f"there is already a {what} of that name. Leave out `add` to change it.")
    elif not found:
        listed = (
            not_one_of(edit.name, [each.name for each in things], "on the map")
            if things
            else f"the map has no {what}s."
        )
        raise InputError(f"{listed} To make a new {what}, set `add = true`.")
    if edit.rename and by_name.get(edit.rename.casefold(), found) is not found:
        raise InputError(f'another {what} is already called "{edit.rename}".')
    return found


def _swapped(things: Iterable[Named], old: Named | None, new: Named | None) -> tuple[Named, ...]:
    """Return the things with `new` in place of `old`. Either may be None, to add or to remove."""
    swapped = [new if each is old else each for each in things] + ([] if old else [new])
    return tuple(each for each in swapped if each)


def _cells(hexes: Iterable[str]) -> list[int]:
    return list(dict.fromkeys(map(parse_cell, hexes)))


def _with_feature(surface: Surface, edit: FeatureEdit) -> Surface:
    old = _subject(surface.features, edit, "feature")
    if edit.remove:
        return replace(surface, features=_swapped(surface.features, old, None))
    name, kind = edit.rename or (old or edit).name, edit.kind or (old.kind if old else "landmark")
    if edit.hexes:
        cells = _cells(edit.hexes)
        for cell in cells:
            if kind in (_LANDS if surface.sea[cell] else _WATERS):
                ground = "sea" if surface.sea[cell] else "land"
                raise InputError(f'hex "{cell_label(cell)}" is {ground}, so no {kind} can lie there.')
        is_line = old is not None and old.shape == "line"
        new = feature_of(
            Site(kind, cells, "point" if len(cells) == 1 else "line" if is_line else "area"), name
        )
    elif old:
        new = replace(old, name=name, kind=kind)
    else:
        raise InputError("a new feature needs `hexes`.")
    return replace(surface, features=_swapped(surface.features, old, new))


def _with_settlement(surface: Surface, edit: SettlementEdit) -> Surface:
    everywhere = surface.settlements
    edit = replace(edit, name=edit.name if edit.add else _name_for(edit.name, everywhere))
    old = _subject(everywhere, edit, "settlement")
    new = None if edit.remove else _changed(surface, old, edit)
    found = _swapped(everywhere, old, new)
    had_port, has_port = (any(each.kind in PORT_KINDS for each in which) for which in (everywhere, found))
    if had_port != has_port:
        raise InputError(
            f"the UWP gives this place {'a' if had_port else 'no'} port. Change its class there."
        )
    if new and edit.kind == "capital":
        found = tuple(
            replace(each, kind=kind_for(each.people)) if each.kind == "capital" and each is not new else each
            for each in found
        )
    found = _balanced(found, new, sum(each.people for each in everywhere))
    if old and old.kind == "capital" and not any(each.kind == "capital" for each in found):
        heirs = [each for each in found if each.people and each is not new and each.kind not in PORT_KINDS]
        if heir := max(heirs, key=lambda each: each.people, default=None):
            found = _swapped(found, heir, replace(heir, kind="capital"))
    nations = surface.nations
    if old:
        nations = tuple(
            replace(each, seat=new.name if new else None) if each.seat == old.name else each
            for each in nations
        )
    if new and nations:
        # A seat takes its hex with it, and any other settlement on unclaimed ground joins the nearest nation.
        nearest = min(
            nations, key=lambda each: (each.seat != new.name, min(gap(cell, new.cell) for cell in each.cells))
        )
        nations = _granted(nations, nearest, [new.cell])
    return replace(surface, settlements=found, nations=nations)


def _name_for(word: str, settlements: Sequence[Settlement]) -> str:
    """Return the name of the capital or the port if the word is its role and no name, or else the word."""
    named = [each for each in settlements if each.name.casefold() == word.casefold()]
    holders = [each for each in settlements if each.kind in _ROLES.get(word.casefold(), ())]
    return next((each.name for each in (*named, *holders)), word)


def _changed(surface: Surface, old: Settlement | None, edit: SettlementEdit) -> Settlement:
    if not (old or edit.hex):
        raise InputError("a new settlement needs a `hex`.")
    peers = [each for each in surface.settlements if each.people]
    new = old or Settlement(edit.name, "outpost", 0, 0)
    if edit.people is not None:
        new = _resized(new, edit.people)
    elif not old and edit.kind in (None, "capital", "city", "town", "village", "outpost"):
        new = _resized(new, min((each.people for each in peers), default=0) // 2)
    if edit.hex:
        cell = parse_cell(edit.hex)
        if other := next(
            (each for each in surface.settlements if each.cell == cell and each is not old), None
        ):
            raise InputError(
                f'hex "{cell_label(cell)}" already holds {other.name}. Move or remove that first.'
            )
        if surface.terrain[cell] == "lava" or (surface.fluid == "lava" and surface.is_liquid(cell)):
            raise InputError(f'hex "{cell_label(cell)}" is molten rock.')
        ashore = next(
            (each.dwelling for each in (new if old else None, *peers) if each and each.dwelling != "afloat"),
            "open",
        )
        new = replace(new, cell=cell, dwelling="afloat" if surface.is_liquid(cell) else ashore)
    return replace(new, name=edit.rename or new.name, kind=edit.kind or new.kind)


def _resized(settlement: Settlement, people: int) -> Settlement:
    """Return the settlement with these people. If its kind followed from its size, it still does."""
    is_sized = settlement.kind == kind_for(settlement.people)
    return replace(settlement, people=people, kind=kind_for(people) if is_sized else settlement.kind)


def _balanced(found: tuple[Settlement, ...], kept: Settlement | None, total: int) -> tuple[Settlement, ...]:
    """Return the settlements with `total` people again, and `kept` as it is.

    The largest of the others makes up the difference. If that would halve it, they all shrink alike.
    """
    spare = total - (kept.people if kept else 0)
    if spare < 0:
        raise InputError(f"{total - spare:,} people are more than the whole place has, which is {total:,}.")
    others = sorted(
        (each for each in found if each is not kept and each.people), key=lambda each: -each.people
    )
    if not others:
        if spare:
            raise InputError(f"{spare:,} people would have nowhere to live. Add another settlement first.")
        return found
    now = sum(each.people for each in others)
    shrinks = now - spare > others[0].people // 2
    people = {each.cell: each.people * spare // now if shrinks else each.people for each in others}
    people[others[0].cell] += spare - sum(people.values())
    return tuple(_resized(each, people.get(each.cell, each.people)) for each in found)


def _with_nation(surface: Surface, edit: NationEdit) -> Surface:
    nations = surface.nations
    old = _subject(nations, edit, "nation")
    if old and edit.remove:
        rest = _swapped(nations, old, None)
        if rest:  # its ground goes to the neighbour that it has the longest border with
            around = rings(old.cells, 1)[-1]
            rest = _granted(
                rest, max(rest, key=lambda each: len(set(around).intersection(each.cells))), old.cells
            )
        return replace(surface, nations=rest)
    if not (old or edit.hexes or edit.seat):
        raise InputError("a new nation needs a `seat` or `hexes`.")
    new = replace(old or Nation(edit.name, None, ()), name=edit.rename or (old or edit).name)
    gained = _cells(edit.hexes or ())
    if edit.seat:
        by_name = {each.name.casefold(): each for each in surface.settlements}
        if not (seat := by_name.get(_name_for(edit.seat, surface.settlements).casefold())):
            raise InputError(
                not_one_of(edit.seat, [each.name for each in surface.settlements], "a settlement")
            )
        settled = {each.cell for each in surface.settlements}
        country = within([seat.cell], _SEAT_STEPS)
        gained += [seat.cell, *(cell for cell in country if not surface.sea[cell] and cell not in settled)]
        new = replace(new, seat=seat.name)
    for each in surface.settlements:
        if each.cell in gained and (
            loser := next((n for n in nations if n.seat == each.name and n is not old), None)
        ):
            raise InputError(
                f"{each.name} is the seat of {loser.name}. Give that another seat, or remove it, first."
            )
    return replace(surface, nations=_granted(_swapped(nations, old, new), new, gained))


def _granted(nations: Sequence[Nation], gainer: Nation, cells: Sequence[int]) -> tuple[Nation, ...]:
    """Return the nations with these cells passed to one. Raises InputError if another is left none."""
    changed = [
        replace(
            each,
            cells=tuple(
                sorted(set(each.cells).union(cells) if each is gainer else set(each.cells).difference(cells))
            ),
        )
        for each in nations
    ]
    if landless := next((each for each in changed if not each.cells), None):
        raise InputError(f"{landless.name} would have no ground left. Remove it first.")
    return tuple(changed)
