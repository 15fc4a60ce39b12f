"""Where each page is. Links are given from the root, and a page puts its own way to the root before them."""

from functools import lru_cache
from hashlib import blake2b
from urllib.parse import quote

from exporters.polities import PolityKey
from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Region
from pipeline.text import slug

SECTOR_FOLDER = "atlas"
SHARED_FOLDER = "atlas.site"  # no slug has a dot, so no sector's folder can clash with it


def sector_link(sector_slug: str, file: str = "index.html") -> str:
    return f"{quote(sector_slug)}/{SECTOR_FOLDER}/{file}"


def dossier_anchor(position: Position) -> str:
    """Return the link to a world's dossier from a page in its sector's folder."""
    return f"{hexes.letter_of(position)}.html#{hexes.label(position)}"


def dossier_link(region: Region, position: Position) -> str:
    return sector_link(region.slugs[hexes.sector_of(position)], dossier_anchor(position))


def visit_link(position: Position) -> str:
    across, down = hexes.sector_of(position)
    return f"{SHARED_FOLDER}/visits/{across}_{down}_{hexes.label(position)}.html"


@lru_cache(maxsize=1024)  # every world's dossier and rows ask for it
def polity_slug(key: PolityKey) -> str:
    """Return what the atlas calls a polity in links. A digest parts those whose names have one slug."""
    digest = blake2b(f"{key.code}\n{key.name}".encode(), digest_size=4).hexdigest()
    return f"{slug(key.name)}-{digest}"


def polity_path(key: PolityKey) -> str:
    return f"{SHARED_FOLDER}/polities/{polity_slug(key)}.html"


def polity_link(key: PolityKey) -> str:
    return quote(polity_path(key))
