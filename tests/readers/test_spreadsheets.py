"""Tables as people make them, saved as CSV or as workbooks."""

from datetime import date

import pytest

from tests.readers.workbooks import ods, xlsx, zipped

CLEAN = "Hex,Name,UWP,Remarks,Bases,PBG\n0210,Brae,D541401-4,Ni Po,S,002\n1311,Wyke,A868744-B,Ag Ri,NS,710\n"
ROWS = [
    ["The Veil"],
    [],
    ["#", "Coords", "World", "UWP", "Notes", "Naval base?", "Scout", "PBG"],
    [1, 210, "Brae", "D541401-4", "Ni Po", False, True, 2],
    [2, 1311, "Wyke", "A868744-B", "Ag\nRi", True, True, 710],
]
SAME_WORLDS = {
    "other headings": "Position,Mainworld,UPP Code,Trade,Facilities,PBG\n" + CLEAN.partition("\n")[2],
    "no known heading": "Feld,Welt,Profil,Handel,Basen,BGG\n" + CLEAN.partition("\n")[2],
    "notes called remarks": CLEAN.replace("Remarks", "Codes")
    .replace("\n", ",seen\n")
    .replace("seen", "Remarks", 1),
    "codes in words": CLEAN.replace("Ni Po", '"Non-Industrial, Poor"').replace("Ag Ri", "AG ri"),
    "a column for everything": (
        "X,Y,Name,Starport,Size,Atmo,Hydro,Pop,Gov,Law Level,TL,Codes,Navy,Scouts,Pop Mod,Belts,Gas Giants\n"
        "2,10,Brae,D,5,4,1,4,0,1,4,Ni Po,no,✓,0,0,2\n2,11,,,,,,,,,,,,,,,\n"
        "13,11,Wyke,A - Excellent,8,6 (Standard),8,7,4,4,11,Ag Ri,Yes,x,7,1,0\n"
    ),
    "initials": (
        "Hex,Name,Port,S,A,H,P,G,L,TL,Codes,Bases,P,B,G\n"
        "02.10,Brae,D,5,4,1,4,0,1,4,Ni Po,S,0,0,2\n13-11,Wyke,A,8,6,8,7,4,4,B,Ag Ri,NS,7,1,0\n"
    ),
    "hexes by subsector": (
        "Subsector,Hex,Name,UWP,Remarks,Bases,PBG\nA,0210,Brae,D541401-4,Ni Po,S,002\n"
        "F,0501,Wyke,A868744-B,Ag Ri,NS,710\n"
    ),
    "xlsx": xlsx({"Key": [["A UWP is like A867949-C"], ["and"], ["so on"]], "Worlds": ROWS}),
    "ods": ods({"Worlds": ROWS, "Empty": []}),
    "a hidden copy": xlsx({"Old": ROWS[:4], "Worlds": ROWS}, hidden=["Old"]),
    "formatted to the end": ods(
        {"Worlds": ROWS},
        '<table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="16384"/></table:table-row>',
    ),
}


def worlds(reading):
    return [
        (each.hex, each.name, each.uwp, each.trade_codes, each.bases, each.pbg)
        for each in reading.sector.systems
    ]


@pytest.mark.parametrize("form", SAME_WORLDS)
def test_it_reads_like_the_clean_file(form, read):
    assert worlds(read(SAME_WORLDS[form])) == [
        ("0210", "Brae", "D541401-4", ("Ni", "Po"), ("scout",), "002"),
        ("1311", "Wyke", "A868744-B", ("Ag", "Ri"), ("naval", "scout"), "710"),
    ]


@pytest.mark.parametrize(
    ("cells", "wanted"),
    [
        (("Yes", "no"), [("???", True), ("???", False)]),
        (("G", ""), [("???", True), ("???", False)]),
        (("1", "0"), [("???", True), ("???", False)]),
        (("TRUE", "?"), [("???", True), ("???", None)]),
        (("3", "0"), [("??3", True), ("??0", False)]),
        (("", ""), [("???", None), ("???", None)]),
    ],
)
def test_a_gas_giant_column(cells, wanted, read):
    sector = read("Hex,UWP,Gas giant?\n0101,A868744-B,{}\n0102,A868744-B,{}\n".format(*cells)).sector
    assert [(each.pbg, each.has_gas_giant) for each in sector.systems] == wanted


def test_yes_or_no_columns_add_to_the_bases_and_to_a_blank_pbg(read):
    (world,) = read("Hex,UWP,Bases,PBG,Scout base,GG\n0101,A868744-B,N,,yes,yes\n").sector.systems
    assert (world.bases, world.gas_giant) == (("naval", "scout"), True)


