"""What history adds to the book, as data for history.typ. A link is the name of a label, or None."""

from collections.abc import Container, Iterable

from exporters.book.paper import light_theme
from exporters.book.surface_pages import is_bound_whole
from exporters.book.typesetter import Typesetter
from exporters.dossier.parts import Section, Words
from exporters.hidden import tagged
from exporters.maps.themes import load_theme
from exporters.past.entries import Entry, by_century, entries_of, turning_points
from exporters.past.powers import Account
from exporters.past.relations import Relations
from exporters.past.worlds import history_sections
from exporters.polities import PolityKey
from pipeline.hexes import Position
from pipeline.model.chart import Sector
from pipeline.model.system import System


def polity_label(key: PolityKey) -> str:
    # In hexadecimal digits, with breaks, since a long word of the data would be given break points.
    return f"polity {f'{key.code} {key.name}'.encode().hex(' ', 4)}"


def world_label(position: Position) -> str:
    return f"past {position[0]} {position[1]}"


def worlds_with_events(sector: Sector) -> set[Position]:
    """Return the worlds that a link can reach, which are those with a timeline in the book."""
    history = sector.history if is_bound_whole(sector) else None
    return {each for each in sector.by_place if history.events_of_world(each)} if history else set()


def world_past(
    system: System, sector: Sector, reachable: Container[Position], has_polities: bool = True
) -> dict[str, object] | None:
    """Return a world's past. `has_polities` says whether the document has their pages to link to."""
    if not (sections := history_sections(system, sector)):
        return None
    laid_out = [_section(each, reachable, has_polities) for each in sections]
    return {"id": world_label(system.place), "sections": laid_out}


def sector_past(sector: Sector, theme: str, typesetter: Typesetter) -> dict[str, object] | None:
    """Return the sector's diagram and turning points, or None if it has neither."""
    if not (history := sector.history):
        return None
    diagram = Relations([sector]).diagram(load_theme(light_theme(theme)))
    reachable = worlds_with_events(sector)
    centuries = by_century(entries_of(history, turning_points(history), sector.at))
    if not (diagram or centuries):
        return None
    return {
        "is-bound-whole": is_bound_whole(sector),
        "diagram": diagram and typesetter.add_drawing(f"relations{sector.at[0]}_{sector.at[1]}", diagram),
        "centuries": [(century, _entries(entries, reachable)) for century, entries in centuries],
    }


def polity_past(account: Account, reachable: Container[Position]) -> dict[str, object]:
    return {
        "id": polity_label(account.key),
        "name": tagged(account.polity.name, account.polity.hidden),
        "code": account.polity.code,
        "fell": account.polity.fell is not None,
        "sections": [_section(each, reachable) for each in account.sections],
        "timeline": _entries(account.timeline, reachable),
    }


def _section(
    section: Section, reachable: Container[Position], has_polities: bool = True
) -> dict[str, object]:
    lines = [
        (item.label, _pieces(item.words or [Words(item.text, item.position)], reachable, has_polities))
        for item in section.items
    ]
    return section._replace(items=())._asdict() | {"lines": lines}


def _entries(entries: Iterable[Entry], reachable: Container[Position]) -> list[dict[str, object]]:
    return [
        {
            "date": entry.date,
            "words": _pieces(entry.words, reachable),
            "secret": entry.secret,
            "hidden": entry.hidden,
        }
        for entry in entries
    ]


def _pieces(
    words: Iterable[Words], reachable: Container[Position], has_polities: bool = True
) -> list[tuple[str, str | None]]:
    def label(piece: Words) -> str | None:
        if piece.position and piece.position in reachable:
            return world_label(piece.position)
        return polity_label(piece.polity) if piece.polity and has_polities else None

    return [(piece.text, label(piece)) for piece in words]
