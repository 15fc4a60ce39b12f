"""What a program may rely on, as statements about each command, option, function and attribute.

Each statement says what works, so an addition or a loosening only adds statements.
"""

import inspect
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.promise.pins import HERE
from tests.promise.running import CASES

# Tried on each option that takes a number: the ends of the released ranges.
NUMBERS = (-1, 0, 1, 6, 100, 999, 1_000_000)
MOST_ARGUMENTS = 3
STORED_SECTOR = HERE / "version-1/output/veil/veil.json"


def observe_interface():
    """Return the statements that hold today, by the path of what they are about."""
    import typer

    import sectorsmith
    from sectorsmith.cli import app

    found = command_statements(typer.main.get_command(app), "sectorsmith")
    for name in sectorsmith.__all__:
        public = getattr(sectorsmith, name)
        if inspect.isfunction(public):
            found[f"python/{name}"] = function_statements(public)
        elif inspect.isclass(public):
            built_in = [base.__name__ for base in public.__mro__ if base.__module__ == "builtins"]
            found[f"python/{name}"] = [f"is a kind of {base}" for base in built_in]
    with TemporaryDirectory() as folder:
        # Only an import has metadata and borders.
        for name, text in CASES["imported-with-metadata"]["files"].items():
            Path(folder, name).write_text(text, encoding="utf-8")
        sectors = [sectorsmith.read_sector(file) for file in (STORED_SECTOR, Path(folder, "veil.tab"))]
    return found | attribute_statements(sectors, "python/sector")


def command_statements(command, path):
    found = {path: ["exists"]}
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    options = [each for each in command.params if each.param_type_name == "option"]
    fewest = sum(each.required for each in arguments)
    most = MOST_ARGUMENTS if any(each.nargs == -1 for each in arguments) else len(arguments)
    found[path] += [f"takes {count} arguments" for count in range(fewest, most + 1)]
    required = {each.opts[0] for each in options if each.required}
    if not required:
        found[path].append("requires no option")
    # `handout` requires --out. This stays true if it stops doing so.
    if required <= {"--out"}:
        found[path].append("requires no option but --out")
    for option in options:
        for spelling in option.opts:
            found[f"{path}/{spelling}"] = list(_option_statements(option))
    for name, subcommand in getattr(command, "commands", {}).items():
        found |= command_statements(subcommand, f"{path}/{name}")
    return found


def _option_statements(option):
    yield "is a flag" if option.is_flag else "takes a value"
    if not option.required:
        yield "is optional"
        if option.default not in (None, ""):
            yield f"defaults to {option.default!r}"
    if option.multiple:
        yield "can be repeated"
    if option.type.name.startswith("int"):
        low, high = (getattr(option.type, end, None) for end in ("min", "max"))
        for number in NUMBERS:
            if (low is None or low <= number) and (high is None or number <= high):
                yield f"accepts {number}"
    elif not option.is_flag:
        yield "accepts text"


def function_statements(function):
    parameters = list(inspect.signature(function).parameters.values())
    statements = []
    for position, each in enumerate(parameters, 1):
        if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD):
            statements.append(f"takes {each.name} as argument {position}")
        if each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD):
            statements.append(f"takes {each.name} by name")
        if each.default is not each.empty:
            statements.append(f"{each.name} defaults to {each.default!r}")
    for count in range(len(parameters) + 1):
        try:
            inspect.signature(function).bind(*[None] * count)
        except TypeError:
            continue
        statements.append(f"runs with {count} arguments")
    return statements


def attribute_statements(values, path):
    """Return statements on the attributes and methods of these values, and of all that they hold."""
    found, held = {}, defaultdict(list)
    for value in values:
        for name in dir(value):
            if name.startswith("_") or (isinstance(value, tuple) and hasattr(tuple, name)):
                continue
            attribute = getattr(value, name)
            if inspect.ismethod(attribute):
                found[f"{path}/{name}"] = function_statements(attribute)
                continue
            found[f"{path}/{name}"] = ["exists"]
            items = attribute if type(attribute) is tuple else [attribute]
            held[name] += [item for item in items if type(item).__module__.startswith("pipeline")]
    for name, items in held.items():
        found |= attribute_statements(items, f"{path}/{name}")
    return found
