"""The build: each sector is charted and exported as a job of its own, and then the region's files are."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, groupby
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from exporters.formats import FORMATS, has_region_files, needs_of
from exporters.options import Options
from pipeline.campaign.campaign import Campaign
from pipeline.charting import Cartographer
from pipeline.facts.needs import without_details
from pipeline.hexes import Position, SectorAt
from pipeline.model.chart import Need, Region, Sector
from pipeline.model.system import System
from sectorsmith.output.manifest import new_manifest
from sectorsmith.output.publishing import ROOT, NewFiles
from sectorsmith.output.staging import Exported, combined, export_format, fingerprint_of, with_files
from sectorsmith.workers import in_processes

FILES = "files"  # the part of a build folder that is laid out as the output folder is

Advance = Callable[[], None]
SectorArea = tuple[SectorAt, str]  # a sector and the letters to chart


class BuiltSector(NamedTuple):
    """All that is kept of a sector once its files are in the build folder."""

    at: SectorAt
    name: str
    systems: int
    polities: frozenset[tuple[str, str]]
    files: NewFiles


class BuildFolder(NamedTuple):
    """The scratch folder that a run writes into, and the options that it writes with."""

    folder: Path
    options: Options
    saves_charts: bool = False  # whether each finished chart is kept on disk, for the region's files

    @property
    def needs(self) -> frozenset[Need]:
        return needs_of(self.options.formats, self.options.view)

    @property
    def files(self) -> Path:
        """The folder that the exporters write to."""
        return self.folder / FILES

    def saved_chart(self, at: SectorAt) -> Path:
        """Return the path at which a sector's chart is kept for the region's files."""
        return self.folder / f"{at[0]}_{at[1]}.chart"


def build_folder_in(folder: Path, options: Options, is_whole: bool = True) -> BuildFolder:
    """Return a run's build folder. Unless it builds the whole region, it makes no files at the root."""
    return BuildFolder(folder, options, is_whole and any(map(has_region_files, options.formats)))


def build_sectors(
    campaign: Campaign, areas: Sequence[SectorArea], build: BuildFolder, processes: int, advance: Advance
) -> list[BuiltSector]:
    """Chart and export each area, and return the sectors in reading order.

    `advance` is called once for each format of each sector.
    """
    # Four sectors in a square share most of their margins, and still take little memory.
    squares = [list(group) for _, group in groupby(sorted(areas, key=_square), key=_square)]
    if processes > 1 and len(areas) == 1 and "surfaces" in build.needs:
        with _collector_paused():
            sector = _charted_in_processes(campaign, areas[0], build.needs, processes)
            sectors = [export_sector(sector, build, True, advance, processes)]
    elif processes == 1 or len(areas) == 1:
        sectors = [built for square in squares for built in _build_batch(campaign, build, square, advance)]
    else:
        sectors = []
        batches = squares if len(squares) >= 2 * processes else [[area] for area in areas]
        for finished in in_processes(partial(_build_batch, campaign, build), batches, processes):
            sectors += finished
            for _ in range(len(finished) * len(build.options.formats)):
                advance()
    return sorted(sectors, key=lambda built: built.at[::-1])


def export_sector(
    sector: Sector, build: BuildFolder, is_charted: bool, advance: Advance = lambda: None, processes: int = 1
) -> BuiltSector:
    """Write a sector's files into the build folder.

    `is_charted` says that a campaign charts the sector, so that its folder may go when the campaign drops it.
    """
    options = build.options
    fingerprint = fingerprint_of(sector, build.needs, options)
    blank = new_manifest(options.edition, at=sector.at if is_charted else None)
    folder = build.files / sector.slug
    if _shares_formats(build, processes):
        (whole := build.folder / "whole.chart").write_bytes(msgspec.msgpack.encode(sector))
        exports = _exported_in_processes(partial(_load, whole), options, folder, processes)
    else:
        exports = map(partial(export_format, sector, options, folder), options.formats)
    manifest = with_files(blank, exports, options, fingerprint, advance)
    if build.saves_charts:
        in_full = any(
            has_region_files(name) and not FORMATS[name].region_skips_details for name in options.formats
        )
        build.saved_chart(sector.at).write_bytes(
            msgspec.msgpack.encode(sector if in_full else without_details(sector))
        )
    polities = frozenset((polity.code, polity.name) for polity in sector.polities)
    return BuiltSector(
        sector.at, sector.name, len(sector.systems), polities, NewFiles(sector.slug, manifest, fingerprint)
    )


