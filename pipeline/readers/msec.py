"""Reading MSEC, the older metadata, by writing it as the XML that says the same."""

import re
from collections import Counter
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from pipeline import hexes
from pipeline.model import outlines
from pipeline.model.notation import one_line
from pipeline.model.system import is_aligned
from pipeline.readers.report import BadLine, Report, quoted
from pipeline.readers.rows import Row, check_length, find_uwp, is_nothing
from pipeline.text import CONTROL_CHARACTER

_OPENING = re.compile(r"(?im)^(?:sector \S|ally \S\S+ \S|border [0-9]{4}|route [-+0-9])")
_END = r"(?:([-+]?[01]) )?(?:([-+]?[01]) )?([0-9]{4})"
_ROUTE = re.compile(rf"{_END} {_END}(?: (\S+).*)?")
_ROUTE_PARTS = ("StartOffsetX", "StartOffsetY", "Start", "EndOffsetX", "EndOffsetY", "End", "Color")
_NAMES = {
    "sector": "Name", "domain": "Domain", "alpha": "AlphaQuadrant", "beta": "BetaQuadrant",
    "gamma": "GammaQuadrant", "delta": "DeltaQuadrant",
}  # fmt: skip
_LOW = 0.85  # how far TravellerMap moves a label that is marked `low`


class _ElementOnLine(NamedTuple):
    line: int
    element: Element


def is_msec(text: str) -> bool:
    """Whether the text has several of MSEC's keywords, and no world."""
    return len(_OPENING.findall(text)) > 1 and not find_uwp(text)


def msec_as_xml(text: str, worlds: list[Row], report: Report) -> str:
    """Return the XML, with each element on the line that it came from. Bad lines go to `report`."""
    entries = []
    for number, line in _joined_lines(text).items():
        keyword, _, value = line.partition(" ")
        try:
            check_length(line)
            if not value and len(keyword) == 1:
                continue  # TravellerMap writes a subsector without a name so
            if (element := _element(keyword.lower(), value)) is None:
                report.warn(number, "a keyword that says nothing of the map was skipped")
            else:
                entries.append(_ElementOnLine(number, element))
        except BadLine as cause:
            report.refuse(number, cause)
    titles = {one_line(line.strip()[1:]) for line in text.split("\n") if line.strip().startswith("#")}
    _give_borders_to_polities([each.element for each in entries], worlds, titles)
    written = {line: tostring(element, encoding="unicode") for line, element in entries if element.tag}
    lines = (written.get(number, "") for number in range(1, max(written, default=0) + 1))
    return "<Sector>" + "\n".join(lines) + "</Sector>"


def _joined_lines(text: str) -> dict[int, str]:
    """Return each entry by its first line's number. An indented line goes on from the one before."""
    joined: dict[int, list[str]] = {}
    for number, line in enumerate(text.split("\n"), start=1):
        words = CONTROL_CHARACTER.sub("", line).split()
        if words and not words[0].startswith("#"):
            joined.setdefault(next(reversed(joined)) if joined and line[0].isspace() else number, []).extend(
                words
            )
    return {number: " ".join(words) for number, words in joined.items()}


def _element(keyword: str, value: str) -> Element | None:
    """Return what one entry says, or None for a keyword that TravellerMap ignores too. Raises BadLine."""
    if keyword in _NAMES:
        return _holding(_NAMES[keyword], value)
    if re.fullmatch("[a-p]", keyword):
        return _holding("Subsector", value, Index=keyword.upper())
    if keyword == "ally":
        code, _, name = value.partition(" ")
        return _holding("Allegiance", name, Code=code) if name else None
    if keyword in ("border", "region"):
        path, _, last = value.rpartition(" ")
        area = (
            _holding(keyword.title(), value)
            if last.isdigit()
            else _holding(keyword.title(), path, Color=last)
        )
        if keyword == "border":
            return area
        (regions := Element("Regions")).append(area)
        return regions
    if keyword == "route":
        if not (route := _ROUTE.fullmatch(value)):
            raise BadLine(f"route {quoted(value)} should be two hexes, such as 0101 0102 or 3201 1 0 0101")
        return Element(
            "Route", {key: each for key, each in zip(_ROUTE_PARTS, route.groups(), strict=True) if each}
        )
    return _label(value) if keyword == "label" else None


def _holding(tag: str, text: str, **attributes: str) -> Element:
    element = Element(tag, attributes)
    element.text = text
    return element


def _label(value: str) -> Element:
    if not (match := re.fullmatch(r"([0-9]{4})[,/]?(\S*) (.+)", value)):
        raise BadLine(f"label {quoted(value)} should be a hex and then its text")
    label = _holding("Label", match[3], Hex=match[1])
    for option in filter(None, match[2].lower().split(",")):
        if option == "low" or re.fullmatch("[-+][0-9]{1,4}", option):
            label.set("OffsetY", str(_LOW if option == "low" else int(option) / 100))
        elif option in ("large", "small"):
            label.set("Size", option)
        elif not option.startswith(("left", "right", "subsec", "quad", "sect", "custom")):
            label.set("Color", option)
    return label


def _give_borders_to_polities(elements: list[Element], worlds: list[Row], titles: set[str]) -> None:
    """Give each border the allegiance that MSEC leaves out: its label's, or that of most worlds inside it.

    TravellerMap writes a border's name as a label just before it, under a comment that has the same name.
    Such a label goes back into its border, and is left without a tag.
    """
    codes = {each.text: each.get("Code", "") for each in elements if each.tag == "Allegiance"}
    held = {
        hexes.position_at((0, 0), *divmod(int(row.cells["Hex"]), 100)): row.cells.get("Allegiance", "")
        for row in worlds
        if re.fullmatch("[0-9]{3,4}", row.cells["Hex"])
    }
    borders = [index for index, each in enumerate(elements) if each.tag == "Border"]
    if (
        len(borders) > outlines.MOST_BORDERS
        or sum(len(elements[each].text or "") for each in borders) > outlines.MOST_HEXES * 5
    ):
        return  # the XML's reader refuses so many
    for index in borders:
        border, label = elements[index], elements[max(index - 1, 0)]
        if label.tag == "Label" and label.text in {*codes, *titles}:
            border.attrib |= {"Label": label.text or "", "LabelPosition": label.get("Hex", "")}
            label.tag = ""
        if not re.fullmatch("[0-9]{4}(?: [0-9]{4})*+", path := border.text or ""):
            continue
        inside = Counter(held[each] for each in sorted(outlines.area(path, (0, 0))) if each in held)
        most = [code for code, count in inside.items() if count * 2 > inside.total() and is_aligned(code)]
        if code := codes.get(border.get("Label")) or next(
            (each for each in most if not is_nothing(each)), ""
        ):
            border.set("Allegiance", code)
