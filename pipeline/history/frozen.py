"""History that a history.json beside a source has frozen. It stays even where its neighbours now disagree.

A world thaws, and is told afresh, once the campaign contradicts what was frozen of it.
"""

import re
from collections.abc import Callable

from msgspec.structs import replace

from pipeline.history.inputs import HistoryInputs
from pipeline.model.chart import Chart
from pipeline.model.history import Event, History, PolityHistory, WorldHistory, in_order
from pipeline.model.system import System, is_aligned


def kept_parts(inputs: HistoryInputs, chart: Chart) -> History:
    """Return what is frozen of a chart's hexes and still holds, under today's names."""
    sources = (inputs.campaign.source_at(position) for position in chart.places)
    histories = {id(source.history): source.history for source in sources if source and source.history}
    kept = History()
    for history in histories.values():
        part = _kept_of(inputs, chart, history)
        kept = merged(kept, part) if kept.worlds else part
    return kept


def merged(first: History, second: History) -> History:
    """Return two histories of different worlds as one. Each keeps the transfers of its own worlds."""
    events: dict[str, Event] = {}
    for own, other in (first, second), (second, first):
        for event in own.events:
            twin = other.by_id.get(event.id)
            transfers = {each for each in event.transfers if each.position not in other.by_position}
            transfers.update(
                each for each in (twin.transfers if twin else ()) if each.position in other.by_position
            )
            ordered = tuple(sorted(transfers, key=lambda each: each.position))
            events.setdefault(event.id, replace(event, transfers=ordered))
    polities = {(each.code, each.hidden): each for each in second.polities}
    for each in first.polities:
        later = polities.get((each.code, each.hidden))
        polities[each.code, each.hidden] = later if later and later.economy and not each.economy else each
    contests = {(each.position, each.hidden): each for each in first.contested}
    for contest in second.contested:
        earlier = contests.get(key := (contest.position, contest.hidden), contest)
        contests[key] = replace(contest, claimants=tuple(sorted({*earlier.claimants, *contest.claimants})))
    return History(
        worlds=tuple(sorted((*first.worlds, *second.worlds), key=lambda each: each.position)),
        polities=tuple(polities[key] for key in sorted(polities)),
        events=in_order(events.values()),
        contested=tuple(contests[key] for key in sorted(contests)),
        names=(*second.names, *first.names),
    )


def _kept_of(inputs: HistoryInputs, chart: Chart, history: History) -> History:
    campaign, allegiances = inputs.campaign, history.allegiances()
    changed = _changed_polities(inputs, history)
    touched = {
        transfer.position
        for event in history.events
        if changed.intersection(event.polities)
        for transfer in event.transfers
    }
    worlds = {
        system.place: _with_edits(inputs, world)
        for system in chart.systems
        if (world := inputs.frozen(system.place)) and world is history.by_position.get(system.place)
        if system.place not in touched and _holds(inputs, system, world, allegiances.get(system.place))
    }
    gone = {
        position
        for position in history.name_of
        if campaign.is_withheld(position) and not (position in worlds and worlds[position].hidden)
    }
    thawed = (history.by_position.keys() & chart.by_place.keys()) - worlds.keys()
    rename = _renamer(inputs, chart, history)

    events: dict[str, Event] = {}
    for event in history.events:
        transfers = tuple(each for each in event.transfers if each.position not in gone | thawed)
        is_lost = gone.intersection(event.worlds)
        is_retold = event.worlds and event.worlds[0] in thawed and not transfers
        if is_retold or changed.intersection(event.polities) or (is_lost and not transfers):
            continue
        kept = replace(
            event, transfers=transfers, causes=tuple(each for each in event.causes if each in events)
        )
        if is_lost:
            kept = replace(kept, text="Worlds change hands.", worlds=(), polities=(), secret=None)
        events[event.id] = replace(kept, text=rename(kept.text), secret=kept.secret and rename(kept.secret))

    def kept_polity(polity: PolityHistory) -> PolityHistory:
        own = next(
            (each for each in chart.polities if (each.code, each.hidden) == (polity.code, polity.hidden)),
            None,
        )
        aims = (
            each for each in polity.aims if gone.isdisjoint(each.worlds) and changed.isdisjoint(each.polities)
        )
        relations = (each for each in polity.relations if each.code not in changed)
        return replace(
            polity,
            name=own.name if own else polity.name,
            colour=own.colour if own else polity.colour,
            capital=None if polity.capital in gone else polity.capital,
            aims=tuple(replace(each, text=rename(each.text)) for each in aims),
            relations=tuple(
                replace(
                    each,
                    cause=each.cause and rename(each.cause),
                    event=each.event if each.event in events else None,
                )
                for each in relations
            ),
            secret=(own and own.secret) or (polity.secret and rename(polity.secret)),
        )

    def kept_world(world: WorldHistory) -> WorldHistory:
        factions = (each for each in world.factions if each.polity not in changed)
        return replace(
            world,
            mother=None if world.mother in gone else world.mother,
            factions=tuple(replace(each, aim=each.aim and rename(each.aim)) for each in factions),
        )

    inside = set(chart.places)
    return History(
        worlds=tuple(map(kept_world, worlds.values())),
        polities=tuple(
            kept_polity(each) for each in history.polities if each.hidden or each.code not in changed
        ),
        events=tuple(events.values()),
        contested=tuple(
            each
            for each in history.contested
            if each.position in inside and changed.isdisjoint(each.claimants)
        ),
        names=tuple((at, rename(name)) for at, name in history.names if at not in gone),
    )


