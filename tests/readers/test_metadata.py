from xml.etree import ElementTree

import pytest

from pipeline import hexes
from tests.data.charts import text_of

WORLDS = "Hex,UWP,Allegiance\n0304,B867745-A,Lc\n"
METADATA = """\
<?xml version="1.0" encoding="windows-1252"?>
<Sector Abbreviation="Shro" Tags="Home">
  <Name>The Shröud</Name><Name Lang="zh">Iadr</Name>
  <Credits>By <b>a friend</b>, 1994</Credits>
  <Subsectors><Subsector Index="B" Author="Me">Salt &amp; Bone</Subsector></Subsectors>
  <Allegiances>
    <Allegiance Code="Lc" Base="Im">Lantern Compact</Allegiance>
    <Allegiance Code="NaHu">Free folk</Allegiance>
  </Allegiances>
  <Stylesheet>/* border.Lc { color: red } */ route.Lc, border.Lc { color: #3366cc; }</Stylesheet>
  <Borders>
    <Border Allegiance="Lc" Style="Dotted">0204 0304 0404 0405 0306 0205 0204</Border>
    <Border Label="Disputed" Color="orange">0005 0105 0005</Border>
  </Borders>
  <Regions><Region Color="gray">0909</Region></Regions>
  <Routes Author="You">
    <Route Start="0304" End="3341" Width="2"/>
    <Route Start="0304" End="3203" EndOffsetX="-1" Type="Pilgrim" Allegiance="Lc"/>
  </Routes>
  <Labels><Label Hex="0705" Color="white" Size="small">The
    Chaff</Label></Labels>
  <X>2</X><Y>-1</Y>
</Sector>
"""


def labels(positions):
    return " ".join(map(hexes.label, positions))


def test_all_that_the_chart_uses(read):
    sector, warnings, *_ = read(WORLDS, METADATA)
    disputed, lantern = sector.polities
    assert (sector.name, sector.at, sector.subsectors, warnings) == (
        "The Shröud",
        (2, -1),
        {"B": "Salt & Bone"},
        [],
    )
    assert sector.systems[0].address == "2,-1:0304"
    assert (lantern.name, lantern.colour) == ("Lantern Compact", "#3366cc")
    assert labels(lantern.hexes) == "0204 0205 0304 0305 0306 0404 0405"
    assert (disputed.name, labels(disputed.hexes), labels(disputed.beyond)) == ("Disputed", "0105", "3205")
    assert [(each.kind, hexes.address(each.end), each.allegiance) for each in sector.routes] == [
        ("communication", "3,0:0101", None),
        ("Pilgrim", "1,-1:3203", "Lc"),
    ]
    assert [(hexes.address(each.place), each.text) for each in sector.labels] == [("2,-1:0705", "The Chaff")]


def test_nothing_is_lost_on_writing_it_again(read):
    def said(text):
        root = ElementTree.fromstring(text)
        texts = {
            (each.tag, " ".join("".join(each.itertext()).split())) for each in root.iter() if len(each) < 2
        }
        return texts | {(each.tag, *item) for each in root.iter() for item in each.items()}

    written = text_of(read(WORLDS, METADATA).sector, "xml")
    assert said(METADATA) - said(written) == {("Route", "End", "3341")}  # now 0101, with offsets
    assert "Communication" not in written and "?01" not in written


@pytest.mark.parametrize("path", ["0404 0405 0306 0205 0204 0304", "0205 0306 0405 0404 0304 0204 0205"])
def test_a_border_may_be_unclosed_reversed_or_start_anywhere(path, read):
    (polity,) = read(WORLDS, f'<Sector><Border Allegiance="Lc">{path}</Border></Sector>').sector.polities
    assert labels(polity.hexes) == "0204 0205 0304 0305 0306 0404 0405"


def test_a_border_that_skips_along_the_margin_is_joined_up(read):
    xml = '<Sector><Borders><Border Allegiance="Lc">0000 3300 3341 0041</Border></Borders></Sector>'
    assert len(read(WORLDS, xml).sector.polities[0].hexes) == 32 * 40


def test_a_namespace_and_blank_first_lines_do_no_harm(read):
    xml = '\n\n<?xml version="1.0"?><Sector xmlns="urn:x"><Name>Shroud</Name></Sector>'
    assert read(WORLDS, xml).sector.name == "Shroud"


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ('\n<!DOCTYPE Sector [<!ENTITY a "b">]>\n<Sector/>', "line 2: XML entity"),
        ("<Sector>\n<Name>\n</Sector>", "line 3: the XML is broken"),
        ("<Map/>", "line 1: sector metadata starts with <Sector>"),
        ("<Sector>\n<X>west</X></Sector>", 'line 2: X "west"'),
        ('<Sector>\n<Routes><Route Start="0101"/></Routes></Sector>', "line 2: the route's End"),
        ("<Sector>\n<Borders><Border/></Borders></Sector>", "line 2: the border has no hexes"),
        ("<Sector><Name>&#155;</Name></Sector>", "control character U+009B"),
        ("<Sector>" + "<a>" * 50, "past the limit"),
        pytest.param(f"<Sector>{'<Border>0101</Border>' * 1501}</Sector>", "limit of 1500", id="borders"),
    ],
)
def test_bad_metadata_is_refused(xml, cause, refusal):
    message = refusal(WORLDS, xml)
    assert "Old Veil.xml, " in message and cause in message


def test_a_bad_element_can_be_skipped(read):
    reading = read(WORLDS, METADATA.replace('End="3341"', 'End="far"'), skip_bad=True)
    assert len(reading.sector.routes) == 1 and "line 17" in reading.warnings[0]


def test_metadata_is_not_a_sector_file(refusal):
    assert "Give the sector file beside it" in refusal(METADATA)