def export_root(
    name: str | None,
    sectors: Sequence[BuiltSector],
    settings: dict[str, Any],
    build: BuildFolder,
    advance: Advance = lambda: None,
    processes: int = 1,
) -> NewFiles:
    """Write the region's files into the build folder. Without a `name`, it takes the first sector's."""
    name = name or sectors[0].name
    manifest = new_manifest(build.options.edition, settings)
    fingerprint = combined([built.files.fingerprint for built in sectors], name)
    if build.saves_charts:
        region = partial(_region, name, {built.at: built.files.slug for built in sectors}, build)
        if _shares_formats(build, processes):
            exports = _exported_in_processes(region, build.options, build.files, processes)
        else:
            exports = map(partial(export_format, region(), build.options, build.files), build.options.formats)
        manifest = with_files(manifest, exports, build.options, fingerprint, advance)
    return NewFiles(ROOT, manifest, fingerprint)


def _region(name: str, slugs: dict[SectorAt, str], build: BuildFolder) -> Region:
    def built_file(at: SectorAt, path: str) -> bytes | None:
        file = build.files / slugs[at] / path
        return file.read_bytes() if file.exists() else None

    return Region(name, slugs, lru_cache(maxsize=1)(lambda at: _load(build.saved_chart(at))), built_file)


def _load(saved: Path) -> Sector:
    return msgspec.msgpack.decode(saved.read_bytes(), type=Sector)


def _shares_formats(build: BuildFolder, processes: int) -> bool:
    """Whether to share a folder's formats among processes. Only with surfaces are they slow enough."""
    return processes > 1 and len(build.options.formats) > 1 and "surfaces" in build.needs


def _exported_in_processes(
    open_chart: Callable[[], Sector | Region], options: Options, folder: Path, processes: int
) -> Iterator[Exported]:
    """Write each format as a job of its own. Those that draw take longest, and so start first."""
    names = sorted(options.formats, key=lambda name: not FORMATS[name].drawn)
    return in_processes(_FormatJob(open_chart, options, folder), names, processes)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Pause Python's garbage collector, which frees all that the block left as soon as it resumes.

    A batch makes millions of objects that live until it ends, so searching them meanwhile only costs time.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@dataclass
class _FormatJob:
    """Writes any one format. A worker opens the chart once, for all the formats that it is given."""

    open_chart: Callable[[], Sector | Region]
    options: Options
    folder: Path
    chart: Sector | Region | None = None

    @_collector_paused()
    def __call__(self, name: str) -> Exported:
        if self.chart is None:
            self.chart = self.open_chart()
        return export_format(self.chart, self.options, self.folder, name)


@_collector_paused()
def _build_batch(
    campaign: Campaign, build: BuildFolder, areas: Iterable[SectorArea], advance: Advance = lambda: None
) -> list[BuiltSector]:
    cartographer = Cartographer(campaign)
    return [
        export_sector(cartographer.sector(at, letters, build.needs), build, True, advance)
        for at, letters in areas
    ]


def _charted_in_processes(campaign: Campaign, area: SectorArea, needs: Set[Need], processes: int) -> Sector:
    """Return one sector, with its surfaces shared out among processes, since they are most of its cost."""
    sector = Cartographer(campaign).sector(*area, needs - {"places", "surfaces"})
    positions = list(sector.by_place)
    if not (shares := [positions[first::processes] for first in range(min(processes, len(positions)))]):
        return sector
    whole = in_processes(partial(_systems_at, campaign, needs - {"routes", "far-names"}), shares, processes)
    return replace(sector, systems=tuple(sorted(chain.from_iterable(whole), key=lambda system: system.place)))


@_collector_paused()
def _systems_at(campaign: Campaign, needs: Set[Need], positions: Sequence[Position]) -> tuple[System, ...]:
    return Cartographer(campaign).chart(positions, needs).systems


def _square(area: SectorArea) -> tuple[int, int]:
    """Return the square of four sectors that the area is in, as a key that sorts in reading order."""
    (x, y), _ = area
    return y // 2, x // 2
