"""TravellerMap's stylesheets, and the look that they and an element's own attributes give a line."""

import re
from collections.abc import Mapping
from typing import get_args

from pipeline.model.chart import NARROWEST, WIDEST, Dash, LineStyle
from pipeline.model.notation import is_colour

_COMMENT = re.compile(r"/\*(?:[^*]++|\*(?!/))*+(?:\*/)?")
_PROPERTY = re.compile(r"\b([A-Za-z]++)\s*+:\s*+([#.\w]++)")
_DASHES: dict[str, Dash] = {dash: dash for dash in get_args(Dash)}


class Stylesheet:
    """Rules such as `border.Im, route.Trade { color: red; style: dashed }`. Anything else is ignored."""

    def __init__(self, text: str = "") -> None:
        self._rules: dict[tuple[str, str], dict[str, str]] = {}
        for rule in _COMMENT.sub("", text).split("}"):
            selectors, _, body = rule.partition("{")
            properties = {name.lower(): value for name, value in _PROPERTY.findall(body)}
            for selector in selectors.split(","):
                element, _, name = selector.strip().replace("\\", "").partition(".")
                self._rules.setdefault((element.lower(), name), {}).update(properties)

    def border_colours(self) -> dict[str, str]:
        """Return the colour of each allegiance that a rule names."""
        codes = [name for element, name in self._rules if element == "border" and name]
        return {code: colour for code in codes if (colour := self.style_of("border", code, {}).colour)}

    def style_of(self, element: str, name: str, attributes: Mapping[str, str]) -> LineStyle:
        """Return the style of a `border` or `route` of this class. Its attributes beat the rules."""
        own = {key.lower(): value for key, value in attributes.items() if value}
        found = self._rules.get((element, ""), {}) | self._rules.get((element, name), {}) | own
        colour, width = found.get("color", ""), found.get("width", "")
        is_number = re.fullmatch(r"[0-9]{1,3}(?:\.[0-9]*+)?|\.[0-9]++", width)
        return LineStyle(
            colour if is_colour(colour) else None,
            _DASHES.get(found.get("style", "").lower()),
            min(max(float(width), NARROWEST), WIDEST) if is_number else None,
        )
