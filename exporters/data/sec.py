"""The legacy SEC format. A field too long for its columns pushes the rest along, and is never cut."""

import re
from string import ascii_uppercase

from exporters.data.cells import Cells, comment_header, encode_lines, worlds_with_cells
from exporters.options import Files, Listing, Options
from pipeline.model import notation
from pipeline.model.chart import Sector
from pipeline.model.system import System

NAME_WIDTH, REMARKS_WIDTH = 14, 15
_ALLEGIANCE = re.compile("[A-Za-z0-9][-A-Za-z0-9?]")
_ONE_BASE = re.compile("[A-Zr1-9*]")
_BY_IMPORTANCE = "NKDWSM"  # the bases to keep when one letter cannot hold them all
_NO_BREAK_SPACE = "\xa0"
_FILE = "{}.sec"


def sector_files(sector: Sector, options: Options) -> Files:
    lines = [_line(system, cells) for system, cells in worlds_with_cells(sector)]
    yield _FILE.format(sector.slug), encode_lines(comment_header(sector) + lines)


def sector_listing(sector: Sector) -> Listing:
    return {"Legacy SEC": [_FILE.format(sector.slug)]}


def short_allegiance(code: str | None) -> str:
    """Return the code's first two characters, or `--` if a SEC file cannot hold them."""
    return code[:2] if code and _ALLEGIANCE.match(code) else "--"


def base_letter(system: System) -> str:
    """Return the letter that stands for the most of the system's bases and for no other, or nothing."""
    held = notation.base_letters(system.bases)
    important = [letter for letter in _BY_IMPORTANCE if letter in held]
    best, most = "", 0
    for letter in (system.verbatim.get("bases", ""), *important, *held, *ascii_uppercase):
        if most == len(held):
            break
        meant = notation.bases_of_sec(letter, system.allegiance)
        if len(meant) > most and set(meant) <= set(held) and _ONE_BASE.fullmatch(letter):
            best, most = letter, len(meant)
    return best


def _line(system: System, cells: Cells) -> str:
    name = notation.sec_name(cells["Name"], system.hex)
    if name.startswith(("#", "$", "@")):
        name = f" {name}"  # or the line would be a comment
    if len(name) > NAME_WIDTH or name.endswith("."):
        name += " "  # a dot that touches the hex is padding
    zone = cells["Zone"] if cells["Zone"] in notation.ZONES else ""
    line = (
        f"{name:{NAME_WIDTH}}{system.hex} {system.uwp}  {base_letter(system):1} "
        f"{cells['Remarks']:{REMARKS_WIDTH}} {zone:1}  {system.pbg} "
        f"{short_allegiance(system.allegiance)} {cells['Stars']}"
    )
    # TravellerMap takes any file with `{a} (b) [c]` in it for the column format.
    return re.sub(r"(?<=\}) (?= *\()", _NO_BREAK_SPACE, line).rstrip()
