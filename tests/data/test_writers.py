import csv
import io
import json
import re
from xml.etree import ElementTree

import networkx as nx
import pytest

from pipeline.model.chart import Label, Polity, Region, Route, TradePair
from tests.builders import sector, system
from tests.data.charts import NAMES, files, text_of, typed

AWKWARD = sector([system(f"01{row:02}", name=name) for row, name in enumerate(NAMES, start=1)])


def tab_rows(chart):
    header, *rows = (line.split("\t") for line in text_of(chart, "tab").splitlines())
    return [dict(zip(header, row, strict=True)) for row in rows]


def cells(**facts):
    return tab_rows(sector([system("0304", **facts)]))[0]


def data_lines(chart, name):
    return [line for line in text_of(chart, name).splitlines() if line and line[0] != "#"]


def test_a_tab_line():
    world = system(
        "0304", name="Tessaly", uwp="A867949-C", bases=("scout", "naval"), ix=3, ex="(A80+2)", cx="[9C5B]"
    )
    chart = sector([world], polities=(Polity("Lc", "Lantern", capital=world.place),))
    assert text_of(chart, "tab").splitlines()[1].split("\t") == [
        "Veil", "A", "0304", "Tessaly", "A867949-C", "NS", "Ga Hi Pr Cx", "", "512", "Na", "G2 V",
        "{ 3 }", "(A80+2)", "[9C5B]", "", "8", "160",
    ]  # fmt: skip


def test_rows_go_by_subsector_and_then_hex():
    chart = sector(map(system, ["0111", "0901", "0801"]))
    assert [row["Hex"] for row in tab_rows(chart)] == ["0801", "0901", "0111"]


@pytest.mark.parametrize(
    ("facts", "remarks"),
    [
        ({"uwp": "C7B0400-9"}, "He Ni"),  # Cepheus would call it a desert
        ({"uwp": "C555666-9"}, "Ag Ni Mr"),
        ({"uwp": "C555666-9", "owner": (1, 1)}, "Ag Ni O:0202"),
        ({"uwp": "C555666-9", "owner": (-1, 40)}, "Ag Ni O:m1p1-3201"),
        ({"uwp": "C555666-9", "verbatim": {"trade_codes": "Lt"}}, "Lt"),
        ({"uwp": "C55????-?"}, ""),
    ],
)
def test_remarks_are_in_t5_terms_unless_they_were_given(facts, remarks):
    assert cells(**facts)["Remarks"] == remarks


@pytest.mark.parametrize(
    ("types", "written"),
    [
        (("M4 V", "D", "K0 III"), "K0 III M4 V D"),
        (("BH", "G2 V"), "G2 V BH"),
        (("C5", "B3 Ia+"), "B3 Ia M9 III"),
    ],
)
def test_no_star_outranks_the_first(types, written):
    assert cells(stars=typed(*types))["Stars"] == written


def test_a_nebula_is_left_out():
    assert cells(stars=("G2 V", "nebula"))["Stars"] == "G2 V"


def test_no_cell_of_a_tab_file_is_a_formula_or_opens_a_quote():
    for row in tab_rows(AWKWARD):
        assert row["Name"] == "-" or row["Name"][0] not in '=+-@"'


def test_the_column_header_is_what_pyroute_needs():
    chart = sector([system("0101", allegiance=None)], at=(2, -1), subsectors={"A": "First"})
    lines = text_of(chart, "column").splitlines()
    assert lines[3:5] == ["# Veil", "# 2,1"]
    assert [line[12] for line in lines if line.startswith("# Subsector ")] == list("ABCDEFGHIJKLMNOP")
    assert lines[-3].split() == "Hex Name UWP Remarks {Ix} (Ex) [Cx] N B Z PBG W A Stellar".split()  # noqa: SIM905
    assert re.fullmatch(r"0101 .{15,} B867745-A .* - - - 512 8 -- G2 V +", lines[-1])


def test_columns_line_up_in_utf_16_units():
    _, ruler, *rows = (line.encode("utf-16-le") for line in data_lines(AWKWARD, "column"))
    start = 2 * [run.start() for run in re.finditer("-+", ruler.decode("utf-16-le"))][2]
    assert {row[start : start + 18].decode("utf-16-le") for row in rows} == {"B867745-A"}


def test_a_sec_line_has_the_traditional_columns():
    world = system("0304", name="Tessaly", bases=("naval", "scout"), zone="amber", allegiance="ImDd")
    (line,) = data_lines(sector([world]), "sec")
    assert line == "Tessaly       0304 B867745-A  A Ag Ga Pz Ri     A  512 Im G2 V"


@pytest.mark.parametrize(
    ("bases", "allegiance", "letter"),
    [
        (("pirate",), "Na", "C"),
        (("scout", "pirate"), "Na", "S"),
        (("naval", "way-station"), "Na", "B"),
        (("foreign-naval", "military"), "Na", "F"),
        (("foreign-naval", "military"), "So", "K"),
        (("foreign-naval",), "So", "F"),
    ],
)
def test_sec_base_letters_mean_the_same_to_travellermap(bases, allegiance, letter):
    assert data_lines(sector([system("0101", bases=bases, allegiance=allegiance)]), "sec")[0][30] == letter


