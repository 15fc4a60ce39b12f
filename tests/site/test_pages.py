"""The files of the atlas, and the plain pages."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from exporters.formats import FORMATS
from exporters.maps.themes import load_theme, theme_names
from pipeline import hexes
from pipeline.model.chart import Label, Polity
from pipeline.model.system import System
from sectorsmith import read_sector, roll_sector
from tests.browser import chromium  # noqa: F401
from tests.builders import sector, system
from tests.formats.building import built
from tests.site.links import broken_links
from tests.site.sites import PHONE, visiting, write_site

pytestmark = pytest.mark.slow

HOSTILE = (
    "</script><script>alert(1)</script>", '"><img src=x onerror=alert(2)>', '#import "x"', "=1+1", "[[a|b]]",
    "../x", "Łódź", "{{ 7*7 }} &amp; \\", "W" * 200,
)  # fmt: skip


def files_in(site):
    return {
        path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*.*") if path.is_file()
    }


def hostile_sector():
    positions = [hexes.parse_position(f"0{1 + at % 8}0{2 + at // 8 * 2}") for at in range(len(HOSTILE))]
    return sector(
        [
            system(hexes.label(position), name=text, note=text, secret=text, allegiance=f"P{at}")
            for at, (position, text) in enumerate(zip(positions, HOSTILE, strict=True))
        ],
        letters="A",
        name=HOSTILE[0],
        slug="łódź",
        subsectors={"A": HOSTILE[1]},
        labels=(Label((4, 7), HOSTILE[0]),),
        polities=tuple(
            Polity(f"P{at}", text, position, text, text, (position,))
            for at, (position, text) in enumerate(zip(positions, HOSTILE, strict=True))
        ),
    )


def test_no_link_is_broken_and_every_world_has_one(site, sectors, worlds):
    broken, addresses = broken_links(files_in(site))
    assert broken == []
    beyond = {each.address for sector in sectors for each in sector.far_systems}
    assert addresses - beyond == {each.address for each in worlds.values()} - beyond


def test_the_links_to_every_other_format_are_to_files_that_it_writes():
    files = built(
        [sector([system("0101"), system("0102")], letters="AB", slug="łódź")], formats=tuple(FORMATS), dpi=30
    )
    assert broken_links(files)[0] == []
    listed = BeautifulSoup(files["atlas.site/files.html"], "html.parser").select("main a")
    endings = {link["href"].rpartition(".")[2] for link in listed}
    assert endings == {"svg", "png", "pdf", "md", "tab", "txt", "sec", "xml", "json", "graphml", "csv"}


def test_a_sectors_files_do_not_depend_on_its_neighbours(site, sectors):
    alone = built(sectors[:1], formats=("html", "tab"))
    own = [path for path in alone if path.startswith("far-shore/atlas/")]
    assert len(own) == 6
    assert all((site / path).read_bytes() == alone[path] for path in own)


def test_a_polity_is_its_code_and_its_name():
    def part(at, name):
        world = system(f"{at},0:0101", name=f"Seat {at}", allegiance="Lc")
        polity = Polity("Lc", name, hexes=(world.place,))
        return sector([world], (at, 0), "A", slug=f"s{at}", polities=(polity,))

    files = built([part(0, "Lantern Compact"), part(1, "Lantern compact!"), part(2, "Lantern Compact")])
    pages = [BeautifulSoup(data, "html.parser") for path, data in files.items() if "/polities/" in path]
    members = {page.h1.text: [link.text for link in page.select("th[scope=row] > a")] for page in pages}
    assert members == {"Lantern Compact": ["Seat 0", "Seat 2"], "Lantern compact!": ["Seat 1"]}


@pytest.mark.filterwarnings("ignore:the seed is short")
def test_secrets_are_marked_for_the_referee_and_absent_for_players(chromium, site, campaign, tmp_path):  # noqa: F811
    with visiting(chromium, site) as visit:
        page = visit.open("index.html#world=0,0:0304")
        expect(page.locator(".edition")).to_have_text("Referee’s edition")
        expect(page.locator("section.referee", has_text="Referee's secret")).to_contain_text("is a clone")
        expect(page.locator("section.referee", has_text="Everyone may read")).to_have_count(0)

    write_site(tmp_path, [roll_sector(campaign=campaign, edition="player")], edition="player")
    for path in tmp_path.rglob("*.*"):
        assert not (path.is_file() and re.search(rb"is a clone|Bolthole|Referee", path.read_bytes())), path
    with visiting(chromium, tmp_path) as visit:
        page = visit.open("index.html#world=0,0:0304")
        expect(page.locator(".edition")).to_have_text("Player’s edition")
        expect(page.locator("#place")).to_contain_text("Everyone may read this.")


def test_hostile_text_stays_text(chromium, tmp_path):  # noqa: F811
    chart = hostile_sector()
    assert broken_links(files_in(write_site(tmp_path, [chart], name=HOSTILE[1])))[0] == []
    with visiting(chromium, tmp_path, PHONE) as visit:
        page = visit.open()
        expect(page.locator("h1")).to_have_text(HOSTILE[1])
        for world in chart.systems:
            page.locator("#search").fill(world.name)
            page.locator("#search").press("Enter")
            expect(page.locator("#place h2")).to_have_text(world.name)
            expect(page.locator(".part-note p")).to_have_text(world.name)
        page.locator(".part-society a").click()
        expect(page.locator("h1")).to_have_text(chart.systems[-1].name)
        for path in sorted(tmp_path.rglob("*.html")):
            page.goto(path.as_uri())
            assert page.locator("body script, img[src=x]").count() == 0
            assert page.evaluate("document.documentElement.scrollWidth") == 375, path


def test_it_reads_without_scripts(chromium, site, sectors):  # noqa: F811
    with visiting(chromium, site, java_script_enabled=False) as visit:
        page = visit.page
        page.goto(f"{visit.root}index.html")
        expect(page.get_by_role("img", name="Map of The Long Dark")).to_be_visible()
        expect(page.locator("#search")).to_be_hidden()
        page.get_by_role("link", name="Veil").click()
        expect(page.locator(".gazetteer tbody tr")).to_have_count(len(sectors[1].systems))
        page.locator(".gazetteer").get_by_text("Łódź").click()
        expect(page.locator("article:target h2")).to_have_text("Łódź")
        expect(page.locator("article:target")).to_contain_text("Everyone may read this.")
        expect(page.locator(".tile .layer-names")).to_contain_text("ŁÓDŹ")


def test_the_gazetteer_sorts_and_sifts(chromium, site, worlds):  # noqa: F811
    people = {each.name: each.people for each in worlds.values()}
    with visiting(chromium, site) as visit:
        page = visit.open("atlas.site/gazetteer.html")
        names = page.locator("tbody tr:visible th a")
        for falling in (True, False):
            page.get_by_role("button", name="People").click()
            assert [people[name] for name in names.all_text_contents()] == sorted(
                people.values(), reverse=falling
            )
        page.get_by_label("Find in this table").fill("lodz a867")
        expect(names).to_have_text(["Łódź"])
        names.click()
        expect(page.locator("article:target .diagram")).to_be_in_viewport()


def test_imported_unknown_and_empty_charts(chromium, tmp_path):  # noqa: F811
    source = tmp_path / "old.tab"
    source.write_text(
        "Hex\tName\tUWP\tBases\tRemarks\tZone\tPBG\tAllegiance\tStars\n"
        "0101\tRegent\tA788899-C\tNS\tRi Cp\t\t703\tImDd\tF7 V BD\n"
        "0102\t\t???????-?\t\t\t\t???\t\t\n"
        "0103\tHalf Seen\tC5?????-?\t\t\tA\t???\tNaHu\tM0 V\n"
    )
    bare = sector([System(place=(-32, 0))], (-1, 0), "A", slug="bare")
    far = sector([], (9999, -9999), slug="void", name="Void", letters="P")
    write_site(tmp_path, [read_sector(source), bare, far], view="stars")
    with visiting(chromium, tmp_path) as visit:
        page = visit.open("index.html#tab=route&from=0,0:0101&to=0,0:0103&jump=1&tech-max=15")
        expect(page.locator("#legs td:last-child")).to_have_text(["refined at port", "unknown", ""])
        expect(page.locator("#match-count")).to_have_text("1 world matches")
        page.locator("#legs").get_by_role("link", name="0102").click()
        expect(page.locator("#place h2")).to_have_text("0102")
        visit.open("index.html#area=9999,-9999:P")
        expect(page.locator("#tiles .layer-hex-numbers").get_by_text("2835")).to_be_in_viewport()


def test_64_sectors_open_with_no_more_files_than_one(chromium, tmp_path):  # noqa: F811
    def part(x, y):
        worlds = [system(f"{x},{y}:0101", name=f"Seat {x}{y}")]
        return sector(worlds, (x, y), "A", slug=f"s{x}{y}", name=f"Sector {x}{y}")

    write_site(tmp_path, [part(x, y) for y in range(8) for x in range(8)])
    with visiting(chromium, tmp_path) as visit:
        page = visit.open()
        assert [path for path in visit.loaded(".js") if "/scripts/" not in path] == ["atlas.site/region.js"]
        visit.open("index.html#world=5,6:0101")
        expect(page.locator("#tiles .layer-names")).to_contain_text("Seat 56")
        assert [path for path in visit.loaded(".js") if path.startswith("s")] == [
            f"s56/atlas/{name}.js" for name in ("map-data", "A", "tiles")
        ]


def test_a_missing_file_is_reported(chromium, tmp_path):  # noqa: F811
    write_site(tmp_path, [sector([system("0101")], letters="A")])
    (tmp_path / "veil/atlas/A.js").unlink()
    with visiting(chromium, tmp_path) as visit:
        visit.page.goto(f"{visit.root}index.html#world=0,0:0101")
        expect(visit.page.get_by_role("alert")).to_contain_text("veil/atlas/A.js could not be loaded")
        visit.settled()
        visit.errors.clear()


def test_it_is_served_from_a_sub_path(chromium, site):  # noqa: F811
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site.parent)
    ) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        root = f"http://127.0.0.1:{server.server_port}/{site.name}/"
        try:
            with visiting(chromium, root, permissions=["clipboard-read", "clipboard-write"]) as visit:
                page = visit.open("#world=0,0:0304&port=A")
                page.get_by_role("button", name="Copy link").click()
                expect(page.get_by_role("button", name="Link copied")).to_be_visible()
                assert page.evaluate("navigator.clipboard.readText()") == f"{root}#world=0,0:0304"
        finally:
            server.shutdown()


@pytest.mark.parametrize("name", theme_names())
def test_the_pages_wear_the_maps_theme(name):
    css = built([sector(letters="A")], theme=name)["atlas.site/styles/theme.css"].decode()
    assert f"--paper: {load_theme(name).paper};" in css
    assert f"color-scheme: {'dark' if name == 'poster' else 'light'};" in css
