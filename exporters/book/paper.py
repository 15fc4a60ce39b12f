"""The sheets that we print on: their sizes, their margins, and the themes that suit them."""

from typing import NamedTuple

_LIGHTER_THEMES = {"poster": "chart"}


class Paper(NamedTuple):
    """The size of a sheet, in points."""

    width: float
    height: float


class Margins(NamedTuple):
    """The margins of a page of the book, in points."""

    top: float = 50
    bottom: float = 54
    inside: float = 56
    outside: float = 42
    table_head: float = 60  # from the top margin to the first row of a table of worlds


PAPERS = {"a4": Paper(595.28, 841.89), "letter": Paper(612, 792)}
MARGINS = Margins()


def light_theme(theme: str) -> str:
    """Return the theme for a drawing on a white page, where a night sky would empty the printer."""
    return _LIGHTER_THEMES.get(theme, theme)
