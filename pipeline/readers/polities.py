"""The polities of an imported sector: one for each allegiance, and for each border that has none."""

from collections.abc import Sequence

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model import outlines
from pipeline.model.allegiances import Allegiance, standard_allegiances
from pipeline.model.chart import Border, Polity
from pipeline.model.notation import CAPITAL_MARKS, NO_CODE, is_colour
from pipeline.model.system import System, is_aligned
from pipeline.readers.comments import SectorFacts

UNNAMED = "Unnamed territory"


def read_polities(systems: Sequence[System], facts: SectorFacts) -> tuple[Polity, ...]:
    """Return the polities in the order of their codes.

    One that no file names goes by its border's label, its standard name, or its code.
    """
    holder, cut_from = outlines.settle(facts.borders, facts.at)
    codes = _border_codes(facts.borders, cut_from)
    borders: dict[str, list[Border]] = {}
    for code, border in zip(codes, facts.borders, strict=True):
        borders.setdefault(code, []).append(border)
    territory: dict[str, list[Position]] = {}
    for position in sorted(holder):
        territory.setdefault(codes[holder[position]], []).append(position)
    members: dict[str, list[System]] = {}
    for system in systems:
        if is_aligned(system.allegiance):
            members.setdefault(str(system.allegiance), []).append(system)

    inside = set(hexes.sector_positions(facts.at))
    margin = hexes.rim(inside) if holder else set()
    polities = []
    present = {*facts.allegiances, *borders, *members}
    standards = standard_allegiances(present)
    for code in sorted(present):
        looks = [dict(border.attributes) for border in borders.get(code, ())]
        label = next((look["Label"] for look in looks if look.get("Label")), None)
        colour = next(filter(is_colour, (look.get("Color", "") for look in looks)), None)
        name, standard = facts.allegiances.get(code) or label, standards.get(code)
        if standard and len(code) == 2 and name and name.casefold() not in standard.name.casefold():
            standard = None  # the file has put a short code to a use of its own
        usual = standard or Allegiance(UNNAMED if code.startswith(NO_CODE) else code, None)
        polities.append(
            Polity(
                code=code,
                name=name or usual.name,
                capital=_capital(members.get(code, ())),
                colour=colour or facts.colours.get(code) or usual.colour,
                hexes=tuple(position for position in territory.get(code, ()) if position in inside),
                beyond=tuple(position for position in territory.get(code, ()) if position in margin),
                borders=tuple(borders.get(code, ())),
                standard=bool(standard and not name),
            )
        )
    return tuple(polities)


def _border_codes(borders: list[Border], cut_from: dict[int, int]) -> list[str]:
    """The code of each border's polity. A hole is its polity's, and borders with one label are one's."""
    made_up: dict[str | int, str] = {}
    codes = {}
    for index, border in enumerate(borders):
        look = dict(border.attributes)
        if is_aligned(code := look.get("Allegiance", "")) and code.strip("-?") not in ("", "XXXX"):
            codes[index] = code
        elif index not in cut_from:
            codes[index] = made_up.setdefault(look.get("Label") or index, f"{NO_CODE}{len(made_up) + 1:02}")
    return [codes[cut_from.get(index, index)] for index in range(len(borders))]


def _capital(members: Sequence[System]) -> Position | None:
    """The member with the highest mark of a capital, unless several share that."""
    for mark in CAPITAL_MARKS:
        if marked := [system for system in members if mark in system.remarks]:
            return marked[0].place if len(marked) == 1 else None
    return None
