"""The checks on a [[world]] entry that its types cannot make, and its shorthands spelt out."""

from string import ascii_uppercase
from typing import Any

from msgspec.structs import replace

from pipeline import hexes
from pipeline.campaign.edits import Rerolls, WorldEdit
from pipeline.errors import InputError, blamed_on, not_one_of
from pipeline.hexes import Position
from pipeline.model.spectra import Spectrum, parse_spectrum
from pipeline.model.system import BASE_LETTERS
from pipeline.sky.entries import StarEdit
from pipeline.uwp import parse_profile

_BASE_ORDER = tuple(dict.fromkeys(("naval", "scout", "military", "pirate", *BASE_LETTERS)))
_OTHER_KINDS = {"white-dwarf": ("black-dwarf",), "neutron-star": ("pulsar",), "pulsar": ("neutron-star",)}
_MOST_IN_PBG = 15


def normalised(entry: WorldEdit, position: Position) -> WorldEdit:
    """With the UWP as digits, each star as a table and each reroll by part, so that entries merge."""
    changes: dict[str, Any] = {"uwp": None}
    if entry.uwp and (profile := parse_profile(entry.uwp)):
        changes |= {fact: value for fact, value in profile._asdict().items() if getattr(entry, fact) is None}
    if isinstance(entry.reroll, int):
        changes["reroll"] = Rerolls.of_everything(entry.reroll)
    if entry.stars is not None:
        with blamed_on("stars"):
            changes["stars"] = _stars(entry.stars)
    if entry.bases is not None:
        for base in entry.bases:
            if base not in BASE_LETTERS:
                raise InputError(f"bases: {not_one_of(base, _BASE_ORDER, 'a base')}")
        changes["bases"] = tuple(base for base in _BASE_ORDER if base in entry.bases)
    if entry.owner is not None:
        with blamed_on("owner"):
            if hexes.parse_position(entry.owner) == position:
                raise InputError("a world cannot own itself.")
    return replace(entry, **changes)


def with_room(merged: WorldEdit, later: WorldEdit) -> WorldEdit:
    """An earlier entry's PBG or W gives way if the later entry's counts leave no room for it."""
    return replace(merged, pbg=later.pbg, worlds=later.worlds) if _count_fault(merged) else merged


def _count_fault(edit: WorldEdit) -> str | None:
    counted = [int(digit, 16) for digit in edit.pbg[1:]] if edit.pbg else None
    if counted and edit.worlds and edit.worlds < 1 + sum(counted):
        return f"worlds: PBG {edit.pbg} needs at least {1 + sum(counted)}, with the main world."
    if not edit.bodies:
        return None
    listed = belts_and_giants_of(edit)
    if max(listed) > _MOST_IN_PBG:
        return f"bodies: a PBG holds at most {_MOST_IN_PBG} belts, and as many gas giants."
    if counted not in (None, listed):
        return f"pbg: {edit.pbg} disagrees with bodies: {listed[0]} belts and {listed[1]} gas giants."
    if edit.worlds not in (None, len(edit.bodies)):
        return f"worlds: is {edit.worlds}, but bodies lists {len(edit.bodies)}."
    return None


def check_merged(edit: WorldEdit) -> None:
    """Raises InputError if the counts and lists that the entries for one hex give cannot all hold."""
    if fault := _count_fault(edit):
        raise InputError(fault)
    if not edit.bodies:
        return
    if (mains := sum(body.main for body in edit.bodies)) != 1:
        raise InputError(f"bodies: exactly one must have main = true, and {mains} do.")
    solid = [star for star in edit.stars or () if isinstance(star, StarEdit) and star.type != "nebula"]
    for star_id in (star_id for body in edit.bodies for star_id in body.around or ()):
        if edit.stars is None:
            raise InputError('bodies: "around" needs the system\'s "stars" to be given too.')
        if star_id not in (ids := list(ascii_uppercase[: len(solid)])):
            raise InputError(f"bodies: around: {not_one_of(star_id, ids, 'a star of this system')}")


def belts_and_giants_of(edit: WorldEdit) -> list[int]:
    kinds = [body.kind for body in edit.bodies or () if not body.main]
    return [kinds.count("belt"), kinds.count("gas-giant")]


def _stars(entries: tuple[str | StarEdit, ...]) -> tuple[StarEdit, ...]:
    stars = [_star(StarEdit(entry) if isinstance(entry, str) else entry) for entry in entries]
    solid = [star for star in stars if star.type != "nebula"]
    for index, star in enumerate(solid):
        if index == 0 and (star.around or star.au):
            raise InputError("the first star is the primary, which has no orbit.")
        if star.around is not None and star.around not in (earlier := list(ascii_uppercase[:index])):
            raise InputError(f"around: {not_one_of(star.around, earlier, 'an earlier star')}")
    return tuple(stars)


def _star(star: StarEdit) -> StarEdit:
    association, spectrum = _designation(star.type)
    kinds = (
        spectrum.kind,
        *(("protosun", "variable") if spectrum.size else _OTHER_KINDS.get(spectrum.kind, ())),
    )
    if star.kind and star.kind not in kinds:
        raise InputError(f"kind: {not_one_of(star.kind, kinds, f'a kind of {spectrum}')}")
    if spectrum.kind == "nebula" and star != StarEdit(star.type, kind=star.kind):
        raise InputError("a nebula has no mass, light, size or orbit.")
    return replace(star, type=str(spectrum), association=star.association or association)


def _designation(text: str) -> tuple[str | None, Spectrum]:
    """Read a type, with or without an association such as OB2#12 before it."""
    if spectrum := parse_spectrum(text):
        return None, spectrum
    association, _, rest = text.partition(" ")
    if "#" in association and (spectrum := parse_spectrum(rest)):
        return association, spectrum
    raise InputError(
        f'"{text}" is not a star. Write a class, a grade and a size, such as "G2 V", "K0 III" or "sdM3"; '
        'or W, C or S; or one of "D", "BD", "NS", "PSR", "BH" and "nebula".'
    )