def _changed_polities(inputs: HistoryInputs, history: History) -> set[str]:
    """Return the codes of the frozen polities whose entries now give them another past, or none."""
    register, changed = inputs.register, set()
    for polity_id in register.with_entries():
        polity = register.by_id[polity_id]
        record = history.by_code.get(polity.code)
        if not record or record.hidden or not register.sources_of(polity_id):
            continue
        if polity.hidden and any(each.hidden and each.code == polity.code for each in history.polities):
            continue  # it was hidden when frozen, and `record` is a public namesake's
        keys = register.keys_of(polity_id)
        stances = {each.code: each.stance for each in record.relations}
        is_same = (
            keys.get("founded", record.founded) == record.founded
            and keys.get("ruler", record.ruler and record.ruler.name) == (record.ruler and record.ruler.name)
            and keys.get("reroll", record.reroll) == record.reroll
            and keys.get("aims", (aims := tuple(each.text for each in record.aims))) == aims
            and all(
                stances.get(code) == stance
                for code, stance in keys["relations"].items()
                if not register.is_hidden(code)
            )
        )
        if polity.hidden or keys.get("remove") or not is_same:
            changed.add(polity.code)
    return changed


def _holds(inputs: HistoryInputs, system: System, world: WorldHistory, allegiance: str | None) -> bool:
    """Return whether the campaign still agrees with what was frozen of a world."""
    campaign, position = inputs.campaign, system.place
    entered, filed = inputs.entered(position), campaign.imported(position)
    joins = {
        each.entry.years_ago for each in campaign.events if each.entry.joins and each.position == position
    }
    source = campaign.source_at(position)
    dates = (
        {each.years_ago for each in source.history.events_of_world(position)}
        if source and source.history
        else set()
    )
    today = system.allegiance if is_aligned(system.allegiance) and not system.hidden else None
    return (
        filed is not None
        and (system.uwp, system.zone, system.hidden) == (filed.uwp, filed.zone, world.hidden)
        and today == (allegiance if is_aligned(allegiance) else None)
        and all(
            entered.get(key, value) == value
            for key, value in (
                ("settled", world.settled),
                ("mother", world.mother),
                ("joined", world.joined),
                ("zone_reason", world.zone_reason),
            )
        )
        and joins <= dates
        and not any(
            campaign.edit_at(position).rerolls.get(part) for part in ("history", "factions", "zone_reason")
        )
    )


def _with_edits(inputs: HistoryInputs, world: WorldHistory) -> WorldHistory:
    """Return the world with the entered facts that no event depends on."""
    if (factions := inputs.entered_factions(world.position)) is not None:
        world = replace(world, factions=factions)
    return replace(world, zone_secret=inputs.entered(world.position).get("zone_secret", world.zone_secret))


def _renamer(inputs: HistoryInputs, chart: Chart, history: History) -> Callable[[str], str]:
    """Return a function that brings the names of renamed worlds and polities up to date in a text."""
    edits = {at: inputs.campaign.edit_at(at) for at in history.name_of if inputs.space.is_public(at)}
    edited = [at for at, edit in edits.items() if "name" in edit.facts or edit.rerolls.get("name")]
    names = {history.name_of[at]: inputs.names[at] for at in edited}
    for polity in chart.polities:
        if not polity.hidden and (record := history.by_code.get(polity.code)) and not record.hidden:
            names[record.name] = polity.name
    names = {old: new for old, new in names.items() if old != new}
    if not names:
        return lambda text: text
    pattern = re.compile(
        rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)"
    )
    return lambda text: pattern.sub(lambda found: names[found[0]], text)
