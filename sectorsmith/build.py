"""The build: each sector is charted and exported as a job of its own, and then the region's files are."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from exporters.formats import FORMATS, has_region_files, needs_of
from exporters.options import Options
from pipeline.campaign.campaign import Campaign
from pipeline.charting import Cartographer
from pipeline.hexes import SectorAt
from pipeline.model.chart import Region, Sector
from sectorsmith.output.manifest import new_manifest
from sectorsmith.output.publishing import ROOT, NewFiles
from sectorsmith.output.staging import combined, export_files, fingerprint_of, sketch_of
from sectorsmith.workers import in_processes, sweep

Advance = Callable[[], None]
SectorJob = tuple[SectorAt, str]  # a sector and the letters to chart


class BuiltSector(NamedTuple):
    """All that is kept of a sector once its files are staged."""

    at: SectorAt
    name: str
    systems: int
    polities: frozenset[tuple[str, str]]
    files: NewFiles


class BuildFolder(NamedTuple):
    """Where a run builds, and how."""

    folder: Path
    options: Options
    saves_charts: bool = False  # whether each finished chart is kept on disk, for the region's files

    @property
    def files(self) -> Path:
        return self.folder / "files"

    def saved_chart(self, at: SectorAt) -> Path:
        return self.folder / f"{at[0]}_{at[1]}.chart"


def build_folder_in(folder: Path, options: Options, is_whole: bool = True) -> BuildFolder:
    return BuildFolder(folder, options, is_whole and any(map(has_region_files, options.formats)))


def build_sectors(
    campaign: Campaign, parts: Sequence[SectorJob], build: BuildFolder, jobs: int, advance: Advance
) -> list[BuiltSector]:
    """In reading order. `advance` is called once for each format of each sector."""
    # Four sectors in a square share most of their margins, and still take little memory.
    squares = [list(group) for _, group in groupby(sorted(parts, key=_square), key=_square)]
    if jobs == 1 or len(parts) == 1:
        built_sectors = [
            built for square in squares for built in _build_batch(campaign, build, square, advance)
        ]
    else:
        built_sectors = []
        batches = squares if len(squares) >= 2 * jobs else [[part] for part in parts]
        for finished in in_processes(partial(_build_batch, campaign, build), batches, jobs):
            built_sectors += finished
            for _ in range(len(finished) * len(build.options.formats)):
                advance()
    return sorted(built_sectors, key=lambda built: built.at[::-1])


def export_sector(
    sector: Sector, build: BuildFolder, is_charted: bool, advance: Advance = lambda: None
) -> BuiltSector:
    """`is_charted` is whether a campaign put it there, and so may later take it away."""
    options = build.options
    fingerprint = fingerprint_of(sector, needs_of(options.formats), options)
    blank = new_manifest(options.edition, at=sector.at if is_charted else None)
    manifest = export_files(sector, options, fingerprint, blank, build.files / sector.slug, advance)
    if build.saves_charts:
        in_full = any(
            has_region_files(name) and not FORMATS[name].region_skips_details for name in options.formats
        )
        build.saved_chart(sector.at).write_bytes(
            msgspec.msgpack.encode(sector if in_full else sketch_of(sector))
        )
    polities = frozenset((polity.code, polity.name) for polity in sector.polities)
    return BuiltSector(
        sector.at, sector.name, len(sector.systems), polities, NewFiles(sector.slug, manifest, fingerprint)
    )


def export_root(
    name: str | None,
    built_sectors: Sequence[BuiltSector],
    settings: dict[str, Any],
    build: BuildFolder,
    advance: Advance = lambda: None,
) -> NewFiles:
    name = name or built_sectors[0].name
    manifest = new_manifest(build.options.edition, settings)
    fingerprint = combined([built.files.fingerprint for built in built_sectors], name)
    if build.saves_charts:
        slugs = {built.at: built.files.slug for built in built_sectors}

        @lru_cache(maxsize=1)
        def load(at: SectorAt) -> Sector:
            if len(slugs) > 1:
                sweep()
            return msgspec.msgpack.decode(build.saved_chart(at).read_bytes(), type=Sector)

        region = Region(name, slugs, load)
        manifest = export_files(region, build.options, fingerprint, manifest, build.files, advance)
    return NewFiles(ROOT, manifest, fingerprint)


def _build_batch(
    campaign: Campaign, build: BuildFolder, parts: Iterable[SectorJob], advance: Advance = lambda: None
) -> list[BuiltSector]:
    sweep()
    cartographer = Cartographer(campaign)
    needs = needs_of(build.options.formats)
    return [
        export_sector(cartographer.sector(at, letters, needs), build, True, advance) for at, letters in parts
    ]


def _square(part: SectorJob) -> tuple[int, int]:
    (x, y), _ = part
    return y // 2, x // 2
