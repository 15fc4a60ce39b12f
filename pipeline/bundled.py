"""The data files that ship beside the code."""

import tomllib
from importlib.resources import files
from typing import Any


def bundled(package: str, filename: str) -> dict[str, Any]:
    """Return the contents of a TOML file in one of our packages."""
    return tomllib.loads(files(package).joinpath(filename).read_text(encoding="utf-8"))
