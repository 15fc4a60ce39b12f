"""What history adds to a world's dossier. The sections' keys are `past`, `factions`, `events` and `truth`."""

from collections.abc import Iterator

from exporters.dossier.parts import Item, Section, Words
from exporters.past.entries import date_label, in_year, linked, linked_item, outcome_for, world_name
from exporters.polities import polity_key
from pipeline.hexes import Position
from pipeline.model.chart import Chart
from pipeline.model.history import Contest, Event, Faction, History, WorldHistory
from pipeline.model.system import System


def history_sections(system: System, chart: Chart) -> list[Section]:
    """Return the sections that have something to say, which is none for a chart without history."""
    if not (history := chart.history):
        return []
    world = history.by_position.get(system.place) or WorldHistory(position=system.place)
    events = history.events_of_world(system.place)
    contests = [each for each in history.contested if each.position == system.place]
    facts = (*_origins(history, world, system), *_standing(history, world, events, contests))
    told = [_event(history, each, system.place) for each in events if not each.hidden]
    truths = tuple(_truths(history, world, events, contests))
    sections = (
        Section("past", "History", items=facts),
        Section("factions", "Factions", items=tuple(_faction(history, each) for each in world.factions)),
        Section("events", "Timeline", items=tuple(told)),
        Section("truth", "Secret history", truths, referee_only=True),
    )
    return [section for section in sections if section.items or section.paragraphs]


def _event(history: History, event: Event, position: Position) -> Item:
    words = linked(history, event.text + outcome_for(history, event, position), event.worlds, event.polities)
    return linked_item(date_label(history, event.years_ago), words, event.id)


def _origins(history: History, world: WorldHistory, system: System) -> Iterator[Item]:
    if world.settled is not None:
        origin = "" if world.mother else ", as an origin: it has no mother world"
        yield Item("Settled", date_label(history, world.settled) + origin)
    if world.mother:
        yield Item("Mother world", world_name(history, world.mother), world.mother)
    if world.joined is not None and (polity := history.by_code.get(system.allegiance or "")):
        words = Words(polity.name, polity=polity_key(polity)), Words(f", {in_year(history, world.joined)}")
        yield linked_item("Joined", words)


def _standing(
    history: History, world: WorldHistory, events: list[Event], contests: list[Contest]
) -> Iterator[Item]:
    for polity in history.polities:
        if polity.capital == world.position and not polity.hidden:
            name = Words(polity.name, polity=polity_key(polity))
            if polity.fell is None:
                yield linked_item("Capital of", (name,))
            else:
                yield linked_item(
                    "Once capital of", (name, Words(f", which fell {in_year(history, polity.fell)}"))
                )
    for contest in contests:
        if not contest.hidden:
            yield linked_item(
                "Claimed by", linked(history, _names(history, contest.claimants), (), contest.claimants)
            )
    if world.zone_reason:
        yield Item("Reason for zone", world.zone_reason)
    for ruin in (each for each in events if _left_ruins(each, world.position)):
        builders = f" by the {_names(history, ruin.polities[:1])}" if ruin.polities else ""
        text = f"Left{builders} {in_year(history, ruin.years_ago)}"
        yield linked_item("Ruins", linked(history, text, (), ruin.polities), ruin.id)


def _left_ruins(event: Event, position: Position) -> bool:
    return event.kind == "ruin" and event.worlds[:1] == (position,) and not event.hidden


def _names(history: History, codes: tuple[str, ...]) -> str:
    known = history.by_code
    return ", ".join(known[code].name if code in known else code for code in codes)


def _faction(history: History, faction: Faction) -> Item:
    leader = f", led by {faction.leader}" if faction.leader else ""
    text = f"{faction.name}{leader}. {faction.aim or ''}".rstrip()
    polities = [faction.polity] if faction.polity else []
    return linked_item(faction.strength.capitalize(), linked(history, text, (), polities))


def _truths(
    history: History, world: WorldHistory, events: list[Event], contests: list[Contest]
) -> Iterator[str]:
    for event in events:
        date = date_label(history, event.years_ago)
        if event.hidden:
            yield f"{date}, unknown to the players: {event.text} {event.secret or ''}".rstrip()
        elif event.secret:
            yield f"{date}: {event.secret}"
    if world.zone_secret and all(event.secret != world.zone_secret for event in events):
        yield f"The zone: {world.zone_secret}"
    yield from (f"{each.name}: {each.secret}" for each in world.factions if each.secret)
    yield from (
        f"Claimed in secret by {_names(history, each.claimants)}." for each in contests if each.hidden
    )
