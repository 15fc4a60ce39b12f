"""The build: each sector is charted and exported as a job of its own, and then the region's files are.

The store has a record of each sector. Where that and the sector's files still hold, nothing is done.
"""

import gc
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct

from pipeline.campaign.campaign import Campaign
from pipeline.charting import Cartographer
from pipeline.hexes import SectorAt
from pipeline.model.chart import Sector
from sectorsmith.cache.charts import ChartInputs, Charts, SavedChart, SectorArea
from sectorsmith.cache.store import Digest, Store, digest_of
from sectorsmith.collector import collector_paused
from sectorsmith.exporting import (
    ROOT_RECORD,
    Advance,
    Build,
    BuiltSector,
    Exports,
    SectorSummary,
    built_sector,
    export_root,
    export_sector,
    kept_exports,
    summary_of,
)
from sectorsmith.output.publishing import NewFiles
from sectorsmith.workers import in_processes

# Neighbours share their margins. A batch of sectors shares all that it works out, which takes about 10 MB a
# sector. A block shares only the unedited sky and its polities, which take less.
_BATCH, _BLOCK = (2, 2), (4, 2)


class _Record(Struct, frozen=True):
    """What the last run made of a sector."""

    chart: SavedChart
    options: Digest
    summary: SectorSummary
    exports: Exports


class CampaignBuild(NamedTuple):
    """A build of some of a campaign's sectors."""

    campaign: Campaign
    areas: dict[SectorAt, str]  # the letters to chart in each
    build: Build
    inputs: ChartInputs

    @classmethod
    def of(cls, campaign: Campaign, areas: Iterable[SectorArea], build: Build) -> "CampaignBuild":
        return cls(campaign, dict(areas), build, ChartInputs.of(campaign, build.needs))

    def sectors(self, advance: Advance) -> list[BuiltSector]:
        """Write the sectors' files that have changed, and return all the sectors in reading order.

        `advance` is called once for each format of each sector.
        """
        unchanged = {area: built for area in self.areas.items() if (built := self._unchanged(area))}
        sectors = list(unchanged.values())
        self._advance_past(sectors, advance)
        stale = [area for area in self.areas.items() if area not in unchanged]
        processes = self.build.processes
        if processes == 1 or len(stale) <= 1:
            sectors += [built for block in _grouped(stale, _BLOCK) for built in self._block(block, advance)]
        else:
            # The largest jobs that still keep every process busy.
            sizes = (_grouped(stale, shape) for shape in (_BLOCK, _BATCH))
            jobs = next((each for each in sizes if len(each) >= 2 * processes), _grouped(stale, (1, 1)))
            in_worker = self._replace(build=self.build._replace(processes=1))
            for finished in in_processes(in_worker._block, jobs, processes):
                sectors += finished
                self._advance_past(finished, advance)
        return sorted(sectors, key=lambda built: built.summary.at[::-1])

    def root(self, sectors: Sequence[BuiltSector], settings: dict[str, Any], advance: Advance) -> NewFiles:
        """Write the root's files that have changed. `advance` is called once for each format."""
        summaries = [built.summary for built in sectors]
        in_any_process = self._replace(build=self.build._replace(processes=1))
        name = self.campaign.settings.name
        return export_root(name, summaries, in_any_process._whole_sector, settings, self.build, advance)

    def prune_store(self) -> None:
        """Delete from the store all that no record of the campaign's sectors or of the root names."""
        store = self.build.store
        store.keep_only(set(_names_in_use(store, {*self.campaign.charted, *self.areas})))

    def _unchanged(self, area: SectorArea) -> BuiltSector | None:
        """Return the sector as the last run left it, unless its chart or any of its files must be made."""
        record, options = _record_of(area[0], self.build.store), self.build.options
        if not (
            record and record.options == digest_of(options) and self.inputs.still_hold(area, record.chart)
        ):
            return None
        kept = kept_exports(record.summary, record.exports, self.build)
        return built_sector(record.summary, kept, kept, options, True) if kept == record.exports else None

    def _block(self, areas: Iterable[SectorArea], advance: Advance = lambda: None) -> list[BuiltSector]:
        new_cartographer = partial(Cartographer, self.campaign, Cartographer(self.campaign).space.sky)
        gc.collect()  # the last block's sky has lived so long that only a full collection would free it
        batches = _grouped(areas, _BATCH)
        return [built for batch in batches for built in self._batch(batch, new_cartographer, advance)]

    @collector_paused()
    def _batch(
        self, areas: Iterable[SectorArea], new_cartographer: Callable[[], Cartographer], advance: Advance
    ) -> list[BuiltSector]:
        return list(map(partial(self._built, self._charts(new_cartographer()), advance), areas))

    def _built(self, charts: Charts, advance: Advance, area: SectorArea) -> BuiltSector:
        build, record = self.build, _record_of(area[0], self.build.store)
        sector, saved = charts.sector(area, record.chart if record else None)
        summary = summary_of(sector, saved.digest, build)
        kept = kept_exports(summary, record.exports, build) if record else {}
        exports = export_sector(sector, summary, kept, build, advance)
        build.store.write(_record_name(area[0]), _Record(saved, digest_of(build.options), summary, exports))
        return built_sector(summary, exports, kept, build.options, is_charted=True)

    @collector_paused()
    def _whole_sector(self, at: SectorAt) -> Sector:
        record = _record_of(at, self.build.store)
        charts = self._charts(Cartographer(self.campaign))
        return charts.sector((at, self.areas[at]), record.chart if record else None)[0]

    def _charts(self, cartographer: Cartographer) -> Charts:
        build = self.build
        return Charts(cartographer, self.inputs, build.needs, build.store, build.processes)

    def _advance_past(self, sectors: Sequence[BuiltSector], advance: Advance) -> None:
        for _ in range(len(sectors) * len(self.build.options.formats)):
            advance()


def _record_name(at: SectorAt) -> str:
    return f"sector_{at[0]}_{at[1]}"


def _record_of(at: SectorAt, store: Store) -> _Record | None:
    record: _Record | None = store.read(_record_name(at), _Record)
    return record


def _names_in_use(store: Store, sectors: Iterable[SectorAt]) -> Iterator[str]:
    yield ROOT_RECORD
    for exported in (store.read(ROOT_RECORD, Exports) or {}).values():
        yield from exported.pieces
    for at in sectors:
        if record := _record_of(at, store):
            yield from (_record_name(at), record.chart.shallow, record.summary.outline, *record.chart.deep)
            if record.chart.sources.visits:
                yield record.chart.sources.visits
            for exported in record.exports.values():
                yield from exported.pieces


def _grouped(areas: Iterable[SectorArea], shape: tuple[int, int]) -> list[list[SectorArea]]:
    """Return the areas in rectangles of so many sectors across and down, in reading order."""
    groups = defaultdict(list)
    for (x, y), letters in areas:
        groups[y // shape[1], x // shape[0]].append(((x, y), letters))
    return [groups[key] for key in sorted(groups)]
