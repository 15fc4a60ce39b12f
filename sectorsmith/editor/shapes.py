"""A form's fields, derived from an entry's type, so that a new key can be edited with no more work here."""

from functools import cache
from typing import Any

from msgspec import inspect as types

from exporters.dossier.key import LABELS, base_name, meaning
from pipeline import hexes, limits
from pipeline.campaign.entries import WORLD_KEYS, Entries
from pipeline.facts.row import Fact
from pipeline.facts.table import FACTS
from pipeline.model.chart import Polity
from pipeline.model.places import Place
from pipeline.model.system import BASE_LETTERS, UNLETTERED_BASES
from pipeline.settings import Settings
from pipeline.uwp import EHEX

FieldShape = dict[str, Any]  # as fields.js reads it: a `kind`, and what that kind needs

_ROWS: dict[str, dict[str, Fact]] = {"world": WORLD_KEYS, "place": FACTS[Place], "polity": FACTS[Polity]}
# Units, and keys that are abbreviations.
_WORDS = {"uwp": "UWP", "pbg": "PBG", "au": "AU", "km": "(km)", "k": "(K)", "g": "(g)", "dpi": "DPI"}


@cache
def fields_of(table: str) -> list[FieldShape]:
    """Return the fields of a list's entry, of a table of settings or, with "", of the top of the file."""
    top = {each.encode_name: _shape(each.type) for each in _struct(Settings).fields}
    if not table:
        return [each for each in _fields(_struct(Settings)) if each["kind"] not in ("table", "pairs")]
    lists = {each.encode_name: _shape(each.type)["item"] for each in _struct(Entries).fields}
    rows = _ROWS.get(table, {})
    return [_described(each, table, rows.get(each["key"])) for each in (top | lists)[table]["fields"]]


def settings_tables() -> list[str]:
    return [each["key"] for each in _fields(_struct(Settings)) if each["kind"] == "table"]


def as_entered(value: Any, shape: FieldShape) -> Any:
    """Return a rolled value as an entry would give it. Of a list's items it keeps only what names them."""
    if value is None:
        return None
    match shape["kind"]:
        case "list" | "set":
            return [_item_as_entered(each, shape.get("item", {"kind": "text"})) for each in value]
        case "table":
            given = {
                each["key"]: as_entered(getattr(value, each["key"], None), each) for each in shape["fields"]
            }
            return {key: each for key, each in given.items() if each is not None}
    if isinstance(value, tuple):
        return hexes.short_address((value[0], value[1]), (0, 0)) if shape["kind"] == "text" else None
    if isinstance(value, str | int | float):
        return value
    return getattr(value, "name", None) or getattr(value, "text", None)  # of a ruler or an aim


def _item_as_entered(value: Any, shape: FieldShape) -> Any:
    if shape["kind"] != "table":
        return as_entered(value, shape)
    if shape.get("short"):
        return getattr(value, shape["short"])
    naming = [each for each in shape["fields"] if each["required"] or each["key"] in ("name", "main")]
    return {
        key: each for key, each in as_entered(value, shape | {"fields": naming}).items() if each is not False
    }


def _struct(model: Any) -> types.StructType:
    found = types.type_info(model)
    assert isinstance(found, types.StructType)
    return found


def _fields(struct: types.StructType) -> list[FieldShape]:
    return [
        {"key": each.encode_name, "label": _label(each.encode_name), "required": each.required}
        | _shape(each.type)
        for each in struct.fields
    ]


def _label(key: str) -> str:
    words = " ".join(_WORDS.get(word, word) for word in key.split("_"))
    return words[0].upper() + words[1:]


def _shape(kind: types.Type) -> FieldShape:
    match kind:
        case types.Metadata():
            return _shape(kind.type) | {"hint": (kind.extra_json_schema or {}).get("description")}
        case types.UnionType():
            options = [_shape(each) for each in kind.types if not isinstance(each, types.NoneType)]
            richest = next((each for each in options if each["kind"] == "table"), options[0])
            # A text in place of a table, as in a list of stars, stands for the table's first key.
            has_short_form = richest["kind"] == "table" and any(each["kind"] == "text" for each in options)
            return richest | ({"short": richest["fields"][0]["key"]} if has_short_form else {})
        case types.StructType():
            return {"kind": "table", "fields": _fields(kind)}
        case types.DictType():
            return {"kind": "pairs", "item": _shape(kind.value_type)}
        case types.TupleType():
            return {"kind": "list", "item": _shape(kind.item_types[0])}
        case types.VarTupleType():
            item = _shape(kind.item_type)
            return item | {"kind": "set"} if item["kind"] == "choice" else {"kind": "list", "item": item}
        case types.LiteralType():
            return {"kind": "choice", "choices": [(each, str(each)) for each in kind.values]}
        case types.BoolType():
            return {"kind": "switch"}
        case types.IntType() | types.FloatType():
            return {"kind": "number", "least": kind.ge, "most": kind.le}
        case types.StrType(max_length=limits.TEXT_LENGTH):
            return {"kind": "prose"}
        case types.StrType(pattern=str(pattern)) if pattern.startswith("^#"):
            return {"kind": "colour"}
    return {"kind": "text"}


def _described(field: FieldShape, table: str, fact: Fact | None) -> FieldShape:
    """Return the field with what the table of facts and the atlas's key say of it."""
    key = field["key"]
    field = field | {
        "secret": key.startswith("secret") or bool(fact and not fact.shown_by and key != "hidden")
    }
    if fact and fact.title:
        field["label"] = _label(fact.title)
    if table == "world" and key in LABELS:
        values = [each for each, _ in field["choices"]] if key == "port" else range(field["most"] + 1)
        digits = {value: value if isinstance(value, str) else EHEX[value] for value in values}
        choices = [(value, f"{digit} – {meaning(key, digit)}") for value, digit in digits.items()]
        field |= {"kind": "choice", "choices": choices}
    elif table == "world" and key.endswith("bases"):
        field |= {
            "kind": "set",
            "choices": [(each, base_name(each)) for each in (*BASE_LETTERS, *UNLETTERED_BASES)],
        }
    return field
