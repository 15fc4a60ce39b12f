"""The rows of the bundled tables, phrases and name lists, wherever their files now lie."""

import tomllib
from collections import defaultdict
from pathlib import Path

from tests.promise.facts import digest

PACKAGES = ("sectorsmith", "exporters", "pipeline")
# Tables in which one more row would change results. Phrase topics and modifiers are so too.
CLOSED = {"rows", "shapes", "codes", "port_tech"}


def product_folder():
    import sectorsmith

    return Path(sectorsmith.__file__).parent.parent


def bundled_documents():
    """Return each of the product's TOML files, parsed, by its path from the top of the project."""
    top = product_folder()
    return {
        file.relative_to(top): tomllib.loads(file.read_text(encoding="utf-8"))
        for package in PACKAGES
        for file in sorted((top / package).rglob("*.toml"))
    }


def rows_in(document):
    """Return the digest of each row of a parsed file, by a path that starts with its top-level table."""
    return dict(_rows(document, ()))


def _rows(table, steps):
    if _is_closed(table, steps):
        keys = [key for key, value in table.items() if steps[-1] in CLOSED or not isinstance(value, dict)]
        yield "/".join((*steps, "(order)")), digest(keys)
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _rows(value, (*steps, key))
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            yield "/".join((*steps, key, "(count)")), digest(len(value))
            yield from _rows({str(number): item for number, item in enumerate(value)}, (*steps, key))
        elif key != "about":  # a table's help text decides nothing
            yield "/".join((*steps, key)), digest(value)


def _is_closed(table, steps):
    if len(steps) == 1 and any(isinstance(value, str) and "\n" in value for value in table.values()):
        return True
    return any(step in CLOSED or "_by_" in step for step in steps)


def observe_tables(pinned, documents):
    """Return today's digests for pinned rows, whose paths are `file name/table/row`.

    Each table is looked for in every document, and taken from the one that shares most rows with the
    pin. A file that kept its name comes first, so that a copy elsewhere cannot stand in for it.
    """
    files = {file: rows_in(document) for file, document in documents.items()}
    tables = defaultdict(dict)
    for path, value in pinned.items():
        name, row = path.split("/", 1)
        tables[name, row.split("/")[0]][row] = value
    found = {}
    for (name, _), rows in tables.items():
        shared = {file: len(rows.items() & held.items()) for file, held in files.items()}
        best = max(files, key=lambda file: (shared[file] > 0 and file.name == name, shared[file]))
        found |= {f"{name}/{row}": files[best][row] for row in rows if row in files[best]}
    return found
