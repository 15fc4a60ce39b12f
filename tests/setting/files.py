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


def write_milieu(folder="data"):
    """Three sectors in a row from -4,-1, one far off, and one with only a name."""
    write(
        f"{folder}/M1105.xml",
        """<?xml version="1.0"?><!-- an index --><Sectors>
        <Sector Abbreviation="Spin"><Y>-1</Y><X>-4</X><Name>Spinward Marches</Name>
          <Name Lang="zh">Tloql</Name><DataFile>WEST.tab</DataFile>
          <MetadataFile>marks.xml</MetadataFile></Sector>
        <Sector Abbreviation="Midd"><X>-3</X><Y>-1</Y><Name>Middle</Name><DataFile>middle.tab</DataFile>
          <Subsectors><Subsector Index="A">Doorstep</Subsector></Subsectors>
          <Borders><Border Allegiance="ImDd">0101</Border></Borders></Sector>
        <Sector><X>-2</X><Y>-1</Y><Name>East</Name><DataFile>far.tab</DataFile></Sector>
        <Sector><X>9</X><Y>9</Y><Name>Far</Name><DataFile>far.tab</DataFile></Sector>
        <Sector><X>-5</X><Y>-1</Y><Name>Unsurveyed</Name></Sector>
        </Sectors>""",
    )
    imperial = {"UWP": "A867955-C", "Allegiance": "ImDd"}
    write(
        f"{folder}/west.tab",
        tab(
            imperial | {"Hex": "1910", "Name": "Regina"},
            imperial | {"Hex": "2010", "Name": "Mora"},
            imperial | {"Hex": "3201", "Name": "Gate", "Remarks": "Cx"},
        ),
    )
    write(
        f"{folder}/marks.xml",
        """<Sector><Borders><Border Allegiance="ImDd" Label="The Realm" Color="teal">3201</Border></Borders>
        <Routes><Route Start="3201" End="0101" EndOffsetX="1"/></Routes></Sector>""",
    )
    write(
        f"{folder}/middle.tab", tab(imperial | {"Name": "Ward", "UWP": "B667665-A", "Remarks": "O:Spin-3201"})
    )
    write(f"{folder}/far.tab", tab({"Name": "Lone", "Hex": "1620"}))
