"""A world as the cells of a sector file: in T5's terms if we rolled it, and as it came if imported."""

from functools import partial

from exporters.reuse import once_per_sector
from pipeline import hexes
from pipeline.model import notation, owner_remarks
from pipeline.model.chart import Polity, Sector
from pipeline.model.notation import COLUMN, one_line
from pipeline.model.system import NON_ALIGNED, System
from pipeline.trade_codes import trade_codes
from pipeline.uwp import CAPTIVE_GOVERNMENT

_ZONE_LETTERS = {"amber": "A", "red": "R"}
# Remarks that TravellerMap takes as the reason for a captive government.
_CAPTIVE_REASONS = {"Mr", "Re", "Px", "Pe", "Cy"}

Cells = dict[str, str]


@once_per_sector
def worlds_with_cells(sector: Sector) -> list[tuple[System, Cells]]:
    """Return each system with its cells. The three kinds of sector file share them."""
    return [(system, _world_cells(system, sector)) for system in sector.systems]


def _world_cells(system: System, sector: Sector) -> Cells:
    """Return the world's cells, keyed by a tab file's headings. What is unknown or absent is empty."""
    verbatim = system.verbatim
    cells = {
        "SS": hexes.letter_of(system.place),
        "Hex": system.hex,
        "Name": one_line(system.name or ""),
        "UWP": system.uwp,
        "Bases": notation.base_letters(system.bases),
        "Remarks": " ".join(_remarks(system, sector)),
        "Zone": _ZONE_LETTERS.get(system.zone or "", ""),
        "PBG": system.pbg,
        "Allegiance": system.allegiance or "",
        "Stars": notation.t5_stars(tuple([star.type for star in system.stars])),
        "{Ix}": "" if system.ix is None else f"{{ {system.ix} }}",
        "(Ex)": system.ex or "",
        "[Cx]": system.cx or "",
        "Nobility": system.nobility or "",
        "W": "" if system.worlds is None else str(system.worlds),
        "RU": notation.resource_units(system.ex),
    }
    if verbatim:
        for field, heading in notation.VERBATIM_CELLS.items():
            cells[heading] = verbatim.get(field, cells[heading])
        cells |= {key: text for key, text in verbatim.items() if key.startswith(COLUMN)}
        return {heading: one_line(text) for heading, text in cells.items()}
    return cells


def written_codes(system: System) -> list[str]:
    """Return the trade codes for a sector file: T5's, unless the world's were imported or edited."""
    if "trade_codes" in system.verbatim:
        return system.verbatim["trade_codes"].split()
    profile = system.profile
    return list(trade_codes(profile, "t5", system.zone) if profile else system.trade_codes)


def _remarks(system: System, sector: Sector) -> list[str]:
    codes = written_codes(system)
    remarks = [*codes, *(remark for remark in system.remarks if remark not in codes)]
    if _is_capital(system, sector) and not any(mark in remarks for mark in notation.CAPITAL_MARKS):
        remarks.append(notation.CAPITAL_MARKS[0])
    if system.owner:
        remarks.append(owner_remarks.owner_remark(system.owner, system.place, sector.abbreviations))
    elif _is_captive_without_reason(system):
        remarks.append("Mr")
    if order := notation.split_remarks(system.verbatim.get("remarks", "")):
        as_stored = partial(owner_remarks.without_owner, world=system.place)
        ranks = {as_stored(remark): rank for rank, remark in enumerate(order)}
        remarks.sort(key=lambda remark: ranks.get(as_stored(remark), len(order)))
    return remarks


def _is_capital(system: System, sector: Sector) -> bool:
    """A hidden polity marks only a hidden system, since any other has the allegiance of a public polity."""
    return system.place in sector.capitals and any(
        polity.capital == system.place and (system.hidden or not polity.hidden) for polity in sector.polities
    )


def _is_captive_without_reason(system: System) -> bool:
    profile = system.profile
    return (
        profile is not None
        and profile.government == CAPTIVE_GOVERNMENT
        and "trade_codes" not in system.verbatim
        and not any(
            each in _CAPTIVE_REASONS or each.startswith(owner_remarks.PREFIX) for each in system.remarks
        )
    )


def table_cells(sector: Sector) -> list[Cells]:
    """Return the cells of every world, by subsector and then hex, as TravellerMap orders them."""
    return sorted((cells for _, cells in worlds_with_cells(sector)), key=lambda cells: cells["SS"])


def other_columns(rows: list[Cells]) -> dict[str, str]:
    """Return the heading of each imported column that we do not know, by its key in the cells."""
    keys = sorted({key for cells in rows for key, text in cells.items() if text and key.startswith(COLUMN)})
    return {key: key.removeprefix(COLUMN) for key in keys}


def named_polities(sector: Sector) -> list[Polity]:
    """Return the polities to name in a file. A hidden one is left out if a public one has its code."""
    public = {polity.code for polity in sector.polities if not polity.hidden}
    return [
        polity
        for polity in sector.polities
        if notation.is_declared(polity) and not (polity.hidden and polity.code in public)
    ]


def comment_header(sector: Sector) -> list[str]:
    """Return the comment lines that open a column or SEC file.

    PyRoute needs the name on line 4, the position (y to coreward) on line 5, and all 16 subsectors.
    """
    non_aligned = any(system.allegiance == NON_ALIGNED for system in sector.systems)
    named = sorted({(each.code, each.name) for each in named_polities(sector)})
    blocks = [
        notation.BANNER,
        [sector.name, f"{sector.at[0]},{-sector.at[1]}"],
        [f"Subsector {letter}: {sector.subsector_name(letter)}" for letter in hexes.LETTERS],
        [notation.NON_ALIGNED_COMMENT] * non_aligned + [f'Alleg: {code}: "{name}"' for code, name in named],
        sector.metadata.comments if sector.metadata else (),
    ]
    return [line for block in blocks if block for line in (*(f"# {one_line(text)}" for text in block), "")]


def encode_lines(lines: list[str]) -> bytes:
    return "".join([line + "\n" for line in lines]).encode()
