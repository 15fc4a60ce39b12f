"""Bringing the whole output folder up to date. All of it is planned and checked before anything moves."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from pipeline.errors import InputError
from pipeline.hexes import SectorAt
from sectorsmith.output.manifest import MANIFEST, Fingerprint, Manifest, read_manifests
from sectorsmith.output.single import refuse_inputs
from sectorsmith.output.updating import Update, apply_update, plan_update

ROOT = ""
_LISTED = 5


class NewFiles(NamedTuple):
    """The files that a run has built for one sector's folder, or for the root."""

    slug: str  # ROOT for the root
    manifest: Manifest
    fingerprint: Fingerprint  # empty for the root of a shard, where nothing is built
    kept: frozenset[str] = frozenset()  # the formats whose files were found in place, and not made again


class WritePolicy(NamedTuple):
    """What a run may replace or delete."""

    formats: tuple[str, ...]
    prune: bool = False
    force: bool = False
    # Where the campaign puts each sector, built now or not. Without one, other sectors are left alone.
    slugs: dict[SectorAt, str] | None = None
    inputs: Collection[Path] = ()  # the files that the run read, which not even `force` may change


def plan(out: Path, built: list[NewFiles], policy: WritePolicy) -> list[Update]:
    """Return an update for each folder that was built, and for each that no longer belongs in `out`."""
    updates = [
        plan_update(
            out / slug,
            manifest,
            fingerprint,
            None if policy.prune else policy.formats if fingerprint else (),
            policy.force,
            kept,
        )
        for slug, manifest, fingerprint, kept in built
    ]
    return [*updates, *_leftovers(out, built, policy)]


def publish(out: Path, updates: list[Update], built_in: Path, policy: WritePolicy) -> None:
    """Carry out the updates, moving files in from `built_in`.

    Raises InputError, with nothing changed, if that would cost the user a file or mix two editions.
    """
    mixed = [update for update in updates if update.other_edition]
    if mixed and not policy.force:
        first = min(mixed, key=lambda update: update.folder)
        raise InputError(
            f"{first.folder}: holds the {first.other_edition}'s edition. "
            "Choose another --out, or add --force."
        )
    refuse_inputs(
        (
            update.folder / path
            for update in updates
            for path in (*update.replaced, *update.deleted, MANIFEST)
        ),
        policy.inputs,
    )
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
        apply_update(update, built_in / update.folder.relative_to(out))


def notices(updates: list[Update]) -> Iterator[str]:
    """Yield a warning for each file, folder or format that the updates leave out of date."""
    for update in updates:
        for path in update.abandoned:
            yield f"{update.folder / path} no longer belongs here, but has been changed, so it was left."
        if update.is_leftover and update.outdated:
            yield f"{update.folder} is out of date: the campaign has no such folder. --prune deletes it."
    if outdated := sorted({name for update in updates if not update.is_leftover for name in update.outdated}):
        names = ",".join(outdated)
        # The atlas links only to the formats of its own run, so it is rebuilt with all that are here.
        present = {name for update in updates if not update.is_leftover for name in update.manifest.formats}
        wanted = ",".join(sorted(present)) if "html" in outdated else names
        yield f"the {names} files are out of date. --format {wanted} rebuilds them; --prune deletes them."


def _leftovers(out: Path, built: list[NewFiles], policy: WritePolicy) -> Iterator[Update]:
    """Yield an update for each folder of the other edition, or of a sector that was dropped or renamed."""
    edition = built[0].manifest.edition
    built_slugs, built_sectors = {each.slug for each in built}, {each.manifest.at for each in built}
    for folder, history in _sector_folders(out):
        manifest = history[-1]
        is_dropped = policy.slugs and manifest.at is not None and folder.name not in policy.slugs.values()
        if folder.name in built_slugs or not (is_dropped or any(each.edition != edition for each in history)):
            continue
        # A renamed sector is one of those being built, so its old files no longer belong.
        rebuilt = None if policy.prune else policy.formats if manifest.at in built_sectors else ()
        update = plan_update(
            folder, replace(manifest, edition=edition, files={}, formats={}), {}, rebuilt, policy.force
        )
        update.is_leftover, update.outdated = True, list(update.manifest.formats)
        yield update


def _sector_folders(out: Path) -> Iterator[tuple[Path, list[Manifest]]]:
    """Yield each sector's folder, charted or converted, with its manifests. Another run's root is not one."""
    for folder in sorted(out.iterdir()) if out.is_dir() else ():
        if folder.is_dir() and (history := read_manifests(folder)) and history[-1].settings is None:
            yield folder, history


def _refuse_wrong_kinds(update: Update) -> None:
    """Raise InputError rather than replace a folder with a file, or a file with a folder, even by force."""
    for path in update.in_the_way:
        if (update.folder / path).is_dir():
            raise InputError(f"{update.folder / path}: is a folder, where a file must go. Move it away.")
    for parent in sorted({parent for path in update.created for parent in Path(path).parents}):
        if (update.folder / parent).is_file():
            raise InputError(f"{update.folder / parent}: is a file, where a folder must go. Move it away.")
