"""Writing one file safely, such as a map that the user named outside any output folder."""

from collections.abc import Collection, Iterable
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.errors import InputError

# Such a file has no manifest, so its last line is a comment with the hash of the rest.
_SEALS = {".svg": b"<!-- Sectorsmith %b -->\n", ".pdf": b"\n%%Sectorsmith %b\n"}


def write_sealed(path: Path, data: bytes, force: bool, inputs: Collection[Path]) -> None:
    """Write an SVG or a PDF, ending in a comment that holds its hash.

    Raises InputError rather than replace one of `inputs` or, without `force`, a file that is not as we wrote
    it.
    """
    refuse_inputs([path], inputs)
    if path.is_dir():
        raise InputError(f"{path}: is a folder. Give the name of a file.")
    if path.exists() and not force:
        found = path.read_bytes()
        if found != _sealed(found[: -len(_sealed(b"", path))], path):
            raise InputError(f"{path}: is not as Sectorsmith wrote it. Choose another name, or add --force.")
    write_whole(path, _sealed(data, path))


def write_whole(path: Path, data: bytes) -> None:
    """Write a file in one step, so that a failure leaves no part of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with TemporaryDirectory(dir=path.parent, prefix=".sectorsmith-") as folder:
            draft = Path(folder, path.name)
            draft.write_bytes(data)
            draft.replace(path)
    except OSError as error:
        error.filename = path  # the user knows nothing of the scratch folder
        raise


def refuse_inputs(changed: Iterable[Path], inputs: Collection[Path]) -> None:
    """Raise InputError if a file that is about to be changed is one that the run read."""
    # Some disks take names that differ only in case for the same file.
    read = {str(path.resolve()).casefold() for path in inputs}
    for path in changed if read else ():
        if str(path.resolve()).casefold() in read:
            raise InputError(f"{path}: this build reads it, and would change it. Copy it elsewhere first.")


def _sealed(data: bytes, path: Path) -> bytes:
    return data + _SEALS[path.suffix.lower()] % sha256(data).hexdigest().encode()
