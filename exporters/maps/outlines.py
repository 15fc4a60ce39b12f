"""The outline of any set of hexes, and the lines that can be drawn along it."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from exporters.maps.elements import number
from exporters.maps.geometry import PARSEC, RADIUS, Point, centre
from pipeline.hexes import Position, neighbours

# Corners are whole numbers of half radii across and half parsecs down, so that they match exactly.
Corner = tuple[int, int]
Ring = list[Corner]

# Side n faces neighbour n, and runs clockwise from corner n to the next.
_CORNERS = ((-1, 1), (-2, 0), (-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1))
_ACROSS, _DOWN = RADIUS / 2, PARSEC / 2
_ROUNDING = 0.36  # how much of each side a softened corner takes


def _middle(position: Position, origin: Position) -> Corner:
    return 3 * (position[0] - origin[0]), 2 * (position[1] - origin[1]) + (position[0] & 1)


def trace(positions: Collection[Position], origin: Position) -> list[Ring]:
    """Return a ring of corners for each island and each hole. Going round, the territory is on the right."""
    inside = set(positions)
    onward: dict[Corner, Corner] = {}
    for position in inside:
        if inside.issuperset(around := neighbours(position)):
            continue
        x, y = _middle(position, origin)
        for side, beside in enumerate(around):
            if beside not in inside:
                start, end = _CORNERS[side], _CORNERS[side + 1]
                onward[x + start[0], y + start[1]] = x + end[0], y + end[1]
    rings = []
    # Only three hexes meet at a corner, so there is never a choice of ways on.
    for corner in sorted(onward):
        ring = []
        while corner in onward:
            ring.append(corner)
            corner = onward.pop(corner)
        if ring:
            rings.append(ring)
    return rings


def inset(ring: Ring, distance: float) -> list[Point]:
    """Return the ring's corners on the page, with each side moved `distance` into the territory."""
    # Sides meet at 120 degrees, so the corner moves square to the chord between its neighbours.
    reach = distance / (1.5 * RADIUS)
    return [
        (
            x * _ACROSS - (after[1] - before[1]) * _DOWN * reach,
            y * _DOWN + (after[0] - before[0]) * _ACROSS * reach,
        )
        for before, (x, y), after in _with_neighbours(ring)
    ]


def sharp_steps(rings: Iterable[Ring], distance: float = 0) -> str:
    """Return the steps of an outline that is `distance` inside the rings."""
    return "".join(
        f"M{' '.join([f'{number(x)} {number(y)}' for x, y in inset(ring, distance)])}z" for ring in rings
    )


def soft_steps(rings: Iterable[Ring], distance: float) -> str:
    """Return the steps of an outline with rounded corners, `distance` inside the rings."""
    steps = []
    for ring in rings:
        move = "M"
        for (from_x, from_y), (x, y), (to_x, to_y) in _with_neighbours(ring):
            across, down, curve = _soft_corner((from_x - x, from_y - y), (to_x - x, to_y - y), distance)
            steps.append(f"{move}{number(x * _ACROSS + across)} {number(y * _DOWN + down)}{curve}")
            move = "L"
        steps.append("z")
    return "".join(steps)


@lru_cache(maxsize=256)
def _soft_corner(before: Corner, after: Corner, distance: float) -> tuple[float, float, str]:
    """Return where the curve round a corner starts, and its steps. All points are counted from the corner."""
    _, (x, y), _ = inset([before, (0, 0), after], distance)
    share = _ROUNDING * (1 - distance / _DOWN)  # of a side as it is before the inset
    (from_x, from_y), (to_x, to_y) = ((a * _ACROSS * share, b * _DOWN * share) for a, b in (before, after))
    curve = " ".join(map(number, (-from_x, -from_y, to_x - from_x, to_y - from_y)))
    return x + from_x, y + from_y, f"q{curve}"


def coarse_steps(rings: Iterable[Ring], distance: float) -> str:
    """Return the steps of a simpler outline for small scales, in which zigzags are straight."""
    steps = []
    for ring in rings:
        corners = inset(ring, distance)
        points = [
            (
                round((corners[at - 1][0] + corners[at][0]) / 2),
                round((corners[at - 1][1] + corners[at][1]) / 2),
            )
            for at in range(len(ring))
            if _turn(ring, at - 1) == _turn(ring, at)
        ]
        steps.append(f"M{points[0][0]} {points[0][1]}l{relative_steps(points)}z")
    return "".join(steps)


def relative_steps(points: list[tuple[int, int]]) -> str:
    moves = pairwise(points)
    return " ".join([f"{x - from_x} {y - from_y}" for (from_x, from_y), (x, y) in moves]).replace(" -", "-")


def grid_steps(positions: Collection[Position], origin: Position) -> str:
    """Return the steps of every side of every hex, each once.

    A hex draws its upper three sides, and a lower one only where it has no neighbour to draw it.
    """
    inside = set(positions)
    across, radius, down = f"{_ACROSS:.2f}", f"{RADIUS:.2f}", number(_DOWN)
    upper = f"l{across}-{down}h{radius}l{across} {down}"
    lower = {
        0: f"l{across} {down}",
        5: f"m{across} {down}h{radius}",
        4: f"m{2 * RADIUS:.2f} 0l-{across} {down}",
    }
    steps = []
    for position in positions:
        x, y = _middle(position, origin)
        start = f"M{number((x - 2) * _ACROSS)} {number(y * _DOWN)}"
        beside = neighbours(position)
        steps += [start + upper, *(start + side for at, side in lower.items() if beside[at] not in inside)]
    return "".join(steps)


def hatch_steps(positions: Iterable[Position], origin: Position, count: int) -> str:
    """Return the steps of `count` slanting lines across each hex. With an even count, they join up."""
    slope = _ACROSS / RADIUS, -_DOWN / RADIUS  # along the upper left side
    chords = []
    for index in range(count):
        aside = PARSEC * ((index + 0.5) / count - 0.5)
        half = RADIUS - abs(aside) * _ACROSS / _DOWN
        chords.append((-slope[1] * aside - slope[0] * half, slope[0] * aside - slope[1] * half, 2 * half))
    return "".join(
        f"M{number(x + across)} {number(y + down)}l{number(slope[0] * length)} {number(slope[1] * length)}"
        for x, y in (centre(position, origin) for position in positions)
        for across, down, length in chords
    )


def _turn(ring: Ring, at: int) -> bool:
    """Whether the ring turns right at this corner."""
    (from_x, from_y), (x, y), (to_x, to_y) = ring[at - 1], ring[at], ring[(at + 1) % len(ring)]
    return (x - from_x) * (to_y - y) > (y - from_y) * (to_x - x)


def _with_neighbours(ring: Ring) -> Iterator[tuple[Corner, Corner, Corner]]:
    return zip([ring[-1], *ring[:-1]], ring, [*ring[1:], ring[0]], strict=True)
