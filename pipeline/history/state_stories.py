"""The events of today's polities: each one's own, and those between neighbours."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import chain, cycle
from typing import NamedTuple

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.history.allegiances import Allegiances
from pipeline.history.arcs import told_arc
from pipeline.history.dealings import Dealings, Diplomacy, Pair, PastWar, pair_of
from pipeline.history.fallen import FallenStates
from pipeline.history.powers import NEIGHBOURLY, PROVINCE, Power, Powers
from pipeline.history.setting import Setting
from pipeline.history.telling import Slot, Teller, Told, data, phrases
from pipeline.memo import Memo

_YEARS_AN_ARC = 90
_STANCE_KINDS = {"allied": "alliance", "friendly": "treaty", "neutral": "treaty", "rival": "embargo"}


class SharedStory(NamedTuple):
    events: dict[str, Told]  # by their part in it; `stance` is the one that set today's
    cause: str | None  # of today's stance, in words


class StateStories:
    def __init__(
        self,
        setting: Setting,
        teller: Teller,
        fallen: FallenStates,
        powers: Powers,
        diplomacy: Diplomacy,
        allegiances: Allegiances,
    ) -> None:
        self._setting, self._teller, self._fallen = setting, teller, fallen
        self._powers, self._diplomacy, self._allegiances = powers, diplomacy, allegiances
        self.fronts = Memo(self._fronts)  # for each neighbour of a polity, the worlds on both sides
        self.beginnings = Memo(self._beginning)  # a polity's founding, last, and what led to it
        self.expansions = Memo(self._expansions)  # by the `via` of their steps
        self._shared: dict[Pair, SharedStory] = {}

    def founding(self, power: Power) -> Told | None:
        return beginning[-1] if (beginning := self.beginnings[power]) else None

    def whole(self, power: Power) -> list[Told]:
        """Return all the events of a polity."""
        events = list(self.beginnings[power])
        if power.seat:
            events += [*self.expansions[power].values(), *self._successions(power), *self._arcs(power)]
            for other in self.fronts[power]:
                events += self.shared(power, other).events.values()
        return events

    def shared(self, power: Power, other: Power) -> SharedStory:
        """Return the story of two polities. It is the same from either side, but searches only the first."""
        if (pair := pair_of(power, other)) not in self._shared:
            self._shared[pair] = self._story(self._diplomacy.between(*pair), self.fronts[power][other])
        return self._shared[pair]

    def _fronts(self, power: Power) -> dict[Power, list[Position]]:
        fronts: dict[str, set[Position]] = defaultdict(set)
        for position in self._powers.worlds[power.id]:
            for foreign, other in self._setting.foreign_worlds(position, NEIGHBOURLY):
                fronts[other] |= {position, foreign}
        found = {self._powers.by_id[other]: sorted(fronts[other]) for other in sorted(fronts)}
        # The referee may give a stance to polities that have no border.
        distant = (other for pair in self._diplomacy.entered if power in pair for other in pair)
        return found | {other: [] for other in distant if other is not power and other not in found}

    def _slots(self, power: Power, years_ago: int, **more: Slot) -> dict[str, Slot]:
        return {"state": power, "ruler": str(self._powers.ruler(power, years_ago)), **more}

    def _arc_slots(self, power: Power, fixed: dict[str, Slot], years_ago: int) -> dict[str, Slot]:
        return self._slots(power, years_ago, **fixed)

    def _beginning(self, power: Power) -> list[Told]:
        if power.founded is None:
            return []
        tell = partial(self._teller.tell, turn=power.turn)
        moved_by, seat = self._allegiances.moved_by, power.seat
        near = hexes.within(seat, PROVINCE) if seat else self._powers.worlds[power.id]
        near = [each for each in near if self._setting.members[each] == power.id]
        first = moved_by(("founding", power), near)
        transfers = [(each, power) for each in first]
        if not seat:
            return [
                tell(power.id, power.founded, "founding", "founding.entered", {"state": power}, (), transfers)
            ]
        slots = self._slots(power, power.founded) | {"world": seat}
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
        slots["worlds"] = others or [seat]
        if power.parent:
            slots["worlds"] = first or [seat]
        kind = "secession" if power.parent else "founding"
        return [*before, tell(power.id, power.founded, kind, topic, slots, before[-1:], transfers)]

    def _expansions(self, power: Power) -> dict[tuple[object, ...], Told]:
        taken: dict[tuple[int, tuple[object, ...]], list[Position]] = defaultdict(list)
        for position in self._powers.worlds[power.id]:
            for step in self._allegiances.steps[position]:
                if step.via[0] == "growth":
                    taken[step.years_ago, step.via].append(position)
        told: dict[tuple[object, ...], Told] = {}
        latest: dict[object, Told] = {}  # on each side
        own = phrases()[f"growth.{data('words.toml')['rule'][power.rule]['growth']}"]
        manners = self._deck(power, [*own, *phrases()["growth.any"]])
        claims = self._deck(power, phrases()["growth.claim"])
        for date, via in sorted(taken, key=lambda key: (-key[0], str(key[1][2:]))):
            worlds, side = taken[date, via], str(via[3])
            chief = max(worlds, key=lambda each: (self._setting.profile(each).population, each))
            is_peopled = self._setting.profile(chief).population >= 4
            told[via] = latest[side] = self._teller.tell(
                (power.id, *via[2:]),
                date,
                "expansion",
                [next(manners if is_peopled else claims)],
                self._slots(power, date) | {"world": chief, "worlds": worlds, "side": side},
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
                slots = self._slots(power, reign.since) | {"world": power.seat}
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
            name = dice.consult(self._setting.tables["polity_turning_point"])
            date = 22 + age * _YEARS_AN_ARC + dice.number("year", 50)
            if name in used or date >= founded:
                continue
            used.add(name)
            held = [
                each
                for each in self._powers.worlds[power.id]
                if each != power.seat and (world := self._setting.worlds[each]) and world.population >= 5
                if self._allegiances.steps[each][-1].years_ago > date
            ]
            if not held:
                continue
            scene = max(
                held, key=lambda each: self._setting.box.dice(f"scene {name}", each).number("", 2**32)
            )
            rival = self._teller.person((power.id, name), scene)
            slots: dict[str, Slot] = {"world": scene, "seat": power.seat, "rival": rival}
            told += told_arc(
                self._teller,
                dice,
                power.id,
                data("arcs.toml")["polity"][name],
                date,
                partial(self._arc_slots, power, slots),
            )
        return told

    def _story(self, dealings: Dealings, front: list[Position]) -> SharedStory:
        (one, other), stance, latest = dealings.pair, dealings.stance, dealings.latest
        pair = pair_of(one, other)
        key = pair[0].id, pair[1].id
        if latest is None:
            is_entered = pair in self._diplomacy.entered
            return SharedStory({}, None if is_entered else self._teller.say(key, "cause.none", {}).text)
        scenes = self._scenes(key, front) or [one.seat or (0, 0)]
        root = self._root(dealings)
        events = self._past_war(dealings, dealings.war, front, scenes, root) if dealings.war else {}
        if dealings.war and stance in ("rival", "war"):
            one, other = dealings.war.loser, dealings.war.winner
        reason = "ceded" if "march" in events else "fought" if dealings.war else dealings.bond or "plain"
        slots = self._slots(one, latest, other=other, world=scenes[-1])
        slots["their_ruler"] = str(self._powers.ruler(other, latest))
        if one.forerunner and dealings.bond in ("claimants", "kin"):
            slots["fallen"] = one.forerunner
        # A matter is told in two events and summed up in a third line, all taken from one entry.
        matters = data("matters.toml")[stance]
        fitting = [each for each in matters if reason in each["after"].split()]
        fitting = fitting or [each for each in matters if "plain" in each["after"].split()]
        matter = fitting[dealings.turn % len(fitting)]
        cause = events.get("peace", root)
        if latest < min(one.founded or 0, other.founded or 0):
            first = self._teller.tell(
                (key, "late"), latest + 1, "incident", [matter["first"]], slots, [cause]
            )
            cause = events["first"] = first
        kind = _STANCE_KINDS.get(stance, "war")
        events["stance"] = self._teller.tell((key, "late"), latest, kind, [matter["then"]], slots, [cause])
        if stance == "war" and latest:
            slots = self._slots(one, latest // 2, other=other, world=scenes[len(scenes) // 2])
            events["fighting"] = self._teller.tell(
                (key, "late"),
                latest // 2,
                "battle",
                "war.fighting",
                slots,
                [events["stance"]],
                turn=dealings.turn,
            )
        return SharedStory(
            events, self._teller.say(key, [matter["cause"]], {"state": one, "other": other}).text
        )

    def _scenes(self, key: tuple[str, str], front: list[Position]) -> list[Position]:
        """Return up to three worlds of a front, old and populous ones if it has any."""
        ranked = [
            (world.population >= 5, self._setting.box.dice(f"front {key}", each).number("", 2**32), each)
            for each in front
            if (world := self._setting.worlds[each])
        ]
        best = sorted(ranked, reverse=True)[:3]
        return [each for is_populous, _, each in best if is_populous == best[0][0]]

    def _root(self, dealings: Dealings) -> Told | None:
        """Return the event that the two have had between them from the start."""
        one, other = dealings.pair
        if dealings.bond == "secession":
            return self.founding(one if one.parent is other else other)
        if dealings.bond in ("claimants", "kin") and one.forerunner:
            return self._fallen.stories[one.forerunner]["fall"]
        return None

    def _past_war(
        self,
        dealings: Dealings,
        war: PastWar,
        front: list[Position],
        scenes: list[Position],
        root: Told | None,
    ) -> dict[str, Told]:
        tell, pair = partial(self._teller.tell, turn=dealings.turn), pair_of(*dealings.pair)
        key, events = (pair[0].id, pair[1].id), dict[str, Told]()
        won = [each for each in front if self._setting.members[each] == war.winner.id]
        ceded = self._allegiances.moved_by(("peace", pair), won)
        scene = max(ceded, key=lambda each: (self._setting.profile(each).population, each), default=scenes[0])
        if ceded:
            taken = self._slots(war.loser, war.settled, world=scene, worlds=ceded)
            moves = [(each, war.loser) for each in ceded]
            events["march"] = tell(key, war.settled, "expansion", "growth.march", taken, (), moves)
        name = self._teller.say((key, "name"), "war.name", {}).text
        causes = [root, events.get("march")]
        for part, date, topic, at in (
            ("incident", war.incident, "war.incident", scene),
            ("war", war.incident - 1, "war.outbreak", scene),
            ("battle", war.battle, "war.battle", scenes[len(scenes) // 2]),
            ("peace", war.peace, "war.cession" if ceded else "war.peace", scene),
        ):
            slots = self._slots(war.winner, date, other=war.loser, world=at, war=name, worlds=ceded)
            slots["their_ruler"] = str(self._powers.ruler(war.loser, date))
            moves = [(each, war.winner) for each in ceded if part == "peace"]
            events[part] = tell(key, date, part, topic, slots, causes, moves)
            causes = [events[part]]
        return events
