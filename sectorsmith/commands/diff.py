"""`diff`: what changed between two output folders or two sector files."""

from collections.abc import Collection, Iterator
from pathlib import Path

from msgspec.structs import replace

from exporters.data.json_files import FINDINGS_FILE
from exporters.dossier.figures import counted
from pipeline.errors import InputError, first_few
from pipeline.model.chart import Sector
from pipeline.readers.history_file import read_history
from pipeline.readers.places_file import with_places
from pipeline.readers.sector_file import read_sector
from sectorsmith.changes import as_markdown, changes
from sectorsmith.history_changes import history_changes
from sectorsmith.output.manifest import read_manifests, sha256_of
from sectorsmith.terminal import warn

# The suffix of each format that holds a sector's worlds, the most detailed first.
_SECTOR_FORMATS = {"json": ".json", "tab": ".tab", "column": ".txt", "sec": ".sec"}
_LISTED = 6


def run(old: Path, new: Path, markdown: bool) -> int:
    """Print the differences. Return 1 if there are any, and 0 if not."""
    for path in (old, new):
        if not path.exists():
            raise InputError(f"{path}: there is no such file or folder.")
    if old.is_dir() and new.is_dir():
        found = _compare_folders(old, new)
    else:
        before, after = _one_sector(old), _one_sector(new)
        if not (before.subsectors and after.subsectors) and before.slug != after.slug:
            before = replace(before, name=after.name)  # a bare file is named only by its stem
        found = {after.name: changes(before, after)}
    found = {title: lines for title, lines in found.items() if lines}
    if markdown:
        print(as_markdown(found).rstrip("\n"))
    elif found:
        print_changes(found)
    else:
        print("No differences.")
    return 1 if found else 0


def print_changes(found: dict[str, list[str]]) -> None:
    for title, lines in found.items():
        print(f"{title}:", *lines, sep="\n  ")


def file_lines(paths_by_fault: dict[str, list[str]]) -> Iterator[str]:
    """Yield a line such as `missing: a.tab, a.sec` for each fault that has any paths."""
    for fault, paths in paths_by_fault.items():
        if paths:
            yield f"{fault}: {first_few(sorted(paths), _LISTED)}"


def sector_in(folder: Path, among: Collection[str] | None = None) -> Sector | None:
    """Return the sector of the folder's most detailed sector file, or of those named in `among`."""
    files = [path for path in _sector_files(folder).values() if among is None or path.name in among]
    return read_sector(files[0]).sector if files else None


def _sector_files(folder: Path) -> dict[str, Path]:
    """Return a sector folder's sector files by suffix, the most detailed first."""
    if not (listed := [path for name in _SECTOR_FORMATS for path in _files_of_format(folder, name)]):
        # A check's fresh build has no manifest yet.
        listed = [folder / f"{folder.name}{suffix}" for suffix in _SECTOR_FORMATS.values()]
    return {path.suffix: path for path in listed if path.is_file() and path.name != FINDINGS_FILE}


def _files_of_format(folder: Path, format_name: str) -> list[Path]:
    """Return the files that the folder's manifests list for one format."""
    built = (manifest.formats.get(format_name) for manifest in read_manifests(folder))
    return [folder / path for each in built if each for path in each.files]


def _one_sector(path: Path) -> Sector:
    if path.is_dir():
        folders = [folder for folder in _folders(path).values() if _sector_files(folder)]
        if len(folders) != 1:
            raise InputError(
                f"{path}: holds {counted(len(folders), 'sector')}. Compare a file with just one."
            )
        path = next(iter(_sector_files(folders[0]).values()))
    reading = read_sector(path)
    warn(reading.warnings)
    return reading.sector


def _folders(out: Path) -> dict[object, Path]:
    """Return the root, under None, and each sector's folder.

    A charted sector's key is its coordinates, so that it is still matched after it has been renamed.
    """
    manifests = read_manifests(out)
    if not manifests:
        raise InputError(f"{out}: is not an output folder, since it has no manifest.json of ours.")
    folders: dict[object, Path] = {None: out}
    for folder in sorted(out.iterdir()) if manifests[-1].settings is not None else ():
        if folder.is_dir() and (own := read_manifests(folder)):
            at = own[-1].at
            folders[folder.name if at is None or at in folders else at] = folder
    return folders


def _compare_folders(old: Path, new: Path) -> dict[str, list[str]]:
    before, after = _folders(old), _folders(new)
    lone_old, lone_new = before.keys() - after.keys(), after.keys() - before.keys()
    if len(lone_old) == len(lone_new) == 1 and any(isinstance(key, str) for key in lone_old | lone_new):
        before[lone_new.pop()] = before.pop(lone_old.pop())  # a converted sector has no coordinates to go by
    found: dict[str, list[str]] = {}
    for key in sorted(after | before, key=lambda key: key is None):
        folder = after.get(key) or before[key]
        if key in before and key in after:
            title, lines = _compare_sectors(before[key], after[key])
        else:
            sector = sector_in(folder)
            size = f", with {counted(len(sector.systems), 'system')}" if sector else ""
            title, lines = (
                sector.name if sector else folder.name,
                [f"sector {'added' if key in after else 'removed'}{size}"],
            )
        if key is None and not _sector_files(folder):
            # The region's files follow from its sectors, so they are listed only if no sector changed.
            title, lines = "The region", [] if any(found.values()) else lines
        found[f"{title} ({folder.name})" if title in found else title] = lines
    return found


def _compare_sectors(old: Path, new: Path) -> tuple[str, list[str]]:
    """Return a title, and the changed facts or, if no fact changed, the changed files."""
    before, after = _digests(old), _digests(new)
    if before == after:
        return new.name, []
    old_files, new_files = _sector_files(old), _sector_files(new)
    title, lines = new.name, []
    if old_files and new_files:
        shared = [suffix for suffix in old_files if suffix in new_files]
        one, other = (
            read_sector(files[(shared or list(files))[0]]).sector for files in (old_files, new_files)
        )
        title, lines = other.name, changes(with_places(one, old), with_places(other, new))
    for file in _files_of_format(new, "history")[:1]:
        if file.name in after and _differs(file.name, before, after):
            lines += history_changes(read_history(old / file.name), read_history(file))
    maps = [
        Path(path).stem for path in after if path.startswith("surfaces/") and _differs(path, before, after)
    ]
    lines += file_lines({"World maps changed": maps})
    faults = {
        "files added": [path for path in after if path not in before],
        "files removed": [path for path in before if path not in after],
        "files changed": [path for path in after if _differs(path, before, after)],
    }
    return title, lines or list(file_lines(faults))


def _differs(path: str, before: dict[str, str], after: dict[str, str]) -> bool:
    return before.get(path, after[path]) != after[path]


def _digests(folder: Path) -> dict[str, str]:
    """Return the hashes of our files as they are now, which may not be as the manifest has them."""
    listed = {
        path
        for manifest in read_manifests(folder)
        for built in manifest.formats.values()
        for path in built.files
    }
    return {path: digest for path in sorted(listed) if (digest := sha256_of(folder / path))}
