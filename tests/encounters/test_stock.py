"""The bundled jobs, rumours and headlines are whole, and ask only for what exists."""

import re

import pytest

from pipeline.bundled import bundled
from pipeline.model.system import BASE_LETTERS
from pipeline.visits.encounters.news import headlines
from pipeline.visits.encounters.patrons import careers, jobs
from pipeline.visits.encounters.rumours import hearsay
from pipeline.visits.encounters.stories import REAL_SLOTS, SLOT, StorySubject, told

KINDS = bundled("pipeline.sky", "encounter_tables.toml")["job_kinds"]["rows"]
JOBS = {key: job for kind in KINDS for key, job in jobs(kind).items()}
HEADLINES = [each for key, group in headlines().items() if not key.endswith("_war") for each in group]
WAR_NEWS = [each for key, group in headlines().items() if key.endswith("_war") for each in group]
MADE_UP = {"patron", "person", "kin", "ship", "firm"}
OF_WORLDS = {*bundled("pipeline.visits.encounters", "tags.toml"), *BASE_LETTERS, "Ag", "In"}
TAGS = {
    "here": OF_WORLDS | {"aligned", "market", "wildlife", "closed"},
    "world": OF_WORLDS | {"red", "amber", "home", "foreign"},
    "abroad": OF_WORLDS | {"war", "rival", "allied", "friendly"},
    "place": {"settled", "bare", "walkable", "icy", "gas-giant", "belt", "moon", "mine", "research-station",
              "fuel-station"},
}  # fmt: skip


def texts_after(template):
    """Those that only the referee reads."""
    if hasattr(template, "outcomes"):
        return template.outcomes.strip().splitlines()
    return [template.true, template.false] if hasattr(template, "true") else []


def test_every_job_has_six_outcomes_of_its_own():
    assert len(JOBS) == sum(len(jobs(kind)) for kind in KINDS) >= 100
    outcomes = [job.outcomes.strip().splitlines() for job in JOBS.values()]
    assert {len(six) for six in outcomes} == {6}
    assert len({line for six in outcomes for line in six}) == 6 * len(JOBS)
    assert {job.patron for job in JOBS.values()} == set(careers())


@pytest.mark.parametrize(
    "stock", [JOBS.values(), hearsay().values(), HEADLINES, WAR_NEWS], ids=["jobs", "rumours", "news", "war"]
)
def test_every_slot_can_be_filled_and_every_tag_exists(stock):
    real = {"here"} if stock is HEADLINES else {"here", "enemy"} if stock is WAR_NEWS else set(REAL_SLOTS)
    for template in stock:
        assert set(template.slots) <= real | MADE_UP | set(template.words), template.text
        for slot, condition in template.conditions.items():
            assert set(condition.replace("!", "").split()) <= TAGS[slot], template.text
        parts = {"polity": "the League", "weeks": "3", "tons": "5", "price": "Cr1"}
        cast = dict.fromkeys([*template.slots, *MADE_UP], StorySubject("the thing", parts=parts))
        for text in (template.text, *texts_after(template)):
            assert not re.search(r"[{}]", told(text, cast)), text
            assert not re.search(r"(^|\. )\{(ship|faction|wilds|sea|city|enemy|[a-z]+\.polity)\}", text), text
            for slot, part in SLOT.findall(text):
                if part == "polity" and slot.lower() != "abroad" and stock is not WAR_NEWS:
                    asked = set(template.conditions[slot.lower()].split())
                    assert asked & {"aligned", "foreign", "home"}, text


def test_no_singular_verb_has_a_polity_for_its_subject():
    """A polity's name may be plural, as the Free Worlds' is."""
    subject_and_verb = re.compile(r"(?:^|\. |\b(?:and|that|what) )\{(?:\w+\.polity|enemy)\} \w+s\b", re.I)
    stock = [*JOBS.values(), *hearsay().values(), *HEADLINES, *WAR_NEWS]
    texts = [text for each in stock for text in (each.text, *texts_after(each))]
    assert [text for text in texts if subject_and_verb.search(text)] == []


def test_a_subject_is_introduced_once_and_a_users_text_stays_text():
    cast = {
        "world": StorySubject("{person}", introduction="{person} (0304)"),
        "ship": StorySubject("the Wren"),
    }
    assert told("{Ship} left {world} for {world}.", cast) == "The Wren left {person} (0304) for {person}."
    assert told("Back to {world}.", cast, after="At {world}.") == "Back to {person}."
