"""The import macro runs in Chromium, on a mock of Foundry, and is given real folders to choose."""

import json
import re
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from exporters.formats import files_of
from exporters.options import Options
from tests.browser import chromium  # noqa: F401
from tests.builders import sector, system
from tests.referee import contents, run, write

pytestmark = pytest.mark.slow

MARKS = "[[/r 2d6]] @UUID[Actor.x]{y} <b>&amp;</b> https://example.org"
WORLDS = (
    system("0101", name="Alder"),
    system("0102", name="Birch", secret="Cabal"),
    system("0202", name=MARKS),
)


@cache
def built(worlds=(0, 1, 2), edition="referee", first="Alder"):
    systems = [replace(WORLDS[0], name=first, note=MARKS), *WORLDS[1:]]
    chart = sector([systems[each] for each in worlds], letters="A")
    return dict(files_of("vtt", chart, Options(edition=edition)))


@pytest.fixture
def page(chromium):  # noqa: F811
    with chromium.new_page() as page:
        page.add_script_tag(path=Path(__file__).with_name("mock_foundry.js"))
        yield page


@pytest.fixture
def imported(page, tmp_path_factory):
    """A function that runs the macro on some files, and returns all that Foundry then holds."""

    def run_macro(files, version=13):
        folder = tmp_path_factory.mktemp("vtt")
        for path, data in files.items():
            (folder / Path(path).name).write_bytes(data)
        command = json.loads(built()["vtt/import-macro.json"])["command"]
        with page.expect_file_chooser() as chooser:
            page.evaluate(
                """([command, version]) => {
                    game.release.generation = version;
                    window.running = (async () => {}).constructor(`{${command}\\n}`)();
                }""",
                [command, version],
            )
        chooser.value.set_files(folder)
        return json.loads(page.evaluate("running.then(() => JSON.stringify(game))"))

    return run_macro


def opened_by_pins(game, scene):
    pages = {(entry["id"], page["id"]): page["name"] for entry in game["journal"] for page in entry["pages"]}
    return [pages.get((note.get("entryId"), note.get("pageId"))) for note in scene["notes"]]


@pytest.mark.parametrize("version", [13, 14])
def test_each_pin_opens_its_page_and_the_map_is_where_that_version_looks(imported, version):
    game = imported(built(), version)
    (scene,) = game["scenes"]
    assert opened_by_pins(game, scene) == ["0101 Alder", "0102 Birch", f"0202 {MARKS}"]
    assert ("levels" in scene, "background" in scene) == (version == 14, version == 13)
    holder = scene["levels"][0] if version == 14 else scene
    assert game["uploads"] == {holder["background"]["src"]: len(built()["vtt/A.png"])}
    assert game["messages"] == ["Subsectors imported: 1."]


def test_importing_again_follows_the_campaign_and_keeps_the_referees_own_work(imported, page):
    imported(built((0, 1)))
    page.evaluate(
        """() => {
            const [scene] = game.scenes.values(), [entry] = game.journal.values();
            scene.tokens.push("ship");
            scene.notes.add({ text: "Mine" });
            entry.pages.find(() => true).ownership = { default: 2 };
            entry.pages.add({ name: "Mine" });
        }"""
    )
    game = imported(built((0, 2), first="Aspen"))
    ((scene,), (entry,)) = game["scenes"], game["journal"]
    assert opened_by_pins(game, scene) == ["0101 Aspen", None, f"0202 {MARKS}"]
    assert [each["text"] for each in scene["notes"]] == ["Aspen", "Mine", MARKS]
    assert [each["name"] for each in entry["pages"]] == ["0101 Aspen", "Mine", f"0202 {MARKS}"]
    assert scene["tokens"] == ["ship"] and entry["pages"][0]["ownership"] == {"default": 2}


def test_the_editions_stay_apart_and_players_may_open_only_theirs(imported):
    imported(built((0,), "player"))
    game = imported(built())
    folders = {each["id"]: each["name"] for each in game["folders"]}
    for kind in "scenes", "journal":
        assert [(folders[each["folder"]], each["ownership"]) for each in game[kind]] == [
            ("Sectorsmith: players", {"default": 2}),
            ("Sectorsmith: referee only", {"default": 0}),
        ]
    assert len(game["uploads"]) == 2 and opened_by_pins(game, game["scenes"][0]) == ["0101 Alder"]


@pytest.mark.parametrize(
    ("missing", "words"), [("A.png", "A.png is missing"), ("A-journal.json", "no journals")]
)
def test_a_folder_that_lacks_a_file_imports_nothing_and_says_why(imported, missing, words):
    game = imported({path: data for path, data in built().items() if path != f"vtt/{missing}"})
    assert words in game["messages"][0] and not (game["scenes"] or game["journal"] or game["uploads"])


def test_users_text_stays_text_and_only_our_links_are_live(page):
    entry = json.loads(built()["vtt/A-journal.json"])
    page.set_content(entry["pages"][0]["text"]["content"])
    assert page.locator("b").count() == 0 and page.text_content("body").count(MARKS) == 2
    nodes = page.evaluate(
        """() => [...document.querySelectorAll("body *")]
            .flatMap((each) => [...each.childNodes].filter((node) => node.data).map((node) => node.data))"""
    )
    assert [node for node in nodes if re.search(r"\[\[|@\w+\[|https?://", node)] == [
        f"@UUID[JournalEntry.{entry['_id']}.JournalEntryPage.{entry['pages'][1]['_id']}]{{Birch}}"
    ]


def test_a_referees_secret_is_in_a_secret_block(page):
    page.set_content(json.loads(built()["vtt/A-journal.json"])["pages"][1]["text"]["content"])
    assert "Cabal" in page.text_content("section.secret") and page.text_content("body").count("Cabal") == 1


def test_the_players_files_do_not_change_with_secrets(here):
    public = 'seed = 7\n[[world]]\nhex = "0304"\nuwp = "A867949-C"\nname = "Tessaly"\n'
    write("public.toml", public)
    write("secret.toml", public + 'secret = "Cabal"\nhook = "Cabal"\n')
    for name in "public", "secret":
        run(f"generate {name}.toml --subsector A --format vtt --edition player --out {name}")
    files = contents(here / "secret/sector_0_0/vtt")
    assert files == contents(here / "public/sector_0_0/vtt")
    journal = (here / "secret/sector_0_0/vtt/A-journal.json").read_text("utf-8")
    assert "0304 Tessaly" in journal and "Referee" not in journal
