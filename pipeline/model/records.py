"""The JSON of a visit, a trading run or any other answer that is printed but never read back."""

from typing import Any

from msgspec import Struct
from msgspec.structs import fields

from pipeline import hexes
from pipeline.hexes import Position


def record_of(value: Any, declared: Any = None) -> Any:
    """Return the value as dictionaries and lists. Fields that are declared as positions become addresses.

    A type with `omit_defaults` has no key for a field at its default, so a blanked secret leaves no trace.
    """
    if isinstance(value, Struct):
        omits = value.__struct_config__.omit_defaults
        return {
            each.encode_name: record_of(getattr(value, each.name), each.type)
            for each in fields(value)
            if not (omits and getattr(value, each.name) == each.default)
        }
    if not isinstance(value, tuple):
        return value
    if declared in (Position, Position | None):
        return hexes.address(value)
    return [record_of(each, Position if declared == tuple[Position, ...] else None) for each in value]
