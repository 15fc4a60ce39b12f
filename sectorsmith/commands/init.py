"""`init`: a new campaign's repository."""

import json
import secrets
from pathlib import Path

from pipeline import limits
from pipeline.bundled import folder_of
from pipeline.errors import InputError
from sectorsmith.output.single import write_whole
from sectorsmith.wheel import own_wheel

_STARTERS = {
    "campaign.toml": "campaign.toml",
    "Makefile": "Makefile",
    ".github/workflows/atlas.yml": "workflow.yml",
    ".gitignore": "gitignore",
    ".gitattributes": "gitattributes",
}


def run(folder: Path) -> None:
    """Write the starter files into `folder`. Raises InputError, with none written, if any is there."""
    starter = folder_of("sectorsmith").joinpath("starter")
    contents = {path: starter.joinpath(name).read_bytes() for path, name in _STARTERS.items()}
    # A repository that already has these two keeps its own.
    for path in (".gitignore", ".gitattributes"):
        if (folder / path).exists():
            del contents[path]
    wheel_name, wheel = own_wheel()
    contents[f"vendor/{wheel_name}"] = wheel
    if taken := [str(folder / path) for path in contents if (folder / path).exists()]:
        raise InputError(f"{', '.join(taken)}: already there, so nothing was written. Choose another folder.")

    name = folder.resolve().name[: limits.NAME_LENGTH].strip()
    quoted = json.dumps(name if name and name.isprintable() else "New Campaign", ensure_ascii=False)
    campaign = contents["campaign.toml"].replace(b"@SEED@", secrets.token_hex(16).encode())
    contents["campaign.toml"] = campaign.replace(b'"@NAME@"', quoted.encode())
    for path, data in contents.items():
        write_whole(folder / path, data)
    print(f"Started a campaign in {folder}:", *contents, sep="\n  ")
    print("There, run `make serve` to edit it on the map, or edit campaign.toml by hand.")
    print("`make sector` or `make atlas` builds its files. Keep its repository private.")
