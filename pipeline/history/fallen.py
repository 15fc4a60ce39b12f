"""The states that rose after the settlement, and fell before today's were founded.

Each square cell has at most one. A world belonged to the nearest whose rule reached it.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.history.inputs import LEAST_COLONY, HistoryInputs
from pipeline.history.settlement import Settling
from pipeline.history.telling import Slot, State, Teller, Told, word_list
from pipeline.memo import Memo
from pipeline.model.history import PolityHistory, Ruler
from pipeline.sky.names import screen
from pipeline.sky.names.styles import spell

LATEST_FALL = 330
_CELL, _INSET = 13, 3
_FALL_SPREAD = 140
_LATEST_RISE, _RISE_SPREAD = 560, 300
_SHORTEST_LIFE = 100
_REAL_PEOPLES = ("Korean", "Omani")  # which the styles of names can spell by chance
_YEARS_ALONE = 110  # every world that it takes has been on its own for this long
_RINGS = (2, 5)  # the outer edges of the core and of the provinces; beyond lie the marches
_MARCHES = 2


class FallenState(State, frozen=True, kw_only=True, eq=False):
    cell: tuple[int, int]
    seat: Position
    reach: int
    founded: int
    fell: int
    doom: str  # what brought it down
    title: str  # of its rulers

    def taken(self, ring: int) -> int:
        return self.founded - (self.founded - self.fell) * ring // 4

    @property
    def lost_marches(self) -> int:
        return self.fell + 12


class Tenure(NamedTuple):
    """A world's time in a fallen state."""

    state: FallenState
    ring: int
    joined: int
    left: int
    is_colony: bool  # the state settled it


def cell_of(position: Position) -> tuple[int, int]:
    """Return the square that a hex lies in. A fallen state's seat lies in the square that rolled it."""
    return position[0] // _CELL, position[1] // _CELL