def test_no_name_hides_a_sec_line_or_disguises_the_format():
    lines = [line for line in text_of(AWKWARD, "sec").splitlines() if "B867745-A" in line]
    assert len(lines) == len(NAMES)
    for line in lines:
        assert line[0] not in "#$@" and "\t" not in line
        assert not re.search(r"\{.*\} +\(.*\) +\[.*\]", line)


def test_metadata():
    chart = sector(
        name="Salt & <Amber>",
        polities=(Polity("Lc", 'The "Lantern"', colour="#336699", hexes=((4, 4),)), Polity("Im", "Im")),
        routes=(Route("trade", (-1, 0), (0, 0)), Route("communication", (0, 0), (1, 1), "Lc")),
        labels=(Label((9, 19), "</Label>"),),
    )
    text = text_of(chart, "xml")
    root = ElementTree.fromstring(text.encode())
    trade, communication = root.findall("Routes/Route")
    assert text.startswith("<?xml") and root.findtext("Name") == "Salt & <Amber>"
    assert [(each.get("Code"), each.text) for each in root.iter("Allegiance")] == [("Lc", 'The "Lantern"')]
    assert {
        "Start": "3201",
        "StartOffsetX": "-1",
        "End": "0101",
        "Type": "Trade",
    }.items() <= trade.attrib.items()
    assert (communication.get("Allegiance"), communication.get("Color")) == ("Lc", "#336699")
    assert [(each.get("Hex"), each.text) for each in root.iter("Label")] == [("1020", "</Label>")]


def test_graphml_holds_the_jump_graph():
    chart = sector([system("0101", name="<&>"), system("0103", name=None), system("0106")])
    graph = nx.parse_graphml(text_of(chart, "graphml"))
    assert dict(graph.nodes(data="name")) == {"0,0:0101": "<&>", "0,0:0103": None, "0,0:0106": "World 0106"}
    assert list(graph.edges(data="parsecs")) == [("0,0:0101", "0,0:0103", 2)]


def test_trade_names_both_ends_and_holds_no_formula():
    pair = TradePair((-1, 0), (0, 0), 1, 14, 10**7, 1000, 50)
    chart = sector([system("0101", name="=1+1")], trade=(pair,), far_names=(((-1, 0), "Łódź, Far"),))
    (row,) = csv.DictReader(io.StringIO(files(chart, "trade")["trade.csv"].decode("utf-8-sig")))
    assert row == {
        "from": " -1,0:3201", "from_name": "Łódź, Far", "to": "0,0:0101", "to_name": "'=1+1",
        "parsecs": "1", "btn": "14", "credits": "10000000", "tons": "1000", "passengers": "50",
    }  # fmt: skip


def test_a_column_line_without_stars_still_reaches_the_last_column():
    dashes, line = text_of(sector([system("0101", stars=())]), "column").splitlines()[-2:]
    assert len(line) == len(dashes)


@pytest.mark.parametrize(("uwp", "written"), [("???????-?", "?5?????-?"), ("AX67949-C", "A567949-C")])
def test_twodsix_gets_a_size_that_its_macro_can_draw(uwp, written):
    assert text_of(sector([system("0101", uwp=uwp)]), "twodsix")[19:28] == written


def test_twodsix_fields_are_where_its_macro_cuts():
    crowded = ("As", "Hi", "Ht", "In", "Na", "Va", "Ic")
    worlds = [
        system("0901", name="🚀 A name too long", bases=("scout", "pirate"), zone="red", trade_codes=crowded),
        system("1002", name=None, bases=("naval", "scout"), pbg="???", allegiance="Lc"),
    ]
    written = files(sector(worlds), "twodsix")
    assert list(written) == ["twodsix/B.txt"]

    def cut(line):
        units = line.encode("utf-16-le")
        spans = (0, 13), (14, 18), (19, 28), (29, 30), (48, 49), (53, 54), (55, 57)
        return [units[2 * start : 2 * end].decode("utf-16-le").strip() for start, end in spans]

    assert list(map(cut, written["twodsix/B.txt"].decode().split("\n"))) == [
        ["🚀 A name too", "0901", "B867745-A", "G", "R", "2", "Na"],
        ["1002", "1002", "B867745-A", "A", "G", "0", "Lc"],
    ]


def test_each_system_has_one_line_of_the_json():
    chart = sector([system("0101", name='},{"hex":'), system("0102")])
    lines = [line for line in text_of(chart, "json").splitlines() if line.startswith("    ")]
    assert [json.loads(line.rstrip(","))["name"] for line in lines] == ['},{"hex":', "World 0102"]


def test_findings_are_written_for_the_region():
    chart = sector(map(system, ["0101", "0102", "0103", "0104", "0105", "0106"]))
    written = files(Region("Veil", {(0, 0): "veil"}, lambda at: chart), "json")
    assert "0,0:0103" in str(json.loads(written["findings.json"]))
