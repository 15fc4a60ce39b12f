"""A line as a string: pulled taut past corners, and drawn with its bends rounded.

Points are complex numbers, x + yj: then `abs` is a length, and to multiply by 1j is to turn a quarter
clockwise.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from exporters.maps.elements import number

Line = tuple[complex, ...]
Corner = tuple[complex, int]  # and where it must stay: 1 is to the right of the string, and -1 to the left

_CORNER_CUT = 1.8  # how far a rounded corner may fall inside the sharp one
_SLACK = 0.4  # a corner that stands out by less than this does not bend the string
_LEVEL = 0.01  # corners this near each other along the way count as level


def taut(start: complex, end: complex, corners: Sequence[Corner], heading: complex) -> Line:
    """Return the shortest line that has each corner on its own side. It always gains ground on `heading`."""
    turned = [(corner / heading, side) for corner, side in corners]
    return start, *[bend * heading for bend in _bends(start / heading, end / heading, turned)], end


def _bends(start: complex, end: complex, corners: list[Corner]) -> list[complex]:
    """Return the bends of a string that runs from left to right."""
    left, right = start.real + _LEVEL, end.real - _LEVEL
    between = [each for each in corners if left < each[0].real < right]
    if not between:
        return []
    slope = (end - start).imag / (end - start).real
    worst, bend = _SLACK, None
    for corner, side in between:
        trespass = side * (start.imag + slope * (corner.real - start.real) - corner.imag)
        if trespass > worst + 1e-6:  # a tie goes to the first, on any machine
            worst, bend = trespass, corner
    return [] if bend is None else [*_bends(start, bend, between), bend, *_bends(bend, end, between)]


@lru_cache(maxsize=1024)  # a sector's map and a subsector's draw the same lines
def rounded_steps(corners: Line, shift: float = 0) -> str:
    """Return the steps of a line with its corners rounded, `shift` to one side."""
    legs = [after - before for before, after in pairwise(corners)]
    headings = [leg / abs(leg) for leg in legs]
    steps = f"M{written(corners[0] + 1j * shift * headings[0])}"
    for at, corner in enumerate(corners[1:-1]):
        before, after = headings[at], headings[at + 1]
        if (turn := abs(after - before)) < 1e-6:
            continue
        reach = min(abs(legs[at]) / 2, abs(legs[at + 1]) / 2, 4 * _CORNER_CUT / turn)
        moved = corner + 2j * shift * (before + after) / abs(before + after) ** 2
        steps += f"L{written(moved - reach * before)}Q{written(moved)} {written(moved + reach * after)}"
    return f"{steps}L{written(corners[-1] + 1j * shift * headings[-1])}"


def written(point: complex) -> str:
    return f"{number(point.real)} {number(point.imag)}"
