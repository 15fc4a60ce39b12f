"""The referee's own history, and the entries that cannot hold."""

import pytest

from tests.history.checker import faults
from tests.history.reading import events_at, told
from tests.referee import entry, refused, run, run_json, write

pytestmark = pytest.mark.usefixtures("here")

# In seed 7, Matinium at 0714 is the capital of the Laran Mandate, Lm, which is at war with Sf.
HOME = entry("world", hex="1214", name="Home", uwp="B867769-C", zone="amber", allegiance="Lm")
OWN = entry("polity", code="Lc", name="Lantern Compact", capital="1214", worlds=["1215"])
OWN += entry("world", hex="1214", uwp="B867749-C") + entry("world", hex="1215", uwp="C867549-9")
AT = "0,0:1214"


def sound(text, letters="F"):
    history, sector = told(text, letters)
    assert list(faults(history, sector)) == []
    return history


def test_a_worlds_facts_can_be_set():
    factions = 'factions = [{name = "Ours", strength = "fringe"}, {name = "Theirs", strength = "notable"}]\n'
    history = sound(HOME + 'settled = 90\nmother = "none"\njoined = 40\nzone_reason = "Bees."\n' + factions)
    world = history["worlds"][AT]
    assert [world[key] for key in ("settled", "from", "joined", "zone_reason")] == [90, None, 40, "Bees."]
    assert [each["name"] for each in world["factions"]] == ["Theirs", "Ours"]


@pytest.mark.parametrize(
    ("part", "key"), [("factions", "factions"), ("history", "settled"), ("zone_reason", "zone_reason")]
)
@pytest.mark.slow
def test_a_reroll_changes_its_own_part_of_a_world(part, key):
    plain, *others = (sound(f"{HOME}reroll = {{{part} = {count}}}\n")["worlds"][AT] for count in range(3))
    assert any(each[key] != plain[key] for each in others)
    assert part == "history" or all(each["settled"] == plain["settled"] for each in others)


def test_a_politys_facts_can_be_set_or_rerolled():
    keys = 'ruler = "Queen Ann"\nfounded = 2000\n'
    keys += 'relations = {Sf = "allied"}\ncontested = ["0715"]\nsecret = "S."\n'
    history = sound(entry("polity", code="Lm") + keys, "E")
    own = history["polities"]["Lm"]
    assert (own["ruler"], own["founded"], own["secret"]) == ("Queen Ann", 2000, "S.")
    assert (
        history["polities"]["Sf"]["relations"]["Lm"] == "allied" and "Lm" in history["contested"]["0,0:0715"]
    )
    rolled, again = (
        sound(entry("polity", code="Lm", reroll=count), "E")["polities"]["Lm"] for count in (0, 1)
    )
    assert rolled["ruler"] != again["ruler"] and rolled["founded"] != again["founded"]


@pytest.mark.slow
def test_a_declared_polity_has_a_past_only_when_asked():
    silent, asked = sound(OWN), sound(OWN + entry("polity", code="Lc", history=True))
    assert silent["polities"]["Lc"]["founded"] is None and silent["worlds"][AT]["first_allegiance"] == "Lc"
    assert not [each for each in silent["events"] if "Lc" in each["polities"]]
    assert asked["polities"]["Lc"]["founded"] > 0 and asked["worlds"][AT]["joined"]
    assert sound(OWN + entry("polity", code="Lc", founded=77))["worlds"]["0,0:1215"]["joined"] == 77


@pytest.mark.slow
def test_an_import_has_a_past_only_when_asked():
    run("generate --seed 7 --subsector E --format tab,xml --out first")
    source = '[[sector]]\nsubsectors = "E"\nsource = "first/sector_0_0/sector_0_0.tab"\n'
    silent, _ = told(source, "E", seed=8)
    assert not silent["events"] and not any(
        each["factions"] or each["settled"] for each in silent["worlds"].values()
    )
    assert not any(each["ruler"] for each in silent["polities"].values())
    asked, sector = told(source + "history = true\n", "E", seed=8)
    sector["systems"] = [each | {"zone": each["zone"] or "green"} for each in sector["systems"]]
    assert list(faults(asked, sector)) == [] and asked["polities"]["Lm"]["founded"]


