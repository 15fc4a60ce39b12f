"""Users' text: reading it from their files, and making it fit for a path."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from pipeline import limits
from pipeline.errors import InputError

# What XML cannot hold or a terminal would obey. Tabs and line feeds are left to the caller.
CONTROL_CHARACTER = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
# Windows's devices, and what our own files and folders are called.
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)\d|manifest|findings|vault")
_SLUG_BYTES = 60
_files_read: ContextVar[list[Path]] = ContextVar("files_read")
_drafts: ContextVar[Mapping[Path, bytes]] = ContextVar("drafts")


@contextmanager
def recording_reads() -> Iterator[list[Path]]:
    """Yield a list that gains the path of each user's file that is read inside the block.

    Every such file goes through `read_bytes`, so a new kind of input is listed without further work.
    """
    paths: list[Path] = []
    token = _files_read.set(paths)
    try:
        yield paths
    finally:
        _files_read.reset(token)


@contextmanager
def reading_drafts(drafts: Mapping[Path, bytes]) -> Iterator[None]:
    """Inside the block, read these contents in place of the files', to check a change before it is saved."""
    token = _drafts.set(drafts)
    try:
        yield
    finally:
        _drafts.reset(token)


def read_bytes(path: Path) -> bytes:
    """Return the contents of a user's file. Raises InputError if it cannot be read or is too large."""
    try:
        if (data := _drafts.get({}).get(path)) is None:
            with path.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}.") from error
    _files_read.get([]).append(path)
    if len(data) > limits.FILE_BYTES:
        raise InputError(f"{path}: is larger than the limit of {limits.FILE_BYTES // 2**20} MB.")
    return data


def read_text(path: Path) -> str:
    """Return the text of a user's file, in whatever encoding it was saved, with line feeds for line ends."""
    return decoded(read_bytes(path))


def decoded(data: bytes) -> str:
    """Return the text of a file's bytes, as `read_text` does."""
    from bs4.dammit import UnicodeDammit

    if not data:
        return ""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    return re.sub("\r\n?", "\n", text or "")


def beside(file: Path, relative: str) -> Path:
    """Return a path that `file` names, counted from its folder. It may have been typed on Windows."""
    return file.parent / relative.replace("\\", "/")


def slug(text: str, fallback: str = "unnamed") -> str:
    """Return `text` as one lower-case path component that is safe on every system."""
    folded = unicodedata.normalize("NFKC", text).lower().replace("'", "").replace("’", "")
    words = "-".join(re.findall(r"\w+", folded)).encode()[:_SLUG_BYTES].decode(errors="ignore").strip("-")
    return f"{words}_" if _RESERVED.fullmatch(words) else words or fallback
