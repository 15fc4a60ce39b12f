"""Exporting a sector or a region: each format whose files in the output folder no longer hold is run again.

A format is given only the facts that its row asks for, and its files hold while those and the options do.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from exporters.formats import FORMATS, has_region_files, has_sector_files, needs_of
from exporters.options import Options
from pipeline.facts.needs import without_details, without_system_details
from pipeline.hexes import SectorAt
from pipeline.model.chart import Need, Region, Sector
from pipeline.model.system import System
from sectorsmith.cache.store import Digest, Store, digest_of
from sectorsmith.output.manifest import Fingerprint, new_manifest
from sectorsmith.output.publishing import ROOT, NewFiles
from sectorsmith.output.staging import (
    Exported,
    combined,
    draw_systems,
    export_format,
    fingerprint_of,
    with_files,
)
from sectorsmith.workers import in_processes

FILES = "files"  # the part of a build folder that is laid out as the output folder is
ROOT_RECORD = "root"

_SYSTEMS_WORTH_A_PROCESS = 100

Advance = Callable[[], None]
Exports = dict[str, Exported]  # by format


class Build(NamedTuple):
    """Where a run writes, and the options that it writes with."""

    scratch: Path
    out: Path
    options: Options
    store: Store
    processes: int = 1
    has_root: bool = True  # a shard makes no files there

    @property
    def needs(self) -> frozenset[Need]:
        return needs_of(self.options.formats, self.options.view)

    @property
    def files(self) -> Path:
        """The folder that the exporters write to."""
        return self.scratch / FILES


def scratch_store(scratch: Path) -> Store:
    """Return an empty store that lasts for one run, for a build that has no cache."""
    (folder := scratch / "store").mkdir()
    return Store(folder)


class SectorSummary(Struct, frozen=True):
    """All that a build needs of a sector whose files are not to be made again."""

    at: SectorAt
    name: str
    slug: str
    systems: int
    polities: list[tuple[str, str]]
    fingerprint: Fingerprint
    whole: Digest  # like the next, it leaves out the voyage and the visits
    plain: Digest  # of the sector without its systems' details
    present: dict[Need, Digest]  # of as much of the voyage and of the visits as the sector's folder shows
    outline: Digest  # names in the store the sector `without_details`, which most of the root is made from


class BuiltSector(NamedTuple):
    """All that is kept of a sector once its files are made."""

    summary: SectorSummary
    files: NewFiles


def summary_of(sector: Sector, whole: Digest, build: Build) -> SectorSummary:
    plain, shown = without_system_details(sector), sector.with_voyage_in(sector.charted)
    return SectorSummary(
        sector.at,
        sector.name,
        sector.slug,
        len(sector.systems),
        [(polity.code, polity.name) for polity in sector.polities],
        fingerprint_of(sector, build.needs, build.options),
        whole,
        digest_of(replace(plain, voyage=None, visits=())),
        {"voyage": digest_of(shown.voyage), "visits": digest_of(shown.visits)},
        build.store.add(without_details(plain)),
    )


def kept_exports(summary: SectorSummary, earlier: Exports, build: Build) -> Exports:
    """Return those of an earlier run's exports of a sector that still hold."""
    return _kept(_sector_digests(summary, build.options), earlier, build.out / summary.slug)


def export_sector(
    sector: Sector, summary: SectorSummary, kept: Exports, build: Build, advance: Advance = lambda: None
) -> Exports:
    """Write into the build folder the sector's formats that are not in `kept`, and return them all."""
    if build.processes > 1 and not kept and summary.systems >= _SYSTEMS_WORTH_A_PROCESS:
        _draw_in_processes(sector.systems, build)
    shown = sector.with_voyage_in(sector.charted)
    job = _FormatJob(
        partial(_sector_for, shown, without_system_details(shown), build.options),
        _sector_digests(summary, build.options),
        build.files / sector.slug,
        build,
    )
    return _run(job, kept, _heavy_formats([summary], has_sector_files, build), advance)


def built_sector(
    summary: SectorSummary, exports: Exports, kept: Exports, options: Options, is_charted: bool
) -> BuiltSector:
    """`is_charted` says that a campaign charts the sector, so that its folder may go when that drops it."""
    blank = new_manifest(options.edition, at=summary.at if is_charted else None)
    manifest = with_files(blank, exports, options, summary.fingerprint)
    return BuiltSector(summary, NewFiles(summary.slug, manifest, summary.fingerprint, frozenset(kept)))


