"""The polities of today: where and when each began, and who has ruled it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pipeline import hexes
from pipeline.dice import Dice
from pipeline.hexes import Position
from pipeline.history.fallen import FallenState, FallenStates
from pipeline.history.inputs import HistoryInputs
from pipeline.history.settlement import Settling
from pipeline.history.telling import State, Teller, data
from pipeline.memo import Memo
from pipeline.model.history import PolityHistory, Ruler
from pipeline.polities.rolled import cell_at
from pipeline.polities.unedited import PolityId

NEIGHBOURLY = 4  # polities with worlds this many parsecs apart are neighbours
PROVINCE = 4  # how far from its seat a rebel state's first worlds lie
_REBEL_SEARCH = 6
_LEAST_HELD = 30  # the years for which a rebel province had been held, at the least


class Power(State, frozen=True, kw_only=True, eq=False):
    """A polity of today. One without a `seat` has no rolled past."""

    seat: Position | None = None  # its capital, or else its greatest world
    founded: int | None = None
    origin: str | None = None
    forerunner: FallenState | None = None  # the fallen state that its seat belonged to
    parent: "Power | None" = None  # the polity that it broke away from
    annexed: int = 0  # when the parent had taken its first worlds
    is_imported: bool = False
    rule: str = "council"  # a key of `rule` in words.toml
    reroll: int = 0
    turn: int = 0  # for the teller, unlike those of its neighbours


class Reign(NamedTuple):
    since: int
    began: str  # a result of the table `reign_start`
    house: int  # the index of the reign in which its family or party came to power


class Powers:
    def __init__(
        self, inputs: HistoryInputs, teller: Teller, settlement: Settling, fallen: FallenStates
    ) -> None:
        self._inputs, self._teller = inputs, teller
        self._settlement, self._fallen = settlement, fallen
        self.entered = Memo(inputs.register.keys_of)
        self.frozen = Memo(self._frozen)
        self.has_past = Memo(self._has_past)
        self.worlds = Memo(self._worlds)  # every public world of a polity, sorted
        self.by_id = Memo(self._power)
        self.reigns = Memo(self._reigns)  # the latest first
        self._rulers = Memo(self._ruler)

    def of(self, position: Position) -> Power | None:
        member = self._inputs.members[position]
        return self.by_id[member] if member else None

    def dice(self, stage: str, polity_id: PolityId) -> Dice:
        return self._inputs.box.dice(f"{stage} {polity_id}", (0, 0), self.entered[polity_id].get("reroll", 0))

    def ruler(self, power: Power, years_ago: int = 0) -> Ruler:
        """Return who ruled at the end of that year, or for a year before the founding the founder."""
        reigns = self.reigns[power]
        index = next((n for n, reign in enumerate(reigns) if reign.since >= years_ago), len(reigns) - 1)
        return self._rulers[power, index]

    def _frozen(self, polity_id: PolityId) -> PolityHistory | None:
        register = self._inputs.register
        histories = (source.history for source in register.sources_of(polity_id) if source.history)
        records = (history.by_code.get(register.codes[polity_id]) for history in histories)
        return next((record for record in records if record and not record.hidden), None)

    def _has_past(self, polity_id: PolityId) -> bool:
        register = self._inputs.register
        if "history" in self.entered[polity_id]:
            return bool(self.entered[polity_id]["history"])
        if frozen := self.frozen[polity_id]:
            return bool(frozen.ruler and frozen.ruler.since is not None)
        return register.is_rolled(polity_id) or any(each.has_past for each in register.sources_of(polity_id))

    def _worlds(self, polity_id: PolityId) -> list[Position]:
        members = self._inputs.members
        return sorted(
            each for each in self._inputs.register.may_hold(polity_id) if members[each] == polity_id
        )

    def _seat(self, polity_id: PolityId) -> Position | None:
        inputs = self._inputs

        def is_peopled(position: Position) -> bool:
            return bool((world := inputs.worlds[position]) and world.population)

        capital = inputs.register.by_id[polity_id].capital
        if capital and inputs.members[capital] == polity_id and is_peopled(capital):
            return capital
        worlds = filter(is_peopled, self.worlds[polity_id])
        return max(worlds, key=lambda each: (inputs.profile(each).population, each), default=None)

    def _power(self, polity_id: PolityId) -> Power:
        inputs, entered, frozen = self._inputs, self.entered[polity_id], self.frozen[polity_id]
        polity = inputs.register.by_id[polity_id]
        facts: dict[str, Any] = {"id": polity_id, "code": polity.code, "name": polity.name}
        facts["reroll"] = entered.get("reroll", 0)
        founded = entered.get("founded", frozen.founded if frozen else None)
        if polity.hidden or not self.has_past[polity_id] or not (seat := self._seat(polity_id)):
            return Power(**facts, founded=founded, is_imported=bool(inputs.register.sources_of(polity_id)))

        dice, tenure = self.dice("polity past", polity_id), self._fallen.tenures[seat]
        origin = self._rolled_origin(polity_id)
        rolled = dice.consult(inputs.tables["polity_age"]) + dice.number("years", 20)
        if origin == "heir" and tenure:
            since_the_fall = tenure.state.fell - dice.number("interregnum", 40)
            rolled = dice.ruled(rolled, since_the_fall, "an heir is founded soon after the fall")
        elif origin == "rebel":
            rolled = dice.ruled(rolled, 60 + dice.number("rebellion", 70), "a rebel state is young")
        if founded is None:
            in_time = max(0, min(rolled, (self._settlement.dates[seat] or 0) - 20))
            founded = dice.ruled(rolled, in_time, "its seat must have been settled first")
        else:
            dice.ruled(rolled, founded, "that is the date given")
        annexed = founded + _LEAST_HELD + dice.number("held", 30)
        parent = self._parent(seat, annexed) if origin == "rebel" else None
        forerunner = tenure.state if tenure and tenure.state.fell > founded else None
        if (origin == "heir" and not forerunner) or (origin == "rebel" and not parent):
            lacking = "no fallen state held its seat" if origin == "heir" else "no neighbour can have held it"
            origin = self.dice("founding", polity_id).ruled(origin, "league", lacking)
        rules = data("words.toml")["rule_by_government"].split()
        return Power(
            **facts,
            seat=seat,
            founded=founded,
            origin=origin,
            forerunner=forerunner,
            parent=parent,
            annexed=annexed,
            rule=rules[min(inputs.profile(seat).government, len(rules) - 1)],
            turn=self._teller.turn_at(cell_at(seat, inputs.campaign.settings.politics.level))
            + facts["reroll"],
        )

    def _rolled_origin(self, polity_id: PolityId) -> str:
        return str(self.dice("polity origin", polity_id).consult(self._inputs.tables["polity_origin"]))

    def _parent(self, seat: Position, annexed: int) -> Power | None:
        """Return the nearest neighbour that is no rebel itself, and is old enough to have held the seat."""
        tenure = self._fallen.tenures[seat]
        is_entered = self._inputs.needed_since.get(seat, 0) >= annexed
        if is_entered or (tenure.left if tenure else self._settlement.dates[seat] or 0) <= annexed:
            return None
        for other in dict.fromkeys(self._neighbours_near(seat)):
            if self.has_past[other] and self._rolled_origin(other) != "rebel":
                power = self.by_id[other]
                if power.seat and (power.founded or 0) > annexed + 10:
                    return power
        return None

    def _neighbours_near(self, seat: Position) -> Iterator[PolityId]:
        members = self._inputs.members
        for position, other in self._inputs.foreign_worlds(seat, _REBEL_SEARCH):
            if any(members[each] == members[seat] for each in hexes.within(position, NEIGHBOURLY)):
                yield other

    def _reigns(self, power: Power) -> list[Reign]:
        dice, founded = self.dice("reigns", power.id), power.founded or 0
        shortest, spread = data("words.toml")["rule"][power.rule]["years"]
        starts = [dice.number("present reign", shortest + spread // 2)]
        while starts[-1] < founded - shortest:
            starts.append(starts[-1] + shortest + dice.number("reign", spread))
        starts[-1] = founded
        beginnings = [dice.consult(self._inputs.tables["reign_start"]) for _ in starts[:-1]] + ["founding"]
        reigns, house = [], 0
        for index in reversed(range(len(starts))):
            house = index if beginnings[index] in ("founding", "coup") else house
            reigns.append(Reign(starts[index], beginnings[index], house))
        return reigns[::-1]

    def _ruler(self, key: tuple[Power, int]) -> Ruler:
        power, index = key
        teller, reign, own = self._teller, self.reigns[power][index], (power.id, power.reroll)
        since, frozen = reign.since if power.seat else None, self.frozen[power.id]
        if index == 0 and "ruler" in self.entered[power.id]:
            return Ruler(self.entered[power.id]["ruler"], since=since)
        if index == 0 and frozen and frozen.ruler and not power.reroll:
            return frozen.ruler
        rule = data("words.toml")["rule"][power.rule]
        titles = rule["titles"].split(", ")
        family = (own, reign.house) if rule.get("inherited") else None
        name = teller.person((own, index), power.seat or (0, 0), family)
        turn = power.turn if power.seat else None
        character = teller.say((own, "character"), "ruler.character", {}, turn).text if index == 0 else None
        return Ruler(name, titles[teller.number((own, "title")) % len(titles)], since, character)
