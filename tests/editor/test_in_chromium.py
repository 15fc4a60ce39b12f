"""Each kind of edit, made with the mouse and the keyboard."""

import json
import re
import subprocess
import sys
import tomllib

import pytest
from playwright.sync_api import expect

from tests.browser import chromium  # noqa: F401
from tests.editor.driving import Editor, serving
from tests.site.sites import out_of_sight

pytestmark = pytest.mark.slow

CAMPAIGN = """\
# Ours. Keep this line.
name = "Trial"
seed = 7

[[sector]]
at = [0, 0]
subsectors = "F"   # only one, for now

[[world]]
hex = "1616"       # home
note = "Old note"

# The end.
"""
VIEW = "view=10.2,14.7,70"


@pytest.fixture
def opened(chromium, tmp_path):  # noqa: F811
    """The file, as Notepad would save it, and a tab."""
    file = tmp_path / "campaign.toml"
    file.write_bytes(CAMPAIGN.replace("\n", "\r\n").encode("utf-8-sig"))
    with serving(file) as (address, _):
        editor = Editor(chromium, address, VIEW)
        yield file, editor
        editor.page.close()
    assert not editor.errors


def read(file):
    return tomllib.loads(file.read_text(encoding="utf-8-sig"))


def edit_worlds(editor):
    editor.open("1616")
    editor.type("name", "<b>Łódź</b> & co")
    editor.type("secret", 'Two\nlines, "quoted"')
    editor.settle()
    expect(editor.page.locator("#tiles")).to_contain_text("<b>Łódź</b>", ignore_case=True)
    editor.pane.get_by_text("Planets, belts and moons").click()
    editor.press("Edit b")
    expect(editor.pane.locator("header")).to_contain_text("1616/b")
    editor.type("name", "Coldharbour")

    editor.open("1518")
    editor.press("Rerolls…")
    editor.chip("Stars", editor.dialog)
    expect(editor.dialog.locator("img")).to_have_count(6)
    editor.chip("Visits", editor.dialog)
    expect(editor.dialog.get_by_text("For sale", exact=True)).to_have_count(6)
    assert len(set(editor.dialog.locator("article dl").all_inner_texts())) == 6
    editor.chip("Everything", editor.dialog)
    expect(editor.dialog.locator("img")).to_have_count(0)
    card = editor.dialog.locator("article").nth(2)
    picked = card.locator("b").inner_text()
    with editor.saving():
        editor.press("Take this one", card)
    with editor.saving():
        editor.field("hidden").get_by_role("checkbox").check()

    editor.open("1414")
    with editor.saving():
        editor.press("Remove")
    editor.open("1416")
    with editor.saving():
        editor.press("Add a system here")
    editor.type("uwp", "C552456-8")
    return picked


def paint_and_draw(editor):
    editor.press("Polities")
    editor.press("New polity…")
    editor.fill_in("Add polity", Name="Lantern Compact")
    expect(editor.field("name").locator("input")).to_have_value("Lantern Compact")
    editor.paint("1215", "1218")
    editor.chip("Erase territory")
    editor.paint("1218")
    editor.chip("Contested")
    editor.paint("1315")

    editor.press("Known")
    editor.chip("Jump-1")
    editor.paint("1516")
    editor.chip("Erase")
    editor.chip("One hex")
    editor.paint("1515")

    editor.press("Routes")
    editor.click("1416")
    with editor.saving():
        editor.click("1616")
    editor.press("Labels")
    editor.click("1112")
    editor.fill_in("Add label", Text="The Gap")


def run_the_evening(editor):
    editor.press("Evening")
    editor.open("1616")
    with editor.saving():
        editor.press("Go on a week")
    expect(editor.pane.locator("header")).to_contain_text("week 2")
    editor.press("Post news…")
    editor.fill_in("Add news", Text="The harbour master is arrested.")
    editor.press("Add to its week…")
    editor.press("Add", editor.dialog.get_by_role("group", name="Patron"))
    editor.fill_in("Add visit", Name="Odile Marr", Job="Carry a trunk.")
    editor.press("Visit")
    expect(editor.dialog).to_contain_text("The harbour master is arrested.")
    expect(editor.dialog).to_contain_text("Patron: Odile Marr")
    editor.press("Close", editor.dialog)
    editor.press("Log a stop…")
    with editor.page.expect_navigation():  # the atlas gains its Voyage page
        editor.fill_in("Add stop", Note="Ran the blockade.")
    editor.settle()


