"""`generate --check`: how the output folder differs from what the campaign gives."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec.structs import replace

from exporters.formats import FORMATS, choose_formats
from pipeline.errors import InputError
from pipeline.settings import Settings
from sectorsmith.changes import changes
from sectorsmith.commands.diff import file_lines, print_changes, sector_in
from sectorsmith.exporting import FILES
from sectorsmith.output.manifest import MANIFEST, Manifest
from sectorsmith.output.publishing import NewFiles, WritePolicy, plan
from sectorsmith.output.updating import Update

# Writes the campaign in these formats into a scratch folder.
ScratchBuild = Callable[[tuple[str, ...], Path], list[NewFiles]]


def check(out: Path, build: ScratchBuild, policy: WritePolicy) -> int:
    """Print how `out` differs from a fresh build. Return 1 if it does, and 0 if not."""
    with TemporaryDirectory() as folder:
        updates = plan(out, build(policy.formats, Path(folder)), policy)
        _confirm_outdated(out, updates, build)
        found = {
            update.folder.as_posix(): lines
            for update in updates
            if (lines := list(_differences(update, Path(folder, FILES, update.folder.relative_to(out)))))
        }
    if not found:
        print(f"{out} is up to date.")
        return 0
    print_changes(found)
    return 1


def _confirm_outdated(out: Path, updates: list[Update], build: ScratchBuild) -> None:
    """Build the formats that look out of date, and clear from the updates those whose files are the same.

    A fingerprint that differs proves nothing, since another version may have worked it out in another way.
    """
    suspects = {update.folder: update for update in updates if update.outdated and not update.is_leftover}
    if not suspects:
        return
    # All of the folder's formats, since the atlas links to the files of the others.
    held = {name for update in updates for name in update.manifest.formats if name in FORMATS}
    try:
        formats = choose_formats(held)
    except InputError:
        return  # one needs the `print` extra, so only the fingerprints can tell
    with TemporaryDirectory() as folder:
        for slug, fresh, *_ in build(formats, Path(folder)):
            if update := suspects.get(out / slug):
                update.outdated = [
                    name for name in update.outdated if _hashes(update.manifest, name) != _hashes(fresh, name)
                ]


def _hashes(manifest: Manifest, format_name: str) -> dict[str, str]:
    built = manifest.formats.get(format_name)
    return {path: manifest.files[path] for path in built.files} if built else {}


def _differences(update: Update, built_in: Path) -> Iterator[str]:
    if update.other_edition:
        yield f"it holds the {update.other_edition}'s edition"
        return
    if update.is_leftover:
        yield "the campaign no longer has this folder"
        return
    if update.replaced:
        try:
            old, new = sector_in(update.folder, update.replaced), sector_in(built_in, update.replaced)
        except InputError:
            old = new = None  # a damaged file is reported below, like any other that differs
        yield from changes(old, new) if old and new else ()
    lines = list(
        file_lines({"missing": update.created, "different": update.replaced, "left over": update.deleted})
    )
    yield from lines
    if update.outdated:
        yield f"out of date: format {', '.join(update.outdated)}"
    if not lines and list(map(_comparable, update.history)) != [_comparable(update.manifest)]:
        yield f"different: {MANIFEST}"


def _comparable(manifest: Manifest) -> tuple[object, ...]:
    """Return what a manifest says of its folder, leaving out what depends on the run that wrote it.

    That is the fingerprints, the list of formats asked for, and whether a default setting is spelt out.
    """
    try:
        settings = msgspec.convert(manifest.settings or {}, Settings)
    except msgspec.ValidationError:
        return (manifest,)  # it was edited by hand, and matches no other
    without_formats = replace(settings, output=replace(settings.output, formats=None))
    return manifest.edition, manifest.at, manifest.files, without_formats
