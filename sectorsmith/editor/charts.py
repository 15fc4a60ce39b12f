"""The sectors that the page has asked for lately, kept so that an edit remakes little and memory is flat."""

from collections import OrderedDict
from collections.abc import Set

from pipeline import hexes
from pipeline.campaign.campaign import Campaign
from pipeline.charting import Cartographer
from pipeline.hexes import SectorAt
from pipeline.model.chart import Need, Sector
from pipeline.secrecy.redaction import for_players

_MOST_SECTORS = 12  # charts that are kept, and sectors that are rolled before the sky is forgotten


class Charts:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._cartographers = {"referee": Cartographer(campaign)}
        self._rolled: set[SectorAt] = set()
        self._kept: OrderedDict[tuple[str, SectorAt, str], tuple[Set[Need], Sector]] = OrderedDict()

    def move_to(self, campaign: Campaign) -> None:
        """Chart this campaign from now on. What the dice alone decide is kept, if they are the same dice."""
        self.campaign = campaign
        self._cartographers = {"referee": self._cartographers["referee"].for_campaign(campaign)}
        self._kept.clear()

    def cartographer(self, edition: str) -> Cartographer:
        if edition not in self._cartographers:
            self._cartographers[edition] = self._cartographers["referee"].for_campaign(
                for_players(self.campaign)
            )
        return self._cartographers[edition]

    def near(self, edition: str, at: SectorAt) -> Cartographer:
        """Return the cartographer for work in a sector. It starts afresh once it has seen too much sky."""
        if at not in self._rolled and len(self._rolled) >= _MOST_SECTORS:
            self._cartographers = {"referee": Cartographer(self.campaign)}
            self._rolled.clear()
        self._rolled.add(at)
        return self.cartographer(edition)

    def letters(self, edition: str, at: SectorAt) -> str:
        """Return the subsectors that the map shows: for the referee all, since the sky has no end."""
        return hexes.LETTERS if edition == "referee" else self.campaign.charted.get(at, "")

    def sector(self, edition: str, at: SectorAt, needs: Set[Need], letters: str = "") -> Sector:
        """Return a sector with at least these needs. The default `letters` are those that the map shows."""
        key = edition, at, letters or self.letters(edition, at)
        made, sector = self._kept.pop(key, (frozenset(), None))
        if not (sector and needs <= made):
            made, sector = needs, self.near(edition, at).sector(at, key[2], needs)
        self._kept[key] = made, sector
        if len(self._kept) > _MOST_SECTORS:
            self._kept.popitem(last=False)
        return sector
