"""Reading TravellerMap's metadata XML. What the chart has no use for is kept, to be written out again."""

import re
from collections.abc import Callable
from copy import copy
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, tostring
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser
from msgspec.structs import replace

from pipeline import hexes, limits
from pipeline.hexes import Position
from pipeline.model import outlines
from pipeline.model.areas import is_drawable, stylesheet_of
from pipeline.model.chart import Attributes, Border, Label, LineStyle, Route
from pipeline.model.notation import ROUTE_TYPES, one_line
from pipeline.model.system import is_aligned
from pipeline.readers.comments import SectorFacts
from pipeline.readers.report import BadLine, Report, quoted
from pipeline.text import CONTROL_CHARACTER

_MOST_ELEMENTS = 100_000
_PLAIN_ROUTE = "Im"  # the class that TravellerMap gives a route with no allegiance or type
_ROUTE_ENDS = [f"{end}{part}" for end in ("Start", "End") for part in ("", "OffsetX", "OffsetY")]


class _Builder(TreeBuilder):
    """Builds the tree without namespaces, and notes the line of each element."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: dict[Element, int] = {}
        self.line: Callable[[], int] = int
        self._depth = 0

    def start(self, tag: str, attrs: dict[str, str]) -> Element:
        self._depth += 1
        if self._depth > limits.NESTING or len(self.lines) >= _MOST_ELEMENTS:
            raise BadLine(
                f"the XML is past the limit of {limits.NESTING} levels or {_MOST_ELEMENTS} elements"
            )
        plain = {name: self._checked(one_line(text)) for name, text in attrs.items() if "}" not in name}
        element = super().start(tag.rpartition("}")[2], plain)
        self.lines[element] = self.line()
        return element

    def data(self, data: str) -> None:
        super().data(self._checked(data.replace("\r", "")))

    def end(self, tag: str) -> Element:
        self._depth -= 1
        return super().end(tag.rpartition("}")[2])

    def _checked(self, text: str) -> str:
        if control := CONTROL_CHARACTER.search(text):
            raise BadLine(f"the XML holds the control character U+{ord(control[0]):04X}")
        return text


def parse_xml(text: str, report: Report) -> tuple[Element, dict[Element, int]]:
    """The root, and each element's line. Raises InputError."""
    builder = _Builder()
    parser = DefusedXMLParser(target=builder)
    expat = parser.parser
    builder.line = lambda: int(expat.CurrentLineNumber)
    try:
        # The text is decoded already, and a blank line before the declaration is a common slip.
        parser.feed(re.sub(r"\A(\s*+)<\?xml [^>\n]*+>", r"\1", text))
        return parser.close(), builder.lines
    except DefusedXmlException:
        raise report.error(builder.line(), "XML entity definitions are not allowed") from None
    except ParseError as error:
        raise report.error(error.position[0], f"the XML is broken: {ErrorString(error.code)}") from None
    except BadLine as cause:
        raise report.error(builder.line(), str(cause)) from None


def read_metadata(text: str, facts: SectorFacts, report: Report) -> None:
    """Add what the XML says to `facts`. Raises InputError if it is not metadata at all."""
    root, lines = parse_xml(text, report)
    if root.tag != "Sector":
        raise report.error(lines[root], f"sector metadata starts with <Sector>, not {quoted(root.tag)}")
    facts.abbreviation = root.get("Abbreviation") or facts.abbreviation
    _keep_attributes(facts, "Sector", root, "Abbreviation")
    first_name = root.find("Name")
    elements = []
    for child in root:
        if child.tag in _GROUPS:
            _keep_attributes(facts, child.tag, child)
            for each in child:
                if f"{each.tag}s" == child.tag:
                    elements.append(each)
                else:
                    report.warn(lines[each], f"an element that does not belong in <{child.tag}> was skipped")
        else:
            elements.append(child)
    # Every hex depends on the position, wherever in the file that is.
    for element in sorted(elements, key=lambda each: each.tag not in ("X", "Y")):
        another_name = element.tag == "Name" and element is not first_name
        try:
            (_other if another_name else _READERS.get(element.tag, _other))(element, facts)
        except BadLine as cause:
            report.refuse(lines[element], cause)
    if outlines.are_too_many(facts.borders):
        raise report.error(lines[root], outlines.TOO_MANY)
    for region in root.iterfind("Regions/*"):
        if not is_drawable(region):
            report.warn(lines[region], "a region that is not a path of hexes is kept, but not drawn")
    _apply_stylesheet(facts)


def _apply_stylesheet(facts: SectorFacts) -> None:
    sheet = stylesheet_of(facts.elements)
    facts.colours |= sheet.border_colours()
    for index, route in enumerate(facts.routes):
        attributes = dict(route.attributes)
        name = route.allegiance or attributes.get("Type") or _PLAIN_ROUTE
        style = sheet.style_of("route", name, attributes)
        if style != LineStyle():
            facts.routes[index] = replace(route, style=style)


