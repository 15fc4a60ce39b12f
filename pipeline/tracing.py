"""Dice that show their work: the same rolls, made by the same code, with a record of each."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from pipeline.dice import Dice, DiceBox
from pipeline.facts.history import WORLD_HISTORY_FACTS
from pipeline.facts.table import SYSTEM_FACTS
from pipeline.hexes import Position
from pipeline.tables import Table

T = TypeVar("T")

_LARGEST_EXACT = 2**53
# The names of the dice that are rolled at a system's own hex, in the table's order.
SYSTEM_DICE = tuple(
    dict.fromkeys(fact.dice or fact.name for fact in SYSTEM_FACTS if fact.dice or callable(fact.stage))
)
HISTORY_DICE = {"world story", *(fact.dice for fact in WORLD_HISTORY_FACTS if fact.dice)}
FALLEN_STATE_DICE = ("fallen state", "fallen story")
_VISIT_DICE_PREFIXES = ("market", "traffic to ", "patron ", "ships of ", "rumours", "truth of ")


class Roll(Struct):
    stage: str
    table: str  # or the name of a roll that has none
    dice: str  # such as 2D6; `draw` for the long number behind a text; empty for a ruling without a roll
    faces: list[Any]  # numbers; for a draw, text, since it is too long for many JSON readers
    modifiers: dict[str, int] = {}
    total: int = 0
    result: Any = None
    rulings: list[str] = []


class TracingDice(Dice):
    def __init__(self, inner: Dice, stage: str, rolls: dict[tuple[str, str, int], Roll]) -> None:
        super().__init__("")
        self._inner, self._stage, self._rolls = inner, stage, rolls
        self._last: Roll | None = None

    def faces(self, name: str, count: int, sides: int) -> Sequence[int]:
        faces = self._inner.faces(name, count, sides)
        use = self._uses[name] = self._uses.get(name, 0) + 1
        # A stage that runs again after an edit makes the same rolls, and replaces their records.
        self._last = Roll(self._stage, name, f"{count}D{sides}", list(faces), {}, sum(faces), sum(faces))
        if sides > _LARGEST_EXACT:
            self._last = Roll(self._stage, name, "draw", [str(face) for face in faces])
        self._rolls[self._stage, name, use] = self._last
        return faces

    def roll(self, name: str, count: int, /, **modifiers: int) -> int:
        return self._record(super().roll(name, count, **modifiers), modifiers)

    def check(self, name: str, count: int, target: int, under: bool = False, /, **modifiers: int) -> bool:
        passed = super().check(name, count, target, under, **modifiers)
        self._record(
            f"{'yes' if passed else 'no'} (needs {target} or {'less' if under else 'more'})", modifiers
        )
        return passed

    def consult(self, table: Table, /, **modifiers: int) -> Any:
        return self._record(super().consult(table, **modifiers), modifiers)

    def choose(self, name: str, options: Sequence[T]) -> T:
        chosen = super().choose(name, options)
        if isinstance(chosen, str | int | float):
            self._record(chosen, {})
        return chosen

    def between(self, name: str, low: float, high: float) -> float:
        return self._record(super().between(name, low, high), {})

    def ruled(self, rolled: object, kept: T, ruling: str) -> T:
        if rolled != kept:
            if self._last is None:
                self._last = self._rolls[self._stage, "ruling", 1] = Roll(self._stage, "ruling", "", [])
            self._last.rulings.append(f"{rolled} becomes {kept}: {ruling}")
        return kept

    def _record(self, result: T, modifiers: dict[str, int]) -> T:
        assert self._last
        self._last.modifiers = {cause: value for cause, value in modifiers.items() if value}
        self._last.total = sum(self._last.faces) + sum(modifiers.values())
        self._last.result = result
        return result


class RecordingBox(DiceBox):
    """Records the rolls of each stage and position that `is_traced` accepts, in the order they are made."""

    def __init__(self, seed: str, is_traced: Callable[[str, Position], bool]) -> None:
        super().__init__(seed)
        self._is_traced = is_traced
        self._rolls: dict[tuple[str, str, int], Roll] = {}

    def dice(self, stage: str, position: Position, reroll: int = 0) -> Dice:
        dice = super().dice(stage, position, reroll)
        return TracingDice(dice, stage, self._rolls) if self._is_traced(stage, position) else dice

    def rolls(self) -> list[Roll]:
        return list(self._rolls.values())


class TracingBox(RecordingBox):
    """Records the rolls of some stages at one hex: by default, those behind its system."""

    def __init__(self, seed: str, position: Position, stages: Collection[str] = SYSTEM_DICE) -> None:
        super().__init__(seed, lambda stage, at: at == position and stage in stages)


class PolityTracingBox(RecordingBox):
    """Records the rolls behind one polity's past. The name of each of their stages holds its id."""

    def __init__(self, seed: str, polity_id: str) -> None:
        super().__init__(seed, lambda stage, _: polity_id in stage.split())


class VisitTracingBox(RecordingBox):
    """Records the rolls behind a visit to one hex, but not the shuffling of its jobs."""

    def __init__(self, seed: str, position: Position) -> None:
        super().__init__(seed, lambda stage, at: at == position and stage.startswith(_VISIT_DICE_PREFIXES))


class PlaceTracingBox(RecordingBox):
    """Records the rolls behind one place."""

    def __init__(self, seed: str, place_id: str) -> None:
        super().__init__(seed, lambda *_: False)  # a place's dice are keyed, and have no position
        self._place_id = place_id

    def keyed(self, depth_key: str, place_id: str, part: str, reroll: int) -> Dice:
        dice = super().keyed(depth_key, place_id, part, reroll)
        return TracingDice(dice, part, self._rolls) if place_id == self._place_id else dice
