"""The patrons of a week, and their jobs."""

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from msgspec import convert

from pipeline.bundled import bundled
from pipeline.dice import Dice
from pipeline.model.visit import Patron
from pipeline.uwp import EHEX
from pipeline.visits.dice import visit_dice
from pipeline.visits.encounters.names import extras
from pipeline.visits.encounters.neighbourhood import Neighbourhood
from pipeline.visits.encounters.stories import REAL_SLOTS, SLOT, STANDING_SLOTS, Template, told

FRESH_WEEKS = 20  # no job comes twice to one world within this many weeks

_SOCIAL_STANDING = 5
_PAY_STEP = 500


class Job(Template, frozen=True, kw_only=True):
    patron: str  # a career of careers.toml
    needs: str  # the skills and gear that it calls for
    pay: int  # for each jump, if it leads to another world
    terms: str = "on completion"
    outcomes: str  # one to a line


@cache
def jobs(kind: str) -> dict[str, Job]:
    return convert(bundled(__package__, f"jobs/{kind}.toml"), dict[str, Job])


@cache
def careers() -> dict[str, Any]:
    return bundled(__package__, "careers.toml")


def patrons(around: Neighbourhood) -> Iterator[Patron]:
    population = around.system.digit("population")
    if not population:
        return
    fitting = ((key, job) for key, job in _hand(around) if job.fits(around.candidates))
    for key, job in islice(fitting, around.tables["patrons_a_week"].rows[str(min(population, 10))]):
        yield _patron(around, around.dice(f"patron {key}"), job)


def _hand(around: Neighbourhood) -> list[tuple[str, Job]]:
    """Return the week's share of the world's jobs, shuffled. They are dealt into one hand for each week.

    Those that are sure to fit are dealt first, so that every hand has some.
    """
    kinds = [kind for kind, is_used in around.tables["job_kinds"].rows.items() if is_used]
    deck = [
        each
        for kind in kinds
        for each in jobs(kind).items()
        if each[1].fits(around.candidates, STANDING_SLOTS)
    ]
    unsure = set(REAL_SLOTS).difference(STANDING_SLOTS)
    dealer, dice = visit_dice(around.public.cartographer, "jobs", around.position), around.dice("hand")
    deck.sort(key=lambda each: (bool(each[1].slots & unsure), dealer.number(each[0], 2**64)))
    return sorted(
        deck[around.week % FRESH_WEEKS :: FRESH_WEEKS], key=lambda each: dice.number(each[0], 2**64)
    )


def _patron(around: Neighbourhood, dice: Dice, job: Job) -> Patron:
    cast = extras(dice, around.style) | job.cast(dice, around.candidates)
    pay = _pay(around, dice, job.pay * max(each.jumps for each in cast.values()))
    named = [cast[slot.lower()].address for slot, _ in SLOT.findall(job.text)]
    return Patron(
        name=cast["patron"].introduction,
        **_character(dice, job.patron),
        job=f"{told(job.text, cast)} The pay is Cr{pay:,}, {job.terms}.",
        needs=job.needs,
        pay=pay,
        places=tuple(dict.fromkeys(filter(None, [around.system.address, *named]))),
        outcomes=tuple(told(line, cast, job.text) for line in job.outcomes.strip().splitlines()),
        hidden=around.is_unknown(*(each for subject in cast.values() for each in subject.tells_of)),
    )


def _pay(around: Neighbourhood, dice: Dice, usual: int) -> int:
    percent: int = dice.consult(around.tables["job_pay"])
    return max(1, usual * percent // 100 // _PAY_STEP) * _PAY_STEP


def _character(dice: Dice, role: str) -> dict[str, Any]:
    """Return the fields of a Patron that describe the person. The career's first skill is the best."""
    career = careers()[role]
    scores = [dice.roll("characteristic", 2) for _ in range(6)]
    scores[_SOCIAL_STANDING] = max(scores[_SOCIAL_STANDING], career.get("standing", 0))
    terms = dice.roll("terms", 1, base=1)
    first, *others = career["skills"].split(", ")
    others.remove(dice.choose("unlearned", others))
    levels = {first: 1 + terms // 3} | {each: 1 + dice.check(each, 2, 13, terms=terms) for each in others}
    return {
        "role": role,
        "upp": "".join(EHEX[score] for score in scores),
        "age": 17 + 4 * terms + dice.number("years", 4),
        "skills": tuple(f"{skill}-{level}" for skill, level in sorted(levels.items())),
        "manner": dice.choose("manner", _manners()),
    }


@cache
def _manners() -> list[str]:
    return str(bundled(__package__, "manners.toml")["manners"]).strip().splitlines()