def _text(element: Element, limit: int = limits.NAME_LENGTH) -> str:
    text = one_line("".join(element.itertext()))
    if max(map(len, (text, *element.attrib.values()))) > limit:
        raise BadLine(f"a text in <{element.tag}> is longer than the limit of {limit} characters")
    return text


def _attributes(element: Element, *known: str) -> Attributes:
    return tuple(sorted(item for item in element.attrib.items() if item[0] not in known))


def _keep_attributes(facts: SectorFacts, key: str, element: Element, *known: str) -> None:
    if attributes := _attributes(element, *known):
        facts.attributes[key] = attributes


def _keep(element: Element, facts: SectorFacts) -> None:
    alone = copy(element)
    alone.tail = None
    facts.elements.append(tostring(alone, encoding="unicode"))


def whole_number(text: str, what: str) -> int:
    """Return a sector's coordinate or offset. Raises BadLine."""
    if not re.fullmatch("[-+]?[0-9]{1,9}", text) or abs(int(text)) > limits.SECTOR_COORDINATE:
        raise BadLine(
            f"{what} {quoted(text)} should be a whole number within {limits.SECTOR_COORDINATE} of 0"
        )
    return int(text)


def _hex(text: str, what: str) -> str:
    if not re.fullmatch("[0-9]{3,4}", text):
        raise BadLine(f"{what} {quoted(text)} should be a hex of four digits")
    return text.zfill(4)


def _position(element: Element, name: str, facts: SectorFacts) -> Position:
    """Hexes past the edge, such as 3341, lie in the next sector."""
    label = _hex(element.get(name, ""), f"the {element.tag.lower()}'s {name}")
    across, down = (
        whole_number(element.get(key) or "0", key) for key in (f"{name}OffsetX", f"{name}OffsetY")
    )
    position = hexes.position_at((facts.at[0] + across, facts.at[1] + down), int(label[:2]), int(label[2:]))
    if max(map(abs, hexes.sector_of(position))) > limits.SECTOR_COORDINATE:
        raise BadLine(f"hex {label} is past the limit of {limits.SECTOR_COORDINATE} sectors from 0,0")
    return position


def _name(element: Element, facts: SectorFacts) -> None:
    facts.name = _text(element) or facts.name
    _keep_attributes(facts, "Name", element)


def _coordinate(element: Element, facts: SectorFacts) -> None:
    value = whole_number(_text(element) or "0", element.tag)
    facts.at = (value, facts.at[1]) if element.tag == "X" else (facts.at[0], value)


def _subsector(element: Element, facts: SectorFacts) -> None:
    letter = element.get("Index", "").upper()
    if letter not in set(hexes.LETTERS):
        raise BadLine(f"the subsector's Index {quoted(letter)} should be a letter from A to P")
    if name := _text(element):
        facts.subsectors[letter] = name
        _keep_attributes(facts, f"Subsector {letter}", element, "Index")


def _allegiance(element: Element, facts: SectorFacts) -> None:
    code, name = element.get("Code", ""), _text(element)
    if is_aligned(code) and name not in ("", code) and not re.fullmatch(r"-+|XXXX|\?.*", code):
        facts.allegiances[code] = name
        _keep_attributes(facts, f"Allegiance {code}", element, "Code")
    else:
        _keep(element, facts)


def _border(element: Element, facts: SectorFacts) -> None:
    path = [
        _hex(label, "the border's") for label in _text(element, limits.TEXT_LENGTH).replace(",", " ").split()
    ]
    if not path:
        raise BadLine("the border has no hexes")
    if any(len(element.get(name, "")) > limits.NAME_LENGTH for name in ("Label", "Allegiance")):
        raise BadLine(f"the border's name is longer than the limit of {limits.NAME_LENGTH} characters")
    facts.borders.append(Border(" ".join(path), _attributes(element)))


def _route(element: Element, facts: SectorFacts) -> None:
    _text(element)
    start, end = _position(element, "Start", facts), _position(element, "End", facts)
    # An empty Type records that there was none, so that none is made up on writing.
    written = element.attrib.setdefault("Type", "")
    kind = written.lower() if written.lower() in ROUTE_TYPES else written or "communication"
    if start != end:  # TravellerMap draws nothing for such a route either
        attributes = _attributes(element, "Allegiance", *_ROUTE_ENDS)
        facts.routes.append(Route(kind, start, end, element.get("Allegiance") or None, attributes=attributes))


def _label(element: Element, facts: SectorFacts) -> None:
    label = _hex(element.get("Hex", ""), "the label's Hex")
    if text := _text(element):
        position = hexes.position_at(facts.at, int(label[:2]), int(label[2:]))
        facts.labels.append(Label(position, text, _attributes(element, "Hex")))


def _other(element: Element, facts: SectorFacts) -> None:
    _text(element, limits.TEXT_LENGTH)
    _keep(element, facts)


_GROUPS = ("Subsectors", "Allegiances", "Borders", "Routes", "Labels")
_READERS = {
    "Name": _name, "X": _coordinate, "Y": _coordinate, "Subsector": _subsector, "Allegiance": _allegiance,
    "Border": _border, "Route": _route, "Label": _label,
}  # fmt: skip
