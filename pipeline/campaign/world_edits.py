"""What all the [[world]] entries for one hex come to, and the checks that their types cannot make."""

from string import ascii_uppercase
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from pipeline import hexes
from pipeline.campaign.entries import WorldEntry
from pipeline.errors import InputError, blamed_on, not_one_of
from pipeline.facts.history import WORLD_HISTORY_FACTS
from pipeline.facts.table import REROLL_PARTS
from pipeline.hexes import Position
from pipeline.model.physique import size_digit
from pipeline.model.spectra import Spectrum, parse_spectrum
from pipeline.model.system import BASE_LETTERS, UNLETTERED_BASES
from pipeline.sky.entries import BodyEdit, StarEdit
from pipeline.uwp import DIGIT_INDEX, parse_profile

_BASE_ORDER = tuple(dict.fromkeys(("naval", "scout", "military", "pirate", *BASE_LETTERS, *UNLETTERED_BASES)))
_OTHER_KINDS = {"white-dwarf": ("black-dwarf",), "neutron-star": ("pulsar",), "pulsar": ("neutron-star",)}
_MOST_IN_PBG = 15
ORIGIN = "none"  # the `mother` of a world that was settled from no other


class WorldEdit(Struct, frozen=True):
    facts: dict[str, Any] = {}  # the values that go into the system as they stand, by field
    digits: dict[str, str | int] = {}  # of the UWP, by key
    stars: tuple[StarEdit, ...] | None = None
    bodies: tuple[BodyEdit, ...] = ()
    rerolls: dict[str, int] = {}  # the counts, by part
    remove: bool | None = None
    history: dict[str, Any] = {}  # the values that go into the world's history, by field

    def with_facts(self, **facts: Any) -> "WorldEdit":
        """Return the edit with these facts in place of its own. None takes a fact out."""
        return replace(self, facts=_given(self.facts | facts))

    def belts_and_giants(self) -> list[int]:
        """Return how many of each are among the entered bodies, besides the main world."""
        kinds = [body.kind for body in self.bodies if not body.main]
        return [kinds.count("belt"), kinds.count("gas-giant")]


def edit_of(entry: WorldEntry, position: Position) -> WorldEdit:
    """Return one entry as an edit, with its shorthands spelt out. Raises InputError."""
    facts = _given(asdict(entry))
    for key in ("hex", "uwp", "stars", "bodies", "reroll", "remove"):
        facts.pop(key, None)
    profile = parse_profile(entry.uwp) if entry.uwp else None
    digits = (profile._asdict() if profile else {}) | {
        key: facts.pop(key) for key in DIGIT_INDEX if key in facts
    }
    for key in facts.keys() & {"bases", "secret_bases"}:
        with blamed_on(key):
            facts[key] = _bases(facts[key])
    history = {
        fact.name: facts.pop(fact.name)
        for fact in WORLD_HISTORY_FACTS
        if fact.entered_as and fact.name in facts
    }
    if "mother" in history:
        with blamed_on("mother"):
            history["mother"] = None if entry.mother == ORIGIN else hexes.parse_position(entry.mother)
    if "owner" in facts:
        with blamed_on("owner"):
            facts["owner"] = hexes.parse_position(entry.owner)
            if facts["owner"] == position:
                raise InputError("a world cannot own itself.")
    with blamed_on("stars"):
        stars = None if entry.stars is None else _stars(entry.stars)
    if isinstance(entry.reroll, int):
        rerolls = dict.fromkeys(REROLL_PARTS, entry.reroll)
    else:
        rerolls = _given(asdict(entry.reroll)) if entry.reroll else {}
    return WorldEdit(facts, digits, stars, entry.bodies or (), rerolls, entry.remove, history)


def combined(earlier: WorldEdit, later: WorldEdit) -> WorldEdit:
    """Return both edits as one. For each fact the later wins."""
    edit = WorldEdit(
        earlier.facts | later.facts,
        earlier.digits | later.digits,
        earlier.stars if later.stars is None else later.stars,
        later.bodies or earlier.bodies,
        earlier.rerolls | later.rerolls,
        earlier.remove if later.remove is None else later.remove,
        earlier.history | later.history,
    )
    if _count_fault(edit):  # an earlier PBG or W gives way to counts that leave no room for it
        return edit.with_facts(pbg=later.facts.get("pbg"), worlds=later.facts.get("worlds"))
    return edit


def check_combined(edit: WorldEdit) -> None:
    """Raise InputError if the counts and lists that the entries for one hex give cannot all hold."""
    if fault := _count_fault(edit):
        raise InputError(fault)
    if not edit.bodies:
        return
    if (mains := sum(body.main for body in edit.bodies)) != 1:
        raise InputError(f"bodies: exactly one must have main = true, and {mains} do.")
    for index, body in enumerate(edit.bodies):
        with blamed_on(f"bodies[{index + 1}]"):
            _check_details(body, edit.digits.get("size"))
    solid = [star for star in edit.stars or () if star.type != "nebula"]
    for star_id in (star_id for body in edit.bodies for star_id in body.around or ()):
        if edit.stars is None:
            raise InputError('bodies: "around" needs the system\'s "stars" to be given too.')
        if star_id not in (ids := list(ascii_uppercase[: len(solid)])):
            raise InputError(f"bodies: around: {not_one_of(star_id, ids, 'a star of this system')}")


def _check_details(body: BodyEdit, size: object) -> None:
    if body.kind == "belt" and (body.diameter_km or body.moons):
        raise InputError("a belt has no diameter and no moons.")
    if body.main and body.diameter_km and size != (needed := size_digit(body.diameter_km)):
        raise InputError(f"diameter_km: a main world of {body.diameter_km:,} km needs size = {needed} too.")
    for moon in body.moons or ():
        if 2 * moon.orbit_km <= moon.diameter_km + (body.diameter_km or 0):
            raise InputError(
                f"moons: at {moon.orbit_km:,} km, centre to centre, a moon would touch its planet."
            )


def _given(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}


def _count_fault(edit: WorldEdit) -> str | None:
    pbg, worlds = edit.facts.get("pbg"), edit.facts.get("worlds")
    counted = [int(digit, 16) for digit in pbg[1:]] if pbg else None
    if counted and worlds and worlds < 1 + sum(counted):
        return f"worlds: PBG {pbg} needs at least {1 + sum(counted)}, with the main world."
    if not edit.bodies:
        return None
    listed = edit.belts_and_giants()
    if max(listed) > _MOST_IN_PBG:
        return f"bodies: a PBG holds at most {_MOST_IN_PBG} belts, and as many gas giants."
    if counted not in (None, listed):
        return f"pbg: {pbg} disagrees with bodies: {listed[0]} belts and {listed[1]} gas giants."
    if worlds not in (None, len(edit.bodies)):
        return f"worlds: is {worlds}, but bodies lists {len(edit.bodies)}."
    return None


def _bases(entered: tuple[str, ...]) -> tuple[str, ...]:
    for base in entered:
        if base not in _BASE_ORDER:
            raise InputError(not_one_of(base, _BASE_ORDER, "a base"))
    return tuple(base for base in _BASE_ORDER if base in entered)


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
