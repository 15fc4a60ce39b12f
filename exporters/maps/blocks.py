"""Where things stand in a hex, and the outline round them all, which routes keep out of.

Offsets are from the centre of the hex. The lines of text are stacked so that their boxes never touch.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import cos, radians, sin

from exporters.fonts.metrics import Fitted, fit_text, text_width
from exporters.hidden import public_bases, secret_bases
from exporters.maps.geometry import COLUMN, DISC_Y, PARSEC, Point
from exporters.maps.symbols import ZONE_RADIUS
from pipeline.model.system import System, is_aligned

Block = tuple[Point, ...]  # a convex outline, clockwise on the page

NUMBER_Y, NUMBER_SIZE = -38.5, 8.5
PORT_Y, PORT_SIZE = -20, 15
UWP_Y, UWP_SIZE, UWP_WIDTH = 13.4, 9, 58
NAME_TOP, NAME_SIZES = 16.4, (13, 8.2)
ALLEGIANCE, ALLEGIANCE_SIZE, ALLEGIANCE_WIDTH = (24, 0.6), 8.5, 22
GAS_GIANT = 21, -21
STARS_Y, STARS_WIDTH = 41, 48
_NAME_WIDTH, _NAME_SMALLEST = 76, 5.5  # which leaves a lane between two columns of long names
_BILLIONS = 9
_MARGIN = 5.6  # from the ink to the middle of a route

_Ink = tuple[float, float, float, float]  # left, top, right and bottom

_NUMBER: _Ink = -9.8, NUMBER_Y - 6.2, 9.8, NUMBER_Y
_GIANT: _Ink = GAS_GIANT[0] - 7, GAS_GIANT[1] - 3.6, GAS_GIANT[0] + 7, GAS_GIANT[1] + 3.6
_UPPER_BASE: _Ink = -25, -29, -13, -18
_LOWER_BASES: _Ink = -37.5, -19.5, -13, 7
_FIFTH_BASE: _Ink = 25, -17.5, 37.5, -6.5
_GLOBE: tuple[_Ink, ...] = (-26, -24, 26, 6), (-19, -31, 19, 6)
_ZONE: tuple[_Ink, ...] = tuple(
    (-x, y, x, y)
    for degrees in (25, 48, 71, 90, 117)
    for x, y in [
        (
            round((ZONE_RADIUS + 1.8) * sin(radians(degrees)), 1),
            round(DISC_Y - (ZONE_RADIUS + 1.8) * cos(radians(degrees)), 1),
        )
    ]
)


def is_populous(system: System) -> bool:
    return (system.digit("population") or 0) >= _BILLIONS


def written_name(system: System) -> str:
    """Return the name as the map has it: in capitals from a billion people up, and empty if unknown."""
    name = system.name or ""
    return name.upper() if is_populous(system) else name


@lru_cache(maxsize=2048)
def fitted_name(name: str) -> Fitted:
    """Return a world's name in one line or two."""
    fitted = fit_text(name, _NAME_WIDTH, NAME_SIZES[:1], _NAME_SMALLEST, "bold")
    if fitted.size < NAME_SIZES[1]:
        # The hex narrows, and a second line has less room than the first.
        wrapped = fit_text(name, _NAME_WIDTH - 4, NAME_SIZES, _NAME_SMALLEST, "bold")
        if len(wrapped.lines) > 1:
            return wrapped
    return fitted


def block_of(system: System, view: str) -> Block:
    """Return the outline round all that a system's hex shows in this view."""
    lines, size, _ = fitted_name(written_name(system))
    name = round(max([text_width(words, size, "bold") for words in lines], default=0) / 2)
    if view == "stars":
        stars: float = min(40, 20 * len(system.stars) or 9)
        return _outline((_NUMBER, (-stars, -32, stars, 6), (-max(name, 34), 6, max(name, 34), 42)))
    stars = min(STARS_WIDTH / 2, 4.6 * len(system.stars))
    inks = [
        _NUMBER,
        (-UWP_WIDTH / 2, UWP_Y - 7, UWP_WIDTH / 2, UWP_Y),
        (-name, 19, name, 33 if len(lines) == 1 else 38),
        (-stars, STARS_Y, stars, STARS_Y + 3.4),
    ]
    if view == "globes":
        inks += _GLOBE
    if not system.known_uwp:
        inks.append((-20, DISC_Y - 8, 20, DISC_Y + 8))  # its stars may stand in place of the disc
    if system.has_gas_giant:
        inks.append(_GIANT)
    if system.allegiance and is_aligned(system.allegiance):
        half = min(ALLEGIANCE_WIDTH, round(text_width(system.allegiance, ALLEGIANCE_SIZE))) / 2
        inks.append((0, ALLEGIANCE[1] - 6.5, ALLEGIANCE[0] + half, ALLEGIANCE[1] + 2))
    if bases := [*public_bases(system), *secret_bases(system)]:
        inks.append(_UPPER_BASE)
        if not {"naval", "scout"}.issuperset(bases) or len(bases) > 2:
            inks.append(_LOWER_BASES)
        if len(bases) > 4:
            inks.append(_FIFTH_BASE)
    if system.zone in ("amber", "red"):
        inks += _ZONE
    return _outline(tuple(inks))


@lru_cache(maxsize=2048)
def _outline(inks: tuple[_Ink, ...]) -> Block:
    """Return a convex outline a margin outside the inks. It stops halfway to the next column and row."""
    side, foot = COLUMN / 2, PARSEC / 2
    corners = _hull(
        [(x, y) for left, top, right, bottom in inks for x in (left, right) for y in (top, bottom)]
    )
    grown = []
    for (from_x, from_y), (x, y), (to_x, to_y) in zip(
        corners[-1:] + corners, corners, corners[1:] + corners[:1], strict=False
    ):
        before, after = complex(x - from_x, y - from_y), complex(to_x - x, to_y - y)
        before, after = before / abs(before), after / abs(after)
        # Each side moves outwards by the margin, and the corner goes to where the two sides then meet.
        moved = -1j * (before + after) * _MARGIN / (1 + (before / after).real)
        grown.append(
            (
                round(max(-side, min(side, x + moved.real)), 1),
                round(max(-foot, min(foot, y + moved.imag)), 1),
            )
        )
    return tuple(_hull(grown))


def _hull(points: Iterable[Point]) -> list[Point]:
    """Return the convex hull, by Andrew's monotone chain."""
    ordered, hull = sorted(set(points)), []
    for sweep in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for x, y in sweep:
            while len(chain) > 1:
                (far_x, far_y), (near_x, near_y) = chain[-2:]
                if (near_x - far_x) * (y - far_y) > (near_y - far_y) * (x - far_x):
                    break
                chain.pop()
            chain.append((x, y))
        hull += chain[:-1]
    return hull


EMPTY_BLOCK = _outline((_NUMBER,))
# For a hex that the chart cannot see into.
FULLEST_BLOCK = _outline(
    (
        _NUMBER,
        *_ZONE,
        (-_NAME_WIDTH / 2, 19, _NAME_WIDTH / 2, 37),
        (-STARS_WIDTH / 2, 38, STARS_WIDTH / 2, 45),
    )
)
# For the maps that show a system as a dot.
DOT_BLOCK = _outline(((-17, -7, 17, 7), (-7, -17, 7, 17)))
