"""The events of each of today's polities: its founding, growth, rulers and turning points."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import chain, cycle

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.history.allegiances import Allegiances
from pipeline.history.arcs import told_arc
from pipeline.history.fallen import FallenStates
from pipeline.history.inputs import HistoryInputs
from pipeline.history.powers import PROVINCE, Power, Powers
from pipeline.history.telling import Slot, Teller, Told, data, phrases
from pipeline.memo import Memo

_YEARS_AN_ARC = 90


class StateStories:
    def __init__(
        self,
        inputs: HistoryInputs,
        teller: Teller,
        fallen: FallenStates,
        powers: Powers,
        allegiances: Allegiances,
    ) -> None:
        self._inputs, self._teller, self._fallen = inputs, teller, fallen
        self._powers, self._allegiances = powers, allegiances
        self.beginnings = Memo(self._beginning)  # a polity's founding, last, and what led to it
        self.expansions = Memo(self._expansions)  # by the `via` of their steps

    def founding(self, power: Power) -> Told | None:
        return beginning[-1] if (beginning := self.beginnings[power]) else None

    def whole(self, power: Power) -> list[Told]:
        """Return all the events of a polity that it shares with no neighbour."""
        events = list(self.beginnings[power])
        if power.seat:
            events += [*self.expansions[power].values(), *self._successions(power), *self._arcs(power)]
        return events

    def slots(self, power: Power, years_ago: int, /, **more: Slot) -> dict[str, Slot]:
        """Return the slots of a polity and its ruler in that year, with any more."""
        return {"state": power, "ruler": str(self._powers.ruler(power, years_ago)), **more}

    def _beginning(self, power: Power) -> list[Told]:
        if power.founded is None:
            return []
        tell = partial(self._teller.tell, turn=power.turn)
        moved_by, seat = self._allegiances.moved_by, power.seat
        near = hexes.within(seat, PROVINCE) if seat else self._powers.worlds[power.id]
        near = [each for each in near if self._inputs.members[each] == power.id]
        first = moved_by(("founding", power), near)
        transfers = [(each, power) for each in first]
        if not seat:
            return [
                tell(power.id, power.founded, "founding", "founding.entered", {"state": power}, (), transfers)
            ]
        slots = self.slots(power, power.founded) | {"world": seat}
        before = []
        if power.parent:
            slots["other"], province = power.parent, moved_by(("province", power), near)
            taken: dict[str, Slot] = {"world": seat, "state": power.parent, "worlds": province or [seat]}
            moves = [(each, power.parent) for each in province]
            causes = [self.founding(power.parent)]
            before.append(tell(power.id, power.annexed, "expansion", "growth.province", taken, causes, moves))
        elif power.forerunner:
            before.append(self._fallen.stories[power.forerunner]["fall"])
        if power.origin == "heir" and power.forerunner:
            slots["fallen"] = power.forerunner
        else:
            date = power.founded + self._powers.dice("prelude", power.id).number("years", 6)
            scene = {key: slot for key, slot in slots.items() if key not in ("state", "ruler")}
            scene["leader"] = self._powers.ruler(power, power.founded).name
            before.append(tell(power.id, date, "crisis", f"prelude.{power.origin}", scene, before))
        others = [each for each in first if each != seat]
        topic = f"founding.{power.origin if others or power.parent else 'alone'}"
        slots["worlds"] = (first if power.parent else others) or [seat]
        kind = "secession" if power.parent else "founding"
        return [*before, tell(power.id, power.founded, kind, topic, slots, before[-1:], transfers)]

    def _expansions(self, power: Power) -> dict[tuple[object, ...], Told]:
        taken: dict[tuple[int, tuple[object, ...]], list[Position]] = defaultdict(list)
        for position in self._powers.worlds[power.id]:
            for step in self._allegiances.shared_steps(position):
                if step.via[0] == "growth":
                    taken[step.years_ago, step.via].append(position)
        told: dict[tuple[object, ...], Told] = {}
        latest: dict[object, Told] = {}  # on each side
        own = phrases()[f"growth.{data('words.toml')['rule'][power.rule]['growth']}"]
        manners = self._deck(power, [*own, *phrases()["growth.any"]])
        claims = self._deck(power, phrases()["growth.claim"])
        for date, via in sorted(taken, key=lambda key: (-key[0], str(key[1][2:]))):
            worlds, side = taken[date, via], str(via[3])
            chief = max(worlds, key=lambda each: (self._inputs.profile(each).population, each))
            is_peopled = self._inputs.profile(chief).population >= 4
            told[via] = latest[side] = self._teller.tell(
                (power.id, *via[2:]),
                date,
                "expansion",
                [next(manners if is_peopled else claims)],
                self.slots(power, date) | {"world": chief, "worlds": worlds, "side": side},
                [latest.get(side) or self.founding(power)],
                [(each, power) for each in worlds],
            )
        return told

    def _deck(self, power: Power, options: list[str]) -> Iterator[str]:
        """Return each phrase once, in the polity's own order, and after them plain ones without end."""
        shuffled = sorted(options, key=lambda each: self._teller.number((power.id, each)))
        return chain(shuffled, cycle(phrases()["growth.plain"]))

    def _successions(self, power: Power) -> list[Told]:
        """Return the start of the present reign, and of each that began badly."""
        assert power.seat
        reigns, told = self._powers.reigns[power], list[Told]()
        told_as = Counter[str]()
        for index, reign in reversed(list(enumerate(reigns[:-1]))):
            if index == 0 or reign.began != "orderly":
                slots = self.slots(power, reign.since) | {"world": power.seat}
                slots["former"] = str(self._powers.ruler(power, reign.since + 1))
                slots["successor"] = self._powers.ruler(power, reign.since).name
                topic = f"succession.{power.rule if reign.began == 'orderly' else reign.began}"
                turn = power.turn + told_as[topic]
                told_as[topic] += 1
                told.append(self._teller.tell(power.id, reign.since, "succession", topic, slots, turn=turn))
        return told

    def _arcs(self, power: Power) -> list[Told]:
        """Return the polity's turning points at home: one short chain of events for each age of its life."""
        assert power.seat
        dice, founded = self._powers.dice("turning points", power.id), power.founded or 0
        told: list[Told] = []
        used = set()
        for age in range(min(4, (founded + 40) // _YEARS_AN_ARC)):
            name = dice.consult(self._inputs.tables["polity_turning_point"])
            date = 22 + age * _YEARS_AN_ARC + dice.number("year", 50)
            if name in used or date >= founded:
                continue
            used.add(name)
            held = [
                each
                for each in self._powers.worlds[power.id]
                if each != power.seat and (world := self._inputs.worlds[each]) and world.population >= 5
                if self._allegiances.steps[each][-1].years_ago > date
            ]
            if not held:
                continue
            scene = max(held, key=lambda each: self._inputs.box.dice(f"scene {name}", each).number("", 2**32))
            rival = self._teller.person((power.id, name), scene)
            slots: dict[str, Slot] = {"world": scene, "seat": power.seat, "rival": rival}
            told += told_arc(
                self._teller,
                dice,
                power.id,
                data("arcs.toml")["polity"][name],
                date,
                partial(self.slots, power, **slots),
                power.turn,
            )
        return told
