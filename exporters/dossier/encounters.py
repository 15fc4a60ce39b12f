"""The sections of a visit that are about people.

Their keys are `patron-1`, `outcomes-1` and so on, `ships`, `rumours`, `truth` and `news`, and for what only
the referee's edition has, `hidden-ships`, `hidden-rumours` and `hidden-news`.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from exporters.dossier.parts import Item, Section, without_empty
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.visit import News, Patron, Rumour, Vessel, Visit


def encounter_sections(visit: Visit) -> Iterator[Section]:
    """Yield each section that has something to say. None mixes public things with the referee's."""
    patrons = sorted(visit.patrons, key=lambda each: each.hidden)
    for number, patron in enumerate(patrons, 1):
        yield from _patron(patron, number)
    hidden_ships = [_ship(each, visit) for each in visit.ships if each.hidden]
    lists = (
        _list("ships", "Ships", [_ship(each, visit) for each in visit.ships if not each.hidden]),
        _list("hidden-ships", "Other ships", hidden_ships, referee_only=True),
        *_rumours(visit.rumours),
        _list("news", "News", [_news(each, visit) for each in visit.news if not each.hidden]),
        _list("hidden-news", "Other news", list(_referees_news(visit)), referee_only=True),
    )
    yield from without_empty(lists)


def _list(key: str, heading: str, items: Sequence[Item], *, referee_only: bool = False) -> Section:
    return Section(key, heading, items=tuple(items), referee_only=referee_only)


def _patron(patron: Patron, number: int) -> Iterator[Section]:
    figures = _joined(", ", patron.upp, f"age {patron.age}" if patron.age else None)
    person = _joined(" ", _sentence(figures), _sentence(", ".join(patron.skills)), patron.manner)
    items = tuple(
        Item(label, text) for label, text in (("Calls for", patron.needs), ("Patron", person)) if text
    )
    heading = _joined(", ", f"Patron: {patron.name}", patron.role)
    yield Section(f"patron-{number}", heading, (patron.job,), items, referee_only=patron.hidden)
    if patron.outcomes:
        yield _list(
            f"outcomes-{number}",
            f"Roll 1D6 for {patron.name}'s job",
            _by_roll(patron.outcomes),
            referee_only=True,
        )


def _by_roll(outcomes: Sequence[str]) -> list[Item]:
    """Return one item for each run of rolls that have the same outcome."""
    items = []
    for text, run in groupby(enumerate(outcomes, 1), key=itemgetter(1)):
        first, *rest = (roll for roll, _ in run)
        items.append(Item(f"{first}\N{EN DASH}{rest[-1]}" if rest else str(first), text))
    return items


def _joined(between: str, *parts: str | None) -> str:
    return between.join(filter(None, parts))


def _sentence(words: str) -> str:
    return words if not words or words.endswith((".", "!", "?")) else f"{words}."


def _world(position: Position, name: str | None, visit: Visit) -> str:
    where = hexes.short_address(position, hexes.sector_of(visit.position))
    return f"{name} ({where})" if name else where


def _ship(ship: Vessel, visit: Visit) -> Item:
    kind = f"{ship.kind}, {ship.tons:,} tons" if ship.tons else ship.kind
    what = _joined("; ", kind, ship.flag, ship.captain and f"Captain {ship.captain}")
    voyage = f"From {_world(ship.start, ship.start_name, visit)}" if ship.start else "Based here"
    voyage += f" with {ship.cargo}" if ship.cargo else ""
    if ship.end:
        voyage += (
            ", and going back"
            if ship.end == ship.start
            else f", bound for {_world(ship.end, ship.end_name, visit)}"
        )
    where = _joined(": ", "In port" if ship.in_port else "In space", ship.doing)
    return Item(ship.name, f"{what}. {voyage}. {_sentence(where)}")


def _rumours(rumours: Sequence[Rumour]) -> Iterator[Section]:
    numbered = list(enumerate(sorted(rumours, key=lambda each: each.hidden), 1))
    for key, heading, hidden in (("rumours", "Rumours", False), ("hidden-rumours", "Other rumours", True)):
        heard = [Item(str(number), each.text) for number, each in numbered if each.hidden == hidden]
        yield _list(key, heading, heard, referee_only=hidden)
    truths = [
        Item(str(number), _joined(" ", f"{each.true}.", each.behind))
        for number, each in numbered
        if each.true is not None
    ]
    yield _list("truth", "Behind the rumours", truths, referee_only=True)


def _news(news: News, visit: Visit, text: str | None = None) -> Item:
    weeks = visit.week - news.week
    age = {0: "This week", 1: "Last week"}.get(weeks, f"{weeks} weeks ago")
    where = "Here" if news.position == visit.position else _world(news.position, news.world, visit)
    return Item(age, f"{where}: {text or news.text}")


def _referees_news(visit: Visit) -> Iterator[Item]:
    for news in visit.news:
        if news.hidden or news.secret:
            yield _news(news, visit, f"{news.text} In truth: {news.secret}" if news.secret else None)
