"""Sector files in the manner of the official setting's. The worlds are made up."""

from pathlib import Path

from pipeline.readers.sector_file import read_sector
from tests.referee import write

COLUMNS = {
    "Hex": "0101", "Name": "Ashby", "UWP": "B667755-A", "Bases": "", "Remarks": "", "Zone": "", "PBG": "513",
    "Allegiance": "NaHu", "Stars": "G2 V", "(Ex)": "", "[Cx]": "", "W": "",
}  # fmt: skip


def tab(*worlds):
    """A tab file with a line for each dict of cells."""
    rows = [COLUMNS, *((COLUMNS | world).values() for world in worlds)]
    return "".join("\t".join(row) + "\n" for row in rows)


def imported(*worlds, xml=None):
    """The sector that these worlds and this metadata are read as, from `veil.tab` in the working folder."""
    write("veil.tab", tab(*worlds))
    if xml:
        write("veil.xml", f"<Sector>{xml}</Sector>")
    return read_sector(Path("veil.tab")).sector
