"""The cache's folder. It has one store for each output folder, edition and list of formats.

So the two editions never share a value, and the lock on an output folder covers its stores too.
"""

import os
import re
import shutil
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from exporters.options import Options
from pipeline.errors import InputError
from sectorsmith.cache.store import Store, digest_of
from sectorsmith.output.manifest import read_manifests

CACHE_FOLDER = ".sectorsmith-cache"
PLACE_VARIABLE = "SECTORSMITH_CACHE"  # names another folder, to be used in its place
MOST_STORES = 8
UNUSED_DAYS = 30

_STORE_NAME = re.compile(r"(referee|player)-[0-9a-f]{32}")
_MARKS = {
    ".gitignore": "*\n",
    "CACHEDIR.TAG": "Signature: 8a477f597d28d172789f06886806bc55\n# Sectorsmith's cache.\n",
}


def open_store(campaign_file: Path | None, out: Path, options: Options, emptied: bool) -> Store | None:
    """Return the store for a build into `out`, and delete those that have gone unused.

    Returns None if it cannot be written, or if it would lie in this or any other output folder, and so be
    handed out with it.
    """
    beside = campaign_file.parent if campaign_file else Path()
    try:
        home = Path(os.environ.get(PLACE_VARIABLE) or beside / CACHE_FOLDER).resolve()
        if home.is_relative_to(out.resolve()) or any(map(read_manifests, home.parents)):
            return None
        # Relative where it can be, so that a campaign's folder can be moved with its cache.
        where = os.path.relpath(out.resolve(), home) if out.resolve().drive == home.drive else out.resolve()
        folder = home / f"{options.edition}-{digest_of(os.fsencode(where), options.formats)}"
        _make_home(home)
        if emptied and folder.exists():
            shutil.rmtree(folder)
        folder.mkdir(exist_ok=True)
        TemporaryFile(dir=folder).close()  # fails if the folder cannot be written
        os.utime(folder)
    except (OSError, InputError):
        return None
    with suppress(OSError):
        _delete_unused(home)
    return Store(folder)


def _make_home(home: Path) -> None:
    """Make the folder, with the files that keep it out of git and out of backups."""
    home.mkdir(parents=True, exist_ok=True)
    if home.name == CACHE_FOLDER or not any(home.iterdir()):  # any other folder may hold the user's files
        for name, text in _MARKS.items():
            if not ((home / name).exists() and (home / name).stat().st_size):
                (home / name).write_text(text, encoding="utf-8")


def _delete_unused(home: Path) -> None:
    last_used = {each: each.stat().st_mtime for each in home.iterdir() if _STORE_NAME.fullmatch(each.name)}
    too_old = time.time() - UNUSED_DAYS * 24 * 3600
    for rank, folder in enumerate(sorted(last_used, key=last_used.__getitem__, reverse=True)):
        if rank >= MOST_STORES or last_used[folder] < too_old:
            shutil.rmtree(folder, ignore_errors=True)
