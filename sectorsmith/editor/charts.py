"""The sectors that the page has asked for lately, kept so that an edit remakes little and memory is flat."""

from collections import OrderedDict
from collections.abc import Set
from hashlib import sha256

from msgspec.structs import replace

from pipeline import hexes
from pipeline.campaign.campaign import Campaign
from pipeline.charting import Cartographer
from pipeline.hexes import SectorAt
from pipeline.model.chart import Need, Sector
from pipeline.secrecy.redaction import for_players

FOR_MAPS: frozenset[Need] = frozenset({"routes", "voyage"})
_MOST_SECTORS = 12  # charts that are kept, and sectors that are rolled before the sky is forgotten


class LiveCharts:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._cartographers = {"referee": Cartographer(campaign)}
        self._rolled: set[SectorAt] = set()
        self._kept: OrderedDict[tuple[str, SectorAt, str], tuple[Set[Need], Sector]] = OrderedDict()
        self._earlier: dict[SectorAt, Sector] = {}  # the referee's maps as they were before the latest edits

    def move_to(self, campaign: Campaign) -> None:
        """Chart this campaign from now on. What the dice alone decide is kept, if they are the same dice."""
        maps = {
            at: sector
            for (edition, at, letters), (needs, sector) in self._kept.items()
            if (edition, letters) == ("referee", hexes.LETTERS) and needs >= FOR_MAPS
        }
        is_same_sky = campaign.sky_inputs == self.campaign.sky_inputs
        self._earlier = (maps or self._earlier) if is_same_sky else {}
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

    @property
    def outlines(self) -> str:
        """A digest of what the borders follow from. While it stays the same, far sectors are left alone."""
        campaign = self.campaign
        moved = {
            at: facts
            for at, edit in campaign.worlds.items()
            if any(facts := (edit.remove, edit.facts.get("hidden"), edit.facts.get("allegiance")))
        }
        areas = campaign.sectors, campaign.subsectors, campaign.charted
        inputs = campaign.settings, areas, campaign.polities, moved, campaign.known, campaign.stops
        return sha256(ascii(inputs).encode()).hexdigest()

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

    def sketch(self, at: SectorAt, letter: str) -> Sector | None:
        """Return the referee's map of a sector in a quarter of the time, or None without an earlier one.

        Borders, labels and one subsector are as they stand. Other worlds and routes are as they last were.
        """
        if not (earlier := self._earlier.get(at)):
            return None
        cartographer = self.near("referee", at)
        fresh = cartographer.sector(at, letter, FOR_MAPS)
        inside = set(fresh.places)
        systems = (*fresh.systems, *(each for each in earlier.systems if each.place not in inside))
        return replace(
            fresh,
            places=earlier.places,
            systems=tuple(sorted(systems, key=lambda system: system.place)),
            routes=(*fresh.routes, *(each for each in earlier.routes if not inside & {each.start, each.end})),
            polities=cartographer.polities.over(earlier.places),
            labels=self.campaign.labels_over(earlier.places),
        )