def test_an_event_can_give_a_world_to_another_polity_and_history_still_ends_at_the_map():
    history = sound(
        HOME + entry("event", hex="1214", years_ago=60, joins="Sf", text="Sold.", secret="Twice.")
    )
    (event,) = events_at(history, AT, "chronicle")
    assert (event["text"], event["secret"], event["transfers"]) == ("Sold.", "Twice.", {AT: "Sf"})
    assert history["worlds"][AT]["joined"] == 30


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            HOME + "joined = 900\n",
            "world[1]: joined: Home (0,0:1214) cannot join Laran Mandate 900 years ago",
        ),
        (HOME + entry("event", hex="1214", years_ago=900, joins="Lm", text="."), "event[1]: joins: Home"),
        (HOME + "joined = 90\nsettled = 50\n", "was not settled until 50 years ago"),
        (HOME + 'mother = "0714"\n', "settlers go by jump-2"),
        (HOME + 'mother = "1214"\n', "descends from it"),
        (entry("world", hex="1214", uwp="X867000-0", settled=5), "settled: nobody lives on"),
        (entry("world", hex="1214", uwp="B867769-C", zone="green", zone_reason="."), "not an amber or a red"),
        (entry("event", polity="Q9", years_ago=3, text="."), 'no polity near here has the code "Q9"'),
        (entry("event", hex="1214", text="."), 'event[1]: needs either "week"'),
        (
            OWN
            + "settled = 5\n"
            + entry("world", hex="1214", settled=9)
            + entry("polity", code="Lc", founded=10),
            "polity[2]: founded",
        ),
        (
            '[[polity]]\ncode = "Lm"\nrelations = {Sf = "war"}\n'
            '[[polity]]\ncode = "Sf"\nrelations = {Lm = "allied"}\n',
            "the same from both sides",
        ),
    ],
)
def test_an_entry_that_cannot_hold_is_refused_whatever_the_format(text, message):
    assert message in refused(f"generate {write('c.toml', text)} --seed 7 --subsector F --format tab")


@pytest.mark.slow
def test_the_command_tells_a_world_a_polity_and_a_sector_by_the_calendar():
    write("campaign.toml", 'seed = 7\ncalendar.year = 1105\n[[sector]]\nsubsectors = "E"\n')
    history = run_json("history")
    founded = 1105 - history["polities"]["Lm"]["founded"]
    assert f"Laran Mandate, founded in {founded}" in run("history").stdout
    assert "Capital of  Laran Mandate (Lm)" in run("history Matinium").stdout
    assert run_json("history 0714")["worlds"] == {"0,0:0714": history["worlds"]["0,0:0714"]}
    assert run_json("history --polity Lm")["polities"]["Lm"] == history["polities"]["Lm"]
    fallen = next(code for code, each in history["polities"].items() if each["fell"])
    assert "Last ruler" in run(f"history --polity {fallen}").stdout
    assert "Referee" not in run("history --polity Lm --edition player").stdout
    assert "no polity" in refused("history --polity Q9")


def test_explain_lists_a_worlds_rolls_and_a_house_rule_changes_them():
    write("campaign.toml", 'seed = 7\n[tables.faction_strength]\n"2-12" = "fringe"\n')
    rolls = run_json("history 0714 --explain")["rolls"]
    assert {each["result"] for each in rolls if each["table"] == "faction_strength"} == {"fringe"}
    assert "lag" in run("history 0714 --explain").stdout


@pytest.mark.slow
def test_explain_lists_the_rolls_that_give_a_politys_founding_ruler_and_stances():
    write("campaign.toml", 'seed = 7\n[[polity]]\ncode = "Lm"\nrelations = {Sf = "allied"}\n')
    found = run_json("history --polity Lm --explain")
    polity, rolls = found["polities"]["Lm"], {(each["stage"], each["table"]): each for each in found["rolls"]}
    assert rolls["past", "polity_age"]["result"] + rolls["past", "years"]["result"] == polity["founded"]
    assert rolls["reigns", "present reign"]["result"] == polity["reign"]["since"]
    stances = {stage[-2:]: roll for (stage, table), roll in rolls.items() if table == "stance"}
    assert stances.pop("Sf")["rulings"][0].endswith("becomes allied: that is the stance given")
    assert {code: roll["result"] for code, roll in stances.items()} | {"Sf": "allied"} == polity["relations"]
    assert rolls["overlay", "edits"]["rulings"] == ["the campaign file sets relations"]


@pytest.mark.slow
def test_explain_lists_a_fallen_states_rolls_and_is_refused_to_players():
    write("campaign.toml", "seed = 7\n")
    code, state = next(each for each in told(letters="E")[0]["polities"].items() if each[1]["fell"])
    rolls = {
        each["table"]: each["result"] for each in run_json(f"history --polity {code} --explain")["rolls"]
    }
    assert 330 + rolls["fall"] == state["fell"] and "fallen_state_doom" in rolls
    assert "referee's edition" in refused("history --polity Lm --explain --edition player")


def test_explain_has_no_rolls_for_a_polity_without_a_past():
    write("campaign.toml", "seed = 7\n" + entry("polity", code="Zq", capital="1312", hidden=True))
    assert "(Zq, hidden)" in run("history --polity Zq").stdout
    rolls = run_json("history --polity Zq --explain")["rolls"]
    assert [each["rulings"] for each in rolls] == [["it has no rolled past"]]


@pytest.mark.slow
def test_diff_names_what_changed_in_a_history():
    for out, text in (("old", ""), ("new", entry("polity", code="Lm", founded=333))):
        run(f"generate {write('c.toml', text)} --seed 7 --subsector E --format tab,history --out {out}")
    lines = run("diff old new", 1).stdout
    assert (
        "History of Lm Laran Mandate: founded 282 to 333" in lines
        and "0714 Matinium: joined 282 to 333" in lines
    )
