"""JSON with a line for each item, so that git shows a change to one item as one line."""

from collections.abc import Container, Mapping
from typing import Any

import msgspec
import orjson


def json_by_lines(record: Mapping[str, Any], spread: Container[str]) -> bytes:
    """Return a file with a line for each key, and for each item of the lists and tables named in `spread`."""
    members = [
        b"  %b: %b" % (_compact(key), _spread(value) if key in spread and value else _compact(value))
        for key, value in record.items()
    ]
    return b"{\n%b\n}\n" % b",\n".join(members) if members else b"{}\n"


def _spread(value: object) -> bytes:
    if isinstance(value, dict):
        lines = (b"%b: %b" % (_compact(key), _compact(each)) for key, each in value.items())
        return b"{\n    %b\n  }" % b",\n    ".join(lines)
    if isinstance(value, list | tuple):
        return b"[\n    %b\n  ]" % b",\n    ".join(map(_compact, value))
    return _compact(value)


def _compact(value: object) -> bytes:
    return orjson.dumps(value, default=msgspec.structs.asdict)
