"""An SVG drawing as a PNG image, through typst."""

from itertools import groupby
from typing import NamedTuple
from xml.etree import ElementTree

from exporters.book.typesetter import fonts, new_typesetter
from exporters.reuse import remembered

# Rendered at 72 pixels an inch, so that a point is a pixel.
_PAGE = """
#set page(width: {width}pt, height: {height}pt, margin: 0pt)
#image({source}, format: "svg", width: 100%, height: 100%, fit: "stretch")
"""
# typst keeps the images of its last runs, at about 10 MB each. Empty runs push them out.
_REMEMBERED_RUNS = 11
_POSTER_PIXELS = 16_000_000  # a larger image is worth a process, which gives its memory back


class Image(NamedTuple):
    png: bytes
    width: int
    height: int


@remembered
def render(svg: bytes, zoom: float, within: tuple[float, float] | None = None, clipped: bool = True) -> Image:
    """Return one of our drawings as an image, at `zoom` times its size or less, to fit `within` pixels."""
    root = ElementTree.fromstring(svg)
    across, down = float(root.attrib["width"]), float(root.attrib["height"])
    if within:
        zoom = min(zoom, within[0] / across, within[1] / down)
    return _rendered(root, round(across * zoom), round(down * zoom), clipped)


def render_to_size(svg: bytes, width: int, height: int) -> Image:
    """Return one of our drawings as an image, stretched to exactly this many pixels."""
    return _rendered(ElementTree.fromstring(svg), width, height, clipped=True)


def _rendered(root: ElementTree.Element, width: int, height: int, clipped: bool) -> Image:
    import typst

    size = {"width": str(width), "height": str(height)}
    # typst resamples a drawing whose shape is not exactly the page's, which drops rows of pixels.
    root.attrib |= size | {"preserveAspectRatio": "none"}
    if clipped:
        _share_clips(root)
    else:
        for layer in root:
            layer.attrib.pop("clip-path", None)
    svg = ElementTree.tostring(root, encoding="unicode")
    if width * height > _POSTER_PIXELS:
        with new_typesetter() as typesetter:
            (typesetter.folder / "poster.svg").write_bytes(svg.encode())
            (typesetter.folder / "poster.typ").write_bytes(
                _PAGE.format(source='"poster.svg"', **size).encode()
            )
            return Image(typesetter.run("poster.typ", "png"), width, height)
    page = _PAGE.format(source="bytes(sys.inputs.svg)", **size).encode()
    png = typst.compile(page, font_paths=fonts(), format="png", ppi=72, sys_inputs={"svg": svg})
    for _ in range(_REMEMBERED_RUNS):
        typst.compile(b"", font_paths=fonts(), format="svg")
    return Image(png, width, height)


def _share_clips(root: ElementTree.Element) -> None:
    """Put neighbouring layers under one clip, since each clip costs a pass over the whole image."""
    children: list[ElementTree.Element] = []
    for clip, layers in groupby(root, key=lambda layer: layer.get("clip-path")):
        if clip:
            children.append(ElementTree.Element("{http://www.w3.org/2000/svg}g", {"clip-path": clip}))
            for layer in layers:
                del layer.attrib["clip-path"]
                children[-1].append(layer)
        else:
            children += layers
    root[:] = children
