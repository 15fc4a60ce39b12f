"""A picture of any place, as a JPEG. Painting needs the `print` extra, and loads it only when asked."""

from functools import lru_cache
from zlib import crc32

from exporters.reuse import remembered
from exporters.surfaces.palette import belt_colour, giant_colours
from pipeline.model.places import Place
from pipeline.model.surface import unpacked
from pipeline.model.system import System

SMALL, LARGE = 176, 512  # in pixels

_VARIANTS = 4  # of a giant or a belt of one colour, so that a sector's thousand are painted only a few times


def main_place(system: System) -> Place | None:
    return next((place for place in system.places if place.main), None)


def main_picture(system: System, size: int = SMALL) -> bytes | None:
    """Return the picture of a system's main world, if it has one."""
    place = main_place(system)
    return picture_of(system, place, size) if place else None


def main_thumbnail(system: System, size: int) -> bytes | None:
    """Return the small picture of the main world, which other formats share, shrunk to `size`."""
    picture = main_picture(system)
    return _resized(picture, size) if picture else None


def picture_of(system: System, place: Place, size: int = SMALL) -> bytes | None:
    """Return a square picture against the sky, or None for a solid place whose surface the chart lacks."""
    if place.id in system.surfaces:
        return _mapped(place, system.surfaces[place.id], size)
    if place.is_solid:
        return None
    variant = crc32(f"{system.address}/{place.id}".encode()) % _VARIANTS
    return _unmapped(
        place.kind == "belt", (place.crust if place.kind == "belt" else place.colour) or "", variant, size
    )


@remembered
def _resized(picture: bytes, size: int) -> bytes:
    from exporters.surfaces.sphere import resized_jpeg

    return resized_jpeg(picture, size)


@remembered
def _mapped(place: Place, packed_surface: bytes, size: int) -> bytes:
    from exporters.surfaces.globe import solid_globe
    from exporters.surfaces.sphere import jpeg

    return jpeg(solid_globe(place, unpacked(packed_surface), size))


@lru_cache(maxsize=128)
@remembered
def _unmapped(is_belt: bool, look: str, variant: int, size: int) -> bytes:
    from exporters.surfaces.sphere import jpeg
    from exporters.surfaces.unmapped import belt_picture, giant_globe

    variant += crc32(look.encode()) % 1000
    if is_belt:
        return jpeg(belt_picture(belt_colour(look), variant, size))
    return jpeg(giant_globe(giant_colours(look), variant, size))
