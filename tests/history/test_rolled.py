"""A rolled past ends at the map, keeps its order, and is the same however it is charted."""

import json
from pathlib import Path

import pytest

from pipeline.history.settlement import OLDEST_OUTPOST
from pipeline.sky.prose import claims
from tests.history.checker import faults, parsecs
from tests.history.reading import NEEDS, as_stored, events_at, told
from tests.referee import cartographer, entry, run, write

pytestmark = pytest.mark.usefixtures("here")

LEVELS = ["none", "frontier", "balkanized", "mixed", "empires"]


@pytest.fixture(scope="module")
def seven():
    return told(letters="ABCDEFGHIJKLMNOP")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.slow
def test_a_past_holds_within_and_across_sectors_in_any_order_of_charting(level, thorough):
    text = f'politics.level = "{level}"\n'
    west, east = ("CDGH", "ABEF") if thorough else ("D", "A")
    for seed in range(1, 11) if thorough else [LEVELS.index(level) + 1]:
        shared = cartographer(text, seed=seed)
        pairs = [as_stored(shared.sector(at, each, NEEDS)) for at, each in (((0, 0), west), ((1, 0), east))]
        assert [fault for pair in pairs for fault in faults(*pair)] == []
        assert told(text, east, (1, 0), seed=seed) == pairs[1]

        (one, _), (other, _) = pairs
        worlds = one["worlds"] | other["worlds"]
        for world in worlds.values():
            assert world["from"] not in worlds or worlds[world["from"]]["settled"] > world["settled"]
        events = {each["id"]: each for each in one["events"]}
        assert all(events.get(each["id"], each) == each for each in other["events"])


@pytest.mark.slow
def test_the_file_is_the_same_alone_in_a_region_and_in_a_shard():
    east = '[[sector]]\nat = [1, 0]\nsubsectors = "A"\n'
    write("alone.toml", f"seed = 3\n{east}")
    write("region.toml", f'seed = 3\n[[sector]]\nsubsectors = "D"\n{east}')
    for out, arguments in (("a", "alone.toml"), ("b", "region.toml"), ("c", "region.toml --sector 1,0")):
        run(f"generate {arguments} --format history --jobs 1 --rebuild --out {out}")
    alone, region, shard = (Path(out, "sector_1_0/history.json").read_bytes() for out in "abc")
    assert alone == region == shard and json.loads(alone)["events"]


def test_a_whole_sector_passes_the_checker_which_notices_a_wrong_ending(seven):
    history, sector = seven
    assert list(faults(history, sector)) == []
    last = [each for each in history["events"] if each["transfers"].keys() & history["worlds"].keys()][-1]
    without = history | {"events": [each for each in history["events"] if each is not last]}
    assert any("the events end at" in fault for fault in faults(without, sector))


def test_a_sector_has_many_kinds_of_event_and_few_origins(seven):
    history, _ = seven
    assert len({each["kind"] for each in history["events"]}) >= 25
    settled = [each for each in history["worlds"].values() if each["settled"]]
    assert 0 < sum(not each["from"] for each in settled) < len(settled) / 8
    assert any(each["fell"] for each in history["polities"].values()) and history["contested"]


def test_polities_with_worlds_near_each_other_have_a_stance_with_a_cause(seven):
    history, sector = seven
    held = [
        (f"0,0:{each['hex']}", each["allegiance"]) for each in sector["systems"] if each["allegiance"] != "Na"
    ]
    near = {(a, b) for one, a in held for other, b in held if a < b and parsecs(one, other) <= 4}
    assert near
    for one, other in near:
        causes = [
            next(each["cause"] for each in history["polities"][own]["dealings"] if each["code"] == theirs)
            for own, theirs in ((one, other), (other, one))
        ]
        assert causes[0] and causes[0] == causes[1]


def test_an_economy_adds_up_its_worlds(seven):
    history, sector = seven
    code = next(each["code"] for each in sector["polities"] if not each["beyond"] and each["hexes"])
    own = [each for each in sector["systems"] if each["allegiance"] == code]
    people = sum(int(each["pbg"][0]) * 10 ** int(each["uwp"][4], 16) for each in own)
    economy, fleet = (history["polities"][code][key] for key in ("economy", "fleet"))
    assert (economy["worlds"], economy["people"]) == (len(own), people)
    assert fleet["bases"] == sum("naval" in each["bases"] for each in own)


