"""`[[place]]` and `show WORLD/BODY`, on seed 7's Yamaoka: g is the main world, h a giant and i a belt."""

import re

import pytest

from pipeline import hexes
from pipeline.errors import InputError
from tests.referee import SUBSECTOR_A, cartographer, contents, entry, refused, run, run_json, write

pytestmark = pytest.mark.usefixtures("here")

YAMAOKA = hexes.parse_position("0304")


def show(address, text="", flags=""):
    write("c.toml", f"seed = 7\n{SUBSECTOR_A}{text}")
    return run_json(f"show {address} --campaign c.toml {flags}")


def places(text="", edition="referee"):
    (system,) = cartographer(text, edition=edition).chart([YAMAOKA], ("details", "places")).systems
    return {place.id: place for place in system.places}


def test_a_place_is_found_by_hex_or_name_and_by_id_or_name():
    text = entry("place", at="0304/h2", name="Coldharbour")
    assert show("0304/h2", text) == show("yamaoka/H2", text) == show("0,0:0304/coldharbour", text)
    assert show("0304/", text)["main"]
    assert show("'A/B'", entry("world", hex="0304", name="A/B"))["hex"] == "0304"
    assert show("'A/B/h2'", entry("world", hex="0304", name="A/B"))["address"] == "0,0:0304/h2"


def test_the_dossier_tells_it_all():
    printed = run("show 0304/g --seed 7").stdout
    for words in ("Yamaoka Down", "keeps one face", "bar of nitrogen", "Settlements", "Encounters: plain"):
        assert words in printed
    assert "h3 " in run("show 0304/h --seed 7").stdout and "moon of h" in run("show 0304 --seed 7").stdout
    assert "Encounters" not in run("show 0304/g --seed 7 --edition player").stdout


def test_a_wrong_address_lists_the_bodies_that_there_are():
    message = refused("show 0304/h4 --seed 7")
    assert (
        'no body or moon "h4"' in message
        and "g (main world), h (gas giant, with h1 h2 h3), i (belt)" in message
    )
    assert "0,0:0101 is empty" in refused("show 0101/b --seed 7")
    assert "--week is for a whole system" in refused("show 0304/b --seed 7 --week 0")


@pytest.mark.parametrize(("body", "why"), [("h", "Yamaoka h is a gas giant"), ("i", "Yamaoka i is a belt")])
def test_a_gas_giant_or_a_belt_says_why_it_has_no_surface(body, why):
    with pytest.raises(InputError, match=why):
        cartographer().surface(YAMAOKA, body)


def test_any_solid_body_has_a_surface_on_demand():
    system, place, surface = cartographer().surface(YAMAOKA, "m1")
    assert (list(system.surfaces), surface.diameter_km) == (["m1"], place.diameter_km)
    assert place.coldest_k <= min(surface.kelvin) < max(surface.kelvin) <= place.hottest_k


def test_a_uwp_settles_and_resizes_a_moon_and_no_other_place_changes():
    text = entry("place", at="0304/h2", name="Coldharbour", uwp="H200268-A", note="Cold.")
    before, after = places(), places(text)
    moon = after.pop("h2")
    assert (moon.uwp, moon.diameter_km, moon.fluid, moon.note) == ("H200268-A", 3200, None, "Cold.")
    assert moon.gravity_g == pytest.approx(before["h2"].gravity_g * 3200 / 5100, rel=0.01)
    assert 100 <= moon.people < 1000 and moon.facilities[0].name.startswith("Coldharbour")
    assert after == {id_: place for id_, place in before.items() if id_ != "h2"}
    stored = show("0304", text)["bodies"][6]["moons"][1]
    assert (stored["name"], stored["diameter_km"]) == ("Coldharbour", 3200)


def test_every_fact_can_be_set():
    facts = {
        "name": "Eden {1}", "uwp": "F867566-A", "people": 123_456, "diameter_km": 12_345, "gravity_g": 0.97,
        "temperature_k": 290, "coldest_k": 240, "hottest_k": 320, "day_hours": 30.5, "tilt_degrees": 12,
        "seasons": "marked", "crust": "carbon", "colour": "{teal}", "fluid": "water", "life": "abundant",
        "description": "Nice.", "note": "Known.", "secret": "Not.",
    }  # fmt: skip
    lists = (
        'air = {pressure_bar = 1.2, gases = ["argon", "oxygen"]}\n'
        'facilities = [{kind = "colony"}, {kind = "mine", name = "The Pit", people = 456}]\n'
        'secret_sites = [{kind = "vault", text = "Gold."}]\n'
    )
    text = entry("place", at="0304/d", **facts) + lists
    place = show("0304/d", text)
    assert {key: place[key] for key in facts} == facts and not place["locked"]
    assert (place["air"]["pressure_bar"], place["air"]["gases"]) == (1.2, ["argon", "oxygen"])
    assert [(each["kind"], each["people"]) for each in place["facilities"]] == [
        ("colony", 123_000),
        ("mine", 456),
    ]
    assert place["secret_sites"] == [{"kind": "vault", "text": "Gold."}] and place["animals"]["tables"]
    body = show("0304", text)["bodies"][2]
    assert all(
        body[key] == place[key] for key in ("name", "diameter_km", "gravity_g", "temperature_k", "locked")
    )
    assert "{teal}" in show("0304/d", entry("place", at="0304/d", colour="{teal}"))["description"]


