"""The words of a history: grammar, variety, and agreement with who holds each world."""

import re
from collections import Counter

import pytest

from pipeline.history.agreement import agreeing, is_plural
from pipeline.history.phrase_marks import Agreeing, Blank, Phrase, parsed
from pipeline.history.telling import data, phrases
from tests.history.reading import told
from tests.referee import cartographer, entry, run, write

pytestmark = pytest.mark.usefixtures("here")

FALLEN_GROUPS = ("fallen", "trouble", "fall", "ruin")
# A polity at the start of a clause, and then a word that looks like a singular verb.
UNMARKED_VERB = re.compile(
    r"(?:^|[.:,] |\b(?:and|until|that|but|so|whom|while) )(?<!\} and )"
    r"\{(?:state|other|host|guest)\}(?: still)? (\w+[^s]s|is)\b",
    re.IGNORECASE,
)
ATTACKER = (
    r"(?:The|Raiders of the) ([\w' ]+?) (?:blockades?|strikes? first|burn the|lands? marines|sends? a squad)"
)


@pytest.fixture(scope="module")
def crowded():
    return told('politics.level = "balkanized"\n', "ABCDEFGHIJKLMNOP", seed=21)[0]


def phrases_of_living_polities():
    for topic, options in phrases().items():
        yield from options if topic.split(".")[0] not in FALLEN_GROUPS else ()
    for arc in data("arcs.toml")["polity"].values():
        yield from (text for telling in (arc["texts"], *arc["retold"]) for text in telling)
    for matters in data("matters.toml").values():
        yield from (each[part] for each in matters for part in ("first", "then", "cause"))


@pytest.mark.parametrize(
    "name", ["Sword Worlds", "Aerese Universities", "The Teeth", "Kessa Faithful", "Free Worlds of Orn"]
)
def test_a_plural_name_takes_plural_words(name):
    words = ["takes", "is", "has", "does", "goes", "tries", "dies", "presses", "Its", "it/them"]
    plurals = ["take", "are", "have", "do", "go", "try", "die", "press", "Their", "them"]
    assert [agreeing(word, name) for word in words] == plurals


@pytest.mark.parametrize(
    "name",
    ["Lantern Compact", "League of Suns", "Orn Polis", "Nexus", "Stellar Congress", "Imperium, Marches"],
)
def test_a_singular_name_keeps_singular_words(name):
    assert not is_plural(name) and (agreeing("takes", name), agreeing("it/them", name)) == ("takes", "it")


def test_every_verb_that_follows_a_polity_is_marked_to_agree():
    assert UNMARKED_VERB.search("A war ends, and {state} takes {world}.")
    assert [each for each in phrases_of_living_polities() if UNMARKED_VERB.search(each)] == []


def test_every_marked_word_has_a_polity_to_agree_with():
    assert parsed("{Other} [sees] {state}. // ![other:It] {did|lied}.") == Phrase(
        [Blank("other", (), True), " ", Agreeing("sees", "other"), " ", Blank("state"), "."],
        [Agreeing("It", "other"), " ", Blank("", ("did", "lied")), "."],
        True,
    )
    for phrase in phrases_of_living_polities():
        public, truth, _ = parsed(phrase)
        subjects = {each.subject for each in public + truth if isinstance(each, Agreeing)}
        assert subjects <= {each.name for each in public if isinstance(each, Blank)}, phrase


@pytest.mark.slow
def test_renaming_a_polity_in_the_plural_changes_its_verbs():
    texts = [
        [each["text"] for each in told(entry("polity", code="Lm", name=name), "E")[0]["events"]]
        for name in ("Laran Mandate", "Laran Worlds")
    ]
    verbs = [
        {found[1] for each in own if (found := re.match(r"The Laran \w+ (\w+s?) ", each))} for own in texts
    ]
    singular, plural = verbs[0] - verbs[1], verbs[1] - verbs[0]
    assert len(singular) == len(plural) >= 3
    assert all(each.endswith("s") for each in singular) and not any(each.endswith("s") for each in plural)


def test_other_tellings_of_an_arc_name_the_same_worlds():
    for arc in data("arcs.toml")["polity"].values():
        for telling in arc["retold"]:
            assert ["{seat}" in each for each in telling] == ["{seat}" in each for each in arc["texts"]]


@pytest.mark.slow
def test_a_polity_seldom_has_the_same_story_with_two_neighbours(crowded):
    names = "|".join(re.escape(each["name"]) for each in crowded["polities"].values())
    causes = Counter(
        (code, re.sub(names, "", each["cause"]))
        for code, polity in crowded["polities"].items()
        for each in polity["dealings"]
        if polity["economy"]
    )
    assert causes.total() > 100 and len(causes) >= 0.97 * causes.total()


@pytest.mark.slow
def test_nobody_blockades_or_raids_its_own_world(crowded):
    attacks = 0
    for index, event in enumerate(crowded["events"]):
        found = re.match(ATTACKER, event["text"])
        if found and event["kind"] in ("war", "battle"):
            scene = event["worlds"][0]
            holders = [
                each["transfers"][scene] for each in crowded["events"][:index] if scene in each["transfers"]
            ]
            attacks += bool(holders)
            assert not holders or crowded["polities"].get(holders[-1], {}).get("name") != found[1]
    assert attacks >= 5


def test_a_worlds_timeline_says_what_became_of_it_where_the_event_does_not_name_it():
    history, _ = told(letters="E")
    address, code = next(
        (at, code)
        for event in history["events"]
        for at, code in event["transfers"].items()
        if code != "Na" and at in history["worlds"] and at not in event["worlds"]
    )
    sentence = f"{history['names'][address]} passes to the {history['polities'][code]['name']}."
    write("campaign.toml", "seed = 7\n")
    for command in ("history", "show"):
        assert sentence in " ".join(run(f"{command} {address}").stdout.split())


@pytest.mark.slow
def test_the_first_landings_of_a_sector_are_told_in_different_words():
    history = cartographer(seed=99).sector((0, 0), needs=["history"]).history
    oldest = sorted(history.events, key=lambda event: -event.years_ago)[:4]
    landings = [event for event in oldest if event.kind == "settlement"]
    openings = {" ".join(event.text.split()[:3]) for event in landings}
    assert len(openings) == len(landings) > 1
