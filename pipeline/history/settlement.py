"""When each world was settled, and from where.

Each square cell of the grid has one cradle, from which a front moves outwards at a steady pace. Populous
worlds are settled as it passes, small colonies are filled in later, and outposts last of all. A date so
depends on little but position, and a mother world is simply an older one within a jump.
"""

from typing import NamedTuple

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.history.inputs import LEAST_COLONY, HistoryInputs
from pipeline.history.telling import Slot, Teller, Told, word_list
from pipeline.memo import Memo

_CELL, _INSET = 20, 4
_YOUNGEST_CRADLE, _CRADLE_SPREAD = 1150, 150
_YEARS_A_PARSEC = 20
_LEAST_POPULOUS = 5
_HEARTH_LEAD = 60  # how long a cradle's first world is settled before it sends out ships
_YOUNGEST_INFILL, _INFILL_SPREAD = 170, 430
_YOUNGEST_OUTPOST, _OUTPOST_SPREAD = 15, 110
OLDEST_OUTPOST = 135  # whatever its description claims
_WAVE_YEARS = 110
_INFILL_WAVE = 3  # the front makes waves 0 to 2
SEASONED = 15  # the age at which a colony has people to spare


class Cradle(NamedTuple):
    cell: tuple[int, int]
    centre: Position
    age: int

    def reached(self, position: Position) -> int:
        """Return when its front reached a hex."""
        return self.age - _YEARS_A_PARSEC * hexes.distance(position, self.centre)


