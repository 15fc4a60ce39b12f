"""The events between neighbouring polities: any past war, and what set their stance of today."""

from collections import defaultdict
from collections.abc import Container
from functools import partial
from typing import NamedTuple

from pipeline.hexes import Position
from pipeline.history.allegiances import Allegiances
from pipeline.history.dealings import Dealings, Diplomacy, Pair, PastWar, pair_of
from pipeline.history.fallen import FallenStates
from pipeline.history.inputs import HistoryInputs
from pipeline.history.powers import NEIGHBOURLY, Power, Powers
from pipeline.history.state_stories import StateStories
from pipeline.history.telling import Slot, Teller, Told, data
from pipeline.memo import Memo
from pipeline.model.history import Stance

_STANCE_KINDS = {"allied": "alliance", "friendly": "treaty", "neutral": "treaty", "rival": "embargo"}


class SharedStory(NamedTuple):
    events: dict[str, Told]  # by their part in it; `stance` is the one that set today's
    cause: str | None  # of today's stance, in words


class SharedStories:
    def __init__(
        self,
        inputs: HistoryInputs,
        teller: Teller,
        fallen: FallenStates,
        powers: Powers,
        diplomacy: Diplomacy,
        allegiances: Allegiances,
        states: StateStories,
    ) -> None:
        self._inputs, self._teller, self._fallen, self._states = inputs, teller, fallen, states
        self._powers, self._diplomacy, self._allegiances = powers, diplomacy, allegiances
        self.fronts = Memo(self._fronts)  # for each neighbour of a polity, the worlds on both sides
        self._shared: dict[Pair, SharedStory] = {}

    def whole(self, power: Power) -> list[Told]:
        """Return the events between a polity and all of its neighbours."""
        others = self.fronts[power] if power.seat else ()
        return [told for other in others for told in self.between(power, other).events.values()]

    def between(self, power: Power, other: Power) -> SharedStory:
        """Return the story of two polities. It is the same from either side, but searches only the first."""
        if (pair := pair_of(power, other)) not in self._shared:
            self._shared[pair] = self._story(self._diplomacy.between(*pair), self.fronts[power][other])
        return self._shared[pair]

    def _fronts(self, power: Power) -> dict[Power, list[Position]]:
        fronts: dict[str, set[Position]] = defaultdict(set)
        for position in self._powers.worlds[power.id]:
            for foreign, other in self._inputs.foreign_worlds(position, NEIGHBOURLY):
                fronts[other] |= {position, foreign}
        found = {self._powers.by_id[other]: sorted(fronts[other]) for other in sorted(fronts)}
        # The referee may give a stance to polities that have no border.
        distant = (other for pair in self._diplomacy.entered if power in pair for other in pair)
        return found | {other: [] for other in distant if other is not power and other not in found}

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
        reason = "ceded" if "march" in events else "fought" if dealings.war else dealings.bond
        matter = _matter(stance, reason, dealings.turn)
        if "at" in matter and (matter["at"] == "state") != (self._inputs.members[scenes[-1]] == one.id):
            one, other = other, one
        slots = self._states.slots(one, latest, other=other, world=scenes[-1])
        slots["their_ruler"] = str(self._powers.ruler(other, latest))
        if one.forerunner and dealings.bond in ("claimants", "kin"):
            slots["fallen"] = one.forerunner
        cause = events.get("peace", root)
        if latest < min(one.founded or 0, other.founded or 0):
            first = self._teller.tell(
                (key, "late"), latest + 1, "incident", [matter["first"]], slots, [cause]
            )
            cause = events["first"] = first
        kind = _STANCE_KINDS.get(stance, "war")
        events["stance"] = self._teller.tell((key, "late"), latest, kind, [matter["then"]], slots, [cause])
        if stance == "war" and latest:
            scene = scenes[len(scenes) // 2]
            slots = self._states.slots(one, latest // 2, other=other, **self._sides(scene, one, other))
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

    def _sides(
        self, scene: Position, one: Power, other: Power, ceded: Container[Position] = ()
    ) -> dict[str, Slot]:
        """Return the slots of a scene, of its holder and of the other side. `other` still holds `ceded`."""
        is_ones = self._inputs.members[scene] == one.id and scene not in ceded
        return {"world": scene, "host": one if is_ones else other, "guest": other if is_ones else one}

    def _scenes(self, key: tuple[str, str], front: list[Position]) -> list[Position]:
        """Return up to three worlds of a front, old and populous ones if it has any."""
        ranked = [
            (world.population >= 5, self._inputs.box.dice(f"front {key}", each).number("", 2**32), each)
            for each in front
            if (world := self._inputs.worlds[each])
        ]
        best = sorted(ranked, reverse=True)[:3]
        return [each for is_populous, _, each in best if is_populous == best[0][0]]

    def _root(self, dealings: Dealings) -> Told | None:
        """Return the event that the two have had between them from the start."""
        one, other = dealings.pair
        if dealings.bond == "secession":
            return self._states.founding(one if one.parent is other else other)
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
        won = [each for each in front if self._inputs.members[each] == war.winner.id]
        ceded = self._allegiances.moved_by(("peace", pair), won)
        scene = max(ceded, key=lambda each: (self._inputs.profile(each).population, each), default=scenes[0])
        if ceded:
            taken = self._states.slots(war.loser, war.settled, world=scene, worlds=ceded)
            moves = [(each, war.loser) for each in ceded]
            events["march"] = tell(key, war.settled, "expansion", "growth.march", taken, (), moves)
        name = self._teller.say((key, "name"), "war.name", {}, dealings.turn).text
        causes = [root, events.get("march")]
        for part, date, topic, at in (
            ("incident", war.incident, "war.incident", scene),
            ("war", war.incident - 1, "war.outbreak", scene),
            ("battle", war.battle, "war.battle", scenes[len(scenes) // 2]),
            ("peace", war.peace, "war.cession" if ceded else "war.peace", scene),
        ):
            slots = self._states.slots(war.winner, date, other=war.loser, war=name, worlds=ceded)
            slots |= self._sides(at, war.winner, war.loser, ceded)
            slots["their_ruler"] = str(self._powers.ruler(war.loser, date))
            moves = [(each, war.winner) for each in ceded if part == "peace"]
            events[part] = tell(key, date, part, topic, slots, causes, moves)
            causes = [events[part]]
        return events


def _matter(stance: Stance, past: str | None, turn: int) -> dict[str, str]:
    """Return the entry of `matters.toml` that tells how two neighbours with this past came to a stance."""
    matters: list[dict[str, str]] = data("matters.toml")[stance]
    own = [each for each in matters if past in each.get("after", "").split()]
    general = [each for each in matters if "after" not in each]
    return (own + general[len(own) :])[turn % len(general)]
