"""Changes, without a browser. In seed 7, 1616 is the capital of the rolled polity Sf."""

import tomllib

import pytest

from pipeline import hexes
from pipeline.campaign.entries import WORLD_KEYS
from pipeline.errors import InputError
from sectorsmith.editor.changes import ChartSector, DrawRoute, Occupy, ReplaceEntry, SetKeys
from sectorsmith.editor.files import CampaignDraft, Conflict, FieldError
from sectorsmith.editor.forms import form, polities_near
from sectorsmith.editor.painting import PaintContested, PaintKnown, PaintTerritory
from sectorsmith.editor.rerolls import RerollQuery, candidates
from sectorsmith.editor.session import Session
from sectorsmith.editor.subjects import FormSubject

HOME = FormSubject("world", "1616")
LOT = {"good": "Textiles", "tons": 5}
at = hexes.parse_position


@pytest.fixture
def start(tmp_path):
    def started(text="", log=None):
        if log is not None:
            (tmp_path / "log.toml").write_text(log)
            text = f'include = ["log*.toml"]\n{text}'
        (file := tmp_path / "campaign.toml").write_text(f"seed = 7\n{text}")
        return Session(file)

    return started


def make(session, kind, *values, tab="a", **named):
    session.change(kind(*values, title="It", **named), tab)
    return session.charts.cartographer("referee")


def holders(cartographer, label):
    return [each.code for each in cartographer.polities.over([at(label)]) if each.hexes]


def brush(session, code, sector=(0, 0)):
    found = polities_near(session.charts.cartographer("referee"), sector)
    return next(each["subject"] for each in found if each["code"] == code)


def test_a_change_wins_over_an_included_file_and_adds_no_entry(start):
    session = start(
        '[[world]]\nhex = "1616"\nport = "E"\n', '[[world]]\nhex = "0,0:1616"\nuwp = "C111111-1"\n'
    )
    assert make(session, SetKeys, HOME, {"port": "A"}).system(at("1616")).uwp == "A111111-1"
    assert make(session, SetKeys, HOME, {"uwp": "B222222-2"}).system(at("1616")).uwp == "B222222-2"
    assert len(CampaignDraft(session.contents).entries("world")) == 2
    make(session, SetKeys, HOME, {"uwp": None, "port": None})
    assert not session.campaign.worlds


@pytest.mark.slow
def test_each_fact_of_a_world_and_a_place_has_a_field_that_takes_what_it_shows(start):
    session = start()
    cartographer = session.charts.cartographer("referee")
    for subject in (
        brush(session, "Sf"),
        FormSubject("place", "1616/b"),
        FormSubject("place", f"1616/{cartographer.place(at('1616'))[1].id}"),
        HOME,
    ):
        made = form(CampaignDraft(session.contents), cartographer, subject)
        for key in (each["key"] for each in made["fields"]):
            session.trial(SetKeys(subject, {key: made["shown"].get(key)}, title="It"))
    assert {each["key"] for each in made["fields"]} >= set(WORLD_KEYS)
    assert made["shown"]["uwp"] == cartographer.system(at("1616")).uwp


def test_a_bad_value_names_its_field_and_nothing_is_written(start):
    session = start()
    with pytest.raises(FieldError, match=r'^"Q9" is not a star') as caught:
        make(session, SetKeys, HOME, {"name": "Fine", "stars": ["Q9"]})
    assert (caught.value.path, session.path.read_text()) == (["stars"], "seed = 7\n")


def test_a_read_only_file_is_left_alone_and_a_link_stays_a_link(start, tmp_path):
    file = start().path
    (link := tmp_path / "link.toml").symlink_to(file)
    session = Session(link)
    file.chmod(0o444)
    with pytest.raises(InputError, match=r"link\.toml is read-only"):
        make(session, SetKeys, HOME, {"name": "No"})
    file.chmod(0o640)
    make(session, SetKeys, HOME, {"name": "Yes"})
    assert link.is_symlink() and "Yes" in file.read_text() and file.stat().st_mode & 0o777 == 0o640


def test_a_second_tabs_change_is_neither_overwritten_nor_undone(start):
    session = start()
    make(session, ReplaceEntry, "label", None, {"hex": "0101", "text": "Mine"})
    make(session, SetKeys, HOME, {"name": "Mine"})
    make(session, SetKeys, HOME, {"note": "Theirs"}, tab="b")
    with pytest.raises(Conflict, match="Theirs"):
        make(session, SetKeys, HOME, {"note": "Mine"}, {"note": None})
    with pytest.raises(InputError, match="cannot be undone"):
        session.step("a", is_forward=False)  # the note would lose its entry
    session.step("a", is_forward=False)
    assert tomllib.loads(session.path.read_text()) == {
        "seed": 7, "world": [{"hex": "1616", "name": "Mine", "note": "Theirs"}]
    }  # fmt: skip


@pytest.mark.parametrize(
    ("log", "line"),
    [('\n[[world]]\nhex = "0101"\n\n[[world]]\nhex = "0102"\nsize = 99\n', 7), ("\n\nx = ", 3)],
)
def test_a_fault_in_a_new_included_file_has_its_line_and_stops_edits(start, tmp_path, log, line):
    session = start(log="")
    (tmp_path / "log2.toml").write_text(log)
    with pytest.raises(InputError, match=r"until log2\.toml is mended"):
        make(session, SetKeys, HOME, {"name": "No"})
    assert (session.fault.file, session.fault.line) == ("log2.toml", line)


