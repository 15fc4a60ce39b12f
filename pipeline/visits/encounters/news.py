"""The news that has reached a world: the referee's events, and rolled ones. It makes one jump-2 a week."""

from collections.abc import Iterator
from functools import cache

from msgspec import convert

from pipeline import hexes
from pipeline.bundled import bundled
from pipeline.dice import Dice
from pipeline.hexes import Position
from pipeline.model.chart import Polity
from pipeline.model.visit import News
from pipeline.secrecy.redaction import fields_known
from pipeline.visits.encounters.jumps import jumps_around, jumps_between
from pipeline.visits.encounters.names import extras
from pipeline.visits.encounters.neighbourhood import Neighbourhood, PublicSky, capitals
from pipeline.visits.encounters.stories import StorySubject, Template, told
from pipeline.visits.encounters.subjects import polity_parts
from pipeline.wording import with_the

ROLLED_PARSECS, ROLLED_JUMPS = 12, 12
ENTERED_PARSECS, ENTERED_JUMPS = 50, 50

_FAR, _NEAR = 7, 3  # news that carries this many parsecs is great, or at least notable


@cache
def headlines() -> dict[str, list[Template]]:
    return convert(bundled(__package__, "news.toml"), dict[str, list[Template]])


def news(around: Neighbourhood) -> list[News]:
    """Return what has arrived by the week and is still talked of, the newest first."""
    found = [*_entered(around), *_rolled(around)]
    return sorted(found, key=lambda each: (-each.week, -each.arrived))


def _entered(around: Neighbourhood) -> Iterator[News]:
    campaign, week, lasts = around.campaign, around.week, around.tables["news_weeks"].rows["entered"]
    for event in campaign.events:
        origin, entry = event.position, event.entry
        if origin is None or entry.week is None or hexes.distance(origin, around.position) > ENTERED_PARSECS:
            continue
        jumps = jumps_between(
            around.public.space, around.position, origin, min(week - entry.week, ENTERED_JUMPS)
        )
        if jumps is None or week - entry.week - jumps >= lasts:
            continue
        is_known = fields_known(campaign, origin) >= {"name", "history"} and not campaign.is_hidden(origin)
        yield News(
            week=entry.week,
            arrived=entry.week + jumps,
            text=entry.text,
            position=origin,
            world=around.name_at(origin),
            secret=entry.secret,
            hidden=entry.hidden or entry.week > campaign.week or not is_known,
        )


def _rolled(around: Neighbourhood) -> Iterator[News]:
    public, week, lasts = around.public, around.week, around.tables["news_weeks"].rows["rolled"]
    for origin, jumps in jumps_around(public.space, around.position, ROLLED_JUMPS).items():
        parsecs = hexes.distance(origin, around.position)
        if parsecs > ROLLED_PARSECS or not public.space.is_public(origin):
            continue
        for happened in range(week - jumps - lasts + 1, week - jumps + 1):
            dice = public.box.dice("news", origin, happened)
            reach = dice.consult(around.tables["news_reach"])
            if reach < parsecs:
                continue
            enemy = public.enemy_near(origin) if _is_war_news(public, origin, happened) else None
            if text := _headline(public, dice, origin, reach, enemy):
                tells_of = (origin, *capitals(public.polity(origin), enemy)) if enemy else (origin,)
                yield News(
                    week=happened,
                    arrived=happened + jumps,
                    text=text,
                    position=origin,
                    world=public.systems[origin].name,
                    hidden=happened > around.campaign.week or around.is_unknown(*tells_of),
                )


def _is_war_news(public: PublicSky, origin: Position, week: int) -> bool:
    """Return whether the world's news of that week is of the war, if it lies on the front of one."""
    return public.box.dice("war news", origin, week).number("topic", 2) == 1


def _headline(
    public: PublicSky, dice: Dice, origin: Position, reach: int, enemy: Polity | None
) -> str | None:
    """Return the event's text, which owes nothing to where it is read. None if nothing fits the world."""
    tags, polity = public.tags[origin], public.polity(origin)
    here = StorySubject(
        public.systems[origin].title, tags | {"aligned"} if polity else tags, parts=polity_parts(polity)
    )
    weight = "great" if reach >= _FAR else "notable" if reach >= _NEAR else "local"
    stock = headlines()[f"{weight}_war" if enemy else weight]
    fitting = [each for each in stock if "people" in tags and each.fits({"here": [here]})]
    if not fitting:
        return None
    headline = dice.choose("headline", fitting)
    cast = extras(dice, public.provinces.native(origin)) | headline.cast(dice, {"here": [here]})
    if enemy:
        cast["enemy"] = StorySubject(with_the(enemy.name))
    return told(headline.text, cast)