def test_a_part_beside_its_whole_and_notes_in_prose_are_only_kept(read):
    (world,) = read("Hex,UWP,Population,Notes\n0101,A868744-B,40 million,In debt to Wyke\n").sector.systems
    assert (world.uwp, world.trade_codes) == ("A868744-B", ())
    assert (world.verbatim["column:Population"], world.verbatim["column:Notes"]) == (
        "40 million",
        "In debt to Wyke",
    )


def test_a_note_among_trade_codes_stays_out_of_the_public_remarks(read):
    sector = read("Hex,UWP,Notes\n0101,A868744-B,Ag Ri The duke is a spy\n0102,A868744-B,In debt\n").sector
    assert [(each.trade_codes, each.remarks, each.verbatim["column:Notes"]) for each in sector.systems] == [
        (("Ag", "Ri"), (), "The duke is a spy"),
        ((), (), "In debt"),
    ]


def test_an_unread_column_that_looks_like_zones_is_warned_of_and_can_be_named(read):
    text = "Hex,UWP,Gefahr\n0101,A868744-B,R\n"
    assert '"Gefahr" looks like zone' in read(text).warnings[0]
    assert read(text, columns="hex,uwp,zone").sector.systems[0].zone == "red"


@pytest.mark.parametrize("header", ["", "Feld;Hafen;G;A;H;B;R;J;T;Riese\n"])
def test_named_columns_need_no_header_that_we_know(header, read):
    named = "hex,port,size,atmosphere,hydrographics,population,government,law,tech,gas-giant"
    reading = read(f"{header}0101;A;8;6;8;7;4;4;11;x\n", columns=named)
    assert [(each.uwp, each.gas_giant) for each in reading.sector.systems] == [("A868744-B", True)]
    assert reading.warnings == []


def test_of_several_sheets_one_must_be_chosen(read, refusal):
    book = xlsx({"Referee": ROWS, "Players": ROWS[:4]})
    assert '"Referee", "Players". Choose one with --sheet' in refusal(book)
    assert len(read(book, sheet="players").sector.systems) == 1
    assert 'Did you mean "Players"' in refusal(book, sheet="Player")


FAR_CELL = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
REPEATED = (
    '<table:table-row table:number-rows-repeated="9000"><table:table-cell office:value-type="float" '
    'office:value="1" table:number-columns-repeated="9000"/></table:table-row>'
)
SHARED = "".join(f'<row r="{row}"><c r="A{row}" t="s"><v>0</v></c></row>' for row in range(9, 99))
REFUSED = {
    "row 4: the spreadsheet has made the hex a date": lambda: xlsx(
        {"Worlds": [*ROWS[:3], [1, date(2020, 2, 10), *ROWS[3][2:]], ROWS[4]]}
    ),
    "the hex a date": lambda: ods({"Worlds": [["Hex", "UWP"], [date(2020, 2, 10), "D541401-4"]]}),
    "Delete any stray cell": lambda: xlsx({"Worlds": ROWS}, more_rows=FAR_CELL),
    "spreads over more than": lambda: ods({"Worlds": ROWS}, REPEATED),
    "holds more text than": lambda: xlsx({"Worlds": ROWS}, more_rows=SHARED, shared="x" * 500_000),
    "unpacks to more than": lambda: zipped({"content.xml": " " * 33 * 2**20}),
    "not a workbook that can be read": lambda: xlsx({"Worlds": ROWS})[:-40],
    "not a workbook": lambda: zipped({"word/document.xml": "<document/>"}),
    "Save it as plain .xlsx": lambda: b"\xd0\xcf\x11\xe0" + bytes(600),
    "no worlds found": lambda: xlsx({"Costs": [["Fuel", 500]]}),
    'population "40 million" should be one digit': lambda: (
        "Hex,Port,Size,Atm,Hyd,Pop,Gov,Law,TL\n0101,A,8,6,8,40 million,4,4,B\n"
    ),
    "only 1 of 3 would be kept": lambda: "Hex,UWP\n" + "0101,A868744-B\n" * 3,
    'scout "ruined" should be yes or no': lambda: "Hex,UWP,Scout\n0101,A868744-B,ruined\n",
    "could be a no or a naval base": lambda: "Hex,UWP,Naval\n0101,A868744-B,N\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals_name_the_cause(cause, refusal):
    assert cause in refusal(REFUSED[cause]())


def test_n_is_a_no_in_a_column_that_has_y(read):
    sector = read("Hex,UWP,Naval\n0101,A868744-B,N\n0102,A868744-B,Y\n").sector
    assert [each.bases for each in sector.systems] == [(), ("naval",)]
