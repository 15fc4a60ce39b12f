"""Writing one file safely, such as a map that the user named outside any output folder."""

from collections.abc import Callable, Collection, Iterable
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from exporters.raster.chunks import chunk
from pipeline.errors import InputError

# Such a file has no manifest, so it holds the hash of the rest of itself. For each kind: how the hash is
# written, and how many bytes follow it.
_SEALS: dict[str, tuple[Callable[[bytes], bytes], int]] = {
    ".svg": (lambda digest: b"<!-- Sectorsmith %b -->\n" % digest, 0),
    ".pdf": (lambda digest: b"\n%%Sectorsmith %b\n" % digest, 0),
    ".png": (lambda digest: chunk(b"tEXt", b"Sectorsmith\0" + digest), len(chunk(b"IEND", b""))),
    ".json": (lambda digest: b',"seal":"%b"' % digest, len(b"}}}\n")),  # among a scene's own flags
}


def write_sealed(path: Path, data: bytes, force: bool, inputs: Collection[Path]) -> None:
    """Write an SVG, a PDF, a PNG or a scene, with its hash in it. Raises as `refuse_to_replace` does."""
    refuse_to_replace(path, force, inputs)
    write_whole(path, _sealed(data, path))


def refuse_to_replace(path: Path, force: bool, inputs: Collection[Path]) -> None:
    """Raise InputError if `path` is one of `inputs` or, without `force`, is not as we wrote it."""
    refuse_inputs([path], inputs)
    if path.is_dir():
        raise InputError(f"{path}: is a folder. Give the name of a file.")
    if path.exists() and not force:
        found = path.read_bytes()
        end = len(found) - _SEALS[path.suffix.lower()][1]
        if found != _sealed(found[: end - len(_sealed(b"", path))] + found[end:], path):
            raise InputError(f"{path}: is not as Sectorsmith wrote it. Choose another name, or add --force.")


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
    seal, after = _SEALS[path.suffix.lower()]
    end = len(data) - after
    return data[:end] + seal(sha256(data).hexdigest().encode()) + data[end:]
