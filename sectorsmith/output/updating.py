"""Bringing one folder up to date: first the plan, which touches nothing, then the moves."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from sectorsmith.output.manifest import (
    MANIFEST,
    PENDING,
    Built,
    Fingerprint,
    Manifest,
    encoded,
    read_manifests,
    sha256_of,
)


class Update(Struct):
    """The changes that bring one folder up to date. Paths are relative to the folder."""

    folder: Path
    history: list[Manifest]  # the folder's manifest, then those of unfinished runs
    manifest: Manifest  # as it will be afterwards
    created: list[str] = []
    replaced: list[str] = []
    deleted: list[str] = []
    in_the_way: list[str] = []  # not ours, and to be replaced only by force
    abandoned: list[str] = []  # once ours, since changed by someone, and so not deleted
    outdated: list[str] = []  # formats that are left as an earlier run built them
    is_leftover: bool = False  # of a sector that is no longer built here

    @property
    def other_edition(self) -> str | None:
        """The edition of the files that the folder holds now, if it is not the one being written."""
        return next((each.edition for each in self.history if each.edition != self.manifest.edition), None)

    @property
    def changes_manifest(self) -> bool:
        return self.history != [self.manifest] or (self.folder / PENDING).exists()


def plan_update(
    folder: Path,
    wanted: Manifest,
    fingerprint: Fingerprint,
    rebuilt: Collection[str] | None,
    force: bool,
    kept: Collection[str] = (),
) -> Update:
    """Return the update that makes `folder` hold the files of `wanted`.

    Our files of formats that are not in `rebuilt` stay, unless it is None or they are of the other edition.
    They are out of date if what they were built from does not match `fingerprint`. The files of the
    formats in `kept` have just been found in place, and are not read again.
    """
    history = read_manifests(folder)
    update = Update(folder, history, wanted)
    ours: dict[str, set[str | None]] = defaultdict(set)
    for manifest in history:
        for path, digest in manifest.files.items():
            ours[path].add(digest)
    if (folder / MANIFEST).exists() and not read_manifests(folder, pending=False):
        update.in_the_way.append(MANIFEST)
    in_place = {path for name, built in wanted.formats.items() if name in kept for path in built.files}
    for path, digest in wanted.files.items():
        if (found := digest if path in in_place else sha256_of(folder / path)) is None:
            update.created.append(path)
        elif found != digest:
            update.replaced.append(path)
            if found not in ours[path]:
                update.in_the_way.append(path)

    files, formats = dict(wanted.files), dict(wanted.formats)
    for name, built in _formats_in(history).items():
        others = [path for path in built.files if path not in wanted.files]
        if rebuilt is None or name in rebuilt or update.other_edition:
            for path in others:
                if found := sha256_of(folder / path):
                    (update.deleted if force or found in ours[path] else update.abandoned).append(path)
            continue
        formats[name] = built
        files |= {path: _last_digest(folder, path, history) for path in others}
        if not built.chart or any(
            fingerprint.get(part, digest) != digest for part, digest in built.chart.items()
        ):
            update.outdated.append(name)
    update.manifest = replace(
        wanted, files=dict(sorted(files.items())), formats=dict(sorted(formats.items()))
    )
    return update


def apply_update(update: Update, built_in: Path) -> None:
    """Move the new files in. Stopped at any point, it leaves each file whole and known to be ours."""
    folder = update.folder
    if not (update.created or update.replaced or update.deleted or update.changes_manifest):
        return
    built_in.mkdir(parents=True, exist_ok=True)
    (built_in / PENDING).write_bytes(encoded([*update.history, update.manifest]))
    (built_in / MANIFEST).write_bytes(encoded(update.manifest))
    _move(built_in, folder, PENDING)
    # Deleting comes first: on some disks, a new name that differs only in case is the same file.
    for path in update.deleted:
        (folder / path).unlink(missing_ok=True)
    for path in (*update.created, *update.replaced, MANIFEST):
        _move(built_in, folder, path)
    (folder / PENDING).unlink()
    emptied = {parent for path in update.deleted for parent in Path(path).parents[:-1]}
    if update.is_leftover and not update.manifest.files:
        (folder / MANIFEST).unlink()
        emptied.add(Path())
    for parent in sorted(emptied, reverse=True):
        with suppress(OSError):  # it holds something else
            (folder / parent).rmdir()


def _move(built_in: Path, folder: Path, path: str) -> None:
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    (built_in / path).replace(folder / path)


def _formats_in(history: list[Manifest]) -> dict[str, Built]:
    """Return the formats that the manifests list.

    One that an unfinished run was changing has no fingerprint, since it is partly old and partly new.
    """
    formats: dict[str, Built] = {}
    for manifest in history:
        for name, built in manifest.formats.items():
            earlier = formats.get(name, built if manifest is history[0] else Built({}, ()))
            formats[name] = (
                built if earlier == built else Built({}, tuple(sorted({*earlier.files, *built.files})))
            )
    return formats


def _last_digest(folder: Path, path: str, history: list[Manifest]) -> str:
    """Return the hash to record for a file that stays: if the manifests differ, the one that it has now."""
    digests = [manifest.files[path] for manifest in history if path in manifest.files] or [""]
    found = sha256_of(folder / path) if len(digests) > 1 else None
    return found if found and found in digests else digests[0]
