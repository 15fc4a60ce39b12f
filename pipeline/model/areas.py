"""The regions of TravellerMap's metadata: nebulae, cultural spheres and other areas that no polity holds."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring
from msgspec import Struct

from pipeline import hexes, limits
from pipeline.hexes import Position, SectorAt
from pipeline.model import outlines
from pipeline.model.chart import Border, Sector
from pipeline.model.notation import one_line
from pipeline.model.stylesheet import Stylesheet


class Area(Struct, frozen=True):
    hexes: tuple[Position, ...]  # sorted; some may lie just outside the sector
    colour: str | None = None  # #RRGGBB, or an HTML colour name
    label: str | None = None
    label_at: Position | None = None


def areas_of(sector: Sector) -> tuple[Area, ...]:
    """Return the well-formed regions of the sector's metadata, or none if they are past the limits."""
    return _areas(sector.metadata.elements, sector.at) if sector.metadata else ()


@lru_cache(maxsize=4)  # each of a sector's maps asks
def _areas(kept: tuple[str, ...], at: SectorAt) -> tuple[Area, ...]:
    regions = [each for group in _parsed(kept, "Regions") for each in group if is_drawable(each)]
    paths = [" ".join(label.zfill(4) for label in _labels(region)) for region in regions]
    if not regions or outlines.are_too_many([Border(path) for path in paths]):
        return ()
    sheet = stylesheet_of(kept)
    return tuple(_area(*each, sheet, at) for each in zip(regions, paths, strict=True))


def stylesheet_of(elements: Iterable[str]) -> Stylesheet:
    """Return the rules among the elements that were kept of a metadata file."""
    return Stylesheet("\n".join(each.text or "" for each in _parsed(elements, "Stylesheet")))


def is_drawable(region: Element) -> bool:
    """Return whether the element is a region with a path of hexes."""
    labels = _labels(region)
    return region.tag == "Region" and bool(labels) and all(map(_is_hex, labels))


def _area(region: Element, path: str, sheet: Stylesheet, at: SectorAt) -> Area:
    label = one_line(region.get("Label", ""))[: limits.NAME_LENGTH]
    spot = region.get("LabelPosition", "")
    return Area(
        tuple(sorted(outlines.area(path, at))),
        sheet.style_of("border", region.get("Allegiance", ""), region.attrib).colour,
        label if label and region.get("ShowLabel", "").lower() != "false" else None,
        hexes.position_at(at, *divmod(int(spot), 100)) if _is_hex(spot) else None,
    )


def _labels(region: Element) -> list[str]:
    return (region.text or "").replace(",", " ").split()


def _is_hex(text: str) -> bool:
    return len(text) in (3, 4) and text.isascii() and text.isdigit()


def _parsed(elements: Iterable[str], tag: str) -> Iterator[Element]:
    for text in elements:
        if text.startswith(f"<{tag}"):
            try:
                yield fromstring(text)
            except (ParseError, DefusedXmlException):  # only in JSON that was edited by hand
                continue
