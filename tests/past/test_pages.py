"""History on the maps, in dossiers, and on the pages of the atlas, the vault and the book."""

import posixpath
import re
import subprocess
from urllib.parse import unquote

import pytest
from msgspec.structs import replace

from exporters.dossier.parts import Words
from exporters.dossier.sections import dossier
from exporters.maps.themes import load_theme, theme_names
from exporters.past.entries import linked
from exporters.past.relations import Relations
from exporters.polities import PolityKey
from exporters.site.history_data import past_map_data
from pipeline import hexes
from pipeline.model.chart import Polity
from pipeline.model.history import History, PolityHistory
from pipeline.model.past_borders import PastBorders
from tests import builders
from tests.formats.building import built
from tests.past.story import FORMATS, HOSTILE
from tests.referee import cartographer, contents, refused, run, write
from tests.site.links import broken_links

HARBOUR = hexes.parse_position("0314")


def test_a_name_is_linked_only_as_whole_words_and_the_longest_first():
    history = History(names=(((1, 1), "Ash"),), polities=(PolityHistory(code="Al", name="The Ash League"),))
    assert linked(history, "Ashes fall on the Ash League at Ash.", [(1, 1)], ["Al"]) == (
        Words("Ashes fall on the "),
        Words("Ash League", polity=PolityKey("The Ash League", "Al")),
        Words(" at "),
        Words("Ash", (1, 1)),
        Words("."),
    )


@pytest.mark.parametrize("theme", theme_names())
def test_only_maps_with_a_contested_hex_have_stripes_and_their_legend(theme):
    claimant = Polity("Lc", "League", hexes=((0, 0),), contested=((1, 1),))
    sector = builders.sector([builders.system("0202")], letters="AB", polities=(claimant,))
    maps = built([sector], ("svg",), theme=theme)
    striped = {path for path, svg in maps.items() if b"Contested hex" in svg}
    assert striped == {"overview.svg", "veil/veil.svg", "veil/subsectors/A.svg"}
    assert b'id="contested"' in maps["veil/subsectors/A.svg"]
    assert b'id="contested"' not in maps["veil/subsectors/B.svg"]


def test_a_dossier_has_the_worlds_past(sectors):
    sector = sectors[1]
    history = sector.history
    for system in sector.systems:
        items = [item for section in dossier(system, sector).sections for item in section.items]
        labels, world = {item.label: item for item in items}, history.by_position[system.place]
        assert ("Settled" in labels) == (world.settled is not None)
        assert ("Capital of" in labels) == (system.place in sector.capitals)
        assert ("Claimed by" in labels) == (system.place in sector.contested)
        assert ("Reason for zone" in labels) == (system.zone in ("amber", "red"))
        assert not world.mother or labels["Mother world"].position == world.mother
        public = {event.text for event in history.events_of_world(system.place) if not event.hidden}
        assert all(any(item.text.startswith(text) for item in items) for text in public)
    marked = [each for each in dossier(sector.by_place[HARBOUR], sector).sections if "Whisper" in str(each)]
    assert [(each.key, each.referee_only) for each in marked] == [("truth", True)]


def test_the_slider_has_the_borders_of_any_year(sectors):
    sector = sectors[1]
    turns = past_map_data(sector, sector.history, load_theme("poster"))["hexes"]
    seen = set()
    for years_ago in (0, 1, *range(7, 1400, 53)):
        played = {
            (x, y): [None, *(code for year, code in own if year >= years_ago)][-1] for x, y, own in turns
        }
        held = {position: code for position, code in played.items() if code}
        assert held == PastBorders(sector).holders(sector.places, years_ago)
        seen |= set(held.values())
    assert any(sector.history.by_code[code].fell for code in seen)


def test_the_diagram_has_each_stance_once(sectors):
    told = {
        (frozenset((polity.code, relation.code)), relation.stance)
        for sector in sectors
        for polity in sector.history.polities
        if polity.code in {each.code for each in sector.polities}
        for relation in polity.relations
    }
    ties = Relations(sectors).ties()
    assert len(ties) == len(told) > 3
    assert {(frozenset((tie.one.code, tie.other.code)), tie.stance) for tie in ties} == told


@pytest.mark.slow
def test_no_link_of_the_atlas_is_broken(files):
    assert broken_links(files)[0] == []
    pages = [data for path, data in files.items() if "/polities/" in path]
    assert any(b"Fallen state" in page for page in pages)
    assert any(b"Fleet" in page and b"Timeline" in page for page in pages)