@pytest.mark.parametrize(
    ("phrase", "kind", "word", "years_ago"),
    [
        (
            "A mutinous regiment founded the colony, and its districts are still called companies.",
            "settlement",
            "mutin",
            None,
        ),
        (
            "The first settlers were convicts, and it is now a distinction to be descended from one.",
            "settlement",
            "convicts|prison",
            None,
        ),
        (
            "An outside power runs things under an emergency decree now thirty years old.",
            "capture",
            "decree",
            30,
        ),
    ],
)
def test_events_agree_with_the_description(phrase, kind, word, years_ago):
    history, _ = told(f'[[world]]\nhex = "1214"\nuwp = "C567565-8"\ndescription = "{phrase}"\n')
    (event,) = events_at(history, "0,0:1214", kind)
    assert any(each in event["text"] for each in word.split("|")) and years_ago in (None, event["years_ago"])


@pytest.mark.parametrize(
    ("government", "phrase", "captures"),
    [
        (4, "An outside power runs things under an emergency decree now thirty years old.", 0),
        (6, "The present ruler inherited a beloved founder's powers and none of the affection.", 1),
    ],
)
def test_a_description_that_is_kept_under_another_government_gives_way_to_it(government, phrase, captures):
    assert "regime" in claims.claims_of(phrase)
    history, _ = told(entry("world", hex="1214", uwp=f"C5675{government}5-8", description=phrase))
    assert len(events_at(history, "0,0:1214", "capture")) == captures


def test_no_description_can_make_an_outpost_older_than_the_bound_that_spares_reading_it(seven):
    history, sector = seven
    assert max(each.get("least_age", 0) for _, _, each in claims.entries()) + 40 <= OLDEST_OUTPOST
    outposts = [f"0,0:{each['hex']}" for each in sector["systems"] if each["uwp"][4] in "12"]
    assert 100 < max(history["worlds"][each]["settled"] for each in outposts) <= OLDEST_OUTPOST


def test_lost_contact_lasts_a_century_in_which_nobody_holds_the_world(seven):
    history, sector = seven
    lost = [f"0,0:{each['hex']}" for each in sector["systems"] if "Contact was lost" in each["description"]]
    assert lost
    for address in lost:
        start, end = (events_at(history, address, kind)[0]["years_ago"] for kind in ("isolation", "contact"))
        moves = [
            each for each in history["events"] if address in each["transfers"] and each["years_ago"] >= end
        ]
        assert start - end == 100
        assert not moves or (moves[-1]["transfers"][address] == "Na" and moves[-1]["years_ago"] > start)


@pytest.mark.slow
def test_removing_a_world_changes_no_date_far_from_it(seven):
    before, sector = seven
    gone = next(each for each in sector["systems"] if each["hex"] > "1620" and each["uwp"][4] == "4")["hex"]
    after, edited = told(f'[[world]]\nhex = "{gone}"\nremove = true\n', "ABCDEFGHIJKLMNOP")
    assert list(faults(after, edited)) == []
    changed = [at for at, world in after["worlds"].items() if world != before["worlds"][at]]
    assert all(parsecs(at, f"0,0:{gone}") <= 6 for at in changed)


def test_factions_have_whole_sentences_and_fallen_states_side_by_side_rise_differently(seven):
    history, _ = seven
    aims = [each["aim"] for world in history["worlds"].values() for each in world["factions"]]
    assert {aim.split()[0] for aim in aims} == {"It", "They"}
    rises = [
        each["text"]
        for each in history["events"]
        if each["kind"] == "founding" and history["polities"][each["polities"][0]]["fell"]
    ]
    marks = (
        "only fleet",
        "sign away",
        "calls in",
        "funerals",
        "emergency",
        "good charts",
        "forty years",
        "anoint",
        "first ark",
    )
    counts = [sum(mark in text for text in rises) for mark in marks]
    assert sum(counts) == len(rises) >= 7 and max(counts) <= 2
