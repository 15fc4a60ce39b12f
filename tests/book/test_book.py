import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from exporters.book import files
from exporters.book.halos import with_halos_beneath
from exporters.book.paper import PAPERS
from exporters.formats import files_of
from exporters.options import Options
from pipeline.model.chart import Polity
from tests.book.charts import HOSTILE, crowded_sector, hostile_sector
from tests.book.reading import Printed
from tests.builders import sector, system
from tests.formats.building import region
from tests.maps.charts import secretive
from tests.referee import contents, run

pytestmark = pytest.mark.slow


def book(*sectors, **options):
    return Printed(dict(files_of("pdf", region(*sectors), Options(**options)))["atlas.pdf"])


def two_sectors():
    """Two polities share a code, and one of them lies in both sectors."""
    compact = Polity("Lc", "Lantern Compact", (2, 3), "republic", hexes=((2, 3),))
    league = Polity("Lc", "Loam Cartel", hexes=((40, 0),))
    veil = [
        system(
            "0304", name="Tessaly", uwp="A867949-C", allegiance="Lc", hook="A bell rings.", secret="Hollow."
        ),
        system("0101", name="Zed", note="Shut on Sundays."),
        system("0102", name="Łódź", uwp="X000000-0"),
    ]
    rift = [system("1,0:0101", name="Mote", allegiance="Lc"), system("1,0:0901", name="Ash", allegiance="Lc")]
    return (
        sector(veil, letters="A", polities=(compact,)),
        sector(
            rift,
            (1, 0),
            "AB",
            name="Rift",
            slug="rift",
            polities=(replace(compact, hexes=((32, 0),)), league),
        ),
    )


@pytest.fixture(scope="module")
def atlas():
    return book(*two_sectors())


def test_the_bookmarks_follow_the_parts_of_the_book(atlas):
    assert [title for title, _ in atlas.bookmarks()] == [
        "Contents", "Overview", "Sectors", "Veil", "A · Reach A", "Gazetteer", "A · Reach A",
        "Rift", "A · Reach A", "B · Reach B", "Polities", "Index of worlds", "Key to the UWP",
    ]  # fmt: skip
    contents = atlas.text(atlas.page_of("Contents"))
    for title in ("Veil", "Rift", "B · Reach B", "Polities", "Key to the UWP"):
        assert re.search(rf"{title}[ .]*{atlas.page_of(title)}\b", contents)


def test_a_map_is_on_the_left_even_after_a_gazetteer_of_one_page(atlas):
    assert atlas.page_of("Rift") % 2 == 0
    left = atlas.page_of("B · Reach B")
    assert left % 2 == 0
    assert "COREWARD" in atlas.text(left).replace(" ", "")
    assert "0901 Ash B867745-A" in atlas.text(left + 1)


@pytest.mark.parametrize("paper", PAPERS)
def test_eighty_worlds_with_long_names_stay_on_the_facing_page(paper):
    crowded = crowded_sector()
    printed = book(crowded, paper=paper)
    first = printed.reader.pages[0].mediabox
    assert (round(first.width), round(first.height)) == {"a4": (595, 842), "letter": (612, 792)}[paper]
    maps = [page for title, page in printed.bookmarks() if re.match("[ABC] · ", title)][:3]
    assert maps == [6, 8, 10]
    heights = {}
    printed.reader.pages[6].extract_text(
        visitor_text=lambda text, page, line, *_: heights.setdefault(text.strip()[:4], page[5] + line[5])
    )
    rows = [heights[each.hex] for each in crowded.systems[:80]]
    assert min(above - below for above, below in pairwise(rows)) > 7
    assert rows[-1] > 50  # clear of the footer
    assert "A2 III, F5 IV, G2 V, K3 V, M4 V, M8 V" in printed.text(7)
    assert "Thirty Letters Make This Name!" in printed.text(7)


def test_secrets_hooks_and_notes_are_labelled(atlas):
    gazetteer = atlas.text(atlas.page_of("Gazetteer"))
    for labelled in ("HOOKAbellrings.", "SECRETHollow.", "NOTEShutonSundays."):
        assert labelled in gazetteer.replace(" ", "")
    assert "Referee's edition" in atlas.text(1)


def test_the_players_edition_says_so_and_has_no_warning():
    printed = book(sector([system("0101")], letters="A"), edition="player")
    assert "Player's edition" in printed.text(1)
    assert "secret" not in printed.text(2)