class Settling:
    def __init__(self, inputs: HistoryInputs, teller: Teller) -> None:
        self._inputs, self._teller = inputs, teller
        self._cradles = Memo(self._cradle)
        self._cradles_round = Memo(self._cradles_round_cell)
        self._fronts = Memo(self._front)
        self._front_dates = Memo(self._front_date)
        self._is_stranded = Memo(self._has_no_older_populous_neighbour)
        self._hearths = Memo(self._hearth)
        self._waves = Memo(self._wave)
        self.dates = Memo(self._date)  # None for an empty world
        self.mothers = Memo(self._mother)  # None for an origin
        self.landfalls = Memo(self._landfall)  # the settlement of a cradle's first world

    def is_hearth(self, position: Position) -> bool:
        """Return whether the world is the first of its cradle."""
        cradle = self._fronts[position][1]
        return hexes.distance(position, cradle.centre) <= 2 and self._hearths[cradle] == position

    def is_way_station(self, position: Position) -> bool:
        """Return whether a small colony was settled early, as the only way to a populous world."""
        if not LEAST_COLONY <= self._inputs.profile(position).population < _LEAST_POPULOUS:
            return False
        date = self._front_dates[position]
        return any(
            self._is_populous(each) and self._front_dates[each] < date and self._is_stranded[each]
            for each in self._inputs.near[position]
        )

    def is_surely_younger(self, position: Position, years_ago: int) -> bool:
        """Return whether the world is an outpost that no description could date to before that year."""
        inputs, world = self._inputs, self._inputs.worlds[position]
        if not world or not 0 < world.population < LEAST_COLONY or years_ago < OLDEST_OUTPOST:
            return False
        return not (inputs.entered(position) or inputs.frozen(position) or position in inputs.needed_since)

    def wave_of(self, position: Position, date: int) -> tuple[str, Told | None]:
        """Return the name of the wave that a date lies in, and the event that began it."""
        cradle = self._fronts[position][1]
        is_infill = date <= _YOUNGEST_INFILL + _INFILL_SPREAD
        number = _INFILL_WAVE if is_infill else max(0, min((cradle.age - date) // _WAVE_YEARS, 2))
        return self._wave_name(cradle, number), self._waves[cradle, number]

    def _cradle(self, cell: tuple[int, int]) -> Cradle:
        dice, inner = self._inputs.box.dice("cradle", cell), _CELL - 2 * _INSET
        x, y = (along * _CELL + _INSET + dice.number("offset", inner) - 1 for along in cell)
        return Cradle(cell, (x, y), _YOUNGEST_CRADLE + dice.number("age", _CRADLE_SPREAD))

    def _cradles_round_cell(self, cell: tuple[int, int]) -> list[Cradle]:
        """Return the cell's own cradle, and then those of the eight round it."""
        return [self._cradles[cell[0] + dx, cell[1] + dy] for dx in (0, -1, 1) for dy in (0, -1, 1)]

    def _front(self, position: Position) -> tuple[int, Cradle]:
        """Return when the first front reached a hex, and whose it was."""
        own, *others = self._cradles_round[position[0] // _CELL, position[1] // _CELL]
        first = own.reached(position), own
        for cradle in others:
            # The columns between them are the least that the distance can be, and rule out most.
            if cradle.age - _YEARS_A_PARSEC * abs(position[0] - cradle.centre[0]) >= first[0]:
                first = max(first, (cradle.reached(position), cradle))
        return first

    def _front_date(self, position: Position) -> int:
        lag = self._inputs.dice("settlement", position).number("lag", _YEARS_A_PARSEC - 2)
        return self._fronts[position][0] - lag

    def _is_populous(self, position: Position) -> bool:
        return self._inputs.profile(position).population >= _LEAST_POPULOUS

    def _has_no_older_populous_neighbour(self, position: Position) -> bool:
        date = self._front_dates[position]
        return not any(
            self._is_populous(each) and self._front_dates[each] > date for each in self._inputs.near[position]
        )

    def _hearth(self, cradle: Cradle) -> Position | None:
        worlds = [each for each in hexes.within(cradle.centre, 2) if self._inputs.worlds[each]]
        own = [each for each in worlds if self._is_populous(each) and self._fronts[each][1] == cradle]
        return own[0] if own else None

    def _date(self, position: Position) -> int | None:
        inputs = self._inputs
        if not (world := inputs.worlds[position]) or not world.population:
            return None
        entered, frozen = inputs.entered(position), inputs.frozen(position)
        if "settled" in entered:
            return int(entered["settled"])
        date = frozen.settled if frozen and frozen.settled is not None else self._rolled_date(position)
        if position in inputs.needed_since:
            date = max(date, inputs.needed_since[position] + 10)
        if entered.get("mother") and (mothers_date := self.dates[entered["mother"]]):
            date = date if date < mothers_date else max(0, mothers_date - SEASONED)
        return date

    def _rolled_date(self, position: Position) -> int:
        inputs = self._inputs
        if self.is_hearth(position):
            return self._fronts[position][1].age + _HEARTH_LEAD
        if self._is_populous(position) or self.is_way_station(position):
            return self._front_dates[position]
        dice = inputs.dice("settlement", position)
        if inputs.profile(position).population >= LEAST_COLONY:
            return _YOUNGEST_INFILL + dice.number("infill", _INFILL_SPREAD)
        # Only an outpost is young enough for its description to matter, and no other date follows from its.
        claims = inputs.claims[position]
        spread = min(int(claims.get("most_age", _OUTPOST_SPREAD)), _OUTPOST_SPREAD)
        if "least_age" in claims:
            return int(claims["least_age"]) + dice.number("outpost", min(spread, 40))
        return _YOUNGEST_OUTPOST + dice.number("outpost", spread)

    def _mother(self, position: Position) -> Position | None:
        inputs = self._inputs
        if (date := self.dates[position]) is None:
            return None
        if "mother" in (entered := inputs.entered(position)):
            mother: Position | None = entered["mother"]
            if not mother or inputs.space.is_public(mother):  # a hidden one has no part in public history
                return mother
        leads = {
            each: (self.dates[each] or 0) - date
            for each in inputs.near[position]
            if inputs.profile(each).population >= LEAST_COLONY
        }
        seasoned = [each for each, lead in leads.items() if lead >= SEASONED]
        older = seasoned or [each for each, lead in leads.items() if lead > 0]
        if len(older) < 2:
            return older[0] if older else None
        stage = f"mother of {hexes.address(position)}"
        return max(
            (inputs.profile(each).population + inputs.box.dice(stage, each).roll("draw", 1), each)
            for each in older
        )[1]

    def _wave_name(self, cradle: Cradle, number: int) -> str:
        names = word_list(f"wave_{number}")
        return names[(self._teller.turn_at(cradle.cell) + 4 * number) % len(names)]  # unlike its neighbours'

    def _landfall(self, hearth: Position) -> Told | None:
        """Return None where the world has a mother or a story of its own, and so is told like any other."""
        date = self.dates[hearth]
        if date is None or self.mothers[hearth] or "founders" in self._inputs.claims[hearth]:
            return None
        turn = self._teller.turn_at((hearth[0] // _CELL, hearth[1] // _CELL))
        return self._teller.tell(
            hearth, date, "settlement", "settlement.landfall", {"world": hearth}, turn=turn
        )

    def _wave(self, key: tuple[Cradle, int]) -> Told | None:
        cradle, number = key
        date = cradle.age - number * _WAVE_YEARS + 1
        if number == _INFILL_WAVE:
            date = _YOUNGEST_INFILL + _INFILL_SPREAD + 1 + cradle.age % 30
        if not (hearth := self._hearths[cradle]) or (self.dates[hearth] or 0) <= date:
            return None
        cause = self._waves[cradle, number - 1] if number else self.landfalls[hearth]
        slots: dict[str, Slot] = {"world": hearth, "wave": self._wave_name(cradle, number)}
        turn = self._teller.turn_at(cradle.cell, 2) + 2 * number
        return self._teller.tell(
            (cradle.cell, number), date, "wave", f"wave.{number}", slots, [cause], turn=turn
        )
