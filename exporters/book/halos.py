"""Haloed text in a PDF. typst strokes and fills a letter at a time, so a halo bites the letter before."""

from copy import deepcopy
from xml.etree import ElementTree

_TEXT, _GROUP = (f"{{http://www.w3.org/2000/svg}}{name}" for name in ("text", "g"))


def with_halos_beneath(svg: bytes) -> bytes:
    """Return one of our drawings with its haloed text drawn twice: all the halos, then all the letters."""
    root = ElementTree.fromstring(svg)
    _split_within(root)
    return ElementTree.tostring(root, encoding="unicode").encode()


def _split_within(parent: ElementTree.Element) -> None:
    children = []
    for child in parent:
        if child.get("paint-order") == "stroke":
            children.append(_halos_of(child))
            for words in child.iter(_TEXT):
                words.set("stroke", "none")
        else:
            _split_within(child)
        children.append(child)
    parent[:] = children


def _halos_of(element: ElementTree.Element) -> ElementTree.Element:
    halos = deepcopy(element)
    for part in halos.iter():
        part[:] = [child for child in part if child.tag in (_TEXT, _GROUP)]
        part.attrib.pop("id", None)
        part.set("fill", "none")
    return halos
