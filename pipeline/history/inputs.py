"""What history may read of a campaign: only what is public, and only the worlds that have a past."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict

from pipeline import hexes
from pipeline.campaign.campaign import Campaign
from pipeline.dice import Dice
from pipeline.hexes import Position
from pipeline.memo import Memo
from pipeline.model.history import Faction, WorldHistory, ranked
from pipeline.model.system import System
from pipeline.overlay.space import Space
from pipeline.polities.register import PolityRegister
from pipeline.polities.unedited import PolityId
from pipeline.sky.names.styles import Provinces
from pipeline.sky.prose.claims import Claims, claims_of
from pipeline.uwp import Profile

JUMP = 2  # settlers travel by jump-2, whatever the campaign's ships can do
LEAST_COLONY = 3  # the population digit below which a world is only an outpost


def has_past_at(campaign: Campaign, position: Position) -> bool:
    """Return whether dice may give the hex a past. An import has none unasked."""
    source = campaign.source_at(position)
    return not source or source.has_past or position not in source.sector.by_place


class HistoryInputs:
    def __init__(self, space: Space, register: PolityRegister) -> None:
        self.space, self.register, self.campaign = space, register, space.campaign
        self.box, self.tables = space.sky.box, space.sky.rules.tables
        self.provinces = Provinces(self.box)
        self.worlds = Memo(self._world)  # the profile of each world with a past, and None for any other hex
        self.members = Memo(self._member)  # the polity of each public world, with a past or not
        self.near = Memo(self._near)  # the worlds with a past within a jump
        self.systems = Memo(self._system)
        self.claims = Memo(self._claims)
        self.names = Memo[Position, str](lambda position: space.name(position) or hexes.label(position))
        # For a world that the referee's dates need to have been settled by some year: that year.
        self.needed_since: dict[Position, int] = {}

    def profile(self, position: Position) -> Profile:
        """Return the profile of a world that has a past."""
        profile = self.worlds[position]
        assert profile, f"{hexes.address(position)} has no past"
        return profile

    def dice(self, stage: str, position: Position, part: str = "history") -> Dice:
        """Return a world's dice, as the reroll count of `part` leaves them."""
        edit = self.campaign.worlds.get(position)
        return self.box.dice(stage, position, edit.rerolls.get(part, 0) if edit else 0)

    def entered(self, position: Position) -> dict[str, Any]:
        """Return the facts of a world's history that the referee has set."""
        edit = self.campaign.worlds.get(position)
        return edit.history if edit else {}

    def entered_factions(self, position: Position) -> tuple[Faction, ...] | None:
        """Return the referee's factions, the strongest first, or None if they are left to the dice."""
        edits = self.entered(position).get("factions")
        return None if edits is None else ranked(Faction(**asdict(each)) for each in edits)

    def frozen(self, position: Position) -> WorldHistory | None:
        source = self.campaign.source_at(position)
        return source.history.by_position.get(position) if source and source.history else None

    def has_past(self, position: Position) -> bool:
        return has_past_at(self.campaign, position)

    def foreign_worlds(self, position: Position, radius: int) -> Iterator[tuple[Position, PolityId]]:
        """Yield the nearby worlds of every polity but the hex's own, nearest first."""
        members, (x, y) = self.members, position
        own = members[position]
        for dx, dy, _ in hexes.steps(x & 1, radius):
            if (other := members[beside := (x + dx, y + dy)]) and other != own:
                yield beside, other

    def _world(self, position: Position) -> Profile | None:
        found = self.space.public_worlds[position]
        if not found or self.campaign.is_shut_out(position) or not self.has_past(position):
            return None
        return found.profile

    def _member(self, position: Position) -> PolityId | None:
        is_there = self.space.is_public(position) and not self.campaign.is_shut_out(position)
        return self.register.members[position] if is_there else None

    def _near(self, position: Position) -> list[Position]:
        return list(filter(self.worlds.__getitem__, hexes.within(position, JUMP)[1:]))

    def _system(self, position: Position) -> System:
        return self.space.completed(self.space.system(position), ("details",))

    def _claims(self, position: Position) -> Claims:
        return claims_of(self.systems[position].description)
