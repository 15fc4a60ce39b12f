"""A campaign's TOML files: reading them together, drafting a change, and saving it without loss."""

import os
import shutil
import tomllib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.campaign.loading import included_files
from pipeline.errors import InputError
from pipeline.text import decoded, read_bytes
from sectorsmith.editor.toml_file import TomlEntry, TomlFile, Values

Contents = dict[Path, bytes]  # the main file first, then the included ones in their order


class FieldError(InputError):
    """A bad value. `path` leads to its field: a key, and then any indexes and keys inside that."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = list(path)


class Conflict(FieldError):
    """The file's value is no longer the one that the form showed."""


def read_contents(main: Path) -> Contents:
    """Return the bytes of the main file and, if it can be understood, of those that it includes.

    Raises InputError if one cannot be read.
    """
    contents = {main: read_bytes(main)}
    try:
        patterns = tomllib.loads(decoded(contents[main])).get("include", [])
        included = included_files(main, tuple(map(str, patterns)), [])
    except (ValueError, TypeError, RecursionError):
        return contents  # loading the campaign says what is wrong
    return contents | {path: read_bytes(path) for path in included}


class CampaignDraft:
    """The files as they would be after a change. Nothing here touches the disk."""

    def __init__(self, contents: Contents) -> None:
        self._files = {path: TomlFile(data) for path, data in contents.items()}
        self.main = next(iter(self._files.values()))

    def entries(self, table: str, test: Callable[[Values], object] = lambda _: True) -> list[TomlEntry]:
        """Return the table's entries that pass the test, in the order that the campaign applies them."""
        every = (entry for file in self._files.values() for entry in file.entries(table))
        return [entry for entry in every if test(entry.values)]

    def add(self, table: str, values: Values, after: Iterable[TomlEntry] = ()) -> TomlEntry:
        """Add an entry to the main file or, so that it wins over those of `after`, to the last one's."""
        return [self.main, *(entry.file for entry in after)][-1].add(table, values)

    def changes(self) -> Contents:
        return {path: file.encoded() for path, file in self._files.items() if file.is_changed}


def read_only_reason(path: Path) -> str | None:
    """Return the start of a sentence that says why the file cannot be replaced, if it cannot."""
    if not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        return f"{path.name} is read-only"
    return None if os.access(path.resolve().parent, os.W_OK) else f"The folder of {path.name} is read-only"


def save(changes: Contents, expected: Mapping[Path, bytes]) -> None:
    """Replace each file in one step, keeping its permissions and any link to it.

    Raises InputError, with nothing written, if one is read-only or no longer holds what was `expected`.
    """
    for path in changes:
        if reason := read_only_reason(path):
            raise InputError(f"{reason}, so nothing was changed. Allow writing to it, and try again.")
    saved: Contents = {}
    try:
        for path, data in changes.items():
            _replace(path, data, expected[path])
            saved[path] = data
    except InputError:
        for path, data in saved.items():
            _replace(path, expected[path], data)
        raise


def _replace(path: Path, data: bytes, expected: bytes) -> None:
    target = path.resolve()
    try:
        with TemporaryDirectory(dir=target.parent, prefix=".sectorsmith-") as folder:
            with (new := Path(folder, "draft")).open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            shutil.copymode(target, new)
            if target.read_bytes() != expected:
                raise InputError(f"{path.name} has just been changed elsewhere. Try again.")
            new.replace(target)
    except OSError as error:
        raise InputError(f"{path.name} cannot be saved: {error.strerror}. Nothing was changed.") from None
