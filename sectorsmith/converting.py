"""Writing out sectors that are already charted: those read from files, and those that a script holds."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from exporters.formats import needs_of
from exporters.options import Options
from pipeline.model.chart import Sector
from pipeline.visits.market import with_standard_markets
from sectorsmith.cache.store import digest_of
from sectorsmith.exporting import (
    Build,
    BuiltSector,
    built_sector,
    export_root,
    export_sector,
    scratch_store,
    summary_of,
)
from sectorsmith.opening import output_settings
from sectorsmith.output.lock import locked_scratch_folder
from sectorsmith.output.manifest import new_manifest, read_manifests, sha256_of
from sectorsmith.output.publishing import ROOT, NewFiles, WritePolicy, notices, plan, publish
from sectorsmith.output.staging import combined


class Written(NamedTuple):
    """The files that were written, and warnings about those that were left."""

    paths: list[Path]
    notices: list[str]


def with_recorded_edition(sector: Sector, file: Path) -> Sector:
    """Return the sector as the player's if the manifest beside its file lists that very file as theirs.

    Only our JSON can say so itself, and the first release's does not.
    """
    for manifest in read_manifests(file.parent, pending=False):
        if manifest.edition == "player" and manifest.files.get(file.name) == sha256_of(file):
            return replace(sector, edition="player")
    return sector


def write_sectors(
    sectors: Sequence[Sector], out: Path, options: Options, force: bool, inputs: Collection[Path] = ()
) -> Written:
    """Write the sectors into `out`, as the player's edition only if all of them are. Raises InputError.

    Sectors with the same coordinates cannot form a region, so they get no files at the root. `inputs` are
    files that must not be changed.
    """
    edition = "player" if all(sector.edition == "player" for sector in sectors) else "referee"
    options = replace(options, edition=edition)
    sectors = [replace(sector, edition=edition) for sector in sectors]
    if "markets" in needs_of(options.formats):
        sectors = list(map(with_standard_markets, sectors))
    policy = WritePolicy(options.formats, force=force, inputs=inputs)
    with locked_scratch_folder(out) as folder:
        build = Build(folder, out, options, scratch_store(folder))
        built = sorted(
            (_exported(sector, build) for sector in sectors), key=lambda each: each.summary.at[::-1]
        )
        by_coordinates = {sector.at: sector for sector in sectors}
        settings = {"output": output_settings(options)}
        summaries = [each.summary for each in built]
        if len(by_coordinates) == len(sectors):
            root = export_root(None, summaries, by_coordinates.__getitem__, settings, build)
        else:
            fingerprint = combined([each.fingerprint for each in summaries], summaries[0].name)
            root = NewFiles(ROOT, new_manifest(edition, settings), fingerprint)
        new_files = [*(each.files for each in built), root]
        updates = plan(out, new_files, policy)
        publish(out, updates, build.files, policy)
    paths = [out / each.slug / path for each in new_files for path in sorted(each.manifest.files)]
    return Written(paths, list(notices(updates)))


def _exported(sector: Sector, build: Build) -> BuiltSector:
    summary = summary_of(sector, digest_of(sector), build)
    return built_sector(
        summary, export_sector(sector, summary, {}, build), {}, build.options, is_charted=False
    )