@pytest.mark.parametrize(
    ("body", "keys", "words"),
    [
        ("b", {"people": 1}, "One person lives here."),
        ("b", {"day_hours": 1.2}, " 1 hour"),
        ("b", {"day_hours": 0.25}, " 15 minutes"),
    ],
)
def test_a_description_counts_one_person_and_a_very_short_day(body, keys, words):
    texts = [
        places(entry("place", at=f"0304/{body}", **keys) + f"reroll = {{description = {count}}}\n")[
            body
        ].description
        for count in range(12)
    ]
    assert any(words in text for text in texts)
    assert not any(re.search(r"\b[01] (hours|people)|\bThey\b", text) for text in texts)


def test_the_main_worlds_description_follows_its_new_temperature():
    text = entry("place", at="0304", temperature_k=150)
    assert show("0304/g", text)["life"] == "microbes"
    assert show("0304", text)["description"] != show("0304")["description"]


def test_later_entries_win_and_edits_of_a_surface_add_up():
    def renamed(at, old, new):
        return entry("place", at=at, note=new) + f'[[place.settlement]]\nname = "{old}"\nrename = "{new}"\n'

    place = show("0304/g", renamed("0304", "capital", "Edo") + renamed("0304/g", "starport", "Haneda"))
    names = {each["kind"]: each["name"] for each in place["surface"]["settlements"]}
    assert (names["capital"], names["starport"], place["note"]) == ("Edo", "Haneda", "Haneda")


@pytest.mark.parametrize(
    ("part", "changes"),
    [
        ("nature", "day_hours"),
        ("name", "name"),
        ("description", "description"),
        ("surface", "surface"),
        ("animals", "animals"),
    ],
)
@pytest.mark.slow
def test_each_part_rerolls_alone(part, changes):
    settled = entry("place", at="0304/j", uwp="F867466-A", temperature_k=290)
    before, after = show("0304/j", settled), show("0304/j", f"{settled}reroll = {{{part} = 1}}\n")
    assert before[changes] != after[changes]
    kept = {"nature": "name", "animals": "surface"}.get(part, "air")
    assert (before[kept], before["people"]) == (after[kept], after["people"])


def test_a_world_can_reroll_all_its_places_and_keep_its_bodies():
    text = entry("world", hex="0304") + "reroll = {places = 1}\n"
    assert places(text)["j"].day_hours != places()["j"].day_hours
    assert show("0304", text)["bodies"] == show("0304")["bodies"]


@pytest.mark.parametrize(
    ("at", "keys", "cause"),
    [
        ("0304/z", "", 'at: Yamaoka has no body or moon "z". It has: b (terrestrial)'),
        ("0101/b", "", "at: 0,0:0101 is empty"),
        ("Yamaoka/b", "", "at: "),
        ("0304/g", 'uwp = "A867949-C"', "uwp: g is the main world, so set uwp in its [[world]] entry"),
        ("0304", "hidden = true", "hidden: g is the main world"),
        ("0304/h", 'uwp = "Y100000-0"', "uwp: h is a gas giant, which has no uwp"),
        ("0304/i", 'uwp = "H200268-A"', "must be 000"),
        ("0304/i", "day_hours = 5", "day_hours: i is a belt"),
        ("0304/h", '[[place.feature]]\nname = "X"', "h is a gas giant: its air"),
        ("0304/b", 'uwp = "Y100000-0"\ndiameter_km = 9000', "its size is 1, but 9,000 km is size 6"),
        ("0304/b", 'uwp = "H300268-A"\npeople = 5000', "its population is 2, but 5,000 people make 3"),
        ("0304/b", "locked = true\nday_hours = 5", "day_hours: a locked place has no day"),
        ("0304/b", "hottest_k = 10", "hottest_k: 10 K is on the wrong side of the mean"),
        ("0304/b", "air = {pressure_bar = 1}", "air: Y300000-0 has no atmosphere"),
        ("0304/b", 'fluid = "acid"', "fluid: Y300000-0 has no seas"),
        ("0304/b", 'life = "abundant"', "life: plants and animals need air"),
        ("0304/b", 'people = 5\nfacilities = [{kind = "mine", people = 9}]', "they hold 9 people"),
        ("0304/b", 'uwp = "Q300000-0"', "must be one of ABCDEFGHXY"),
        ("0304/b", "tilt = 5", "tilt: unknown key"),
        ("0304", '[[place.settlement]]\nname = "capital"\nhex = "9999"', "9999"),
    ],
)
def test_an_entry_that_cannot_hold_is_refused_by_any_build_with_its_file_and_cause(at, keys, cause):
    write("c.toml", f'seed = 7\n{SUBSECTOR_A}[[place]]\nat = "0304/c"\n[[place]]\nat = "{at}"\n{keys}\n')
    message = refused("generate c.toml --format tab --out out")
    assert "c.toml: place[2]" in message and cause in message


