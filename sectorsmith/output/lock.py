"""The locked scratch folder inside the output folder, where a run builds before it moves anything."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from pipeline.errors import InputError

SCRATCH_FOLDER = ".sectorsmith-building"


@contextmanager
def locked_scratch_folder(out: Path) -> Iterator[Path]:
    """Yield an empty folder inside `out`, which is removed afterwards. So is a new `out` left empty.

    Raises InputError if another run is building there.
    """
    new_folders = [folder for folder in (out, *out.parents) if not folder.exists()]
    if blocker := next((each for each in (out, *out.parents) if each.is_file()), None):
        raise InputError(f"{blocker}: is a file, so the output folder cannot be made there.")
    home = out / SCRATCH_FOLDER
    home.mkdir(parents=True, exist_ok=True)
    with (home / "lock").open("a") as lock:
        # A run that was just finishing may have deleted the file that we locked.
        if not (_try_to_lock(lock) and (home / "lock").exists()):
            raise InputError(f"{out}: another build is writing here. Wait for it, or choose another --out.")
        try:
            shutil.rmtree(home / "work", ignore_errors=True)  # what a killed run left
            (home / "work").mkdir()
            yield home / "work"
        except OSError as error:
            if error.errno and not error.filename:
                error.filename = out  # a full disk is found out while writing, by a call that names no file
            raise
        finally:
            shutil.rmtree(home / "work", ignore_errors=True)
            if sys.platform == "win32":
                lock.close()  # an open file cannot be deleted there
            with suppress(OSError):
                (home / "lock").unlink()
                for folder in (home, *new_folders):
                    folder.rmdir()


def _try_to_lock(file: IO[str]) -> bool:
    """Return whether the lock was taken. The system releases it when this process ends, however it ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