def test_every_kind_of_edit_builds_cleanly_and_is_undone_to_the_same_bytes(opened):
    file, editor = opened
    original = file.read_bytes()
    picked = edit_worlds(editor)
    paint_and_draw(editor)
    run_the_evening(editor)

    edited, written = file.read_bytes(), read(file)
    assert edited.startswith(original[: original.index(b"\r\n\r\n# The end")])
    assert edited.count(b"\n") == edited.count(b"\r\n")
    assert [each["hex"] for each in written["world"]][:4] == ["1616", "1518", "1414", "1416"]
    assert written["polity"][0] == {
        "code": "P1", "name": "Lantern Compact", "worlds": ["1215", "1216", "1217"], "contested": ["1315"]
    }  # fmt: skip
    assert written["place"] == [{"at": "1616/b", "name": "Coldharbour"}]
    assert written["known"] == [{"hexes": ["1415", "1416", "1516", "1517", "1615", "1616"]}]
    assert written["route"] == [{"from": "1416", "to": "1616"}]
    assert written["label"] == [{"hex": "1112", "text": "The Gap"}]
    patron = {"name": "Odile Marr", "job": "Carry a trunk."}
    assert written["visit"] == [{"hex": "1616", "week": 2, "patron": [patron]}]
    assert written["stop"] == [{"week": 2, "hex": "1616", "note": "Ran the blockade."}]

    out = file.parent / "clean"
    command = [sys.executable, "-m", "sectorsmith", "generate", file, "--format", "json", "--out", out]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stderr == ""
    built = (out / "sector_0_0/sector_0_0.json").read_bytes()
    systems = {each["hex"]: each for each in json.loads(built)["systems"]}
    assert systems["1616"]["secret"] == 'Two\nlines, "quoted"'
    assert (systems["1518"]["name"], systems["1518"]["hidden"]) == (picked, True)
    assert systems["1416"]["uwp"] == "C552456-8"
    assert "1414" not in systems

    editor.press("Build…")
    editor.press("Build", editor.dialog)
    expect(editor.dialog.get_by_role("status")).to_contain_text("Built ")
    assert (file.parent / "output/referee/sector_0_0/sector_0_0.json").read_bytes() == built
    editor.press("Close", editor.dialog)

    editor.press("Players’ view")
    expect(editor.page.locator("#tiles")).to_contain_text("Łódź", ignore_case=True)
    expect(editor.page.locator("#tiles")).not_to_contain_text(picked, ignore_case=True)
    editor.press("Referee’s view")
    editor.page.wait_for_url("**/referee/**")

    # From a page without a map, which has less to remake at each step.
    editor.page.goto(f"{editor.address}referee/sector_0_0/atlas/place.html#at=1616/b")
    expect(editor.page.locator("#places")).to_contain_text("Coldharbour")
    walk = """async (call) => {
      const { ask } = await import("../../../editor/scripts/server.js");
      while ((await ask(call))[call]);
    }"""
    editor.page.route("**/api/state", lambda route: route.abort())
    editor.page.evaluate(walk, "undo")
    assert file.read_bytes() == original
    editor.page.evaluate(walk, "redo")
    assert file.read_bytes() == edited


def test_the_page_follows_the_file_and_loses_nobodys_change(opened):
    file, editor = opened
    original = file.read_bytes()
    editor.open("1616")
    editor.type("uwp", "nonsense", status=422)
    expect(editor.field("uwp")).to_contain_text('It must be a UWP such as "A867949-C"')
    assert file.read_bytes() == original
    editor.press("Discard")

    file.write_text(CAMPAIGN.replace('note = "Old note"', 'port = "Q"'))
    expect(editor.page.locator("#fault")).to_contain_text("campaign.toml, line 11")
    expect(editor.page.locator("#tiles svg").first).to_be_visible()

    note = editor.field("note").locator("textarea")
    note.fill("Mine")
    file.write_text(by_hand := CAMPAIGN.replace('note = "Old note"', 'note = "By hand"\nname = "Handmade"'))
    expect(editor.page.locator("#tiles")).to_contain_text("Handmade", ignore_case=True)
    expect(editor.page.locator("#fault")).to_be_hidden()
    with editor.saving(status=422):
        note.blur()
    expect(editor.field("note")).to_contain_text('This became "By hand" meanwhile')
    with editor.saving():
        editor.press("Save mine")
    assert read(file)["world"][0]["note"] == "Mine"
    with editor.saving("undo"):
        editor.press("Undo")
    assert file.read_text() == by_hand
    expect(note).to_have_value("By hand")


