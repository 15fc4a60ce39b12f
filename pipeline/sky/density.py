"""Where the systems are: the four densities, and the rifts and clusters of a varied sky."""

from bisect import bisect_right

from pipeline.dice import Dice, DiceBox
from pipeline.hexes import Position
from pipeline.sky.noise import Noise
from pipeline.sky.rules import Rules

_LEVELS = ("rift", "sparse", "standard", "dense")
_THRESHOLDS = (325, 435, 610)
# (parsecs between lattice points, weight): broad rifts, with ragged shores.
_OCTAVES = ((13, 3), (5, 1))
_TOTAL_WEIGHT = sum(weight for _, weight in _OCTAVES)


def has_system(dice: Dice, rules: Rules, density: str) -> bool:
    return dice.check("system_presence", 1, rules.tables["system_presence"].rows[density])


class DensityField:
    """Noise, cut into the four levels."""

    def __init__(self, box: DiceBox) -> None:
        self._octaves = [(Noise(box, "density", spacing), weight) for spacing, weight in _OCTAVES]

    def level(self, position: Position) -> str:
        height = 0
        for noise, weight in self._octaves:
            height += noise.height(position) * weight
        return _LEVELS[bisect_right(_THRESHOLDS, height // _TOTAL_WEIGHT)]
