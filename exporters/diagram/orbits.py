"""The bodies and companion stars on each row's line, with labels that go above and below by turns."""

from collections.abc import Sequence
from math import fsum

from msgspec import Struct

from exporters.diagram.glyphs import MAIN_RING, Discs, Palette, body_radius, giant_colour, star_glyph
from exporters.diagram.layout import FIELD_LEFT, FIELD_RIGHT, Scale, StarRow, spread
from exporters.dossier.figures import figure, large
from exporters.fonts.metrics import fit_text, text_width
from exporters.maps.elements import Element, group, line, number, text, type_style
from pipeline.model.bodies import Body
from pipeline.model.stars import Star
from pipeline.model.system import System

_NAME_SIZE, _AU_SIZE = 11.5, 9.5
_NAME_WIDTH, _LABEL_GAP = 112, 7
_LEADER_END = 30  # from the line
_COMPANION_RADIUS = 6.5
_ROOM = FIELD_RIGHT - FIELD_LEFT - 6


class Callout(Struct, frozen=True):
    """The label of a body or a companion star, and where its leader line starts."""

    x: float
    reach: float  # how far its picture stands out from the line, towards the label
    letter: str
    name: str
    au: str
    main: bool = False


def main_colour(system: System, palette: Palette) -> str:
    """Return the main world's colour, which as on the map says whether it has seas of water."""
    return palette.theme.water if system.has_water else palette.theme.dry


class Orbits:
    """Gathers the pictures and labels of each row that is added, and returns them as one element."""

    def __init__(self, system: System, scale: Scale, palette: Palette) -> None:
        self._system, self._scale, self._palette = system, scale, palette
        self._discs = Discs(palette)
        self._lines = self._leaders = ""
        self._companions: list[Element] = []
        self._names: list[Element] = []
        self._distances: list[Element] = []

    def add(self, row: StarRow) -> None:
        companions = self._companions_of(row)
        xs = [self._scale.x(body.au) for body in row.bodies]
        for star, x, _ in companions:
            self._companions += star_glyph(star, x, row.middle, _COMPANION_RADIUS, self._palette.theme)
        if not row.bodies:
            self._names += [text(star.id, x, row.middle + 21) for star, x, _ in _apart(companions)]
            return
        self._lines += f"M{FIELD_LEFT} {number(row.middle)}H{FIELD_RIGHT}"
        callouts = [
            Callout(x, _COMPANION_RADIUS, star.id, f"Star {star.id}", large(au)) for star, x, au in companions
        ]
        radius = 0.0
        for index, (body, x) in enumerate(zip(row.bodies, xs, strict=True)):
            gap = min(
                [abs(x - other) for other in xs[max(0, index - 2) : index + 3] if other != x], default=99
            )
            giant_radius = radius
            radius = max(1.6, min(body_radius(body.kind, body.diameter_km), gap * 0.6 - 1))
            callouts.append(self._body(body, x, row.middle, radius, giant_radius))
        callouts.sort(key=lambda callout: (callout.x, callout.main))
        above = next((index for index, callout in enumerate(callouts) if callout.main), 0) % 2
        self._label(callouts[above::2], row.middle, -1)
        self._label(callouts[1 - above :: 2], row.middle, 1)

    def element(self) -> Element:
        theme = self._palette.theme
        lines = [
            line(steps, theme.dim, width)
            for steps, width in ((self._lines, 0.8), (self._leaders, 0.7))
            if steps
        ]
        return group(
            [
                *lines,
                *self._companions,
                *self._discs.elements(),
                group(self._names, **type_style(_NAME_SIZE, theme.ink, "bold")),
                group(self._distances, **type_style(_AU_SIZE, theme.soft)),
            ],
            class_="bodies",
        )

    def _companions_of(self, row: StarRow) -> list[tuple[Star, float, float]]:
        """Return each star that circles this row's, with its x on the page and its distance in AU."""
        ids = [star.id for star in row.stars]
        return [
            (star, self._scale.x(orbit.au), orbit.au)
            for star in self._system.stars
            if (orbit := star.orbit) and orbit.around in ids and star.id not in ids
            and self._scale.holds(orbit.au)
        ]  # fmt: skip

    def _body(self, body: Body, x: float, y: float, radius: float, giant_radius: float) -> Callout:
        name = body.name or (self._system.name or "Main world" if body.main else "")
        reach = radius * 3 if body.kind == "belt" else radius
        if body.main:
            radius = min(radius, 4.0) if body.moon_of else radius
            lift = giant_radius + radius + MAIN_RING + 1 if body.moon_of else 0
            ringed = radius * 2.6 if body.kind == "belt" else radius
            self._discs.add(body.kind, x, y - lift, radius, main_colour(self._system, self._palette))
            self._discs.add_ring(x, y - lift, ringed)
            reach = lift + ringed + MAIN_RING
        else:
            colour = giant_colour(body, self._system, self._palette) if body.kind == "gas-giant" else None
            self._discs.add(body.kind, x, y, radius, colour)
        if body.moons:
            self._discs.add_moons(len(body.moons), x, y + radius + 4 + MAIN_RING * body.main)
        distance = f"moon of {body.moon_of}" if body.moon_of else figure(body.au)
        return Callout(
            x, reach, body.id, f"{body.id} · {_cut(name)}" if name else body.id, distance, body.main
        )

    def _label(self, callouts: Sequence[Callout], y: float, side: int) -> None:
        """Add one line of labels. If they do not fit, they lose their names and distances, then shrink."""
        labels = [(callout.name, callout.au) for callout in callouts]
        if fsum(widths := _widths(labels)) > _ROOM:
            labels = [
                (name if callout.main else callout.letter, "")
                for callout, (name, _) in zip(callouts, labels, strict=True)
            ]
            widths = _widths(labels)
        shrink = min(1.0, _ROOM / (fsum(widths) or 1))
        size = int(_NAME_SIZE * shrink * 10) / 10 if shrink < 1 else None
        widths = [width * shrink for width in widths]
        centres = spread([callout.x for callout in callouts], widths, FIELD_LEFT + 2, FIELD_RIGHT - 2)
        end = y + side * _LEADER_END
        for callout, (name, distance), x in zip(callouts, labels, centres, strict=True):
            start = callout.reach + (2 if side < 0 else 8)
            if start < _LEADER_END:
                self._leaders += f"M{number(callout.x)} {number(y + side * start)}L{number(x)} {number(end)}"
            baseline = end + 12 if side > 0 else end - (16.5 if distance else 4)
            colour = self._palette.theme.accent if callout.main else None
            self._names.append(text(name, x, baseline, fill=colour, font_size=size))
            if distance:
                self._distances.append(text(distance, x, baseline + 13.5))


def _apart(companions: list[tuple[Star, float, float]]) -> list[tuple[Star, float, float]]:
    """Return the companions, each moved to where its letter has room."""
    ordered = sorted(companions, key=lambda each: each[1])
    centres = spread([x for _, x, _ in ordered], [14] * len(ordered), FIELD_LEFT, FIELD_RIGHT)
    return [(star, x, au) for (star, _, au), x in zip(ordered, centres, strict=True)]


def _cut(name: str) -> str:
    if text_width(name, _NAME_SIZE, "bold") <= _NAME_WIDTH:
        return name
    return fit_text(name, _NAME_WIDTH, (_NAME_SIZE,), _NAME_SIZE, "bold").lines[0]


def _widths(labels: Sequence[tuple[str, str]]) -> list[float]:
    return [
        max(text_width(name, _NAME_SIZE, "bold"), text_width(distance, _AU_SIZE)) + _LABEL_GAP
        for name, distance in labels
    ]
