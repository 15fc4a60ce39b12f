"""Keyed dice. Each roll is a hash of the seed, the stage, the position, the reroll count and its name.

No roll draws on another's stream, so adding, skipping or changing one cannot disturb the rest.
"""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Any, TypeVar

from pipeline.rounding import rounded
from pipeline.tables import Table

T = TypeVar("T")

# Each byte of a hash is one D6. The last four values are dropped, so that 42 are left for each face.
_FACES = bytes(byte % 6 + 1 for byte in range(256))
_UNFAIR_BYTES = bytes(range(252, 256))
_FRACTION_SIDES = 10_000


class Dice:
    """The dice of one stage at one position. Rolling a name again gives a fresh result."""

    def __init__(self, key: str) -> None:
        self._key = key
        self._uses: dict[str, int] = {}

    def faces(self, name: str, count: int, sides: int) -> Sequence[int]:
        """Return the faces of up to a dozen D6, or of one die of any other size. All rolls come here."""
        use = self._uses[name] = self._uses.get(name, 0) + 1
        digest = blake2b(f"{self._key}{name}|{use}".encode()).digest()
        if sides == 6:
            return digest.translate(_FACES, _UNFAIR_BYTES)[:count]
        # 512 bits dwarf any die here, so the remainder is fair without rejection.
        return (int.from_bytes(digest) % sides + 1,)

    def roll(self, name: str, count: int, /, **modifiers: int) -> int:
        """Return the sum of `count` D6 and the modifiers, each named for its cause. The rule's is `base`."""
        return sum(modifiers.values(), sum(self.faces(name, count, 6)))

    def check(self, name: str, count: int, target: int, under: bool = False, /, **modifiers: int) -> bool:
        """Return whether the roll is at least the target or, with `under`, at most the target."""
        total = self.roll(name, count, **modifiers)
        return total <= target if under else total >= target

    def consult(self, table: Table, /, **modifiers: int) -> Any:
        """Roll the table's own dice, and return its result."""
        return table.result(sum(modifiers.values(), sum(self.faces(table.name, table.count, table.sides))))

    def number(self, name: str, sides: int) -> int:
        """Return a whole number from 1 to `sides`."""
        return self.faces(name, 1, sides)[0]

    def choose(self, name: str, options: Sequence[T]) -> T:
        return options[self.number(name, len(options)) - 1]

    def between(self, name: str, low: float, high: float) -> float:
        """Return a rounded number, uniform from `low` up to but short of `high`."""
        return rounded(low + (high - low) * (self.number(name, _FRACTION_SIDES) - 1) / _FRACTION_SIDES)

    def ruled(self, rolled: object, kept: T, ruling: str) -> T:
        """Return `kept`. If that is not what was rolled, a trace gives the ruling that changed it."""
        return kept


class DiceBox:
    """Hands out the dice of one seed."""

    def __init__(self, seed: str) -> None:
        self._key = blake2b(seed.encode(), digest_size=16).hexdigest()

    def key(self, stage: str, position: tuple[int, int], reroll: int) -> str:
        """Return the text that, with a roll's name, is hashed to make the roll."""
        return f"{self._key}|{stage}|{position[0]},{position[1]}|{reroll}|"

    def dice(self, stage: str, position: tuple[int, int], reroll: int = 0) -> Dice:
        """Return fresh dice for a stage at a hex, or at a sector or a cell of some coarser grid."""
        return Dice(self.key(stage, position, reroll))

    def keyed(self, depth_key: str, place_id: str, part: str, reroll: int) -> Dice:
        """Return fresh dice for one part of a place. They owe nothing to the seed but through the key."""
        return Dice(f"{depth_key}|{place_id}|{part}|{reroll}|")
