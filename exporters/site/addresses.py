"""Where each page is. Links are given from the root, and a page puts its own way to the root before them."""

from hashlib import blake2b
from urllib.parse import quote

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.chart import Polity
from pipeline.text import slug

SECTOR_FOLDER = "atlas"
SHARED_FOLDER = "atlas.site"  # no slug has a dot, so no sector's folder can clash with it


def sector_link(sector_slug: str, file: str = "index.html") -> str:
    return f"{quote(sector_slug)}/{SECTOR_FOLDER}/{file}"


def dossier_anchor(position: Position) -> str:
    """From any page in its sector's folder."""
    return f"{hexes.letter_of(position)}.html#{hexes.label(position)}"


def polity_id(polity: Polity) -> str:
    """Codes repeat in far-apart sectors, and names may share a slug, so a digest of both tells them apart."""
    digest = blake2b(f"{polity.code}\n{polity.name}".encode(), digest_size=4).hexdigest()
    return f"{slug(polity.name)}-{digest}"


def polity_link(identity: str) -> str:
    return f"{SHARED_FOLDER}/polities/{quote(identity)}.html"