@pytest.mark.slow
def test_no_link_of_the_vault_is_broken(files):
    notes = {path: data.decode() for path, data in files.items() if path.endswith(".md")}
    blocks = 0
    for path, note in notes.items():
        for link in re.findall(r"(?<!\\)\]\((?!obsidian:)([^)]*)\)", note):
            file, _, block = link.partition("#")
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(file)))
            assert target in files, (path, link)
            assert not block or f" {block}\n" in notes[target]
            blocks += bool(block)
    assert blocks > 100
    assert "&lt;img src=x onerror=alert(1)&gt; \\#strike\\[x\\]" in notes["vault/History/sector_0_0.md"]


@pytest.mark.slow
def test_a_sectors_folder_does_not_depend_on_its_neighbours(files, sectors):
    alone = {
        path: data for path, data in built(sectors[1:], FORMATS).items() if path.startswith("sector_0_0/")
    }
    assert "sector_0_0/atlas/timeline.html" in alone
    assert alone.items() <= files.items()


@pytest.mark.slow
def test_the_players_have_no_secret(files, sectors, charted):
    history = sectors[1].history
    secrets = {each.secret for each in (*history.events, *history.polities) if each.secret} | {"Whispertwo."}
    secrets = {each.encode() for each in secrets if "'" not in each}  # which pages escape
    shown = [data for path, data in files.items() if not path.endswith(".json")]
    assert all(any(secret in data for data in shown) for secret in secrets)
    players = b"".join(built(charted("player"), FORMATS, edition="player").values())
    assert [secret for secret in secrets if secret in players] == []


@pytest.mark.slow
def test_plain_html_gains_nothing(sectors):
    plain = built([replace(sectors[1], history=None)])
    assert [path for path in plain if re.search("past|events|timeline|relations", path)] == []
    assert b"slider" not in plain["index.html"]


@pytest.mark.slow
def test_the_book_has_the_timelines_and_keeps_text_as_text(sectors):
    pdf = built(sectors, ("history", "pdf"))["atlas.pdf"]
    text = subprocess.run(["pdftotext", "-raw", "-", "-"], input=pdf, capture_output=True, check=True).stdout
    words = " ".join(text.decode().split())
    assert all(each in words for each in (HOSTILE, "Powers and their past", "At war", "Mother world"))


@pytest.mark.slow
def test_a_large_sectors_worlds_have_their_pasts_in_booklets(here):
    write("c.toml", 'seed = 7\nspace.density = "rift"\n[[sector]]\nsubsectors = "ABEFG"')
    run("generate c.toml --format history,pdf --out out")
    book, *booklets = (
        subprocess.run(["pdftotext", "-raw", f"out/{path}", "-"], capture_output=True, check=True).stdout
        for path in ("atlas.pdf", "sector_0_0/history/ABEF.pdf", "sector_0_0/history/G.pdf")
    )
    assert b"Mother world" not in book and all(b"Mother world" in each for each in booklets)


@pytest.mark.slow
def test_a_map_of_the_past_says_so_and_has_nothing_of_today(here):
    run("generate --seed 12 --subsector E --years-ago 500 --format svg,html,markdown,history --out then")
    made = contents("then")
    for path in ("overview.svg", "sector_0_0/subsectors/E.svg", "index.html", "vault/Home.md"):
        assert b", 500 years ago" in made[path].lower()
    assert not [path for path, data in made.items() if b"Contested hex" in data or b"Factions" in data]
    assert "tells of today" in refused("generate --seed 12 --years-ago 500 --format history --out none")


@pytest.mark.slow
def test_the_timeline_of_a_large_region_promises_no_events():
    sectors = [builders.sector([], (x, 0), "A", slug=f"s{x}", history=History()) for x in range(10)]
    page = built(sectors, ("html", "history"))["atlas.site/timeline.html"]
    assert b"Each sector has every event" in page and b"These are the turning points" not in page


def test_the_slider_has_an_abandoned_colony_in_its_own_years():
    sector = cartographer("", "7").sector((0, 0), "A", ["details", "history"])
    events = sector.history.events_of_world(hexes.parse_position("0603"))
    came, left = (
        next(e.years_ago for e in events if e.kind == kind) for kind in ("migration", "abandonment")
    )
    colony = past_map_data(sector, sector.history, load_theme("poster"))["worlds"]["0603"]
    assert came > left and (colony["from"], colony["to"]) == (came, left)