def test_the_last_stroke_or_allegiance_holds_a_hex(start):
    session = start(
        '[[world]]\nhex = "1518"\nallegiance = "Na"\n', '[[polity]]\ncode = "P1"\nworlds = ["0101", "1518"]\n'
    )
    rolled = brush(session, "Sf")
    after = make(session, PaintTerritory, polity=rolled, hexes=["1518", "1,0:3020"])
    assert holders(after, "1518") == ["Sf"]
    assert [each.id for each in after.polities.over([at("1,0:3020")]) if each.hexes] == [rolled.id]
    assert holders(make(session, SetKeys, FormSubject("world", "1518"), {"allegiance": "P1"}), "1518") == [
        "P1"
    ]


def test_erasing_frees_rolled_worlds_and_empty_hexes_and_painting_gives_them_back(start):
    session = start()
    before, rolled = session.charts.cartographer("referee"), brush(session, "Sf")
    held = next(each.hexes for each in before.polities.over(hexes.within(at("1616"), 2)) if each.code == "Sf")
    labels = [hexes.label(each) for each in held if each != at("1616")]
    assert {before.space.occupied[at(each)] for each in labels} == {True, False}
    after = make(session, PaintTerritory, hexes=labels, erase=True)
    assert not any(holders(after, each) for each in labels)
    after = make(session, PaintTerritory, polity=rolled, hexes=labels)
    assert all(holders(after, each) == ["Sf"] for each in labels)
    assert [each.code for each in session.campaign.polities] == ["Sf"] and not session.campaign.worlds


def test_a_far_polity_is_renamed_contested_and_a_near_one_hidden(start):
    session = start()
    far = polities_near(session.charts.cartographer("referee"), (5, 5))[0]["subject"]
    make(session, SetKeys, far, {"name": "Far"})
    polity = make(session, PaintContested, polity=far, hexes=["5,5:0101"]).polities.by_id[far.id]
    assert (polity.name, polity.contested) == ("Far", (at("5,5:0101"),))
    near = brush(session, "Sf")
    make(session, PaintTerritory, polity=near, hexes=["1416"])
    assert make(session, SetKeys, near, {"hidden": True}).polities.by_id[near.id].hidden


def test_erasing_all_that_is_known_leaves_the_players_knowing_nothing(start):
    session = start('[[known]]\nnear = "1616"\nfields = ["name"]\n')
    make(session, PaintKnown, hexes=["1616"], erase=True)
    assert session.charts.cartographer("player").name(at("1616")) is None


def test_a_rolled_route_is_taken_away_and_a_removed_system_takes_its_places(start):
    session = start('[[place]]\nat = "1616"\nnote = "Here"\n')
    route = session.charts.cartographer("referee").chart([at("1616")], ["routes"]).routes[0]
    after = make(session, DrawRoute, hexes.address(route.end), hexes.address(route.start), remove=True)
    assert (route.start, route.end) not in [
        (each.start, each.end) for each in after.chart([at("1616")], ["routes"]).routes
    ]
    assert make(session, Occupy, "1616", False).system(at("1616")) is None
    assert make(session, Occupy, "1616", True).system(at("1616")) and not session.campaign.worlds


def test_charting_a_sector_keeps_the_one_that_was_charted_by_default(start):
    session = start()
    make(session, ChartSector, "-1,2")
    assert set(session.campaign.charted) == {(0, 0), (-1, 2)}


@pytest.mark.parametrize(
    ("keys", "path", "message"),
    [
        ({"lot": [LOT, LOT | {"good": "Moonbeams"}]}, ["lot", 1, "good"], '"Moonbeams" is not'),
        ({"lot": [LOT | {"tons": -1}]}, ["lot", 0, "tons"], "-1 is not allowed."),
        ({"patron": [{"name": "Odile Marr"}]}, ["patron", 0, "job"], "This is needed."),
        ({"ship": [{"name": "Wren", "kind": "Scout", "to": "far"}]}, ["ship", 0, "to"], '"far" is not a hex'),
        ({"until": 0}, ["until"], "Week 0 comes before"),
    ],
)
def test_a_bad_value_inside_a_list_is_placed_at_its_own_field(start, keys, path, message):
    with pytest.raises(FieldError) as caught:
        make(start(), ReplaceEntry, "visit", None, {"hex": "1616", "week": 1} | keys)
    assert caught.value.path == path and str(caught.value).startswith(message)


@pytest.mark.slow
def test_a_form_shows_the_changes_to_a_map_from_every_entry(start):
    entry = '[[place]]\nat = "1616"\nsettlement = [{{name = "{}", rename = "{}"}}]\n'
    session = start(entry.format("capital", "First"), entry.format("First", "Second"))
    cartographer = session.charts.cartographer("referee")
    subject = FormSubject("place", f"1616/{cartographer.place(at('1616'))[1].id}")
    written = form(CampaignDraft(session.contents), cartographer, subject)["written"]["settlement"]
    assert [each["rename"] for each in written] == ["First", "Second"]
    make(session, SetKeys, subject, {"settlement": [*written, {"name": "Second", "rename": "Third"}]})
    edits = [each.rename for entry in session.campaign.places[at("1616")] for each in entry.edit.settlement]
    assert edits == ["First", "Second", "Third"]


@pytest.mark.slow
def test_rerolling_one_part_keeps_an_earlier_entrys_reroll_of_the_rest(start):
    session = start('[[world]]\nhex = "1616"\nreroll = 2\n', '[[world]]\nhex = "1616"\nreroll = {name = 1}\n')
    uwp = session.charts.cartographer("referee").system(at("1616")).uwp
    cards = candidates(session, RerollQuery(HOME, "name"))
    assert {each["shown"]["uwp"] for each in cards} == {uwp}
    assert [each["count"] for each in cards if each["isPresent"]] == [1]
