"""One system as an SVG file: its stars down the left, and what circles each on a log scale of AU."""

from collections.abc import Sequence

from exporters.diagram.bands import AXIS_HEIGHT, axis, hatch_definition, unstable_steps, zone_bands
from exporters.diagram.family_tree import family_tree
from exporters.diagram.glyphs import Discs, Palette, body_radius, load_palette
from exporters.diagram.layout import FIELD_LEFT, MARGIN, ROW_GAP, WIDTH, Scale, StarRow, rows_of, scale_of
from exporters.diagram.legend import KIND_NAMES, LEGEND_HEIGHT, jump_limit, legend
from exporters.diagram.orbits import Orbits, main_colour
from exporters.dossier.figures import counted
from exporters.fonts.metrics import fit_text, text_width
from exporters.maps.colours import star_class
from exporters.maps.elements import Element, document, group, line, rectangle, text, type_style
from exporters.maps.geometry import Box
from exporters.maps.stars import glow_definitions
from exporters.maps.themes import Theme
from exporters.reuse import remembered
from pipeline.model.bodies import BodyKind
from pipeline.model.stars import SOLAR_RADIUS_AU
from pipeline.model.system import System

_TITLE_SIZE, _SUBTITLE_SIZE, _NOTE_SIZE = 26, 13, 12
_TITLE_BASELINE, _RULE_Y = 48, 64
_UNPLACED_HEIGHT = 44
_JUMP_RADII = 200


@remembered
def system_svg(system: System, theme_name: str) -> bytes:
    """Return the system's diagram as an SVG file. Raises InputError if there is no such theme."""
    palette = load_palette(theme_name)
    rows = rows_of(system)
    definitions = glow_definitions({f"class-{star_class(star)}" for star in system.stars}, palette.theme)
    layers = [_heading(system, palette.theme), family_tree(rows, palette.theme)]
    bottom = rows[-1].top + rows[-1].height + ROW_GAP
    if scale := scale_of(system, rows):
        if unstable := unstable_steps(rows, scale):
            definitions.append(hatch_definition(palette))
        layers += _field(system, rows, scale, unstable, bottom, palette)
        bottom += AXIS_HEIGHT + LEGEND_HEIGHT
    if not system.bodies:
        layers.append(_unplaced(system, bottom if scale else rows[0].top, palette))
        bottom += _UNPLACED_HEIGHT if scale else 0
    page = Box(0, 0, WIDTH, bottom + MARGIN / 2)
    paper = rectangle(page, fill=palette.theme.paper)
    return document(f"The system of {system.title}", page, definitions, [paper, *layers])


def _heading(system: System, theme: Theme) -> Element:
    uwp = [system.uwp] if system.known_uwp else []
    subtitle = " · ".join([*uwp, f"hex {system.hex}"])
    room = WIDTH - 3 * MARGIN - text_width(subtitle, _SUBTITLE_SIZE)
    title = fit_text(system.title, room, (_TITLE_SIZE,), 14, "bold")
    return group(
        [
            text(
                title.lines[0],
                MARGIN,
                _TITLE_BASELINE,
                text_anchor="start",
                **type_style(title.size, theme.ink, "bold"),
            ),
            text(
                subtitle,
                WIDTH - MARGIN,
                _TITLE_BASELINE,
                text_anchor="end",
                **type_style(_SUBTITLE_SIZE, theme.soft),
            ),
            line(f"M{MARGIN} {_RULE_Y}H{WIDTH - MARGIN}", theme.rule, 1),
        ],
        class_="heading",
    )


def _field(
    system: System, rows: Sequence[StarRow], scale: Scale, unstable: str, bottom: float, palette: Palette
) -> list[Element]:
    """Draw all that is laid out on the scale of AU, and the legend under it."""
    orbits, limits = Orbits(system, scale, palette), []
    for row in rows:
        if row.host or row.bodies:
            orbits.add(row)
        radius = max([star.radius or 0.0 for star in row.stars], default=0.0)
        if row.bodies and radius and scale.holds(limit := _JUMP_RADII * radius * SOLAR_RADIUS_AU):
            limits.append(jump_limit(scale.x(limit), row.middle, 21, palette.theme))
    kinds = {body.kind for body in system.bodies if not body.main or body.kind == "belt"}
    in_use: dict[str, bool] = {
        "main": bool(system.bodies),
        **{str(kind): kind in kinds for kind in KIND_NAMES},
        "moons": any(body.moons for body in system.bodies),
        "limit": bool(limits),
        "unstable": bool(unstable),
    }
    entries = tuple([entry for entry, used in in_use.items() if used])
    return [
        zone_bands(rows, scale, unstable, palette),
        *limits,
        orbits.element(),
        axis(scale, bottom, palette.theme),
        legend(entries, main_colour(system, palette), bottom + AXIS_HEIGHT + LEGEND_HEIGHT / 2, palette),
    ]


def _unplaced(system: System, top: float, palette: Palette) -> Element:
    """Draw what the UWP and PBG tell of a system whose orbits are not known."""
    known: list[tuple[BodyKind, str]] = []
    if system.known_uwp:
        known.append(("belt" if system.uwp[1] == "0" else "terrestrial", "the main world"))
    counts: list[tuple[BodyKind, int | None]] = [("gas-giant", system.gas_giants), ("belt", system.belts)]
    known += [(kind, counted(count, KIND_NAMES[kind].lower())) for kind, count in counts if count]
    if system.gas_giants is None and system.has_gas_giant:
        known.append(("gas-giant", "a gas giant"))
    lead = "Orbits not surveyed:" if known else "Orbits not surveyed"
    discs, y = Discs(palette), top + 26
    words = [text(lead, FIELD_LEFT, y + 4)]
    x = FIELD_LEFT + text_width(lead, _NOTE_SIZE)
    for kind, name in known:
        main = name == "the main world"
        radius = 3 if kind == "belt" else body_radius(kind, None)
        discs.add(kind, x + 30, y, radius, main_colour(system, palette) if main else None)
        if main:
            discs.add_ring(x + 30, y, 8 if kind == "belt" else radius)
        words.append(text(name, x + 46, y + 4))
        x += 46 + text_width(name, _NOTE_SIZE)
    caption = group(words, text_anchor="start", **type_style(_NOTE_SIZE, palette.theme.soft))
    return group([*discs.elements(), caption], class_="bodies")
