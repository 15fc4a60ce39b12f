"""`generate --check`: how the output folder differs from what the campaign gives."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from pipeline.errors import InputError
from sectorsmith.changes import changes
from sectorsmith.commands.diff import file_lines, print_changes, sector_in
from sectorsmith.output.manifest import MANIFEST, Manifest
from sectorsmith.output.updating import Update


def report(out: Path, updates: list[Update], staging: Path) -> int:
    found = {
        update.folder.as_posix(): lines
        for update in updates
        if (lines := list(_differences(update, staging / update.folder.relative_to(out))))
    }
    if not found:
        print(f"{out} is up to date.")
        return 0
    print_changes(found)
    return 1


def _differences(update: Update, staged: Path) -> Iterator[str]:
    if update.is_leftover:
        yield "the campaign no longer has this folder"
        return
    if update.replaced:
        try:
            old, new = sector_in(update.folder, update.replaced), sector_in(staged, update.replaced)
        except InputError:
            old = new = None  # a damaged file is told below, like any other that differs
        yield from changes(old, new) if old and new else ()
    lines = list(
        file_lines({"missing": update.created, "different": update.replaced, "left over": update.deleted})
    )
    yield from lines
    if update.outdated:
        yield f"out of date: format {', '.join(update.outdated)}"
    if not lines and _facts_differ(update):
        yield f"different: {MANIFEST}"


def _facts_differ(update: Update) -> bool:
    """A folder that an earlier run filled with more formats than this one builds is still up to date."""

    return list(map(_without_formats, update.history)) != [_without_formats(update.manifest)]


def _without_formats(manifest: Manifest) -> Manifest:
    settings = dict(manifest.settings or {})
    output = settings.pop("output", None)
    return replace(
        manifest, settings=settings | (output | {"formats": None} if isinstance(output, dict) else {})
    )
