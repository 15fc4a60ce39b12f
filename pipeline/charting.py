"""The order of the stages: the sky, the overlay, the links, and last what the players may see."""

from collections.abc import Collection, Iterable

from msgspec.structs import asdict, replace

from pipeline import hexes
from pipeline.campaign.campaign import Campaign
from pipeline.hexes import Position, SectorAt
from pipeline.links.network import Network
from pipeline.links.owners import likely_owner
from pipeline.model.chart import Chart, Need, Sector
from pipeline.model.system import System
from pipeline.overlay import titles
from pipeline.overlay.edition import as_players_see, public_metadata
from pipeline.overlay.space import Space
from pipeline.polities.holdings import Holdings
from pipeline.sky.sky import Sky

ALL_NEEDS: frozenset[Need] = frozenset({"routes", "details", "far-names"})


class Cartographer:
    """Charts any hexes of a campaign. It remembers what it has rolled, so a chart next door costs less."""

    def __init__(self, campaign: Campaign, sky: Sky | None = None) -> None:
        self.campaign = campaign
        self.space = Space(campaign, sky)
        self._holdings = Holdings(self.space)
        self._network = Network(self.space, self._holdings)

    def chart(self, positions: Iterable[Position], needs: Collection[Need] = ()) -> Chart:
        return self._published(self._charted(tuple(sorted(positions)), needs), needs)

    def sector(
        self, at: SectorAt, letters: str = hexes.LETTERS, needs: Collection[Need] = ALL_NEEDS
    ) -> Sector:
        source = titles.whole_source(self.space, at)
        metadata = source.sector.metadata if source else None
        if metadata and self.campaign.edition == "player":
            metadata = public_metadata(metadata, self.campaign)
        chart = self.chart(hexes.sector_positions(at, letters), needs)
        return Sector(
            **asdict(chart),
            abbreviations=titles.owner_abbreviations(self.space, at, chart.systems),
            name=titles.sector_name(self.space, at),
            at=at,
            slug=self.campaign.slug(at),
            subsectors=titles.subsector_names(self.space, at),
            neighbours=titles.neighbour_names(self.space, at),
            metadata=metadata,
            rerolls=self.campaign.rerolls_in(at) if self.campaign.edition == "referee" else {},
        )

    def around(self, position: Position, radius: int) -> Chart:
        """What one world's dossier needs: its own details and trade, and the bare facts of its neighbours."""
        chart = self._charted(tuple(sorted(hexes.within(position, radius))), ())
        systems = [self.space.detailed(each) if each.place == position else each for each in chart.systems]
        chart = replace(chart, systems=tuple(systems), trade=self._network.trade_of(position))
        return self._published(chart, ["far-names"])

    def system(self, position: Position) -> System | None:
        """One system's own facts, without its details, its allegiance or its owner: enough for a search."""
        if not self.space.occupied[position]:
            return None
        return self._published(Chart(places=(position,), systems=(self.space.system(position),)), ()).systems[
            0
        ]

    def _charted(self, positions: tuple[Position, ...], needs: Collection[Need]) -> Chart:
        systems = [self._system(position) for position in positions if self.space.occupied[position]]
        if "details" in needs:
            systems = [self.space.detailed(system) for system in systems]
        routes, trade = self._network.over(positions) if "routes" in needs else ((), ())
        return Chart(
            places=positions,
            systems=tuple(systems),
            polities=self._holdings.polities_over(positions),
            routes=routes,
            trade=trade,
            labels=self.campaign.labels_over(positions),
            jump=self.campaign.settings.network.jump,
        )

    def _system(self, position: Position) -> System:
        system = self.space.system(position)
        owner = system.owner
        if owner is None and self.space.may_roll(position):
            owner = likely_owner(system, self.space, self._holdings)
        elif owner and self.campaign.is_removed(owner):
            owner = None
        return replace(system, allegiance=self._holdings.allegiance(position), owner=owner)

    def _published(self, chart: Chart, needs: Collection[Need]) -> Chart:
        if "far-names" in needs:
            ends = {end for pair in chart.trade for end in (pair.start, pair.end)}
            ends |= {system.owner for system in chart.systems if system.owner}
            far = [
                position
                for position in sorted(ends.difference(chart.places))
                if self.space.occupied[position]
            ]
            chart = replace(
                chart, far_names=tuple((each, name) for each in far if (name := self.space.name(each)))
            )
        return as_players_see(chart, self.campaign) if self.campaign.edition == "player" else chart
