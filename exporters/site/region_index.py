"""A first pass over the region, which keeps only a little of each sector and each polity."""

from typing import NamedTuple

from exporters.maps import contested, secrets
from exporters.maps.colours import star_class
from exporters.maps.frame import dated
from exporters.options import Options
from exporters.past.powers import PowerIndex
from exporters.polities import PolityIndex
from exporters.site.downloads import Downloads, downloads
from exporters.site.map_data import coarse_borders
from pipeline import hexes
from pipeline.hexes import Position, SectorAt
from pipeline.model.chart import Region, Sector
from pipeline.model.visit import NearVisit
from pipeline.model.voyage import Ship


class IndexedSector(NamedTuple):
    at: SectorAt
    name: str
    slug: str
    subsectors: dict[str, str]  # the charted ones
    worlds: int
    borders: list[tuple[str, str, bool]]  # as `coarse_borders` gives them
    downloads: Downloads


class ChartedHexes:
    """The hexes of some sectors' charted subsectors, for the `in` operator."""

    def __init__(self, sectors: list[IndexedSector]) -> None:
        self._subsectors = {(each.at, letter) for each in sectors for letter in each.subsectors}

    def __contains__(self, position: Position) -> bool:
        return hexes.subsector_of(position) in self._subsectors


class RegionIndex:
    """What the region's pages need to know of every sector, without keeping any sector."""

    def __init__(self, region: Region, options: Options) -> None:
        self.sectors: list[IndexedSector] = []
        self.title = region.name  # with the date, for a chart of the past
        self.jump = Ship().jump  # the campaign's `network.jump`
        self.polities = PolityIndex()
        self.secret_marks: set[str] = set()
        self.voyage = region.voyage()
        self.visits: tuple[NearVisit, ...] = ()  # any sector that has some has them all
        self.contest_marks: set[str] = set()
        self.powers = PowerIndex(region.load)
        # What there is to filter by.
        self.ports: set[str] = set()
        self.codes: set[str] = set()
        self.stars: set[str] = set()
        self.highest_tech = 0
        for sector in region.sectors():
            self.sectors.append(_indexed(sector, options))
            self.title = dated(region.name, sector)
            self.jump = sector.jump
            self.polities.add(sector)
            self.secret_marks |= secrets.marks_in(sector)
            self.visits = sector.visits or self.visits
            if sector.contested and options.view != "stars":
                self.contest_marks.add(contested.MARK)
            self.powers.add(sector)
            self._add_worlds(sector)
        self.charted = ChartedHexes(self.sectors)
        self.worlds = sum(each.worlds for each in self.sectors)

    def _add_worlds(self, sector: Sector) -> None:
        for system in sector.systems:
            self.ports.update(system.port or "")
            self.codes.update(system.trade_codes)
            self.stars.update(map(star_class, system.stars[:1]))
            self.highest_tech = max(self.highest_tech, system.digit("tech") or 0)


def _indexed(sector: Sector, options: Options) -> IndexedSector:
    return IndexedSector(
        sector.at,
        sector.name,
        sector.slug,
        {letter: sector.subsector_name(letter) for letter in sector.charted},
        len(sector.systems),
        coarse_borders(sector),
        downloads(sector, options),
    )
