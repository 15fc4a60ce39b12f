"""Checking TOML data against its types, and saying what is wrong in a referee's words."""

import json
import re
import unicodedata
from collections.abc import Container, Hashable, Iterator
from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec import inspect as types

from pipeline import limits
from pipeline.campaign.text_faults import control_character_fault, wrong_character
from pipeline.errors import InputError, nearest, not_one_of
from pipeline.text import CONTROL_CHARACTER

T = TypeVar("T")

_LISTS = types.VarTupleType, types.TupleType
_ACCEPTS: dict[type, Any] = {
    types.StructType: dict, types.DictType: dict, types.VarTupleType: list, types.TupleType: list,
    types.StrType: str, types.LiteralType: str, types.IntType: int, types.FloatType: (int, float),
    types.BoolType: bool,
}  # fmt: skip


def checked(data: dict[str, Any], shape: type[T]) -> T:
    """Return `data` as a `shape`. Raises InputError that names the key and says what is allowed."""
    root, paragraphs = _inspected(cast(Hashable, shape))
    data = _clean(data, "", 0, paragraphs)
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise InputError(next(_faults(data, root, "", root), str(error))) from None


def entry_key(table: str, index: int) -> str:
    """Return how a message names an item of a list, counting from 1."""
    return f"{table}[{index + 1}]"


@cache
def _inspected(shape: Any) -> tuple[types.Type, frozenset[str]]:
    """Return msgspec's description of a type, and the keys in it that hold long text."""
    root = types.type_info(shape)
    return root, frozenset(_paragraph_keys(root, ""))


def _paragraph_keys(shape: types.Type, key: str) -> Iterator[str]:
    """Yield the keys, such as `world.note`, whose type is long text. Only those may hold line breaks."""
    for option, _ in _options(shape):
        match option:
            case types.StructType():
                for field in option.fields:
                    yield from _paragraph_keys(field.type, f"{key}.{field.encode_name}".lstrip("."))
            case types.VarTupleType():
                yield from _paragraph_keys(option.item_type, key)
            case types.StrType(max_length=limits.TEXT_LENGTH):
                yield key


def _clean(value: Any, key: str, depth: int, paragraphs: Container[str]) -> Any:
    """Refuse control characters, and compose accents so that a name is the same however it was typed."""
    if depth > limits.NESTING:
        raise InputError(f"{key}: is nested more than {limits.NESTING} deep.")
    if isinstance(value, dict):
        return {
            _clean(name, key or "a key", depth, ()): _clean(
                each, f"{key}.{name}".lstrip("."), depth + 1, paragraphs
            )
            for name, each in value.items()
        }
    if isinstance(value, list):
        return [
            _clean(each, entry_key(key, index), depth + 1, paragraphs) for index, each in enumerate(value)
        ]
    if not isinstance(value, str):
        return value
    is_paragraph = re.sub(r"\[[0-9]+\]", "", key) in paragraphs
    text = value.replace("\t", " ").strip() if is_paragraph else value.strip(" ")
    if found := CONTROL_CHARACTER.search(text) or (not is_paragraph and re.search("[\t\n]", text)):
        raise InputError(f"{key}: {control_character_fault(found[0])}")
    return unicodedata.normalize("NFC", text)


def _faults(value: Any, shape: types.Type, key: str, root: types.Type) -> Iterator[str]:
    """Yield a message for each way in which the value is not a `shape`. `root` is the whole file's shape."""
    options = _options(shape)
    fitting = [(each, hint) for each, hint in options if _accepts(each, value)]
    if not fitting:
        wanted = " or ".join(_wanted(each, hint, key) for each, hint in options)
        yield f"{key}: {_shown(value)} is not allowed. It must be {wanted}."
        return
    shape, hint = fitting[0]
    if isinstance(shape, types.StructType):
        yield from _table_faults(value, shape, key, root)
    elif isinstance(shape, types.DictType):
        for name, each in value.items():
            yield from _faults(each, shape.value_type, f"{key}.{name}", root)
    elif isinstance(shape, types.LiteralType):
        if value not in shape.values:
            yield f"{key}: {not_one_of(value, shape.values)}"
    elif not _is_within(value, shape):
        pattern = shape.pattern if isinstance(shape, types.StrType) else None
        cause = wrong_character(value, pattern, hint, key) if pattern and hint else None
        yield f"{key}: {_shown(value)} is not allowed. {cause or f'It must be {_wanted(shape, hint, key)}.'}"
    elif isinstance(shape, _LISTS):
        for index, each in enumerate(value):
            item = shape.item_types[index] if isinstance(shape, types.TupleType) else shape.item_type
            yield from _faults(each, item, entry_key(key, index), root)


