"""Notes are read back with a CommonMark parser and a YAML parser."""

import posixpath
import re
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
import yaml
from msgspec.structs import replace

from exporters.formats import files_of
from exporters.options import Options
from exporters.vault.markdown import plain
from pipeline.charting import Cartographer
from pipeline.model.chart import Polity
from sectorsmith import export
from sectorsmith.campaign_options import CampaignOptions
from sectorsmith.opening import open_campaign
from tests.book.charts import HOSTILE, crowded_sector, hostile_sector
from tests.builders import sector, system
from tests.formats.building import region
from tests.formats.reading import MARKDOWN, OBSIDIAN_MARK


class Note:
    def __init__(self, data):
        _, front, self.body = data.decode().split("---\n", 2)
        self.properties = yaml.safe_load(front)
        lines = [block.children for block in MARKDOWN.parse(self.body) if block.children]
        self.tokens = [token for line in lines for token in line]
        self.lines = ["".join(each.content for each in line if each.type == "text") for line in lines]
        targets = [token.attrs.get("href") or token.attrs.get("src") for token in self.tokens]
        self.links = [unquote(each) for each in targets if each and not each.startswith("obsidian:")]
        self.own = [
            parse_qs(urlsplit(each).query) for each in targets if each and each.startswith("obsidian:")
        ]


def vault(*sectors, **options):
    pairs = list(files_of("markdown", region(*sectors), Options(**options)))
    assert len({path.casefold() for path, _ in pairs}) == len(pairs)
    return {path: Note(data) if path.endswith(".md") else None for path, data in pairs}


def notes(files, tag):
    return {path: note for path, note in files.items() if note and note.properties["tags"] == [tag]}


def targets(path, note):
    return [posixpath.normpath(posixpath.join(posixpath.dirname(path), link)) for link in note.links]


@pytest.fixture(scope="module")
def sectors():
    cartographer = Cartographer(open_campaign(CampaignOptions(seed="7")))
    return cartographer.sector((0, 0), "H"), cartographer.sector((1, 0), "E")


@pytest.fixture(scope="module")
def vaults(sectors):
    clashing = [Polity("Lc", "League"), Polity("LC", "league"), Polity("Lc", "League?"), Polity("..", "CON")]
    twins = (
        sector(
            [system("0101", name="Twin"), system("0102", name="TWIN")], letters="A", polities=tuple(clashing)
        ),
        sector([system("1,0:0101", name="Twin")], (1, 0), "A", slug="veil-2"),
    )
    return {
        "rolled": vault(*sectors),
        "hostile": vault(hostile_sector()),
        "crowded": vault(crowded_sector()),
        "twins": vault(*twins),
        "empty": vault(sector(letters="A")),
    }


@pytest.fixture(params=["rolled", "hostile", "crowded", "twins", "empty"])
def files(request, vaults):
    return vaults[request.param]


@pytest.mark.slow
def test_no_link_is_broken_and_every_file_is_reached_from_home(files):
    reached, waiting = set(), ["vault/Home.md"]
    while waiting:
        if (path := waiting.pop()) not in reached:
            reached.add(path)
            waiting += targets(path, files[path]) if files[path] else []
    assert reached == set(files)


def test_file_names_suit_every_disk_and_obsidian(files):
    for part in {part for path in files for part in path.split("/")}:
        assert not re.search(r'[<>:"\\|?*#^\[\]]|^[. ]|[. ]$', part) and len(part.encode()) < 140
        assert not re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", part.split(".")[0].strip().lower())


def test_each_note_opens_an_own_note_in_a_folder_that_is_never_written(files):
    assert not [path for path in files if path.lower().startswith("vault/notes")]
    for path, note in files.items():
        if note and "Key to" not in path:
            (own,) = note.own
            assert re.fullmatch(r"Notes/[\w ,-]+", own["file"][0]) and set(own) == {"file", "append"}