def test_a_polity_is_its_code_and_name(atlas):
    compact, cartel = atlas.text(atlas.page_of("Polities")).split("Loam Cartel")
    assert compact.count("Lantern Compact") == 1
    assert "Capital Tessaly (0,0:0304) Systems 2 Population 5.05 billion" in compact
    assert "Systems 1 Population 50 million" in cartel


def test_the_index_is_alphabetical_and_points_at_each_table(atlas):
    entries = re.findall(r"(\w+) \d,\d:\d{4} (\d+)", atlas.text(atlas.page_of("Index of worlds")))
    assert [name for name, _ in entries] == ["Ash", "Łódź", "Mote", "Tessaly", "Zed"]
    for name, page in entries:
        assert re.search(rf"\d{{4}} {name}\b", atlas.text(int(page)))
        assert int(page) % 2 == 1


def test_it_is_all_vectors_in_our_embedded_font_and_undated(atlas):
    assert b"/Subtype /Image" not in atlas.bytes and b"/Subtype/Image" not in atlas.bytes
    names = set(re.findall(rb"/FontName ?/[A-Z]{6}\+([\w-]+)", atlas.bytes))
    assert names == {b"IBMPlexSans-Regular", b"IBMPlexSans-SemiBold", b"IBMPlexSans-Italic"}
    assert b"/FontFile2" in atlas.bytes
    assert atlas.reader.metadata.title == "The Long Dark"
    assert atlas.reader.metadata.creation_date is None


def test_hostile_text_is_printed_as_it_stands():
    printed = book(hostile_sector())
    assert printed.page_of("#pagebreak() ../s") == 4
    table, gazetteer, index = (
        printed.text(page) for page in (7, printed.page_of("Gazetteer"), printed.page_of("Index of worlds"))
    )
    for text in HOSTILE:
        assert text in table and text in index
        assert gazetteer.count(text) == 4  # its name, two lines of its note, and its secret
    assert "[[p|q]] #let" in printed.text(printed.page_of("Polities"))


def test_an_empty_sector_has_no_empty_parts():
    titles = [title for title, _ in book(sector(letters="P")).bookmarks()]
    assert titles == ["Contents", "Veil", "P · Reach P", "Key to the UWP"]


def test_a_large_region_is_bound_in_even_volumes(monkeypatch):
    monkeypatch.setattr(files, "SECTORS_IN_A_VOLUME", 3)
    sectors = [sector(at=(x, 0), letters="A", name=f"Deep {x}", slug=f"deep-{x}") for x in range(4)]
    volumes = {path: Printed(pdf) for path, pdf in files_of("pdf", region(*sectors), Options())}
    bound = {
        path: [title for title, _ in each.bookmarks() if "Deep" in title] for path, each in volumes.items()
    }
    assert bound == {"atlas.pdf": ["Deep 0", "Deep 1"], "atlas-2.pdf": ["Deep 2", "Deep 3"]}
    assert "VOLUME2OF2" in volumes["atlas-2.pdf"].text(1).replace(" ", "")


def test_every_halo_is_drawn_before_any_of_its_letters():
    svg = b"""<svg xmlns="http://www.w3.org/2000/svg"><g><g stroke="#000" paint-order="stroke">
        <text fill="#fff">a</text><path d="M0 0"/><text>b</text></g></g></svg>"""
    drawn = [
        (each.text, each.get("fill"), each.get("stroke"))
        for each in ElementTree.fromstring(with_halos_beneath(svg)).iter()
        if not len(each)
    ]
    halos = [("a", "none", None), ("b", "none", None)]
    assert drawn == [*halos, ("a", "#fff", "none"), (None, None, None), ("b", None, "none")]


def test_the_referees_book_says_what_is_secret():
    printed = book(secretive())
    words = " ".join(printed.text(number) for number in range(1, len(printed) + 1))
    for phrase in "N[CM]", "Secret base", "Cabal (Z9) claims this hex", "Cabal (hidden)", "Marrow (0404)":
        assert phrase in words


def test_the_names_in_a_sectors_history_are_links(here):
    run("generate --seed 7 --subsector A --format history,pdf --out out")
    printed = Printed(contents("out")["atlas.pdf"])
    assert printed.reader.pages[printed.page_of("History") - 1].annotations
