import csv
import io

import pytest

from tests.data.charts import read_back, text_of

HEADINGS = "Hex|Name|UWP|Bases|Remarks|Zone|PBG|Allegiance|Stars|{Ix}|(Ex)|[Cx]|Nobility|W".split("|")  # noqa: SIM905
MARROW = "0304|Märrow, Far|B867745-A|NS|Ag Ri Cp|A|012|Lc|G2 V M4 V|{ -1 }|(A8C+2)|[9C5B]|Bc|9".split("|")  # noqa: SIM905
OSSUARY = '1240|The "Ossuary"|X100000-0||Ba Va||000|Na|K1 V|||||'.split("|")  # noqa: SIM905
COLUMNS = """\
Hex  Name          UWP       Remarks  {Ix}   (Ex)    [Cx]   N  B  Z PBG W A  Stellar
---- ------------- --------- -------- ------ ------- ------ -- -- - --- - -- ----
0304 Märrow, Far   B867745-A Ag Ri Cp { -1 } (A8C+2) [9C5B] Bc NS A 012 9 Lc G2 V M4 V
1240 The "Ossuary" X100000-0 Ba Va                          -  -  - 000   Na K1 V
"""


def tab(*rows):
    return "".join("\t".join(row) + "\n" for row in rows)


def saved(**dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([HEADINGS, MARROW, OSSUARY])
    return text.getvalue()


def marrow(**cells):
    return tab(
        HEADINGS,
        [cells.get(heading.strip("{[()]}"), cell) for heading, cell in zip(HEADINGS, MARROW, strict=True)],
    )


CLEAN = tab(HEADINGS, MARROW, OSSUARY)


def test_every_fact_of_a_clean_file(read):
    sector, warnings, frozen, _ = read(CLEAN)
    world = sector.systems[0]
    assert (sector.name, sector.slug, sector.at, warnings, frozen) == (
        "Old Veil",
        "old-veil",
        (0, 0),
        [],
        False,
    )
    assert (world.place, world.name, world.uwp, world.pbg) == ((2, 3), "Märrow, Far", "B867745-A", "012")
    assert (world.bases, world.zone, world.allegiance) == (("naval", "scout"), "amber", "Lc")
    assert (world.trade_codes, world.remarks) == (("Ag", "Ri"), ("Cp",))
    assert (world.ix, world.ex, world.cx, world.nobility, world.worlds) == (-1, "(A8C+2)", "[9C5B]", "Bc", 9)
    assert [(star.id, star.type, star.mass) for star in world.stars] == [
        ("A", "G2 V", None),
        ("B", "M4 V", None),
    ]
    assert [(each.code, each.name, each.capital, each.hexes) for each in sector.polities] == [
        ("Lc", "Lc", (2, 3), ())
    ]
    assert (world.bodies, world.tech, world.description, sector.routes) == ((), None, None, ())


SAME_CONTENT = {
    "utf-16": CLEAN.encode("utf-16"),
    "cp1252": CLEAN.encode("cp1252"),
    "bom": CLEAN.encode("utf-8-sig"),
    "old mac": CLEAN.replace("\n", "\r"),
    "dos end": CLEAN + "\x1a",
    "commas": saved(),
    "semicolons": saved(delimiter=";"),
    "excel tabs": saved(delimiter="\t"),
    "all quoted": saved(delimiter="\t", quoting=csv.QUOTE_ALL),
    "markdown": "".join(f"| {' | '.join(row)} |\n" for row in (HEADINGS, ["---"] * 14, MARROW, OSSUARY)),
    "stripped tabs": CLEAN.replace("\t" * 5, ""),
    "reversed": tab(HEADINGS[::-1], MARROW[::-1], OSSUARY[::-1]),
    "other headings": CLEAN.replace("Remarks", "trade codes").replace("Allegiance", "Allegience"),
    "blank rows": CLEAN.replace("\n", "\n\t\t\n  \n"),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "columns": COLUMNS,
    "no ruler": "\n".join(line for line in COLUMNS.splitlines() if line[0] != "-"),
    "pushed along": COLUMNS.replace("Far   ", "Far        "),
    "pulled back": COLUMNS.replace("Far   ", "Far "),
}


@pytest.mark.parametrize("form", SAME_CONTENT)
def test_a_file_as_people_save_it_reads_like_the_clean_one(form, read):
    reading = read(SAME_CONTENT[form])
    assert (reading.sector.systems, reading.warnings) == (read(CLEAN).sector.systems, [])


@pytest.mark.parametrize(
    ("cells", "warning"),
    [
        ({"Hex": "304"}, "zero"),
        ({"Hex": "304.0"}, "zero"),
        ({"PBG": "12"}, "zeros"),
        ({"UWP": "B867745–A"}, "dash"),
        ({"UWP": "b867745 - a"}, "mended"),
        ({"UWP": "B867745A"}, "mended"),
        ({"Hex": '="0304"', "PBG": "'012"}, None),
        ({"Hex": "０３０４"}, None),
        ({"Remarks": "Ag, Ri,Cp", "Zone": "Amber", "Bases": "S, N"}, None),
        ({"Bases": "A", "Stars": "g2v, M4V", "Ix": "−1", "Ex": "A8C+2", "Cx": "9C5B", "W": "9.0"}, None),
    ],
)
def test_slips_are_mended(cells, warning, read):
    reading = read(marrow(**cells))
    assert reading.sector.systems == read(marrow()).sector.systems
    assert [("Old Veil.dat, line 2: " in each, warning in each) for each in reading.warnings] == [
        (True, True)
    ] * bool(warning)


def test_odd_digits_are_kept_with_a_warning(read):
    reading = read(marrow(UWP="F8I7745-O", PBG="A12"))
    assert (reading.sector.systems[0].uwp, reading.sector.systems[0].pbg) == ("F8I7745-O", "A12")
    assert len(reading.warnings) == 2


def test_unknown_stays_unknown(read):
    (world,) = read("Hex,UWP,Allegiance\n0101,X200000--,XXXX\n").sector.systems
    assert (world.uwp, world.pbg, world.name, world.zone, world.allegiance) == (
        "X200000-?",
        "???",
        None,
        None,
        None,
    )


def test_what_we_do_not_understand_is_written_again(read):
    cells = {
        "Sector": "Spin", "SS": "A", "Hex": "0304", "Name": "Odd", "UWP": "B867765-A", "Bases": "KZ",
        "Remarks": "(Hill Na Folk)4 Lo O:0202 {shut, for now} Ag O:Dene-0101", "Zone": "U", "PBG": "012",
        "Allegiance": "XXXX", "Stars": "M2 D [G2 V] L5 V", "{Ix}": "{ ? }", "(Ex)": "(A8C+2)",
        "[Cx]": "[????]", "Nobility": "", "W": "many", "RU": "7", "Routes": "Xb:0405",
    }  # fmt: skip
    text = tab(cells, cells.values())
    sector = read(text).sector
    assert text_of(sector, "tab") == text
    assert (sector.systems[0].trade_codes, sector.systems[0].owner) == (("Lo", "Ag"), (1, 1))
    assert "0202" not in str(sector.systems[0].verbatim)


def test_a_long_heading_survives_json(read, tmp_path):
    sector = read(f"Hex,UWP,{'x' * 300}\n0101,B867745-A,kept\n").sector
    assert read_back(sector, tmp_path, "json") == sector


def test_the_later_of_two_lines_wins(read):
    reading = read(tab(HEADINGS, MARROW, ["0304", *OSSUARY[1:]]))
    assert [each.name for each in reading.sector.systems] == ['The "Ossuary"']
    assert "line 3: hex 0304 is repeated" in reading.warnings[0]


def test_titles_totals_and_repeated_headers_are_skipped_with_a_warning(read):
    reading = read(tab(["My sector"], ["", *HEADINGS], ["", *MARROW], ["", *HEADINGS], ["Total", "1544"]))
    assert len(reading.sector.systems) == 1
    assert [each.split(".dat, ")[1].split(":")[0] for each in reading.warnings] == ["line 1", "lines 4, 5"]


def test_stray_quotes_swallow_no_world(read):
    sector = read('Hex,Name,UWP\n0101,"Open,B867745-A\n0102,Shut",B867745-A\n').sector
    assert [each.name for each in sector.systems] == ['"Open', 'Shut"']


def test_lines_are_counted_through_a_cell_with_a_line_break(refusal):
    assert "line 4: hex 9999" in refusal('Hex,UWP,Notes\n0101,B867745-A,"two\nlines"\n9999,B867745-A,\n')


@pytest.mark.parametrize("gap", ["   ", "    "])
def test_an_emoji_may_count_as_one_column_or_two(gap, read):
    world = read(COLUMNS.replace("Märrow, Far   ", f"Märrow, F🚀{gap}")).sector.systems[0]
    assert (world.name, world.zone, world.worlds) == ("Märrow, F🚀", "amber", 9)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (marrow(Hex="3341"), "line 2: hex 3341 is outside"),
        (marrow(Hex=""), "line 2: the hex is missing"),
        (marrow(UWP="B867"), 'line 2: UWP "B867" is incomplete'),
        (marrow(UWP=""), "line 2: the UWP is missing"),
        (marrow(PBG="1234"), "line 2: PBG"),
        (marrow(Name="x" * 201), "line 2: the name is longer"),
        (marrow(Stars="D " * 27), "line 2: there are more stars"),
        (marrow(W="9\tover"), "line 2: the line has 15 cells"),
        (tab(MARROW, HEADINGS), "line 1: a world comes before the header"),
        (COLUMNS.replace("Ag Ri Cp", "Ag Ri Cp RsB"), "does not line up"),
        (COLUMNS.replace("M4 V\n", "M4 V "), "line 3: there is a UWP among the stars"),
        ("Dice and pencils.\nMeet at 1900 sharp.\n", "no worlds found"),
        ("", "no worlds found"),
        (bytes(range(256)), "no worlds found"),
    ],
)
def test_refusals_name_the_line_and_the_cause(text, cause, refusal):
    assert cause in refusal(text)