def test_a_late_answer_does_not_undo_what_the_referee_did_meanwhile(opened):
    file, editor = opened
    editor.open("1414")
    with editor.unanswered("change", lambda: editor.press("Remove")):
        editor.open("1616")
    assert "world=0,0:1616" in editor.page.evaluate("location.hash")

    editor.settle()
    note = editor.field("note").locator("textarea")
    with editor.unanswered("form", lambda: editor.type("note", "First")):
        file.write_bytes(file.read_bytes().replace(b"First", b"Second"))
        expect(note).to_have_value("Second")
    assert note.input_value() == "Second"

    editor.press("Visit")
    with editor.unanswered("visit", lambda: editor.press("Week after")):
        editor.press("Week after")
        expect(editor.dialog.locator(".buttons").first).to_contain_text("week 3")
    assert "week 3" in editor.dialog.locator(".buttons").first.inner_text()
    editor.press("Close", editor.dialog)

    editor.press("Routes")
    editor.click("1616")
    with editor.unanswered("change", lambda: editor.click("1518")):
        editor.click("1315")
    expect(editor.pane.locator("li")).to_have_count(2)
    assert read(file)["route"] == [{"from": "1616", "to": "1518"}, {"from": "1518", "to": "1315"}]


def test_a_field_that_is_changed_again_before_it_is_saved_has_no_conflict(opened):
    file, editor = opened
    editor.open("1616")
    note = editor.field("note").locator("textarea")
    with editor.unanswered("change", lambda: (note.fill("First"), note.blur())):
        note.fill("Second")
    with editor.saving():
        note.blur()
    assert read(file)["world"][0]["note"] == "Second"


def test_a_second_press_before_the_answer_adds_no_second_dialog_or_entry(opened):
    file, editor = opened
    editor.press("Evening")
    editor.open("1616")
    editor.settle()
    with editor.unanswered("entries", lambda: editor.press("Post news…")):
        editor.press("Post news…")
        editor.settle()
    assert editor.dialog.count() == 1
    editor.dialog.get_by_label("Text", exact=True).fill("Once.")
    with editor.unanswered("change", lambda: editor.press("Add news")):
        editor.press("Add news")
    with editor.saving():  # which waits its turn behind any second entry
        editor.press("Go on a week")
    assert [each["text"] for each in read(file)["event"]] == ["Once."]


def test_a_late_answer_does_not_bring_back_what_a_pane_showed_before(opened):
    file, editor = opened
    editor.press("Evening")
    editor.open("1414")
    with editor.unanswered("form", lambda: editor.click("1616")):
        editor.open("1518")
    assert "Hex 1518" in editor.pane.locator("header").inner_text()

    with editor.unanswered("entries", lambda: editor.press("Labels")):
        file.write_text(CAMPAIGN + '[[label]]\nhex = "1112"\ntext = "The Gap"\n')
        expect(editor.pane).to_contain_text("The Gap")
    assert "The Gap" in editor.pane.inner_text()

    with editor.unanswered("known", lambda: editor.press("Known")):
        file.write_text(CAMPAIGN + '[[known]]\nnear = "1616"\n')
        expect(editor.pane).to_contain_text("In the dimmed hexes")
    assert "In the dimmed hexes" in editor.pane.inner_text()

    editor.press("Polities")
    choice = editor.pane.get_by_label("Polity", exact=True)
    with editor.unanswered("form", lambda: choice.select_option(index=1)):
        choice.select_option(index=0)
    assert "The chosen polity" not in editor.pane.inner_text()
    with editor.unanswered("polities", lambda: editor.click("1616")):
        choice.select_option(index=1)
        first = choice.input_value()
    editor.settle()
    assert choice.input_value() == first and "(Sf)" not in first


