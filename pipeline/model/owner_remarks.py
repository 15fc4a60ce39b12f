"""The remark that names the owner of a captive world, and the abbreviations of sectors that it uses.

An owner in the same sector is `O:0304`, and one next door is `O:Vinm-1740`. If the abbreviation is
unknown, or the owner is too far away to be found by its hex, the sector's offset stands in: `O:p0m1-1740`.
"""

import re
from collections.abc import Mapping
from unicodedata import normalize

from pipeline import hexes, limits
from pipeline.hexes import Position
from pipeline.model.chart import Metadata
from pipeline.model.notation import one_line

PREFIX = "O:"
_REMARK = re.compile(
    r"O:(?:(?P<abbreviation>[A-Z][A-Za-z]{3})-|(?P<offset>[mp][0-9][mp][0-9])-)?"
    r"(?P<column>0[1-9]|[12][0-9]|3[0-2])(?P<row>0[1-9]|[1-3][0-9]|40)"
)


def sector_abbreviation(name: str, metadata: Metadata | None) -> str:
    """Return a sector's imported abbreviation, or else the first four letters of its name."""
    if metadata and metadata.abbreviation:
        return one_line(metadata.abbreviation)
    return "".join(filter(str.isalnum, name))[:4] or "Sect"


def four_letters(abbreviation: str) -> str:
    """Return the abbreviation as PyRoute needs it in a remark: four ASCII letters, the first a capital."""
    letters = re.sub("[^A-Za-z]", "", normalize("NFKD", abbreviation)).ljust(4, "x")
    return letters[0].upper() + letters[1:4]


def sector_offset(owner: Position, world: Position) -> str:
    """Return the offset from the world's sector to the owner's, such as `p0m1`, or nothing within one."""
    (x, y), (home_x, home_y) = hexes.sector_of(owner), hexes.sector_of(world)
    offset = f"{x - home_x:+}{y - home_y:+}".replace("+", "p").replace("-", "m")
    return "" if offset == "p0p0" else offset


def owner_remark(owner: Position, world: Position, abbreviations: Mapping[str, str]) -> str:
    """Return the remark for a world's owner. `abbreviations` are those of other sectors, by their offsets."""
    offset, label = sector_offset(owner, world), hexes.label(owner)
    if not offset:
        return f"{PREFIX}{label}"
    abbreviated = f"{PREFIX}{abbreviations.get(offset, offset)}-{label}"
    return abbreviated if owner_of(abbreviated, world) == owner else f"{PREFIX}{offset}-{label}"


def owner_of(remark: str, world: Position) -> Position | None:
    """Return the owner that a remark names, or None if it names none that can be found.

    A file does not say where an abbreviated sector lies, so the owner is the hex with that label that is in
    another sector and within the longest jump.
    """
    if not (match := _REMARK.fullmatch(remark)):
        return None
    x, y = hexes.sector_of(world)

    def in_sector(across: int, down: int) -> Position:
        return hexes.position_at((x + across, y + down), int(match["column"]), int(match["row"]))

    if match["abbreviation"]:
        next_door = (
            in_sector(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1) if across or down
        )
        return next((each for each in next_door if hexes.distance(each, world) <= limits.JUMP), None)
    offset = (match["offset"] or "p0p0").replace("p", "+").replace("m", "-")
    return in_sector(int(offset[:2]), int(offset[2:]))


def abbreviations_in(remarks: str, world: Position) -> dict[str, str]:
    """Return the abbreviations that a world's remarks give to the sectors next door, by their offsets."""
    return {
        sector_offset(owner, world): match["abbreviation"]
        for match in _REMARK.finditer(remarks)
        if match["abbreviation"] and (owner := owner_of(match[0], world))
    }


def without_owner(remark: str, world: Position) -> str:
    """Return `O:` for an owner's remark, so that the stored order of remarks gives no hidden system away."""
    return PREFIX if owner_of(remark, world) else remark
