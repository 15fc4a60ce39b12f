"""Themes: the colours of every drawing, read from themes.toml."""

from functools import cache

from msgspec import Struct, convert

from pipeline.bundled import bundled
from pipeline.errors import InputError, not_one_of


class Theme(Struct, frozen=True, forbid_unknown_fields=True):
    """Every colour is #rrggbb."""

    about: str
    paper: str  # the page
    field: str  # the ground under the hexes
    ink: str  # names and titles
    soft: str  # small print, such as UWPs
    dim: str  # hex numbers
    grid: str
    rule: str  # the frame and the subsector grid
    accent: str  # capitals
    secret: str  # the marks for what the players cannot see
    voyage: str  # the crew's track and ship
    water: str
    dry: str
    amber: str
    red: str
    communication: str
    trade: str
    other_route: str
    jump_link: str
    polity_lightness: tuple[float, float]  # a polity's colour is brought into this range
    polity_saturation: float  # and held to this: 0 makes it grey
    polity_tint: float  # the opacity of its territory
    polity_band: float  # and of the band inside its border
    area_tint: float  # the opacity of an imported region, such as a nebula
    star_glow: float  # the opacity of the glow round a large star
    stars: dict[str, str]  # by spectral class, and for what has none
    # What to draw for each colour that a rolled polity has. These keep neighbours apart for colour-blind
    # readers, as tests/maps/test_neighbours.py measures. Any that is left out is adapted as a user's is.
    rolled: dict[str, str] = {}
    outline: str | None = None  # round discs and stars, where pale ones would be lost on the field


@cache
def _themes() -> dict[str, Theme]:
    return convert(bundled("exporters.maps", "themes.toml"), dict[str, Theme])


def theme_names() -> tuple[str, ...]:
    return tuple(_themes())


def load_theme(name: str) -> Theme:
    """Return the named theme. Raises InputError if there is none."""
    if name not in _themes():
        raise InputError(not_one_of(name, _themes(), "a theme"))
    return _themes()[name]
