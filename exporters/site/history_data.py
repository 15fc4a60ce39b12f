"""What the slider needs to play a sector's past. It is worked out here, so the script has no rules."""

from collections import defaultdict
from typing import Any

from exporters.maps.colours import polity_colour
from exporters.maps.themes import Theme
from exporters.past.entries import Entry
from exporters.polities import polity_key
from exporters.site.addresses import polity_link, polity_slug
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Polity, Sector
from pipeline.model.history import History
from pipeline.model.past_borders import REACH, PastBorders

ALWAYS = 10**9  # years ago, for what has no beginning in the history


def past_map_data(sector: Sector, history: History, theme: Theme) -> dict[str, Any]:
    """Return the polities by code, each hex's holders in turn, and when each world had people."""
    return {
        "polities": {
            code: {
                "id": polity_slug(polity_key(each)),
                "name": each.name,
                "colour": polity_colour(Polity(code, each.name, colour=each.colour), theme),
                "capital": each.capital,
                "founded": ALWAYS if each.founded is None else each.founded,
                "fell": each.fell,
            }
            for code, each in history.by_code.items()
            if not each.hidden
        },
        "hexes": [(*position, turns) for position, turns in _holders_in_turn(sector, history).items()],
        "worlds": {
            system.hex: {"from": years[0], "to": years[1], "mother": history.by_position[system.place].mother}
            for system in sector.systems
            if system.place in history.by_position
            and (years := _peopled(history, system.place, system.people != 0))
        },
    }


def entry_data(entry: Entry) -> dict[str, Any]:
    """Return an event for the list beside the slider. A piece of its text may have an address or a link."""
    return {
        "id": entry.id,
        "ago": entry.years_ago,
        "date": entry.date,
        "heading": entry.heading,
        "words": [
            (text, position and hexes.address(position), polity and polity_link(polity))
            for text, position, polity in entry.words
        ],
        "position": entry.position,
        "isTurningPoint": entry.is_turning_point,
        "secret": entry.secret,
        "hidden": entry.hidden,
    }


def _holders_in_turn(sector: Sector, history: History) -> dict[Position, list[tuple[int, str | None]]]:
    """Return, for each hex that was ever held, each year in which it changed hands and to whom."""
    charted = set(sector.places)
    moved: defaultdict[int, set[Position]] = defaultdict(set, {ALWAYS: charted})
    for event in history.events:
        for transfer in event.transfers:
            moved[event.years_ago] |= charted.intersection(hexes.within(transfer.position, REACH))
    for world in history.worlds:
        if world.settled is not None:
            moved[world.settled] |= charted.intersection(hexes.within(world.position, REACH))
    for polity in sector.polities:
        if (told := history.by_code.get(polity.code)) and told.founded is not None:
            moved[told.founded].update(polity.public_part().hexes)
    turns: dict[Position, list[tuple[int, str | None]]] = {}
    borders = PastBorders(sector)
    for years_ago in sorted(moved, reverse=True):
        holders = borders.holders(moved[years_ago], years_ago)
        for position in sorted(moved[years_ago]):
            before = turns[position][-1][1] if position in turns else None
            if holders.get(position) != before:
                turns.setdefault(position, []).append((years_ago, holders.get(position)))
    return turns


def _peopled(history: History, position: Position, has_people: bool) -> tuple[int, int | None] | None:
    """Return the years in which a world's people came and left, or None if it never had any."""
    if (settled := history.by_position[position].settled) is not None:
        return settled, None
    return (ALWAYS, None) if has_people else history.lost_colony_years(position)
