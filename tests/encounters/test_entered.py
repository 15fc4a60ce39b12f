"""The referee's own lots, patrons, ships and rumours."""

import pytest

from tests.markets.worlds import BARLEY, FORGE, NOBODY, campaign
from tests.referee import entry, refused, run, run_json

pytestmark = pytest.mark.usefixtures("here")

PATRON = '[[visit.patron]]\nname = "Odile Marr"\njob = "Carry a trunk."\n'
SHIP = '[[visit.ship]]\nname = "Xyzzy"\nkind = "Yacht"\n'
RUMOUR = '[[visit.rumour]]\ntext = "Two sets of books."\n'


def enter(text="", more="", **keys):
    own = entry("visit", **{"hex": "0303", "week": 5} | keys) + text if text or keys else ""
    campaign(FORGE, BARLEY, NOBODY, settings="calendar.week = 5", entries=own + more)


def visit(week=5, edition="referee", world="Forge"):
    return run_json(f"visit {world} --week {week} --edition {edition}")


def tons(week):
    return {lot["good"]: lot["tons"] for lot in week["market"] + week["black_market"]}


def test_they_come_first_and_only_at_their_world_in_their_weeks():
    enter()
    rolled, elsewhere = {week: visit(week) for week in range(4, 8)}, visit(world="Barley")
    enter(PATRON + SHIP + RUMOUR, until=6)
    assert [visit(4), visit(7), visit(world="Barley")] == [rolled[4], rolled[7], elsewhere]
    for week in (5, 6):
        got = visit(week)
        patron, ship, rumour = (got[part].pop(0) for part in ("patrons", "ships", "rumours"))
        assert (patron["job"], patron["places"], patron["age"]) == ("Carry a trunk.", ["0,0:0303"], None)
        assert (ship["name"], ship["tons"], ship["in_port"]) == ("Xyzzy", 100, True)  # the SRD's yacht
        assert rumour == {"text": "Two sets of books.", "true": False}
        assert got == rolled[week]


@pytest.mark.parametrize("part", ["patrons", "ships", "rumours"])
def test_without_takes_out_one_rolled_part_and_changes_no_other(part):
    enter()
    rolled = visit()
    enter(without=[part])
    assert rolled[part] and visit() == rolled | {part: []}


def test_a_lot_replaces_adds_or_removes_and_trade_uses_it():
    enter()
    rolled = tons(visit())
    changed, removed, *_ = rolled
    added = next(each["good"] for each in visit()["prices"] if each["legal"] and each["good"] not in rolled)
    lots = {changed.upper(): 777, removed: 0, added: 3}
    enter("".join(entry("visit.lot", good=good, tons=amount) for good, amount in lots.items()))
    del rolled[removed]
    assert tons(visit()) == rolled | {changed: 777, added: 3}
    assert "777" in run("trade Forge").stdout


@pytest.mark.slow
def test_a_banned_lot_is_on_the_black_market_and_no_job_names_a_lot_that_is_gone():
    enter()
    banned = next(each["good"] for each in visit()["prices"] if not each["legal"])

    def jobs_with_goods():
        weeks = [visit(week) for week in range(5, 25)]
        goods = [each["good"] for each in weeks[0]["prices"]]
        return [
            each for week in weeks for each in week["patrons"] if any(good in each["job"] for good in goods)
        ]

    assert jobs_with_goods()
    enter(entry("visit.lot", good=banned, tons=2), until=25, without=["lots"])
    assert (visit()["market"], tons(visit())) == ([], {banned: 2})
    assert not jobs_with_goods()


def test_a_job_copied_from_a_visit_stands_in_for_it():
    enter()
    rolled = visit()
    enter(
        entry("visit.patron", **{key: each for key, each in rolled["patrons"][0].items() if key != "places"})
    )
    kept = visit()["patrons"]
    assert [each | {"places": []} for each in kept] == [each | {"places": []} for each in rolled["patrons"]]


def test_the_text_says_only_what_was_entered():
    enter(f'{PATRON}pay = 2000\noutcomes = ["Books.", "Bones."]\n{SHIP}{RUMOUR}behind = "Three."\n')
    text = " ".join(run("visit Forge").stdout.split())
    assert "Patron: Odile Marr Carry a trunk. The pay is Cr2,000. Roll 1D6" in text
    assert "1–3 Books. 4–6 Bones." in text
    assert "Xyzzy Yacht, 100 tons. Based here. In port." in text
    assert " 1 False. Three. " in text and "None" not in text.replace("None has", "")


def test_the_players_get_nothing_hidden_nothing_to_come_and_no_answer():
    hideout = entry("world", hex="0404", name="Lair", hidden=True)
    enter(PATRON + RUMOUR)
    public = [visit(week, "player") for week in (5, 6)]
    twin = entry("visit.patron", name=public[0]["patrons"][1]["name"], job="Spy.", hidden=True)
    secrets = f'{PATRON}outcomes = ["Bones."]\n{twin}{RUMOUR}true = true\nbehind = "Three."\n'
    secrets += f'{SHIP}hidden = true\n{SHIP}from = "0404"\n'
    enter(secrets, hideout + entry("visit", hex="0303", week=6) + PATRON + SHIP + RUMOUR)
    assert [visit(week, "player") for week in (5, 6)] == public
    assert [each["name"] for each in visit(6)["ships"] if each.get("hidden")] == ["Xyzzy"]
    assert [each["from_name"] for each in visit()["ships"] if each.get("hidden")] == [None, "Lair"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("until = 4\n", "until: week 4 comes before week 5."),
        (
            'lot = [{good = "Polymer", tons = 1}]\n',
            'lot[1].good: "Polymer" is not a good. Did you mean "Polymers"?',
        ),
        (f'{PATRON}outcomes = ["a", "b", "c", "d"]\n', "patron[1].outcomes: 4 cannot share a die."),
        (f'{SHIP}to = "Barley"\n', "ship[1].to: "),
        ('without = ["news"]\n', "lots, patrons, rumours, ships"),
    ],
)
def test_a_bad_entry_is_refused_with_its_place(text, words):
    enter(text)
    message = refused("visit Forge")
    assert "campaign.toml: visit[1]" in message and words in message


def test_an_entry_that_can_have_no_effect_is_warned_of():
    enter(entry("visit.lot", good="Polymers", tons=1), entry("visit", hex="0101", week=2), hex="0203")
    warnings = " ".join(run("generate campaign.toml --format tab").stderr.split())
    assert "0,0:0203, where its lots are not sold. Nobody has no market" in warnings
    assert "week 2 is at 0,0:0101, which is empty." in warnings