def export_root(
    name: str | None,
    sectors: Sequence[SectorSummary],
    load: Callable[[SectorAt], Sector],
    settings: dict[str, Any],
    build: Build,
    advance: Advance = lambda: None,
) -> NewFiles:
    """Write the region's files into the build folder. Without a `name`, it takes the first sector's.

    `load` returns a whole sector. It is called only for a format that has to be made again.
    """
    name, options = name or sectors[0].name, build.options
    outlines, wholes = [each.outline for each in sectors], [each.whole for each in sectors]
    digests = {
        each: digest_of(name, options, outlines, None if FORMATS[each].region_skips_details else wholes)
        for each in options.formats
    }
    kept = _kept(digests, build.store.read(ROOT_RECORD, Exports) or {}, build.out)
    region_for = _Regions(name, {each.at: each for each in sectors}, load, build.store)
    job = _FormatJob(region_for, digests, build.files, build)
    exports = _run(job, kept, _heavy_formats(sectors, has_region_files, build), advance)
    build.store.write(ROOT_RECORD, exports)
    fingerprint = combined([each.fingerprint for each in sectors], name)
    manifest = with_files(new_manifest(options.edition, settings), exports, options, fingerprint)
    return NewFiles(ROOT, manifest, fingerprint, frozenset(kept))


def _reads_details(format_name: str, options: Options) -> bool:
    return "details" in needs_of([format_name], options.view)


def _sector_digests(summary: SectorSummary, options: Options) -> dict[str, Digest]:
    return {
        name: digest_of(
            options,
            summary.whole if _reads_details(name, options) else summary.plain,
            [digest for need, digest in summary.present.items() if need in FORMATS[name].needs],
        )
        for name in options.formats
    }


def _sector_for(whole: Sector, plain: Sector, options: Options, format_name: str) -> Sector:
    sector, needs = whole if _reads_details(format_name, options) else plain, FORMATS[format_name].needs
    if sector.voyage and "voyage" not in needs:
        sector = replace(sector, voyage=None)
    return replace(sector, visits=()) if sector.visits and "visits" not in needs else sector


@dataclass
class _Regions:
    """Gives each format its region. The latest sector is kept, so that a lone one is loaded only once."""

    name: str
    sectors: Mapping[SectorAt, SectorSummary]
    load: Callable[[SectorAt], Sector]
    store: Store
    latest: Sector | None = None
    latest_outline: Sector | None = None

    def __call__(self, format_name: str) -> Region:
        load = self._outline if FORMATS[format_name].region_skips_details else self._whole
        return Region(self.name, {at: each.slug for at, each in self.sectors.items()}, load)

    def _whole(self, at: SectorAt) -> Sector:
        if not self.latest or self.latest.at != at:
            self.latest = self.load(at)
        return self.latest

    def _outline(self, at: SectorAt) -> Sector:
        if not self.latest_outline or self.latest_outline.at != at:
            stored = self.store.read(self.sectors[at].outline, Sector)
            self.latest_outline = stored or without_details(self._whole(at))
        return self.latest_outline


def _kept(digests: Mapping[str, Digest], earlier: Exports, folder: Path) -> Exports:
    """Return the exports that were made from the same values, and whose files are all still in `folder`."""
    return {
        name: each
        for name, each in earlier.items()
        if each.made_from == digests.get(name) and each.is_intact_in(folder)
    }


@dataclass
class _FormatJob:
    """Writes any one format into one folder."""

    chart_for: Callable[[str], Sector | Region]
    digests: Mapping[str, Digest]
    folder: Path
    build: Build

    def __call__(self, name: str) -> tuple[str, Exported]:
        options, store = self.build.options, self.build.store
        return name, export_format(
            name, self.chart_for(name), self.digests[name], options, self.folder, store
        )


def _run(job: _FormatJob, kept: Exports, is_heavy: Callable[[str], bool], advance: Advance) -> Exports:
    """Make each format that is not kept, and return them all. `advance` is called once for each."""
    names, build = [name for name in job.digests if name not in kept], job.build
    # If any pictures are kept, the edit was small and most pieces are in the store. Workers would cost more.
    is_small_edit = any(FORMATS[name].drawn and each.hashes for name, each in kept.items())
    heavy = list(filter(is_heavy, names)) if build.processes > 1 and not is_small_edit else []
    made: Iterator[tuple[str, Exported]] = map(job, names)
    if len(heavy) > 1:
        made = in_processes(job, [*heavy, *(name for name in names if name not in heavy)], build.processes)
    exports = dict(kept)
    for _ in kept:
        advance()
    for name, exported in made:
        exports[name] = exported
        advance()
    return exports


def _draw_in_processes(systems: Sequence[System], build: Build) -> None:
    """Share out the drawing of each system's own pictures, which the formats then find in the store."""
    names = [name for name in build.options.formats if _draws_much(name, build.options)]
    if names := [name for name in names if build.has_root or has_sector_files(name)]:
        shares = [systems[first :: build.processes] for first in range(build.processes)]
        list(in_processes(partial(draw_systems, names, build.options, build.store), shares, build.processes))


def _draws_much(format_name: str, options: Options) -> bool:
    row = FORMATS[format_name]
    return row.typeset or (row.drawn and _reads_details(format_name, options))


def _heavy_formats(
    sectors: Sequence[SectorSummary], has_files: Callable[[str], bool], build: Build
) -> Callable[[str], bool]:
    """Return a test of whether a format takes long enough in this folder to be worth a process of its own."""
    is_large = sum(each.systems for each in sectors) >= _SYSTEMS_WORTH_A_PROCESS
    return lambda name: is_large and _draws_much(name, build.options) and has_files(name)
