"""The diagram of relations: polities round a ring, and a line for each stance.

Each stance has a line of its own, so none depends on colour.
"""

from collections.abc import Callable, Iterable
from math import ceil, hypot, sqrt
from typing import NamedTuple

from exporters.fonts.metrics import fit_text
from exporters.hidden import bracketed
from exporters.maps.colours import polity_colour
from exporters.maps.elements import (
    Element,
    circle_steps,
    document,
    group,
    hyperlink,
    layer,
    line,
    number,
    path,
    rectangle,
    text,
    type_style,
)
from exporters.maps.geometry import Box, Point
from exporters.maps.themes import Theme
from exporters.polities import PolityKey, polity_key
from pipeline.model.chart import Polity, Sector
from pipeline.model.history import Stance

_WIDTH, _RING_WIDTH, _NAME_WIDTH = 820, 400, 185
_ROW, _LEAST_HEIGHT, _MARGIN, _LEGEND_ENTRY = 44, 150, 34, 130


class StanceLine(NamedTuple):
    words: str
    colour: str  # a field of the theme
    width: float
    dash: str | None = None
    is_double: bool = False


STANCES: dict[Stance, StanceLine] = {
    "war": StanceLine("At war", "red", 4.5),
    "rival": StanceLine("Rival", "amber", 2.2, "8 5"),
    "allied": StanceLine("Allied", "communication", 5, is_double=True),
    "friendly": StanceLine("Friendly", "communication", 1.6),
    "neutral": StanceLine("Neutral", "dim", 1.3, "1.5 4"),
}


class Tie(NamedTuple):
    """The stance of two polities towards each other."""

    one: PolityKey
    other: PolityKey
    stance: Stance
    cause: str | None
    hidden: bool


class Relations:
    """The charted polities of some sectors, their neighbours, and the ties between them."""

    def __init__(self, sectors: Iterable[Sector] = ()) -> None:
        self.polities: dict[PolityKey, Polity] = {}
        self._ties: dict[frozenset[PolityKey], Tie] = {}
        for sector in sectors:
            self.add(sector)

    def add(self, sector: Sector) -> None:
        if not (history := sector.history):
            return
        charted = set(map(polity_key, sector.polities))
        for polity in (each for each in history.polities if polity_key(each) in charted):
            for relation in polity.relations:
                if other := history.by_code.get(relation.code):
                    for each in polity, other:
                        drawn = Polity(
                            each.code, each.name, each.capital, colour=each.colour, hidden=each.hidden
                        )
                        self.polities.setdefault(polity_key(each), drawn)
                    tie = Tie(
                        polity_key(polity),
                        polity_key(other),
                        relation.stance,
                        relation.cause,
                        relation.hidden,
                    )
                    self._ties.setdefault(frozenset(tie[:2]), tie)

    def ties(self, of: PolityKey | None = None) -> list[Tie]:
        """Return all the ties, or one polity's, with wars first."""
        chosen = [tie for tie in self._ties.values() if of is None or of in tie[:2]]
        return sorted(chosen, key=lambda tie: (list(STANCES).index(tie.stance), tie.one, tie.other))

    def diagram(
        self, theme: Theme, of: PolityKey | None = None, link: Callable[[PolityKey], str] | None = None
    ) -> bytes | None:
        """Return an SVG file of all the ties or one polity's, or None if there are none."""
        if not (ties := self.ties(of)):
            return None
        keys = sorted({key for tie in ties for key in tie[:2]})
        sides = [[of], [key for key in keys if key != of]] if of else self._halves(keys)
        height = max(_LEAST_HEIGHT, _ROW * max(map(len, sides)))
        points = {}
        for side, members in zip((-1, 1), sides, strict=True):
            for row, key in enumerate(sorted(members, key=lambda each: self._capital(each)[::-1])):
                down = (2 * row + 1) / len(members) - 1
                points[key] = side * _RING_WIDTH / 2 * sqrt(1 - 0.8 * down * down), down * height / 2
        lines = [_stroke(_curve(points[tie.one], points[tie.other]), tie.stance, theme) for tie in ties[::-1]]
        nodes = {key: _node(self.polities[key], points[key], theme) for key in keys}
        page = Box(-_WIDTH / 2, -height / 2 - _MARGIN / 2, _WIDTH, height + 2 * _MARGIN)
        layers = [
            layer("paper", [rectangle(page, fill=theme.field)]),
            layer("stances", lines),
            layer(
                "polities", [hyperlink(link(key), [node]) if link else node for key, node in nodes.items()]
            ),
            layer("legend", _legend(ties, page.bottom - _MARGIN / 2 - 4, theme)),
        ]
        return document("Relations", page, [], layers)

    def _capital(self, key: PolityKey) -> tuple[int, int]:
        return self.polities[key].capital or (0, 0)

    def _halves(self, keys: list[PolityKey]) -> list[list[PolityKey]]:
        """Return the spinward and the trailing polities, so that the ring is a little like the map."""
        across, half = sorted(keys, key=self._capital), ceil(len(keys) / 2)
        return [across[:half], across[half:]]


def _curve(start: Point, end: Point) -> str:
    """Return a line that bows towards the middle, so that it passes no other polity on its own side."""
    (x, y), (to_x, to_y) = start, end
    middle = (x + to_x) / 2
    bow = min(1.6 * abs(middle), 1.3 * hypot(to_x - x, to_y - y))
    through = middle - bow if middle > 0 else middle + bow
    return (
        f"M{number(x)} {number(y)}Q{number(through)} {number((y + to_y) / 2)} {number(to_x)} {number(to_y)}"
    )


def _stroke(steps: str, stance: Stance, theme: Theme) -> Element:
    style = STANCES[stance]
    drawn = line(steps, getattr(theme, style.colour), style.width, stroke_dasharray=style.dash)
    return group([drawn, line(steps, theme.field, style.width / 3)] if style.is_double else [drawn])


def _node(polity: Polity, point: Point, theme: Theme) -> Element:
    x, y = point
    lines, size, _ = fit_text(bracketed(polity.name, polity.hidden), _NAME_WIDTH, (14, 13), 10)
    style = type_style(size, theme.ink) | {"text_anchor": "start" if x > 0 else "end"}
    top = y + size * (0.35 - 0.6 * (len(lines) - 1))
    disc = path(circle_steps(x, y, 9), fill=polity_colour(polity, theme), stroke=theme.field, stroke_width=3)
    beside = x + 16 if x > 0 else x - 16
    return group(
        [disc, *(text(each, beside, top + row * size * 1.2, **style) for row, each in enumerate(lines))]
    )


def _legend(ties: list[Tie], y: float, theme: Theme) -> list[Element]:
    used = [stance for stance in STANCES if any(tie.stance == stance for tie in ties)]
    drawn = []
    for index, stance in enumerate(used):
        x = (index - len(used) / 2) * _LEGEND_ENTRY + 16
        drawn += [
            _stroke(f"M{number(x)} {number(y)}h34", stance, theme),
            text(STANCES[stance].words, x + 42, y + 4.5, **type_style(13, theme.soft), text_anchor="start"),
        ]
    return drawn
