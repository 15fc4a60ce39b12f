"""The diagram's plan: a row for each star and each group with bodies, a scale of AU, and room for labels."""

from collections.abc import Iterator, Sequence
from math import log10

from msgspec import Struct

from pipeline.model.bodies import Body
from pipeline.model.hosts import Host, family_of
from pipeline.model.stars import Star
from pipeline.model.system import System

WIDTH, MARGIN = 900, 24
FIELD_LEFT, FIELD_RIGHT = 228, WIDTH - MARGIN
FIELD_TOP = 82
FULL_ROW, BARE_ROW, ROW_GAP = 140, 52, 6
_PADDING = 1.5  # the ratio by which the scale runs on past the first and last thing on it
_COMPANION_REACH = 12  # a companion this many times nearer or farther than all else is left off the scale


class StarRow(Struct, frozen=True):
    stars: tuple[Star, ...]  # one star, a group, or none
    host: Host | None  # None where the stars have not been measured, or only others have bodies
    bodies: list[Body]  # outwards
    depth: int  # in the tree of who orbits whom
    top: float
    height: float

    @property
    def middle(self) -> float:
        """The height of the line of orbits, which is lower in a row that has the zones' names."""
        return self.top + self.height / 2 + (9 if self.bodies else 0)


class Scale(Struct, frozen=True):
    """The scale of distance: the logarithms of AU at its left and right ends."""

    low: float
    high: float

    def x(self, au: float) -> float:
        """Return where a distance lies on the page. One beyond the scale is put at its end."""
        power = log10(au) if au > 0 else self.low
        return (
            FIELD_LEFT if power < self.low else FIELD_RIGHT if power > self.high else self.x_of_power(power)
        )

    def x_of_power(self, power: float) -> float:
        return FIELD_LEFT + (FIELD_RIGHT - FIELD_LEFT) * ((power - self.low) / (self.high - self.low))

    def holds(self, au: float) -> bool:
        return self.low < log10(au) < self.high


def rows_of(system: System) -> list[StarRow]:
    """Return the rows from the top. A star's companions follow it, and a group follows its last star."""
    family = family_of(tuple(system.stars))
    tree = list(_tree(system.stars, None, 0))
    order = {star.id: index for index, (star, _) in enumerate(tree)}
    circling: dict[tuple[str, ...], list[Body]] = {}
    # With no star to circle, the bodies go in the row of the nebula, if there is one.
    adrift = tuple(star.id for star in system.stars[:1] if star.kind == "nebula")
    for body in sorted(system.bodies, key=lambda body: (body.au, body.main)):
        circling.setdefault(tuple(id_ for id_ in body.around if id_ in order) or adrift, []).append(body)
    groups = {(star.id,): None for star, _ in tree} | dict.fromkeys(circling) or {(): None}
    rows, top = [], float(FIELD_TOP)
    for ids in sorted(groups, key=lambda ids: (max([order[id_] for id_ in ids], default=-1), len(ids))):
        members = [tree[order[id_]] for id_ in ids]
        bodies = circling.get(ids, [])
        measured = all(id_ in family.stars for id_ in ids) if ids not in ((), adrift) else bool(bodies)
        depth = min([depth for _, depth in members], default=0) + (len(ids) > 1)
        height = FULL_ROW if bodies else BARE_ROW
        stars = tuple(star for star, _ in members)
        host = family.host(ids) if measured and (bodies or not system.bodies) else None
        rows.append(StarRow(stars, host, bodies, depth, top, height))
        top += height + ROW_GAP
    return rows


def _tree(stars: Sequence[Star], around: str | None, depth: int) -> Iterator[tuple[Star, int]]:
    companions = [star for star in stars if (star.orbit and star.orbit.around) == around]
    for star in sorted(companions, key=lambda star: star.orbit.au if star.orbit else 0):
        yield star, depth
        yield from _tree(stars, star.id, depth + 1)


def scale_of(system: System, rows: Sequence[StarRow]) -> Scale | None:
    """Return a scale that holds every body, or else the stars' zones, or None if no distance is known."""
    distances = [body.au for body in system.bodies]
    if not distances:
        distances = _zones_and_companions(system, rows)
    if not distances:
        return None
    low, high = log10(min(distances)), log10(max(distances))
    padding = max(log10(_PADDING), (high - low) / 25, (1.5 - high + low) / 2)
    return Scale(low - padding, high + padding)


def _zones_and_companions(system: System, rows: Sequence[StarRow]) -> list[float]:
    """Return the distances to show where no body's is known."""
    zones = [row.host.zones for row in rows if row.host and row.host.luminosity]
    distances = [au for each in zones for au in (each.hot / _PADDING, each.outer * _PADDING)]
    if not distances:
        return []
    near, far = min(distances) / _COMPANION_REACH, max(distances) * _COMPANION_REACH
    return distances + [star.orbit.au for star in system.stars if star.orbit and near < star.orbit.au < far]


def spread(wanted: Sequence[float], widths: Sequence[float], left: float, right: float) -> list[float]:
    """Return centres for boxes in a line, in the order given and each as near as can be to where it is
    wanted.

    Boxes that would overlap form a block, which stands where its members want it on average.
    """
    blocks: list[tuple[float, int, float, float]] = []  # the sum of wished starts, count, width, start
    for centre, width in zip(wanted, widths, strict=True):
        wishes, count = centre - width / 2, 1
        while True:
            start = max(left, min(wishes / count, right - width))
            if not blocks or blocks[-1][3] + blocks[-1][2] <= start:
                break
            earlier, number, room, _ = blocks.pop()
            wishes, count, width = earlier + wishes - count * room, count + number, width + room
        blocks.append((wishes, count, width, start))
    centres: list[float] = []
    for _, count, _, start in blocks:
        for width in widths[len(centres) : len(centres) + count]:
            centres.append(start + width / 2)
            start += width
    return centres
