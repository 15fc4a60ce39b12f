"""The parts that a PNG file is made of."""

from zlib import crc32


def chunk(kind: bytes, data: bytes) -> bytes:
    """Return a chunk, with its length and its checksum."""
    return len(data).to_bytes(4) + kind + data + crc32(kind + data).to_bytes(4)
