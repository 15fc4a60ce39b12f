"""The history of any set of hexes. Each part below reads only those made before it."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from pipeline.hexes import Position
from pipeline.history import frozen, present
from pipeline.history.allegiances import Allegiances
from pipeline.history.dealings import Diplomacy
from pipeline.history.entered import EnteredPast, note_needed_dates
from pipeline.history.factions import factions_of
from pipeline.history.fallen import FallenState, FallenStates
from pipeline.history.hazards import hazards_of
from pipeline.history.inputs import JUMP, HistoryInputs
from pipeline.history.narrator import Narrator
from pipeline.history.powers import Power, Powers
from pipeline.history.settlement import Settling
from pipeline.history.shared_stories import SharedStories
from pipeline.history.state_stories import StateStories
from pipeline.history.telling import State, Teller, Told
from pipeline.history.world_stories import WorldStory, changes_of_hands
from pipeline.memo import Memo
from pipeline.model.chart import Chart, Polity
from pipeline.model.history import (
    Contest,
    History,
    PolityHistory,
    Stance,
    WorldHistory,
    in_order,
    named_positions,
)
from pipeline.model.system import System
from pipeline.overlay.space import Space
from pipeline.polities.register import PolityRegister


class Historian:
    """Raises InputError for an entry of the campaign that cannot hold."""

    def __init__(self, space: Space, register: PolityRegister) -> None:
        self._inputs = inputs = HistoryInputs(space, register)
        note_needed_dates(inputs)
        teller = Teller(inputs)
        settlement = Settling(inputs, teller)
        fallen = FallenStates(inputs, teller, settlement, self._is_timeless)
        powers = Powers(inputs, teller, settlement, fallen)
        diplomacy = Diplomacy(inputs, powers)
        allegiances = Allegiances(inputs, settlement, fallen, powers, diplomacy)
        states = StateStories(inputs, teller, fallen, powers, allegiances)
        shared = SharedStories(inputs, teller, fallen, powers, diplomacy, allegiances, states)
        self._narrator = Narrator(
            inputs, teller, settlement, fallen, powers, diplomacy, allegiances, states, shared
        )
        self._entries = EnteredPast(self._narrator)
        self._accounts = Memo[Power, tuple[PolityHistory, list[State]]](
            lambda power: present.account_of(self._narrator, power)
        )
        self._polity_events = Memo[Power, list[Told]](lambda power: states.whole(power) + shared.whole(power))

    def history_of(self, chart: Chart) -> History:
        """Return the history of a chart's worlds and of their polities, with all its secrets."""
        inputs = self._inputs
        inputs.systems.update({each.place: each for each in chart.systems if each.description})
        kept = frozen.kept_parts(inputs, chart)
        rest = [each for each in chart.systems if each.place not in kept.by_position]
        history = self._rolled(chart, rest, kept)
        if kept.worlds:
            history = frozen.merged(kept, history)
        names = {
            position: name
            for position in sorted(named_positions(history))
            if (name := kept.name_of.get(position) or self._name(position))
        }
        inputs.systems.clear()  # they are large, and the next chart needs only their claims
        return replace(history, year=inputs.campaign.settings.calendar.year, names=tuple(names.items()))

    def stance_between(self, one: Polity, other: Polity) -> Stance:
        """Return the stance of two polities of the register."""
        assert one.id and other.id
        powers = self._narrator.powers.by_id
        return self._narrator.diplomacy.between(powers[one.id], powers[other.id]).stance

    def _name(self, position: Position) -> str | None:
        return self._inputs.names[position] if self._inputs.space.occupied[position] else None

    def _is_timeless(self, position: Position) -> bool:
        """Return whether the world is in a polity whose past is not told, and so has always been."""
        campaign = self._inputs.campaign
        # Who holds a far world is costly to learn, and only a source or an entry can make a polity timeless.
        may_be = campaign.sources or position in campaign.worlds or position in self._entered_timeless
        member = self._inputs.members[position] if may_be else None
        return bool(member and not self._narrator.powers.has_past[member])

    @cached_property
    def _entered_timeless(self) -> set[Position]:
        """Return the hexes that may belong to a polity which has an entry and no past."""
        register, has_past = self._inputs.register, self._narrator.powers.has_past
        return {
            at for each in register.with_entries() if not has_past[each] for at in register.may_hold(each)
        }

    def _rolled(self, chart: Chart, systems: Sequence[System], kept: History) -> History:
        narrator = self._narrator
        worlds, told, named = [], list[Told](), list[State]()
        for system in systems:
            world, events, states = self._world(system)
            worlds.append(world)
            told += events
            named += states
        public = (narrator.powers.of(each.place) for each in chart.systems)
        whole = {each.code for each in kept.polities if each.economy and not each.hidden}
        charted = [power for power in dict.fromkeys(public) if power and power.code not in whole]
        unfrozen = {each.place for each in systems}
        for power in dict.fromkeys(narrator.powers.of(each.place) for each in systems):
            for each in self._polity_events[power] if power else []:
                # A frozen polity keeps its story, and gains only what the other worlds need of a new one.
                if power in charted or any(move.position in unfrozen for move in each.event.transfers):
                    told.append(each)
        inside, codes = set(chart.places), {each.code for each in chart.polities}
        told += [
            each
            for each in self._entries.events
            if inside.intersection(each.event.worlds) or codes.intersection(each.event.polities)
        ]
        contests = list(self._contests(chart, kept, named))
        events = _with_causes(told)
        named += [state for each in events for state in each.states]
        named += [narrator.powers.by_id[each.id] for each in chart.polities if each.id and each.hidden]
        return History(
            worlds=tuple(worlds),
            polities=self._polities(charted, named),
            events=in_order(each.event for each in events),
            contested=tuple(contests),
        )

    def _world(self, system: System) -> tuple[WorldHistory, list[Told], list[State]]:
        """Return a world's facts, its events, and the states that its facts name."""
        narrator, inputs, position = self._narrator, self._inputs, system.place
        entered, power = inputs.entered(position), narrator.powers.of(position)
        steps = (
            narrator.allegiances.steps[position]
            if inputs.members[position] or inputs.worlds[position]
            else []
        )
        world = WorldHistory(
            position=position,
            settled=entered.get("settled"),
            mother=entered.get("mother"),
            joined=steps[-1].years_ago if steps and power else None,
            first_allegiance=power.code if power and not steps else None,
            zone_reason=entered.get("zone_reason"),
            hidden=system.hidden,
        )
        told: list[Told] = []
        ties: list[tuple[str, State]] = []
        if inputs.worlds[position]:
            story = WorldStory(narrator, position)
            told, ties = list(story.events.values()), self._ties(position, power)
            settlement = narrator.settlement
            world = replace(world, settled=settlement.dates[position], mother=settlement.mothers[position])
            world = replace(world, zone_reason=story.zone_reason, zone_secret=story.zone_secret)
            if tenure := narrator.fallen.tenures[position]:
                told += narrator.fallen.stories[tenure.state].values()
        else:
            told = list(changes_of_hands(narrator, position, steps).values())
            world = self._with_plain_zone_reason(world, system)
        profile = system.profile if inputs.has_past(position) else None
        factions = factions_of(inputs, narrator.teller, position, profile, ties)
        world = replace(world, factions=factions, zone_secret=entered.get("zone_secret", world.zone_secret))
        about = {each.polity for each in factions}
        return world, told, [state for _, state in ties if state.code in about] + ([power] if power else [])

    def _with_plain_zone_reason(self, world: WorldHistory, system: System) -> WorldHistory:
        """Return a hidden world's facts with a reason for its zone, which no event can give it."""
        profile, position = system.profile, system.place
        if world.zone_reason or not (system.warning_zone and profile and self._inputs.has_past(position)):
            return world
        dice = self._inputs.dice("zone reason", position, "zone_reason")
        topic = f"{system.zone}.{dice.choose('reason', hazards_of(profile))}"
        said = self._narrator.teller.say((position, dice.number("words", 2**32)), topic, {})
        return replace(world, zone_reason=said.text, zone_secret=said.truth)

    def _ties(self, position: Position, power: Power | None) -> list[tuple[str, State]]:
        """Return the states that a world's factions may be about, with one that lost it first."""
        narrator = self._narrator
        formers = [step.holder for step in narrator.allegiances.steps[position] if step.holder is not power]
        ties: list[tuple[str, State]] = [("former", each) for each in formers[-1:] if each]
        if tenure := narrator.fallen.tenures[position]:
            ties.append(("fallen", tenure.state))
        if power and power.seat not in (None, position):
            ties.append(("member", power))
        elif not power and (near := next(self._inputs.foreign_worlds(position, JUMP), None)):
            ties.append(("neighbour", narrator.powers.by_id[near[1]]))
        return ties

    def _contests(self, chart: Chart, kept: History, named: list[State]) -> Iterator[Contest]:
        """Yield the chart's contested hexes, and add their claimants to `named`."""
        narrator, campaign, register = self._narrator, self._inputs.campaign, self._inputs.register
        entered: dict[Position, list[Power]] = {}
        charted = (each.id for each in chart.polities if each.id)
        for polity_id in dict.fromkeys([*register.with_entries(), *charted]):
            for position in register.by_id[polity_id].contested:
                entered.setdefault(position, []).append(narrator.powers.by_id[polity_id])
        for position in chart.places:
            source = campaign.source_at(position)
            is_rolled = not source or (source.has_past and not (source.history and kept.worlds))
            claimants = present.claimants_of(narrator, position) if is_rolled else set()
            claimants.update(entered.get(position, ()))
            named += claimants
            for is_hidden in (False, True) if claimants else ():
                codes = [each.code for each in claimants if register.by_id[each.id].hidden == is_hidden]
                if codes:
                    yield Contest(position, tuple(sorted(codes)), is_hidden)

    def _polities(self, charted: list[Power], named: list[State]) -> tuple[PolityHistory, ...]:
        """Return whole accounts of the charted polities, and outlines of all others that are named."""
        narrator = self._narrator
        records: dict[State, PolityHistory] = {power: self._accounts[power][0] for power in charted}
        named = named + [state for power in charted for state in self._accounts[power][1]]
        for state in dict.fromkeys(named):
            if isinstance(state, FallenState):
                records[state] = narrator.fallen.record(state)
            elif isinstance(state, Power) and state not in records:
                outline = present.outline_of(narrator, state)
                theirs = (
                    replace(relation, code=power.code)
                    for power in charted
                    for relation in records[power].relations
                    if (relation.code, relation.hidden) == (state.code, outline.hidden)
                )
                records[state] = replace(outline, relations=tuple(sorted(theirs, key=lambda each: each.code)))
        # Of two that share a code, the charted one is kept.
        by_code = {(each.code, each.hidden): each for each in reversed(records.values())}
        return tuple(by_code[key] for key in sorted(by_code))


def _with_causes(told: list[Told]) -> list[Told]:
    """Return the events, each once, with all that led to them."""
    found: dict[str, Told] = {}
    while told:
        if (each := told.pop()).event.id not in found:
            found[each.event.id] = each
            told += each.causes
    return sorted(found.values(), key=lambda each: each.event.id)
