"""A world as one row of its subsector's table, in the book and the vault."""

from exporters.hidden import bracketed, public_bases, secret_bases
from pipeline.model.notation import base_letters
from pipeline.model.system import UNKNOWN_BASE, System
from pipeline.uwp import UNKNOWN_PBG

WORLD_COLUMNS = "Hex", "World", "UWP", "Bases", "Remarks", "Zone", "PBG", "Polity", "Stars"


def world_row(system: System) -> list[str]:
    """Return a cell for each of WORLD_COLUMNS. What is unknown or absent is empty."""
    return [
        system.hex,
        system.name or "",
        system.known_uwp or "",
        _base_letters(system),
        " ".join(dict.fromkeys(system.trade_codes + system.remarks)),
        (system.warning_zone or "").title(),
        "G" * bool(system.has_gas_giant) if system.pbg == UNKNOWN_PBG else system.pbg,
        system.allegiance or "",
        ", ".join(star.type for star in system.stars),
    ]


def _base_letters(system: System) -> str:
    """Return such as `NS[C]`, with the secret bases in brackets."""
    unknown = UNKNOWN_BASE if UNKNOWN_BASE in system.bases else ""
    return unknown + base_letters(public_bases(system)) + bracketed(base_letters(secret_bases(system)), True)
