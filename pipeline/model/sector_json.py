"""The stored shape of a sector, shared by the JSON writer, its reader and the published schema.

It is the model's own shape, field for field, except that positions are written as hexes and addresses.
"""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from pipeline import hexes
from pipeline.hexes import Position, SectorAt
from pipeline.model.chart import Label, Metadata, Polity, Route, Sector, TradePair
from pipeline.model.system import System

FORMAT_VERSION = 1

Record = dict[str, Any]
Hex = Annotated[str, Meta(description="A hex such as 0304, or one in a given sector such as -1,0:0304.")]


class PositionField(NamedTuple):
    """How a field that holds positions is stored: under which key, and whether always with its sector."""

    key: str
    stored: Any
    in_full: bool = True


_ENDS = {"start": PositionField("from", Hex), "end": PositionField("to", Hex)}
_HEX = PositionField("hex", Hex, in_full=False)
# Each list of a sector: the type of its items, and their fields that hold positions.
LISTS: dict[str, tuple[type[Struct], dict[str, PositionField]]] = {
    "labels": (Label, {"place": _HEX}),
    "systems": (System, {"place": _HEX, "owner": PositionField("owner", Hex | None)}),
    "polities": (
        Polity,
        {
            "capital": PositionField("capital", Hex | None),
            "hexes": PositionField("hexes", tuple[Hex, ...], in_full=False),
            "beyond": PositionField("beyond", tuple[Hex, ...]),
            "apparent_hexes": PositionField("apparent_hexes", tuple[Hex, ...], in_full=False),
            "apparent_beyond": PositionField("apparent_beyond", tuple[Hex, ...]),
            "contested": PositionField("contested", tuple[Hex, ...], in_full=False),
            "hidden_hexes": PositionField("hidden_hexes", tuple[Hex, ...], in_full=False),
        },
    ),
    "routes": (Route, _ENDS),
    "trade": (TradePair, _ENDS),
}

# The fields of a system that are rolled on demand from its `depth_key`.
_UNSTORED = ("places", "surfaces", "animals")


def system_record(system: System) -> Record:
    """Return the system as the sector's JSON holds it."""
    record: Record = msgspec.to_builtins(_records("systems", (system,), hexes.sector_of(system.place))[0])
    return record


def sector_record(sector: Sector) -> Record:
    """Return what a sector's JSON holds.

    Stars, bodies and the like are left as structs for the encoder, which is quicker than copying them.
    """
    return {
        "format_version": FORMAT_VERSION,
        "name": sector.name,
        "at": list(sector.at),
        "edition": sector.edition,
        "charted": sector.charted,
        "jump": sector.jump,
        "subsectors": dict(sorted(sector.subsectors.items())),
        "neighbours": dict(sorted(sector.neighbours.items())),
        "metadata": sector.metadata,
        "rerolls": sector.rerolls,
        "abbreviations": dict(sorted(sector.abbreviations.items())),
        **{key: _records(key, getattr(sector, key), sector.at) for key in LISTS},
    }


def _records(key: str, items: tuple[Struct, ...], home: SectorAt) -> list[Record]:
    model, positions = LISTS[key]
    keys = [positions[name].key if name in positions else name for name in model.__struct_fields__]
    records = [dict(zip(keys, msgspec.structs.astuple(item), strict=True)) for item in items]
    for field in positions.values():
        write = cache(
            hexes.address if field.in_full else lambda position: hexes.short_address(position, home)
        )
        for record in records:
            if value := record[field.key]:
                several = not isinstance(value[0], int)
                record[field.key] = list(map(write, value)) if several else write(value)
    if model is System:
        for record in records:
            record["verbatim"] = dict(sorted(record["verbatim"].items()))
            for name in _UNSTORED:
                del record[name]
    return records


def restore(key: str, stored: Struct, read_position: Callable[[str], Position]) -> Any:
    """Return the item of the model that one item of a stored list stands for."""
    model, positions = LISTS[key]
    values = msgspec.structs.asdict(stored)
    for name in positions:
        if (value := values[name]) is not None:
            values[name] = (
                read_position(value) if isinstance(value, str) else tuple(map(read_position, value))
            )
    return model(**values)


def _stored_item(model: type[Struct], positions: dict[str, PositionField]) -> Any:
    return msgspec.defstruct(
        model.__name__,
        [
            (
                field.name,
                positions[field.name].stored if field.name in positions else field.type,
                msgspec.field(default=field.default, default_factory=field.default_factory),  # type: ignore[call-overload]
            )
            for field in msgspec.structs.fields(model)
            if field.name not in _UNSTORED
        ],
        rename={name: field.key for name, field in positions.items()},
        kw_only=True,
    )


@cache
def stored_sector() -> Any:
    """The type that a sector's JSON decodes to. It is derived from the model, so the two cannot drift."""
    fields: list[Any] = [
        ("format_version", Literal[1]),
        ("name", str),
        ("at", SectorAt, (0, 0)),
        ("edition", Literal["referee", "player"], "referee"),
        ("charted", Annotated[str, Meta(pattern="^[A-P]*$")], hexes.LETTERS),
        ("jump", int, 2),
        ("subsectors", dict[str, str], {}),
        ("neighbours", dict[str, str], {}),
        ("metadata", Metadata | None, None),
        ("rerolls", dict[str, int], {}),
        ("abbreviations", dict[str, str], {}),
        *((key, tuple[_stored_item(*item), ...], ()) for key, item in LISTS.items()),  # type: ignore[misc]
    ]
    return msgspec.defstruct("Sector", fields)


def schema_text() -> str:
    """Return the contents of docs/sector.schema.json."""
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"} | msgspec.json.schema(
        stored_sector()
    )
    return msgspec.json.format(msgspec.json.encode(schema).decode(), indent=2) + "\n"


if __name__ == "__main__":
    print(schema_text(), end="")