def test_a_hidden_place_is_its_bare_body_to_the_players():
    settled = entry("place", at="0304/h2", name="Coldharbour", people=5000)
    hidden = settled + entry("place", at="0304/h2", hidden=True)
    assert places(hidden)["h2"].people == 5000 and places(settled, "player")["h2"].people == 5000
    assert places(hidden, "player") == places("", "player")
    assert show("0304/h2", hidden, "--edition player") == show("0304/h2", "", "--edition player")
    assert show("0304", hidden)["bodies"] == show("0304")["bodies"]
    write("c.toml", f"seed = 7\n{hidden}")
    assert "no body or moon" in refused("show 0304/Coldharbour --campaign c.toml --edition player")


def test_hiding_a_rolled_outpost_empties_it_for_the_players():
    crowded = entry("world", hex="0304", population=10, tech=15, port="A")
    outpost = next(place for place in places(crowded).values() if place.people and not place.main)
    seen = places(crowded + entry("place", at=f"0304/{outpost.id}", hidden=True), "player")[outpost.id]
    assert (seen.name, seen.people, seen.facilities, seen.air) == (None, 0, (), outpost.air)
    assert outpost.name not in seen.description


def test_secret_bases_are_secret_sites():
    text = entry("world", hex="0304", bases=["pirate"], secret_bases=["naval"])
    kinds = {site.kind for place in places(text).values() if not place.main for site in place.secret_sites}
    assert {"pirate-base", "naval-base"} <= kinds
    assert not any(place.secret_sites for place in places(text, "player").values())


def test_known_fields_show_places_and_surfaces():
    def seen(*fields):
        return entry("place", at="0304/g", note="Hello.") + entry("known", near="0304", fields=list(fields))

    assert places(seen("name", "uwp", "bodies", "description"), "player") == {}
    assert "know nothing" in refused("show 0304/zz --campaign c.toml --seed 7 --edition player")
    place = show("0304/g", seen("places"), "--edition player")
    assert place["air"] and (place["surface"], place["note"]) == (None, None)
    place = show("0304/g", seen("surfaces", "note"), "--edition player")
    assert place["surface"]["settlements"] and (place["note"], place["animals"]) == ("Hello.", None)


def test_explain_lists_a_places_rolls_and_its_entry():
    rolls = show("0304/j", entry("place", at="0304/j", note="Hi."), "--explain")["rolls"]
    day = next(roll for roll in rolls if roll["table"] == "place_day")
    assert day["result"] <= places()["j"].day_hours <= day["result"] * 1.25
    assert {"nature", "surface", "secret_sites"} <= {roll["stage"] for roll in rolls}
    assert rolls[-1]["rulings"] == ["the campaign file sets note"]


@pytest.mark.slow
def test_diff_and_check_see_a_changed_place():
    head = f"seed = 7\n{SUBSECTOR_A}"
    run(f"generate {write('a.toml', head)} --format json,places --out a")
    write("b.toml", head + entry("place", at="0304/j", tilt_degrees=77))
    run("generate b.toml --format json,places --out b")
    assert "0304 Yamaoka: place j: tilt degrees" in run("diff a b", 1).stdout
    assert "places/A.json" in run("generate b.toml --format json,places --out a --check", 1).stdout
    assert contents("a")["sector_0_0/sector_0_0.json"] == contents("b")["sector_0_0/sector_0_0.json"]
    rerolled = head + entry("world", hex="0304") + "reroll = {places = 1}\n"
    run(f"generate {write('b.toml', rerolled)} --format json --out c")
    assert "0304 Yamaoka: places and surfaces rolled afresh" in run("diff a c", 1).stdout


@pytest.mark.parametrize(
    ("keys", "fewest", "most"),
    [
        (
            'uwp = "F300468-A"\nfacilities = [{kind = "colony"}, {kind = "mine", people = 456}]',
            10_000,
            99_999,
        ),
        ('facilities = [{kind = "mine"}, {kind = "farm", people = 456}]', 466, 99_999),
        ('facilities = [{kind = "mine", people = 4}, {kind = "farm", people = 456}]', 460, 460),
        ('facilities = [{kind = "mine", people = 0}]', 0, 0),
    ],
)
def test_entered_facilities_house_all_the_people(keys, fewest, most):
    place = places(f'[[place]]\nat = "0304/b"\n{keys}\n')["b"]
    assert fewest <= place.people == sum(each.people for each in place.facilities) <= most
