"""Each world's changes of allegiance since the old states fell, worked backwards from its polity today.

A step depends only on the world's own surroundings. The steps that share a `via` are told as one event.
"""

from typing import NamedTuple

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.history.dealings import Diplomacy, pair_of
from pipeline.history.fallen import FallenStates
from pipeline.history.inputs import JUMP, LEAST_COLONY, HistoryInputs
from pipeline.history.powers import PROVINCE, Power, Powers
from pipeline.history.settlement import Settling
from pipeline.memo import Memo

MARCH = 3  # how far from a loser's worlds lie those that it has lost
_EVER = 10**9  # years ago, earlier than any date
# The steps that are a world's own events. Any other `via` is a tuple that starts with a word.
ACCESSION, COLONY, SECESSION, ENTERED = ("accession",), ("colony",), ("secession",), ("entered",)


class AllegianceStep(NamedTuple):
    years_ago: int
    holder: Power | None
    via: tuple[object, ...]


class Allegiances:
    def __init__(
        self,
        inputs: HistoryInputs,
        settlement: Settling,
        fallen: FallenStates,
        powers: Powers,
        diplomacy: Diplomacy,
    ) -> None:
        self._inputs, self._settlement, self._fallen = inputs, settlement, fallen
        self._powers, self._diplomacy = powers, diplomacy
        self.entered: dict[Position, list[AllegianceStep]] = {}  # the referee's own, the earliest first
        self.steps = Memo(self._steps)  # the earliest first
        self._growth_dates = Memo(self._growth_date)

    def moved_by(self, via: tuple[object, ...], candidates: list[Position]) -> list[Position]:
        return [each for each in candidates if any(step.via == via for step in self.shared_steps(each))]

    def shared_steps(self, position: Position) -> list[AllegianceStep]:
        """Return a world's steps, or none for an outpost that was settled after its polity's rule arrived.

        Such an outpost is in no event of the polity, and its date would cost its description to learn.
        """
        power = self._powers.of(position)
        is_rolled = position not in self.entered and not self._is_colony(position)
        if power and power.seat and is_rolled:
            arrival = self._arrival(position, power).years_ago
            if self._settlement.is_surely_younger(position, arrival):
                return []
        return self.steps[position]

    def _steps(self, position: Position) -> list[AllegianceStep]:
        inputs, power = self._inputs, self._powers.of(position)
        if entered := self.entered.get(position):
            last = entered[-1]
            rest = AllegianceStep(
                min(last.years_ago // 2, _founded(power)), power, ACCESSION if power else SECESSION
            )
            return entered if last.holder is power else [*entered, rest]
        if power and not power.seat:
            return [] if power.founded is None else [self._in_time(position, self._founding(power))]
        if not inputs.worlds[position]:
            return []
        if not power:
            return self._once_held(position)
        assert power.seat
        parsecs, free_since = hexes.distance(position, power.seat), self._free_since(position)
        if power.parent and parsecs <= PROVINCE and free_since > power.annexed and self._is_colony(position):
            return [AllegianceStep(power.annexed, power.parent, ("province", power)), self._founding(power)]
        won = self._won_in_war(position, power) if parsecs > JUMP else []
        return won or [self._in_time(position, self._arrival(position, power))]

    def _founding(self, power: Power) -> AllegianceStep:
        return AllegianceStep(power.founded or 0, power, ("founding", power))

    def _is_colony(self, position: Position) -> bool:
        """Return whether the world is no outpost, whose date would cost its description to learn."""
        world = self._inputs.worlds[position]
        return not (world and 0 < world.population < LEAST_COLONY)

    def _free_since(self, position: Position) -> int:
        """Return the year since which the world has been there for the taking."""
        if tenure := self._fallen.tenures[position]:
            return tenure.left
        settled = self._settlement.dates[position]
        return _EVER if settled is None else settled

    def _in_time(self, position: Position, step: AllegianceStep) -> AllegianceStep:
        """Return the step or, if the world was not yet there to take it, a later one of its own."""
        free_since = self._free_since(position)
        if free_since > step.years_ago:
            return step
        if self._fallen.tenures[position]:
            delay = self._inputs.dice("allegiances", position).number("delay", 20)
            return AllegianceStep(free_since - delay, step.holder, ACCESSION)
        return AllegianceStep(free_since, step.holder, COLONY)

    def _arrival(self, position: Position, power: Power) -> AllegianceStep:
        """Return the founding or the expansion that reached a hex. There is one for each jump and side."""
        assert power.seat
        band = (hexes.distance(position, power.seat) - 1) // JUMP
        if band < 1:
            return self._founding(power)
        side = side_of(position, power.seat)
        return AllegianceStep(self._growth_dates[power, band, side], power, ("growth", power, band, side))

    def _growth_date(self, key: tuple[Power, int, str]) -> int:
        power, band, side = key
        earliest, latest = (_reached(power, each) for each in (band, band + 1))
        delay = self._powers.dice(f"growth {band} {side}", power.id).number("delay", earliest - latest or 1)
        return max(0, earliest - delay + 1)

    def _won_in_war(self, position: Position, power: Power) -> list[AllegianceStep]:
        if not self._is_colony(position):
            return []
        nearest = next(self._inputs.foreign_worlds(position, MARCH), None)
        if not nearest:
            return []
        other = self._powers.by_id[nearest[1]]
        war = self._diplomacy.between(power, other).war
        if not war or war.winner is not power or not other.seat:
            return []
        could_hold = _reached(other, (hexes.distance(nearest[0], other.seat) - 1) // JUMP + 1) >= war.incident
        if not could_hold or self._free_since(position) <= war.settled:
            return []
        pair = pair_of(power, other)
        return [
            AllegianceStep(war.settled, other, ("march", pair)),
            AllegianceStep(war.peace, power, ("peace", pair)),
        ]

    def _once_held(self, position: Position) -> list[AllegianceStep]:
        """Return the steps of a free world that a neighbour once ruled, if one did."""
        inputs, dice = self._inputs, self._inputs.dice("allegiances", position)
        if inputs.profile(position).population <= LEAST_COLONY:
            return []
        nearest = next(inputs.foreign_worlds(position, JUMP), None)
        if not nearest or dice.consult(inputs.tables["once_held"]) == "no":
            return []
        other = self._powers.by_id[nearest[1]]
        if not other.seat:
            return []
        joined = _reached(other, hexes.distance(nearest[0], other.seat) // JUMP + 2)
        if joined < 20 or self._free_since(position) <= joined:
            return []
        return [
            AllegianceStep(joined, other, ACCESSION),
            AllegianceStep(dice.number("left", joined - 10), None, SECESSION),
        ]


def side_of(position: Position, centre: Position) -> str:
    """Return the direction in which a hex mainly lies from another."""
    across = position[0] - centre[0]
    down = 2 * (position[1] - centre[1]) + position[0] % 2 - centre[0] % 2  # in half rows
    if 3 * across * across > down * down:
        return "trailing" if across > 0 else "spinward"
    return "rimward" if down > 0 else "coreward"


def _reached(power: Power, band: int) -> int:
    """Return when a polity began to take the worlds that many jumps beyond its first. Its growth slows."""
    return (power.founded or 0) * 5 // (5 + band)


def _founded(power: Power | None) -> int:
    return _EVER if not power or power.founded is None else power.founded
