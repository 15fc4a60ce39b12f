"""The sections of a visit that are about people.

Their keys are `patron-1`, `outcomes-1` and so on, `ships`, `rumours`, `truth` and `news`, and for what only
the referee's edition has, `hidden-ships`, `hidden-rumours` and `hidden-news`.
"""

from collections.abc import Iterator, Sequence

from exporters.dossier.parts import Item, Section
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.visit import News, Patron, Rumour, Vessel, Visit


def encounter_sections(visit: Visit) -> Iterator[Section]:
    """Yield each section that has something to say. None mixes public things with the referee's."""
    patrons = sorted(visit.patrons, key=lambda each: each.hidden)
    for number, patron in enumerate(patrons, 1):
        yield from _patron(patron, number)
    lists = (
        _list("ships", "Ships", [_ship(each, visit) for each in visit.ships if not each.hidden]),
        _list(
            "hidden-ships", "Other ships", [_ship(each, visit) for each in visit.ships if each.hidden], True
        ),
        *_rumours(visit.rumours),
        _list("news", "News", [_news(each, visit) for each in visit.news if not each.hidden]),
        _list("hidden-news", "Other news", list(_referees_news(visit)), True),
    )
    yield from (section for section in lists if section.items)


def _list(key: str, heading: str, items: Sequence[Item], referee_only: bool = False) -> Section:
    return Section(key, heading, items=tuple(items), referee_only=referee_only)


def _patron(patron: Patron, number: int) -> Iterator[Section]:
    items = (
        Item("Calls for", patron.needs),
        Item("Patron", f"{patron.upp}, age {patron.age}. {', '.join(patron.skills)}. {patron.manner}"),
    )
    heading = f"Patron: {patron.name}, {patron.role.lower()}"
    yield Section(f"patron-{number}", heading, (patron.job,), items, referee_only=patron.hidden)
    if patron.outcomes:
        outcomes = [Item(str(roll), text) for roll, text in enumerate(patron.outcomes, 1)]
        yield _list(f"outcomes-{number}", f"Roll 1D6 for {patron.name}'s job", outcomes, True)


def _world(position: Position, name: str | None, visit: Visit) -> str:
    where = hexes.short_address(position, hexes.sector_of(visit.position))
    return f"{name} ({where})" if name else where


def _ship(ship: Vessel, visit: Visit) -> Item:
    what = [
        f"{ship.kind}, {ship.tons:,} tons" if ship.tons else ship.kind,
        ship.flag,
        f"Captain {ship.captain}",
    ]
    voyage = f"From {_world(ship.start, ship.start_name, visit)}" if ship.start else "Based here"
    voyage += f" with {ship.cargo}" if ship.cargo else ""
    if ship.end:
        voyage += (
            ", and going back"
            if ship.end == ship.start
            else f", bound for {_world(ship.end, ship.end_name, visit)}"
        )
    where = "In port" if ship.in_port else "In space"
    return Item(ship.name, f"{'; '.join(filter(None, what))}. {voyage}. {where}: {ship.doing}.")


def _rumours(rumours: Sequence[Rumour]) -> Iterator[Section]:
    numbered = list(enumerate(sorted(rumours, key=lambda each: each.hidden), 1))
    for key, heading, hidden in (("rumours", "Rumours", False), ("hidden-rumours", "Other rumours", True)):
        heard = [Item(str(number), each.text) for number, each in numbered if each.hidden == hidden]
        yield _list(key, heading, heard, hidden)
    truths = [
        Item(str(number), f"{each.true}. {each.behind}") for number, each in numbered if each.true is not None
    ]
    yield _list("truth", "Behind the rumours", truths, True)


def _news(news: News, visit: Visit, text: str | None = None) -> Item:
    weeks = visit.week - news.week
    age = {0: "This week", 1: "Last week"}.get(weeks, f"{weeks} weeks ago")
    where = "Here" if news.position == visit.position else _world(news.position, news.world, visit)
    return Item(age, f"{where}: {text or news.text}")


def _referees_news(visit: Visit) -> Iterator[Item]:
    for news in visit.news:
        if news.hidden or news.secret:
            yield _news(news, visit, f"{news.text} In truth: {news.secret}" if news.secret else None)
