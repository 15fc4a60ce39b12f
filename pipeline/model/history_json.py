"""The stored shape of history.json, for its writer and its reader. Positions are written as addresses."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any

from msgspec import to_builtins
from msgspec.structs import asdict

from pipeline import hexes
from pipeline.hexes import Position
from pipeline.model.history import (
    Aim,
    Economy,
    Event,
    Faction,
    Fleet,
    History,
    PolityHistory,
    Relation,
    Ruler,
    WorldHistory,
)

FORMAT_VERSION = 1

Record = dict[str, Any]

_written = lru_cache(maxsize=4096)(hexes.address)  # each world is in several events

_POLITY_KEYS = {*PolityHistory.__struct_fields__, "reign", "dealings"} - {"code", "hidden"}
# The keys of each kind of record, by the key that holds such records. The file's own are under "".
KEYS: dict[str, Collection[str]] = {
    "": {*History.__struct_fields__, "format_version", "hidden_polities", "hidden_contested"},
    "worlds": {*WorldHistory.__struct_fields__, "from"} - {"position", "mother"},
    "factions": Faction.__struct_fields__,
    "polities": _POLITY_KEYS,
    "hidden_polities": _POLITY_KEYS,
    "reign": Ruler.__struct_fields__,
    "past_rulers": Ruler.__struct_fields__,
    "economy": Economy.__struct_fields__,
    "fleet": Fleet.__struct_fields__,
    "aims": Aim.__struct_fields__,
    "dealings": Relation.__struct_fields__,
    "events": Event.__struct_fields__,
}


def file_name(sector_stem: str) -> str:
    """Return the name of the history's file. A sector called History keeps `history.json` for its own."""
    return "history_.json" if sector_stem.casefold() == "history" else "history.json"


def history_record(history: History) -> Record:
    """Return all that a history holds. Hidden polities and their claims are kept apart from the public."""
    return {
        "format_version": FORMAT_VERSION,
        "year": history.year,
        "worlds": {_written(each.position): _world(each) for each in history.worlds},
        "polities": {each.code: _polity(each) for each in history.polities if not each.hidden},
        "hidden_polities": {each.code: _polity(each) for each in history.polities if each.hidden},
        "events": [_event(each) for each in history.events],
        "contested": {
            _written(each.position): each.claimants for each in history.contested if not each.hidden
        },
        "hidden_contested": {
            _written(each.position): each.claimants for each in history.contested if each.hidden
        },
        "names": {_written(position): name for position, name in history.names},
    }


def _address(position: Position | None) -> str | None:
    return _written(position) if position else None


def _world(world: WorldHistory) -> Record:
    record = asdict(world) | {"factions": to_builtins(world.factions)}
    del record["position"]
    return {"settled": record.pop("settled"), "from": _address(record.pop("mother")), **record}


def _polity(polity: PolityHistory) -> Record:
    record: Record = to_builtins(polity)
    del record["code"], record["hidden"]
    return record | {
        "capital": _address(polity.capital),
        "ruler": str(polity.ruler) if polity.ruler else None,
        "reign": record["ruler"],
        "aims": [asdict(each) | {"worlds": list(map(_written, each.worlds))} for each in polity.aims],
        "relations": {each.code: each.stance for each in polity.relations if not each.hidden},
        "dealings": record["relations"],
    }


def _event(event: Event) -> Record:
    return asdict(event) | {
        "worlds": list(map(_written, event.worlds)),
        "transfers": {_written(each.position): each.code for each in event.transfers},
    }
