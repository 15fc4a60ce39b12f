"""Where things stand in a hex, and the block that they make, which routes go round or enter by an opening.

Offsets are from the centre of the hex. The lines of text are stacked so that their boxes never touch.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, cos, radians, sin
from typing import NamedTuple

from exporters.fonts.metrics import Fitted, fit_text, text_width
from exporters.hidden import public_bases, secret_bases
from exporters.maps.clearance import LEFT, RIGHT, Ink, Opening, opening_between, outline_round
from exporters.maps.geometry import DISC_Y, Point
from exporters.maps.symbols import BASE_SYMBOLS, ZONE_RADIUS
from pipeline.model.system import System, is_aligned

NUMBER_Y, NUMBER_SIZE = -38.5, 8.5
PORT_Y, PORT_SIZE = -20, 15
UWP_Y, UWP_SIZE, UWP_WIDTH = 13.4, 9, 58
NAME_TOP, NAME_SIZES = 16.4, (13, 8.2)
ALLEGIANCE, ALLEGIANCE_SIZE, ALLEGIANCE_WIDTH = (24, 0.6), 8.5, 22
GAS_GIANT = 20, -25
STARS_Y, STARS_WIDTH = 41, 48
GLOBE_Y, GLOBE_RADIUS = -9, 26
_NAME_WIDTH, _NAME_SMALLEST = 76, 5.5  # which leaves a lane between two columns of long names
_BILLIONS = 9
_DISC_REACH, _GLOBE_REACH = 15.5, 32.5  # a route's bead stays clear of a capital's ring, and of a globe

_UPPER_LEFT, _LOWER_LEFT, _BELOW = (-18, -26.5), (-18.5, -0.5), (-30.5, 0.5)
# A base takes its usual spot if that is free, and else the first free one. The last two close an opening.
_BASE_SPOTS = _UPPER_LEFT, _LOWER_LEFT, _BELOW, (-29, -14), (30, -13)
_USUAL_SPOTS = {
    "naval-base": _UPPER_LEFT, "foreign-naval-base": _UPPER_LEFT, "depot-base": _UPPER_LEFT,
    "scout-base": _LOWER_LEFT, "way-station-base": _LOWER_LEFT, "exploration-base": _LOWER_LEFT,
    "pirate-base": _BELOW,
}  # fmt: skip

_NUMBER: Ink = -9.8, NUMBER_Y - 6.2, 9.8, NUMBER_Y
_PORT: Ink = -5.5, PORT_Y - 10.5, 5.5, PORT_Y
_GIANT: Ink = GAS_GIANT[0] - 7, GAS_GIANT[1] - 3.6, GAS_GIANT[0] + 7, GAS_GIANT[1] + 3.6
_DISC: Ink = -12, DISC_Y - 12, 12, DISC_Y + 12
_GLOBE: tuple[Ink, ...] = (-26, -24, 26, 6), (-19, -31, 19, 6)
_ZONE: tuple[Ink, ...] = tuple(
    (-x, y, x, y)
    for angle in map(radians, (25, 48, 71, 90, 117))
    for x, y in [((ZONE_RADIUS + 1.8) * sin(angle), DISC_Y - (ZONE_RADIUS + 1.8) * cos(angle))]
)


class Block(NamedTuple):
    """All that a hex shows, as a route sees it."""

    outline: tuple[complex, ...]  # convex and clockwise, counted from the disc
    left: Opening | None = None  # where a route can run in to the disc
    right: Opening | None = None
    reach: float = _DISC_REACH  # how near the disc's centre it then comes

    def opening(self, side: int) -> Opening | None:
        return self.left if side == LEFT else self.right


def is_populous(system: System) -> bool:
    return (system.digit("population") or 0) >= _BILLIONS


def shows_only_stars(system: System) -> bool:
    """Whether nothing is known of the system but its stars, as beyond what the players know."""
    return bool(system.stars) and not system.known_uwp and not system.name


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


def arranged_bases(system: System) -> Iterator[tuple[str, bool, Point]]:
    """Yield each base's symbol, whether it is secret, and its offset. With too many, the secret ones stay."""
    bases = [(base, True) for base in secret_bases(system)] + [(base, False) for base in public_bases(system)]
    if not bases:
        return
    symbols = {
        (name if (name := f"{base}-base") in BASE_SYMBOLS else "other-base", is_secret)
        for base, is_secret in bases
    }
    ordered = sorted(symbols, key=lambda each: (each[0] not in _USUAL_SPOTS, each))
    free = list(_BASE_SPOTS)
    kept = sorted(ordered, key=lambda each: not each[1])[: len(free)]
    for symbol, is_secret in ordered:
        if (symbol, is_secret) in kept:
            usual = _USUAL_SPOTS.get(symbol)
            yield symbol, is_secret, free.pop(free.index(usual) if usual in free else 0)


