"""What every row of the table of formats must do. A new kind of file needs a reader in reading.py."""

import re
from functools import cache

import pytest
from msgspec.structs import replace

from exporters.formats import FORMATS, files_of, listing_of
from exporters.options import Options
from pipeline import hexes
from pipeline.facts.needs import without_details
from pipeline.model.chart import Label, Polity, Route, TradePair
from pipeline.model.history import Event, History, WorldHistory
from pipeline.text import slug
from pipeline.visits.market import with_standard_markets
from sectorsmith import read_sector
from tests.bodies.made_up import sol
from tests.builders import sector, system, with_places
from tests.formats.building import built, region
from tests.formats.reading import text_in

HOSTILE = "</script>", '#import "x"', "=1+1", "[[a|b]]", "../x", "Łódź!"
TAME = "Quoin!"  # the mark tells a name from a slug or an abbreviation made of it
UNSAFE_NAME = re.compile(r'^$|^ |[. ]$|[<>:"\\|?*#^\[\]]|^(con|prn|aux|nul|(com|lpt)\d) *(\.|$)', re.I)
IMPORTED = (
    "Hex\tName\tUWP\tBases\tRemarks\tZone\tPBG\tAllegiance\tStars\n"
    "0101\tRegent\tA788899-C\tNS\tRi Cp\t\t703\tImDd\tF7 V BD\n"
    "0102\t\t???????-?\t\t\t\t???\t\t\n"
    "0103\tHalf Seen\tC5?X???-?\tQ\t(Odd)\tA\t???\tNaHu\tM2 D\n"
)


@pytest.fixture(params=FORMATS)
def name(request):
    return request.param


def build(name, chart):
    return built([chart], (name,), chart.name, dpi=30)


def checked_text(name, chart):
    """Of each file, once its path and its form have been checked."""
    files = build(name, chart)
    for part in {part for path in files for part in path.split("/")}:
        assert not UNSAFE_NAME.search(part) and len(part.encode()) < 140
    for folder, whole in ((f"{chart.slug}/", chart), ("", region(chart))):
        assert {folder + path for paths in listing_of(name, whole).values() for path in paths} <= set(files)
    return {path: text_in(path, data) for path, data in files.items()}


@cache
def all_called(text):
    """A chart with this text wherever a user can put any."""
    home = replace(sol(), place=(2, 3), name=text, allegiance="Lc", note=text, secret=text, description=None)
    home = replace(home, bodies=tuple(replace(body, name=text) for body in home.bodies[:4]))
    home = with_places(home, surfaces=True)
    other = system("0305", name=text)
    chart = sector(
        [home, other],
        letters="A",
        name=text,
        slug=slug(text),
        subsectors={"A": text},
        polities=(Polity("Lc", text, home.place, hexes=tuple(sorted(hexes.within((3, 4), 3)))),),
        routes=(Route("trade", home.place, other.place, credits=10**9),),
        trade=(TradePair(home.place, other.place, 1, 18, 10**9, 10**5, 500),),
        labels=(Label((7, 9), text),),
        history=History(
            worlds=(WorldHistory(position=home.place, settled=100),),
            events=(Event(id="e", years_ago=100, kind="settlement", text=text, worlds=(home.place,)),),
            names=((home.place, text),),
        ),
    )
    return with_standard_markets(chart)


@cache
def mentions(name, text):
    """How often each file shows the text, which a map may wrap or set in capitals."""

    def squashed(words):
        return "".join("".join(words).split()).casefold()

    return [squashed(words).count(squashed(text)) for words in checked_text(name, all_called(text)).values()]


@cache
def empty(name):
    return checked_text(name, sector(letters="P"))


def stray_words(words):
    """What Python calls a missing value. The key to the codes has a few such words of its own."""
    return len(re.findall(r"\b(?:None|nan)\b", " ".join(words)))


@pytest.mark.slow
def test_an_empty_sector_has_its_files_unless_they_go_by_worlds(name):
    assert empty(name) or name in ("systems", "surfaces", "twodsix")


@pytest.mark.slow
def test_one_world_far_from_the_origin(name):
    world = system("-9999,9999:0101")
    assert checked_text(name, sector([world], (-9999, 9999), "AB")) or name == "surfaces"


@pytest.mark.slow
def test_unknown_facts_of_an_import_are_not_spelt_out(name, tmp_path):
    (tmp_path / "old.tab").write_text(IMPORTED)
    imported = replace(read_sector(tmp_path / "old.tab"), places=sector(letters="A").places)
    files = checked_text(name, imported)
    assert files or name == "surfaces"  # an import has none
    for path, words in files.items():
        assert stray_words(words) <= stray_words(empty(name).get(path, ())), path


@pytest.mark.slow
def test_the_same_bytes_twice(name):
    first = build(name, all_called(TAME))
    build(name, sector([system("0101")], letters="A"))  # so that nothing of the first is still kept
    assert build(name, all_called(TAME)) == first


@pytest.mark.parametrize("name", [name for name, row in FORMATS.items() if row.region_skips_details])
def test_a_root_that_is_given_no_details_needs_none(name):
    whole = all_called(TAME)
    assert dict(files_of(name, region(without_details(whole)), Options())) == dict(
        files_of(name, region(whole), Options())
    )


@pytest.mark.parametrize("text", HOSTILE)
@pytest.mark.slow
def test_users_text_shows_wherever_a_plain_name_does(name, text):
    assert any(mentions(name, TAME)) or name == "png"  # whose letters are pixels
    assert mentions(name, text) == mentions(name, TAME)