def test_a_late_answer_does_not_make_a_panes_controls_again(opened):
    file, editor = opened
    with editor.unanswered("entries", lambda: editor.press("Known")):
        editor.chip("Only some facts")
        editor.click("1616")
        expect(editor.page.get_by_text("Choose at least one fact.")).to_be_visible()
        file.write_text(CAMPAIGN + '[[known]]\nnear = "1616"\n')
        editor.chip("UWP")
    assert editor.pane.get_by_label("UWP", exact=True).is_checked()

    with editor.unanswered("choices", lambda: editor.press("Campaign")):
        file.write_text(CAMPAIGN + "[ship]\njump = 3\n")
        expect(editor.pane.locator("summary", has_text="Ship")).to_have_count(1)
    jump = editor.pane.locator("details", has_text="Ship").locator('[data-key="jump"] input')
    file.write_text(CAMPAIGN + "[ship]\njump = 4\n")
    expect(jump).to_have_value("4")


def test_the_chosen_polity_stays_chosen_in_a_sector_that_it_does_not_reach(opened):
    _, editor = opened
    editor.press("Polities")
    editor.click("1616")
    expect(editor.pane).to_contain_text("The chosen polity")
    choice = editor.pane.get_by_label("Polity", exact=True)
    listed = choice.inner_text()
    editor.page.evaluate("Atlas.camera.flyTo(Atlas.hexes.centre({ x: 112, y: 20 }))")
    expect(choice).not_to_have_text(listed, use_inner_text=True)
    assert "(Sf)" in choice.input_value()


def test_a_bad_value_in_a_lot_is_refused_beside_its_own_field(opened):
    _, editor = opened
    editor.press("Evening")
    editor.open("1616")
    editor.press("Add to its week…")
    lots = editor.dialog.get_by_role("group", name="Lot", exact=True)
    for good, tons in (("", ""), ("Textiles", "5"), ("Moonbeams", "5")):
        editor.press("Add", lots)
        lots.get_by_label("Good").last.fill(good)
        lots.get_by_label("Tons").last.fill(tons)
    with editor.saving(status=422):
        editor.press("Add visit", editor.dialog)
    message = editor.dialog.get_by_role("alert")
    expect(message).to_have_text(re.compile('^"Moonbeams" is not'))
    assert message.locator("..").locator("input").input_value() == "Moonbeams"


def test_changing_an_entry_leaves_its_other_keys_as_they_are(opened):
    file, editor = opened
    file.write_text(CAMPAIGN + '[[known]]\nnear = "1616"\nfields = []\n')
    editor.press("Known")
    editor.press("Change")
    editor.fill_in("Save", Within="2")
    assert read(file)["known"] == [{"near": "1616", "fields": [], "within": 2}]  # no `fields` shows all


def test_the_sky_goes_on_and_a_press_charts_it(opened):
    file, editor = opened
    for across in (3, 6):
        editor.page.evaluate("(x) => Atlas.camera.flyTo(Atlas.hexes.centre({ x, y: 20 }))", across * 32 + 16)
        expect(editor.page.locator(f'#tiles [data-subsector^="{across},0:"]').first).to_be_attached()
    with editor.saving():
        editor.page.locator("#chart-it").click()
    editor.settle()
    assert read(file)["sector"][1] == {"at": [6, 0]}
    expect(editor.page.locator("#chart-it")).to_be_hidden()
    assert sorted(editor.page.evaluate("[...Atlas.chart.sectors.keys()]")) == ["0,0", "6,0"]


def test_a_long_form_brings_its_refusal_into_view(opened):
    _, editor = opened
    editor.press("Evening")
    editor.open("1616")
    editor.page.set_viewport_size({"width": 375, "height": 400})
    editor.press("Add to its week…")
    editor.dialog.get_by_label("Hex", exact=True).fill("nowhere")
    with editor.saving(status=422):
        editor.press("Add visit", editor.dialog)
    message = editor.dialog.get_by_role("alert")
    expect(message).to_contain_text("nowhere")
    assert message.bounding_box()["y"] >= 0


def test_a_phone_shows_every_button_of_the_bar(opened):
    _, editor = opened
    for width, height in ((375, 740), (360, 640), (667, 375)):
        editor.page.set_viewport_size({"width": width, "height": height})
        assert out_of_sight(editor.page, "#editor-bar button") == []
        assert editor.page.locator("#editor-bar").bounding_box()["height"] < 90  # two rows
    expect(editor.page.locator("#editor-bar button").last).to_have_text("Build…")