class FallenStates:
    def __init__(
        self,
        inputs: HistoryInputs,
        teller: Teller,
        settlement: Settling,
        is_timeless: Callable[[Position], bool],
    ) -> None:
        """`is_timeless` picks out the worlds that have always been in their polity of today."""
        self._is_timeless = is_timeless
        self._inputs, self._teller, self._settlement = inputs, teller, settlement
        self._states = Memo(self._state)
        self._round = Memo(self._states_round)
        self.tenures = Memo(self._tenure)
        self.stories = Memo(self._story)  # the events of each state, by their part in it

    def record(self, state: FallenState) -> PolityHistory:
        colours = word_list("fallen_colours")
        return PolityHistory(
            code=state.code,
            name=state.name,
            colour=colours[(state.cell[0] + 3 * state.cell[1]) % len(colours)],
            capital=state.seat,
            founded=state.founded,
            fell=state.fell,
            ruler=self._ruler(state, "last", state.fell + 19),
            past_rulers=(self._ruler(state, "first", state.founded),),
        )

    def _ruler(self, state: FallenState, which: str, since: int) -> Ruler:
        return Ruler(self._teller.person((state.id, which), state.seat, state.id), state.title, since)

    def _state(self, cell: tuple[int, int]) -> FallenState | None:
        inputs, dates = self._inputs, self._settlement.dates
        dice = inputs.box.dice("fallen state", cell)
        if not (reach := dice.consult(inputs.tables["fallen_state_reach"])):
            return None
        x, y = (along * _CELL + _INSET + dice.number("offset", _CELL - 2 * _INSET) - 1 for along in cell)
        fell = LATEST_FALL + dice.number("fall", _FALL_SPREAD)
        seats = [
            (world.population, each)
            for each in hexes.within((x, y), 2)
            if (world := inputs.worlds[each]) and world.population >= 5 and self._was_free(each, fell)
        ]
        if not seats:
            return None
        seat = max(seats)[1]
        founded = min((dates[seat] or 0) - _YEARS_ALONE, _LATEST_RISE + dice.number("rise", _RISE_SPREAD))
        if founded - fell < _SHORTEST_LIFE:
            return None
        form, title = dice.choose("form", word_list("fallen_forms")).split("/")
        shape = inputs.provinces.native(seat).polity_shape
        drawn = (spell(shape, dice.number("name", 2**64)) for _ in range(20))
        fit = (each for each in drawn if screen.is_sayable(each) and screen.is_decent(each))
        word = next((each for each in fit if each not in _REAL_PEOPLES), "Elder")
        return FallenState(
            id=f"fallen {cell}",
            code=f"{word[0]}{form[0].lower()}{cell[0] % 10}{cell[1] % 10}",
            name=f"{word} {form}",
            cell=cell,
            seat=seat,
            reach=reach,
            founded=founded,
            fell=fell,
            doom=dice.consult(inputs.tables["fallen_state_doom"]),
            title=title,
        )

    def _was_free(self, position: Position, fell: int) -> bool:
        """Return whether the referee's own dates leave room for the world in a state that fell then."""
        return self._inputs.needed_since.get(position, 0) < fell and not self._is_timeless(position)

    def _states_round(self, cell: tuple[int, int]) -> list[FallenState]:
        cells = [(cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        return [state for each in cells if (state := self._states[each])]

    def _tenure(self, position: Position) -> Tenure | None:
        world = self._inputs.worlds[position]
        if not world or 0 < world.population < LEAST_COLONY:
            return None
        states = self._round[cell_of(position)]
        reaching = [
            (parsecs, index)
            for index, state in enumerate(states)
            if abs(position[0] - state.seat[0]) <= state.reach  # which is far quicker to learn
            and (parsecs := hexes.distance(position, state.seat)) <= state.reach
        ]
        if not reaching:
            return None
        parsecs, index = min(reaching)
        state, ring = states[index], sum(parsecs > edge for edge in _RINGS)
        joined, left = state.taken(ring), state.lost_marches if ring == _MARCHES else state.fell
        settled = self._settlement.dates[position]
        if not self._was_free(position, state.fell):
            return None
        if settled is None or settled >= joined + _YEARS_ALONE:
            return Tenure(state, ring, joined, left, False)
        return Tenure(state, ring, settled, left, True) if left + 10 < settled < joined else None

    def _story(self, state: FallenState) -> dict[str, Told]:
        tell = partial(self._teller.tell, turn=self._teller.turn_at(state.cell))
        dice = self._inputs.box.dice("fallen story", state.cell)
        tenures = {
            each: tenure
            for each in hexes.within(state.seat, state.reach)
            if (tenure := self.tenures[each]) and tenure.state is state
        }
        record = self.record(state)
        slots: dict[str, Slot] = {"world": state.seat, "state": state}
        slots |= {"founder": str(record.past_rulers[0]), "ruler": str(record.ruler)}
        story: dict[str, Told] = {}
        latest = None
        for ring, (kind, topic) in enumerate(
            (("founding", "rise"), ("expansion", "provinces"), ("expansion", "marches"))
        ):
            if taken := [at for at, each in tenures.items() if each.ring == ring and not each.is_colony]:
                latest = story[topic] = tell(
                    (state.id, ring),
                    state.taken(ring),
                    kind,
                    f"fallen.{topic}",
                    slots | {"worlds": taken},
                    [latest],
                    [(each, state) for each in taken],
                )
        zenith = state.taken(_MARCHES) - dice.number("zenith", 15)
        story["zenith"] = tell(state.id, zenith, "boom", "fallen.zenith", slots, [latest])

        troubled, doom = state.lost_marches + dice.number("trouble", 6), state.doom
        enemies = [
            each
            for each in self._round[state.cell]
            if each.fell < state.fell - 20 and each.founded > troubled
        ]
        if doom == "war" and enemies:
            slots["enemy"] = min(enemies, key=lambda each: hexes.distance(each.seat, state.seat))
        elif doom == "war":
            doom = "succession"
        kind = {"war": "war", "plague": "plague", "succession": "civil-war"}.get(doom, "crisis")
        latest = story["trouble"] = tell(
            state.id, troubled, kind, f"trouble.{doom}", slots, [story["zenith"]]
        )
        for topic, kind, date in (("breakaway", "secession", state.lost_marches), (doom, "fall", state.fell)):
            if freed := [at for at, each in tenures.items() if each.left == date]:
                latest = story[kind] = tell(
                    state.id,
                    date,
                    kind,
                    f"fall.{topic}",
                    slots | {"worlds": freed},
                    dict.fromkeys([story["trouble"], latest]),
                    [(each, None) for each in freed],
                )
        return story