def block_of(system: System, view: str) -> Block:
    """Return the block of a system's hex in this view."""
    lines, size, _ = fitted_name(written_name(system))
    name = _half(max([text_width(words, size, "bold") for words in lines], default=0))
    if view == "stars":
        stars = min(40, 20 * len(system.stars) or 9)
        return _closed((_NUMBER, (-stars, -32, stars, 6), (-max(name, 34), 6, max(name, 34), 42)))
    inks = [_NUMBER, (-name, 19, name, 33 if len(lines) == 1 else 38)]
    has_zone = bool(system.warning_zone)
    if view == "globes":
        return _open(tuple(inks), _GLOBE, has_zone, _GLOBE_REACH)
    uwp = _half(min(UWP_WIDTH, text_width(system.uwp, UWP_SIZE)))
    stars = _half(min(STARS_WIDTH, 9.2 * len(system.stars)))
    inks += [_PORT, (-uwp, UWP_Y - 7, uwp, UWP_Y), (-stars, STARS_Y, stars, STARS_Y + 3.4)]
    if system.has_gas_giant:
        inks.append(_GIANT)
    if system.allegiance and is_aligned(system.allegiance):
        x, y = ALLEGIANCE
        half = _half(min(ALLEGIANCE_WIDTH, text_width(system.allegiance, ALLEGIANCE_SIZE)))
        inks.append((x - half, y - 6.5, x + half, y + 2))
    inks += [(x - 6, y - 5.6, x + 6, y + 5.4) for _, _, (x, y) in arranged_bases(system)]
    if shows_only_stars(system):
        return _closed((*inks, (-20, DISC_Y - 8, 20, DISC_Y + 8), *(_ZONE if has_zone else ())))
    return _open(tuple(inks), (), has_zone)


def _half(width: float) -> int:
    """Return half a width, rounded up to an even number so that many hexes have the same block."""
    return 2 * ceil(width / 4)


@lru_cache(maxsize=2048)
def _open(inks: tuple[Ink, ...], world: tuple[Ink, ...], zoned: bool, reach: float = _DISC_REACH) -> Block:
    """Return a block that routes can enter. The `world` and its zone's arcs close no opening."""
    outline = outline_round((*inks, *world, *(_ZONE if zoned else ())))
    return Block(outline, opening_between(inks, LEFT), opening_between(inks, RIGHT), reach)


@lru_cache(maxsize=256)
def _closed(inks: tuple[Ink, ...]) -> Block:
    return Block(outline_round(inks))


EMPTY_BLOCK = _closed((_NUMBER,))
# For an empty hex where a line ends.
BARE_BLOCK = _open((_NUMBER,), (_DISC,), False)
# For a hex that the chart cannot see into.
FULLEST_BLOCK = _open(
    (
        _NUMBER,
        _PORT,
        (-UWP_WIDTH / 2, UWP_Y - 7, UWP_WIDTH / 2, UWP_Y),
        (-_NAME_WIDTH / 2, 19, _NAME_WIDTH / 2, 37),
        (-STARS_WIDTH / 2, 38, STARS_WIDTH / 2, 45),
    ),
    _ZONE,
    False,
)
# For the maps that show a system as a dot, which is at the centre of its hex.
DOT_BLOCK = _closed(((-17, DISC_Y - 7, 17, DISC_Y + 7), (-7, DISC_Y - 17, 7, DISC_Y + 17)))
