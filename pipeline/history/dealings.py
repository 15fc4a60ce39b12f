"""The stance between two neighbours, and the dates of their dealings. No world is looked at for these."""

from typing import NamedTuple

from pipeline.history.inputs import HistoryInputs
from pipeline.history.powers import Power, Powers
from pipeline.memo import Memo
from pipeline.model.history import Stance

Pair = tuple[Power, Power]

_SHORTEST_PAST = 40  # in years: neighbours with less behind them have had no time for a war and a peace
_FREE_RULE = {"elected", "assembly"}
_HARD_RULE = {"crown", "party", "faith"}


class PastWar(NamedTuple):
    winner: Power
    loser: Power
    settled: int  # when the loser had taken the worlds that it was to lose
    incident: int
    battle: int
    peace: int


class Dealings(NamedTuple):
    pair: Pair  # the one that acts first comes first
    stance: Stance
    bond: str | None  # what has always drawn them together or set them apart
    war: PastWar | None
    latest: int | None  # when the stance was taken; None if either has no past

    @property
    def turn(self) -> int:
        """A turn for the teller, which differs for each of a polity's neighbours."""
        return sum(each.turn for each in self.pair)


def pair_of(one: Power, other: Power) -> Pair:
    return (one, other) if one.id < other.id else (other, one)


class Diplomacy:
    def __init__(self, inputs: HistoryInputs, powers: Powers) -> None:
        self._inputs, self._powers = inputs, powers
        self.entered: dict[Pair, Stance] = {}
        self._dealings = Memo(self._roll)

    def between(self, one: Power, other: Power) -> Dealings:
        return self._dealings[pair_of(one, other)]

    def _roll(self, pair: Pair) -> Dealings:
        one, other = pair
        given = self.entered.get(pair) or self._frozen_stance(one, other) or self._frozen_stance(other, one)
        if not (one.seat and other.seat):
            return Dealings(pair, given or "neutral", None, None, None)
        tables = self._inputs.tables
        dice = self._inputs.box.dice(f"dealings {one.id} {one.reroll} {other.id} {other.reroll}", (0, 0))
        bond, modifier = _bond(one, other)
        rolled: Stance = dice.consult(tables["stance"], bond=modifier)
        stance = dice.ruled(rolled, given or rolled, "that is the stance given")
        if dice.number("first", 2) == 2:
            one, other = other, one
        known_for = min(one.founded or 0, other.founded or 0) * 2 // 5
        war = None
        if known_for >= _SHORTEST_PAST and dice.check("past war", 2, tables["past_war"].rows[stance]):
            incident = known_for - dice.number("incident", known_for * 3 // 5)
            battle = incident - 1 - dice.number("battle", 3)
            winner, loser = (one, other) if dice.number("winner", 2) == 1 else (other, one)
            taken = incident + 8 + dice.number("taken", 15)
            war = PastWar(winner, loser, taken, incident, battle, battle - dice.number("peace", 4))
            known_for = war.peace - 3
        longest = min(known_for, 7 if stance == "war" else 70)
        return Dealings((one, other), stance, bond, war, dice.number("latest", longest) if longest else 0)

    def _frozen_stance(self, one: Power, other: Power) -> Stance | None:
        record = None if one.reroll or other.reroll else self._powers.frozen[one.id]
        relations = record.relations if record else ()
        return next((each.stance for each in relations if each.code == other.code and not each.hidden), None)


def _bond(one: Power, other: Power) -> tuple[str | None, int]:
    """Return what lies between two polities before either acts, and its modifier to their stance."""
    rules = {one.rule, other.rule}
    if one.parent is other or other.parent is one:
        return "secession", -2
    if one.forerunner and one.forerunner is other.forerunner:
        return ("claimants", -1) if "heir" in (one.origin, other.origin) else ("kin", 1)
    if rules & _FREE_RULE and rules & _HARD_RULE:
        return "creed", -1
    return ("alike", 1) if len(rules) == 1 else (None, 0)
