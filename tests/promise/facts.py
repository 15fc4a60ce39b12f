"""Facts by their path, such as `chart/systems/0304/uwp`, and the digests that stand for many of them."""

import json
from collections import defaultdict
from fnmatch import fnmatchcase
from functools import cache
from hashlib import sha256

# The keys that name an item of each list in a path. Items of other lists go by their number.
NAMED_BY = {
    "systems": ("hex",),
    "stars": ("id",),
    "bodies": ("id",),
    "polities": ("code",),
    "labels": ("hex",),
    "routes": ("kind", "from", "to"),
    "trade": ("from", "to"),
    "traffic": ("to",),
    "tables": ("habitat",),
    "rows": ("roll",),
}
# Tables whose keys are addresses and not fields. Each is one fact.
WHOLE = {"subsectors", "neighbours", "transfers"}

_step_matches = cache(fnmatchcase)  # a few thousand steps recur in a million paths


def facts_in(tree):
    """Return each fact in nested JSON as a (path, column, value).

    A column is a path with `*` for each item of a list. A list of records is a fact too, whose value is
    its items' names. So a new item changes a fact, and a new key changes none.
    """
    found = []

    def visit(record, parent_path, parent_column):
        for key, value in record.items():
            path, column = parent_path + key, parent_column + key
            if isinstance(value, dict) and key not in WHOLE:
                visit(value, f"{path}/", f"{column}/")
            elif isinstance(value, list) and value and isinstance(value[0], dict):
                names = _names(value, NAMED_BY.get(key))
                found.append((path, column, names))
                for name, item in zip(names, value, strict=True):
                    visit(item, f"{path}/{name}/", f"{column}/*/")
            else:
                found.append((path, column, value))

    visit(tree, "", "")
    return found


def _names(items, keys):
    names = {}
    for number, item in enumerate(items):
        name = " ".join(str(item.get(key)) for key in keys) if keys else str(number)
        names[f"{name} #{number}" if name in names else name] = None
    return list(names)


def digest(value):
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:10]


def column_digests(facts):
    """Return one digest for each column, of all its paths and values."""
    columns = defaultdict(list)
    for path, column, value in facts:
        columns[column].append((path, value))
    return {column: digest(values) for column, values in columns.items()}


def is_under(path, pattern):
    """Return whether the path is the pattern's or lies beneath it. A wildcard stays within one step."""
    steps, wanted = path.split("/"), pattern.split("/")
    return len(steps) >= len(wanted) and all(map(_step_matches, steps, wanted))
