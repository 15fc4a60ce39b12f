"""TravellerMap's metadata XML: names, allegiances, borders, routes and labels."""

from collections.abc import Iterable
from html import escape

from exporters.data.borders import sector_borders
from exporters.data.cells import encode_lines, named_polities
from exporters.options import Files, Listing, Options
from pipeline import hexes
from pipeline.model.chart import Attributes, Label, Metadata, Route, Sector
from pipeline.model.notation import ROUTE_TYPES, one_line
from pipeline.model.owner_remarks import sector_abbreviation

_TRADE_LOOK = {"Color": "#D9932B", "Style": "Dashed"}
_LABEL_LOOK = (("Color", "gray"),)  # the schema demands a colour, and grey shows on black and on white
_FILE = "{}.xml"


def sector_files(sector: Sector, options: Options) -> Files:
    imported = sector.metadata or Metadata()

    def extra(key: str) -> Attributes:
        return imported.attributes.get(key, ())

    def imported_in(group: str) -> list[str]:
        return [text for text in imported.elements if _group_of(text) == group]

    declared = {polity.code: polity.name for polity in named_polities(sector)}
    public_last = sorted(sector.polities, key=lambda polity: not polity.hidden)
    colours = {polity.code: polity.colour or "" for polity in public_last}
    groups = {
        "Subsectors": [
            _element("Subsector", {"Index": letter}, extra(f"Subsector {letter}"), name)
            for letter, name in sorted(sector.subsectors.items())
            if name
        ],
        "Allegiances": [
            _element("Allegiance", {"Code": code}, extra(f"Allegiance {code}"), name)
            for code, name in sorted(declared.items())
        ]
        + imported_in("Allegiances"),
        "Borders": [_element("Border", {}, each.attributes, each.path) for each in sector_borders(sector)],
        "Routes": [_route(route, sector, colours) for route in sector.routes],
        "Labels": [_label(label, sector) for label in sector.labels],
    }
    body = [
        _element("Name", {}, extra("Name"), sector.name),
        f"<X>{sector.at[0]}</X>",
        f"<Y>{sector.at[1]}</Y>",
        *imported_in("Sector"),
    ]
    for tag, children in groups.items():
        if children:
            body += [f"<{_tag(tag, {}, extra(tag))}>", *_indented(children), f"</{tag}>"]
    root = _tag(
        "Sector", {"Abbreviation": sector_abbreviation(sector.name, sector.metadata)}, extra("Sector")
    )
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', f"<{root}>", *_indented(body), "</Sector>"]
    yield _FILE.format(sector.slug), encode_lines(lines)


def sector_listing(sector: Sector) -> Listing:
    return {"Borders, routes and names, for TravellerMap": [_FILE.format(sector.slug)]}


def _group_of(element: str) -> str:
    """Return the parent tag of an imported element. Such an allegiance is one that names no polity."""
    return "Allegiances" if element.startswith("<Allegiance ") else "Sector"


def _route(route: Route, sector: Sector, colours: dict[str, str]) -> str:
    ends = {}
    for end, position in ("Start", route.start), ("End", route.end):
        ends[end] = hexes.label(position)
        for axis, there, here in zip("XY", hexes.sector_of(position), sector.at, strict=True):
            ends[f"{end}Offset{axis}"] = str(there - here or "")
    ends["Allegiance"] = route.allegiance or ""
    # Styled by attributes, since a stylesheet's rule for a type is lost on a route with an allegiance.
    look = _TRADE_LOOK if route.kind == "trade" else {"Color": colours.get(route.allegiance or "", "")}
    rolled = {"Type": ROUTE_TYPES.get(route.kind, route.kind)} | look
    return _element("Route", ends, route.attributes or rolled.items())


def _label(label: Label, sector: Sector) -> str:
    column, row = hexes.column_and_row(label.place, sector.at)
    return _element("Label", {"Hex": f"{column:02}{row:02}"}, label.attributes or _LABEL_LOOK, label.text)


def _element(tag: str, own: dict[str, str], extra: Iterable[tuple[str, str]], text: str = "") -> str:
    start = _tag(tag, own, extra)
    return f"<{start}>{escape(one_line(text), quote=False)}</{tag}>" if text else f"<{start}/>"


def _tag(tag: str, own: dict[str, str], extra: Iterable[tuple[str, str]]) -> str:
    """Return a tag's name and its attributes that are not empty: our own, then the others by name."""
    attributes = own | {name: value for name, value in sorted(extra) if name not in own}
    return tag + "".join([f' {name}="{escape(one_line(text))}"' for name, text in attributes.items() if text])


def _indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]
