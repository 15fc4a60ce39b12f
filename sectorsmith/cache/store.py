"""A folder of values, each in a file of its own: a SHA-256 seal, and then MessagePack.

The seal covers the program, the file's name and the value. So a file that is half-written, damaged, renamed
or from another version is simply not found, and writing needs no lock and no care.
"""

import os
import sys
from collections.abc import Set
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

Digest = str  # also the name of the file that holds what was made from the values digested

_PACKAGES = ("sectorsmith", "exporters", "pipeline")
_DIGEST_LENGTH = 32
_SEAL_BYTES = 32


def digest_of(*values: object) -> Digest:
    """Return a digest of the values. Raises TypeError for one that MessagePack cannot hold."""
    return sha256(msgspec.msgpack.encode(values)).hexdigest()[:_DIGEST_LENGTH]


class Store(NamedTuple):
    """No method raises for a fault of the disk. What cannot be written or read back is made again."""

    folder: Path

    def read(self, name: str, kind: Any) -> Any:
        """Return the value of this name and type, or None if it is not there exactly as it was written."""
        try:
            found = (self.folder / name).read_bytes()
            data = found[_SEAL_BYTES:]
            if found[:_SEAL_BYTES] != _seal(name, data):
                return None
            value = msgspec.msgpack.decode(data, type=kind)
        except (OSError, msgspec.DecodeError):
            return None
        # Decoding turns 1 into 1.0 where the type is float, and the two are printed differently.
        return value if msgspec.msgpack.encode(value) == data else None

    def write(self, name: str, value: object) -> None:
        self._write(name, msgspec.msgpack.encode(value))

    def add(self, value: object) -> Digest:
        """Write a value under its own digest, and return that."""
        data = msgspec.msgpack.encode(value)
        self._write(name := sha256(data).hexdigest()[:_DIGEST_LENGTH], data)
        return name

    def keep_only(self, names: Set[str]) -> None:
        """Delete every other value."""
        with suppress(OSError):
            for name in {entry.name for entry in os.scandir(self.folder)} - names:
                with suppress(OSError):
                    (self.folder / name).unlink()

    def _write(self, name: str, data: bytes) -> None:
        try:
            (self.folder / name).write_bytes(_seal(name, data) + data)
        except OSError:
            with suppress(OSError):
                (self.folder / name).unlink()  # on a full disk, the output needs the room more


@cache
def program_digest() -> bytes:
    """Return a digest of our own code and data, of Python's version, and of every installed library's."""
    root, digest = Path(__file__).parents[2], sha256(sys.version.encode())
    for package in _PACKAGES:
        for folder, folders, names in os.walk(root / package):
            folders[:] = sorted(name for name in folders if name != "__pycache__")
            for name in sorted(names):
                data = Path(folder, name).read_bytes()
                digest.update(b"%b %d %b" % (os.fsencode(name), len(data), data))
    # The name of a library's record holds its version, as in typst-0.15.2.dist-info.
    for entry in filter(None, sys.path):
        digest.update(ascii(sorted(each.name for each in Path(entry).glob("*-info"))).strip("[]").encode())
    return digest.digest()


def _seal(name: str, data: bytes) -> bytes:
    seal = sha256(program_digest() + name.encode())
    seal.update(data)
    return seal.digest()
