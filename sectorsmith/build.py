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
from sectorsmith.output.publishing import ROOT, Staged
from sectorsmith.output.staging import combined, fingerprint_of, sketch_of, stage_files
from sectorsmith.workers import in_processes, sweep

Advance = Callable[[], None]
Part = tuple[SectorAt, str]  # a sector and the letters to chart


class Tally(NamedTuple):
    """All that is kept of a sector once its files are staged."""

    at: SectorAt
    name: str
    systems: int
    polities: frozenset[tuple[str, str]]
    staged: Staged


class Bench(NamedTuple):
    """Where a run builds, and how."""

    folder: Path
    options: Options
    spools: bool = False  # whether each finished chart is kept on disk, for the region's files

    @property
    def staging(self) -> Path:
        return self.folder / "files"

    def spool(self, at: SectorAt) -> Path:
        return self.folder / f"{at[0]}_{at[1]}.chart"


def bench_in(folder: Path, options: Options, is_whole: bool = True) -> Bench:
    return Bench(folder, options, is_whole and any(map(has_region_files, options.formats)))


def build_sectors(
    campaign: Campaign, parts: Sequence[Part], bench: Bench, jobs: int, advance: Advance
) -> list[Tally]:
    """In reading order. `advance` is called once for each format of each sector."""
    # Four sectors in a square share most of their margins, and still take little memory.
    squares = [list(group) for _, group in groupby(sorted(parts, key=_square), key=_square)]
    if jobs == 1 or len(parts) == 1:
        tallies = [tally for square in squares for tally in _build_batch(campaign, bench, square, advance)]
    else:
        tallies = []
        batches = squares if len(squares) >= 2 * jobs else [[part] for part in parts]
        for finished in in_processes(partial(_build_batch, campaign, bench), batches, jobs):
            tallies += finished
            for _ in range(len(finished) * len(bench.options.formats)):
                advance()
    return sorted(tallies, key=lambda tally: tally.at[::-1])


def stage_sector(sector: Sector, bench: Bench, is_charted: bool, advance: Advance = lambda: None) -> Tally:
    """`is_charted` is whether a campaign put it there, and so may later take it away."""
    options = bench.options
    fingerprint = fingerprint_of(sector, needs_of(options.formats), options)
    blank = new_manifest(options.edition, at=sector.at if is_charted else None)
    manifest = stage_files(sector, options, fingerprint, blank, bench.staging / sector.slug, advance)
    if bench.spools:
        in_full = any(has_region_files(name) and not FORMATS[name].sketchy_root for name in options.formats)
        bench.spool(sector.at).write_bytes(msgspec.msgpack.encode(sector if in_full else sketch_of(sector)))
    polities = frozenset((polity.code, polity.name) for polity in sector.polities)
    return Tally(
        sector.at, sector.name, len(sector.systems), polities, Staged(sector.slug, manifest, fingerprint)
    )


def stage_root(
    name: str | None,
    tallies: Sequence[Tally],
    settings: dict[str, Any],
    bench: Bench,
    advance: Advance = lambda: None,
) -> Staged:
    name = name or tallies[0].name
    manifest = new_manifest(bench.options.edition, settings)
    fingerprint = combined([tally.staged.fingerprint for tally in tallies], name)
    if bench.spools:
        slugs = {tally.at: tally.staged.slug for tally in tallies}

        @lru_cache(maxsize=1)
        def load(at: SectorAt) -> Sector:
            if len(slugs) > 1:
                sweep()
            return msgspec.msgpack.decode(bench.spool(at).read_bytes(), type=Sector)

        region = Region(name, slugs, load)
        manifest = stage_files(region, bench.options, fingerprint, manifest, bench.staging, advance)
    return Staged(ROOT, manifest, fingerprint)


def _build_batch(
    campaign: Campaign, bench: Bench, parts: Iterable[Part], advance: Advance = lambda: None
) -> list[Tally]:
    sweep()
    cartographer = Cartographer(campaign)
    needs = needs_of(bench.options.formats)
    return [
        stage_sector(cartographer.sector(at, letters, needs), bench, True, advance) for at, letters in parts
    ]


def _square(part: Part) -> tuple[int, int]:
    (x, y), _ = part
    return y // 2, x // 2