def _table_faults(
    table: dict[str, Any], shape: types.StructType, key: str, root: types.Type
) -> Iterator[str]:
    fields = _fields(shape)
    for name, value in table.items():
        inner = f"{key}.{name}".lstrip(".")
        if name in fields:
            yield from _faults(value, fields[name].type, inner, root)
        elif _would_fit(name, value, root):
            yield (
                f"{inner}: belongs at the top of the file, since a key below a [heading] is read as part of "
                "that table. Move it up, above the first heading."
            )
        else:
            advice = nearest(name, fields) or _table_advice(name, value, root)
            yield f"{inner}: unknown key. The keys here are: {', '.join(fields)}.{advice}"
    for name, field in fields.items():
        if field.required and name not in table:
            yield f'{key}: needs the key "{name}".'


def _fields(shape: types.Type) -> dict[str, types.Field]:
    """Return a table's fields by their keys in the file. Any other shape has none."""
    return {field.encode_name: field for field in shape.fields} if isinstance(shape, types.StructType) else {}


def _would_fit(name: str, value: Any, table: types.Type) -> bool:
    """Return whether this key and value would be right in that table."""
    field = _fields(table).get(name)
    return field is not None and not any(_faults(value, field.type, name, table))


def _table_advice(name: str, value: Any, root: types.Type) -> str:
    """Return a sentence that names the tables of settings in which the key would be right, if any."""
    homes = [f"[{key}]" for key, field in _fields(root).items() if _would_fit(name, value, field.type)]
    return f" It belongs under {' or '.join(homes)}." if homes else ""


def _options(shape: types.Type, hint: str | None = None) -> list[tuple[types.Type, str | None]]:
    """Return each type that a value may have, with the words that describe its pattern, if any."""
    if isinstance(shape, types.Metadata):
        return _options(shape.type, (shape.extra_json_schema or {}).get("description"))
    if isinstance(shape, types.UnionType):
        return [option for each in shape.types for option in _options(each)]
    return [] if isinstance(shape, types.NoneType) else [(shape, hint)]


def _accepts(shape: types.Type, value: Any) -> bool:
    """Return whether the value is the right kind of thing for the shape, such as text or a list."""
    return isinstance(value, _ACCEPTS[type(shape)]) and isinstance(value, bool) == isinstance(
        shape, types.BoolType
    )


def _is_within(value: Any, shape: types.Type) -> bool:
    """Return whether a value of the right kind also meets the shape's range, length or pattern."""
    if isinstance(shape, types.TupleType):
        return len(value) == len(shape.item_types)
    if isinstance(shape, types.IntType | types.FloatType):
        return shape.ge is None or shape.le is None or bool(shape.ge <= value <= shape.le)
    if isinstance(shape, types.StrType) and shape.pattern:
        return bool(re.search(shape.pattern, value))
    if isinstance(shape, types.StrType | types.VarTupleType):
        return (shape.min_length or 0) <= len(value) <= (shape.max_length or len(value))
    return True


def _wanted(shape: types.Type, hint: str | None, key: str) -> str:
    """Return the words that finish "It must be ..." for the shape."""
    match shape:
        case types.StrType() if hint:
            return f"{hint}, in quotes"
        case types.StrType(max_length=int(most)):
            return f"text in quotes, of {shape.min_length or 0} to {most} characters"
        case types.StrType():
            return "text in quotes"
        case types.LiteralType():
            return "one of: " + ", ".join(f'"{each}"' for each in shape.values)
        case types.IntType() | types.FloatType():
            number = "a whole number" if isinstance(shape, types.IntType) else "a number"
            return number if shape.ge is None else f"{number} from {shape.ge:,.16g} to {shape.le:,.16g}"
        case types.BoolType():
            return "true or false"
        case types.TupleType():
            return f"a list of {len(shape.item_types)} numbers"
        case types.VarTupleType(item_type=types.StructType()) if "." not in key:
            return f"entries that each start with [[{key}]]"
        case types.VarTupleType():
            return "a list" + (
                f" of {shape.min_length or 0} to {shape.max_length}" if shape.max_length else ""
            )
    return "a table of keys"


def _shown(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, default=str)
    return "a table" if isinstance(value, dict) else text if len(text) <= 60 else f"{text[:57]}..."
