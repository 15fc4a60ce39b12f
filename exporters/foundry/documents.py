"""What all our Foundry documents share: ids, permissions and the stamp of a version."""

from hashlib import blake2b

from pipeline import hexes
from pipeline.bundled import folder_of
from pipeline.hexes import Position, SubsectorAt

Document = dict[str, object]

# Foundry migrates a document from the version that it names, and refuses one that is newer than itself.
VERSION_12, VERSION_14 = "12.324", "14.359"
# Marks the pins and pages that the macro may replace, so that it leaves the referee's own alone.
GENERATED = {"sectorsmith": {"generated": True}}
_NO_ACCESS, _OBSERVER = 0, 2  # CONST.DOCUMENT_OWNERSHIP_LEVELS


def subsector_id(subsector: SubsectorAt, edition: str) -> str:
    """Return the id of a subsector's scene, and of its journal."""
    return _id(edition, hexes.subsector_address(subsector))


def world_id(position: Position, edition: str) -> str:
    """Return the id of a world's pin, and of its page."""
    return _id(edition, hexes.address(position))


def place_id(position: Position, place: str, edition: str) -> str:
    """Return the id of the scene of a planet or moon."""
    return _id(edition, f"{hexes.address(position)}/{place}")


def _id(edition: str, address: str) -> str:
    """Return 16 characters that outlast any edit. Each edition has its own, so neither replaces the other."""
    return blake2b(f"{edition} {address}".encode(), digest_size=8).hexdigest()


def stats(version: str) -> Document:
    unset = "systemId systemVersion createdTime modifiedTime lastModifiedBy compendiumSource duplicateSource"
    return {"coreVersion": version, **dict.fromkeys(unset.split())}


def sidebar_fields(edition: str, version: str) -> Document:
    """Return the fields that a scene and a journal both have. Players may open only the player's edition."""
    return {
        "folder": None,
        "sort": 0,
        "ownership": {"default": _OBSERVER if edition == "player" else _NO_ACCESS},
        "flags": {"sectorsmith": {"edition": edition}},
        "_stats": stats(version),
    }


def import_macro() -> Document:
    """Return the script macro that imports a `vtt` folder. It is the same for every sector."""
    return {
        "name": "Import from Sectorsmith",
        "type": "script",
        "scope": "global",
        "img": "icons/svg/book.svg",
        "command": folder_of(__package__).joinpath("import_macro.js").read_text("utf-8"),
        "_stats": stats(VERSION_12),
    }