def test_all_bad_lines_are_told_at_once_or_skipped_on_request(read, refusal):
    text = tab(HEADINGS, ["0000", *MARROW[1:]], OSSUARY, ["0101", "Cut", "B8"], MARROW)
    assert "line 2:" in refusal(text) and "line 4:" in refusal(text)
    reading = read(text, skip_bad=True)
    assert [each.hex for each in reading.sector.systems] == ["0304", "1240"]
    assert [each.endswith("It was skipped.") for each in reading.warnings] == [True, True]


def test_skipping_most_of_a_file_is_no_success(refusal):
    text = tab(HEADINGS, ["0000", *MARROW[1:]], OSSUARY, ["0101", "Cut", "B8"])
    assert "Most of the file cannot be read" in refusal(text, skip_bad=True)


def test_a_stray_control_character_is_dropped_with_a_warning(read):
    reading = read(marrow(Name="Märrow,\x96 Far"))
    assert reading.sector.systems == read(marrow()).sector.systems
    assert "line 2: the control character U+0096 was dropped" in reading.warnings[0]


def test_a_header_alone_is_an_empty_sector(read):
    reading = read(tab(HEADINGS))
    assert reading.sector.systems == () and "no worlds" in reading.warnings[0]


def test_comments_give_names_and_the_position(read):
    comments = (
        '# By a friend\n\n# The Veil\n# 2,1\n# Subsector A: Marrow\n#Alleg: 02: Lc: "Lantern Compact"\n'
    )
    sector = read(comments + COLUMNS).sector
    assert (sector.name, sector.at, sector.subsectors) == ("The Veil", (2, -1), {"A": "Marrow"})
    assert (sector.systems[0].address, sector.polities[0].name) == ("2,-1:0304", "Lantern Compact")
    assert "# By a friend\n" in text_of(sector, "column")


@pytest.mark.parametrize(
    ("marks", "capital"), [(("Cp", "Cx"), (11, 39)), (("Cp", "Cp"), None), (("", ""), None)]
)
def test_a_capital_is_taken_only_where_it_is_clear(marks, capital, read):
    text = "Hex,UWP,A,Remarks\n0304,B867745-A,Lc,{}\n1240,B867745-A,Lc,{}\n".format(*marks)
    assert read(text).sector.polities[0].capital == capital
