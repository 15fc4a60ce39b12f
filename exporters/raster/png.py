"""The `png` format: a sector as a poster, at the size of its SVG file, and each subsector on one sheet."""

import struct

from exporters.book.paper import PAPERS
from exporters.maps.sheets import sector_and_subsector_maps
from exporters.options import Files, Listing, Options
from exporters.raster.chunks import chunk
from exporters.raster.rendering import render
from pipeline.model.chart import Sector

SVG_DPI, _INCH_POINTS = 96, 72
_INCH_METRES = 0.0254
_HEADER_BYTES = 33  # the signature and the IHDR chunk


def sector_files(sector: Sector, options: Options) -> Files:
    paper = PAPERS[options.paper]
    sheet = paper.width / _INCH_POINTS * options.dpi, paper.height / _INCH_POINTS * options.dpi
    for letter, svg in sector_and_subsector_maps(sector, options).items():
        image = render(svg, options.dpi / SVG_DPI, sheet if letter else None)
        yield _path(sector, letter), with_resolution(image.png, options.dpi)


def sector_listing(sector: Sector) -> Listing:
    return {
        "Sector map as a picture": [_path(sector)],
        "Subsector maps as pictures": [_path(sector, letter) for letter in sector.charted],
    }


def _path(sector: Sector, letter: str | None = None) -> str:
    # A sector called A must not share a file with its subsector A on a disk that ignores case.
    stem = f"{sector.slug}-sector" if len(sector.slug) == 1 else sector.slug
    return f"png/{letter or stem}.png"


def with_resolution(png: bytes, dpi: int) -> bytes:
    """Return the image with a pHYs chunk, from which a printer takes its size."""
    per_metre = round(dpi / _INCH_METRES)
    framed = chunk(b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1))
    return png[:_HEADER_BYTES] + framed + png[_HEADER_BYTES:]
