"""A first pass over the region, which keeps only a little of each sector and each polity."""

from dataclasses import dataclass, field
from typing import NamedTuple

from exporters.census import Tally
from exporters.maps.colours import polity_colour, star_class
from exporters.maps.themes import load_theme
from exporters.options import Options
from exporters.site.addresses import dossier_anchor, polity_id, sector_link
from exporters.site.downloads import Downloads, downloads
from exporters.site.sketch import coarse_border
from pipeline import hexes
from pipeline.hexes import Position, SectorAt
from pipeline.model.chart import Polity, Region, Sector
from pipeline.uwp import POSITIONS, digit_value


class Summary(NamedTuple):
    at: SectorAt
    name: str
    slug: str
    subsectors: dict[str, str]  # the charted ones
    worlds: int
    borders: list[tuple[str, str]]  # a polity's id, and its outline
    downloads: Downloads


@dataclass(slots=True)
class Realm:
    """All the charted parts of one polity."""

    id: str
    code: str
    name: str
    colour: str
    government: str | None = None
    capital: str | None = None  # its name, or its address if it is off the chart
    capital_link: str | None = None
    tally: Tally = field(default_factory=Tally)
    hexes: int = 0
    corners: list[Position] = field(default_factory=list)  # of the box round each sector's part
    middles: list[tuple[int, Position]] = field(default_factory=list)  # each part's size, and its middle hex
    sectors: list[SectorAt] = field(default_factory=list)

    @property
    def span(self) -> tuple[Position, Position] | None:
        """The top left and bottom right of its territory."""
        if not self.corners:
            return None
        across, down = zip(*self.corners, strict=True)
        return (min(across), min(down)), (max(across), max(down))

    @property
    def middle(self) -> Position | None:
        """Where its name goes: the middle of its largest part."""
        return max(self.middles)[1] if self.middles else None


class Survey:
    def __init__(self, region: Region, options: Options) -> None:
        self.sectors: list[Summary] = []
        self.realms: dict[str, Realm] = {}
        # What there is to filter by.
        self.ports: set[str] = set()
        self.codes: set[str] = set()
        self.stars: set[str] = set()
        self.highest_tech = 0
        self._options = options
        for sector in region.sectors():
            self._add_sector(sector)
            self._add_worlds(sector)
        self.worlds = sum(summary.worlds for summary in self.sectors)

    def _add_sector(self, sector: Sector) -> None:
        for polity in sector.polities:
            self._add_part(polity, sector)
        self.sectors.append(
            Summary(
                sector.at,
                sector.name,
                sector.slug,
                {letter: sector.subsector_name(letter) for letter in sector.charted},
                len(sector.systems),
                [(polity_id(each), coarse_border(each, sector)) for each in sector.polities if each.hexes],
                downloads(sector, self._options),
            )
        )

    def _add_part(self, polity: Polity, sector: Sector) -> None:
        identity, colour = polity_id(polity), polity_colour(polity, load_theme(self._options.theme))
        realm = self.realms.setdefault(identity, Realm(identity, polity.code, polity.name, colour))
        realm.government = realm.government or polity.government
        if sector.at not in realm.sectors:
            realm.sectors.append(sector.at)
        if polity.capital in sector.by_place:
            realm.capital = sector.by_place[polity.capital].title
            realm.capital_link = sector_link(sector.slug, dossier_anchor(polity.capital))
        elif polity.capital and not realm.capital:
            realm.capital = hexes.address(polity.capital)
        if count := len(polity.hexes):
            across, down = zip(*polity.hexes, strict=True)
            mean = sum(across) // count, sum(down) // count
            realm.hexes += count
            realm.corners += [(min(across), min(down)), (max(across), max(down))]
            realm.middles.append(
                (count, min(polity.hexes, key=lambda position: hexes.distance(position, mean)))
            )

    def _add_worlds(self, sector: Sector) -> None:
        for system in sector.systems:
            tech = digit_value(system.uwp[POSITIONS["tech"]])
            self.ports.update(system.uwp[0].strip("?"))
            self.codes.update(system.trade_codes)
            self.stars.update(map(star_class, system.stars[:1]))
            self.highest_tech = max(self.highest_tech, tech or 0)
            if polity := sector.polity_of(system):
                self.realms[polity_id(polity)].tally.add(system)