def test_there_is_a_note_for_everything(sectors, vaults):
    files = vaults["rolled"]
    worlds = {note.properties["address"]: note for note in notes(files, "world").values()}
    assert sorted(worlds) == sorted(each.address for chart in sectors for each in chart.systems)
    assert len({note.own[0]["file"][0] for note in worlds.values()}) == len(worlds)
    assert (len(notes(files, "sector")), len(notes(files, "subsector"))) == (2, 2)
    polities = [
        (note.properties["code"], note.properties["name"]) for note in notes(files, "polity").values()
    ]
    assert sorted(polities) == sorted(
        {(each.code, each.name) for chart in sectors for each in chart.polities}
    )
    assert len(notes(vaults["twins"], "polity")) == 4


def test_worlds_link_to_their_partners_in_the_next_sector(vaults):
    across = [
        target
        for path, note in notes(vaults["rolled"], "world").items()
        for target in targets(path, note)
        if "sector_0_0" in path and target.startswith("vault/Worlds/sector_1_0/")
    ]
    assert across


def test_properties_keep_their_types_and_leave_out_the_unknown(vaults):
    files = vault(sector([system("0110", name="No", uwp="A867949-C", bases=("naval",))], letters="A"))
    found = files["vault/Worlds/veil/No 0110.md"].properties
    wanted = {"name": "No", "hex": "0110", "port": "A", "tech": 12, "people": 5 * 10**9, "bases": ["naval"]}
    assert {key: found[key] for key in wanted} == wanted
    unknown = vaults["crowded"]["vault/Worlds/veil/1701.md"].properties
    assert set(unknown) == {"tags", "hex", "address", "sector", "subsector", "stars"}


def test_hostile_text_stays_text(vaults):
    files = vaults["hostile"]
    worlds = sorted(notes(files, "world").values(), key=lambda note: note.properties["hex"])
    (subsector,) = notes(files, "subsector").values()
    for text, note in zip(HOSTILE, worlds, strict=True):
        assert note.lines[0] == text and f"- {text}" in note.lines and text in subsector.lines
        assert note.properties["name"].replace("\u2060", "") == text
    for note in filter(None, files.values()):
        assert not OBSIDIAN_MARK.search(note.body)
        assert not re.search(r"\[\[|\]\(", str(note.properties))
        assert not {"html_inline", "em_open", "s_open"} & {token.type for token in note.tokens}


@pytest.mark.parametrize(
    "text",
    ["---", "===", "+ a", "-", "12) a", "1. a", "7.", "a &amp; b", "> a", "    a", "~~~", "![a](b)", "a\\"],
)
def test_no_line_of_a_note_becomes_a_block(text):
    opening, inline, _ = MARKDOWN.parse(plain(text))
    assert opening.type == "paragraph_open"
    assert [(token.type, token.content) for token in inline.children] == [("text", text.strip())]


def test_secrets_are_folded_away_and_only_the_referees_home_note_warns(vaults):
    world = vaults["hostile"]["vault/Worlds/veil/Łódź 0206.md"]
    assert "> [!danger]- Referee's secret\n> Łódź" in world.body
    assert "Referee's edition" in vaults["empty"]["vault/Home.md"].body
    assert "Referee" not in vault(sector(letters="A"), edition="player")["vault/Home.md"].body


def test_an_own_note_survives_its_world_being_renamed_and_rerolled(tmp_path):
    before = sector([system("0304", name="Tessaly")], letters="A")
    export(before, tmp_path, ["markdown"])
    old = tmp_path / "vault/Worlds/veil/Tessaly 0304.md"
    (own,) = Note(old.read_bytes()).own
    mine = tmp_path / "vault" / f"{own['file'][0]}.md"
    mine.parent.mkdir()
    mine.write_text("Mine.")
    after = replace(before, name="Shroud", systems=(system("0304", name="Marl", uwp="X000000-0"),))
    export(after, tmp_path, ["markdown"], force=True)
    assert Note(old.with_name("Marl 0304.md").read_bytes()).own == [own]
    assert mine.read_text() == "Mine." and not old.exists()
