"""Hidden systems, polities, routes and labels, and what `[[known]]` withholds."""

import json

import pytest

from pipeline import hexes
from sectorsmith import read_sector
from tests.referee import by_code, charted, entry, frozen, refused, run, run_json, write

pytestmark = pytest.mark.usefixtures("here")

at = hexes.parse_position
CABAL = entry("polity", code="Z9", name="Secret Cabal", capital="0506") + entry(
    "world", hex="0506", hidden=True
)


@pytest.mark.slow
def test_a_frozen_sector_with_a_hidden_system_shows_the_players_what_it_did_before():
    text = entry("world", hex="1512", hidden=True)
    before = charted(text, "F", edition="player")
    assert charted(frozen(text, "F") + text, "F", edition="player") == before
    assert at("1512") in charted("", "F").by_place and before.routes


@pytest.mark.slow
def test_hiding_a_frozen_system_takes_its_rolled_links_from_both_editions():
    plain = charted("", "F")
    owner = next(each.owner for each in plain.systems if each.owner in plain.by_place)
    later = charted(frozen("", "F") + entry("world", hex=hexes.address(owner), hidden=True), "F")
    assert any(owner in (link.start, link.end) for link in plain.trade)
    assert not any(owner in (link.start, link.end) for link in (*later.routes, *later.trade))
    assert owner in later.by_place and owner not in {each.owner for each in later.systems}


@pytest.mark.slow
def test_a_polity_that_a_hidden_capital_causes_is_the_referees_alone():
    referee = charted(CABAL)
    assert by_code(referee)["Z9"].hidden_part().hexes == (at("0506"),)
    assert referee.polity_of(referee.by_place[at("0506")]).name == "Secret Cabal"
    removed = charted(entry("world", hex="0506", remove=True), edition="player")
    for text in (CABAL, frozen(CABAL, "A")):
        assert charted(text, edition="player") == removed
    assert (
        "no hex"
        not in run(f"generate {write('c.toml', CABAL)} --seed 7 --edition player --format tab").stderr
    )


def test_an_imported_border_round_a_hidden_system_alone_is_secret():
    write(
        "old.tab",
        "Hex\tName\tUWP\tAllegiance\n0404\tLair\tA867949-C\tZ9\n0707\tHome\tB867949-C\tZ8\n0708\tFarm\tC867549-7\tZ8\n",
    )
    names = (
        '<Allegiance Code="Z9" Base="Im">Secret Cabal</Allegiance><Allegiance Code="Z8">League</Allegiance>'
    )
    borders = '<Border Allegiance="Z9">0404</Border><Border Allegiance="Z8">0707 0708 0707</Border>'
    write("old.xml", f"<Sector><Allegiances>{names}</Allegiances><Borders>{borders}</Borders></Sector>")
    text = entry("sector", source="old.tab") + "".join(
        entry("world", hex=each, hidden=True) for each in ("0404", "0708")
    )
    player = charted(text, edition="player")
    assert "Z9" not in repr(player) and "Cabal" not in repr(player)
    assert by_code(player)["Z8"].hexes == (at("0707"), at("0708"))  # a notch would show where the farm is
    assert by_code(charted(text))["Z9"].hexes == (at("0404"),)


def test_a_hidden_worlds_polity_takes_no_public_name_or_code():
    text = entry("polity", code="Lm", name="Secret Cabal") + entry(
        "world", hex="1,0:2020", allegiance="Lm", hidden=True
    )
    for edition in ("referee", "player"):
        assert by_code(charted(text, edition=edition))["Lm"].name == "Laran Mandate"
    assert "Secret Cabal" in {each.name for each in charted(text, "G", at=(1, 0)).polities}


@pytest.mark.slow
def test_a_hidden_polity_lies_over_the_public_map_until_it_is_shown():
    plain = charted("", "E")
    world = next(each for each in plain.systems if each.allegiance == "Lm")
    ring = entry("polity", code="Z9", name="Ring", capital=world.hex, hidden=True)
    for text in (ring, frozen(ring, "E")):
        referee = charted(text, "E")
        assert by_code(referee)["Z9"].hidden and by_code(referee)["Z9"].capital == world.place
        assert referee.systems == plain.systems and by_code(referee)["Lm"] == by_code(plain)["Lm"]
        shown = charted(text + entry("polity", code="Z9", hidden=False), "E", edition="player")
        assert shown.by_place[world.place].allegiance == "Z9"
        assert by_code(shown)["Z9"].hexes == (world.place,) and world.place not in by_code(shown)["Lm"].hexes


@pytest.mark.slow
def test_hiding_a_rolled_polity_leaves_its_worlds_non_aligned():
    plain, text = charted("", "E"), entry("polity", code="Lm", hidden=True)
    for campaign in (text, frozen("", "E") + text):
        assert by_code(charted(campaign, "E"))["Lm"].hidden_part().hexes == by_code(plain)["Lm"].hexes
        assert "'Lm'" not in repr(charted(campaign, "E", edition="player"))


@pytest.mark.slow
def test_a_route_or_a_label_is_shown_by_a_later_entry():
    ends = {"from": "0101", "to": "0103"}
    hidden = entry("route", **ends, hidden=True) + entry("label", hex="0102", text="Gap", hidden=True)
    shown = entry("route", **ends) + entry("label", hex="0102", text="Gap")
    for text in (hidden, frozen(hidden, "A")):
        for later, is_hidden in (("", True), (shown, False)):
            chart = charted(text + later)
            assert [each.hidden for each in (*chart.labels, *chart.routes[:1])] == [is_hidden] * 2
    write("c.toml", entry("route", **ends, hidden=True, remove=True))
    assert "route[1]: a removal cannot be hidden" in refused("generate c.toml --seed 7")


@pytest.mark.slow
def test_secrets_come_back_whole_from_the_json():
    text = CABAL + entry("world", hex="0304", name="Tessaly", secret_bases=["military"])
    frozen(text, "A")
    read, made = read_sector("first/sector_0_0/sector_0_0.json"), charted(text)
    assert (read.systems, read.polities) == (made.systems, made.polities)
    assert read.by_place[at("0304")].secret_bases == ("military",)


def test_derived_facts_show_only_where_all_that_they_read_is_known():
    def seen(rules, label, fields):
        write("c.toml", entry("known", near=label, fields=fields))
        return run_json(f"show {label} --seed 7 --worlds {rules} --campaign c.toml --edition player")

    bodies = seen("mongoose", "1120", ["bodies"])
    assert bodies["bodies"] and (bodies["oddities"], bodies["travel"], bodies["pbg"][0]) == ([], None, "?")
    both = seen("mongoose", "1120", ["bodies", "uwp"])
    assert "tech level" in json.dumps(both["oddities"]) and both["travel"]
    assert seen("t5", "0911", ["uwp"])["trade_codes"] == ["Ph", "Ri", "Wa"]
    for fields in (["uwp", "zone"], ["trade_codes"]):
        assert seen("t5", "0911", fields)["trade_codes"] == ["Fo", "Ph", "Ri", "Wa"]
