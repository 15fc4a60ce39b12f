"""Gaps in the lines of a map whose lettering leaves them no way round."""

from collections.abc import Iterable

from exporters.maps.elements import Element, clip_path, number, path
from exporters.maps.geometry import Box

CLEAR_OF_LETTERS = "url(#gaps)"  # the `clip_path` of whatever stops short of the letters
_ABOVE, _BELOW, _ASIDE = 0.86, 0.26, 0.1  # in ems: from the baseline, and from each end of the words


def room_for(width: float, size: float, x: float, y: float) -> Box:
    """Return the gap for a line of text that is centred on `x`, with its baseline at `y`."""
    half = width / 2 + _ASIDE * size
    return Box(x - half, y - _ABOVE * size, 2 * half, (_ABOVE + _BELOW) * size)


def gaps_definition(page: Box, gaps: Iterable[Box]) -> Element:
    """Return what `CLEAR_OF_LETTERS` refers to. No two gaps may overlap, or lines show where they do."""
    steps = [
        f"M{number(box.left)} {number(box.top)}H{number(box.right)}V{number(box.bottom)}H{number(box.left)}z"
        for box in (page, *gaps)
    ]
    return clip_path("gaps", [path("".join(steps), clip_rule="evenodd")])
