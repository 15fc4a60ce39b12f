"""Bringing the whole output folder up to date. All of it is planned and checked before anything moves."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from pipeline.errors import InputError
from pipeline.hexes import SectorAt
from sectorsmith.output.manifest import Fingerprint, Manifest, read_manifests
from sectorsmith.output.updating import Update, apply_update, plan_update

ROOT = ""
_LISTED = 5


class NewFiles(NamedTuple):
    slug: str  # ROOT for the root
    manifest: Manifest
    fingerprint: Fingerprint  # empty for the root of a shard, where nothing is built


class WritePolicy(NamedTuple):
    formats: tuple[str, ...]
    prune: bool = False
    force: bool = False
    # Where the campaign puts each sector, built now or not. Without one, other folders are left alone.
    slugs: dict[SectorAt, str] | None = None
    sources: Collection[Path] = ()


def plan(out: Path, staged: list[NewFiles], policy: WritePolicy) -> list[Update]:
    """An update for each staged folder, and for each that an earlier run left behind."""
    edition = staged[0].manifest.edition
    if is_switching := _other_edition(out, edition):
        policy = policy._replace(prune=True)  # nothing of the referee's may stay among the players' files
    rebuilt = None if policy.prune else policy.formats
    updates = [
        plan_update(
            out / slug, manifest, fingerprint, rebuilt if fingerprint or is_switching else (), policy.force
        )
        for slug, manifest, fingerprint in staged
    ]
    built = {each.manifest.at for each in staged}
    for folder, manifest in _sector_folders(out) if policy.slugs else ():
        is_charted = folder.name in (policy.slugs or {}).values() and manifest.edition == edition
        if is_charted or any(each.slug == folder.name for each in staged):
            continue
        emptied = replace(manifest, files={}, formats={})
        # A renamed sector is one of those being built, so its old files no longer belong.
        update = plan_update(
            folder, emptied, {}, rebuilt if policy.prune or manifest.at in built else (), policy.force
        )
        update.is_leftover, update.outdated = True, list(update.manifest.formats)
        updates.append(update)
    return updates


def publish(out: Path, updates: list[Update], staging: Path, policy: WritePolicy) -> None:
    """Raises InputError, with nothing changed, if that would cost the user a file."""
    if not policy.force and (other := _other_edition(out, updates[0].manifest.edition)):
        raise InputError(f"{out}: holds the {other}'s edition. Choose another --out, or add --force.")
    doomed = (update.folder / path for update in updates for path in (*update.replaced, *update.deleted))
    sources = {source.resolve() for source in policy.sources}
    if source := next((path for path in doomed if sources and path.resolve() in sources), None):
        raise InputError(f"{source}: this build reads it, and would change it. Copy it elsewhere first.")
    blocked = [update.folder / path for update in updates for path in update.in_the_way]
    if blocked and not policy.force:
        more = [f"and {len(blocked) - _LISTED} more"] if len(blocked) > _LISTED else []
        raise InputError(
            f"{', '.join([*map(str, blocked[:_LISTED]), *more])}: not as Sectorsmith wrote it, so nothing "
            "was written. Move it away, or overwrite it with --force."
        )
    for update in updates:
        _refuse_wrong_kinds(update)
    # The root goes last, so that its pages never link to a sector that is not there yet.
    for update in sorted(updates, key=lambda update: update.folder == out):
        apply_update(update, staging / update.folder.relative_to(out))


def notices(updates: list[Update]) -> Iterator[str]:
    for update in updates:
        for path in update.abandoned:
            yield f"{update.folder / path} no longer belongs here, but has been changed, so it was left."
        if update.is_leftover and update.outdated:
            yield f"{update.folder} is out of date: the campaign has no such folder. --prune deletes it."
    if outdated := sorted({name for update in updates if not update.is_leftover for name in update.outdated}):
        names = ",".join(outdated)
        yield f"the {names} files are out of date. --format {names} rebuilds them; --prune deletes them."


def _other_edition(out: Path, edition: str) -> str | None:
    return next((each.edition for each in read_manifests(out) if each.edition != edition), None)


def _sector_folders(out: Path) -> Iterator[tuple[Path, Manifest]]:
    for folder in sorted(out.iterdir()) if out.is_dir() else ():
        if folder.is_dir() and (history := read_manifests(folder)) and history[-1].at is not None:
            yield folder, history[-1]


def _refuse_wrong_kinds(update: Update) -> None:
    """Not even force replaces a folder with a file, or a file with a folder."""
    for path in update.in_the_way:
        if (update.folder / path).is_dir():
            raise InputError(f"{update.folder / path}: is a folder, where a file must go. Move it away.")
    for parent in sorted({parent for path in update.created for parent in Path(path).parents}):
        if (update.folder / parent).is_file():
            raise InputError(f"{update.folder / parent}: is a file, where a folder must go. Move it away.")
