"""A folder's manifest: which files are ours, which format made each, and from what."""

from hashlib import sha256
from pathlib import Path, PureWindowsPath
from typing import Any, Literal

import msgspec
import orjson
from msgspec import Struct

from pipeline.errors import InputError
from pipeline.hexes import SectorAt

MANIFEST = "manifest.json"
# The manifests that unfinished runs meant to write. A file that matches one of them is ours too.
PENDING = ".manifest.pending"
FORMAT_VERSION = 1

# A digest of each part of the chart that a format was built from, to tell later whether it is out of date.
Fingerprint = dict[str, str]


class Built(Struct, frozen=True):
    """One format's files in a folder, and the fingerprint of the chart that they were made from."""

    chart: Fingerprint
    files: tuple[str, ...]


class Manifest(Struct, frozen=True, kw_only=True, omit_defaults=True):
    generator: Literal["sectorsmith"]
    format_version: int
    edition: str
    settings: dict[str, Any] | None = None  # the root's only
    at: SectorAt | None = None  # only of a sector that a campaign charts
    files: dict[str, str]  # SHA-256 by path
    formats: dict[str, Built]


def new_manifest(
    edition: str, settings: dict[str, Any] | None = None, at: SectorAt | None = None
) -> Manifest:
    """Return a manifest that lists no files yet."""
    return Manifest(
        generator="sectorsmith", format_version=FORMAT_VERSION, edition=edition, settings=settings, at=at,
        files={}, formats={},
    )  # fmt: skip


def encoded(manifests: Manifest | list[Manifest]) -> bytes:
    return orjson.dumps(
        msgspec.to_builtins(manifests), option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    )


def read_manifests(folder: Path, pending: bool = True) -> list[Manifest]:
    """Return the folder's manifest, then those of unfinished runs. A foreign or damaged one is left out.

    Raises InputError for one from a later version, whose files we must not guess about.
    """
    manifests: list[Manifest] = []
    for path in (folder / MANIFEST, folder / PENDING)[: 1 + pending]:
        try:
            found = msgspec.json.decode(path.read_bytes(), type=Manifest | list[Manifest])
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError, msgspec.DecodeError, UnicodeError):
            continue
        for manifest in found if isinstance(found, list) else [found]:
            if manifest.format_version > FORMAT_VERSION:
                raise InputError(f"{path}: is from a later Sectorsmith. Upgrade, or choose another --out.")
            if _is_sound(manifest):
                manifests.append(manifest)
    return manifests


def sha256_of(path: Path) -> str | None:
    """Return a file's hash: None if nothing is there, and an empty string if it is not a file."""
    if not path.is_file():
        return "" if path.exists() or path.is_symlink() else None
    return sha256(path.read_bytes()).hexdigest()


def _is_sound(manifest: Manifest) -> bool:
    """Return whether every listed path stays inside the folder, as it must since we may delete it."""
    listed = [PureWindowsPath(path) for built in manifest.formats.values() for path in built.files]
    return not any(
        path.anchor or ".." in path.parts or "\0" in str(path) or not path.parts for path in listed
    )
