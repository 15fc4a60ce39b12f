"""Writing out sectors that are already charted: those read from files, and those that a script holds."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from exporters.options import Options
from pipeline.model.chart import Sector
from sectorsmith.build import build_folder_in, export_root, export_sector
from sectorsmith.opening import output_settings
from sectorsmith.output.lock import locked_scratch_folder
from sectorsmith.output.publishing import WritePolicy, notices, plan, publish


class Written(NamedTuple):
    paths: list[Path]
    notices: list[str]


def write_sectors(
    sectors: Sequence[Sector], out: Path, options: Options, force: bool, sources: Collection[Path] = ()
) -> Written:
    """Sectors that claim one position cannot form a region, so they get no files at the root."""
    is_region = len({sector.at for sector in sectors}) == len(sectors)
    policy = WritePolicy(options.formats, force=force, sources=sources)
    with locked_scratch_folder(out) as folder:
        build = build_folder_in(folder, options, is_region)
        built_sectors = [export_sector(sector, build, is_charted=False) for sector in sectors]
        built_sectors.sort(key=lambda built: built.at[::-1])
        staged = [built.files for built in built_sectors]
        staged.append(export_root(None, built_sectors, {"output": output_settings(options)}, build))
        updates = plan(out, staged, policy)
        publish(out, updates, build.files, policy)
    paths = [out / each.slug / path for each in staged for path in sorted(each.manifest.files)]
    return Written(paths, list(notices(updates)))
