"""The data files that ship beside the code."""

import tomllib
from pathlib import Path
from typing import Any

_TOP = Path(__file__).parents[1]


def folder_of(package: str) -> Path:
    """Return the folder of one of our packages. `importlib.resources` would add to every command's start."""
    return _TOP.joinpath(*package.split("."))


def bundled(package: str, filename: str) -> dict[str, Any]:
    """Return the contents of a TOML file in one of our packages."""
    return tomllib.loads((folder_of(package) / filename).read_text(encoding="utf-8"))
