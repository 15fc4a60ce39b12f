"""What is being said around the port. The words of a rumour are chosen before, and apart from, its truth."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import islice
from typing import Literal

from msgspec import convert

from pipeline import hexes
from pipeline.bundled import bundled
from pipeline.model.system import PIRATE_BASE, without_pirates
from pipeline.model.visit import Rumour
from pipeline.visits.encounters.names import extras
from pipeline.visits.encounters.neighbourhood import Neighbourhood
from pipeline.visits.encounters.stories import StorySubject, Template, told
from pipeline.wording import joined_with_and


class Hearsay(Template, frozen=True, kw_only=True):
    true: str  # what lies behind it, if it is true
    false: str
    proved_by: Literal["pirates", "secret-base", "secret-site"] | None = None  # a secret that makes it true


@cache
def hearsay() -> dict[str, Hearsay]:
    return convert(bundled(__package__, "rumours.toml"), dict[str, Hearsay])


def rumours(around: Neighbourhood) -> Iterator[Rumour]:
    if "people" not in around.tags:
        return
    dice = around.dice("rumours")
    shuffled = sorted(hearsay().items(), key=lambda each: dice.number(each[0], 2**64))
    fitting = ((key, story) for key, story in shuffled if story.fits(around.candidates))
    for key, story in islice(fitting, dice.consult(around.tables["rumours_a_week"])):
        cast = extras(dice, around.style) | story.cast(dice, around.candidates)
        proof = _proof(around, story, cast)
        rolled = around.dice(f"truth of {key}").consult(around.tables["rumour_truth"])
        is_true = bool(proof) or rolled == "true"
        yield Rumour(
            text=told(story.text, cast),
            true=is_true,
            behind=proof or told(story.true if is_true else story.false, cast, story.text),
            hidden=around.is_unknown(*(each for subject in cast.values() for each in subject.tells_of)),
        )


def _proof(around: Neighbourhood, story: Hearsay, cast: Mapping[str, StorySubject]) -> str | None:
    """Return the referee's secret that bears the rumour out, if there is one."""
    if not story.proved_by or around.campaign.edition == "player":
        return None
    if story.proved_by == "secret-site":
        system = around.space.completed(around.space.system(around.position), ("details", "places"))
        meant = (each for each in system.places if f"{system.address}/{each.id}" == cast["place"].address)
        return " ".join(site.text for place in meant for site in place.secret_sites)
    system = around.space.system(hexes.parse_position(str(cast["world"].address), is_limited=False))
    if story.proved_by == "pirates":
        has_pirates = PIRATE_BASE in (*system.bases, *system.secret_bases)
        return f"The {system.title} system has a pirate base." if has_pirates else None
    bases = joined_with_and(without_pirates(system.secret_bases))
    return f"The {system.title} system has a secret {bases} base." if bases else None
