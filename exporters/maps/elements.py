"""Short ways to make svgwrite's elements, with numbers at a fixed precision.

Attributes are named as in svgwrite (`stroke_width`, `class_`), and those that are None are left out.
*Steps* are the text of a path's `d`. Many small shapes of one style should share one path.
"""

from base64 import b64encode
from collections.abc import Iterable
from functools import lru_cache
from typing import Any
from xml.etree import ElementTree

from svgwrite import Drawing

from exporters.fonts.metrics import FACE_ATTRIBUTES, FONT_STACK, Face
from exporters.maps.geometry import Box

Element = Any  # an svgwrite element; the library has no type annotations

XML_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>\n'
_INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"
# It makes every element. svgwrite's checks are slow, and refuse Inkscape's attributes and `paint-order`.
_FACTORY = Drawing(debug=False)


@lru_cache(maxsize=32768)
def number(value: float) -> str:
    """Return a coordinate as text, to a tenth of a unit, which is a thousandth of a hex."""
    written = f"{value:.1f}".removesuffix(".0")
    return "0" if written == "-0" else written


def _rounded(attributes: dict[str, Any]) -> dict[str, Any]:
    """Return the attributes that are set, with floats at three decimals so that all machines agree."""
    return {
        name: f"{round(value, 3) + 0.0:.10g}" if isinstance(value, float) else value
        for name, value in attributes.items()
        if value is not None
    }


def _holding(parent: Element, children: Iterable[Element]) -> Element:
    for child in children:
        parent.add(child)
    return parent


def group(children: Iterable[Element], **attributes: Any) -> Element:
    return _holding(_FACTORY.g(**_rounded(attributes)), children)


def layer(name: str, children: Iterable[Element], **attributes: Any) -> Element:
    """Return a group that Inkscape lists as a layer. Its class finds it on a page with several drawings."""
    inkscape = {"inkscape:groupmode": "layer", "inkscape:label": name}
    return group(children, id=name, class_=f"layer-{name}", **inkscape, **attributes)


def hyperlink(address: str, children: Iterable[Element]) -> Element:
    return _holding(_FACTORY.a(address, target=None), children)


def clip_path(name: str, shapes: Iterable[Element]) -> Element:
    return _holding(_FACTORY.clipPath(id=name), shapes)


def pattern(name: str, side: float, shapes: Iterable[Element]) -> Element:
    """Return a fill that repeats a square of `shapes`."""
    return _holding(_FACTORY.pattern(id=name, size=(side, side), patternUnits="userSpaceOnUse"), shapes)


def marker(name: str, shapes: Iterable[Element]) -> Element:
    """Return shapes that a path can show at each of its corners, at their own size."""
    return _holding(_FACTORY.marker(id=name, markerUnits="userSpaceOnUse", overflow="visible"), shapes)


def radial_gradient(name: str, stops: Iterable[tuple[float, str, float]]) -> Element:
    """Return a round fill. Each stop is a share of the radius, a colour and an opacity."""
    gradient = _FACTORY.radialGradient(id=name)
    for offset, colour, opacity in stops:
        gradient.add_stop_color(offset, colour, round(opacity, 3))
    return gradient


def path(steps: str, **attributes: Any) -> Element:
    return _FACTORY.path(steps, **_rounded(attributes))


def line(steps: str, colour: str, width: float, **attributes: Any) -> Element:
    """Return a path that is stroked and not filled."""
    return path(steps, fill="none", stroke=colour, stroke_width=width, **attributes)


def rectangle(box: Box, **attributes: Any) -> Element:
    x, y, width, height = map(number, box)
    return _FACTORY.rect((x, y), (width, height), **_rounded(attributes))


def circle_steps(x: float, y: float, radius: float) -> str:
    """Return the steps of a circle, so that many can share one path."""
    arc = f"a{number(radius)} {number(radius)} 0 1 0 "
    across = number(2 * round(radius, 1))
    return f"M{number(x - radius)} {number(y)}{arc}{across} 0{arc}-{across} 0z"


def use(symbol: str, x: float, y: float) -> Element:
    return _FACTORY.use(f"#{symbol}", (number(x), number(y)))


def reuse(name: str, **attributes: Any) -> Element:
    """Return the element with this id again, in the same place but in another style."""
    return _FACTORY.use(f"#{name}", **_rounded(attributes))


def picture(jpeg: bytes, box: Box, **attributes: Any) -> Element:
    """Return an image that is held within the drawing."""
    x, y, width, height = map(number, box)
    address = f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"
    return _FACTORY.image(address, (x, y), (width, height), **_rounded(attributes))


def text(words: str, x: float, y: float, **attributes: Any) -> Element:
    """Return one line of text, with its baseline at `y`."""
    element = _FACTORY.text(words, **_rounded(attributes))
    # Its `insert` argument goes through svgwrite's lists of a position for each letter, which is slower.
    element["x"], element["y"] = number(x), number(y)
    return element


def type_style(size: float, colour: str, face: Face = "regular", spacing: float = 0) -> dict[str, Any]:
    """Return the attributes that set text as `metrics.text_width` measures it."""
    style = {"font_size": size, "fill": colour, "letter_spacing": spacing * size or None}
    return style | FACE_ATTRIBUTES[face]


def halo(colour: str, width: float) -> dict[str, Any]:
    """Return the attributes that keep lines clear of the letters that they pass under."""
    return {"stroke": colour, "stroke_width": width, "paint_order": "stroke"}


def document(
    title: str, page: Box, definitions: Iterable[Element], layers: Iterable[Element], scale: float = 1
) -> bytes:
    """Return an SVG file that shows `page`, at `scale` units to a pixel."""
    drawing = Drawing(size=(number(page.width / scale), number(page.height / scale)), debug=False)
    drawing.update(
        {
            "viewBox": " ".join(f"{round(side, 2) + 0.0:.10g}" for side in page),
            "xmlns:inkscape": _INKSCAPE,
            "font-family": FONT_STACK,
            "text-anchor": "middle",
            "text-rendering": "geometricPrecision",
            "stroke-linejoin": "round",
            "role": "img",
        }
    )
    drawing.set_desc(title=title)
    _holding(drawing.defs, definitions)
    _holding(drawing, layers)
    # The drawing's own `tostring` encodes each piece by itself, which is slower.
    return f"{XML_DECLARATION}{ElementTree.tostring(drawing.get_xml(), 'unicode')}\n".encode()
